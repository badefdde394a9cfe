"""The wins of every pair, and what they show beyond doubt: dominated builds, and cycles."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.batch.intervals import z_for

Grid = NDArray[np.float64]
# A build that dominates another is shown to be less than this far behind it against anyone.
TOLERANCE = 0.05


@dataclass(frozen=True)
class Record:
    # How often the row beat the column, in `fights` for each pair.
    wins: Grid
    fights: int

    @property
    def size(self) -> int:
        return len(self.wins)

    @property
    def pairs(self) -> int:
        return self.size * (self.size - 1) // 2

    @cached_property
    def cells(self) -> int:
        """The win rates to correct for: with no draw, those of a pair are one and its mirror."""
        decided = (self.wins + self.wins.T == self.fights).sum() // 2
        return 2 * self.pairs - int(decided)

    @cached_property
    def scores(self) -> Grid:
        """A draw is half a win. Against itself, everyone scores a half."""
        return 0.5 + (self.wins - self.wins.T) / (2 * self.fights)

    def variances(self, made_up: float) -> Grid:
        """Of the scores, with so many wins made up each way: a clean sweep is no certainty."""
        fights = self.fights + 2 * made_up
        won = (self.wins + made_up) / fights
        found: Grid = (won + won.T - (won - won.T) ** 2) / (4 * fights)
        np.fill_diagonal(found, 0)
        return found

    @cached_property
    def beats(self) -> NDArray[np.bool_]:
        """Where the row wins more often than the column, by a sign test corrected for all pairs."""
        lead = (self.wins - self.wins.T - 1) / np.sqrt(np.maximum(self.wins + self.wins.T, 1))
        return np.asarray(lead > z_for(self.pairs))


def dominators(record: Record) -> list[list[int]]:
    """For each entrant, those that beat it and do as well as it against everyone else.

    A claim needs every one of its comparisons to hold, so only the claims are corrected for.
    """
    z = z_for(record.pairs)
    variances, found = record.variances(z * z / 4), []
    for weaker in range(record.size):
        lead = record.scores - record.scores[weaker]
        margin = z * np.sqrt(variances + variances[weaker])
        no_worse = ((lead - margin > -TOLERANCE) & (lead + margin >= 0)).all(axis=1)
        found.append(np.flatnonzero(no_worse & record.beats[:, weaker]).tolist())
    return found


def cycles(record: Record) -> list[list[int]]:
    """Each beats the next, and the last the first. Those with the surest weakest link come first.

    They are all the rings of three; and where some beat each other with none, the shortest ring.
    """
    beats = record.beats
    rings = [
        [first, second, third]
        for first, second in np.argwhere(np.triu(beats)).tolist()
        for third in np.flatnonzero(beats[second] & beats[:, first]).tolist()
        if third > first
    ]
    rings += longer_rings(beats, {member for ring in rings for member in ring})
    return sorted(rings, key=lambda ring: -min(record.scores[link] for link in links_of(ring)))


def links_of(ring: list[Any]) -> list[tuple[Any, Any]]:
    return list(zip(ring, [*ring[1:], ring[0]], strict=True))


def longer_rings(beats: NDArray[np.bool_], covered: set[int]) -> list[list[int]]:
    """The shortest ring through each entrant that is in one, and is not yet in any."""
    from scipy.sparse.csgraph import shortest_path

    lengths, previous = shortest_path(
        beats.astype(float), unweighted=True, return_predecessors=True
    )
    rings = []
    for first in range(len(beats)):
        ways_back = np.where(beats[:, first], lengths[first], np.inf)
        if first not in covered and np.isfinite(ways_back.min()):
            ring = [int(ways_back.argmin())]
            while ring[0] != first:
                ring.insert(0, int(previous[first, ring[0]]))
            rings.append(ring)
            covered = covered | set(ring)
    return rings
