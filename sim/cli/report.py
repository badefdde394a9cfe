"""The command that writes the HTML report."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import sim
from sim.cli import options as o
from sim.cli.printing import print_json
from sim.render.wording import printable


def report(
    folder: Annotated[Path, Argument(metavar="DIR", help="A folder that --out wrote.")],
    html: Annotated[Path, Option(metavar="FILE", help="The page to write.")],
    overwrite: o.Overwrite = False,
    as_json: o.Json = False,
) -> None:
    """Write stored results as one web page, with fights to watch."""
    file = sim.report(folder, html, overwrite=overwrite)
    if as_json:
        print_json({"html": str(file), "bytes": file.stat().st_size})
    else:
        print(printable(f"Wrote {file}. Open it in a browser, or send it: it needs no other file."))
