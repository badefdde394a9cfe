"""Expected values are worked out from the rule texts."""

from fractions import Fraction as F

import icepool
import pytest
from icepool import d

import sim


def spread(odds):
    return dict(zip(odds.distribution.outcome, odds.distribution.chance, strict=True))


def exact(trial, figure="chance", **inputs):
    return sim.odds(trial, inputs).exact[figure]


@pytest.mark.parametrize(
    ("trial", "inputs", "bonus", "dc"),
    [
        ("beam", "width=20 cm; ranks=4; dexterity=16; armour_penalty=2", 5, 10),
        ("beam", "width=4 cm; agile=true; tumble=5; hurry=true", -1, 20),
        ("beam", "slippery=heavy; obstructed=light; sloping=true; tumble=4", 0, 24),
        ("footing", "slippery=light; bonus=3", 3, 12),
        ("climb", "surface=rope; use_rope=5; climbers_kit=true; strength=14", 6, 15),
        ("climb", "surface=ledges; use_rope=5; halfling=true; lizard_familiar=true", 5, 10),
        ("climb", "surface=rough rock; chimney=true; corner=true; slippery=true", 0, 15),
        ("climb", "surface=smooth; pitons=true; climb_speed=6 m; hurry=true", 3, 15),
        ("catch_fall", "surface=ledges", 0, 30),
        ("catch_fall", "surface=steep slope", 0, 10),
        ("catch_other", "surface=dungeon wall", 0, 30),
        ("ride", "military_saddle=true; animal_affinity=true; handle_animal=5", 6, 5),
        ("ride", "task=cover; military_saddle=true; armour_penalty=3; unsuited_mount=true", -5, 15),
        ("ride", "task=mount quickly; armour_penalty=3; no_saddle=true", -8, 20),
        ("pick_pocket", "deft_hands=true; bluff=5; quickly=true; second_try=true", -16, 30),
        ("palm", "second_try=true; armour_penalty=1", -1, 20),
        ("appraise", "diligent=true; craft=5; intelligence=12; raven_familiar=true", 8, 12),
        ("appraise", "item=exotic; dwarf=true; scale=true; magnifying_glass=true", 6, 20),
        ("appraise", "item=rare; dc=25", 0, 25),
        ("escape", "bonds=ropes 12; use_rope=5; agile=true", 4, 22),
        ("escape", "bonds=masterwork manacles; use_rope=5; armour_penalty=1", -1, 35),
        ("escape", "bonds=snare", 0, 23),
        ("escape", "bonds=entangle", 0, 20),
        ("squeeze", "agile=true", 2, 30),
    ],
)
def test_every_modifier_reaches_the_bonus_or_the_dc(trial, inputs, bonus, dc):
    odds = sim.odds(trial, inputs.split("; "))
    assert (odds.bonus, odds.dc) == (bonus, dc)


@pytest.mark.parametrize(("bonus", "attack"), [(0, 0), (7, 3), (2, -4), (12, 12)])
def test_the_grades_of_a_critical_defence(bonus, attack):
    def avoided(defence, blow):
        return max(defence // max(blow, 1), 1) if defence >= blow else 0

    die = icepool.map(avoided, d(20) + bonus, d(20) + attack)
    odds = sim.odds("defence", bonus=bonus, attack=attack)
    assert spread(odds) == {blows: float(die.probability(blows)) for blows in die}
    assert odds.exact["critical"] == die.probability(">=", 2)
    assert odds.exact["two_guards"] == die.probability(3)
    by_bonus = sim.odds("defence", attack=attack, bonus=bonus - 1).table.set_index("bonus")
    assert by_bonus.chance[20] == float((d(20) + 20 >= d(20) + attack).probability(True))


def test_rulings_and_fencing_change_a_critical_defence():
    assert exact("defence", "critical", skill="fencing") == 0
    assert exact("defence", "one_guard", guard_cap=1) == F(100, 400)
    assert exact("defence", "critical", bonus=20, attack=20) == 0
    assert exact("defence", "critical", bonus=20, attack=20, critical_basis="dice") == F(100, 400)
    # Only a 19 or a 20 hits AC 19: 2 defences of 20 meet the one, and 1 the other.
    assert exact("defence", ac=19, defence_declared="after_hit") == F(3, 40)
    assert exact("defence", "hit", ac=19) == F(37, 400)


def test_a_dodge_makes_a_shot_one_or_two_levels_harder_or_makes_it_miss():
    # At +12: 2 faces fail, 15 pass, and 3 make 30.
    assert exact("dodge_shot", "hit", bonus=12, ac=11) == F(2 * 8 + 15 * 6, 400)
    assert exact("dodge_shot", "hit", bonus=12, ac=11, difficulty_level=5) == F(2 * 5 + 15, 400)


def test_a_beam_is_retried_after_a_small_failure_and_left_after_a_large_one():
    # At +5 against 15: 11 faces pass, 4 stall and 5 fall. Half of 9 m a round makes two checks.
    odds = sim.odds("beam", bonus=5, gait="rounds", drop="6 m").exact
    assert odds["chance"] == F(11, 16) ** 2
    assert odds["expected_segments"] == 2 * F(20, 16) * 6
    assert odds["expected_damage"] == (1 - F(11, 16) ** 2) * 7
    assert exact("beam", bonus=5, take_10=True) == 1
    assert exact("beam", "fall", bonus=-6) == 1
    assert spread(sim.odds("footing")) == {"runs": 0.55, "cannot run or charge": 0.2, "falls": 0.25}


def test_a_climb_counts_falls_from_the_second_check_on():
    # Four checks, each of 11 passes to 5 falls. The falls are from 1, 3 and 4 squares.
    odds, up = sim.odds("climb", bonus=5), F(11, 16)
    assert odds.exact["fall"] == 1 - up**3
    assert odds.exact["expected_segments"] == F(20, 11) + 3 * F(20, 16)
    assert odds.exact["expected_damage"] == F(7, 2) * F(5, 16) * (up + 2 * up**2)
    attempt = F(20, 11) + F(20, 16) * (1 + up + up**2)
    assert odds.exact["expected_segments_retrying"] == attempt / up**3
    assert spread(odds)[4] == pytest.approx(0.55 * 0.8**3)
    assert sim.odds("climb", surface="overhang").expected_segments is None
    assert exact("climb", "piton_minutes", surface="smooth", pitons=True) == 9


def test_a_climber_on_a_slope_may_catch_itself():
    # Against 8: 13 faces pass and 3 slip; 3 faces of 20 then make the 18 that stops the fall.
    falls = F(3, 20) * F(17, 20)
    assert exact("climb", surface=8, slope=True, height="4.5 m") == F(13, 20) / (F(13, 20) + falls)


def test_catching_another_takes_a_touch_and_a_check():
    inputs = {"surface": "ledges", "bonus": 10, "attack": 4}
    assert exact("catch_other", **inputs) == F(15, 20) * F(11, 20)
    assert exact("catch_other", "fall", **inputs) == F(15, 20) * F(5, 20)
    assert exact("catch_other", "fall", too_heavy=True, **inputs) == F(15, 20) * F(16, 20)


def test_the_tasks_of_ride():
    assert list(sim.odds("ride").table.dc) == [5, 5, 10, 15, 15, 15, 15, 20, 20]
    assert exact("ride", task="control", war_trained=True) == 1
    assert exact("ride", task="mount quickly", bonus=30, tall_mount=True) == 0
    assert exact("ride", task="leap", bonus=6, jump=2, obstacle=10) == F(12, 20) * F(13, 20)
    assert exact("ride", "expected_damage", task="soft fall") == F(14, 20) * F(7, 2)


def test_spurring_costs_1_2_4_8_and_starts_again_after_a_failure():
    assert sim.odds("spur").damage == [1, 2, 4, 8]
    assert spread(sim.odds("spur", bonus=14)) == {15: 1}
    eighths = {0: 1, 1: 3, 2: 1, 3: 2, 7: 1}
    assert spread(sim.odds("spur", bonus=4, rounds=3)) == {k: n / 8 for k, n in eighths.items()}


def test_one_roll_picks_the_pocket_and_meets_the_victims_eye():
    unseen = icepool.map(lambda hand, eye: hand >= 20 and hand > eye, d(20) + 9, d(20) + 6)
    assert exact("pick_pocket", "unnoticed", bonus=9, perception=6) == unseen.probability(True)
    assert exact("pick_pocket", bonus=12, tries=3) == 1 - F(7, 20) * F(17, 20) ** 2
    assert exact("pick_pocket", ranks=0, dexterity=30) == 0
    assert exact("palm", trained=False) == F(11, 20)


def test_every_watcher_rolls_against_one_hiding():
    hidden = d(20) + 4 > (d(20) + 5).highest(3)
    inputs = {"cloak": True, "perception": 1, "searched": True, "watchers": 3}
    assert exact("hide_weapon", object="dagger", **inputs) == hidden.probability(True)
    assert exact("hide_weapon", "bonus", object="tiny") == 4


@pytest.mark.parametrize(
    ("item", "trained", "knows", "guesses"),
    [("common", True, 9, 11), ("rare", True, 6, 0), ("common", False, 9, 0), ("rare", False, 0, 6)],
)
def test_an_estimate_is_right_or_a_guess_or_missing(item, trained, knows, guesses):
    odds = sim.odds("appraise", item=item, trained=trained)
    assert odds.exact["right"] == F(knows, 20) + F(guesses, 20) / 6
    assert odds.exact["no_idea"] == F(20 - knows - guesses, 20)
    assert (odds.min, odds.max) == ((50, 150) if guesses else (100, 100))


def test_taking_20_frees_whoever_can_be_freed():
    odds = sim.odds("escape", bonds="manacles", bonus=11)
    assert (odds.chance, odds.take_20, odds.take_20_minutes) == (0.1, 1, 20)
    assert (odds.expected_minutes, spread(odds)[2]) == (10, 0.09)
    odds = sim.odds("escape", bonds="manacles", bonus=9)
    assert (odds.take_20, odds.expected_minutes) == (0, None)
    # 20 + 5 reaches d20 + 3 + 2 + 10 for knots of 10 or less.
    assert exact("escape", "take_20", bonus=5, opponent=3, binder_escape_artist=5) == F(1, 2)
    assert exact("escape", "expected_segments", bonds="net", bonus=9) == 4
    grapple = sim.odds("escape", bonds="grapple").exact
    assert grapple["chance"] == F(21, 40)
    assert "take_20" not in grapple
    assert exact("squeeze", "expected_minutes", length="4.5 m", bonus=14) == 12


def test_a_forced_march_checks_each_hour_past_the_eighth():
    assert exact("march", hours=8) == 1
    inputs = {"hours": 10, "constitution": 14, "endurance": True}
    assert exact("march", **inputs) == F(15, 20) * F(13, 20)
    assert exact("march", "expected_damage", **inputs) == F(5 + 7, 20) * F(7, 2)


def test_a_gait_lasts_until_a_check_fails():
    assert exact("running", constitution=14, minutes=50) == F(3, 20) * F(2, 20)
    assert exact("running", "min", constitution=6) == 6
    assert exact("running", gait="trot", bonus=1, minutes=76) == F(12, 20)
    assert spread(sim.odds("running", gait="sprint")) == {1: 0.95, 2: 0.05}
    assert exact("running", "max", gait="sprint", constitution=9) == 0


def test_care_lowers_a_wound_a_grade_a_day():
    light, serious, critical = F(20, 16), F(20, 11), F(20, 6)
    assert exact("healing", "expected_days") == light + serious + critical
    # The later of two waits is their sum less the earlier.
    assert exact("healing", "expected_days", wounds="2 light") == 2 * light - 1 / (1 - F(1, 25))
    in_turn = exact("healing", "expected_days", wounds="serious + light", care_order="in_turn")
    assert in_turn == serious + 2 * light
    assert exact("healing", "expected_days", wounds="critical + light", care="certain") == 3
    days = spread(sim.odds("healing", wounds="serious + light"))
    assert days[2] == pytest.approx(0.55 * 0.8 * 0.96)
    assert exact("first_aid", wound="critical", rank=3) == F(6, 21)


def test_an_animal_obeys_on_a_handling_roll():
    assert exact("order", order="heel") == F(11, 20)
    assert exact("order", order="attack", rank=2) == F(9, 21)
    assert exact("order", order="fear", rank=2, rank_roll="flat") == F(9, 20)


def test_taming_with_no_rank_takes_5338_days():
    assert round(sim.odds("taming", rank=0).expected_days, 2) == 5338.28


@pytest.mark.parametrize(("rank", "stage", "faces"), [(3, 1, 21), (1, 4, 21), (0, 5, 20)])
def test_the_days_of_taming_agree_with_a_plain_walk_of_the_stages(rank, stage, faces):
    top = 20 + (0, 1, 3, 5)[rank]
    ups = [(top + 1 - needed) / faces for needed in (20, 20, 15, 15, 10)]
    where, tame = [float(place == stage - 1) for place in range(6)], [0.0]
    while tame[-1] < 0.999:
        after = [0.0] * 5 + [where[5]]
        for place, up in enumerate(ups):
            after[place + 1] += where[place] * up
            after[max(place - 1, 0)] += where[place] * (1 - up)
        where = after
        tame.append(where[5])
    odds = sim.odds("taming", rank=rank, stage=stage)
    assert odds.median_days == next(day for day, share in enumerate(tame) if share >= 0.5)
    frame = odds.distribution
    assert list(frame.at_most) == pytest.approx([tame[day] for day in frame.outcome])
