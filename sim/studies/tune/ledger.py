"""All that the search has played. A point climbs through levels, each of four times the fights."""

from collections.abc import Iterable

from sim.batch.lab import Lab
from sim.batch.outcomes import Outcome
from sim.batch.trials import Variant
from sim.errors import InputError
from sim.studies.tune.goals import Goal, Reading
from sim.studies.tune.space import Point, Space

TOP = 3
FEWEST_FIGHTS = 40


class Ledger:
    def __init__(self, lab: Lab, space: Space, goal: Goal, most_fights: int) -> None:
        self.lab = lab
        self.space = space
        self.goal = goal
        # The fights that a point has played at each level. All points meet the same dice.
        least = min(FEWEST_FIGHTS, most_fights)
        self.totals = [max(most_fights // 4 ** (TOP - level), least) for level in range(TOP + 1)]
        self.dice = lab.fresh(most_fights)
        self.variants: dict[Point, list[Variant]] = {}
        self.refused: dict[Point, InputError] = {}
        # By variant, so that a duel which a change does not touch is not played again.
        self.outcomes: dict[Variant, Outcome] = {}
        self.levels: dict[Point, int] = {}
        self.readings: dict[Point, Reading] = {}

    def is_new(self, point: Point) -> bool:
        return point not in self.levels and point not in self.refused

    def is_legal(self, point: Point) -> bool:
        """Two values may each be fine, and yet not go together."""
        if point not in self.variants and point not in self.refused:
            changes = self.space.changes(point)
            try:
                self.lab.scenario.with_changes(changes)
                self.variants[point] = self.goal.variants(self.lab, changes)
            except InputError as error:
                self.refused[point] = error
        return point in self.variants

    def play(self, wanted: Iterable[tuple[Point, int]], until: int) -> int:
        """Bring points to levels, in order, while the lab's fights stay within `until`.

        Gives how many were brought.
        """
        room, totals, taken = until - self.lab.played, dict[Variant, int](), {}
        for point, level in wanted:
            if point in taken or not self.is_legal(point):
                continue
            total = self.totals[level]
            own = set(self.variants[point])
            cost = sum(max(total - totals.get(one, self.fights_of(one)), 0) for one in own)
            if cost <= room:
                room, taken[point] = room - cost, level
                for one in self.variants[point]:
                    totals[one] = max(total, totals.get(one, self.fights_of(one)))
        self.play_variants(totals)
        self.levels |= taken
        for point in taken:
            outcomes = [self.outcomes[one] for one in self.variants[point]]
            self.readings[point] = self.goal.reading(outcomes)
        return len(taken)

    def fights_of(self, variant: Variant) -> int:
        return self.outcomes[variant].fights if variant in self.outcomes else 0

    def play_variants(self, totals: dict[Variant, int]) -> None:
        batches: dict[range, list[Variant]] = {}
        for variant, total in totals.items():
            if numbers := self.dice[self.fights_of(variant) : total]:
                batches.setdefault(numbers, []).append(variant)
        for numbers, variants in batches.items():
            played = self.lab.play(variants, numbers).outcomes
            for variant, outcome in zip(variants, played, strict=True):
                self.outcomes.setdefault(variant, Outcome()).add(outcome)
