import pytest

from arena import dummy, fighter, play

CRITICAL = {"a attack": [20], "a confirm": [15]}
HIT = {"a attack": [15]}


def damage(line, dice, a=None, **target):
    fight = play(fighter("a", melee=line, **(a or {})), dummy("b", **target), dice=dice, rounds=1)
    return 100 - fight.hp("b")


@pytest.mark.parametrize(
    ("face", "bonus", "ac", "hit"),
    [(10, 5, 15, True), (9, 5, 15, False), (20, 0, 40, True), (1, 40, 10, False)],
)
def test_hitting(face, bonus, ac, hit):
    assert damage(f"club +{bonus} (1)", {"a attack": [face]}, ac=ac) == hit


@pytest.mark.parametrize(
    ("line", "dice", "target", "expected"),
    [
        ("club +0 (1d1+4)", CRITICAL, {}, 10),
        ("club +0 (1d1+4/x3)", CRITICAL, {}, 15),
        ("club +0 (1d1+4)", {"a attack": [20], "a confirm": [9]}, {}, 5),
        ("club +0 (1d1+4/19-20)", {"a attack": [19], "a confirm": [15]}, {}, 10),
        ("club +0 (1d1+4/19-20)", {"a attack": [19]}, {"ac": 25}, 0),
        ("club +0 (1d1+4 plus 3d1 precision)", CRITICAL, {}, 13),
        ("club +0 (1d1+4 plus 3d1 precision)", CRITICAL, {"immune": ["precision"]}, 10),
        ("club +0 (1d1-4)", HIT, {}, 1),
        ("club +0 (8)", HIT, {"dr": 5}, 3),
        ("club +0 (4)", HIT, {"dr": "5/-"}, 0),
        ("club +0 (8)", HIT, {"dr": "5/bludgeoning"}, 8),
        ("longsword +0 (8)", HIT, {"dr": "5/bludgeoning"}, 3),
        ("club +0 (4 plus 3 precision)", HIT, {"dr": 5}, 2),
        ("club +0 (4 plus 3 fire)", HIT, {"dr": 5}, 3),
        ("club +0 (4 plus 3 fire)", HIT, {"resist": {"fire": 2}}, 5),
        ("club +0 (4 plus 3 fire)", HIT, {"immune": ["fire"]}, 4),
        ("touch +0 (8 cold)", HIT, {"dr": 5, "ac": 30}, 8),
        ("+1 club +0 (8)", HIT, {"dr": "5/magic"}, 8),
        ("+1 ghost touch club +0 (8)", HIT, {"ac": 30}, 0),
        ("club +0 (4 plus 3 piercing)", HIT, {"dr": 5}, 2),
        ("club +0 (1d1+3+1 fire)", HIT, {"immune": ["fire"]}, 4),
        ("club +0 (1d1+3 fire)", HIT, {"immune": ["fire"]}, 0),
        ("longsword +0 (8)", HIT, {"immune": ["slashing"]}, 0),
        ("longsword +0 (8)", HIT, {"resist": {"slashing": 3}}, 5),
        ("bite +0 (8)", HIT, {"immune": ["slashing", "piercing"]}, 8),
        ("silver dagger +0 (8)", HIT, {"dr": "5/good or silver"}, 8),
        ("silver dagger +0 (8)", HIT, {"dr": "5/good and silver"}, 3),
        ("+1 holy silver dagger +0 (8)", HIT, {"dr": "5/good and silver"}, 8),
        ("+2 club +0 (8)", HIT, {"dr": "5/cold iron"}, 3),
        ("+3 club +0 (8)", HIT, {"dr": "5/cold iron"}, 8),
    ],
)
def test_damage(line, dice, target, expected):
    assert damage(line, dice, **target) == expected


def test_a_creature_beats_the_magic_reduction_that_it_has_and_what_it_strikes_as():
    assert damage("bite +0 (8)", HIT, a={"dr": "5/magic"}, dr="5/magic") == 8
    assert damage("club +0 (8)", HIT, a={"dr": "5/magic"}, dr="5/magic") == 3
    assert damage("club +0 (8)", HIT, a={"strikes_as": ["evil"]}, dr="5/evil") == 8


def test_sheet_bonuses_are_added_and_multiplied_like_the_lines_own():
    bonuses = {"attack_bonus": 3, "damage_bonus": 2}
    assert damage("club +0 (1)", {"a attack": [20], "a confirm": [7]}, a=bonuses) == 6


@pytest.mark.parametrize(
    ("massive", "hp", "blow", "save", "alive"),
    [
        (True, 100, 50, [14], False),
        (True, 100, 50, [15], True),
        (True, 101, 50, [], True),
        (True, 60, 49, [], True),
        (False, 100, 50, [], True),
    ],
)
def test_massive_damage(massive, hp, blow, save, alive):
    fight = play(
        fighter("a", melee=f"club +0 ({blow})"),
        dummy("b", hp=hp),
        rules={"massive_damage": massive},
        dice={**HIT, "b save": save},
    )
    assert (fight.winner is None) == alive


@pytest.mark.parametrize("key", ["regeneration", "fast_healing"])
def test_healing_comes_each_round_up_to_full_health(key):
    fight = play(fighter("a", melee="club +0 (7)"), dummy("b", **{key: 5}), dice=HIT, rounds=4)
    assert fight.values("b", "heal", "segment", "amount") == [(6, 5), (12, 2)]


def test_fire_stops_regeneration_for_the_next_round():
    a, troll = fighter("a", melee="club +0 (7 plus 1 fire)"), dummy("b", regeneration="5 (fire)")
    assert play(a, troll, dice=HIT, rounds=3).when("b", "heal") == [12]


def felled(blow, rounds=3, dice=None, tactics=("attack weakest if segment = 0",), **victim):
    """b, of 5 hit points, falls in segment 4, while a friend keeps the fight going."""
    return play(
        fighter("a", melee=f"club +0 ({blow})", tactics=list(tactics)),
        fighter("b", hp=5, **victim),
        others={"c": dummy("b", behind="30 m")},
        dice={**HIT, **(dice or {})},
        rounds=rounds,
    )


def test_a_regenerating_creature_cannot_die_and_gets_up_again():
    fight = felled(30, regeneration=15)
    assert (fight.when("b", "death"), fight.when("b", "recover")) == ([], [12])
    assert fight.deeds("b") == [(0, "melee", 4), (12, "melee", 4), (16, "melee", 4)]


def test_the_fallen_can_be_struck_to_keep_them_down():
    tactics = ["attack", "attack fallen"]
    fight = felled(6, regeneration=5, tactics=tactics, dice={"a attack": [15, 15]}, rounds=2)
    assert fight.deeds("a")[1] == (4, "melee_against_helpless", 1)
    assert (fight.hp("b"), fight.when("b", "recover")) == (-2, [])


def test_the_dying_bleed_until_they_pass_a_check_less_their_negative_hit_points():
    fight = felled(8, rounds=5, dice={"b check": [12, 14]})
    assert fight.values("b", "check", "total", "passed") == [(9, False), (10, True)]
    assert fight.hp("b") == -4


def test_death_comes_at_minus_constitution_or_at_zero_with_none():
    assert felled(15).when("b", "death") == [4]
    assert felled(14).when("b", "death") == [6]
    assert felled(5).when("b", "death") == []
    assert felled(5, constitution="none").when("b", "death") == [4]


def test_immunity_to_critical_hits():
    fight = play(b=dummy("b", immune=["critical hits"]), dice={"a attack": [20]})
    assert (fight.find("a", "threat"), fight.hp("b")) == ([], 99)
