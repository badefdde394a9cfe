"""The win rate over a range of one or two values: its curve, its cliffs, and where it is even."""

from sim.studies.sweep.measuring import sweep
from sim.studies.sweep.result import Sweep

__all__ = ["Sweep", "sweep"]
