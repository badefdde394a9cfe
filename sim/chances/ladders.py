"""Tasks of several steps, each tried until it is passed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from sim.chances.answer import Distribution

# A wait has no longest value, so its distribution stops when under 1 in this many is left.
TAIL = 200
# Past this mean, waits are told in tens or hundreds.
LONGEST_TOLD_SINGLY = 200


@dataclass(frozen=True)
class Rung:
    """The chances that a try goes up one rung, and down one. Any other try stays."""

    up: Fraction
    down: Fraction = Fraction(0)


def tries_by_rung(rungs: Sequence[Rung]) -> list[Fraction]:
    """The mean tries from first reaching each rung to first leaving it upwards."""
    means: list[Fraction] = []
    for rung in rungs:
        means.append((1 + rung.down * (means[-1] if means else 0)) / rung.up)
    return means


def mean_tries(rungs: Sequence[Rung], start: int = 0) -> Fraction:
    return sum(tries_by_rung(rungs)[start:], Fraction(0))


@dataclass(frozen=True)
class Wait:
    """How many tries a ladder takes: the chance of each count, rounded up to `step`."""

    mean: Fraction
    median: int
    step: int
    chances: dict[int, float]

    def told(self, unit: str, time_of: Callable[[int], int] = lambda tries: tries) -> Distribution:
        stride = time_of(self.step) - time_of(0)
        measure = unit if self.step == 1 else f"{unit}, rounded up in steps of {stride}"
        chances = {time_of(tries): share for tries, share in self.chances.items()}
        return Distribution(measure, chances, rest="longer")


def wait_for(rungs: Sequence[Rung], start: int = 0) -> Wait:
    """Every rung must have a chance of going up, and the lowest none of going down."""
    mean, step = mean_tries(rungs, start), 1
    while mean > LONGEST_TOLD_SINGLY * step:
        step *= 10
    ladder = Ladder(rungs)
    # The counts grow to thousands of digits, so a long wait is taken a whole step at a time.
    leaps = [ladder.after(ladder.standing_on(place), step) for place in range(len(rungs) + 1)]
    sources = [
        [(place, count) for place, count in enumerate(column) if count]
        for column in zip(*leaps, strict=True)
    ]
    ways, rolls, tries, median, chances = ladder.standing_on(start), 1, 0, 0, {}
    while (rolls - ways[-1]) * TAIL >= rolls:
        before, rolls = ways, rolls * ladder.faces**step
        ways = [sum(before[place] * count for place, count in own) for own in sources]
        if not median and 2 * ways[-1] >= rolls:
            median = tries + ladder.tries_until_half(before)
        tries += step
        if arrived := ways[-1] - before[-1] * ladder.faces**step:
            chances[tries] = arrived / rolls
    return Wait(mean, median, step, chances)


class Ladder:
    """Counts the ways of being on each rung and, last, at the top. A try is one die."""

    def __init__(self, rungs: Sequence[Rung]) -> None:
        self.faces = lcm(*(share.denominator for own in rungs for share in (own.up, own.down)))
        self.moves = [(int(own.up * self.faces), int(own.down * self.faces)) for own in rungs]

    def standing_on(self, start: int) -> list[int]:
        return [int(place == start) for place in range(len(self.moves) + 1)]

    def after(self, ways: list[int], tries: int) -> list[int]:
        for _ in range(tries):
            before, ways = ways, [0] * len(self.moves) + [ways[-1] * self.faces]
            for place, (up, down) in enumerate(self.moves):
                if before[place]:
                    ways[place + 1] += before[place] * up
                    ways[max(place - 1, 0)] += before[place] * down
                    ways[place] += before[place] * (self.faces - up - down)
        return ways

    def tries_until_half(self, ways: list[int]) -> int:
        tries = 0
        while 2 * ways[-1] < sum(ways):
            ways, tries = self.after(ways, 1), tries + 1
        return tries


def never(unit: str) -> Distribution:
    return Distribution(unit, {"never": 1})
