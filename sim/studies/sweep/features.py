"""Reading a measured curve: where the sides are even, and which of its steps are cliffs."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from statistics import fmean
from typing import NamedTuple

from sim.batch.intervals import Estimate, Z, wilson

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


class Record(NamedTuple):
    """A side's wins at one point, of the fights that any of so many sides won."""

    wins: int
    decided: int
    sides: int

    def lead(self, z: float = Z) -> tuple[float, float, float]:
        """Its share of those fights, above an even one; and the ends of the interval."""
        even = 1 / self.sides
        if not self.decided:
            return 0, -even, 1 - even
        share = self.wins / self.decided
        low, high = wilson(share, self.decided, z)
        return share - even, low - even, high - even

    def is_ahead(self, z: float = Z) -> bool | None:
        """None if it may be even."""
        _, low, high = self.lead(z)
        return None if low <= 0 <= high else low > 0


def crossings_of(positions: Sequence[float], records: Sequence[Record], z: float) -> list[Crossing]:
    """Where a side goes from behind the others to ahead of them, or back.

    Noise can take a curve back and forth. So the curve is cut at the points that are surely not
    even, at the width `z`, and all that passes between two of those is one crossing or none.
    """
    sure = {at: ahead for at, own in enumerate(records) if (ahead := own.is_ahead(z)) is not None}
    if not sure:
        return []
    found = []
    for first, last in pairwise(sorted({0, *sure, len(records) - 1})):
        if sure.get(first) is not sure.get(last):
            rising = sure[last] if last in sure else not sure[first]
            found += crossing_within(positions, records, range(first, last + 1), rising)
    return found


def crossing_within(
    positions: Sequence[float], records: Sequence[Record], places: range, rising: bool
) -> list[Crossing]:
    """The curve between two points may have any shape, so the interval ends on points played."""
    passes = list(meetings(positions, [own.lead()[0] for own in records], places))
    if not passes:
        return []
    before = list(takewhile(lambda at: records[at].is_ahead() is (not rising), places))
    after = list(takewhile(lambda at: records[at].is_ahead() is rising, reversed(places)))
    at = fmean(passes)
    place = max((own for own in places[:-1] if positions[own] <= at), default=places[0])
    low, high = (positions[own[-1]] if own else None for own in (before, after))
    return [Crossing(at, low, high, place, rising)]


def meetings(positions: Sequence[float], leads: Sequence[float], places: range) -> Iterator[float]:
    """Where the straight lines between the points pass 0."""
    for one, other in pairwise(places):
        start, end = leads[one], leads[other]
        if start != end and min(start, end) <= 0 <= max(start, end):
            yield positions[one] + (positions[other] - positions[one]) * start / (start - end)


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
