"""Guessing where several paths together meet the target, from the points played so far.

The guess only says what to play next: nothing is reported that was not played.
"""

from typing import TYPE_CHECKING

from sim.studies.tune.ledger import Ledger
from sim.studies.tune.space import Point

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

GUESSES = 4
# How fast a straight line through the log odds is taken to go wrong, away from the best point.
BEND = 6.0
GENERATIONS, BROOD, KEPT = 25, 300, 12
# A point of miss outweighs any move.
MISS_WEIGHT = 300


def forecast(ledger: Ledger, centre: Point, tolerance: float, seed: int) -> list[Point]:
    """Untried points that a local model expects to meet the target with the least move."""
    import numpy as np

    axes, lots = ledger.space.axes, np.random.default_rng(seed)
    slopes = fitted(ledger, centre)
    last = np.array([len(axis.values) - 1 for axis in axes])

    def cost(points: "NDArray[np.int64]") -> "NDArray[np.float64]":
        rates = (1 + np.tanh(features(ledger, points, centre) @ slopes / 2)) / 2
        miss = np.sqrt(((rates - ledger.goal.target) ** 2).mean(axis=1))
        move = sum(np.array(axis.moves)[points[:, way]] for way, axis in enumerate(axes))
        return np.asarray(MISS_WEIGHT * np.maximum(miss - tolerance / 2, 0) + move)

    kept = np.array([centre, ledger.space.home])
    for _ in range(GENERATIONS):
        brood = kept[lots.integers(len(kept), size=BROOD)]
        reach = np.maximum(last * 0.3 ** lots.integers(1, 5, (BROOD, 1)), 0.7)
        steps = lots.normal(0, reach) * (lots.random(brood.shape) < 0.6)
        brood = np.clip(brood + np.rint(steps).astype(np.int64), 0, last)
        everyone = np.unique(np.vstack([kept, brood]), axis=0)
        kept = everyone[np.argsort(cost(everyone), kind="stable")[:KEPT]]
    return [point for point in map(tuple, kept[: 2 * GUESSES].tolist()) if ledger.is_new(point)][
        :GUESSES
    ]


def features(ledger: Ledger, points: "NDArray[np.int64]", centre: Point) -> "NDArray[np.float64]":
    """A 1, and then each path's distance from the centre. Words have a column each."""
    import numpy as np

    columns = [np.ones(len(points))]
    for way, axis in enumerate(ledger.space.axes):
        if axis.unordered:
            others = (at for at in range(len(axis.values)) if at != centre[way])
            columns += [0.5 * (points[:, way] == at) for at in others]
        else:
            columns.append(np.array(axis.positions)[points[:, way]] - axis.positions[centre[way]])
    return np.column_stack(columns)


def fitted(ledger: Ledger, centre: Point) -> "NDArray[np.float64]":
    """For each rate, a plane through its log odds, trusting the near and the well played most."""
    import numpy as np

    known = features(ledger, np.array(list(ledger.readings)), centre)
    fights = np.array([own.counts for own in ledger.readings.values()])
    rates = (np.array([own.rates for own in ledger.readings.values()]) * fights + 0.5) / (
        fights + 1
    )
    bent = BEND * (known[:, 1:] ** 2).sum(axis=1, keepdims=True)
    weights = 1 / np.sqrt(1 / (fights * rates * (1 - rates)) + bent**2)
    odds = np.log(rates / (1 - rates))
    planes = [
        np.linalg.lstsq(known * own[:, None], values * own, rcond=None)[0]
        for own, values in zip(weights.T, odds.T, strict=True)
    ]
    return np.column_stack(planes)
