"""Exchange rates: the hit points that would do as much as a change does.

A win rate is not straight in hit points, so no price is divided by another. A ladder of hit points
is played on the same dice, and each change is placed on it.
"""

from collections.abc import Sequence
from itertools import pairwise

from sim.batch.intervals import Estimate

# The rungs, as shares of what the sheet has.
SHARES_DOWN = (0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1)
SHARES_UP = (0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1, 1.5, 2)


def rungs_for(points: int) -> list[int]:
    """Points to add, in rising order, with 0 among them. A sheet keeps one at least."""
    down = {-min(max(round(share * points), 1), points - 1) for share in SHARES_DOWN}
    up = {max(round(share * points), 1) for share in SHARES_UP}
    return sorted({0, 1, *down, *up})


def rungs_needed(rates: dict[int, float], least: float, most: float) -> list[int]:
    """Of rungs and their win rates, those from 0 out to the first that lie beyond some rates."""
    top = min((rung for rung in rates if rung > 0 and rates[rung] > most), default=max(rates))
    bottom = max((rung for rung in rates if rung < 0 and rates[rung] < least), default=min(rates))
    return [rung for rung in rates if bottom <= rung <= top]


def place_on_ladder(rungs: Sequence[int], leads: Sequence[Estimate]) -> dict[str, float | None]:
    """`value`, `low` and `high`, from a change's lead in win rate over each rung.

    The interval holds every number of points whose win rate is not told apart from the change's.
    None stands for what lies beyond the ladder.
    """
    values = [lead.value for lead in leads]
    lows = [lead.low or 0.0 for lead in leads]
    highs = [lead.high or 0.0 for lead in leads]
    value = min(zeros(rungs, values), key=abs, default=None)
    edges = zeros(rungs, lows) + zeros(rungs, highs)
    low = min(edges, default=float(rungs[-1])) if lows[0] > 0 else None
    high = max(edges, default=float(rungs[0])) if highs[-1] < 0 else None
    return {"value": value, "low": low, "high": high}


def zeros(rungs: Sequence[int], heights: Sequence[float]) -> list[float]:
    """Where the straight lines between rungs meet 0."""
    points = list(zip(rungs, heights, strict=True))
    crossings = [
        rung + (following - rung) * height / (height - later)
        for (rung, height), (following, later) in pairwise(points)
        if height * later < 0
    ]
    return crossings + [float(rung) for rung, height in points if height == 0]
