"""The command line: its commands, and how it ends."""

import io
import sys
from importlib import import_module
from typing import Annotated

from typer import Exit, Option, Typer

from sim.batch.launching import LAUNCHER
from sim.cli.printing import tell
from sim.errors import AuditError, InputError, WorkerError
from sim.version import VERSION

# Each command is the function of its name in a module of this package.
COMMANDS = {
    "run": "batches", "duel": "batches", "replay": "batches", "show": "batches",
    "new": "lookups", "examples": "lookups", "check": "lookups", "bestiary": "bestiary",
    "compare": "compare", "sweep": "sweep", "matrix": "matrix", "price": "price",
    "rulings": "rulings", "tune": "tune", "exploit": "exploit", "verify": "verify",
    "report": "report",
    "odds": "lookups", "actions": "lookups", "rules": "lookups", "schema": "schema",
}  # fmt: skip
# A roll may begin with a minus sign, so `odds` lets unknown options through.
SETTINGS = {"odds": {"ignore_unknown_options": True}}


def print_version(asked: bool) -> None:
    if asked:
        print(f"segsim {VERSION}")
        raise Exit


def segsim(
    version: Annotated[
        bool, Option("--version", callback=print_version, help="Print the version.")
    ] = False,
) -> None:
    """Who wins, and why: combat balance for house rules in which actions take segments.

    Try:  segsim duel Ogre "3 Wolf"
    """


def build_app(asked: str) -> Typer:
    """Only the command asked for is imported, so that it starts sooner."""
    app = Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
        callback=segsim,
    )
    for name in [asked] if asked in COMMANDS else COMMANDS:
        command = getattr(import_module(f"sim.cli.{COMMANDS[name]}"), name)
        app.command(name, context_settings=SETTINGS.get(name))(command)
    return app


def run_command() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that lacks a character shows a stand-in, rather than losing the results.
        sys.stdout.reconfigure(errors="replace")
    LAUNCHER.may_fork = True
    try:
        build_app("".join(sys.argv[1:2]))(prog_name="segsim")
    except InputError as error:
        tell(f"segsim: {error}")
        sys.exit(2)
    except (AuditError, WorkerError) as error:
        tell(f"segsim: {error}")
        sys.exit(1)
