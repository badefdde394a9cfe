"""YAML and JSON: a list of creatures, or a table of them by name, each with keys and subkeys."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from sim.errors import InputError, quoted
from sim.importers import limits
from sim.importers.entry import UNSAID
from sim.importers.gathering import attack_line
from sim.importers.headers import IGNORED, Column, column_of
from sim.importers.records import Record, Values, broken, tidy
from sim.importers.sheets import Tally
from sim.notation.text import unaccented
from sim.yamlfile import load_yaml

# Subkeys that hold the value of the key above them.
OWN_VALUE = ("valeur", "value", "total", "normal")
ATTACK_PARTS = {
    "name": "weapon", "melee": "weapon", "attack_bonus": "bonus", "damage": "damage",
    "critical": "critical", "creature_type": "touch", "touch_ac": "touch",
}  # fmt: skip
NAME_LINE = re.compile(r"^(?:- |  )(?:nom|name) ?: +([^\W\d][^\n#:]*)\n(?!\s*\n|   )", re.I | re.M)
ITEM = re.compile(r"^-(?=\s)", re.M)
# What ties the items of a list to each other or to something else: an anchor, or a line at the
# margin that starts no item.
TIED = re.compile(r"[-:\[{,] *&\S|\n[^-#\s]|\n-\S")


def check_size(text: str) -> None:
    """Before parsing, since a value takes far more memory than the mark that parts it."""
    Tally().add(cells=sum(map(text.count, ",\n[{")))


def read_json(text: str) -> Iterator[Record]:
    check_size(text)
    try:
        return records_in(json.loads(text, parse_int=str, parse_float=str))
    except json.JSONDecodeError as error:
        problem = f"this is not valid JSON ({error.msg}). Check the commas and the quotes."
        raise InputError(problem, f"line {error.lineno}") from None
    except RecursionError:
        raise InputError("its lists and tables are nested too deeply. Flatten them.") from None


def read_yaml(text: str) -> Iterator[Record]:
    """A plain list is parsed an item at a time, when asked for. So a bad item spoils no other."""
    check_size(text)
    first = ITEM.search(text)
    preamble = text[: first.start()] if first else text
    if not first or re.search(r"^(?!---\s*$) *[^#\s]", preamble, re.M):
        return records_in(load_yaml(text))
    if TIED.search(text, first.start()):
        return records_in(load_yaml(text))
    return items_of(text, first.start())


def items_of(text: str, start: int) -> Iterator[Record]:
    line = text.count("\n", 0, start) + 1
    while start < len(text):
        following = ITEM.search(text, start + 1)
        end = following.start() if following else len(text)
        yield item_record(text[start:end], line)
        line += text.count("\n", start, end)
        start = end


def item_record(item: str, line: int) -> Record:
    place = f"line {line}"
    if item.startswith("- ") and item[2:3].strip() and (named := NAME_LINE.search(item)):
        return Record(tidy(named[1]), place, lambda: values_of(parsed_item(item, line)))
    try:
        return record_of(parsed_item(item, line), place)
    except InputError as error:
        return broken("", place, error.problem)


def parsed_item(item: str, line: int) -> object:
    try:
        return load_yaml(item)[0]
    except InputError as error:
        within = error.place.removeprefix("line ")
        at = line + int(within) - 1 if within.isdecimal() else line
        raise InputError(f"at line {at}, {error.problem}") from None


def records_in(content: object) -> Iterator[Record]:
    if isinstance(content, dict) and not is_creature(content):
        lists = [value for value in content.values() if isinstance(value, list) and value]
        tables = [value for value in content.values() if isinstance(value, dict)]
        if any(map(is_creature, tables)):
            return (record_of(keys, f"key {quoted(name)}", name) for name, keys in content.items())
        inner: list[object] = [own for own in lists if any(map(is_creature, own))]
        inner += [own for own in tables if any(map(is_creature, own.values()))]
        if len(inner) == 1:
            return records_in(inner[0])
        content = [item for own in inner if isinstance(own, list) for item in own]
    items = content if isinstance(content, list) else [content] * isinstance(content, dict)
    return (record_of(item, f"entry {number}") for number, item in enumerate(items, start=1))


def is_creature(keys: object) -> bool:
    first = islice(keys, limits.COLUMNS) if isinstance(keys, dict) else ()
    return any(column_of(key).field in ("hp", "ac") for key in first)


def record_of(keys: object, place: str, name: str = "") -> Record:
    if isinstance(keys, dict):
        columns = map(column_of, islice(keys, limits.COLUMNS))
        names = [
            (own, value)
            for own, value in zip(columns, keys.values(), strict=False)
            if own.field == "name"
        ]
        if names:
            name = as_text(min(names, key=lambda named: named[0].gives_way)[1])
    return Record(tidy(name), place, partial(values_of, keys))


def values_of(keys: object) -> Values:
    if not isinstance(keys, dict):
        raise InputError("it has no keys. Give it a name, hp, ac and an attack.")
    pairs = (pair for key, value in keys.items() for pair in flattened(column_of(key), value))
    # One past the limit is enough to have it refused.
    return list(islice(pairs, limits.COLUMNS + 1))


def flattened(column: Column, value: object, depth: int = 0) -> Iterator[tuple[Column, str]]:
    if column.field in ("melee", "ranged", "full_attack") and not groups_attacks(value):
        yield from attacks_in(column, value if isinstance(value, list) else [value])
    elif not isinstance(value, dict) or column.field in WHOLE or depth > 3:
        yield column, as_text(value)
    else:
        for key, inner in value.items():
            yield from flattened(column_under(column, key), inner, depth + 1)


# Their subkeys are words of the value, as in `resist: {fire: 10}`.
WHOLE = (IGNORED, "skills", "resist", "senses", "spells", "special_attacks")


def groups_attacks(value: object) -> bool:
    return isinstance(value, dict) and bool({"melee", "ranged"} & set(map(unaccented, value)))


def column_under(parent: Column, key: str) -> Column:
    if unaccented(key) in OWN_VALUE:
        return parent
    joined = column_of(f"{parent.header} {key}")
    # A key that only groups others, such as "saves", says nothing of them.
    groups = parent.field in ("", "saves", "scores", "special_abilities") or parent.gives_way
    if not joined.field and groups and column_of(key).field not in ("name", "creature_type"):
        return replace(column_of(key), header=joined.header)
    return joined


def attacks_in(column: Column, attacks: list[Any]) -> Iterator[tuple[Column, str]]:
    lines = []
    for attack in attacks:
        if not isinstance(attack, dict):
            lines.append(as_text(attack))
            continue
        parts = {"weapon": "", "bonus": "", "damage": ""}
        for key, value in attack.items():
            part = "bonus" if unaccented(key) == "bonus" else ATTACK_PARTS.get(column_of(key).field)
            text = as_text(value, "/" if part == "bonus" else ", ")
            if part == "touch" and unaccented(text) in ("contact", "touch", "yes"):
                parts[part] = "contact" if column.language == "fr" else "touch"
            elif part and part != "touch":
                parts[part] = text
            elif value is not False:
                yield Column(f"{column.header} {key}"[:80]), text
        lines.append(attack_line(**parts))
    yield column, UNSAID.join(filter(None, lines))


def as_text(value: object, between: str = ", ", depth: int = 0) -> str:
    if value is None or depth > 5:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return between.join(as_text(item, between, depth + 1) for item in value)
    if isinstance(value, dict):
        pairs = (f"{key} {as_text(inner, between, depth + 1)}" for key, inner in value.items())
        return between.join(pairs)
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
