"""Reading a scenario file: TOML, JSON or YAML, with the same keys."""

import json
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from sim import limits
from sim.errors import InputError, located, quoted
from sim.scenario.mending import check_dotted_keys, mended_json, mended_toml, without_fence
from sim.scenario.schema.spelling import SPACING
from sim.textfile import read_text
from sim.yamlfile import load_yaml

# By a phrase of tomllib's complaint.
TOML_CURES = {
    "overwrite": "This key is given twice. Keep one.",
    "Duplicate": "This key is given twice. Keep one.",
    "twice": "This table is given twice. Merge the two, or rename one.",
    "'\\'": "In a path, write / for each backslash.",
    "hex value": "In a path, write / for each backslash.",
    "Expected '='": (
        'Write key = value, and quote a key with spaces: "magic missile" = 3. '
        "If this is YAML, end the file's name with .yaml."
    ),
    "Expected ']'": 'Put a name with spaces in quotes, as in [fighters."town guard"].',
    "Expected newline": 'Put all of a text in quotes, as in "4,5 m", and no comma in a number.',
}


def read_scenario_file(path: Path) -> dict[str, Any]:
    text = without_fence(read_text(path, limits.SCENARIO_BYTES))
    with located(file=str(path)):
        if "\0" in text or text.startswith("{\\rtf"):
            raise InputError("this is not plain text. Save it as text, in TOML, JSON or YAML.")
        try:
            content = parser_for(path, text)(text)
        except InputError:
            raise
        except (RecursionError, ValueError):
            raise InputError("a value is too long or too deeply nested. Simplify it.") from None
        if not isinstance(content, dict):
            raise InputError("this holds no table of keys. `segsim new` writes an example.")
    # The manifest of stored results holds their scenario in full.
    stored = content.get("scenario") if content.get("format") == "segsim results" else None
    return stored if isinstance(stored, dict) else content


def parser_for(path: Path, text: str) -> Callable[[str], object]:
    """Notepad saves fight.yaml as fight.yaml.txt."""
    suffix = Path(path.name.lower().removesuffix(".txt")).suffix
    if suffix in (".yaml", ".yml"):
        return parse_yaml
    # No TOML starts with a brace.
    return parse_json if suffix == ".json" or text.lstrip().startswith("{") else parse_toml


def parse_toml(text: str) -> dict[str, Any]:
    check_dotted_keys(text)
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(text)
    try:
        return tomllib.loads(mended_toml(text))
    except tomllib.TOMLDecodeError as error:
        fault, _, place = str(error).removesuffix(")").rpartition(" (at ")
        cures = [cure for phrase, cure in TOML_CURES.items() if phrase in fault]
        cure = cures[0] if cures else "Put text in quotes, and close every quote and bracket."
        line = re.match(r"line (\d+)", place)
        problem = f"this is not valid TOML ({fault[:200]}). {cure}"
        raise at_line(problem, text, int(line[1])) if line else InputError(problem, place) from None


def parse_json(text: str) -> object:
    with suppress(json.JSONDecodeError):
        return load_json(text)
    try:
        return load_json(mended_json(text))
    except json.JSONDecodeError as error:
        problem = f"this is not valid JSON ({error.msg}). Check the quotes, commas and brackets."
        raise at_line(problem, text, error.lineno) from None


def load_json(text: str) -> object:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for key, value in pairs:
            if key in table:
                problem = f"the key {quoted(key)} is given twice. Keep one."
                raise InputError(problem, place_of_fault(text, problem))
            table[key] = value
        return table

    return json.loads(text, object_pairs_hook=without_repeats)


def place_of_fault(text: str, problem: str) -> str:
    """The json module keeps no lines, but JSON is also YAML, whose reader does."""
    try:
        load_yaml(text.replace("\t", " "))
    except InputError as error:
        return error.place if error.problem == problem else ""
    return ""


def parse_yaml(text: str) -> object:
    # YAML would take a no-break space in the indentation as part of the key.
    return load_yaml(text.translate(SPACING))


def at_line(problem: str, text: str, number: int) -> InputError:
    line = "".join(text.split("\n")[number - 1 : number]).strip()
    return InputError(
        f"{problem}\n    {line}" if 0 < len(line) <= 200 else problem, f"line {number}"
    )
