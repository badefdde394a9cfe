"""95% intervals for rates, means and shares."""

import math
from statistics import NormalDist
from typing import NamedTuple

from sim.batch.sums import Moments

Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    # None where a single fight gives no idea of the spread.
    low: float | None
    high: float | None


def wilson(rate: float, trials: float, z: float = Z) -> tuple[float, float]:
    """Wilson's score interval, which still holds at rates near 0 and 1."""
    centre = rate + z * z / (2 * trials)
    spread = z * math.sqrt(rate * (1 - rate) / trials + z * z / (4 * trials * trials))
    scale = 1 + z * z / trials
    return (
        0.0 if rate == 0 else (centre - spread) / scale,
        1.0 if rate == 1 else (centre + spread) / scale,
    )


def rate_of(count: int, fights: int) -> Estimate:
    return Estimate(count / fights, *wilson(count / fights, fights))


def z_for(comparisons: int) -> float:
    """Bonferroni's width: so many intervals of it all hold together, 95 times in 100 or more."""
    return NormalDist().inv_cdf(1 - 0.025 / max(comparisons, 1))


def difference_of(gained: int, lost: int, fights: int, z: float = Z) -> Estimate:
    """A paired change of a rate, by Bonett and Price's interval, which holds with few flips too."""
    # Their one made-up flip each way is z * z / 4 at 95%; a wider interval needs more.
    extra = z * z / 4
    pairs = fights + 2 * extra
    up, down = (gained + extra) / pairs, (lost + extra) / pairs
    margin = z * math.sqrt((up + down - (up - down) ** 2) / pairs)
    difference = (gained - lost) / fights
    low, high = min(up - down - margin, difference), max(up - down + margin, difference)
    return Estimate(difference, max(low, -1.0), min(high, 1.0))


def student_t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by its Cornish-Fisher series; within 0.2%."""
    if freedom <= 2:
        return 12.7062 if freedom == 1 else 4.3027
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return Z + sum(term / float(freedom ** (power + 1)) for power, term in enumerate(terms))


def variance_of(moments: Moments, fights: int) -> float:
    return (fights * moments.squares - moments.total**2) / (fights * (fights - 1))


def mean_of(moments: Moments, fights: int) -> Estimate:
    """The mean a fight, of a count that is never negative."""
    mean = moments.total / fights
    if fights == 1:
        return Estimate(mean, None, None)
    margin = student_t(fights - 1) * math.sqrt(variance_of(moments, fights) / fights)
    return Estimate(mean, max(mean - margin, 0.0), mean + margin)


def fraction_of(moments: Moments, fights: int, members: int) -> Estimate:
    """The mean fraction of a group, whose linked fates count for fewer trials than members."""
    rate = moments.total / (fights * members)
    variance = variance_of(moments, fights) / members**2 if fights > 1 else 0
    worth = min(max(rate * (1 - rate) / variance, 1), members) if variance else 1
    return Estimate(rate, *wilson(rate, fights * worth))


def share_of(part: Moments, whole: Moments, fights: int) -> Estimate:
    """One sum over another, with the interval of a ratio estimator."""
    if whole.total == 0:
        return Estimate(0.0, None, None)
    share = part.total / whole.total
    if fights == 1:
        return Estimate(share, None, None)
    # The sum of (part - share * whole)**2, times whole.total**2 to keep it exact.
    scatter = (
        part.squares * whole.total**2
        - 2 * part.products * part.total * whole.total
        + whole.squares * part.total**2
    )
    margin = student_t(fights - 1) * math.sqrt(scatter * fights / (whole.total**4 * (fights - 1)))
    return Estimate(share, max(share - margin, 0.0), min(share + margin, 1.0))
