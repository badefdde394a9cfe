"""Words and tables that the studies share: paired differences, and the names of changes."""

from collections.abc import Iterable, Mapping
from typing import Any

from sim import content
from sim.notation.text import joined
from sim.render.document import Table, table
from sim.render.wording import counted, decimals_for, outwards
from sim.scenario.changes import Changes, as_mapping, as_typed

# As `Pairing.figures` gives them: before, after, difference, low and high.
Figures = Mapping[str, Any]

LONGEST_VALUE = 60
KEYS = {
    "hp": "hit points",
    "ac": "AC",
    "touch_ac": "touch AC",
    "flat_footed_ac": "flat-footed AC",
    "bab": "base attack",
    "dr": "damage reduction",
    "cmb": "CMB",
    "cmd": "CMD",
    "dc": "DC",
    "count": "number",
    "from": "sheet",
    "defend": "rule for defending",
}
PATHS = {
    "field.distance": "starting distance",
    "durations.melee_light": "light weapons",
    "durations.melee": "one- and two-handed weapons",
    "durations.natural": "natural routines",
}


def side_name(side: str) -> str:
    """As in "the watch"; but "side a", and a proper name as it is."""
    if len(side) == 1 or side.isdecimal():
        return f"side {side}"
    return side if side[0].isupper() or side.startswith(("the ", "side ")) else f"the {side}"


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def point_decimals(rows: Iterable[Figures]) -> int:
    """Enough decimals for the widest of some intervals to show, in points."""
    return decimals_for(50 * (row["high"] - row["low"]) for row in rows)


def points(difference: float, decimals: int = 1) -> str:
    """0.182 is "+18.2"."""
    return f"{100 * difference:+.{decimals}f}" if difference else f"{0:.{decimals}f}"


def points_span(low: float, high: float, decimals: int = 1) -> str:
    """As in "17.6 to 18.8", rounded outwards. Both ends have a sign if the interval holds 0."""
    down, up = outwards(low, high, decimals, 100)
    return f"{down:.{decimals}f} to {up:{'+' if down < 0 < up else ''}.{decimals}f}"


def is_clear(figures: Figures) -> bool:
    """Whether the interval of a difference leaves out 0."""
    return bool(figures["low"] > 0 or figures["high"] < 0)


def difference_phrase(figures: Figures, side: str, decimals: int | None = None) -> str:
    """As in "+18.2 points for the rogue, 17.6 to 18.8"."""
    if figures["low"] == figures["high"] == 0:
        return f"exactly 0 points for {side_name(side)}"
    decimals = point_decimals([figures]) if decimals is None else decimals
    interval = points_span(figures["low"], figures["high"], decimals)
    return f"{points(figures['difference'], decimals)} points for {side_name(side)}, {interval}"


def path_name(path: str) -> str:
    """For the middle of a sentence: fighters.ogre.hp is "ogre's hit points"."""
    if path in PATHS:
        return PATHS[path]
    top, *rest = path.split(".")
    if top == "durations" and len(rest) == 1 and rest[0] in content.table("actions"):
        return f"'{content.table('actions')[rest[0]]['name']}'"
    if top in ("fighters", "sides", "summons", "weapons", "spells", "powers", "items", "actions"):
        if len(rest) < 2:
            return " ".join(rest or [top])
        owner = f"side {rest[0]}" if top == "sides" else rest[0].strip('"')
        ending = "'" if owner.endswith("s") else "'s"
        return f"{owner}{ending} {key_names(rest[1:])}"
    return key_names(rest if top == "rules" and rest else [top, *rest])


def key_names(keys: Iterable[str]) -> str:
    return " ".join(KEYS.get(key, key.replace("_", " ")) for key in keys)


def value_name(path: str, value: Any) -> str:
    """A value as a sentence has it, with "segments" after a duration."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int) and path.startswith("durations."):
        return counted(value, "segment")
    typed = as_typed(value)
    return typed if len(typed) <= LONGEST_VALUE else f"{typed[: LONGEST_VALUE - 1]}…"


def change_name(path: str, value: Any) -> str:
    """As in "light weapons at 2 segments", or "critical defence off"."""
    name = path_name(path)
    if value is None:
        return f"without {name}" if path.count(".") == 1 else f"{name} left out"
    words = value_name(path, value)
    if words in ("on", "off"):
        return f"{name} {words}"
    return f"{name} {'at' if words.lstrip('-')[:1].isdecimal() else 'set to'} {words}"


def changes_name(changes: Changes, most: int = 3) -> str:
    """To open a sentence: "Light weapons at 2 segments and ogre's hit points at 40"."""
    names = [change_name(str(path), value) for path, value in as_mapping(changes).items()]
    if len(names) > most:
        names = [*names[: most - 1], counted(len(names) - most + 1, "more change")]
    words = joined(names) or "no change"
    # A fighter's name keeps its own letter case.
    first = str(next(iter(as_mapping(changes)), ""))
    return f"With {words}" if first.startswith("fighters.") and "'" in names[0] else capital(words)


def sides_table(sides: Mapping[str, Figures], draws: Figures | None = None) -> Table:
    """Each side's win rate before and after, and the difference. Draws show if there are any."""
    rows = list(sides.items())
    if draws and (draws["before"] or draws["after"]):
        rows.append(("(draws)", draws))
    decimals = point_decimals(own for _, own in rows)
    cells = (
        (
            side,
            f"{own['before']:.{decimals}%}",
            f"{own['after']:.{decimals}%}",
            points(own["difference"], decimals),
            points_span(own["low"], own["high"], decimals),
        )
        for side, own in rows
    )
    return table(("side", "before", "after", "points", "95% interval"), cells, range(1, 5), "sides")
