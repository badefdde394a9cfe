import pytest
from charts import chart, checks, spot, verbs

from arena import dummy, fighter, play

BRIDGE = "~~~~~~~~~~~~~~ A============B ~~~~~~~~~~~~~~"
NARROW = {"narrow": 10}


def cross(rolls, surface=NARROW, order="walk if segment = 0", drawing=BRIDGE, rules=None, **a):
    field = chart(drawing, {"=": {"name": "surface", **surface}})
    a = fighter("a", tactics=[order], **a)
    return play(a, field=field, rules=rules, dice={"a check": rolls})


@pytest.mark.parametrize(
    ("surface", "dc"),
    [
        ({"narrow": "30 cm"}, 10),
        ({"narrow": "15 cm"}, 10),
        ({"narrow": "14 cm"}, 15),
        ({"narrow": "5 cm"}, 15),
        ({"narrow": "4 cm"}, 20),
        ({"like": "beam"}, 10),
        ({"like": "tightrope"}, 20),
        ({**NARROW, "obstructed": "light"}, 12),
        ({**NARROW, "obstructed": "heavy"}, 15),
        ({**NARROW, "slippery": "light"}, 12),
        ({**NARROW, "slippery": "heavy"}, 15),
        ({**NARROW, "sloping": True}, 12),
        ({**NARROW, "sloping": True, "slippery": "heavy", "obstructed": "light"}, 19),
    ],
)
def test_the_dc_of_a_narrow_surface(surface, dc):
    assert spot(cross([dc], surface), "a") == (1, 1)
    assert spot(cross([dc - 1], surface), "a") == (0, 1)


@pytest.mark.parametrize(
    ("keys", "bonus"),
    [
        ({"dexterity": 16, "ranks": {"balance": 4}}, 7),
        ({"feats": ["Agile"]}, 2),
        ({"ranks": {"tumble": 5}}, 2),
        ({"ranks": {"tumble": 4}}, 0),
        ({"armour_penalty": 3}, -3),
        ({"skills": {"balance": 9}, "dexterity": 18, "armour_penalty": 3, "feats": ["Agile"]}, 9),
        ({"hurry": True}, -5),
        ({"conditions": ["shaken"]}, -2),
    ],
)
def test_the_balance_bonus(keys, bonus):
    assert checks(cross([20], **keys), "a") == [(1, bonus, 10)]


@pytest.mark.parametrize(("hurry", "x", "rolls"), [(False, 6, 1), (True, 12, 2)])
def test_half_speed_or_in_a_hurry_a_check_for_each_speed(hurry, x, rolls):
    fight = cross([15] * rolls, order="trot if segment = 0", hurry=hurry)
    assert (spot(fight, "a"), len(checks(fight, "a"))) == ((x, 1), rolls)


@pytest.mark.parametrize(("face", "winner"), [(6, None), (5, "b")])
def test_failing_by_five_is_a_fall(face, winner):
    fight = cross([face])
    assert fight.winner == winner
    assert fight.values("a", "leave", "how") == (["fell"] if winner else [])


def test_a_fall_from_a_beam_on_the_floor_is_only_flat():
    fight = cross([5], drawing="A==B")
    assert (fight.fighters["a"].prone, fight.hp("a")) == (True, 100)


def test_a_fall_is_on_the_deepest_side():
    high = {"name": "high", "height": "6 m"}
    field = chart("lll A=B ...", {"A": high, "B": high, "l": {"height": "3 m"}})
    field["legend"]["="] = {"height": "6 m"}
    a = fighter("a", tactics=["walk if segment = 0"])
    fight = play(a, field=field, dice={"a check": [5], "a harm": [3, 4]})
    assert (spot(fight, "a"), fight.hp("a")) == ((1, 2), 93)


def test_a_rider_falls_with_its_mount():
    field = chart("...... ...... Ah=hhB hh=hhh", {mark: {"height": "6 m"} for mark in "AhB="})
    a = fighter("a", mount="c", skills={"ride": 30}, tactics=["walk if segment = 0"])
    horse = dummy("a", size="large", traits=["war-trained"])
    fight = play(a, others={"c": horse}, field=field, dice={"c harm": [3, 4], "a harm": [5, 6]})
    assert (fight.hp("c"), fight.hp("a"), fight.fighters["a"].z) == (93, 89, 0)


@pytest.mark.parametrize(("ruling", "when"), [("per_round", [1, 7]), ("per_move", [1, 3, 5, 7])])
def test_how_long_a_passed_check_holds(ruling, when):
    rules, beam = {"balance_checks": ruling}, "A" + "=" * 30 + "B"
    fight = cross([10] * len(when), order="trot if segment < 8", drawing=beam, rules=rules)
    assert fight.when("a", "check") == when


@pytest.mark.parametrize(("ruling", "again"), [("per_round", 8), ("per_move", 3)])
def test_how_long_a_failed_check_holds(ruling, again):
    fight = cross([9, 10], order="walk if x = 0", rules={"balance_checks": ruling})
    assert fight.when("a", "check") == [1, again]


def test_a_check_holds_for_no_harder_surface():
    field = chart("A=t=..B", {"t": "tightrope"})
    fight = play(fighter("a", tactics=["trot"]), field=field, dice={"a check": [10, 20]})
    assert [dc for _, _, dc in checks(fight, "a")] == [10, 20]


@pytest.mark.parametrize("gait", ["step", "run", "sprint"])
def test_nobody_steps_or_runs_on_a_narrow_surface(gait):
    assert cross([], order=gait).deeds("a") == []


def test_approach_trots_over_a_beam():
    assert verbs(cross([10], order="approach"), "a") == ["trot", "trot"]


@pytest.mark.parametrize(("rolls", "strikes"), [([15, 15], True), ([15, 14], False)])
def test_a_charge_takes_minus_five_and_a_check_for_each_speed(rolls, strikes):
    fight = cross(rolls, order="charge if segment = 0", drawing="A=======B")
    assert checks(fight, "a") == [(1, -5, 10), (2, -5, 10)]
    assert bool(fight.when("a", "attack")) == strikes


def shot_on_a_beam(dice, **keys):
    a = dummy("a", ac=14, flat_footed_ac=11, dexterity=16, skills={"balance": 0}, **keys)
    b = fighter("b", melee=None, ranged="longbow +0 (1)", ammunition=1)
    return play(a, b, field=chart("~~~~ A..B ~~~~", {"A": {"narrow": 15}}), dice=dice)


@pytest.mark.parametrize(("ranks", "ac"), [(4, 11), (5, 14)])
def test_flat_footed_while_balancing_unless_it_has_five_ranks(ranks, ac):
    assert shot_on_a_beam({}, ranks={"balance": ranks}).values("b", "attack", "ac") == [ac]


@pytest.mark.parametrize(("ranks", "parries"), [(4, False), (5, True)])
def test_one_who_is_off_balance_cannot_defend(ranks, parries):
    a = dummy("a", defence="parry", defend="always", ranks={"balance": ranks})
    fight = play(a, fighter("b"), field=chart("AB", {"A": "beam"}))
    assert bool(fight.when("a", "defence")) == parries


@pytest.mark.parametrize(("face", "prone"), [(15, False), (14, True), (11, True)])
def test_damage_calls_for_another_check(face, prone):
    fight = shot_on_a_beam({"b attack": [15], "a check": [face]})
    assert (fight.fighters["a"].prone, fight.winner) == (prone, None)


def test_damage_can_send_it_over_the_side():
    assert shot_on_a_beam({"b attack": [15], "a check": [10]}).winner == "b"


def test_off_the_beam_it_has_its_dexterity_back():
    a = fighter("a", ac=14, flat_footed_ac=11, tactics=["walk if segment = 0"])
    b = fighter("b", melee=None, ranged="longbow +0 (1)", ammunition=1)
    assert play(a, b, field=chart("A.....B", {"A": "beam"})).values("b", "attack", "ac") == [14]


GROUND = "A=======.B"


@pytest.mark.parametrize(
    ("surface", "dc"),
    [
        ({"uneven": True}, 10),
        ({"sloping": True}, 10),
        ({"uneven": True, "sloping": True}, 12),
        ({"uneven": True, "obstructed": "light"}, 12),
        ({"like": "flagstones"}, 10),
        ({"like": "ice"}, 15),
    ],
)
@pytest.mark.parametrize("order", ["run", "sprint", "charge"])
def test_treacherous_ground_calls_for_a_check_to_run_or_charge(surface, dc, order):
    for face, x, prone in (
        (dc, 8, False),
        (dc - 1, 0, False),
        (dc - 4, 0, False),
        (dc - 5, 0, True),
    ):
        fight = cross([face], surface, f"{order} if segment = 0", GROUND)
        assert (spot(fight, "a")[0], fight.fighters["a"].prone) == (x, prone)


def test_treacherous_ground_can_be_trotted_over_also_after_a_stumble():
    a = fighter("a", tactics=["run", "trot"])
    fight = play(a, field=chart(GROUND, {"=": "ice"}), dice={"a check": [14]})
    assert (verbs(fight, "a"), len(checks(fight, "a"))) == (["run", "trot"], 1)
    assert spot(fight, "a") == (8, 0)


@pytest.mark.parametrize(("bonus", "rolls", "gait"), [(4, [], "trot"), (5, [20], "run")])
def test_approach_runs_only_where_it_cannot_fall(bonus, rolls, gait):
    drawing = "A" + "=" * 20 + "B"
    fight = cross(rolls, {"uneven": True}, "approach", drawing, skills={"balance": bonus})
    assert verbs(fight, "a")[0] == gait
