"""Finding what compiles a ruleset. Each is imported only when it is played."""

from importlib import import_module

from sim.compile.games.base import Game


def game_for(ruleset: str) -> Game:
    game: Game = import_module(f"sim.compile.games.{ruleset}").GAME
    return game
