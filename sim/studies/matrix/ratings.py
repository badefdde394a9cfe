"""Bradley-Terry ratings on Elo's scale, and the Nash mixture, each with its intervals."""

import math

import numpy as np
from numpy.typing import NDArray

from sim.batch.intervals import Estimate, z_for
from sim.studies.matrix.record import Grid, Record

# A lead of 400 is odds of ten to one.
SCALE = 400 / math.log(10)
# This share of each pair's fights is counted as drawn, so that one who always wins has a finite
# rating. Unlike a few made-up fights, it does not move the ratings as more are played.
DRAWN = 0.01
# Upsets that each entrant is taken to have been spared by luck, for the width of its interval.
SPARED = 2
MOST_STEPS = 200
RESAMPLES = 200


def ratings_of(record: Record, among: int = 1) -> list[Estimate]:
    """Their mean is 0, and their intervals all hold at once, with those of `among` records in all.

    The model is never quite true of a roster, so the errors are the sandwich's: they come from the
    spread of each pair's own results, not from what the ratings predict.
    """
    strengths = strengths_of(record.scores)
    response = np.linalg.inv(slopes_at(strengths))
    noise = laplacian((1 - DRAWN) ** 2 * record.variances(SPARED / (record.size - 1)))
    # Two ratings are one figure and its mirror.
    z = z_for(among * (record.size if record.size > 2 else 1))
    margins = z * np.sqrt(np.diag(response @ noise @ response))
    return [
        Estimate(SCALE * own, SCALE * (own - margin), SCALE * (own + margin))
        for own, margin in zip(strengths.tolist(), margins.tolist(), strict=True)
    ]


def strengths_of(scores: Grid) -> Grid:
    """In log odds, by Newton's method: those at which everyone is expected to score its total."""
    totals = ((1 - DRAWN) * scores + DRAWN / 2).sum(axis=1)
    strengths = np.zeros(len(scores))
    for _ in range(MOST_STEPS):
        shortfall = totals - expected_scores(strengths).sum(axis=1)
        step = np.linalg.solve(slopes_at(strengths), shortfall)
        longest = np.abs(step).max()
        strengths += step / max(longest, 1)
        if longest < 1e-10:
            break
    # The last digits depend on the machine's linear algebra.
    return np.asarray(strengths.round(9) + 0.0)


def expected_scores(strengths: Grid) -> Grid:
    return np.asarray(1 / (1 + np.exp(strengths[None, :] - strengths[:, None])))


def slopes_at(strengths: Grid) -> Grid:
    """How the expected totals move with the strengths. The 1 added holds their mean at 0."""
    expected = expected_scores(strengths)
    return laplacian(expected * (1 - expected)) + 1


def laplacian(weights: Grid) -> Grid:
    return np.asarray(np.diag(weights.sum(axis=1)) - weights)


def nash_of(record: Record, seed: int) -> list[Estimate]:
    """How often to pick each entrant, so that no pick does better than even against you.

    The intervals hold the middle 95% of the mixtures of matrices drawn from the errors of this one.
    """
    edges, errors = record.scores - 0.5, np.sqrt(record.variances(1))
    shares = mixture_of(edges, np.array([edges.sum(axis=1).argmax()]))
    dice, resampled = np.random.default_rng(seed), []
    for _ in range(RESAMPLES):
        noise = np.triu(dice.normal(0, errors))
        resampled.append(mixture_of(edges + noise - noise.T, np.flatnonzero(shares)))
    lows, highs = np.quantile(resampled, [0.025, 0.975], axis=0).tolist()
    return [
        Estimate(share, min(low, share), max(high, share))
        for share, low, high in zip(shares.tolist(), lows, highs, strict=True)
    ]


def mixture_of(edges: Grid, likely: NDArray[np.intp]) -> Grid:
    """Solve the game among the likely, and add whoever beats that mixture until nobody does."""
    while True:
        shares = np.zeros(len(edges))
        shares[likely] = solved(edges[np.ix_(likely, likely)])
        challengers = np.setdiff1d(np.flatnonzero(edges @ shares > 1e-7), likely)
        if not len(challengers):
            return shares
        likely = np.union1d(likely, challengers)


def solved(edges: Grid) -> Grid:
    """The game is symmetric, so its value is 0: any mixture that nobody beats will do."""
    from scipy.optimize import linprog

    size = len(edges)
    if size == 1:
        return np.ones(1)
    found = linprog(np.zeros(size), edges, np.zeros(size), np.ones((1, size)), np.ones(1))
    return np.asarray(np.maximum(np.asarray(found.x).round(9), 0) + 0.0)
