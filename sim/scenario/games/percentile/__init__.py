"""Five attributes, d100 tests, and segments scaled by Speed."""

from sim.scenario.games.percentile.game import PercentileGame

GAME = PercentileGame()
