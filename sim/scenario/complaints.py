"""Turning the schema's objections into messages with a key and a cure."""

from typing import get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from sim import data
from sim.errors import InputError, quoted, suggest
from sim.scenario.games.base import Game
from sim.scenario.games.registry import RULESETS, game_named
from sim.scenario.schema.field import TerrainSpec
from sim.scenario.schema.fighters import Bodily
from sim.scenario.schema.scenario import ScenarioSpec

MOST_SHOWN = 5
# Keys that are dealt with before the schema sees them.
EARLY_KEYS: dict[type[BaseModel], list[str]] = {
    ScenarioSpec: ["bestiary"],
    Bodily: ["from"],
    TerrainSpec: ["like"],
}
EXPECTED = {
    "int_type": "a whole number, without quotes",
    "string_type": "text, in quotes",
    "bool_type": "true or false",
    "list_type": "a list, in square brackets",
    "dict_type": "a table of keys",
    "model_type": "a table of keys",
}
EXAMPLES = {
    "side": 'side = "watch"',
    "hp": "hp = 20",
    "ac": "ac = 15",
    "level": "level = 1",
    "segments": "segments = 2",
    "dc": "dc = 14",
    "damage": 'damage = "1d2"',
}


def complain(error: ValidationError, game: Game) -> InputError:
    # A misspelt key is the likely cause of a missing one, so it comes first.
    faults = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    places = {place_of(fault): problem_of(fault, game) for fault in reversed(faults)}
    (place, problem), *others = [
        (place, places[place]) for place in dict.fromkeys(map(place_of, faults))
    ]
    lines = [problem, *(f"  also {where}: {what}" for where, what in others[:MOST_SHOWN])]
    if len(others) > MOST_SHOWN:
        lines.append(f"  and {len(others) - MOST_SHOWN} more")
    return InputError("\n".join(lines), place)


def place_of(fault: ErrorDetails) -> str:
    parts = [str(part)[:80] for part in fault["loc"] if part != "[key]"]
    # A value that may be a number or text is refused once as each.
    return ".".join(parts[:-1] if parts[-1:] in (["int"], ["str"]) else parts)


def problem_of(fault: ErrorDetails, game: Game) -> str:
    kind, context, value = fault["type"], fault.get("ctx", {}), quoted(fault["input"])
    key = str(fault["loc"][-1]) if fault["loc"] else ""
    if kind == "value_error":
        return str(context["error"])
    if kind == "extra_forbidden":
        return unknown_key(key, keys_beside(fault["loc"], game.schema), game)
    if kind == "missing":
        return (
            f"this key is missing. Add it, as in {EXAMPLES[key]}."
            if key in EXAMPLES
            else "this key is missing. Add it."
        )
    if kind == "literal_error":
        return f"{value} is not a choice. Use {context['expected']}."
    if kind in EXPECTED:
        return f"{value} will not do. Write {EXPECTED[kind]}."
    if kind == "greater_than_equal":
        return f"{value} is too small. Use {context['ge']:,} or more."
    if kind == "less_than_equal":
        return f"{value} is over the limit. Use {context['le']:,} or less."
    if kind in ("too_long", "string_too_long"):
        return f"this is over the limit of {context['max_length']:,} in length. Shorten it."
    return f"{value} will not do: {fault['msg']}."


def unknown_key(key: str, beside: list[str], game: Game) -> str:
    schemas = {name: game_named(name).schema for name in RULESETS}
    homes = [name for name in RULESETS if key in keys_within(schemas[name])]
    if not homes or game.name in homes:
        return f"there is no such key. {suggest(key, beside)}"
    return (
        f"this key is for the {homes[0]} ruleset, and this scenario's is {game.name}. Change "
        f"`ruleset`, or the key. {suggest(key, beside)}"
    )


def keys_beside(location: tuple[int | str, ...], model: type[BaseModel]) -> list[str]:
    parts = list(location[:-1])
    while parts:
        annotation = model.model_fields[str(parts.pop(0))].annotation
        if get_origin(annotation) is dict:
            parts.pop(0)
        model = models_in(annotation)[0]
    return keys_of(model)


def models_in(annotation: object) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for part in get_args(annotation) for model in models_in(part)]


def keys_within(model: type[BaseModel]) -> list[str]:
    inner = [own for field in model.model_fields.values() for own in models_in(field.annotation)]
    return keys_of(model) + [key for own in inner for key in keys_within(own)]


def keys_of(model: type[BaseModel]) -> list[str]:
    own = [field.alias or name for name, field in model.model_fields.items()]
    return own + [key for base in EARLY_KEYS if issubclass(model, base) for key in EARLY_KEYS[base]]


def known_keys(schema: type[BaseModel]) -> list[str]:
    """Every key that some table of a scenario may have."""
    return [*keys_within(schema), *data.table("rulings"), *data.table("actions")]
