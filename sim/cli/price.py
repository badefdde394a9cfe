"""The `price` command."""

from typing import Annotated, Any

from typer import Option

import sim
from sim.cli.options import File, read_count, study_command

Fights = Annotated[
    int | None,
    Option(
        "-n",
        "--fights",
        metavar="FIGHTS",
        parser=read_count,
        help="Fights for each price: 20,000 for a duel and fewer for a crowd, unless told.",
    ),
]
Side = Annotated[
    str | None, Option(metavar="NAME", help="Whose sheets to price: the first side unless told.")
]
Fighter = Annotated[str | None, Option(metavar="NAME", help="Price this sheet alone.")]
Step = Annotated[int, Option(metavar="N", help="The units to add to each number.")]


@study_command
def price(
    file: File,
    fights: Fights = None,
    side: Side = None,
    fighter: Fighter = None,
    step: Step = 1,
    **options: Any,
) -> "sim.Prices":
    """Find what each number, segment, mechanic and line of tactics is worth."""
    return sim.price(file, fights, side=side, fighter=fighter, step=step, **options)
