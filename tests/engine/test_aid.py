"""Feints, aid, first aid and the coup de grâce."""

import pytest

from arena import dummy, fighter, play

NIMBLE = {"ac": 14, "flat_footed_ac": 11}


def feinter(**keys):
    return fighter("a", **{"tactics": ["feint if segment = 0", "attack"], **keys})


@pytest.mark.parametrize(
    ("b", "dc"),
    [
        ({"bab": 3, "wisdom": 14}, 15),
        ({"bab": 3, "skills": {"sense_motive": 7}}, 17),
        ({"type": "dragon"}, 14),
        ({"type": "animal"}, 18),
        ({"intelligence": 2}, 18),
    ],
)
def test_a_feint_denies_dexterity_to_one_blow(b, dc):
    for face, acs in ((dc - 2, [11, 14, 14]), (dc - 3, [14, 14, 14])):
        fight = play(feinter(charisma=14), dummy("b", **NIMBLE, **b), dice={"a check": [face]})
        assert fight.values("a", "attack", "ac") == acs


@pytest.mark.parametrize("b", [{"type": "vermin"}, {"intelligence": "none"}])
def test_the_mindless_are_not_feinted(b):
    assert play(feinter(), dummy("b", **b)).deeds("a")[0][1] == "melee"


@pytest.mark.parametrize(("feats", "segments"), [([], 2), (["Improved Feint"], 1)])
def test_improved_feint_takes_one_segment(feats, segments):
    assert play(feinter(feats=feats)).deeds("a")[0] == (0, "feint", segments)


@pytest.mark.parametrize(("start", "ac"), [(3, 11), (4, 14)])
def test_a_feint_lapses_after_a_round(start, ac):
    a = feinter(tactics=["feint if segment = 0", f"attack if segment = {start}"])
    fight = play(a, dummy("b", **NIMBLE), rules={"feint_blow": False}, dice={"a check": [20]})
    assert fight.values("a", "attack", "ac") == [ac]


@pytest.mark.parametrize(("ruling", "defences"), [(False, [2, 6, 10]), (True, [6, 10])])
def test_a_feint_may_also_stop_the_defence(ruling, defences):
    b = dummy("b", defence="dodge", defend="hp > 0")
    fight = play(feinter(), b, rules={"feint_stops_defence": ruling}, dice={"a check": [20]})
    assert fight.when("b", "defence") == defences


def aided(order, faces, helpers="c", **keys):
    helper = fighter("a", initiative=70, tactics=[f"{order} if segment = 0"], **keys)
    others = {name: {**helper, "start": [0, 2 * row]} for row, name in enumerate(helpers)}
    dice = {f"{name} attack": [face] for name, face in zip(helpers, faces, strict=True)}
    b = fighter("b", tactics=["attack a"])
    return play(None, b, others=others, field={"map": "..\nAB\n.."}, dice=dice)


@pytest.mark.parametrize(
    ("bonus", "face", "total"), [(3, 7, 3), (3, 6, 1), (30, 1, 1), (-30, 20, 3)]
)
def test_aid_is_an_attack_roll_against_ten_for_plus_two_on_one_blow(bonus, face, total):
    fight = aided("aid attack", [face], melee=f"club {bonus:+} (1)")
    assert fight.values("a", "attack", "total") == [total, 1]


def test_aid_from_two_friends_adds_up():
    assert aided("aid attack", [10, 10], "cd").values("a", "attack", "total") == [5, 1]


def test_aid_to_defence_is_plus_two_ac_against_one_blow():
    assert aided("aid defence", [10]).values("b", "attack", "ac") == [12, 10]


def test_there_is_no_aid_with_no_friend_engaged():
    assert play(fighter("a", tactics=["aid attack", "aid defence"])).deeds("a") == []


def tended(damage, faces, order="first aid", **keys):
    """An arrow fells c in segment 1, and a, with Heal +5, stands beside it."""
    a = fighter("a", skills={"heal": 5}, tactics=[f"{order} if segment < 5"])
    b = fighter("b", melee=None, ranged=f"light crossbow +0 ({damage})", tactics=["shoot c"])
    dice = {"b attack": [19], "a check": faces, **keys.pop("dice", {})}
    return play(a, b, others={"c": dummy("a", hp=5)}, distance=9, dice=dice, **keys)


@pytest.mark.parametrize(("face", "hp"), [(10, -3), (9, -10)])
def test_heal_at_dc_15_stops_the_dying(face, hp):
    fight = tended(8, [face], "stabilise")
    assert (fight.deeds("a")[0], fight.hp("c")) == ((2, "stabilise", 2), hp)


@pytest.mark.parametrize(("face", "back"), [(10, [5]), (9, [])])
def test_first_aid_stabilises_and_then_brings_round(face, back):
    fight = tended(8, [10, face])
    assert fight.deeds("a") == [(2, "stabilise", 2), (4, "first_aid", 1)]
    assert fight.when("c", "recover") == back


@pytest.mark.parametrize(("ruling", "hp"), [(1, 1), (3, 3), (50, 5), (0, 0)])
def test_the_hit_points_that_first_aid_gives(ruling, hp):
    assert tended(5, [10] * (ruling > 0), rules={"first_aid_hp": ruling}).hp("c") == hp


def test_nobody_is_brought_round_twice():
    a = fighter("a", skills={"heal": 20}, tactics=["first aid"])
    b = fighter("b", melee=None, ranged="longbow +20 (1)", tactics=["shoot c"])
    others, dice = {"c": dummy("a", hp=1)}, {"b attack": [19, 19]}
    fight = play(a, b, others=others, distance=9, dice=dice, rounds=3)
    assert (len(fight.find("c", "fall")), len(fight.find("c", "recover"))) == (2, 1)


@pytest.mark.parametrize(("face", "hp"), [(15, 100), (14, 99)])
def test_first_aid_stops_bleeding(face, hp):
    a = fighter("a", conditions=["bleeding"], tactics=["first aid if segment = 0"])
    assert play(a, distance=5, dice={"a check": [face]}).hp("a") == hp


def executioner(**keys):
    lines = ["coup de grace if segment = 0"]
    return fighter("a", **{"melee": "battleaxe -20 (2/x3)", "tactics": lines, **keys})


@pytest.mark.parametrize(("sneak", "damage"), [(None, 6), ("3", 9)])
def test_a_coup_de_grace_is_a_critical_hit_and_a_save_or_death(sneak, damage):
    b = dummy("b", conditions=["paralysed"])
    for face, winner in ((10 + damage, None), (9 + damage, "a")):
        fight = play(executioner(sneak_attack=sneak), b, dice={"b save": [face]})
        assert fight.values("a", "damage", "segment", "amount") == [(2, damage)]
        assert fight.winner == winner


@pytest.mark.parametrize(
    "b",
    [{}, {"conditions": ["stunned"]}, {"conditions": ["helpless"], "immune": ["critical hits"]}],
)
def test_a_coup_de_grace_needs_a_helpless_foe_with_vitals(b):
    assert play(executioner(), dummy("b", **b)).deeds("a") == []


def test_a_coup_de_grace_finishes_the_fallen():
    a = fighter("a", melee="club +0 (2)", tactics=["coup de grace", "strike b"])
    others = {"c": dummy("b", behind="9 m")}
    assert play(a, dummy("b", hp=1), others=others, dice={"a attack": [15]}).when("b", "death") == [
        6
    ]
