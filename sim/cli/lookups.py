"""The commands that play no fight."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import sim
from sim.cli import options as o
from sim.cli.printing import print_either, print_json, printing_first
from sim.errors import InputError, quoted
from sim.render.document import Document
from sim.render.odds import render_questions
from sim.render.sheets import scenario_document
from sim.render.wording import printable


def new(
    file: Annotated[
        Path | None, Argument(metavar="FILE", help="Where to write it; else it is printed.")
    ] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace the file if it exists.")
    ] = False,
    as_json: o.Json = False,
) -> None:
    """Write a commented scenario to start from."""
    template = sim.new(file, overwrite=overwrite)
    if as_json:
        print_json({"file": str(file) if file else None, "text": template})
    else:
        print(printable(f"Wrote {file}. Next: segsim run {file}") if file else template.rstrip())


def examples(
    folder: Annotated[
        Path | None, Argument(metavar="DIR", help="Where to copy them; else they are listed.")
    ] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace files of the same names.")
    ] = False,
    as_json: o.Json = False,
) -> None:
    """List the example scenarios, or copy them to a folder."""
    titles = sim.examples(folder, overwrite=overwrite)
    if as_json:
        print_json({"folder": str(folder) if folder else None, "examples": titles})
        return
    width = max(map(len, titles))
    for name, title in titles.items():
        print(f"{name:{width}}  {title}")
    copied = f"Copied to {folder}. Next: segsim run {Path(folder or '', 'watch.toml')}"
    print("\n" + printable(copied if folder else "To copy them: segsim examples scenarios"))


def check(
    file: o.File, changes: o.Changes = None, ruleset: o.Ruleset = None, as_json: o.Json = False
) -> None:
    """Validate a scenario, and print its sheets as understood."""
    checked = sim.check(file, set=changes or (), ruleset=ruleset)
    print_either(checked, as_json, scenario_document(checked))


def actions(as_json: o.Json = False) -> None:
    """List the actions and their durations."""
    print_either({"actions": sim.actions()}, as_json, sim.actions()._document())


def rules(as_json: o.Json = False) -> None:
    """List the rulings, with their choices and reasons."""
    print_either({"rules": sim.rules()}, as_json, sim.rules()._document())


def odds(
    words: Annotated[
        list[str] | None,
        Argument(metavar="QUESTION", help='A roll, such as "d20+7 vs 15", or a trial\'s name.'),
    ] = None,
    inputs: Annotated[
        list[str] | None,
        Option("--with", metavar="NAME=VALUE", help="An input, such as rank=2. Repeatable."),
    ] = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw the distribution: PNG, SVG or PDF.")
    ] = None,
    overwrite: o.Overwrite = False,
    as_json: o.Json = False,
) -> None:
    """Work out the exact odds of a roll or a trial.

    With no question, list what can be asked.
    """
    for word in words or ():
        if word.startswith(("--", "-n")):
            raise InputError(f"odds has no option {quoted(word)}. Use --with, --plot or --json.")
    if not (words or inputs or plot):
        print_either(sim.odds(), as_json, Document(body=render_questions(sim.odds())))
        return
    with printing_first(as_json, None, plot):
        sim.odds(" ".join(words or ()), inputs or (), plot=plot, overwrite=overwrite)
