"""Dotted changes: the one way to alter anything in a scenario."""

import tomllib
from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

from sim.errors import InputError, located, quoted, suggest


def parse_changes(settings: Iterable[str]) -> dict[str, Any]:
    """From "PATH=VALUE" texts. A value is read as TOML if it can be, and else as text."""
    changes = {}
    for setting in settings:
        path, equals, text = (part.strip() for part in setting.partition("="))
        if not equals or not path:
            problem = f"{quoted(setting)} is not PATH=VALUE. Write it like fighters.ogre.hp=40."
            raise InputError(problem, "--set")
        try:
            changes[path] = tomllib.loads(f"value = {text}")["value"]
        except (ValueError, RecursionError):
            changes[path] = text
    return changes


def apply_changes(
    written: dict[str, Any], resolved: dict[str, Any], changes: Mapping[str, Any]
) -> dict[str, Any]:
    """A copy of a scenario as written, changed. None removes a key."""
    changed = deepcopy(written)
    for path, value in changes.items():
        with located(str(path)):
            # NumPy's numbers, as a notebook's loops give them, become Python's.
            plain = value.item() if hasattr(value, "item") else deepcopy(value)
            set_path(changed, resolved, str(path), plain)
    return changed


def set_path(table: dict[str, Any], resolved: dict[str, Any], path: str, value: Any) -> None:
    holder: Any = table
    trail: list[str] = []
    while True:
        key, path = split_key(holder, path)
        if not path:
            break
        if isinstance(holder, dict) and key not in holder:
            holder[key] = missing_part(holder, resolved, [*trail, str(key)])
        holder = holder[key]
        trail.append(str(key))
    if value is not None:
        holder[key] = value
    elif isinstance(holder, list) or key in holder:
        del holder[key]


def split_key(holder: Any, path: str) -> tuple[Any, str]:
    """The first key of a path, and the rest. A name may itself hold dots."""
    first, _, rest = path.partition(".")
    if isinstance(holder, list):
        if not first.isdecimal() or len(first) > 9 or int(first) >= len(holder):
            raise InputError(
                f"the list has no item {quoted(first)}. Count from 0, below {len(holder)}."
            )
        return int(first), rest
    if not isinstance(holder, dict):
        raise InputError(
            f"that is a single value, with no {quoted(first)} in it. Shorten the path."
        )
    for key in sorted(map(str, holder), key=len, reverse=True):
        if path == key or path.startswith(f"{key}."):
            return key, path[len(key) + 1 :]
    return first, rest


def missing_part(holder: dict[str, Any], resolved: dict[str, Any], trail: list[str]) -> Any:
    """What a path goes through where the scenario wrote nothing."""
    if trail[:-1] == ["fighters"]:
        raise InputError(f"there is no fighter {quoted(trail[-1])}. {suggest(trail[-1], holder)}")
    if len(trail) < 3:
        return {}
    # A change to one of a creature's inherited spells must keep the others.
    inherited: Any = resolved
    for key in trail:
        inherited = inherited.get(key, {}) if isinstance(inherited, dict) else {}
    return deepcopy(inherited)
