"""The keys of a scenario, and what each may hold."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from sim import limits
from sim.errors import InputError, quoted
from sim.notation.attacks import parse_attacks
from sim.notation.conditions import parse_condition
from sim.notation.dice import parse_dice
from sim.notation.distance import parse_distance
from sim.notation.manoeuvres import parse_manoeuvre_score
from sim.notation.tactics import parse_command
from sim.notation.wards import parse_quality, parse_reduction, parse_regeneration

SPELL_RANGES = ("personal", "touch", "close", "medium", "long")


def read_by(parse: Callable[[Any], object]) -> BeforeValidator:
    """Check a value with its parser, and keep it as it was written."""

    def check(value: Any) -> Any:
        if isinstance(value, str) and len(value) > limits.TEXT_LENGTH:
            raise InputError(
                f"this is over the limit of {limits.TEXT_LENGTH:,} characters. Shorten it."
            )
        if isinstance(value, list | dict):
            raise InputError(f"{quoted(value)} will not do. Write one text, in quotes.")
        if value is not None:
            parse(str(value))
        return value

    return BeforeValidator(check)


def check_name(name: str) -> str:
    if (
        not name.strip()
        or len(name) > limits.NAME_LENGTH
        or not name.replace("\xa0", " ").isprintable()
    ):
        raise InputError(
            f"{quoted(name)} will not do as a name. "
            f"Use 1 to {limits.NAME_LENGTH} printable characters."
        )
    return name


def number_or(word: str, least: int, most: int) -> BeforeValidator:
    def check(value: Any) -> Any:
        if value != word and not (type(value) is int and least <= value <= most):
            raise InputError(
                f"{quoted(value)} will not do. Use a whole number from {least} to {most:,}, "
                f'or "{word}".'
            )
        return value

    return BeforeValidator(check)


def check_spell_range(text: str) -> None:
    if text not in SPELL_RANGES:
        try:
            parse_distance(text, least=1)
        except InputError as error:
            raise InputError(f"{error.problem} Or use one of: {', '.join(SPELL_RANGES)}.") from None


def count_uses(spells: Any) -> Any:
    """A list names each spell once for each use."""
    if isinstance(spells, list) and all(isinstance(name, str) for name in spells):
        return {
            name: spells.count(name) for name in list(dict.fromkeys(spells))[: limits.SPELLS + 1]
        }
    return spells


def distance_within(least: int, most: int) -> BeforeValidator:
    return read_by(partial(parse_distance, least=least, most=most))


Name = Annotated[str, AfterValidator(check_name)]
Text = Annotated[str, Field(max_length=limits.TEXT_LENGTH)]
Bonus = Annotated[int, Field(ge=-limits.BONUS, le=limits.BONUS)]
Points = Annotated[int, Field(ge=0, le=limits.HIT_POINTS)]
Score = Annotated[int, Field(ge=0, le=limits.BONUS)]
Segments = Annotated[int, Field(ge=0, le=limits.SEGMENTS)]
Level = Annotated[int, Field(ge=1, le=100)]
Modifier = Annotated[int, Field(ge=-limits.SPELL_MODIFIER, le=limits.SPELL_MODIFIER)]
Dice = Annotated[str | int, read_by(parse_dice)]
Quality = Annotated[str, AfterValidator(parse_quality)]
Attacks = Annotated[str, read_by(parse_attacks)]
Distance = Annotated[str, distance_within(1, limits.DISTANCE_SQUARES)]
Uses = Annotated[int | str, number_or("at will", 0, limits.BONUS)]
UsesByName = Annotated[
    dict[Name, Uses], BeforeValidator(count_uses), Field(max_length=limits.SPELLS)
]
ManoeuvreScore = Annotated[int | str, read_by(parse_manoeuvre_score)]
ConditionName = Literal["staggered", "shaken", "helpless"]
Size = Literal[
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"
]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class WeaponSpec(Table):
    class_: Literal["light", "one_handed", "two_handed", "natural", "unarmed", "ranged"] = Field(
        "one_handed", alias="class"
    )
    damage: list[Quality] = ["bludgeoning"]
    parry: Literal["fencing", "polearm", "brawl", "none"] = "brawl"
    reach: bool = False
    range: Distance | None = None
    shot: Literal["throw", "bow", "crossbow", "repeating_crossbow"] = "throw"
    reload: (
        Literal["reload_hand", "reload_light", "reload_heavy", "reload_great", "reload_repeating"]
        | None
    ) = None
    magazine: Level = 1
    draws: bool = True


class Growth(Table):
    """Adds `by` at `from_level`, and again every few caster levels up to `to_level`."""

    by: Dice
    from_level: Level = 1
    every: Level = 1
    to_level: Level = 20


class Modifiers(Table):
    attack: Modifier = 0
    damage: Modifier = 0
    ac: Modifier = 0
    touch_ac: Modifier = 0
    saves: Modifier = 0


class SpellSpec(Table):
    level: Annotated[int, Field(ge=0, le=9)]
    range: Annotated[str, read_by(check_spell_range)] = "close"
    area: Distance | None = None
    segments: Segments | None = None
    attack: bool = False
    save: (
        Literal[
            "fortitude half", "fortitude negates", "reflex half", "reflex negates",
            "will half", "will negates",
        ]
        | None
    ) = None  # fmt: skip
    damage: Dice | None = None
    energy: Quality = "force"
    healing: Dice | None = None
    grows: Growth | None = None
    modifiers: Modifiers = Modifiers()
    bonus_type: Text = ""
    conditions: list[ConditionName] = []
    rounds: Score = 0
    rounds_per_level: Score = 0
    not_simulated: list[Text] = []

    @property
    def lasts(self) -> bool:
        return bool(self.conditions) or self.modifiers != Modifiers()

    @property
    def hostile(self) -> bool:
        net = sum(self.modifiers.model_dump().values())
        return self.damage is not None or bool(self.conditions) or net < 0

    @model_validator(mode="after")
    def makes_sense(self) -> "SpellSpec":
        amount = self.damage is not None or self.healing is not None
        timed, harms = bool(self.rounds or self.rounds_per_level), self.hostile
        halves = "half" in (self.save or "")
        faults = (
            (
                not amount and not self.lasts,
                "it does nothing. Give it damage, healing, modifiers or conditions.",
            ),
            (
                self.lasts and not timed,
                "its effect has no duration. Give it rounds or rounds_per_level.",
            ),
            (
                timed and not self.lasts,
                "it has a duration, but nothing that lasts. Give it modifiers or conditions.",
            ),
            (harms and self.healing is not None, "it both harms and heals. Make it two spells."),
            (
                harms and self.range == "personal",
                "it would harm its caster. Give it another range.",
            ),
            (
                not harms and (self.attack or self.save),
                "only a harmful spell has an attack or a save. Remove them.",
            ),
            (
                self.attack and (self.area or halves),
                "an attack roll goes with no area and no save for half. Remove one or the other.",
            ),
            (self.grows and not amount, "it has no damage or healing to grow. Remove grows."),
        )
        for found, fault in faults:
            if found:
                raise InputError(fault)
        return self


class FighterSpec(Table):
    side: Name
    count: Annotated[int, Field(ge=1, le=limits.FIGHTERS)] = 1
    behind: Annotated[str, distance_within(0, limits.DISTANCE_SQUARES)] = "0 m"

    hp: Annotated[int, Field(ge=1, le=limits.HIT_POINTS)]
    ac: Bonus
    touch_ac: Bonus = 10
    flat_footed_ac: Bonus | None = None
    bab: Bonus = 0
    initiative: Bonus = 0
    strength: Score = 10
    dexterity: Score = 10
    constitution: Annotated[int | str, number_or("none", 1, limits.BONUS)] = 10
    fortitude: Bonus = 0
    reflex: Bonus = 0
    will: Bonus = 0

    type: Text = ""
    size: Size = "medium"
    space: Annotated[str, distance_within(0, limits.SPACE_SQUARES)] | None = None
    reach: Annotated[str, distance_within(0, limits.REACH_SQUARES)] | None = None
    speed: Annotated[str, distance_within(0, limits.SPEED_SQUARES)] = "9 m"

    dr: Annotated[int | str, read_by(parse_reduction)] = 0
    regeneration: Annotated[int | str, read_by(parse_regeneration)] = 0
    fast_healing: Points = 0
    resist: dict[Quality, Points] = {}
    immune: list[Quality] = []
    conditions: list[ConditionName] = []

    melee: Attacks | None = None
    ranged: Attacks | None = None
    attack_bonus: Bonus = 0
    damage_bonus: Bonus = 0
    strikes_as: list[Quality] = []
    ammunition: Points | None = None
    in_hand: Literal["melee", "ranged", "nothing"] | None = None
    cmb: ManoeuvreScore | None = None
    cmd: ManoeuvreScore | None = None
    feats: list[Text] = []

    spells: UsesByName = {}
    potions: UsesByName = {}
    caster_level: Level | None = None
    casting_bonus: Bonus = 0
    concentration: Bonus | None = None

    defence: Literal["best", "none", "parry", "dodge"] = "best"
    parry: Bonus | None = None
    dodge: Bonus | None = None
    buckler: bool = False
    defend: Annotated[str, read_by(parse_condition)] | None = None
    follow: bool = True
    tactics: (
        Annotated[
            list[Annotated[str, read_by(parse_command)]], Field(max_length=limits.TACTICS_LINES)
        ]
        | None
    ) = None
    not_simulated: list[Text] = []


class FieldSpec(Table):
    distance: Distance = "9 m"


class SideSpec(Table):
    surprise: Segments = 0


class ScenarioSpec(Table):
    """A scenario once `from` has been filled in, and the shipped tables laid under its own."""

    name: Text
    ruleset: Literal["house", "d20"] = "house"
    rules: dict[str, Any] = {}
    durations: dict[str, Segments] = {}
    field: FieldSpec = FieldSpec()
    sides: dict[Name, SideSpec] = {}
    weapons: dict[Name, WeaponSpec] = {}
    spells: dict[Name, SpellSpec] = {}
    fighters: dict[Name, FighterSpec]
    expect: list[dict[str, Any]] = []

    def side_names(self) -> list[str]:
        return list(dict.fromkeys(fighter.side for fighter in self.fighters.values()))
