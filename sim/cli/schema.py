"""The command that prints the JSON Schema of scenarios."""

from typing import Annotated

from typer import Option

import sim
from sim.cli.printing import print_json


def schema(
    ruleset: Annotated[
        str | None,
        Option(
            metavar="NAME", help="house, d20, rounds, percentile or threshold: all unless told."
        ),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="It is JSON with or without this.")] = False,
) -> None:
    """Print the JSON Schema of scenarios, for an editor.

    Try:  segsim schema > scenario.schema.json
    """
    print_json(sim.schema(ruleset=ruleset))
