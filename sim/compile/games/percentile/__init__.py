"""Five attributes, d100 tests, and segments scaled by Speed."""

from sim.compile.games.percentile.game import PercentileGame

GAME = PercentileGame()
