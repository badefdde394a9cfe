"""Each shipped spell, power and item, used once at caster level 20 with every die showing 1."""

import pytest

from sim import content

from arena import dummy, fighter, play
from casting import caster, lost

MINUTE, HOUR, EVER = 10, 600, 10_000
# Segments to cast, damage, and what it leaves for how many rounds.
HARMFUL = {
    "acid splash": (2, 1, "", 0),
    "flare": (1, 0, "dazzled", MINUTE),
    "daze": (1, 0, "dazed", 1),
    "magic missile": (3, 10, "", 0),
    "shocking grasp": (3, 5, "", 0),
    "burning hands": (4, 5, "", 0),
    "doom": (2, 0, "shaken", 20 * MINUTE),
    "cause fear": (2, 0, "frightened", 1),
    "entangle": (3, 0, "entangled", 20 * MINUTE),
    "acid arrow": (3, 2, "", 6),
    "blindness": (2, 0, "blinded", EVER),
    "flaming sphere": (3, 3, "", 0),
    "hold person": (2, 0, "paralysed", 20),
    "scorching ray": (3, 12, "", 0),
    "sound burst": (4, 1, "stunned", 1),
    "fireball": (4, 10, "", 0),
    "lightning bolt": (4, 10, "", 0),
    "slow": (3, 0, "staggered", 20),
    "ray of exhaustion": (2, 0, "exhausted", 20 * MINUTE),
    "fear": (4, 0, "panicked", 20),
    "poison": (4, 0, "poisoned", 5),
    "cone of cold": (5, 15, "", 0),
    "chain lightning": (5, 20, "", 0),
    "delayed blast fireball": (6, 20, "", 0),
    "waves of exhaustion": (5, 0, "exhausted", HOUR),
    "polar ray": (5, 20, "", 0),
    "sunburst": (6, 6, "blinded", EVER),
    "implosion": (5, 200, "", 0),
}
CURES = {
    "cure light wounds": (3, 1 + 5),
    "cure moderate wounds": (3, 2 + 10),
    "cure serious wounds": (3, 3 + 15),
    "cure critical wounds": (4, 4 + 20),
    "mass cure light wounds": (5, 1 + 20),
    "heal": (4, 150),
    "mass heal": (6, 200),
}
BUFFS = {
    "bless": (20 * MINUTE, {"attack": 1}),
    "shield of faith": (20 * MINUTE, {"ac": 5, "touch_ac": 5}),
    "mage armor": (20 * HOUR, {"ac": 4, "touch_ac": 0}),
    "heroism": (200 * MINUTE, {"attack": 2, "saves": 2, "checks": 2}),
    "haste": (20, {"attack": 1, "ac": 1, "touch_ac": 1, "speed": 12}),
    "battle surge": (1, {"attack": 2}),
    "sudden ward": (1, {"ac": 4}),
    "stoneskin": (200 * MINUTE, {"dr": 10}),
}
SUMMONS = {
    "summon monster i": (4, "Dog"),
    "summon monster ii": (4, "Wolf"),
    "summon monster v": (5, "Bear"),
}
ELSEWHERE = ("light", "feather fall")


def test_every_spell_is_tested_and_every_level_is_shipped():
    spells = content.read(content.FOLDER / "spells.toml")
    assert {*HARMFUL, *CURES, *BUFFS, *SUMMONS, *ELSEWHERE} == set(spells)
    assert {keys["level"] for keys in spells.values()} == set(range(10))


@pytest.mark.parametrize("name", HARMFUL)
def test_a_harmful_spell(name):
    segments, damage, condition, rounds = HARMFUL[name]
    keys = content.table("spells")[name]
    rolls = [15] * keys.get("attack", False) * (3 if name == "scorching ray" else 1)
    b = dummy("b", hp=999, speed="0 m")
    witness = dummy("a", behind="30 m", tactics=[f"speak if target.{condition or 'down'}"])
    distance = {"touch": 1, "long": 25}.get(keys.get("range"), 3)
    a = caster(name, caster_level=20)
    fight = play(a, b, others={"c": witness}, distance=distance, dice={"a attack": rolls})
    hits = fight.values("a", "damage", "segment", "amount")
    assert fight.when("a", "spell")[0] == segments
    assert sum(amount for when, amount in hits if when == segments) == damage
    assert fight.values("b", "effect", "segments") == [6 * rounds] * bool(rounds)
    assert bool(fight.deeds("c")) == bool(condition)


@pytest.mark.parametrize("name", CURES)
def test_a_cure(name):
    b = caster("x", side="b", initiative=90)
    spells = {"x": {"level": 0, "action": "swift", "damage": 300}}
    fight = play(caster(name, caster_level=20, hp=999), b, distance=3, spells=spells)
    assert fight.values("a", "heal", "segment", "amount") == [CURES[name]]


def test_slow_takes_one_off_reflex_saves():
    spells = ["slow", "fireball"]
    a = caster("slow", caster_level=5) | {
        "spells": spells,
        "tactics": [f"cast {own}" for own in spells],
    }
    saves = play(a, distance=6).values("b", "save", "save", "total")
    assert saves == [("will", 1), ("reflex", 0)]


@pytest.mark.parametrize("name", BUFFS)
def test_a_buff(name):
    rounds, changes = BUFFS[name]
    # One that lasts a round is cast late enough to outlast the fight.
    a = caster(name, f"cast {name} if segment = {1 if rounds == 1 else 0}", caster_level=20)
    fight = play(a, distance=3, rounds=1)
    assert fight.values("a", "effect", "segments") == [6 * rounds]
    assert {key: getattr(fight.fighters["a"].modifiers, key) for key in changes} == changes


@pytest.mark.parametrize("name", SUMMONS)
def test_a_summons(name):
    segments, creature = SUMMONS[name]
    fight = play(caster(name, caster_level=20), distance=3)
    arrivals = [(e["segment"], e["actor"]) for e in fight.events if e["type"] == "arrive"]
    assert [(when, creature in actor) for when, actor in arrivals] == [(segments, True)]


@pytest.mark.parametrize(("level", "ac"), [(5, 2), (6, 3), (12, 4), (24, 5)])
def test_shield_of_faith_grows_every_six_levels(level, ac):
    fight = play(caster("shield of faith", caster_level=level), distance=3)
    assert fight.fighters["a"].modifiers.ac == ac


@pytest.mark.parametrize(("level", "times"), [(2, 1), (3, 2), (6, 3)])
def test_acid_arrow_burns_for_another_round_every_three_levels(level, times):
    fight = play(
        caster("acid arrow", caster_level=level), distance=3, rounds=5, dice={"a attack": [15]}
    )
    assert lost(fight, "b") == [2 * times]


@pytest.mark.parametrize(("spell", "lesser"), [("cause fear", 1), ("ray of exhaustion", 50)])
def test_a_save_leaves_the_lesser_condition(spell, lesser):
    dice = {"b save": [20], "a attack": [15] * spell.startswith("ray")}
    fight = play(caster(spell, caster_level=5), distance=3, dice=dice)
    assert fight.values("b", "effect", "effect", "segments") == [(f"{spell}, resisted", 6 * lesser)]


def test_hold_person_gives_a_fresh_save_each_round():
    fight = play(caster("hold person"), distance=3, rounds=3, dice={"b save": [11, 11, 12]})
    assert fight.when("b", "effect_ends") == [12]


def test_entangle_is_escaped_at_the_dc_of_the_spell():
    b = dummy("b", dexterity=20, tactics=["escape"])
    fight = play(caster("entangle", casting_bonus=3), b, distance=20)
    assert fight.values("b", "check", "dc")[0] == 14


def test_light_lifts_the_dark():
    a = caster("light", tactics=["cast light", "speak if target.visible"])
    assert play(a, field={"distance": "3 m", "dark": True}).deeds("a")[:2] == [
        (0, "spell_0", 1),
        (1, "speak", 0),
    ]


def test_cures_do_not_heal_the_undead():
    a = caster("cure light wounds", type="undead")
    b = caster("magic missile", side="b")
    assert play(a, b, distance=3).deeds("a") == []


# The action that it is, damage, and the rounds of what it leaves.
POWERS = {
    "turn undead": ("turn_undead", 0, [10]),
    "fire breath": ("supernatural_power", 4, []),
    "stunning gaze": ("supernatural_power", 0, [1]),
    "paralysing touch": ("supernatural_power", 0, [2]),
    "eldritch bolt": ("spell_like_power", 2, []),
    "roar": ("extraordinary_power", 0, [1]),
    "rage": ("extraordinary_power", 0, []),
}
ITEMS = {
    "alchemist's fire": ("throw", 1, [1]),
    "acid": ("throw", 1, []),
    "holy water": ("throw", 2, []),
    "net": ("throw", 0, [EVER]),
}


@pytest.mark.parametrize(
    ("key", "name"),
    # test_feats_and_gear.py has the other items.
    [*(("powers", name) for name in content.table("powers")), *(("items", name) for name in ITEMS)],
)
def test_a_power_or_an_item(key, name):
    action, damage, rounds = {**POWERS, **ITEMS}[name]
    keys = content.table(key)[name]
    a = fighter("a", tactics=[f"use {name}"], **{key: [name]})
    b = dummy("b", type=keys.get("only", ""), speed="0 m")
    # A gaze is met once before it is ever used.
    dice = {"a attack": [15] * keys.get("attack", False), "b save": [20] * keys.get("gaze", False)}
    fight = play(a, b, rounds=1, dice=dice)
    assert (fight.deeds("a")[-1][1:], lost(fight, "b")) == ((action, 1), [damage])
    assert fight.values("b", "effect", "segments") == [6 * each for each in rounds]
    assert fight.fighters["a"].modifiers.strength == (2 if name == "rage" else 0)
