"""Cover, lines of sight, darkness and light."""

import pytest
from charts import chart, verbs

from arena import dummy, fighter, play


def archer(**keys):
    usual = {"melee": None, "ranged": "longbow +0 (1)", "ammunition": 1, "tactics": ["shoot b"]}
    return fighter("a", **{**usual, **keys})


def ac_met(drawing, legend=None, a=None, b=None, **keys):
    """That of the first attack; None if there can be none."""
    fight = play(a or archer(), b, field=chart(drawing, legend), **keys)
    return next(iter(fight.values("a", "attack", "ac")), None)


@pytest.mark.parametrize(
    ("drawing", "ac"),
    [
        ("A...B", 10),
        ("##### A...B #####", 10),
        ("A.#.B", None),
        ("A.+.B", None),
        ("A./.B", 10),
        ("A.~.B", 10),
        ("A.... ...#B", 14),
        ("A#... ....B", 10),
        ("B#... ....A", 14),
        ("A#. #.. ..B", None),
    ],
)
def test_walls_give_cover_or_total_cover(drawing, ac):
    assert ac_met(drawing) == ac


@pytest.mark.parametrize(
    ("drawing", "ac"),
    [
        ("A..-B", 14),
        ("A..@B", 14),
        ("A..*B", 14),
        ("A.-.B", 14),
        ("A-..B", 10),
        ("A.......-.....B", 14),
        ("A.......-......B", 10),
    ],
)
def test_a_low_obstacle_covers_within_six_squares_unless_the_attacker_is_nearer(drawing, ac):
    assert ac_met(drawing) == ac


@pytest.mark.parametrize(("drawing", "ac"), [("A..B", 14), ("A.tB", None)])
def test_a_thicket_covers_who_is_in_it_and_hides_who_is_behind(drawing, ac):
    assert ac_met(drawing, {"t": "thicket", "B": "thicket"}) == ac


@pytest.mark.parametrize(("drawing", "ac"), [("A. .B", 10), ("A# .B", 14), ("A# #B", None)])
def test_melee_round_a_corner(drawing, ac):
    assert ac_met(drawing, a=fighter("a")) == ac


def test_a_big_creature_strikes_from_its_best_square():
    assert ac_met("A.# ..B", a=fighter("a", size="large")) == 10


@pytest.mark.parametrize(
    ("rules", "keys", "ac"),
    [({}, {}, 14), ({"creature_cover": False}, {}, 10), ({}, {"conditions": ["prone"]}, 10)],
)
@pytest.mark.parametrize("side", "ab")
def test_a_creature_in_the_line_of_fire_gives_cover(side, rules, keys, ac):
    others = {"c": dummy(side, start="C", **keys)}
    assert ac_met("A..C..B", others=others, rules=rules) == ac


def test_a_creature_beside_the_line_gives_none():
    assert ac_met("A.....B ...C...", others={"c": dummy("a", start="C")}) == 10


@pytest.mark.parametrize(("drawing", "struck"), [("A. .B", True), ("A# .B", False)])
def test_cover_forbids_an_opportunity_attack(drawing, struck):
    fight = play(archer(), dummy("b", initiative=99), field=chart(drawing))
    assert bool(fight.when("b", "opportunity")) == struck


HIGH = {"height": "6 m"}


@pytest.mark.parametrize(("drawing", "ac"), [("A.h.B", None), ("A.-.B", 14)])
def test_high_ground_between_hides(drawing, ac):
    assert ac_met(drawing, {"h": HIGH}) == ac


@pytest.mark.parametrize(("drawing", "ac"), [("A.B", 10), ("AhhB", None), ("Ah........B", 10)])
def test_the_foot_of_a_cliff_is_seen_only_from_its_edge(drawing, ac):
    assert ac_met(drawing, {"A": HIGH, "h": HIGH}) == ac


@pytest.mark.parametrize(("height", "total"), [("0 m", 1), ("30 m", -1)])
def test_height_counts_in_range(height, total):
    field = chart("A" + "." * 14 + "B", {"A": {"height": height}})
    assert play(archer(), field=field).values("a", "attack", "total") == [total]


def test_a_charge_at_the_maps_edge_opens_no_line_through_a_wall():
    charger = fighter("a", start="C", initiative=99, tactics=["charge if segment = 0"])
    field = chart("####A B..C#")
    fight = play(archer(), others={"c": charger}, field=field)
    assert (verbs(fight, "c"), verbs(fight, "a")) == (["charge"], [])


def in_the_dark(a, b=None, distance=4, dice=None, **field):
    field = {"distance": f"{distance} squares", "dark": True, **field}
    return play(a, b, field=field, dice={"a attack": [15], **(dice or {})})


def gropes(fight):
    return bool(fight.when("a", "unseen"))


@pytest.mark.parametrize(("face", "hp"), [(50, 100), (51, 99)])
def test_half_of_the_blows_at_an_unseen_target_miss(face, hp):
    assert in_the_dark(archer(), dice={"a check": [face]}).hp("b") == hp


@pytest.mark.parametrize(("darkvision", "ac"), [("0 m", 11), ("18 m", 14)])
def test_one_who_cannot_see_its_attacker_loses_its_dexterity(darkvision, ac):
    b = dummy("b", ac=14, flat_footed_ac=11, darkvision=darkvision)
    assert in_the_dark(archer(), b).values("a", "attack", "ac") == [ac]


@pytest.mark.parametrize(("distance", "unseen"), [(12, False), (13, True)])
def test_darkvision_has_a_range(distance, unseen):
    assert gropes(in_the_dark(archer(darkvision="18 m"), distance=distance)) == unseen


@pytest.mark.parametrize(
    ("distance", "field", "unseen"),
    [(4, {}, False), (5, {}, True), (5, {"light_radius": "7.5 m"}, False)],
)
def test_a_torch_lights_its_radius(distance, field, unseen):
    a = archer(ranged="dagger +10 (1)", gear=["lit torch"])
    assert gropes(in_the_dark(a, distance=distance, **field)) == unseen


def test_a_torch_bearer_is_seen_from_afar():
    assert not gropes(in_the_dark(archer(), dummy("b", gear=["lit torch"]), distance=15))


@pytest.mark.parametrize(
    ("tactics", "unseen"), [(["light torch", "drop torch"], False), ([], True)]
)
def test_a_torch_must_be_lit_and_shines_on_when_dropped(tactics, unseen):
    assert gropes(in_the_dark(archer(gear=["torch"], tactics=[*tactics, "shoot"]))) == unseen


def test_by_default_a_torch_is_lit_in_the_dark():
    fight = in_the_dark(fighter("a", gear=["torch"], tactics=None), distance=1)
    assert (fight.deeds("a")[0], gropes(fight)) == ((0, "light_torch", 2), False)


@pytest.mark.parametrize(("drawing", "unseen"), [("A..B.C", False), ("A..B#C", True)])
def test_light_does_not_go_through_walls(drawing, unseen):
    others = {"c": dummy("b", start="C", gear=["lit torch"])}
    fight = play(archer(), others=others, field=chart(drawing, dark=True), dice={"a attack": [15]})
    assert gropes(fight) == unseen


@pytest.mark.parametrize(
    ("legend", "dark", "unseen"),
    [
        ({"B": "darkness"}, False, True),
        ({"A": "darkness"}, False, False),
        ({"B": {"dark": False}}, True, False),
    ],
)
def test_it_is_the_targets_square_that_must_be_lit(legend, dark, unseen):
    fight = play(archer(), field=chart("A..B", legend, dark=dark), dice={"a attack": [15]})
    assert gropes(fight) == unseen


@pytest.mark.parametrize(("darkvision", "sees"), [("0 m", False), ("18 m", True)])
def test_an_unseen_foe_can_be_neither_charged_nor_struck_as_it_goes(darkvision, sees):
    a = fighter("a", darkvision=darkvision, tactics=["charge"])
    assert bool(play(a, field={"distance": "6 m", "dark": True}).deeds("a")) == sees
    b = fighter("b", tactics=["walk away"])
    fight = play(a, b, field={"distance": "1.5 m", "dark": True})
    assert bool(fight.when("a", "opportunity")) == sees
