"""Everyone in a roster against everyone."""

from sim.studies.matrix.measuring import matrix
from sim.studies.matrix.result import Matrix

__all__ = ["Matrix", "matrix"]
