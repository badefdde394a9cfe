"""Which open points of the rules decide a scenario."""

from sim.studies.rulings.measuring import rulings
from sim.studies.rulings.result import Rulings

__all__ = ["Rulings", "rulings"]
