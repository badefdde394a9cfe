"""A fighter's numbers, as its sheet gives them and as lasting effects change them."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.state.effects import Effect
from sim.engine.state.fighter import Fighter
from sim.engine.state.sheet import OwnStats
from sim.engine.state.tally import Ledger

# The keys of a technique's `modifiers`. A list of numbers is in this order.
SCORES: Final = (
    "charisma",
    "dexterity",
    "strength",
    "intelligence",
    "speed",
    "dodge",
    "tests",
    "damage",
    "physical_defence",
    "spiritual_defence",
    "movement",
)
CHARISMA: Final = 0
DEXTERITY: Final = 1
STRENGTH: Final = 2
INTELLIGENCE: Final = 3
SPEED: Final = 4
DODGE: Final = 5
TESTS: Final = 6
DAMAGE: Final = 7
PHYSICAL_DEFENCE: Final = 8
SPIRITUAL_DEFENCE: Final = 9
MOVEMENT: Final = 10

AVERAGE: Final = 50


class Stats(OwnStats):
    def __init__(self, scores: list[int], square_cost: i64, ledger: Ledger) -> None:
        self.scores = scores
        # Its ES while no effect is on it.
        self.dodge: i64 = (scores[STRENGTH] + scores[DEXTERITY] + scores[SPEED]) // 6
        # The movement points that a plain square of the field costs.
        self.square_cost = square_cost
        self.tests = ledger.open("tests")
        self.tests_passed = ledger.open("tests_passed")
        self.dodges = ledger.open("dodges")


class Influence(Effect):
    """An effect that changes scores. Those of different names add up."""

    def __init__(self, name: str, segments: i64, changes: list[int]) -> None:
        super().__init__(name, segments, 0)
        self.changes = changes


def stats_of(fighter: Fighter) -> Stats:
    stats = fighter.sheet.own
    assert isinstance(stats, Stats)
    return stats


def score(fighter: Fighter, which: i64) -> i64:
    value: i64 = stats_of(fighter).scores[which]
    for active in fighter.effects:
        effect = active.effect
        if isinstance(effect, Influence):
            change: i64 = effect.changes[which]
            value += change
    return value


def bonus(fighter: Fighter, attribute: i64) -> i64:
    return score(fighter, attribute) - AVERAGE


def dodge_of(fighter: Fighter) -> i64:
    """ES."""
    if not fighter.effects:
        return stats_of(fighter).dodge
    bodily = score(fighter, STRENGTH) + score(fighter, DEXTERITY) + score(fighter, SPEED)
    return max(bodily // 6 + score(fighter, DODGE), 0)


class Term:
    """An attribute's score, or ES, that a test adds so many times."""

    def __init__(self, which: i64, times: i64) -> None:
        self.which = which
        self.times = times


class Test:
    """d100 plus its terms must come out above the difficulty. A bonus is a score, and -50 flat."""

    def __init__(self, formula: str, terms: list[Term], flat: i64, difficulty: i64) -> None:
        self.formula = formula
        self.terms = terms
        self.flat = flat
        self.difficulty = difficulty

    def bonus_for(self, fighter: Fighter) -> i64:
        total = self.flat
        if fighter.effects:
            total += score(fighter, TESTS)
        for term in self.terms:
            if term.which == DODGE:
                total += term.times * dodge_of(fighter)
            else:
                total += term.times * score(fighter, term.which)
        return total


def bonus_test(formula: str, attribute: i64, difficulty: i64) -> Test:
    return Test(formula, [Term(attribute, 1)], -AVERAGE, difficulty)
