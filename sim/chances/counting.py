"""Counting the ways in which dice can fall."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from sim.errors import InputError, quoted
from sim.notation.dice import DiceExpression

D20 = range(1, 21)
MOST_TOTALS = 20_000


@dataclass(frozen=True)
class Totals:
    """How many of `rolls` equally likely rolls give each total."""

    ways: dict[int, int]
    rolls: int

    def ways_from(self, least: int) -> int:
        return sum(ways for total, ways in self.ways.items() if total >= least)

    def at_least(self, least: int) -> Fraction:
        return Fraction(self.ways_from(least), self.rolls)

    def chances(self) -> dict[int, float]:
        # Reducing thousands of long fractions would take far longer than counting did.
        return {total: ways / self.rolls for total, ways in self.ways.items()}


def lowest_of(dice: DiceExpression) -> int:
    return dice.flat + sum(min(count * sides, count) for count, sides in dice.pools)


def totals_of(dice: DiceExpression) -> Totals:
    lowest = lowest_of(dice)
    spread = dice.highest - lowest + 1
    if spread > MOST_TOTALS:
        raise InputError(
            f"{quoted(str(dice))} has {spread:,} possible totals, over the limit of "
            f"{MOST_TOTALS:,}. Roll fewer or smaller dice."
        )
    # A die that is subtracted has the same shape as one that is added.
    counts: Counter[int] = Counter()
    for count, sides in dice.pools:
        counts[sides] += abs(count)
    half = ways_above_lowest(counts, (spread + 1) // 2)
    ways = half + half[: spread // 2][::-1]
    return Totals(dict(enumerate(ways, lowest)), sum(ways))


def ways_above_lowest(counts: Counter[int], length: int) -> list[int]:
    """The first coefficients of P, the product over the dice of (1 - x^sides) / (1 - x).

    P'/P is the sum over the dice of 1 / (1 - x) - sides x^(sides - 1) / (1 - x^sides). So each
    coefficient follows from running sums of the earlier ones, however many dice there are.
    """
    ways, so_far, dice = [1], 0, counts.total()
    # For each size of die, the sum of the coefficients at each remainder by that size.
    strided = {sides: [0] * sides for sides in counts}
    for above in range(1, length):
        so_far += ways[-1]
        weighted = dice * so_far
        for sides, sums in strided.items():
            sums[(above - 1) % sides] += ways[-1]
            weighted -= counts[sides] * sides * sums[above % sides]
        ways.append(weighted // above)
    return ways


def reaching(needed: int, faces: range = D20) -> Fraction:
    """The chance that one die shows at least that."""
    return Fraction(sum(face >= needed for face in faces), len(faces))


def beating(lead: int) -> Fraction:
    """The chance that d20 + lead reaches another d20."""
    return sum((reaching(face - lead) for face in D20), Fraction(0)) / len(D20)
