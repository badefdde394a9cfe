"""Finding a ruleset by its name."""

from importlib import import_module
from typing import TYPE_CHECKING

from sim.errors import InputError, quoted, suggest
from sim.scenario.schema.spelling import meant

if TYPE_CHECKING:
    from sim.scenario.games.base import Game

RULESETS = ("house", "d20", "rounds", "percentile", "threshold")


def game_named(name: object) -> "Game":
    name = meant(name, RULESETS) if isinstance(name, str) else name
    if not isinstance(name, str) or name not in RULESETS:
        raise InputError(
            f"there is no ruleset {quoted(name)}. {suggest(str(name), RULESETS)}", "ruleset"
        )
    game: Game = import_module(f"sim.scenario.games.{name}").GAME
    return game
