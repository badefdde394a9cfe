import pytest

from arena import dummy, fighter, play
from casting import cast, caster, lost

BOLT = {"level": 3, "damage": 9}


def countered(face=None, keys=BOLT, a=None, **sheet):
    """The spell's caster is of level 5, and the counterer of level 3."""
    b = fighter("b", **{"mana": 3, "caster_level": 3, "tactics": ["counterspell"], **sheet})
    return cast(keys, b, a or caster(), dice={"b check": [face] if face else []})


@pytest.mark.parametrize(("bonus", "needed"), [(0, 13), (4, 9)])
def test_a_counterspell_is_caster_level_against_eleven_plus_the_casters(bonus, needed):
    for face, damage in ((needed, 0), (needed - 1, 9)):
        fight = countered(face, counterspell={"bonus": bonus})
        assert (lost(fight, "b"), fight.fighters["b"].supplies.mana) == ([damage], 0)
        assert fight.deeds("b") == [(3, "counterspell", 0)]


@pytest.mark.parametrize(
    "sheet",
    [
        {"mana": 2},
        {"mana": 5, "counterspell": {"cost": 2}},
        {"counterspell": {"range": "2 squares"}},
        {"conditions": ["blinded"]},
        {"conditions": ["dazed"]},
        {"conditions": ["pinned"]},
        {"tactics": ["counterspell if target.spell_level > 3"]},
    ],
)
def test_who_does_not_counter(sheet):
    assert countered(**sheet).deeds("b") == []


def test_one_immediate_action_a_round_and_none_while_flat_footed():
    fight = countered(
        keys={**BOLT, "action": "swift"}, a=caster(uses="at will", hp=999), mana=99, hp=999
    )
    assert [when for when, _, _ in fight.deeds("b")] == [1, 6]


@pytest.mark.parametrize(("key", "verb", "tries"), [("scrolls", "read", 1), ("wands", "use", 0)])
def test_a_scroll_can_be_countered_and_a_wand_cannot(key, verb, tries):
    assert len(countered(a=fighter("a", tactics=[f"{verb} x"], **{key: ["x"]})).deeds("b")) == tries


@pytest.mark.parametrize(("level", "tries"), [(0, 0), (1, 1)])
def test_by_default_no_mana_goes_on_a_cantrip(level, tries):
    fight = countered(keys={**BOLT, "level": level}, tactics=None, speed="0 m")
    assert len(fight.deeds("b")) == tries


def protected(protection, dice=(), tactics=("protect",), **friend):
    """b hits a for 10 in segments 4 and 8."""
    tactics = tactics and list(tactics)
    priest = fighter("a", protection=protection, behind="6 m", speed="0 m", tactics=tactics)
    rolls = {"b attack": [15, 15], "c spell": list(dice)}
    return play(
        dummy("a", **friend), fighter("b", melee="club +0 (10)"), others={"c": priest}, dice=rolls
    )


@pytest.mark.parametrize(
    ("protection", "dice", "taken"),
    [
        (1, [3, 4], [3, 10]),
        ("at will", [8, 8, 1, 2], [0, 7]),
        ({"uses": 2, "absorbs": 6}, [], [4, 4]),
        ({"uses": 2, "range": "3 squares"}, [], [10, 10]),
    ],
)
def test_a_priests_protection_takes_dice_off_a_friends_damage(protection, dice, taken):
    assert protected(protection, dice).values("b", "damage", "amount") == taken


def test_by_default_it_is_kept_for_the_wounded():
    assert protected(1, tactics=None, hp=22).when("c", "absorb") == [8]


SHIELD = {"action": "immediate", "range": "personal", "modifiers": {"ac": 4}, "rounds": 1}


def test_an_immediate_ward_is_up_before_the_blow_that_calls_for_it():
    a = caster(order="cast x if targeted", initiative=50)
    b = fighter("b", melee=None, ranged="shuriken +0 (1)", initiative=0, tactics=["shoot"])
    fight = cast(SHIELD, b, a, rules={"effect_timing": "start"})
    assert (fight.deeds("a"), fight.values("b", "attack", "ac")[0]) == (
        [(0, "cast_immediate", 0)],
        14,
    )


def test_a_harmful_immediate_spell_can_stop_the_attacker():
    keys = {"action": "immediate", "conditions": ["dazed"], "rounds": 1}
    a = caster(order="cast x if segment = 4", initiative=-50)
    fight = cast(keys, fighter("b"), a, distance=1)
    assert (fight.when("b", "effect"), fight.when("b", "attack")) == ([4], [])


@pytest.mark.parametrize(("spells", "damage"), [([], 2), (["feather fall"], 0)])
def test_feather_fall_is_cast_as_the_fall_begins(spells, damage):
    a = fighter(
        "a", start=[0, 0], feats=["Improved Bull Rush"], tactics=["bull rush if segment = 0"]
    )
    b = dummy(
        "b",
        start=[1, 0],
        spells=spells,
        tactics=None,
        speed="0 m",
        melee=None,
        ranged="dart +0 (1)",
        ammunition=0,
    )
    fight = play(a, b, field={"map": "^^..."}, dice={"a manoeuvre": [10]})
    assert (fight.when("b", "plunge"), lost(fight, "b")) == ([2], [damage])
