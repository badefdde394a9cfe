"""The keys of a percentile scenario: its sheets, techniques and field."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from sim import content, limits
from sim.errors import InputError, quoted
from sim.notation.attacks import parse_attack
from sim.notation.dice import DiceExpression, parse_dice
from sim.notation.percentile import ATTRIBUTES, AVERAGE_SCORE, parse_test
from sim.notation.text import fold, plain
from sim.scenario.schema.field import FieldSpec
from sim.scenario.schema.fighters import OwnSheet, Toughness
from sim.scenario.schema.scenario import Setup
from sim.scenario.schema.values import (
    Bonus,
    Dice,
    Distance,
    Level,
    Name,
    Points,
    Score,
    Table,
    UsesByName,
    one_of,
    read_by,
    refuse_first,
)

CONDITIONS = ("dazed", "stunned", "blinded")
WORDS = r"[^\W\d_]+(?:[ '-][^\W\d_]+)*"
# Words that would end a name early in a line of tactics.
KEYWORDS = {"if", "when"}


@dataclass(frozen=True)
class WeaponLine:
    name: str
    bonus: int
    damage: DiceExpression

    def __str__(self) -> str:
        """As a stat block would have it."""
        return f"{self.name} {self.bonus:+} ({self.damage})"

    def is_one_weapon(self) -> bool:
        """Not "sword or axe", nor "two claws"."""
        return "or" not in self.name.lower().split() and parse_attack(str(self)).count == 1


def parse_weapon(text: str) -> WeaponLine:
    match = re.fullmatch(rf"({WORDS}) ?([-+]\d{{1,3}})? ?\(([^()/]*)\)", plain(text))
    line = WeaponLine(match[1], int(match[2] or 0), parse_dice(match[3])) if match else None
    if line is None or not line.is_one_weapon():
        raise InputError(
            f"{quoted(text)} is not a weapon of the percentile ruleset, which has no critical hits "
            'and one blow an attack. Write one weapon and its damage, as in "katana (1d10+2)", or '
            '"katana +5 (1d10+2)" for a bonus to the test.'
        )
    return line


def check_technique_name(name: str) -> str:
    words = fold(name)
    if not re.fullmatch(r"[^\W\d_][\w -]*", words) or KEYWORDS & set(words.split()):
        raise InputError(
            f"tactics could not name {quoted(name)}. Use letters, digits, spaces and hyphens, "
            'and neither "if" nor "when".'
        )
    if words.replace(" ", "_") in ("wait", "presence", *content.table("actions")):
        raise InputError("the rules have an action of this name. Rename the technique.")
    return name


Attribute = Annotated[int, Field(ge=1, le=limits.BONUS)]
WeaponText = Annotated[str, read_by(parse_weapon)]
TechniqueName = Annotated[Name, AfterValidator(check_technique_name)]


class ScoreChanges(Table):
    charisma: Bonus = 0
    dexterity: Bonus = 0
    strength: Bonus = 0
    intelligence: Bonus = 0
    speed: Bonus = 0
    dodge: Bonus = 0
    tests: Bonus = 0
    damage: Bonus = 0
    physical_defence: Bonus = 0
    spiritual_defence: Bonus = 0
    movement: Bonus = 0


class TechniqueSpec(Table):
    test: Annotated[str, read_by(parse_test)] | None = None
    spell: bool = False
    segments: Annotated[int, Field(ge=1, le=limits.SEGMENTS)]
    target: Literal["foe", "ally", "self"] = "foe"
    range: Distance | None = None
    radius: Distance | None = None
    weapon: bool = False
    damage: Dice | None = None
    defence: Literal["physical", "spiritual", "none"] | None = None
    dodgeable: bool | None = None
    healing: Dice | None = None
    modifiers: ScoreChanges = ScoreChanges()
    conditions: list[Annotated[str, one_of("a condition of this ruleset", CONDITIONS)]] = []
    damage_each_round: Dice | None = None
    rounds: Level = 1
    recharge: Dice | None = None
    provokes: bool | None = None

    @property
    def hostile(self) -> bool:
        return self.target == "foe"

    @property
    def harms(self) -> bool:
        return self.weapon or self.damage is not None

    @property
    def lasts(self) -> bool:
        changes = self.modifiers != ScoreChanges() or bool(self.conditions)
        return changes or self.damage_each_round is not None

    @property
    def can_be_dodged(self) -> bool:
        return self.hostile and not self.spell if self.dodgeable is None else self.dodgeable

    @property
    def opposed_by(self) -> str:
        return self.defence or ("spiritual" if self.spell else "physical")

    @model_validator(mode="after")
    def makes_sense(self) -> Self:
        refuse_first(
            (
                not (self.harms or self.lasts or self.healing is not None),
                "it does nothing. Give it damage, weapon, healing, modifiers, conditions or "
                "damage_each_round.",
            ),
            (
                self.hostile and self.healing is not None,
                'it would heal a foe. Add target = "ally" or target = "self".',
            ),
            (
                not self.hostile and (self.harms or self.dodgeable),
                'damage, weapon and dodgeable are for foes. Remove them, or use target = "foe".',
            ),
            (
                self.range and (self.weapon or self.target == "self"),
                "it reaches as far as its weapon, or only its user. Remove range.",
            ),
            (self.defence and not self.harms, "a defence only lessens damage. Remove defence."),
            (
                self.rounds > 1 and not self.lasts,
                "nothing of it lasts. Remove rounds, or add modifiers, conditions or "
                "damage_each_round.",
            ),
        )
        return self


class PercentileSheet(OwnSheet):
    hp: Toughness
    charisma: Attribute = AVERAGE_SCORE
    dexterity: Attribute = AVERAGE_SCORE
    strength: Attribute = AVERAGE_SCORE
    intelligence: Attribute = AVERAGE_SCORE
    speed: Attribute = AVERAGE_SCORE
    physical_defence: Score = 0
    spiritual_defence: Score = 0
    honour: Points = 0
    movement: Annotated[int, Field(ge=0, le=limits.SPEED_SQUARES)] = 12
    melee: WeaponText | None = None
    ranged: WeaponText | None = None
    techniques: UsesByName = {}
    gear: list[Annotated[str, one_of("gear of this ruleset", ("torch", "lit torch"))]] = []

    @property
    def attributes(self) -> dict[str, int]:
        """By their names in a test: CC, CD, CF, CI and CV."""
        return {short: getattr(self, name) for short, name in ATTRIBUTES.items()}


class PercentileField(FieldSpec):
    # The movement points that a plain square costs; a terrain's own cost multiplies it.
    cost: Annotated[int, Field(ge=1, le=limits.TERRAIN_COST)] = 1


class PercentileScenario(Setup):
    field: PercentileField = PercentileField()
    techniques: dict[TechniqueName, TechniqueSpec] = {}
    fighters: dict[Name, PercentileSheet]

    @model_validator(mode="before")
    @classmethod
    def with_shipped_techniques(cls, keys: Any) -> Any:
        """Copy in those that it uses or changes, so that a stored scenario stands alone."""
        own, sheets = keys.get("techniques", {}), keys.get("fighters")
        if not isinstance(own, dict) or not isinstance(sheets, dict):
            return keys
        shipped = content.table("percentile/techniques")
        lists = [sheet.get("techniques") for sheet in sheets.values() if isinstance(sheet, dict)]
        used = {
            fold(str(name)) for names in lists if isinstance(names, dict | list) for name in names
        }
        used -= {fold(str(name)) for name in own}
        techniques = {name: shipped[name] for name in shipped if name in used}
        for name, entry in own.items():
            base = shipped.get(fold(str(name)), {})
            techniques[name] = {**base, **entry} if isinstance(entry, dict) else entry
        return {**keys, "techniques": techniques}
