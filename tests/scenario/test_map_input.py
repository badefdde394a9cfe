import pytest
from charts import chart, spot

import sim
from sim.errors import InputError
from sim.loading.scenario import blueprint_of

from arena import dummy, fighter, play, scenario


def checked(field, a=None, **keys):
    return sim.check(scenario(a, field=field, **keys))


def starts(field, a=None, **keys):
    return checked(field, a, **keys)["map"]["starts"]


def meaning(entry, mark="t"):
    legend = checked(chart(f"A{mark}B", {mark: entry}))["map"]["legend"]
    return next((own["terrain"], own["means"]) for own in legend if own["mark"] == mark)


@pytest.mark.parametrize("drawing", ["\n  A.\n  .B\n  ", "A.\r\n.B\r\n", ["A.", ".B"], "a.\n.b"])
def test_ways_to_write_a_map(drawing):
    assert starts({"map": drawing}) == {"a": [[0, 0]], "b": [[1, 1]]}


@pytest.mark.parametrize(
    ("entry", "mark", "read"),
    [
        ("rubble", "t", ("rubble", ["costs 2"])),
        ({"cost": 3}, "t", ("ground", ["costs 3"])),
        ({"like": "undergrowth", "cost": 3}, "t", ("undergrowth", ["costs 3", "cover"])),
        ({"cost": 3}, "*", ("undergrowth", ["costs 3", "cover"])),
        ({"name": "mud", "cost": 3}, "*", ("mud", ["costs 3"])),
    ],
)
def test_ways_to_write_a_legend(entry, mark, read):
    assert meaning(entry, mark) == read


def test_a_fighters_start_comes_before_its_sides_and_that_before_the_initial():
    field, sides = {"map": "1.2.B"}, {"a": {"start": "1"}}
    assert starts(field, sides=sides, others={"c": dummy("a", start="2")}) == {
        "a": [[0, 0]], "b": [[4, 0]], "c": [[2, 0]],
    }  # fmt: skip
    assert starts({"map": "...B"}, fighter("a", start=[1, 0]))["a"] == [[1, 0]]


def test_copies_fill_the_marks_and_then_the_nearest_ground_on_their_side_of_a_wall():
    found = starts({"map": "..A#.B\n###A.."}, fighter("a", count=3))["a"]
    assert found == [[2, 0], [3, 1], [1, 0]]


def test_a_big_creature_covers_its_mark():
    assert starts({"map": "..#B\n.A#."}, fighter("a", size="large"))["a"] == [[0, 0]]


def test_a_start_takes_the_ground_about_it():
    fight = play(field={"map": "^^^..\n^A^.B\n^^^.."})
    assert (spot(fight, "a"), fight.fighters["a"].z, fight.fighters["b"].z) == ((1, 1), 4, 0)


def test_a_stored_map_reads_back_the_same():
    field = chart("A+t^B", {"t": {"like": "ice", "cost": 2}, "^": {"climb": "rope"}})
    first = sim.load(scenario(field=field))
    written = blueprint_of(first).as_written()
    assert sim.check(written)["map"] == sim.check(first)["map"]


@pytest.mark.parametrize(
    ("field", "place", "cure"),
    [
        ({"map": "\n"}, "field.map", "Draw it"),
        ({"map": "A..\n..\n..B"}, "field.map, row 2", "equally long"),
        ({"map": "A.x.B"}, "field.map, row 1, column 3", "field.legend"),
        ({"map": "A" + "." * 10_000 + "B"}, "field.map", "Draw less"),
        ({"map": "...B"}, "fighters.a", 'start = "A"'),
        (chart("AtB", {"t": "ruble"}), "field.legend.t", "rubble"),
        (chart("AB", {"tt": "rubble"}), "field.legend", "one character"),
        (chart("AB", {"A": "wall"}), "field.map", "open ground"),
        (chart("AB", exits="sides"), "field.exits", "edges"),
    ],
)
def test_a_bad_map(field, place, cure):
    with pytest.raises(InputError) as error:
        checked(field)
    assert place in str(error.value)
    assert cure in str(error.value)


@pytest.mark.parametrize(
    ("entry", "cure"),
    [
        ({"cots": 2}, "cost"),
        ({"cost": 0}, "1"),
        ({"height": 3}, "unit"),
        ({"height": "3 m", "climb": "ledge"}, "ledges"),
        ({"narrow": "40 cm"}, "30 cm"),
        ({"wall": True, "door": "open"}, "only one of"),
        ({"obstructed": "light"}, "Add narrow"),
        ({"slippery": "light"}, "Add narrow"),
        ({"chimney": True}, "Add climb"),
        ({"climb": 15}, "Add a height"),
        ({"slope": True}, "Add a height"),
        ({"wall": True, "height": "3 m", "climb": 15}, "Remove wall"),
        ({"drop": "9 m", "narrow": 10}, "Remove drop"),
        ({"hp": 30}, "Add door"),
    ],
)
def test_a_bad_terrain(entry, cure):
    with pytest.raises(InputError, match=r"field\.legend\.t") as error:
        meaning(entry)
    assert cure in str(error.value)


@pytest.mark.parametrize(
    ("keys", "place", "cure"),
    [
        ({"start": "Z"}, "fighters.a.start", "Draw it"),
        ({"start": "AB"}, "fighters.a.start", "one character"),
        ({"start": [9, 0]}, "fighters.a.start", "[3, 0]"),
        ({"start": [-1, 0]}, "fighters.a.start", "counting from 0"),
        ({"start": [2, 0]}, "fighters.a.start", "open ground"),
        ({"count": 3}, "field.map", "more floor"),
        ({"size": "large"}, "field.map", "more floor"),
        ({"tactics": ["go to well"]}, "fighters.a.tactics.0", "wall"),
        ({"ranks": {"clmb": 2}}, "fighters.a.ranks", "climb"),
        ({"gear": ["piton"]}, "fighters.a.gear", "pitons"),
        ({"arrives": 3}, "fighters", "Remove an `arrives`"),
    ],
)
def test_a_bad_fighter_on_a_map(keys, place, cure):
    with pytest.raises(InputError) as error:
        checked(chart("A.#B"), fighter("a", **keys))
    assert place in str(error.value)
    assert cure in str(error.value)


@pytest.mark.parametrize(
    ("field", "keys", "note"),
    [
        (chart("AB", distance="30 m"), {}, "the map says where"),
        ({"legend": {"t": "bog"}}, {}, "there is no map"),
        ({}, {"sides": {"a": {"wins_by": "escape"}}}, "there is no exit"),
    ],
)
def test_keys_that_can_do_nothing_are_reported(field, keys, note):
    assert any(note in own for own in blueprint_of(sim.load(scenario(field=field, **keys))).notes())
