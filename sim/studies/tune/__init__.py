"""Find the values that bring a fight, or a whole roster, closest to a target."""

from sim.studies.tune.result import Tuning
from sim.studies.tune.study import tune

__all__ = ["Tuning", "tune"]
