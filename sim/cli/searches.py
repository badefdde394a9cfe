"""The options of the two studies that search: `tune` and `exploit`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sim.cli.options import read_count
from sim.errors import InputError


def read_budget(text: str) -> int:
    try:
        return read_count(text)
    except InputError as error:
        raise InputError(error.problem, "--budget") from None


Budget = Annotated[
    int | None,
    Option(
        metavar="FIGHTS",
        parser=read_budget,
        help="The most fights for the search. Unless told, it suits the scenario's size.",
    ),
]
FreshFights = Annotated[
    int | None,
    Option(
        "-n",
        "--fights",
        metavar="FIGHTS",
        parser=read_count,
        help="Fresh fights on which to measure what was found, beyond the budget.",
    ),
]
Write = Annotated[
    Path | None,
    Option(metavar="FILE", help="Write the changed scenario."),
]
