"""Each row of the table of actions is played in a fight: its time, its provocation, its effect.

The segments and the provocation in CASES are those of the rule text, not of the product's table.
"""

from dataclasses import dataclass, field

import pytest

import sim

from arena import dummy, fighter, play

HIT = {"a attack": [15]}
WON = {"a manoeuvre": [15]}
PASSED = {"a check": [19]}
BOLT = {"level": 1, "damage": 5}
HEX = {"level": 0, "modifiers": {"ac": -1}, "rounds": 9}
HORSE = {"horse": dummy("a", size="large", reach="1.5 m", melee=None, traits=["war-trained"])}
# A friend whom a foe's first act leaves dying.
FELLED = {
    "b": fighter(
        "b", initiative=99, tactics=["cast quickened bolt at c"], spells={"quickened bolt": 1}
    ),
    "others": {"c": dummy("a", hp=3)},
    "spells": {"bolt": BOLT},
}


@dataclass
class Case:
    """Fighter a does it beside b, an armed foe who is on its guard and does nothing."""

    segments: int
    provokes: bool
    tactics: str | list[str]
    # Whether the fight shows what the action does.
    worked: object
    a: dict = field(default_factory=dict)
    dice: dict = field(default_factory=dict)
    keys: dict = field(default_factory=dict)
    # For a surcharge: the row that it is added to.
    declared_as: str = ""


def b_has(hp):
    return lambda fight: fight.hp("b") == hp


def happens(actor, kind, **details):
    return lambda fight: any(details.items() <= event.items() for event in fight.find(actor, kind))


def a_state(test):
    return lambda fight: test(fight.fighters["a"])


def blow(segments, provokes=False, order="strike", keys=None, **a):
    return Case(segments, provokes, order, happens("a", "damage", target="b"), a, HIT, keys or {})


def shot(segments, weapon):
    return blow(segments, True, "shoot", melee=None, ranged=f"{weapon} +0 (1d6)")


def reload(segments, weapon):
    a = {"melee": None, "ranged": f"{weapon} +0 (1d6)"}
    loaded = a_state(lambda a: a.supplies.loaded > 0)
    return Case(segments, True, "reload", loaded, a, keys={"rules": {"start_loaded": False}})


def manoeuvre(order, worked, dice=None, b=None, **a):
    return Case(2, True, order, worked, a, {**WON, **(dice or {})}, {"b": dummy("b", **(b or {}))})


def spell(segments, keys, provokes=True, order="cast x", worked=None, declared_as="", **a):
    worked = worked or (b_has(95) if "damage" in keys else happens("b", "effect", effect="x"))
    a = a or {"spells": {"x": 1}}
    return Case(segments, provokes, order, worked, a, {}, {"spells": {"x": keys}}, declared_as)


def power(kind):
    keys = {"powers": {"x": {"kind": kind, "damage": 5}}}
    return Case(1, False, "use x", b_has(95), {"powers": {"x": 1}}, keys=keys)


def gait(segments, order, squares, provokes=True, **a):
    def moved(fight):
        return sum(fight.values("a", "move", "squares")) == squares

    return Case(segments, provokes, f"{order} if segment = 0", moved, a)


def on_map(row, **legend):
    drawing = "\n".join(["B" + "." * (len(row) - 1), row])
    return {"field": {"map": drawing, "legend": legend}}


def under_fire(segments, order, worked, a, dice=None, **spells):
    """b casts a bolt of 5 at it, which lands in segment 3."""
    b = fighter("b", initiative=99, tactics=["cast bolt"], spells={"bolt": 1})
    keys = {"b": b, "spells": {"bolt": BOLT, **spells}}
    return Case(segments, False, order, worked, {"melee": None, **a}, dice or {}, keys)


def suffering(segments, provokes, order, effect, dice):
    """b afflicts it before its first turn."""
    b = fighter("b", initiative=99, tactics=["cast quickened x"], spells={"quickened x": 1})
    keys = {"b": b, "spells": {"x": {"level": 1, "rounds": 9, **effect}}}
    return Case(segments, provokes, order, happens("a", "effect_ends", effect="x"), {}, dice, keys)


KEPT_UP = {**HEX, "concentration": True}
CASES = {
    "counterspell": under_fire(0, "counterspell", happens("b", "spoiled"), {"mana": 1}, PASSED),
    "cast_immediate": under_fire(
        0,
        "cast ward if targeted",
        happens("a", "effect", effect="ward"),
        {"spells": {"ward": 1}},
        ward={
            "level": 1,
            "action": "immediate",
            "range": "personal",
            "modifiers": {"ac": 2},
            "rounds": 1,
        },
    ),
    "divine_protection": under_fire(0, "protect", a_state(lambda a: a.hp == 97), {"protection": 1}),
    "lower_resistance": under_fire(
        0, "lower resistance", a_state(lambda a: a.hp == 95), {"spell_resistance": 30}
    ),
    "stop_concentrating": spell(
        0, KEPT_UP, False, ["stop concentrating", "cast x"], happens("b", "effect_ends", segment=1)
    ),
    "dismiss_spell": spell(
        0, HEX, False, ["dismiss x", "cast x"], happens("b", "effect_ends", segment=1)
    ),
    "drop_item": Case(0, False, "drop weapon", a_state(lambda a: a.threat is None)),
    "drop_prone": Case(0, False, "drop prone", a_state(lambda a: a.prone)),
    "speak": Case(0, False, "speak", lambda fight: fight.hp("a") == fight.hp("b") == 100),
    "take_cover": Case(
        0,
        False,
        "take cover",
        happens("a", "effect"),
        {"mount": "horse"},
        {"a check": [10, 15]},
        {"others": HORSE},
    ),
    "release": Case(
        0,
        False,
        ["release", "grapple if segment = 0"],
        happens("a", "hold", state="free", segment=2),
        dice={"a manoeuvre": [19]},
    ),
    "cast_swift": spell(0, {**BOLT, "action": "swift"}, False),
    "cast_quickened": spell(0, BOLT, False, "cast quickened x", spells={"quickened x": 1}),
    "concentrate": spell(0, {**KEPT_UP, "damage": 5, "repeats": True}, False, worked=b_has(90)),
    "step": gait(0, "step away", 1, False),
    "prepare_components": spell(0, {**BOLT, "components": True}, False),
    "touch": Case(
        1,
        False,
        "cast x",
        b_has(95),
        {"spells": {"x": 1}},
        {"a attack": [1, 15]},
        {"spells": {"x": {**BOLT, "range": "touch", "attack": True}}},
    ),
    "activate_item": spell(1, BOLT, False, "use x", wands={"x": 1}),
    "direct_spell": spell(1, {**BOLT, "directed": True, "rounds": 2}, False, worked=b_has(90)),
    "read_scroll": spell(1, {**BOLT, "level": 9}, order="read x", scrolls={"x": 1}),
    "turn_undead": Case(
        1,
        False,
        "turn undead",
        happens("b", "move"),
        {"powers": {"turn undead": 1}},
        keys={"b": dummy("b", type="undead")},
    ),
    "drink_potion": Case(1, True, "drink potion", happens("a", "effect"), {"potions": ["heroism"]}),
    "draw": Case(1, False, "draw melee", a_state(lambda a: a.threat), {"in_hand": "nothing"}),
    "draw_hidden": Case(
        1,
        False,
        "draw hidden",
        a_state(lambda a: a.threat.blow.weapon == "dagger"),
        {"hidden": "dagger +0 (1d4)"},
    ),
    "move_heavy_object": Case(
        1,
        True,
        "push",
        happens("a", "terrain", x=2, terrain="boulder"),
        dice=PASSED,
        keys=on_map("A@."),
    ),
    "fast_walk": gait(1, "walk away", 6, feats=["Fast Walk"]),
    "escape_grapple": Case(
        1,
        False,
        "escape",
        happens("b", "hold", state="free", segment=3),
        {"melee": None},
        {"b manoeuvre": [19], **WON},
        {"b": fighter("b", initiative=99, tactics=["grapple if segment = 0"])},
    ),
    "mount": Case(
        1,
        False,
        "mount",
        a_state(lambda a: a.mount()),
        {"mount": "horse", "mounted": False},
        keys={"others": HORSE},
    ),
    "door": Case(
        1, False, "open door", happens("a", "terrain", terrain="open door"), keys=on_map("A+.")
    ),
    "retrieve_item": Case(
        1,
        True,
        "drink potion",
        happens("a", "effect", segment=2),
        {"potions": ["heroism"], "packed": ["heroism"]},
    ),
    "ready_shield": Case(
        1,
        False,
        "ready shield",
        a_state(lambda a: a.modifiers.ac == 0),
        {"shield": {"ac": 2, "ready": False}},
    ),
    "first_aid": suffering(1, True, "first aid", {"conditions": ["bleeding"]}, PASSED),
    "pick_up": Case(
        1, True, ["pick up", "drop weapon if segment = 0"], a_state(lambda a: a.threat)
    ),
    "sheathe": Case(1, True, "sheathe", a_state(lambda a: a.threat is None)),
    "total_defence": Case(1, False, "total defence", a_state(lambda a: a.modifiers.ac == 4)),
    "stand_up": Case(
        1, True, "stand up", a_state(lambda a: not a.prone), {"conditions": ["prone"]}
    ),
    "ready": Case(
        1,
        False,
        "ready strike",
        happens("a", "attack", segment=2),
        keys={"b": fighter("b", initiative=99, tactics=["total defence if segment = 2"])},
    ),
    "extraordinary_power": power("extraordinary"),
    "spell_like_power": power("spell_like"),
    "supernatural_power": power("supernatural"),
    "quick_skill": Case(
        1,
        False,
        "pick pocket",
        happens("a", "take"),
        {"ranks": {"sleight_of_hand": 1}},
        PASSED,
        {"b": dummy("b", potions=["heroism"])},
    ),
    "melee": blow(4),
    "melee_light": blow(3, melee="dagger +0 (1d4)"),
    "natural": blow(4, melee="bite +0 (1d4)"),
    "melee_against_unarmed": blow(2, keys={"b": dummy("b", in_hand="nothing")}),
    "melee_against_helpless": blow(1, keys={"b": dummy("b", conditions=["helpless"])}),
    "charge": blow(2, order="charge", keys={"distance": 4}),
    "bow": shot(3, "longbow"),
    "two_weapons": blow(5, melee="club +0 (1d6), dagger +0 (1d4)"),
    "two_weapons_light": blow(4, melee="2 daggers +0 (1d4)"),
    "mounted_melee": blow(4, keys={"others": HORSE}, mount="horse"),
    "coup_de_grace": Case(
        2,
        True,
        "coup de grace",
        happens("c", "death"),
        keys={"others": {"c": dummy("b", conditions=["helpless"])}},
    ),
    "feint": Case(
        2,
        False,
        ["feint if segment = 0", "strike"],
        happens("a", "attack", ac=7),
        dice=PASSED,
        keys={"b": dummy("b", flat_footed_ac=7)},
    ),
    "throw": shot(1, "javelin"),
    "crossbow": shot(1, "light crossbow"),
    "repeating_crossbow": shot(2, "repeating crossbow"),
    "bull_rush": manoeuvre("bull rush", happens("b", "forced", x=3)),
    "trip": manoeuvre("trip", happens("b", "prone")),
    "disarm": manoeuvre("disarm", happens("b", "drop")),
    "sunder_weapon": manoeuvre(
        "sunder weapon", happens("a", "sunder", state="destroyed"), melee="club +0 (10)"
    ),
    "sunder_object": manoeuvre(
        "sunder shield",
        lambda fight: fight.fighters["b"].modifiers.ac == -2,
        b={"shield": 2},
        melee="club +0 (20)",
    ),
    "drag": manoeuvre("drag", happens("b", "forced", x=-1)),
    "grapple": manoeuvre("grapple", happens("a", "hold", state="held")),
    "overrun": manoeuvre("overrun", happens("a", "move", x=2)),
    "reposition": manoeuvre("reposition", happens("b", "forced")),
    "dirty_trick": manoeuvre("dirty trick sickened", happens("b", "effect", segments=12)),
    "steal": manoeuvre("steal", happens("a", "take", item="heroism"), b={"potions": ["heroism"]}),
    "spell_0": spell(1, HEX),
    "spell_1_3": spell(2, {**HEX, "level": 3}),
    "spell_4_6": spell(3, {**HEX, "level": 4}),
    "spell_7_9": spell(4, {**HEX, "level": 9}),
    "spell_special": spell(7, {**BOLT, "segments": 7}),
    "spell_damage": spell(1 + 1, {**BOLT, "level": 0}, declared_as="spell_0"),
    "spell_area": spell(1 + 1, {**HEX, "area": "3 m"}, declared_as="spell_0"),
    "spell_summon": spell(
        1 + 2,
        {"level": 0, "summons": "Dog", "rounds": 2},
        worked=happens("a's Dog", "declare", target="b"),
        declared_as="spell_0",
    ),
    "walk": gait(1, "walk away", 3),
    "trot": gait(2, "trot away", 12),
    "run": gait(3, "run away", 27),
    "sprint": gait(4, "sprint away", 48),
    "withdraw": gait(2, "withdraw", 12, False),
    "disengage": gait(1, "disengage", 3),
    "climb": Case(
        1,
        True,
        "climb if height = 0",
        happens("a", "climb", height=1),
        dice=PASSED,
        keys=on_map("A^^"),
    ),
    "lock_gauntlet": Case(
        2, True, "lock gauntlet", a_state(lambda a: a.gear.locked), {"gear": ["gauntlet"]}
    ),
    "light_torch": Case(
        2, True, "light torch", a_state(lambda a: a.gear.torch_lit), {"gear": ["torch"]}
    ),
    "reload_repeating": reload(6, "repeating crossbow"),
    "reload_hand": reload(3, "hand crossbow"),
    "reload_light": reload(4, "light crossbow"),
    "reload_heavy": reload(5, "heavy crossbow"),
    "reload_great": reload(6, "great crossbow"),
    "extinguish": suffering(2, False, "extinguish", {"conditions": ["burning"]}, {"a save": [15]}),
    "escape_net": suffering(
        2, True, "escape", {"conditions": ["entangled"], "escape_dc": 15}, PASSED
    ),
    "prepare_splash": Case(
        2,
        True,
        "throw acid",
        happens("a", "damage", target="b", segment=3),
        {"items": {"acid": 1}},
        HIT,
    ),
    "aid": Case(
        2,
        True,
        "aid attack",
        happens("c", "attack", total=3),
        dice=HIT,
        keys={"others": {"c": fighter("a")}},
    ),
    "calm_mount": Case(
        2,
        True,
        "calm mount",
        happens("horse", "effect_ends"),
        {"mount": "horse", "mounted": False},
        {"a check": [20]},
        {"others": {"horse": {**HORSE["horse"], "speed": "0 m", "conditions": ["frightened"]}}},
    ),
    "stabilise": Case(
        2, True, "stabilise", lambda fight: fight.hp("c") == -2, dice=PASSED, keys=FELLED
    ),
    "slow_skill": Case(
        60,
        True,
        "escape",
        happens("a", "effect_ends", segment=60),
        {"bonds": 19},
        PASSED,
        {"rounds": 11},
    ),
}


def fight_of(case, **changes):
    tactics = [case.tactics] if isinstance(case.tactics, str) else case.tactics
    keys = {**case.keys, **changes}
    # It goes first, so that it is not flat-footed when a acts.
    b = {**keys.pop("b", dummy("b")), "initiative": 99}
    return play(fighter("a", **{"tactics": tactics, **case.a}), b, dice=case.dice, **keys)


def test_no_action_is_left_out():
    # Those of one ruleset alone are played in its own tests.
    assert CASES.keys() == {key for key, row in sim.actions().items() if "rulesets" not in row}


@pytest.mark.parametrize("action", CASES)
def test_it_takes_its_time_provokes_as_listed_and_has_its_effect(action):
    case, listed = CASES[action], sim.actions()[action]
    fight, declared = fight_of(case), case.declared_as or action
    assert case.segments == next(length for _, deed, length in fight.deeds("a") if deed == declared)
    assert (
        (declared in fight.values("b", "opportunity", "cause"))
        == case.provokes
        == listed["provokes"]
    )
    assert case.worked(fight)


@pytest.mark.parametrize("action", CASES)
def test_its_duration_can_be_changed(action):
    case, listed = CASES[action], sim.actions()[action]
    usual = case.segments if listed["segments"] is None else listed["segments"]
    fight = fight_of(case, durations={action: usual + 1})
    lengths = [
        length for _, deed, length in fight.deeds("a") if deed == (case.declared_as or action)
    ]
    assert lengths[0] == case.segments + 1
