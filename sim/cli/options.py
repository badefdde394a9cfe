"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

File = Annotated[Path, Argument(metavar="FILE", help="A scenario: TOML, JSON or YAML.")]
Fights = Annotated[
    int | None,
    Option(
        "-n",
        "--fights",
        metavar="FIGHTS",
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
    str | None, Option(metavar="NAME", help="house or d20, in place of the scenario's.")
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
