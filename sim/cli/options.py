"""Options that several commands share."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.errors import InputError, quoted


def read_count(text: str) -> int:
    """20000, 20,000, 20_000 or 2e4."""
    if match := re.fullmatch(r"(-?\d{1,15}|\d{1,3}(?:[,_]\d{3}){1,5})(?:e(\d\d?))?", text.strip()):
        return int(match[1].replace(",", "") + "0" * int(match[2] or 0))
    raise InputError(f"{quoted(text)} will not do. Write a whole number, such as 20000.", "-n")


File = Annotated[Path, Argument(metavar="FILE", help="A scenario: TOML, JSON or YAML.")]
Fights = Annotated[
    int | None,
    Option(
        "-n",
        "--fights",
        metavar="FIGHTS",
        parser=read_count,
        help="Fights to play: 10,000 unless told. With --precision, the most.",
    ),
]
Seed = Annotated[
    int | None, Option(metavar="S", help="The same seed gives the same fights. Drawn unless told.")
]
Changes = Annotated[
    list[str] | None,
    Option(
        "--set",
        metavar="PATH=VALUE",
        help="Change a value, such as fighters.ogre.hp=40. Repeatable.",
    ),
]
Ruleset = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="house, d20, rounds, percentile or threshold, in place of the scenario's.",
    ),
]
Workers = Annotated[
    int | None, Option(metavar="N", help="Processes to use: every core unless told.")
]
Precision = Annotated[
    str | None,
    Option(metavar="PERCENT", help="Play until every win rate is known to this, such as 0.5%."),
]
Clock = Annotated[
    str, Option(metavar="batch|simpy", help="Both play the same fights; batch is faster.")
]
Out = Annotated[
    Path | None, Option(metavar="DIR", help="Store the results, with a row for each fight.")
]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace what was stored there before.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
