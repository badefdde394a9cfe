"""What a unit of each number, a segment of each action and each mechanic is worth."""

from sim.studies.price.measuring import price
from sim.studies.price.result import Prices

__all__ = ["Prices", "price"]
