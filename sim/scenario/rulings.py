"""A scenario's rulings and durations, laid over the defaults."""

from functools import lru_cache
from typing import Any

from sim import content
from sim.errors import InputError, located, quoted, suggest
from sim.scenario.schema.spelling import TRUTHS, as_whole, loose, meant


def resolve_rulings(chosen: dict[str, Any]) -> dict[str, Any]:
    table = content.table("rulings")
    rulings = {key: ruling["default"] for key, ruling in table.items()}
    for key, value in chosen.items():
        # A resolved scenario states every default, and a study loads hundreds of those.
        if key in rulings and type(value) is type(rulings[key]) and value == rulings[key]:
            continue
        with located(f"rules.{key}"):
            if key not in table:
                cure = suggest(key, table, "`segsim rules` lists them.")
                raise InputError(f"there is no such ruling. {cure}")
            rulings[key] = checked_choice(table[key], value)
    return rulings


def checked_choice(ruling: dict[str, Any], value: Any) -> Any:
    value = as_choice(ruling["choices"], value)
    if any(type(choice) is type(value) and choice == value for choice in ruling["choices"]):
        return value
    if "rising" in ruling and are_rising(value, *ruling["rising"]):
        return value
    least, most = ruling.get("between", (1, 0))
    if type(value) is int and least <= value <= most:
        return value
    raise InputError(f"{quoted(value)} is not a choice. Use {describe_choices(ruling)}.")


def as_choice(choices: list[Any], value: Any) -> Any:
    """However it was typed."""
    if isinstance(value, list):
        return [as_whole(own) for own in value]
    if isinstance(value, str) and value not in choices:
        if any(isinstance(choice, bool) for choice in choices):
            return TRUTHS.get(loose(value), value)
        value = meant(value, [choice for choice in choices if isinstance(choice, str)])
    # Some programs that write YAML take a bare `off` for false.
    return "off" if value is False and "off" in choices else as_whole(value)


def are_rising(value: Any, least: int, most: int) -> bool:
    three = isinstance(value, list) and [type(own) for own in value] == [int] * 3
    return three and least <= value[0] < value[1] < value[2] <= most


def describe_choices(ruling: dict[str, Any]) -> str:
    if "rising" in ruling:
        return "three rising whole numbers from {} to {}".format(*ruling["rising"])
    if "between" not in ruling:
        return " or ".join(map(quoted, ruling["choices"]))
    words = [quoted(choice) for choice in ruling["choices"] if isinstance(choice, str)]
    return " or ".join([*words, "a whole number from {} to {:,}".format(*ruling["between"])])


def resolve_durations(chosen: dict[str, int], segments_per_round: int) -> dict[str, int]:
    """Segments for each action, except those that take their time from a spell or a skill."""
    return dict(durations_with(tuple(chosen.items()), segments_per_round))


@lru_cache(maxsize=64)
def durations_with(stated: tuple[tuple[str, int], ...], segments_per_round: int) -> dict[str, int]:
    table, chosen = content.table("actions"), dict(stated)
    for key in chosen:
        if key not in table:
            cure = suggest(key, table, "`segsim actions` lists them.")
            raise InputError(f"there is no such action. {cure}", f"durations.{key}")
    durations: dict[str, int] = {}
    for key, row in table.items():
        segments = chosen.get(key, row["segments"])
        if segments == "round":
            durations[key] = segments_per_round
        elif segments != "special":
            durations[key] = durations[segments] if isinstance(segments, str) else segments
    return durations
