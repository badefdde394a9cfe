"""The `bestiary` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import sim
from sim.cli import options as o
from sim.cli.printing import print_document, print_json


def bestiary(
    file: Annotated[
        Path | None,
        Argument(metavar="FILE", help="CSV, TSV, xlsx, YAML, JSON, or stat blocks as text."),
    ] = None,
    name: Annotated[
        str | None, Argument(metavar="NAME", help="A creature to show in full.")
    ] = None,
    search: Annotated[
        str | None, Option(metavar="WORDS", help="Only those whose names hold these words.")
    ] = None,
    cr: Annotated[
        str | None,
        Option("--cr", metavar="RANGE", help="Only these challenge ratings: 3, 1/2, 1..5 or 10.."),
    ] = None,
    as_json: o.Json = False,
) -> None:
    """List the creatures of a bestiary, or show how one is read.

    With no file, look in the starter roster.
    """
    found = sim.bestiary(file, name, search=search, cr=cr)
    if as_json:
        print_json(found.to_dict())
    else:
        print_document(found._document())
