"""The values that `--vary` gives a path: 1..5, 10..60 step 5, 3..18 m, or a list."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from sim import limits
from sim.errors import InputError, located, quoted
from sim.notation.distance import UNITS_A_SQUARE
from sim.notation.text import plain
from sim.scenario.changes import as_toml, parse_changes, plain_data

MOST_VALUES = 1_000
NUMBER = r"[-+]?\d{1,12}(?:\.\d{1,6})?"
MEASURE = rf"({NUMBER}) ?((?!step|by)[a-z]+|%)?"
RANGE = re.compile(rf"{MEASURE} ?\.\. ?{MEASURE}(?: ?(?:step|by|:) ?{MEASURE})?", re.IGNORECASE)
# What lies between commas, but for those in quotes or brackets.
ITEM = re.compile(r'(?:"[^"]*"|\([^()]*\)|\[[^][]*\]|\{[^{}]*\}|[^,])+')
HOW = "Write it like 1..5, 10..60 step 5, 3..18 m, or a list such as parry,dodge."

# "PATH=VALUES", or a mapping from the path to such a text or to the values themselves.
Vary = str | Mapping[str, Any]


class Varied(NamedTuple):
    path: str
    values: list[Any]


def parse_vary(vary: Vary, most: int = MOST_VALUES) -> Varied:
    """One path and its values, in the order given and each once."""
    path, given = split_vary(vary)
    with located(f"--vary {path}"):
        values = read_values(given, most) if isinstance(given, str) else listed(given, most)
        if not values:
            raise InputError(f"there are no values. {HOW}")
    return Varied(path, list({as_toml(value): value for value in values}.values()))


def parse_varies(varies: Vary | Iterable[Vary], most: int = MOST_VALUES) -> dict[str, list[Any]]:
    """The values by path, from one or several of what `parse_vary` takes."""
    found: dict[str, list[Any]] = {}
    for vary in one_by_one(varies):
        path, values = parse_vary(vary, most)
        if path in found:
            raise InputError(f"{quoted(path)} is there twice. Give each path once.", "--vary")
        found[path] = values
    return found


def vary_arguments(varies: Vary | Iterable[Vary], most: int = MOST_VALUES) -> list[str]:
    """The words that ask for the same on the command line."""
    words = []
    for vary in one_by_one(varies):
        path, given = split_vary(vary)
        if isinstance(given, range) and len(given) > 2:
            step = "" if abs(given.step) == 1 else f":{abs(given.step)}"
            given = f"{given[0]}..{given[-1]}{step}"
        if not isinstance(given, str):
            values = parse_vary(vary, most).values
            # TOML has no null, so a list that holds one goes without its brackets.
            given = ",".join(map(as_toml, values)) if None in values else as_toml(values)
        words += ["--vary", f"{path}={given}"]
    return words


def one_by_one(varies: Vary | Iterable[Vary]) -> list[Vary]:
    if isinstance(varies, Mapping):
        return [{path: values} for path, values in varies.items()]
    if isinstance(varies, str) or not isinstance(varies, Iterable):
        return [varies]
    return list(varies)


def split_vary(vary: Vary) -> tuple[str, Any]:
    if isinstance(vary, Mapping) and len(vary) == 1:
        ((path, given),) = vary.items()
        return str(path), given
    path, equals, given = (part.strip() for part in str(vary).partition("="))
    if not isinstance(vary, str) or not equals or not path:
        problem = f"{quoted(vary)} is not PATH=VALUES. Write it like fighters.ogre.hp=20..40."
        raise InputError(problem, "--vary")
    return path, given


def listed(given: Any, most: int) -> list[Any]:
    if not hasattr(given, "__len__") or isinstance(given, Mapping | bytes | set | frozenset):
        raise InputError(f"{quoted(given)} will not do. Give a list, a range or a text like 1..5.")
    # Sliced first: the length of a vast range overflows.
    check_count(len(given[: 10**12] if isinstance(given, range) else given), most)
    return [plain_data(value) for value in given]


def read_values(text: str, most: int) -> list[Any]:
    if len(text) > 20 * limits.TEXT_LENGTH:
        raise InputError(f"this is over {20 * limits.TEXT_LENGTH:,} characters. Shorten it.")
    if text.startswith("["):
        if not isinstance(values := read_value(text), list):
            raise InputError(f"{quoted(text)} is not a list. Put its texts in quotes, as in TOML.")
        return listed(values, most)
    # A range in braces stands for a part of a text, as in "hp < {10..90 step 10}%".
    if inner := re.fullmatch(r"([^{}]*)\{([^{}=]*\.\.[^{}=]*)\}([^{}]*)", text):
        return [f"{inner[1]}{value}{inner[3]}" for value in read_range(inner[2], most)]
    values = []
    for item in filter(None, map(str.strip, ITEM.findall(text))):
        values += read_range(item, most) if re.match(r'[^"]*\.\.', item) else [read_value(item)]
        check_count(len(values), most)
    return with_last_unit(values)


def read_value(text: str) -> Any:
    return parse_changes([f"value={text}"])["value"]


def with_last_unit(values: list[Any]) -> list[Any]:
    """In "3,6,9 m" the unit is that of all three."""
    measure = measure_of(values[-1]) if values else None
    if not measure or not measure[1]:
        return values
    return [with_unit(own, measure[1]) if type(own) in (int, float) else own for own in values]


def read_range(text: str, most: int) -> list[Any]:
    match = RANGE.fullmatch(plain(text))
    if not match:
        raise InputError(f"{quoted(text)} is not a range. {HOW}")
    units = [unit.lower() for unit in match.groups()[1::2] if unit]
    for unit in units:
        if unit != "%" and unit not in UNITS_A_SQUARE:
            raise InputError(f"{quoted(unit)} is not a unit. Use m, ft, squares or none.")
    if len({UNITS_A_SQUARE.get(unit) for unit in units}) > 1:
        raise InputError(f"{quoted(text)} mixes units. Use the same one throughout.")
    unit = units[-1] if units else ""
    first, last = Decimal(match[1]), Decimal(match[3])
    # Distances count in whole squares, so a finer step would play the same fights again.
    step = abs(Decimal(match[5] or str(float(UNITS_A_SQUARE.get(unit, 1)))))
    if not step:
        raise InputError("a step of 0 goes nowhere. Use a greater one.")
    count = int(abs(last - first) / step) + 1
    check_count(count, most)
    numbers = (first + place * step * (1 if last >= first else -1) for place in range(count))
    return [with_unit(int(own) if own == int(own) else float(own), unit) for own in numbers]


def with_unit(number: float, unit: str) -> Any:
    if unit in ("square", "squares"):
        unit = "square" if number == 1 else "squares"
    return number if not unit else f"{number}{'' if unit == '%' else ' '}{unit}"


def measure_of(value: Any) -> tuple[float, str] | None:
    """A value as a number and its unit, "" for none. None if it is neither."""
    if type(value) in (int, float):
        return value, ""
    match = re.fullmatch(MEASURE, plain(value).lower()) if isinstance(value, str) else None
    if not match or (match[2] != "%" and match[2] not in UNITS_A_SQUARE):
        return None
    return float(match[1]), "squares" if UNITS_A_SQUARE.get(match[2]) == 1 else match[2]


def check_count(count: int, most: int) -> None:
    if count > most:
        raise InputError(
            f"that is {count:,} values, over the limit of {most:,}. Take a greater step, "
            "as in 10..60 step 5."
        )
