import pytest
from charts import chart, spot, verbs

from arena import dummy, fighter, play


def approach(drawing, legend=None, order="approach", others=None, rules=None, rounds=2, **a):
    a = fighter("a", tactics=[order], **a)
    return play(a, field=chart(drawing, legend), others=others, rules=rules, rounds=rounds)


def ground_covered(fight):
    return sum(fight.values("a", "move", "cost"))


def test_a_path_goes_round_a_wall_and_cuts_no_corner():
    fight = approach("A#B .#. ...")
    assert (ground_covered(fight), spot(fight, "a")) == (5, (2, 1))


def test_nobody_slips_between_two_corners():
    assert approach("A#. #.B").deeds("a") == []


@pytest.mark.parametrize(("cost", "covered"), [(2, 4), (4, 6), (6, 7), (20, 7)])
def test_a_path_takes_the_cheaper_of_hard_ground_and_a_way_round(cost, covered):
    assert ground_covered(approach("A.t.B .###. .....", {"t": {"cost": cost}})) == covered


def test_with_no_way_it_comes_as_near_as_it_can():
    assert spot(approach("A..~.B ...~.."), "a") == (2, 0)


@pytest.mark.parametrize(("side", "x"), [("a", 4), ("b", 1)])
def test_a_corridor_is_open_through_an_ally_but_not_a_foe(side, x):
    fight = approach("A.C..B", order="approach b", others={"c": dummy(side, start="C")})
    assert spot(fight, "a") == (x, 0)


def test_nobody_stops_on_an_ally():
    assert spot(approach("A..CB", others={"c": dummy("a", start="C")}), "a") == (2, 0)


@pytest.mark.parametrize(("size", "passes"), [("medium", True), ("large", False)])
def test_a_big_creature_does_not_fit_through_a_narrow_gap(size, passes):
    assert (spot(approach("A..#.... .......B", size=size), "a")[0] > 3) == passes


def test_a_big_creature_goes_round_by_the_wide_gap():
    fight = approach("A..#...B ........ ...#.... ........ ........", size="large")
    assert spot(fight, "a")[0] >= 4


GAUNTLET = """
    ...........
    ...........
    A.........B
    .....C.....
"""


@pytest.mark.parametrize(("detour", "struck"), [(0, True), (4, False)])
@pytest.mark.parametrize("order", ["trot b if segment = 1", "approach b if segment = 1"])
def test_a_path_avoids_an_opportunity_attack(order, detour, struck):
    others, rules = {"c": dummy("b", start="C")}, {"opportunity_detour": detour}
    fight = approach(GAUNTLET, order=order, others=others, rules=rules)
    assert (bool(fight.when("c", "opportunity")), spot(fight, "a")[0]) == (struck, 9)


# The way by the top is 8 squares longer than the one past C.
LONG_WAY = """
    .......
    .#####.
    .#####.
    .#####.
    A......
    ##.C.#.
    ######B
"""


@pytest.mark.parametrize(("detour", "struck"), [(4, True), (12, False)])
def test_how_far_it_goes_out_of_its_way(detour, struck):
    others, rules = {"c": dummy("b", start="C")}, {"opportunity_detour": detour}
    fight = approach(LONG_WAY, order="approach b if segment > 0", others=others, rules=rules)
    assert (bool(fight.when("c", "opportunity")), spot(fight, "a")) == (struck, (6, 5))


def test_a_foe_who_could_not_strike_is_not_avoided():
    others = {"c": dummy("b", start="C", melee=None, ranged="longbow +0 (1)")}
    rules = {"opportunity_detour": 12}
    fight = approach(LONG_WAY, order="approach b if segment > 0", others=others, rules=rules)
    assert ground_covered(fight) == 7


def test_a_short_way_round_is_better_than_breaking_a_door():
    assert verbs(approach("A+B ...", {"+": "locked door"}), "a") == ["walk"]


def test_a_locked_door_is_found_from_across_a_great_hall():
    hall = ["." * 30 + "###"] * 15
    drawing = " ".join([*hall, "A" + "." * 29 + "+.B", *hall])
    fight = approach(drawing, {"+": "locked door"}, melee="club +0 (20)")
    assert spot(fight, "a") == (31, 15)


@pytest.mark.parametrize("place", ["C", "altar"])
def test_go_to_a_mark_or_a_named_terrain(place):
    fight = approach("C#A..B ...###", {"C": {"name": "Altar"}}, f"go to {place}")
    assert (spot(fight, "a"), verbs(fight, "a")) == ((0, 0), ["trot"])


def test_go_to_takes_the_nearest_square_of_its_kind():
    assert spot(approach("*...A.*..B", order="go to undergrowth"), "a") == (6, 0)


def test_go_to_gives_way_to_the_next_line_on_arrival():
    a = fighter("a", ranged="longbow +0 (1)", tactics=["go to C", "shoot"], in_hand="ranged")
    assert verbs(play(a, field=chart("C.A......B")), "a")[:2] == ["walk", "bow"]


def test_a_charge_needs_a_line_clear_of_walls():
    assert approach("A.#.B .....", order="charge").deeds("a") == []


def test_by_default_an_archer_moves_until_it_has_a_shot():
    a = fighter("a", melee=None, ranged="longbow +0 (1)", tactics=None)
    assert play(a, field=chart("A.#....B ..#..... ........")).when("a", "attack")


def test_by_default_a_swordsman_shoots_at_a_foe_that_it_cannot_get_to():
    a = fighter("a", melee="greatsword +9 (20)", ranged="longbow +0 (1)", tactics=None)
    assert play(a, field=chart("A.~~.B")).values("a", "attack", "weapon")[0] == "longbow"
