"""Segments, with Pathfinder's attack roll and no active defence."""

from sim.scenario.games.base import Game

GAME = Game()
