"""From a scenario as written to one that depends on no file and no default."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from sim import data, limits
from sim.bestiaries.library import Library
from sim.errors import InputError, located, quoted, suggest
from sim.notation.text import plain
from sim.scenario.complaints import complain
from sim.scenario.rulings import resolve_durations, resolve_rulings
from sim.scenario.schema import ScenarioSpec


def fill_in(written: dict[str, Any], folder: Path) -> dict[str, Any]:
    """With what its sheets, weapons and spells inherit; not yet checked."""
    content = {"fighters": {}, **written}
    with located("bestiary"):
        library = library_of(content.pop("bestiary", None), folder)
    if isinstance(content["fighters"], dict):
        content["fighters"] = {
            name: inherit(name, sheet, library) for name, sheet in content["fighters"].items()
        }
    for kind in ("weapons", "spells"):
        content[kind] = over_shipped(kind, content.get(kind, {}))
    return content


def resolve(written: dict[str, Any], folder: Path, default_name: str) -> ScenarioSpec:
    content = {"name": default_name, **fill_in(written, folder)}
    try:
        spec = ScenarioSpec.model_validate(content)
    except ValidationError as error:
        raise complain(error) from None
    check_sides(spec)
    rulings = resolve_rulings(spec.rules)
    durations = resolve_durations(spec.durations, rulings["segments_per_round"])
    return spec.model_copy(update={"rules": rulings, "durations": durations})


def library_of(bestiary: object, folder: Path) -> Library:
    if bestiary is None:
        return Library()
    if not isinstance(bestiary, str | Path):
        raise InputError(f"{quoted(bestiary)} is not a path. Write the file's name, in quotes.")
    path = folder / bestiary
    try:
        stamp = path.stat().st_mtime_ns
    except (OSError, ValueError):
        raise InputError(f"there is no file {path}. Check the path.") from None
    return cached_library(path, path.absolute(), stamp)


@lru_cache(maxsize=2)
def cached_library(path: Path, absolute: Path, stamp: int) -> Library:
    """A file is read once for all the changes made to a scenario, unless it is edited."""
    return Library(path)


def inherit(name: object, sheet: Any, library: Library) -> Any:
    if not isinstance(sheet, dict) or "from" not in sheet:
        return sheet
    own = dict(sheet)
    with located(f"fighters.{name}.from"):
        creature = own.pop("from")
        if not isinstance(creature, str):
            raise InputError(f"{quoted(creature)} is not a name. Write a creature's, in quotes.")
        _, base = library.find(creature[: limits.TEXT_LENGTH])
    if type(own.get("ac")) is int:
        # A new AC is taken as new armour, which counts when flat-footed, and not against touches.
        if "flat_footed_ac" in base:
            base["flat_footed_ac"] += own["ac"] - base["ac"]
        if "touch_ac" in base:
            base["touch_ac"] = min(base["touch_ac"], own["ac"])
    if own.get("size", base.get("size")) != base.get("size"):
        base = {key: value for key, value in base.items() if key not in ("space", "reach")}
    return {**base, **own}


def over_shipped(kind: str, own: Any) -> Any:
    """A scenario's weapons or spells, each with the keys of the shipped one of its name."""
    if not isinstance(own, dict):
        return own
    shipped = data.table(kind)
    return {
        name: {**shipped.get(str(name).lower(), {}), **keys} if isinstance(keys, dict) else keys
        for name, keys in own.items()
    }


def check_sides(spec: ScenarioSpec) -> None:
    sides = spec.side_names()
    if not sides:
        raise InputError("there are none. Add a [fighters.NAME] table for each.", "fighters")
    if len(sides) == 1:
        raise InputError(
            f"everyone is on the side {quoted(sides[0])}. A fight needs two sides or more: "
            "give some fighter another `side`.",
            "fighters",
        )
    spellings: dict[str, str] = {}
    for name, fighter in spec.fighters.items():
        first = spellings.setdefault(plain(fighter.side).casefold(), fighter.side)
        if first != fighter.side:
            problem = (
                f"{quoted(fighter.side)} would be the foe of {quoted(first)}. Spell them alike."
            )
            raise InputError(problem, f"fighters.{name}.side")
    total = sum(fighter.count for fighter in spec.fighters.values())
    for count, most, what in (
        (len(sides), limits.SIDES, "sides"),
        (total, limits.FIGHTERS, "fighters"),
    ):
        if count > most:
            raise InputError(
                f"{count:,} {what} are over the limit of {most:,}. Use fewer.", "fighters"
            )
    for name in spec.sides:
        if name not in sides:
            raise InputError(f"no fighter is on this side. {suggest(name, sides)}", f"sides.{name}")
