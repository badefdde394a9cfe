"""The kinds of value that keys take."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from sim import content, limits
from sim.engine.core.tags import TAGS
from sim.engine.state.blows import QUALITIES
from sim.errors import InputError, quoted, suggest
from sim.notation.attacks import parse_attacks
from sim.notation.dice import parse_dice
from sim.notation.distance import parse_distance
from sim.notation.manoeuvres import parse_manoeuvre_score
from sim.notation.wards import (
    CONDITIONS,
    parse_condition_name,
    parse_immunity,
    parse_quality,
    parse_tag,
)
from sim.scenario.schema.hints import Chief, OrList, Usually, Words
from sim.scenario.schema.spelling import as_whole

SPELL_RANGES = ("personal", "touch", "close", "medium", "long")
SKILLS = (
    "balance", "bluff", "climb", "escape_artist", "handle_animal", "heal", "jump", "perception",
    "ride", "sense_motive", "sleight_of_hand", "tumble", "use_rope",
)  # fmt: skip
CREATURE_TYPES = tuple(content.table("creatures")["types"])
# All that `type` can be asked for, whatever the sheets say.
CREATURE_LABELS = (*CREATURE_TYPES, *content.table("creatures")["labels"])


def read_by(parse: Callable[[Any], object]) -> BeforeValidator:
    """Check a value with its parser, and keep it as it was written."""

    # A study checks the same texts in each of thousands of variants.
    @lru_cache(maxsize=256)
    def read(text: str) -> None:
        parse(text)

    def check(value: Any) -> Any:
        if isinstance(value, str) and len(value) > limits.TEXT_LENGTH:
            raise InputError(
                f"this is over the limit of {limits.TEXT_LENGTH:,} characters. Shorten it."
            )
        if isinstance(value, list | dict):
            raise InputError(f"{quoted(value)} will not do. Write one text, in quotes.")
        if value is not None:
            read(str(value))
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


def number_or(word: str, least: int, most: int) -> Words:
    def check(value: Any) -> Any:
        if value != word and not (type(value) is int and least <= value <= most):
            raise InputError(
                f"{quoted(value)} will not do. Use a whole number from {least} to {most:,}, "
                f'or "{word}".'
            )
        return value

    return Words(BeforeValidator(check), (word,), (least, most))


def check_spell_range(text: str) -> None:
    if text not in SPELL_RANGES:
        try:
            parse_distance(text, least=1)
        except InputError as error:
            raise InputError(f"{error.problem} Or use one of: {', '.join(SPELL_RANGES)}.") from None


def count_uses(spells: Any) -> Any:
    """A list names each spell once for each use."""
    if isinstance(spells, list) and all(isinstance(name, str) for name in spells):
        return dict(Counter(spells))
    return spells


def check_uses_or_pool(value: Any) -> Any:
    value = as_whole(value)
    if not (isinstance(value, str) or (type(value) is int and 0 <= value <= limits.BONUS)):
        raise InputError(
            f"{quoted(value)} will not do. Use a whole number from 0 to {limits.BONUS:,}, "
            '"at will", '
            "or the name of one of its `pools`."
        )
    return value


def one_of(what: str, words: tuple[str, ...]) -> Words:
    """Like a Literal, but in any letter case, and it suggests the nearest word."""

    def check(value: str) -> str:
        if value.lower() not in words:
            raise InputError(f"{quoted(value)} is not {what}. {suggest(value, words)}")
        return value.lower()

    return Words(AfterValidator(check), words)


def table_from(key: str) -> Chief:
    """Let a table be written as its chief value alone."""
    return Chief(BeforeValidator(lambda own: own if isinstance(own, dict) else {key: own}), key)


def refuse_first(*faults: tuple[object, str]) -> None:
    for found, fault in faults:
        if found:
            raise InputError(fault)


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
Quality = Annotated[str, AfterValidator(parse_quality), Usually(tuple(QUALITIES))]
Attacks = Annotated[str, read_by(parse_attacks)]
Distance = Annotated[str, distance_within(1, limits.DISTANCE_SQUARES)]
SpellRange = Annotated[str, read_by(check_spell_range), Usually(SPELL_RANGES)]
Uses = Annotated[int | str, number_or("at will", 0, limits.BONUS)]
UsesByName = Annotated[
    dict[Name, Uses],
    Field(max_length=limits.SPELLS),
    BeforeValidator(count_uses),
    OrList(count_uses),
]
UsesOrPoolByName = Annotated[
    dict[Name, Annotated[int | str, BeforeValidator(check_uses_or_pool), Usually(("at will",))]],
    Field(max_length=limits.SPELLS),
    BeforeValidator(count_uses),
    OrList(count_uses),
]
ManoeuvreScore = Annotated[int | str, read_by(parse_manoeuvre_score)]
ConditionName = Annotated[str, AfterValidator(parse_condition_name), Usually(tuple(CONDITIONS))]
Tag = Annotated[str, AfterValidator(parse_tag), Usually(TAGS)]
Immunity = Annotated[str, AfterValidator(parse_immunity)]
Difficulty = Annotated[int, Field(ge=0, le=limits.BONUS)]
Size = Literal[
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"
]


class Table(BaseModel):
    # Building a model's validator is slow, and most runs use few of them.
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)
