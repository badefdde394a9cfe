"""Reading a scenario file: TOML, JSON or YAML, with the same keys."""

import json
import tomllib
from pathlib import Path
from typing import Any

from sim import limits
from sim.errors import InputError, located, quoted
from sim.textfile import read_text


def read_scenario_file(path: Path) -> dict[str, Any]:
    text = read_text(path, limits.SCENARIO_BYTES)
    parse = {".json": parse_json, ".yaml": parse_yaml, ".yml": parse_yaml}
    with located(file=str(path)):
        try:
            content = parse.get(path.suffix.lower(), parse_toml)(text)
        except InputError:
            raise
        except (RecursionError, ValueError):
            raise InputError("a value is too long or too deeply nested. Simplify it.") from None
        if not isinstance(content, dict):
            raise InputError("this holds no table of keys. `segsim new` writes an example.")
    return content


def parse_toml(text: str) -> object:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        fault, _, place = str(error).removesuffix(")").rpartition(" (at ")
        cure = "Put text in quotes, close every quote and bracket, and give each key once."
        raise InputError(f"this is not valid TOML ({fault}). {cure}", place) from None


def parse_json(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        problem = f"this is not valid JSON ({error.msg}). Check the quotes, commas and brackets."
        raise InputError(problem, f"line {error.lineno}, column {error.colno}") from None


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise InputError(f"the key {quoted(key)} is given twice. Keep one.")
        table[key] = value
    return table


def parse_yaml(text: str) -> object:
    import yaml

    class Loader(yaml.SafeLoader):
        def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
            pairs = [
                (str(key.value), self.construct_object(value, True)) for key, value in node.value
            ]
            return without_repeats(pairs)

    try:
        for event in yaml.parse(text):
            # A few aliases can stand for more values than memory holds.
            if isinstance(event, yaml.AliasEvent):
                raise InputError(f"aliases are not read. Write out *{event.anchor} in full.")
        return yaml.load(text, Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        fault = getattr(error, "problem", None) or "a character that it does not allow"
        problem = f"this is not valid YAML ({fault}). Check the indentation and the quotes."
        raise InputError(problem, f"line {mark.line + 1}" if mark else "") from None
