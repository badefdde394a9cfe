"""How many fights a wanted precision needs.

Stopping when the interval first looks narrow enough favours runs that happen to look lopsided,
and so covers the truth too seldom. Here a pilot on other dice fixes the number of fights
beforehand. The fights reported had no say in it, so their intervals cover as any batch's do.
"""

import math
from collections.abc import Iterable

from sim import limits
from sim.batch.intervals import Z, wilson
from sim.errors import InputError, quoted
from sim.notation.shares import parse_share

# The pilot's fights are numbered from here, far beyond any batch's.
PILOT_START = 1 << 46
# The pilot's rate is taken at the worst end of its 99.9% interval.
PILOT_Z = 3.29
FINEST = 1e-5
COARSEST = 0.2


def parse_precision(value: str | float) -> float:
    """A half-width, from "0.5%" or the fraction 0.005."""
    precision = parse_share(value)
    if not FINEST <= precision <= COARSEST:
        raise InputError(
            f"{quoted(value)} is not a precision. Write a percentage from {FINEST:.3%} to "
            f"{COARSEST:.0%}, with its sign, such as 0.5%."
        )
    return precision


def fights_for(rate: float, precision: float) -> int:
    """Enough for Wilson's interval at this rate to be no wider than the precision each way."""
    spread = rate * (1 - rate)
    needed = Z * Z * (spread + math.hypot(spread, precision)) / (2 * precision * precision)
    return min(math.ceil(needed), limits.FIGHTS)


def pilot_range(precision: float) -> range:
    size = min(max(fights_for(0.5, precision) // 20, 50), 200_000)
    return range(PILOT_START, PILOT_START + size)


def fights_after_pilot(wins: Iterable[int], pilot_fights: int, precision: float) -> int:
    bounds = [wilson(count / pilot_fights, pilot_fights, PILOT_Z) for count in wins]
    return max(fights_for(min(max(0.5, low), high), precision) for low, high in bounds)


def is_reached(wins: Iterable[int], fights: int, precision: float) -> bool:
    bounds = [wilson(count / fights, fights) for count in wins]
    return all(high - low <= 2 * precision for low, high in bounds)
