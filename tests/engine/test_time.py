import pytest

import sim
from sim.engine.play.course import begin_fight
from sim.loading.scenario import blueprint_of

from arena import dummy, fighter, play, scenario


def test_an_action_lands_at_its_end_and_the_next_is_declared_in_the_same_turn():
    fight = play()
    assert fight.when("a", "attack") == [4, 8]
    assert fight.deeds("a") == [(0, "melee", 4), (4, "melee", 4), (8, "melee", 4)]


def test_with_effects_at_the_start_all_blows_land_at_once():
    fight = play(fighter("a", bab=7), rules={"effect_timing": "start"})
    assert fight.when("a", "attack") == [0, 0, 4, 4, 8, 8]


def test_initiative_orders_turns_and_ties_go_to_the_higher_modifier():
    a, b = fighter("a", initiative=1), fighter("b", initiative=3)
    for faces, first in (((12, 9), "a"), ((12, 10), "b")):
        fight = play(a, b, dice={"a initiative": [faces[0]], "b initiative": [faces[1]]})
        assert next(e["actor"] for e in fight.events if e["type"] == "attack") == first


def test_a_full_tie_is_drawn_by_lot():

    fight = blueprint_of(sim.load(scenario(fighter("a", initiative=0)))).build(1)
    fight.dice.script = lambda owner, purpose, sides: 10
    firsts = []
    for number in range(1000):
        begin_fight(fight, number)
        firsts.append(fight.order[0].name)
    assert abs(firsts.count("a") - 500) < 4 * 250**0.5


@pytest.mark.parametrize(
    ("line", "bab", "action", "segments", "blows"),
    [
        ("longsword +9 (1d8)", 6, "melee", 4, [(4, 9)]),
        ("longsword +9/+4 (1d8)", 6, "melee", 4, [(4, 9)]),
        ("longsword +9 (1d8)", 7, "melee", 4, [(2, 9), (4, 4)]),
        ("greataxe +9 (1d12)", 13, "melee", 4, [(2, 9), (4, 4)]),
        ("greataxe +9 (1d12)", 14, "melee", 4, [(2, 9), (3, 4), (4, -1)]),
        ("dagger +9 (1d4)", 0, "melee_light", 3, [(3, 9)]),
        ("dagger +9 (1d4)", 7, "melee_light", 3, [(2, 9), (3, 4)]),
        ("dagger +9 (1d4)", 14, "melee_light", 3, [(1, 9), (2, 4), (3, -1)]),
        ("longsword +9 (1d8), dagger +8 (1d4)", 6, "two_weapons", 5, [(5, 9)]),
        ("longsword +9 (1d8), dagger +8 (1d4)", 7, "two_weapons", 5, [(2, 9), (4, 4), (5, 8)]),
        ("2 daggers +9 (1d4)", 14, "two_weapons_light", 4, [(1, 9), (2, 4), (3, -1), (4, 9)]),
        ("bite +9 (1d6), 2 claws +7 (1d4)", 14, "natural", 4, [(2, 9), (3, 7), (4, 7)]),
        ("dagger +9 (1d4), bite +2 (1d6)", 0, "melee_light", 4, [(2, 9), (4, 2)]),
    ],
)
def test_rows_and_their_blows(line, bab, action, segments, blows):
    fight = play(fighter("a", melee=line, bab=bab))
    assert fight.deeds("a")[0] == (0, action, segments)
    assert first_blows(fight) == blows


def first_blows(fight):
    """(segment, bonus) for each blow of a's first action."""
    attacks = fight.values("a", "attack", "segment", "total")
    return [(segment, total - 1) for segment, total in attacks if segment <= fight.deeds("a")[0][2]]


@pytest.mark.parametrize(
    ("rules", "line", "bab", "blows"),
    [
        ({"blows": "together"}, "club +9 (1d6)", 14, [(4, 9), (4, 4), (4, -1)]),
        ({"iterative_penalty": 0}, "club +9 (1d6)", 14, [(2, 9), (3, 9), (4, 9)]),
        ({"two_weapon_base": "1+1"}, "club +9 (1d6), dagger +8 (1d4)", 0, [(3, 9), (5, 8)]),
        ({"off_hand_penalty": "iterative"}, "2 daggers +9 (1d4)", 7, [(2, 9), (3, 4), (4, -1)]),
        ({"natural_attacks": "single"}, "2 claws +7 (1d4), bite +9 (2d6)", 7, [(2, 9), (3, 4)]),
        ({"mixed_attacks": "weapon_only"}, "dagger +9 (1d4), bite +2 (1d6)", 0, [(3, 9)]),
    ],
)
def test_rulings_on_blows(rules, line, bab, blows):
    assert first_blows(play(fighter("a", melee=line, bab=bab), rules=rules)) == blows


def test_an_unarmed_target_is_attacked_in_two_segments():
    bare = dummy("b", melee=None)
    assert play(fighter("a", bab=7), bare).deeds("a")[0] == (0, "melee_against_unarmed", 2)
    assert first_blows(play(fighter("a", bab=14), bare)) == [(1, 0), (2, -5), (2, -10)]
    assert play(b=dummy("b", melee="bite +0 (1d6)")).deeds("a")[0] == (0, "melee", 4)


def test_fists_arm_only_the_trained():
    fists = {"melee": "unarmed strike +0 (1d3)"}
    assert play(b=dummy("b", **fists)).deeds("a")[0][1] == "melee_against_unarmed"
    assert (
        play(b=dummy("b", **fists, feats=["Improved Unarmed Strike"])).deeds("a")[0][1] == "melee"
    )


@pytest.mark.parametrize(("ruling", "lands"), [("quicker", [1, 2]), ("unchanged", [2, 4])])
def test_a_routine_against_the_unarmed(ruling, lands):
    wolf, rules = fighter("a", melee="2 claws +0 (1d4)"), {"routine_against_unarmed": ruling}
    assert play(wolf, dummy("b", melee=None), rules=rules).when("a", "attack")[:2] == lands


def test_a_helpless_target_takes_one_blow_a_segment_at_nine_less_ac():
    fight = play(fighter("a", bab=14), fighter("b", ac=20, conditions=["helpless"]))
    assert fight.deeds("a")[0] == (0, "melee_against_helpless", 1)
    assert fight.values("a", "attack", "segment", "ac")[:2] == [(1, 11), (2, 11)]
    assert fight.deeds("b") == []


def test_surprise_gives_segments_during_which_the_others_are_flat_footed():
    b = fighter("b", ac=15, flat_footed_ac=12, initiative=90)
    fight = play(b=b, sides={"a": {"surprise": 5}})
    assert fight.deeds("b")[0][0] == 5
    assert fight.values("a", "attack", "segment", "ac") == [(4, 12), (8, 15)]


def test_being_flat_footed_does_not_lose_a_penalty():
    clumsy = dummy("b", ac=17, flat_footed_ac=17, dexterity=8)
    assert play(b=clumsy, rules={"effect_timing": "start"}).values("a", "attack", "ac")[0] == 17


@pytest.mark.parametrize(("ruling", "targets"), [("retarget", ["b", "c", "c"]), ("lost", ["b"])])
def test_blows_after_the_target_falls(ruling, targets):
    fight = play(
        fighter("a", bab=14, tactics=["attack weakest"]),
        dummy("b", hp=1),
        others={"c": dummy("b")},
        rules={"target_gone": ruling},
        dice={"a attack": [15]},
        rounds=1,
    )
    assert fight.values("a", "attack", "target") == targets
    assert fight.deeds("a")[1][0] == 4


def test_with_no_foe_in_reach_the_rest_is_dropped_and_its_owner_free_at_once():
    a = fighter("a", bab=7, tactics=["attack", "approach"])
    far = dummy("b", behind="9 m")
    fight = play(
        a, dummy("b", hp=1), others={"c": far}, dice={"a attack": [15]}, durations={"melee": 8}
    )
    assert fight.values("a", "lost", "segment", "dropped") == [(8, True)]
    fight = play(
        {**a, "bab": 14},
        dummy("b", hp=1),
        others={"c": far},
        dice={"a attack": [15]},
        durations={"melee": 9},
    )
    assert fight.deeds("a")[:2] == [(0, "melee", 9), (6, "trot", 2)]


def test_the_length_of_a_fight_is_the_segment_of_its_last_fall():
    fight = play(b=dummy("b", hp=3), dice={"a attack": [1, 15], "a damage": [3]})
    assert (fight.winner, fight.length, fight.hp("b")) == ("a", 8, 0)


@pytest.mark.parametrize(
    ("rules", "length"), [({}, 12), ({"segments_per_round": 10}, 20), ({"max_rounds": 5}, 30)]
)
def test_a_fight_that_runs_out_of_rounds_is_a_draw(rules, length):
    fight = play(rules=rules)
    assert (fight.winner, fight.length) == (None, length)
    assert max(fight.when("a", "attack")) < length


def test_an_action_of_no_segments_cannot_stop_the_clock():
    fight = play(durations={"melee": 0}, rounds=1)
    assert fight.when("a", "attack") == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize(("ruling", "length"), [("doubles_durations", 8), ("adds_segment", 5)])
def test_staggered(ruling, length):
    fight = play(fighter("a", conditions=["staggered"]), rules={"staggered": ruling})
    assert fight.when("a", "attack")[0] == length


@pytest.mark.parametrize(
    ("ruling", "acs"), [("next_declaration", [14, 10]), ("one_round", [14, 14])]
)
def test_total_defence(ruling, acs):
    b = fighter("b", tactics=["total defence if segment <= 3", "attack"])
    assert play(b=b, rules={"total_defence_lasts": ruling}).values("a", "attack", "ac") == acs


def test_a_fight_of_three_sides_goes_on_until_one_is_left():
    fight = play(
        fighter("a", tactics=["attack weakest"]),
        dummy("b", hp=1),
        others={"c": dummy("c", hp=2)},
        dice={"a attack": [15, 15], "a damage": [6, 6]},
    )
    assert (fight.when("b", "fall"), fight.when("c", "fall"), fight.winner) == ([4], [8], "a")


def test_segments_are_booked_to_what_they_were_spent_on():
    a = fighter("a", tactics=["attack", "trot"], defence="dodge", defend="always")
    fight = play(a, fighter("b"), distance=8, rounds=2)
    # a trots for 2 and attacks from then on; b waits for 2, and its blows at 6 and 10 cost a 2.
    spent = ("moving", "attacking", "defending", "wasted")
    assert [fight.count("a", pursuit) for pursuit in spent] == [2, 8, 2, 0]
    assert [fight.count("b", pursuit) for pursuit in spent] == [0, 10, 0, 2]
