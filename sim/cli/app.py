"""The commands."""

import io
import json
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from pathlib import Path
from typing import Annotated, Any

from rich.console import Console, RenderableType
from typer import Argument, Exit, Option, Typer

from sim import api
from sim.cli import options as o
from sim.errors import AuditError, InputError, quoted
from sim.reports.batch_summary import render_summary
from sim.reports.catalogue import render_actions, render_rulings
from sim.reports.odds import render_questions
from sim.reports.sheets import render_scenario
from sim.reports.terminal import not_simulated
from sim.reports.wording import printable
from sim.results.batch import Batch
from sim.version import VERSION

app = Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def print_version(asked: bool) -> None:
    if asked:
        print(f"segsim {VERSION}")
        raise Exit


@app.callback()
def segsim(
    version: Annotated[
        bool, Option("--version", callback=print_version, help="Print the version.")
    ] = False,
) -> None:
    """Who wins, and why: combat balance for house rules in which actions take segments.

    Try:  segsim duel Ogre "3 Wolf"
    """


@app.command()
def run(
    file: o.File,
    fights: o.Fights = None,
    seed: o.Seed = None,
    changes: o.Changes = None,
    ruleset: o.Ruleset = None,
    workers: o.Workers = None,
    precision: o.Precision = None,
    clock: o.Clock = "batch",
    out: o.Out = None,
    overwrite: o.Overwrite = False,
    as_json: o.Json = False,
) -> None:
    """Play a scenario many times, and say who wins."""
    batch = api.run(
        file, fights, seed=seed, set=changes or (), ruleset=ruleset, workers=workers,
        precision=precision, clock=clock, out=out, overwrite=overwrite,
    )  # fmt: skip
    print_batch(batch, as_json, out)


@app.command()
def duel(
    a: Annotated[str, Argument(metavar="A", help='Side a, such as "Ogre".')],
    b: Annotated[str, Argument(metavar="B", help='Side b, such as "3 Wolf" or "2 Orc + Goblin".')],
    bestiary: Annotated[
        Path | None,
        Option(metavar="FILE", help="A CSV of creatures, tried before the starter roster."),
    ] = None,
    distance: Annotated[
        str | None, Option(metavar="TEXT", help='How far apart they start: "9 m" unless told.')
    ] = None,
    fights: o.Fights = None,
    seed: o.Seed = None,
    changes: o.Changes = None,
    ruleset: o.Ruleset = None,
    workers: o.Workers = None,
    precision: o.Precision = None,
    clock: o.Clock = "batch",
    out: o.Out = None,
    overwrite: o.Overwrite = False,
    as_json: o.Json = False,
) -> None:
    """Play creatures against each other by name.

    Put a side of several words in quotes:  segsim duel Ogre "3 Wolf"
    """
    batch = api.duel(
        a, b, fights, bestiary=bestiary, distance=distance, seed=seed, set=changes or (),
        ruleset=ruleset, workers=workers, precision=precision, clock=clock, out=out,
        overwrite=overwrite,
    )  # fmt: skip
    print_batch(batch, as_json, out)


@app.command()
def replay(
    file: Annotated[
        Path, Argument(metavar="FILE", help="A scenario, or a folder of stored results.")
    ],
    fight: Annotated[int, Option(metavar="K", help="The fight's number, from 0.")] = 0,
    seed: o.Seed = None,
    changes: o.Changes = None,
    ruleset: o.Ruleset = None,
    as_json: o.Json = False,
) -> None:
    """Tell one fight of a batch, with its rolls."""
    told = api.replay(file, fight, seed=seed, set=changes or (), ruleset=ruleset)
    if seed is None and not file.is_dir():
        tell(f"Drew the seed {told.seed}. To see a fight of an earlier batch, give its --seed.")
    if as_json:
        print_json(told.to_dict())
        return
    print(told.narration)
    if told.scenario.not_simulated:
        print_rich(not_simulated(told.scenario.not_simulated))


@app.command()
def show(
    folder: Annotated[Path, Argument(metavar="DIR", help="A folder that --out wrote.")],
    as_json: o.Json = False,
) -> None:
    """Print stored results again."""
    print_batch(api.show(folder), as_json, None)


@app.command()
def new(
    file: Annotated[
        Path | None, Argument(metavar="[FILE]", help="Where to write it; else it is printed.")
    ] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace the file if it exists.")
    ] = False,
    as_json: o.Json = False,
) -> None:
    """Write a commented scenario to start from."""
    template = api.new(file, overwrite=overwrite)
    if as_json:
        print_json({"file": str(file) if file else None, "text": template})
    else:
        print(printable(f"Wrote {file}. Next: segsim run {file}") if file else template.rstrip())


@app.command()
def check(
    file: o.File, changes: o.Changes = None, ruleset: o.Ruleset = None, as_json: o.Json = False
) -> None:
    """Validate a scenario, and print its sheets as understood."""
    print_either(api.check(file, set=changes or (), ruleset=ruleset), as_json, render_scenario)


@app.command()
def actions(as_json: o.Json = False) -> None:
    """List the actions and their durations."""
    print_either({"actions": api.actions()}, as_json, lambda all: render_actions(all["actions"]))


@app.command()
def rules(as_json: o.Json = False) -> None:
    """List the rulings, with their choices and reasons."""
    print_either({"rules": api.rules()}, as_json, lambda all: render_rulings(all["rules"]))


# An unknown option is let through, since a roll may begin with a minus sign.
@app.command(context_settings={"ignore_unknown_options": True})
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
    as_json: o.Json = False,
) -> None:
    """Work out the exact odds of a roll or a trial.

    With no question, list what can be asked.
    """
    for word in words or ():
        if word.startswith(("--", "-n")):
            raise InputError(f"odds has no option {quoted(word)}. Use --with, --plot or --json.")
    if not (words or inputs or plot):
        print_either(api.odds(), as_json, render_questions)
        return
    answer = api.odds(" ".join(words or ()), inputs or (), plot=plot)
    if plot is not None:
        tell(f"Drew {plot}")
    if as_json:
        print_json(answer.to_dict())
    else:
        print_rich(answer)


def print_batch(batch: Batch, as_json: bool, out: Path | None) -> None:
    if out is not None:
        tell(f"Stored in {out}")
    print_either(batch.to_dict(), as_json, render_summary)


def print_either(
    content: dict[str, Any], as_json: bool, render: Callable[[dict[str, Any]], RenderableType]
) -> None:
    if as_json:
        print_json(content)
    else:
        print_rich(render(content))


def print_json(content: dict[str, Any]) -> None:
    print(json.dumps(content, indent=2))


def print_rich(content: RenderableType) -> None:
    Console(markup=False, highlight=False, emoji=False).print(content)


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


def run_command() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that lacks a character shows a stand-in, rather than losing the results.
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="segsim")
    except InputError as error:
        tell(f"segsim: {error}")
        sys.exit(2)
    except AuditError as error:
        tell(f"segsim: {error}")
        sys.exit(1)
    except BrokenExecutor:
        tell(
            "segsim: a worker process died. Run the batch again, "
            "with fewer --workers if memory is short."
        )
        sys.exit(1)
