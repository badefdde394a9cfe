"""Turning the schema's objections into messages with a key and a cure."""

from functools import cache

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from sim.errors import MOST_MISTAKES, InputError, all_of, quoted, suggest
from sim.scenario.rulesets import RULESETS, RulesetInfo, ruleset_named
from sim.scenario.shapes import Shape, shape_of

EXPECTED = {
    "int_type": "a whole number, with no comma, point or space in it",
    "string_type": "text, in quotes",
    "bool_type": "true or false",
    "list_type": "a list, in square brackets",
    "dict_type": "a table of keys",
    "model_type": "a table of keys",
}
EXPECTED_OF = {("chance", "int_type"): "a whole percentage, as in chance = 50"}
# What people write for a key that is not spelt anything like it.
MEANT = {"when": "on", "event": "on", "trigger": "on", "then": "do", "steps": "do"}
EXAMPLES = {
    "side": 'side = "watch"',
    "hp": "hp = 20",
    "ac": "ac = 15",
    "level": "level = 1",
    "segments": "segments = 2",
    "dc": "dc = 14",
    "damage": 'damage = "1d2"',
}


def input_error_from(error: ValidationError, ruleset: RulesetInfo) -> InputError:
    by_place: dict[str, ErrorDetails] = {}
    # A misspelt key is the likely cause of a missing one, so it comes first.
    for fault in sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden"):
        by_place.setdefault(place_of(fault), fault)
    shown = list(by_place.items())[:MOST_MISTAKES]
    mistakes = [InputError(problem_of(fault, ruleset), place) for place, fault in shown]
    return all_of(mistakes, len(by_place))


def place_of(fault: ErrorDetails) -> str:
    parts = [str(part)[:80] for part in fault["loc"] if part != "[key]"]
    # A value that may be a number or text is refused once as each.
    return ".".join(parts[:-1] if parts[-1:] in (["int"], ["str"]) else parts)


def problem_of(fault: ErrorDetails, ruleset: RulesetInfo) -> str:
    kind, context, value = fault["type"], fault.get("ctx", {}), quoted(fault["input"])
    key = str(fault["loc"][-1]) if fault["loc"] else ""
    if kind == "value_error":
        return str(context["error"])
    if kind == "extra_forbidden":
        return unknown_key(key, keys_beside(fault["loc"], ruleset.schema), ruleset)
    if kind == "missing":
        return (
            f"this key is missing. Add it, as in {EXAMPLES[key]}."
            if key in EXAMPLES
            else "this key is missing. Add it."
        )
    if kind == "literal_error":
        return f"{value} is not a choice. Use {context['expected']}."
    if kind == "dict_type" and len(fault["loc"]) == 1 and isinstance(fault["input"], list):
        return f"this is a list. Give each entry a table under its name, as in [{key}.NAME]."
    if kind in EXPECTED:
        return f"{value} will not do. Write {EXPECTED_OF.get((key, kind), EXPECTED[kind])}."
    if kind == "greater_than_equal":
        return f"{value} is too small. Use {context['ge']:,} or more."
    if kind == "less_than_equal":
        return f"{value} is over the limit. Use {context['le']:,} or less."
    if kind in ("too_long", "string_too_long"):
        return f"this is over the limit of {context['max_length']:,} in length. Shorten it."
    return f"{value} will not do: {fault['msg']}."


def unknown_key(key: str, beside: list[str], ruleset: RulesetInfo) -> str:
    if MEANT.get(key) in beside:
        return f"there is no such key. {suggest(MEANT[key], beside)}"
    homes = [name for name in RULESETS if key in keys_of_ruleset(name)]
    if not homes or ruleset.name in homes:
        return f"there is no such key. {suggest(key, beside)}"
    return (
        f"this key is for the {homes[0]} ruleset, and this scenario's is {ruleset.name}. Change "
        f"`ruleset`, or the key. {suggest(key, beside)}"
    )


@cache
def keys_of_ruleset(name: str) -> set[str]:
    """Not those of abilities, which are the same in all."""
    keys = {**shape_of(ruleset_named(name).schema).keys, "abilities": Shape()}
    return keys_within(Shape(keys=keys))


def keys_beside(location: tuple[int | str, ...], model: type[BaseModel]) -> list[str]:
    shape = shape_of(model)
    for key in location[:-1]:
        shape = shape.at(key)
    return list(shape.keys)


def keys_within(shape: Shape, outer: tuple[int, ...] = ()) -> set[str]:
    if id(shape.keys) in outer:
        return set()
    inner = [*shape.keys.values(), *([shape.entry] if shape.entry else [])]
    # The names of rulings and actions are not the schema's keys.
    return set(() if shape.entry else shape.keys).union(
        *(keys_within(own, (*outer, id(shape.keys))) for own in inner)
    )
