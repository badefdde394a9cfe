"""Ground, doors, heavy objects, heights, exits and reinforcements."""

import pytest
from charts import chart, checks, spot, verbs

import sim
from sim.engine import clock
from sim.loading.scenario import blueprint_of

from arena import dummy, fighter, play, scenario


def go(drawing, order="approach", legend=None, dice=None, rounds=2, **a):
    a = fighter("a", tactics=[order], **a)
    return play(a, field=chart(drawing, legend), dice=dice, rounds=rounds)


@pytest.mark.parametrize(
    ("terrain", "squares"),
    [("floor", 12), ("rubble", 6), ("undergrowth", 6), ("ditch", 4), ("low wall", 4), ("bog", 3)],
)
def test_a_trot_spends_twelve_squares_on_the_cost_of_the_ground(terrain, squares):
    fight = go("A" + "t" * 14 + "B", "trot if segment = 0", {"t": terrain})
    assert spot(fight, "a") == (squares, 0)


def test_a_diagonal_into_difficult_ground_costs_three():
    fight = go("A,, ,,, ,,B", "walk if segment = 0")
    assert fight.values("a", "move", "squares", "cost", "x", "y") == [(1, 3, 1, 1)]


@pytest.mark.parametrize("order", ["step", "run", "sprint", "charge"])
def test_difficult_ground_forbids_steps_runs_and_charges(order):
    assert go("A,...B", order).deeds("a") == []


def test_a_whole_trot_gains_a_square_however_hard():
    fight = go("At.B", legend={"t": {"cost": 20}})
    assert fight.values("a", "move", "segment", "x")[0] == (2, 1)


def test_a_big_creature_goes_at_the_pace_of_the_worst_ground_under_it():
    fight = go("A............B ..,,,,,,,,,,,,", "trot if segment = 0", size="large")
    assert spot(fight, "a") == (6, 0)


@pytest.mark.parametrize("barrier", ["#", "~"])
def test_walls_and_chasms_cannot_be_crossed(barrier):
    assert spot(go(f"A.{barrier}.B"), "a") == (1, 0)


def test_a_door_is_opened_on_the_way():
    fight = go("A+..B")
    assert (fight.deeds("a")[0], spot(fight, "a")) == ((0, "door", 1), (3, 0))


def test_an_open_door_is_no_obstacle():
    assert verbs(go("A/..B"), "a") == ["walk"]


@pytest.mark.parametrize(
    ("legend", "keys"),
    [({"+": "locked door"}, {}), ({}, {"type": "animal"}), ({}, {"traits": ["no hands"]})],
)
def test_a_door_that_cannot_be_opened_is_broken_down(legend, keys):
    fight = go("A+.B", legend=legend, melee="club +0 (13)", **keys)
    assert fight.values("a", "sunder", "segment", "hp") == [(2, 7), (4, 0)]
    assert spot(fight, "a") == (2, 0)


def test_a_doors_own_hardness_and_hit_points():
    fight = go("A+.B", "break door", {"+": {"hardness": 10, "hp": 6}}, melee="club +0 (13)")
    assert fight.values("a", "sunder", "hp") == [3, 0]


def test_an_archer_breaks_a_door_with_its_melee_weapon():
    keys = {"melee": "club +0 (20)", "ranged": "longbow +0 (1)", "in_hand": "ranged"}
    assert spot(go("A+.B", legend={"+": "locked door"}, **keys), "a") == (2, 0)


@pytest.mark.parametrize(
    ("order", "door", "shot"), [("close door", "/", False), ("open door", "+", True)]
)
def test_a_closed_door_stops_arrows(order, door, shot):
    b = fighter("b", melee=None, ranged="longbow +0 (1)")
    fight = play(fighter("a", tactics=[order]), b, field=chart(f"A{door}..B"))
    assert bool(fight.when("b", "attack")) == shot


def test_a_door_does_not_close_on_somebody():
    fight = play(fighter("a", tactics=["close door"]), field=chart("AB.", {"B": "open door"}))
    assert fight.deeds("a") == []


@pytest.mark.parametrize(("face", "moved"), [(12, True), (11, False)])
def test_a_heavy_object_takes_a_strength_check(face, moved):
    fight = go("A@..B", "push if segment = 0", dice={"a check": [face]}, strength=16)
    assert checks(fight, "a") == [(1, 3, 15)]
    assert fight.values("a", "terrain", "x", "terrain") == [(1, "floor"), (2, "boulder")] * moved


def test_a_heavy_object_is_pushed_out_of_the_way():
    fight = go("A@.## #...B", dice={"a check": [14, 15]})
    assert verbs(fight, "a")[:2] == ["move_heavy_object"] * 2
    assert spot(fight, "a") == (3, 1)


def test_a_heavy_object_that_goes_over_an_edge_is_gone():
    fight = go("A@~B", "push", dice={"a check": [15]})
    assert fight.values("a", "terrain", "terrain") == ["floor"]


@pytest.mark.parametrize(("drawing", "dc"), [("A@#B", 15), ("A@..B", 21)])
def test_no_path_leads_through_an_object_that_cannot_be_moved(drawing, dc):
    assert go(drawing, legend={"@": {"heavy": dc}}).deeds("a") == []


@pytest.mark.parametrize(("face", "x"), [(15, 2), (14, 0)])
def test_a_tight_passage_takes_a_minute_and_escape_artist(face, x):
    keys = {"dice": {"a check": [face]}, "skills": {"escape_artist": 15}, "rounds": 11}
    fight = go("At.B", legend={"t": "crawlway"}, **keys)
    assert (fight.deeds("a")[0], spot(fight, "a")) == ((0, "slow_skill", 60), (x, 0))


def test_nobody_tries_a_passage_that_a_twenty_would_not_pass():
    assert go("At.B", legend={"t": "crawlway"}, skills={"escape_artist": 9}).deeds("a") == []


HIGH = {"height": "6 m"}


def test_stairs_join_heights_with_no_check():
    fight = go("A>hB", legend={"h": HIGH, "B": HIGH})
    assert (verbs(fight, "a"), fight.fighters["a"].z) == (["walk"], 4)


@pytest.mark.parametrize(("height", "totals"), [("1.5 m", ([2], [1])), ("3 m", ([], []))])
def test_higher_ground_gives_one_and_a_cliff_puts_it_out_of_reach(height, totals):
    fight = play(fighter("a"), fighter("b"), field=chart("AB", {"A": {"height": height}}), rounds=1)
    assert tuple(fight.values(name, "attack", "total") for name in "ab") == totals


def push_off(legend, dice=None):
    a, b = fighter("a", tactics=["bull rush if segment = 0"]), dummy("b", hp=200)
    dice = {"a manoeuvre": [10], **(dice or {})}
    return play(a, b, field=chart("AB..", legend), dice=dice)


@pytest.mark.parametrize(("metres", "dice"), [(1.5, 0), (3, 1), (7.5, 2), (60, 20), (90, 20)])
def test_a_fall_deals_a_die_for_each_three_metres_up_to_twenty(metres, dice):
    top = {"height": f"{metres} m"}
    fight = push_off({"A": top, "B": top}, {"b harm": [6] * dice})
    assert (fight.hp("b"), fight.fighters["b"].prone) == (200 - 6 * dice, dice > 0)


def test_whoever_falls_into_a_chasm_is_gone():
    fight = push_off({".": "chasm"})
    assert (fight.winner, fight.values("b", "leave", "how")) == ("a", ["fell"])


YARD = "....... ...A..B ......."


@pytest.mark.parametrize(("wins_by", "winner"), [("victory", "b"), ("escape", "a")])
def test_one_who_flees_leaves_by_the_nearest_edge(wins_by, winner):
    fight = play(
        fighter("a", tactics=["flee"]), field=chart(YARD), sides={"a": {"wins_by": wins_by}}
    )
    assert (fight.winner, fight.length, fight.count("a", "escapes")) == (winner, 1, 1)


def test_with_marked_exits_the_edges_lead_nowhere():
    fight = play(fighter("a", tactics=["flee"]), field=chart("!.....A..B", exits="marked"))
    assert (spot(fight, "a"), fight.when("a", "leave")) == ((0, 0), [1])


def test_with_no_exit_it_only_keeps_its_distance():
    fight = play(fighter("a", tactics=["flee"]), field=chart("....A..B", exits="marked"))
    assert (spot(fight, "a"), fight.winner) == ((0, 0), None)


def test_only_an_order_to_flee_leaves_the_map():
    assert go("..A..B", "trot away").winner is None


def test_leaving_the_map_provokes():
    a, b = fighter("a", hp=1, tactics=["flee"]), dummy("b")
    fight = play(a, b, field=chart("AB"), dice={"b attack": [15]})
    assert (fight.when("a", "fall"), fight.count("a", "escapes")) == ([1], 0)


@pytest.mark.parametrize(("escape", "segment"), [(18, 1), (19, 2)])
def test_on_open_ground_it_escapes_at_a_distance(escape, segment):
    field = {"distance": "6 squares", "escape": f"{escape} squares"}
    assert play(fighter("a", tactics=["flee"]), field=field).when("a", "leave") == [segment]


@pytest.mark.parametrize(("wins_by", "winner"), [("victory", None), ("escape", "a")])
def test_one_escape_wins_for_a_side_that_wins_by_escape(wins_by, winner):
    a, sides = fighter("a", tactics=["flee"]), {"a": {"wins_by": wins_by}}
    fight = play(a, others={"c": dummy("a")}, field=chart(YARD), sides=sides)
    assert fight.winner == winner


def test_a_side_that_wins_by_escape_flees_by_default():
    fight = play(fighter("a", tactics=None), field=chart(YARD), sides={"a": {"wins_by": "escape"}})
    assert fight.winner == "a"


def test_a_reinforcement_comes_on_at_its_start_and_acts_at_once():
    late = fighter("a", arrives=5, start="C")
    fight = play(dummy("a"), others={"c": late}, field=chart("A..CB"))
    assert fight.values("c", "arrive", "segment", "x") == [(5, 3)]
    assert fight.deeds("c")[0] == (5, "melee", 4)


def test_a_reinforcement_whose_start_is_taken_comes_on_beside_it():
    a, late = fighter("a", tactics=["go to C"]), dummy("a", arrives=5, start="C")
    fight = play(a, others={"c": late}, field=chart("A.C#B"))
    assert (spot(fight, "a"), spot(fight, "c")) == ((2, 0), (1, 0))


def test_no_fight_inherits_the_map_that_the_last_one_left():
    a = fighter("a", gear=["pitons"], melee="club +0 (2d10)", tactics=["drive pitons", "approach"])
    legend = {"l": "locked door", "^": {"climb": "smooth", "height": "3 m"}, "B": {"height": "3 m"}}
    field = chart("A+l@.^B ###.###", legend)
    keys = scenario(a, field=field, rounds=20, durations={"slow_skill": 1})
    blueprint = blueprint_of(sim.load(keys))
    reused = blueprint.build(0)
    for number in range(4):
        fresh = blueprint.build(0)
        for fight in (reused, fresh):
            fight.recording = True
            clock.play(fight, number)
        assert reused.events == fresh.events
        assert {"terrain", "sunder"} <= {event["type"] for event in fresh.events}
