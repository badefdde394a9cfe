"""Segments, with Pathfinder's attack roll and no active defence."""

from sim.compile.games.base import Game

GAME = Game()
