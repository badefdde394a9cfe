"""What moves with a key that is given a new value: AC, base attack and the ability scores.

Sheets are as written here, and not yet checked: a value of the wrong kind is left for that.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sim import content
from sim.engine.state.blows import strength_share
from sim.errors import InputError
from sim.notation.attacks import AttackEntry, line_of, melee_halves, parse_attacks, steps_at
from sim.notation.dice import DiceExpression, parse_dice
from sim.notation.scores import SIZE_MODIFIER, SIZES, SKILL_ABILITIES, bonus_of
from sim.notation.weapons import in_one_sense, naming_of

Sheet = dict[str, Any]
Way = list[AttackEntry]

LINES = ("melee", "hidden", "ranged")
OTHER_ACS = ("touch_ac", "flat_footed_ac")
# The figures that a score's bonus is a part of, each with its value when it is not stated. With
# None, it is worked out from the scores then.
COUNTED_IN: dict[str, dict[str, int | None]] = {
    "strength": {"cmd": None, "parry": None},
    "dexterity": {
        "ac": None, "touch_ac": 10, "initiative": 0, "reflex": 0, "cmd": None, "dodge": None,
    },
    "constitution": {"fortitude": 0},
    "wisdom": {"will": 0},
    "charisma": {},
}  # fmt: skip
FINESSE = ("light", "natural", "unarmed")
FINESSE_WEAPONS = ("rapier", "whip", "spiked chain", "elven curve blade")


def with_overrides_followed(base: Sheet, own: Sheet, weapons: Any) -> Sheet:
    """The base, moved as the keys of a sheet that is `from` it imply. Those then go over it."""
    moved = dict(base)
    for score in COUNTED_IN:
        old, new = base.get(score, 10), own.get(score)
        if type(old) is int and type(new) is int and bonus_of(old) != bonus_of(new):
            with suppress(TypeError, AttributeError, ValueError):
                moved = with_score(moved, score, new, weapons if isinstance(weapons, dict) else {})
    if type(own.get("ac")) is int and type(moved.get("ac")) is int:
        # A new AC is taken as new armour, which counts when flat-footed, and not against touches.
        moved = shifted(moved, "flat_footed_ac", own["ac"] - moved["ac"])
    return with_limits_followed(moved, own)


def with_limits_followed(sheet: Sheet, changed: Mapping[str, Any]) -> Sheet:
    """A new AC caps the other two, and a new base attack gives the blows anew."""
    sheet = dict(sheet)
    for key in OTHER_ACS if type(changed.get("ac")) is int else ():
        if key not in changed and type(sheet.get(key)) is int:
            sheet[key] = min(sheet[key], changed["ac"])
    for key in LINES if type(changed.get("bab")) is int else ():
        if key not in changed:
            steps = steps_at(changed["bab"])
            sheet |= rewritten(sheet, key, lambda way, most=steps: [cut(own, most) for own in way])
    return sheet


def cut(entry: AttackEntry, steps: int) -> AttackEntry:
    kept = list(dict.fromkeys((entry.bonus, *entry.later)))[:steps]
    return replace(entry, later=tuple(bonus for bonus in entry.later if bonus in kept))


def rewritten(sheet: Sheet, key: str, change: Callable[..., Way]) -> Sheet:
    """An attack line with each of its ways changed; nothing if that leaves it as it is."""
    if not isinstance(sheet.get(key), str):
        return {}
    try:
        ways = parse_attacks(sheet[key])
    except InputError:
        return {}
    changed = [change(way) for way in ways]
    if changed == ways:
        return {}
    return {key: line_of([list(map(in_one_sense, way)) for way in changed])}


def shifted(sheet: Sheet, key: str, by: int, usual: int | None = None) -> Sheet:
    """A figure, or each total of a CMB or CMD such as "14 (18 vs. trip)"."""
    value = sheet.get(key, usual)
    if type(value) is int:
        return {**sheet, key: value + by}
    if not isinstance(value, str):
        return sheet
    signed = value.startswith(("+", "-"))
    totals = r"[-+]?\d+" if signed else r"(?<![+\d])\d+"
    moved = re.sub(totals, lambda own: f"{int(own[0]) + by:{'+' * signed}d}", value)
    return {**sheet, key: moved}


def with_score(sheet: Sheet, score: str, value: int, weapons: dict[str, Any]) -> Sheet:
    old, new = bonus_of(sheet.get(score, 10)), bonus_of(value)
    for key, usual in COUNTED_IN[score].items():
        sheet = shifted(sheet, key, new - old, usual)
    is_tiny = SIZES.index(sheet.get("size", "medium")) <= SIZES.index("tiny")
    if score == ("dexterity" if is_tiny else "strength"):
        sheet = shifted(sheet, "cmb", new - old)
    if skills := sheet.get("skills"):
        moved = [skill for skill in skills if SKILL_ABILITIES.get(skill) == score]
        sheet = {**sheet, "skills": {**skills, **{own: skills[own] + new - old for own in moved}}}
    if score == "dexterity":
        # One who is flat-footed loses a bonus, and keeps a penalty.
        sheet = shifted(sheet, "flat_footed_ac", min(new, 0) - min(old, 0))
    if score == ("charisma" if sheet.get("type") == "undead" else "constitution"):
        sheet = with_vigour(sheet, score, new - old)
    if score == "strength":
        sheet = with_crushing_strength(sheet, old, new)
    before, after = sheet, {**sheet, score: value}
    for key in LINES if score in ("strength", "dexterity") else ():
        after |= rewritten(after, key, Attacks(before, after, key == "ranged", weapons).moved)
    return after


def with_vigour(sheet: Sheet, score: str, by: int) -> Sheet:
    """Of Constitution, or of the Charisma that serves the undead in its place."""
    dice = sheet.get("hit_dice") or sheet.get("caster_level") or max(sheet.get("bab", 1), 1)
    sheet = {**sheet, "hp": max(sheet.get("hp", 1) + by * dice, min(dice, sheet.get("hp", 1)))}
    if isinstance(sheet.get("poison"), dict):
        sheet["poison"] = shifted(sheet["poison"], "dc", by)
    return shifted(sheet, "fortitude", by, 0) if score == "charisma" else sheet


def with_crushing_strength(sheet: Sheet, old: int, new: int) -> Sheet:
    more = DiceExpression(flat=strength_share(new, 3) - strength_share(old, 3))
    crushes = [key for key in ("rend", "constrict") if sheet.get(key)]
    return {**sheet, **{key: str(parse_dice(str(sheet[key])).plus(more)) for key in crushes}}


class Attacks:
    """How a line moves from one sheet's Strength and Dexterity to another's."""

    def __init__(self, before: Sheet, after: Sheet, ranged: bool, weapons: dict[str, Any]) -> None:
        self.sheet, self.ranged, self.weapons = before, ranged, weapons
        self.strength, self.dexterity = (
            [bonus_of(own.get(score, 10)) for own in (before, after)]
            for score in ("strength", "dexterity")
        )

    def moved(self, way: Way) -> Way:
        return [self.entry_moved(entry, way) for entry in way]

    def entry_moved(self, entry: AttackEntry, way: Way) -> AttackEntry:
        if entry.automatic:
            return entry
        old, new = self.dexterity if self.is_nimble(entry) else self.strength
        halves = self.halves(entry, way)
        gain = strength_share(self.strength[1], halves) - strength_share(self.strength[0], halves)
        return replace(
            entry,
            bonus=entry.bonus + new - old,
            later=tuple(bonus + new - old for bonus in entry.later),
            damage=entry.damage.plus(DiceExpression(flat=gain)) if gain else entry.damage,
        )

    def keys_of(self, entry: AttackEntry) -> dict[str, Any]:
        name = naming_of(entry, self.weapons).listed_as
        guessed = entry.count > 1 or self.sheet.get("type", "") not in ("", "humanoid")
        listed = self.weapons.get(name or "") or content.table("weapons").get(name or "")
        return {"name": name, **(listed or {"class": "natural" if guessed else "one_handed"})}

    def is_nimble(self, entry: AttackEntry) -> bool:
        """A stat block does not say which blows have Weapon Finesse, but its bonuses show it."""
        keys, (strength, _), (dexterity, _) = self.keys_of(entry), self.strength, self.dexterity
        if self.ranged or not (keys.get("class") in FINESSE or keys["name"] in FINESSE_WEAPONS):
            return self.ranged
        size = SIZE_MODIFIER[SIZES.index(self.sheet.get("size", "medium"))]
        shown = entry.bonus - entry.enhancement - self.sheet.get("bab", 0) - size
        return dexterity > strength and shown > strength + (dexterity - strength > 1)

    def halves(self, entry: AttackEntry, way: Way) -> int:
        """The halves of its Strength bonus that a blow adds to its damage."""
        keys = self.keys_of(entry)
        if entry.touch or not entry.wounds:
            return 0
        if self.ranged:
            return 2 * (keys["name"] is not None and keys.get("shot", "throw") == "throw")
        classes = [self.keys_of(own).get("class", "one_handed") for own in way]
        return melee_halves(way, classes)[way.index(entry)]
