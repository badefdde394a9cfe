import pytest

from arena import dummy, fighter, play
from casting import caught, lost

SHEET = {"hit_dice": 6, "constitution": 18, "charisma": 14, "casting_bonus": 1}
JOLT = {"damage": 9, "save": "will negates"}


def using(keys, b=None, sheet=None, **more):
    a = fighter("a", **{"powers": ["x"], "tactics": ["use x"], **SHEET, **(sheet or {})})
    return play(a, b, powers={"x": {**JOLT, **keys}}, **more)


@pytest.mark.parametrize(
    ("keys", "sheet", "dc"),
    [
        ({}, {}, 10 + 3 + 4),
        ({}, {"constitution": "none"}, 10 + 3 + 2),
        ({"gaze": True}, {}, 10 + 3 + 2),
        ({"kind": "spell_like", "level": 2}, {}, 10 + 2 + 1),
        ({"kind": "turning"}, {"caster_level": 9}, 10 + 4 + 1),
        ({"dc": 30}, {}, 30),
    ],
)
def test_the_dc_of_a_power(keys, sheet, dc):
    assert using(keys, sheet=sheet).values("b", "save", "dc") == [dc] * (1 + 2 * ("gaze" in keys))


@pytest.mark.parametrize(
    ("kind", "damage"), [("extraordinary", 9), ("supernatural", 9), ("spell_like", 0)]
)
def test_none_provokes_or_is_countered_and_only_the_spell_like_is_resisted_or_spoiled(kind, damage):
    wary = dummy("b", initiative=90, spell_resistance=30, mana=9, tactics=["counterspell"])
    fight = using({"kind": kind}, wary)
    assert (fight.deeds("a"), lost(fight, "b")) == ([(0, f"{kind}_power", 1)], [damage])
    assert (fight.find("b", "opportunity"), fight.deeds("b")) == ([], [])
    thrower = fighter("b", initiative=90, melee=None, ranged="shuriken +0 (3)")
    assert lost(using({"kind": kind}, thrower, distance=2, dice={"b attack": [19]}), "b") == [
        damage
    ]


def test_a_breath_comes_back_in_1d4_rounds():
    a = fighter("a", powers={"fire breath": "at will"}, tactics=["use fire breath"])
    dice = {"a spell": [3, 6, 6, 6, 6]}
    assert play(a, distance=6, rounds=4, dice=dice).values("a", "damage", "segment", "amount") == [
        (1, 24),
        (19, 4),
    ]


@pytest.mark.parametrize(
    ("gazer", "foe", "distance", "saves"),
    [
        ({}, {}, 6, [0, 12]),
        ({}, {}, 7, []),
        ({}, {"conditions": ["blinded"]}, 6, []),
        ({}, {"type": "undead"}, 6, []),
        ({"conditions": ["helpless"]}, {}, 6, []),
    ],
)
def test_a_gaze_takes_no_action_and_meets_each_foe_that_sees_it(gazer, foe, distance, saves):
    a = dummy("a", powers=["stunning gaze"], **gazer)
    fight = play(a, dummy("b", **foe), others={"c": dummy("a")}, distance=distance, rounds=3)
    # In segment 6 it is still stunned by the first look.
    assert (fight.when("b", "save"), fight.when("c", "save")) == (saves, [])


def test_turning_frightens_only_undead_foes_though_they_know_no_fear():
    a = fighter("a", powers=["turn undead"], tactics=["turn undead"])
    others = {"c": dummy("b"), "d": dummy("a", type="undead"), "e": dummy("b", type="undead")}
    fight = play(a, dummy("b", type="undead"), others=others, distance=3, dice={"e save": [10]})
    assert caught(fight) == ["be"]
    assert [bool(fight.find(name, "move")) for name in "be"] == [True, False]


@pytest.mark.parametrize(
    ("attack", "save", "effects"), [(9, [], []), (10, [10], []), (10, [9], [4])]
)
def test_a_power_rides_on_a_hit_with_no_roll_of_its_own(attack, save, effects):
    a = fighter("a", melee="claw +0 (1 plus paralysing touch)")
    fight = play(a, rounds=1, dice={"a attack": [attack], "b save": save})
    assert (fight.when("b", "effect"), fight.when("a", "attack")[0]) == (effects, 4)


@pytest.mark.parametrize(("kind", "damage"), [("supernatural", 10), ("spell_like", 1)])
def test_a_spell_like_rider_meets_spell_resistance(kind, damage):
    a, b = fighter("a", melee="claw +0 (1 plus rot)"), dummy("b", spell_resistance=30)
    fight = play(a, b, powers={"rot": {"kind": kind, "damage": 9}}, dice={"a attack": [15]})
    assert lost(fight, "b") == [damage]
