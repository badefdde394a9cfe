"""What a scenario takes from elsewhere: creatures, and the shipped tables."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from sim import data, limits
from sim.bestiaries.library import Library
from sim.errors import InputError, located, quoted, suggest
from sim.notation.text import fold
from sim.scenario.games.base import Game
from sim.scenario.games.registry import game_named


def game_of(written: dict[str, Any]) -> Game:
    return game_named(written.get("ruleset", "house"))


def fill_in(written: dict[str, Any], folder: Path) -> dict[str, Any]:
    """With what its sheets, weapons and spells inherit; not yet checked."""
    content = {"fighters": {}, **written}
    game = game_of(written)
    with located("bestiary"):
        library = library_of(content.pop("bestiary", None), folder, game)
    for kind in (
        ("weapons", "spells", "powers", "items") if game.has_pathfinder_sheets else ["weapons"]
    ):
        content[kind] = over_shipped(kind, content.get(kind, {}))
    content["fighters"] = inherit_all("fighters", content["fighters"], library)
    if game.has_pathfinder_sheets:
        content["summons"] = inherit_all("summons", with_summoned(content), library)
    if isinstance(content.get("field"), dict):
        content["field"] = with_legend(content["field"])
    return content


def inherit_all(key: str, sheets: Any, library: Library) -> Any:
    if not isinstance(sheets, dict):
        return sheets
    return {name: inherit(f"{key}.{name}", sheet, library) for name, sheet in sheets.items()}


def with_summoned(content: dict[str, Any]) -> Any:
    """[summons], with any creature that a spell calls and the table lacks taken by its name."""
    summons = content.get("summons", {})
    if not isinstance(summons, dict):
        return summons
    named = {
        fold(name)
        for sheet in values_of(content["fighters"])
        for key in ("spells", "scrolls", "wands")
        if isinstance(sheet, dict) and isinstance(sheet.get(key), dict | list)
        for name in map(str, sheet[key])
    }
    own = (
        {fold(str(name)) for name in content["spells"]}
        if isinstance(content["spells"], dict)
        else set()
    )
    used = {name.removeprefix("quickened ") for name in named} - own
    spells = [keys for name, keys in data.table("spells").items() if name in used]
    spells += [
        keys
        for kind in ("spells", "powers", "items", "actions")
        for keys in values_of(content.get(kind))
    ]
    called = [keys.get("summons") for keys in spells if isinstance(keys, dict)]
    return {**{name: {"from": name} for name in called if isinstance(name, str)}, **summons}


def values_of(table: Any) -> list[Any]:
    return list(table.values()) if isinstance(table, dict) else []


def with_legend(field: dict[str, Any]) -> dict[str, Any]:
    """With every mark of the map that the shipped terrain explains, and names spelt out."""
    drawing, legend = field.get("map"), field.get("legend", {})
    if isinstance(drawing, list) and all(isinstance(row, str) for row in drawing):
        field = {**field, "map": (drawing := "\n".join(drawing))}
    if not isinstance(legend, dict):
        return field
    usual = {keys["mark"]: name for name, keys in data.table("terrain").items() if "mark" in keys}
    drawn = {mark: usual[mark] for mark in usual if isinstance(drawing, str) and mark in drawing}
    entries = {**drawn, **{str(mark): entry for mark, entry in legend.items()}}
    return {
        **field,
        "legend": {mark: terrain_keys(mark, entries[mark], usual.get(mark)) for mark in entries},
    }


def terrain_keys(mark: str, entry: Any, usual: str | None) -> Any:
    """An entry is a name, or keys laid over those of the terrain that it is `like`.

    One for a shipped mark is like that mark's terrain, unless it has a `name` of its own.
    """
    own = {"like": entry} if isinstance(entry, str) else entry
    if not isinstance(own, dict):
        return own
    like, shipped = own.get("like", None if "name" in own else usual), data.table("terrain")
    if like is None:
        return own
    if fold(str(like)) not in shipped:
        problem = f"there is no terrain {quoted(like)}. {suggest(str(like), shipped)}"
        raise InputError(problem, f"field.legend.{mark}")
    keys = {"name": fold(like), **shipped[fold(like)], **own}
    return {key: value for key, value in keys.items() if key not in ("like", "mark")}


def library_of(bestiary: object, folder: Path, game: Game) -> Library:
    if bestiary is None:
        return Library(roster=game.roster)
    if not game.has_pathfinder_sheets:
        raise InputError(
            f"its stat blocks are Pathfinder's, which mean nothing in the {game.name} ruleset. "
            "Remove it, or use house, d20 or rounds."
        )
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


def inherit(place: str, sheet: Any, library: Library) -> Any:
    if not isinstance(sheet, dict) or "from" not in sheet:
        return sheet
    own = dict(sheet)
    with located(f"{place}.from"):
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
