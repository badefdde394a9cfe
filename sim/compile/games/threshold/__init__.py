"""Segments, with a roll against a threshold, whose margin gives wounds."""

from sim.compile.games.threshold.game import ThresholdGame

GAME = ThresholdGame()
