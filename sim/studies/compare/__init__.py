"""What a change does: the same fights, played before and after it."""

from sim.studies.compare.measuring import compare
from sim.studies.compare.result import Comparison

__all__ = ["Comparison", "compare"]
