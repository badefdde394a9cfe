"""The `matrix` command."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import sim
from sim.cli.options import read_count, study_command

Roster = Annotated[
    Path | None,
    Argument(metavar="FILE", help="A scenario or a bestiary; the starter roster if left out."),
]
Fights = Annotated[
    int | None,
    Option(
        "-n",
        "--fights",
        metavar="FIGHTS",
        parser=read_count,
        help="Fights for each pair and distance: up to 10,000, by the roster's size, unless told.",
    ),
]
Search = Annotated[
    str | None, Option(metavar="WORDS", help="Only those whose names hold these words.")
]
Rating = Annotated[
    str | None,
    Option("--cr", metavar="RANGE", help="Only these challenge ratings, such as 1/2, 3 or 1..5."),
]
Distances = Annotated[
    list[str] | None,
    Option("--distance", metavar="LENGTH", help='How far apart they start, as "9 m". Repeatable.'),
]
RatingsPlot = Annotated[
    Path | None,
    Option(metavar="FILE", help="Draw the ratings against challenge rating or price."),
]


@study_command
def matrix(
    file: Roster = None,
    fights: Fights = None,
    search: Search = None,
    cr: Rating = None,
    distance: Distances = None,
    plot_ratings: RatingsPlot = None,
    **options: Any,
) -> "sim.Matrix":
    """Play everyone in a roster against everyone, and rate them."""
    return sim.matrix(
        file,
        fights,
        search=search,
        cr=cr,
        distance=distance or (),
        plot_ratings=plot_ratings,
        **options,
    )
