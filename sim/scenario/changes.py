"""Dotted changes: the one way to alter anything in a scenario."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from sim.errors import InputError, located, quoted, suggest
from sim.scenario.complaints import known_keys
from sim.scenario.inheritance import fill_in, game_of

Changes = Mapping[str, Any] | Iterable[str]
# Typed as a value, this removes the key. "none" is itself a value of some keys.
REMOVE = "null"


def parse_changes(settings: Iterable[str]) -> dict[str, Any]:
    """From "PATH=VALUE" texts. A value is read as TOML if it can be, and else as text."""
    changes: dict[str, Any] = {}
    for setting in settings:
        path, equals, text = (part.strip() for part in setting.partition("="))
        if not equals or not path:
            problem = f"{quoted(setting)} is not PATH=VALUE. Write it like fighters.ogre.hp=40."
            raise InputError(problem, "--set")
        try:
            changes[path] = tomllib.loads(f"value = {text}")["value"]
        except (ValueError, RecursionError):
            changes[path] = None if text == REMOVE else text
    return changes


def as_mapping(changes: Changes) -> Mapping[str, Any]:
    if isinstance(changes, Mapping):
        return changes
    return parse_changes([changes] if isinstance(changes, str) else changes)


def as_settings(changes: Changes) -> list[str]:
    """As "PATH=VALUE" texts, which `parse_changes` reads back."""
    return [f"{path}={as_typed(value)}" for path, value in as_mapping(changes).items()]


def as_typed(value: Any) -> str:
    """A value as it is typed after "=": in TOML, but a text that needs no quotes has none."""
    value = plain_data(value)
    bare = isinstance(value, str) and value and parse_changes([f"a={value}"])["a"] == value
    return value if bare else as_toml(value)


def as_toml(value: Any) -> str:
    if value is None:
        return REMOVE
    if isinstance(value, dict):
        pairs = (f"{as_toml(str(key))} = {as_toml(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    return json.dumps(
        value, ensure_ascii=False, default=lambda own: getattr(own, "__name__", str(own))
    )


def apply_changes(written: Mapping[str, Any], changes: Changes, folder: Path) -> dict[str, Any]:
    """A copy of a scenario as written, changed. None removes a key."""
    changed: dict[str, Any] = plain_data(written)
    changes = as_mapping(changes)
    # Giving a side to an unknown name adds a fighter; any other change to one is a misspelling.
    for path in sorted(changes, key=lambda path: not adds_fighter(changed, changes, str(path))):
        with located(str(path)):
            set_path(changed, str(path), plain_data(changes[path]), folder)
    return changed


def adds_fighter(written: dict[str, Any], changes: Mapping[str, Any], path: str) -> bool:
    match = re.fullmatch(r"fighters\.([^.]+)\.side", path)
    fighters = written.get("fighters")
    unknown = match and isinstance(fighters, dict) and match[1] not in fighters
    return bool(unknown and match and f"fighters.{match[1]}" not in changes)


def plain_data(value: Any) -> Any:
    """A deep copy, in which tuples and NumPy's values, as notebooks give them, are Python's own."""
    if isinstance(value, Mapping):
        return {key: plain_data(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain_data(item) for item in value]
    return value.tolist() if hasattr(value, "tolist") else value


def set_path(written: dict[str, Any], path: str, value: Any, folder: Path) -> None:
    holder: Any = written
    trail: list[str] = []
    key, path = split_key(holder, path)
    while path:
        trail.append(str(key))
        if isinstance(holder, dict) and key not in holder:
            if trail[:-1] == ["fighters"] and path != "side":
                cure = suggest(key, map(str, holder))
                raise InputError(
                    f"there is no fighter {quoted(key)}. {cure} To add one, set its side."
                )
            holder[key] = inherited(written, trail, folder)
        holder = holder[key]
        key, path = split_key(holder, path)
    if value is not None:
        holder[key] = value
    elif isinstance(holder, list) or key in holder:
        del holder[key]
    elif key not in (known := known_keys(game_of(written).schema)):
        raise InputError(f"there is no such key to remove. {suggest(key, known, 'Check it.')}")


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
    if in_quotes := re.fullmatch(r'"([^"]*)"(?:\.(.*))?', path):
        return in_quotes[1], in_quotes[2] or ""
    for key in sorted(map(str, holder), key=len, reverse=True):
        if path == key or path.startswith(f"{key}."):
            return key, path[len(key) + 1 :]
    return first, rest


def inherited(written: dict[str, Any], trail: list[str], folder: Path) -> Any:
    """What a path goes through where nothing was written: one changed spell keeps the others."""
    found: Any = fill_in(written, folder) if len(trail) > 2 or trail[:-1] == ["summons"] else {}
    for key in trail:
        found = found.get(key, {}) if isinstance(found, dict) else {}
    return plain_data(found)
