"""Ratings against what the entrants are supposed to be worth: challenge rating, or price."""

import math
from collections.abc import Mapping
from statistics import median
from typing import Any

from sim.batch.intervals import Estimate

FEWEST_TO_FIT = 4
# An outlier's whole interval is further from the line than so many of the roster's usual spreads.
SPREADS = 2
# The median of absolute deviations, times this, is a normal distribution's standard deviation.
NORMAL_SPREAD = 1.4826
LEAST_CR = 1 / 8


def level_of(measure: str, cost: float) -> float:
    """Where a cost lies on the line's axis. Two steps of challenge rating double a creature's
    worth, and below 1 the rating is that worth itself: so 1/2 is two steps below 1."""
    if measure == "cr" and cost < 1:
        return 1 + 2 * math.log2(max(cost, LEAST_CR))
    return cost


def trend_of(
    measure: str, costs: Mapping[str, float], ratings: Mapping[str, Estimate]
) -> dict[str, Any] | None:
    """Theil and Sen's line, which outliers do not drag. It is level if all cost the same."""
    if len(costs) < FEWEST_TO_FIT:
        return None
    levels = {name: level_of(measure, cost) for name, cost in costs.items()}
    slope = slope_of(list(levels.values()), [ratings[name].value for name in levels])
    above = {name: ratings[name].value - slope.value * level for name, level in levels.items()}
    intercept = median(above.values())
    spread = NORMAL_SPREAD * median(abs(own - intercept) for own in above.values())
    outliers = []
    for name in sorted(above, key=lambda name: -abs(above[name] - intercept)):
        gap, rating = above[name] - intercept, ratings[name]
        margin = (rating.high or 0.0) - rating.value
        if abs(gap) - margin > SPREADS * spread:
            outliers.append({"name": name, "gap": gap, "low": gap - margin, "high": gap + margin})
    return {
        "measure": measure,
        "slope": slope.value,
        "low": slope.low,
        "high": slope.high,
        "intercept": intercept,
        "band": SPREADS * spread,
        "outliers": outliers,
    }


def slope_of(levels: list[float], ratings: list[float]) -> Estimate:
    from scipy.stats import theilslopes

    if len(set(levels)) == 1:
        return Estimate(0.0, None, None)
    slope, _, low, high = map(float, theilslopes(ratings, levels))
    return Estimate(slope, *(end if math.isfinite(end) else None for end in (low, high)))
