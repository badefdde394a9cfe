"""Survey the values, look closer where they come near the target, and race those that might do."""

from collections.abc import Iterator
from itertools import chain, islice, pairwise, product
from random import Random

from sim.studies.tune.forecast import forecast
from sim.studies.tune.ledger import TOP, Ledger
from sim.studies.tune.space import Point, moved

# By the highest level that a stage plays, the share of the budget that is spent by its end.
STAGES = {1: 0.3, 2: 0.55, TOP: 1.0}
SHARE_FOR_SURVEY = 0.15
ROUNDS = 6
SURVEYED = 80
AT_ONCE = 3
# A point stays in the race while it is within so many standard errors of what it must beat.
DOUBT = 2.5


class Search:
    def __init__(self, ledger: Ledger, tolerance: float, lots: Random) -> None:
        self.ledger = ledger
        self.space = ledger.space
        self.readings = ledger.readings
        self.tolerance = tolerance
        self.lots = lots

    def run(self, budget: int) -> Point:
        ledger = self.ledger
        affordable = int(SHARE_FOR_SURVEY * budget / ledger.totals[0] / ledger.goal.parts)
        survey = self.survey(min(max(affordable, 5), SURVEYED))
        ledger.play(((point, 0) for point in survey), budget // 2)
        if not self.readings:
            raise next(iter(ledger.refused.values()))
        for ceiling, share in STAGES.items():
            until = int(share * budget)
            self.race(ceiling, until)
            for _ in range(ROUNDS):
                new = [(point, 0) for point in self.proposals() if ledger.is_new(point)]
                if not ledger.play(new, until):
                    break
                self.race(ceiling, until)
        return self.best()

    def survey(self, count: int) -> Iterator[Point]:
        """Everything, if that is few. Else each path alone from end to end, and some by lot."""
        space, ways = self.space, len(self.space.axes)
        yield space.home
        if space.size <= count:
            yield from product(*(range(len(axis.values)) for axis in space.axes))
            return
        for way in range(ways):
            yield from space.line(space.home, way, max(count // 2 // ways, 3))
        if ways > 1:
            yield from islice(self.corners(), count // 8)
            yield from islice(self.by_lot(), count // 4)

    def corners(self) -> Iterator[Point]:
        while True:
            yield tuple(self.lots.choice((0, len(axis.values) - 1)) for axis in self.space.axes)

    def by_lot(self) -> Iterator[Point]:
        while True:
            yield tuple(self.lots.randrange(len(axis.values)) for axis in self.space.axes)

    def meets(self, point: Point) -> bool:
        """With a standard error to spare, for of many points some look good by luck."""
        reading = self.readings[point]
        spare = 0 if point == self.space.home and reading.noise < self.tolerance else reading.noise
        return reading.miss + spare <= self.tolerance

    def best(self) -> Point:
        """The least move of those that meet the target, or else of those that come closest."""
        readings = self.readings
        good = [point for point in readings if self.meets(point)]
        if not good:
            closest, home = readings[self.closest()], self.space.home
            if home in readings and 0 < self.shortfall(home) <= closest.miss - self.tolerance:
                # Nothing is sure to be any nearer, as where the paths make no difference.
                return home
            bar = closest.miss + 1.5 * closest.noise
            good = [point for point, own in readings.items() if own.miss + own.noise <= bar]
        return min(good, key=lambda point: (self.space.move(point), readings[point].miss))

    def closest(self) -> Point:
        readings = self.readings
        return min(readings, key=lambda own: readings[own].miss + readings[own].noise)

    def shortfall(self, point: Point) -> float:
        """How far it is from meeting the target, given the benefit of the doubt."""
        reading = self.readings[point]
        return max(reading.miss - DOUBT * reading.noise - self.tolerance, 0)

    def race(self, ceiling: int, until: int) -> None:
        levels = self.ledger.levels
        while True:
            runners = self.safest() if ceiling == TOP else []
            runners = runners or [self.closest(), *islice(self.contenders(ceiling), AT_ONCE)]
            wanted = [(point, levels[point] + 1) for point in runners if levels[point] < ceiling]
            if not self.ledger.play(wanted, until):
                return

    def safest(self) -> list[Point]:
        """The likeliest to meet the target, until one does: a smaller move can wait till then."""
        readings, levels = self.readings, self.ledger.levels
        if any(map(self.meets, readings)):
            return []
        hopeful = [own for own in readings if levels[own] < TOP and not self.shortfall(own)]
        return sorted(hopeful, key=lambda own: readings[own].miss + readings[own].noise)[:1]

    def contenders(self, ceiling: int) -> Iterator[Point]:
        """Those that could yet beat the best of the points that have played this far."""
        readings, levels = self.readings, self.ledger.levels
        for point in sorted(readings, key=lambda own: (self.shortfall(own), self.space.move(own))):
            if levels[point] < ceiling:
                yield point
                continue
            reading = readings[point]
            hopeful = ceiling < TOP and reading.miss <= max(self.tolerance, reading.noise)
            if self.shortfall(point) or self.meets(point) or hopeful:
                return

    def proposals(self) -> Iterator[Point]:
        best = self.best()
        if best == self.space.home and self.meets(best):
            return
        if len(self.space.axes) > 1:
            yield from forecast(self.ledger, best, self.tolerance, self.lots.getrandbits(32))
        if self.ledger.goal.parts == 1:
            crossings = sorted(self.crossings(), key=self.space.move)
            yield from islice(filter(self.ledger.is_new, crossings), 2 * AT_ONCE)
        yield from self.around(best)
        if self.shortfall(best):
            # Before it is called out of reach, look where nothing has been tried.
            yield from islice(chain(islice(self.corners(), 1), self.by_lot()), 2 * AT_ONCE)

    def crossings(self) -> Iterator[Point]:
        """Between each two neighbours on a line of which one is over the target, and one under."""
        for way in range(len(self.space.axes)):
            in_lines = sorted(self.readings, key=lambda own: (moved(own, way, 0), own[way]))
            for one, other in pairwise(in_lines):
                under, over = self.readings[one].error, self.readings[other].error
                if moved(one, way, 0) == moved(other, way, 0) and under * over < 0:
                    gap = other[way] - one[way]
                    for share in (0.5, under / (under - over)):
                        yield moved(one, way, one[way] + round(share * gap))

    def around(self, point: Point) -> Iterator[Point]:
        """On each path: a step each way, half way to the next point tried, and back home."""
        for way, axis in enumerate(self.space.axes):
            if axis.unordered:
                yield from self.space.line(point, way, SURVEYED)
                continue
            at, rest = point[way], moved(point, way, 0)
            tried = [own[way] for own in self.readings if moved(own, way, 0) == rest]
            below = max((own for own in tried if own < at), default=at)
            above = min((own for own in tried if own > at), default=at)
            for place in (at - 1, at + 1, (below + at) // 2, (at + above) // 2, axis.home):
                if 0 <= place < len(axis.values):
                    yield moved(point, way, place)
