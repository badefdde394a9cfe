"""Reading a measured curve: where it crosses 50%, and which of its steps are cliffs."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from sim.batch.intervals import Estimate, wilson

EVEN = 0.5
# A cliff is surely over so many times as steep as the steps beside it, and surely this high.
STEEPER = 2
LEAST_CLIFF = 0.02
# Log-odds are taken no further out than this, since 0% and 100% have none.
EXTREME = 0.01


class Crossing(NamedTuple):
    at: float
    # None where the interval runs past the end of the range.
    low: float | None
    high: float | None
    # The place of the last point at or before it.
    place: int
    rising: bool


def crossings_of(
    positions: Sequence[float], rates: Sequence[float], fights: int, z: float
) -> list[Crossing]:
    """Where the straight lines between the points pass 50%.

    Noise can take a curve back and forth. So the curve is cut at the points that are surely off
    50%, at the width `z`, and all that passes between two of those is one crossing or none.
    """
    bounds = [wilson(rate, fights, z) for rate in rates]
    sure = {
        place: low > EVEN for place, (low, high) in enumerate(bounds) if not low <= EVEN <= high
    }
    if not sure:
        return []
    found = []
    for first, last in pairwise(sorted({0, *sure, len(rates) - 1})):
        if sure.get(first) is not sure.get(last):
            rising = sure[last] if last in sure else not sure[first]
            found += crossing_within(positions, rates, fights, range(first, last + 1), rising)
    return found


def crossing_within(
    positions: Sequence[float], rates: Sequence[float], fights: int, places: range, rising: bool
) -> list[Crossing]:
    """Its interval is the stretch over which the curve's 95% band holds 50%."""
    passes = list(meetings(positions, rates, places))
    if not passes:
        return []
    lows, highs = zip(*(wilson(rate, fights) for rate in rates), strict=True)
    ends = [*passes, *meetings(positions, lows, places), *meetings(positions, highs, places)]
    open_start, open_end = (lows[end] <= EVEN <= highs[end] for end in (places[0], places[-1]))
    at = fmean(passes)
    place = max((own for own in places[:-1] if positions[own] <= at), default=places[0])
    low, high = None if open_start else min(ends), None if open_end else max(ends)
    return [Crossing(at, low, high, place, rising)]


def meetings(positions: Sequence[float], curve: Sequence[float], places: range) -> Iterator[float]:
    for one, other in pairwise(places):
        start, end = curve[one], curve[other]
        if start != end and min(start, end) <= EVEN <= max(start, end):
            gap = positions[other] - positions[one]
            yield positions[one] + gap * (EVEN - start) / (end - start)


def cliffs_of(
    positions: Sequence[float], rates: Sequence[float], steps: Sequence[Estimate]
) -> list[int]:
    """The places of the steps that are cliffs. Their intervals must hold all together."""
    gaps = [after - before for before, after in pairwise(positions)]
    found = []
    for place, step in enumerate(steps):
        beside = [own for own in (place - 1, place + 1) if 0 <= own < len(steps)]
        way = 1 if step.value > 0 else -1
        least = min(reach_of(step, way))
        if not beside or least < LEAST_CLIFF:
            continue
        # An end of the range has one neighbour, so a smooth turn or tail must not pass for a cliff.
        at_end = len(beside) == 1
        if at_end and not steep_in_log_odds(rates, gaps, place, beside[0]):
            continue
        ways = (1, -1) if at_end else (way,)
        slopes = [max(reach_of(steps[own], sign)) / gaps[own] for own in beside for sign in ways]
        if least / gaps[place] > STEEPER * max(slopes):
            found.append(place)
    return found


def reach_of(step: Estimate, way: int) -> list[float]:
    """The ends of a step's interval, counted in one direction."""
    return [way * end for end in (step.low, step.high) if end is not None]


def steep_in_log_odds(
    rates: Sequence[float], gaps: Sequence[float], place: int, beside: int
) -> bool:
    def slope(step: int) -> float:
        return abs(log_odds(rates[step + 1]) - log_odds(rates[step])) / gaps[step]

    return slope(place) > STEEPER * slope(beside)


def log_odds(rate: float) -> float:
    rate = min(max(rate, EXTREME), 1 - EXTREME)
    return math.log(rate / (1 - rate))
