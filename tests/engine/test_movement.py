import pytest

import sim
from sim.engine.play.course import begin_fight
from sim.engine.space.field import distance as apart
from sim.engine.space.field import reaches_from, squares
from sim.engine.state.blows import Reach
from sim.loading.scenario import blueprint_of

from arena import dummy, fighter, play, scenario

# The segments text's table, in squares: metres of speed; step; then walk, trot, run and sprint,
# each without and with its feat.
TABLE = """
3 0 1 2 4 6 9 12 16 20 | 6 1 2 4 8 12 18 24 32 40 | 9 1 3 6 12 18 27 36 48 60
12 1 4 8 16 24 36 48 64 80 | 15 1 5 10 20 30 45 60 80 100 | 18 2 6 12 24 36 54 72 96 120
21 2 7 14 28 42 63 84 112 140 | 24 2 8 16 32 48 72 96 128 160 | 27 3 9 18 36 54 81 108 144 180
30 3 10 20 40 60 90 120 160 200 | 33 3 11 22 44 66 99 132 176 220
36 4 12 24 48 72 108 144 192 240 | 39 4 13 26 52 78 117 156 208 260
42 4 14 28 56 84 126 168 224 280 | 45 5 15 30 60 90 135 180 240 300
48 5 16 32 64 96 144 192 256 320 | 51 5 17 34 68 102 153 204 272 340
54 6 18 36 72 108 162 216 288 360 | 57 6 19 38 76 114 171 228 304 380
60 6 20 40 80 120 180 240 320 400
"""
ROWS = [list(map(int, row.split())) for row in TABLE.strip().replace("\n", "|").split("|")]
GAITS = {"walk": 1, "trot": 2, "run": 3, "sprint": 4}


def once(order, distance=500, b=None, rules=None, **keys):
    a = fighter("a", tactics=[f"{order} if segment = 0"], **keys)
    return play(a, b, distance=distance, rules=rules, rounds=1)


def covered(fight):
    return fight.fighters["a"].x


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row[0]} m")
def test_every_cell_of_the_movement_table(row):
    speed, step, *cells = row
    assert covered(once("step", speed=f"{speed} m")) == step
    for (gait, segments), plain, fast in zip(GAITS.items(), cells[::2], cells[1::2], strict=True):
        for feats, expected in (([], plain), ([f"Fast {gait}"], fast)):
            fight = once(gait, speed=f"{speed} m", feats=feats)
            assert (covered(fight), fight.deeds("a")[0][2]) == (expected, segments)


def test_other_speeds_round_down_and_a_walk_covers_a_square():
    assert [covered(once(gait, speed="25 ft")) for gait in GAITS] == [2, 10, 22, 40]
    assert covered(once("walk", speed="5 ft")) == 1


def test_a_quarter_step():
    assert covered(once("step", speed="12 m", rules={"step_distance": "quarter"})) == 2


def test_negative_endurance_forbids_sprinting():
    assert covered(once("sprint", constitution=9)) == 0


def test_diagonals_cost_1_2_1_2():
    assert [squares(n, n) for n in range(1, 6)] == [1, 3, 4, 6, 7]
    assert squares(-5, 2) == 6


def test_a_move_advances_segment_by_segment():
    assert once("run").values("a", "move", "segment", "squares") == [(1, 9), (2, 9), (3, 9)]


def test_a_move_stops_in_reach_and_costs_its_whole_duration():
    fight = play(fighter("a", tactics=["attack", "run"]), distance=5)
    assert fight.values("a", "move", "segment", "x") == [(1, 4)]
    assert fight.deeds("a")[:2] == [(0, "run", 3), (3, "melee", 4)]


def test_a_move_aims_afresh_each_segment():
    b = fighter("b", tactics=["walk away"])
    assert once("run", 5, b).values("a", "move", "x") == [4, 7, 10]


@pytest.mark.parametrize(
    ("keys", "stops_at"),
    [
        ({}, 9),
        ({"size": "large"}, 7),
        ({"melee": "longspear +0 (1)"}, 8),
        ({"size": "large", "reach": "5 ft"}, 8),
    ],
)
def test_space_and_reach(keys, stops_at):
    assert covered(once("run", 10, **keys)) == stops_at


def test_a_reach_weapon_steps_back_from_an_adjacent_foe():
    fight = play(fighter("a", melee="longspear +0 (1)", tactics=["attack", "approach"]))
    assert fight.deeds("a")[:2] == [(0, "step", 0), (0, "melee", 4)]


@pytest.mark.parametrize(
    ("distance", "gait"),
    [
        (2, "step"),
        (4, "walk"),
        (5, "trot"),
        (13, "trot"),
        (14, "run"),
        (29, "sprint"),
        (400, "sprint"),
    ],
)
def test_approach_takes_the_briefest_gait_that_gets_there(distance, gait):
    assert once("approach", distance).deeds("a")[0][1] == gait


def test_approach_to_a_distance():
    assert covered(once("approach to 6 m", 12)) == 8


def test_a_coupled_walk_and_melee_is_one_action_of_five_segments():
    fight = once("walk and attack", 4, bab=7)
    assert fight.deeds("a") == [(0, "melee", 5)]
    assert (fight.when("a", "move"), fight.when("a", "attack")) == ([1], [3, 5])
    assert once("walk and attack", 5).deeds("a") == []


def test_a_coupled_shot_provokes_where_the_walk_ends():
    keys = {"melee": None, "ranged": "longbow +0 (1d8)", "initiative": -50}
    fight = once("step away and shoot", 1, **keys)
    assert (fight.when("a", "attack"), fight.when("b", "opportunity")) == ([3], [])
    fight = once("walk away and shoot", 1, rules={"opportunity_attacks": "unlimited"}, **keys)
    assert fight.values("b", "opportunity", "cause") == ["walk"]


@pytest.mark.parametrize(
    ("keys", "rules", "lands"),
    [({}, {}, [4]), ({"follow": False}, {}, []), ({}, {"steps": "between_actions"}, [])],
)
def test_a_step_just_before_the_blow_keeps_the_target_in_reach(keys, rules, lands):
    b = fighter("b", tactics=["step away if segment = 2"])
    assert once("attack", 1, b, rules, **keys).when("a", "attack") == lands


@pytest.mark.parametrize(
    ("ruling", "steps"), [("every_segment", [1, 2, 3, 4, 5]), ("between_actions", [3])]
)
def test_steps_overlap_other_actions_once_a_segment(ruling, steps):
    a = fighter(
        "a", melee=None, ranged="longbow +0 (1)", tactics=["step away if segment > 0", "shoot"]
    )
    fight = play(a, distance=3, rules={"steps": ruling}, rounds=1)
    assert (fight.when("a", "move"), fight.when("a", "attack")) == (steps, [3])


def test_a_charge_takes_two_segments_for_one_blow_at_plus_two():
    fight = once("charge", 13, bab=14)
    assert fight.values("a", "move", "segment", "squares") == [(1, 6), (2, 6)]
    assert fight.values("a", "attack", "segment", "total") == [(2, 3)]


@pytest.mark.parametrize(("distance", "possible"), [(2, False), (3, True), (13, True), (14, False)])
def test_a_charge_covers_from_two_squares_to_a_trot(distance, possible):
    assert bool(once("charge", distance).deeds("a")) == possible


def test_a_charge_needs_a_clear_line():
    charger = fighter("a", tactics=["charge"], behind="3 m")
    assert play(charger, distance=4, others={"c": dummy("a")}).deeds("a") == []


@pytest.mark.parametrize(("ruling", "acs"), [("next_declaration", [8, 10]), ("one_round", [8, 8])])
def test_the_chargers_ac(ruling, acs):
    b = fighter("b", melee=None, ranged="shuriken +0 (1)")
    fight = once("charge", 13, {**b, "ranged": "javelin +0 (1)"}, {"charge_penalty_lasts": ruling})
    assert fight.values("b", "attack", "ac")[:2] == acs


@pytest.mark.parametrize(("ruling", "total"), [("keeps_bonus", 3), ("loses_bonus", 1)])
def test_a_charge_whose_target_comes_to_it(ruling, total):
    b = fighter("b", tactics=["charge"], initiative=90)
    assert once("charge", 5, b, {"short_charge": ruling}).values("a", "attack", "total") == [total]


def test_a_mover_goes_round_foes_and_through_friends():
    a = fighter("a", tactics=["strike weakest if target.hp < 50", "approach weakest"], behind="3 m")
    others = {"wall": dummy("b", count=7, melee=None), "friend": dummy("a", count=7)}
    fight = play(a, dummy("b", hp=20, behind="6 m"), distance=3, others=others)
    assert set(fight.values("a", "attack", "target")) == {"b"}
    assert sum(fight.values("a", "move", "squares")) > 8


def test_only_eight_can_surround_one_and_opposite_pairs_flank():
    crowd = fighter("a", count=10, tactics=["attack", "approach"])
    fight = play(crowd, distance=3, rounds=3)
    last = [e for e in fight.events if e["type"] == "attack" and e["segment"] >= 14]
    assert len({e["actor"] for e in last}) == 8
    assert {e["total"] - e["die"] for e in last} == {2}


def test_neighbours_do_not_flank():
    assert play(fighter("a", count=2)).values("a 1", "attack", "total") == [1, 1]


@pytest.mark.parametrize("sides", [2, 3, 4, 7])
@pytest.mark.parametrize("distance", [1, 6, 40])
def test_no_two_sides_start_nearer_than_the_distance(sides, distance):

    others = {f"f{n}": dummy(f"s{n}", count=n + 1, size="large") for n in range(sides - 2)}
    fight = blueprint_of(sim.load(scenario(distance=distance, others=others))).build(0)
    for number in range(10):
        begin_fight(fight, number)
        gaps = [apart(one, foe) for one in fight.fighters for foe in one.side.foes]
        assert min(gaps) == distance if sides == 2 else min(gaps) >= distance


def test_a_spear_does_not_charge_backwards_but_steps_back_to_strike():
    b = fighter("b", tactics=["charge"], initiative=90)
    fight = once("charge", 6, b, melee="longspear +0 (1d8)")
    assert fight.values("a", "move", "segment", "gait") == [(2, "step")]
    assert fight.when("b", "opportunity") == []


def test_a_reach_of_two_covers_the_second_diagonal():
    target = play().fighters["b"]
    from_corner = (target.x + 2, target.y + 2, 1, target)
    assert [reaches_from(*from_corner, Reach(1, far)) for far in (1, 2, 3)] == [False, True, True]
