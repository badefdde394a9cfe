import pytest
from charts import checks, verbs

from arena import dummy, fighter, play

# With a round of one segment, a minute is 10 segments and an hour 600.
SHORT_ROUNDS = {"segments_per_round": 1}


def keep_up(gait, rounds, rolls=(), rules=SHORT_ROUNDS, harm=(), tactics=None, **a):
    a = fighter("a", speed="3 m", tactics=tactics or [f"{gait} away"], **a)
    b = dummy("b", melee=None, ranged="longbow +0 (1)")
    return play(a, b, rounds=rounds, rules=rules, dice={"a check": rolls, "a harm": harm})


@pytest.mark.parametrize(
    ("gait", "constitution", "limit", "dc"),
    [
        ("sprint", 10, 1, 20),
        ("sprint", 16, 4, 20),
        ("run", 10, 100, 20),
        ("run", 14, 300, 20),
        ("run", 6, 60, 20),
        ("trot", 10, 600, 10),
        ("trot", 12, 750, 10),
        ("trot", 6, 300, 10),
        ("walk", 10, 4800, 12),
    ],
)
def test_the_first_check_comes_past_the_limit(gait, constitution, limit, dc):
    fight = keep_up(gait, limit + 2, constitution=constitution)
    assert checks(fight, "a") == [(limit + 1, (constitution - 10) // 2, dc)]


@pytest.mark.parametrize(
    ("gait", "first", "second"),
    [
        ("sprint", (2, 20), (3, 21)),
        ("run", (101, 20), (201, 21)),
        ("trot", (601, 10), (751, 11)),
        ("walk", (4801, 12), (5401, 14)),
    ],
)
def test_a_passed_check_buys_time_and_the_next_is_harder(gait, first, second):
    fight = keep_up(gait, second[0] + 1, [first[1]])
    assert [(segment, dc) for segment, _, dc in checks(fight, "a")] == [first, second]


def test_a_sprinter_who_fails_stops_short_and_falls_back_on_a_run():
    fight = keep_up("flee", 2, [19], rules={}, tactics=["flee"])
    assert fight.deeds("a")[:3] == [(0, "sprint", 4), (4, "sprint", 4), (7, "run", 3)]
    assert fight.hp("a") == 100


def test_the_endurance_feat_adds_four():
    assert checks(keep_up("sprint", 3, feats=["Endurance"]), "a") == [(2, 4, 20)]


def test_one_with_no_constitution_never_tires():
    assert checks(keep_up("sprint", 50, constitution="none"), "a") == []


@pytest.mark.parametrize(("gait", "fails_at", "rest"), [("sprint", 2, 100), ("run", 101, 600)])
def test_a_spent_gait_comes_back_after_its_rest(gait, fails_at, rest):
    fight = keep_up(gait, fails_at + rest + 2, [19])
    assert [when for when, _, _ in fight.deeds("a") if when >= fails_at] == [fails_at + rest]
    assert len(checks(fight, "a")) == 1


@pytest.mark.parametrize(("pause", "tested"), [(99, True), (100, False)])
def test_only_a_whole_rest_starts_the_count_afresh(pause, tested):
    # The first sprint's last leg is in segment 4, and the second's first a pause later.
    tactics = [f"sprint away if segment = 0 or segment = {3 + pause}"]
    fight = keep_up("sprint", 110, tactics=tactics, constitution=16)
    assert bool(checks(fight, "a")) == tested


def test_a_failed_trot_hurts_fatigues_and_ends_the_trotting():
    fight = keep_up("trot", 605, [9], harm=[4], tactics=["trot away", "run away", "walk away"])
    assert (fight.fighters["a"].health.nonlethal, verbs(fight, "a")[-1]) == (4, "walk")


def test_a_failed_walk_hurts_and_fatigues_but_goes_on():
    fight = keep_up(
        "walk", 4805, [11], harm=[4], tactics=["run away if segment > 4801", "walk away"]
    )
    assert (fight.fighters["a"].health.nonlethal, fight.deeds("a")[-1]) == (4, (4804, "walk", 1))


@pytest.mark.parametrize(("order", "gait"), [("wait", "trot"), ("flee", "sprint")])
def test_a_pursuer_allows_for_its_quarrys_flight(order, gait):
    fight = play(fighter("a", tactics=[order]), fighter("b", tactics=["approach"]), distance=6)
    assert verbs(fight, "b")[0] == gait


@pytest.mark.parametrize(("constitution", "winner"), [(10, None), (20, "a")])
def test_the_better_winded_outruns_its_pursuer(constitution, winner):
    # Thirty more segments of sprinting gain 3 squares each on a runner.
    a = fighter("a", constitution=constitution, tactics=["flee"])
    field, sides = {"distance": "6 squares", "escape": "60 squares"}, {"a": {"wins_by": "escape"}}
    fight = play(a, fighter("b", tactics=["approach"]), field=field, sides=sides, rounds=6)
    assert fight.winner == winner
