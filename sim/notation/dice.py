"""Dice expressions: 2d6+3, 2d20-d5+4, 1D8 + -1."""

import re
from dataclasses import dataclass

from sim import limits
from sim.errors import InputError, quoted
from sim.notation.text import plain

TERM = r"(?:\d*d(?:\d+|%)|\d+)"
EXPRESSION = rf"[-+]? ?{TERM}(?: ?[-+] ?[-+]? ?{TERM})*"


@dataclass(frozen=True)
class DiceExpression:
    # (count, sides); a negative count subtracts.
    pools: tuple[tuple[int, int], ...] = ()
    flat: int = 0

    @property
    def mean(self) -> float:
        return self.flat + sum(count * (sides + 1) / 2 for count, sides in self.pools)

    @property
    def highest(self) -> int:
        return self.flat + sum(max(count * sides, count) for count, sides in self.pools)

    def plus(self, other: "DiceExpression", times: int = 1) -> "DiceExpression":
        pools: dict[tuple[int, bool], int] = {}
        for count, sides in self.pools + other.pools * times:
            pools[sides, count < 0] = pools.get((sides, count < 0), 0) + count
        merged = tuple((count, sides) for (sides, _), count in pools.items())
        return DiceExpression(merged, self.flat + other.flat * times).within_limits()

    def within_limits(self) -> "DiceExpression":
        if sum(abs(count) for count, _ in self.pools) > limits.DICE:
            raise InputError(
                f"{quoted(str(self))} is over the limit of {limits.DICE:,} dice. Roll fewer."
            )
        if abs(self.flat) > limits.HIT_POINTS:
            raise InputError(
                f"{quoted(str(self))} adds more than the limit of {limits.HIT_POINTS:,}. Add less."
            )
        return self

    def __str__(self) -> str:
        text = "".join(f"{count:+}d{sides}" for count, sides in self.pools)
        if self.flat or not text:
            text += f"{self.flat:+}"
        return text.removeprefix("+")


def parse_dice(text: str) -> DiceExpression:
    cleaned = plain(text).lower()
    if len(cleaned) > limits.TEXT_LENGTH or not re.fullmatch(EXPRESSION, cleaned):
        raise InputError(f"{quoted(text)} is not a dice expression. Write it like 2d6+3.")
    pools, flat = [], 0
    for signs, term in re.findall(rf"([-+ ]*)({TERM})", cleaned):
        sign = -1 if signs.count("-") % 2 else 1
        if "d" in term:
            count, sides = read_pool(term)
            pools.append((sign * count, sides))
        else:
            flat += sign * int(term)
    return DiceExpression(tuple(pool for pool in pools if pool[0]), flat).within_limits()


def read_pool(term: str) -> tuple[int, int]:
    count, sides = term.replace("%", "100").split("d")
    if not 1 <= int(sides) <= limits.DIE_SIDES:
        raise InputError(
            f"{quoted(term)} cannot be rolled. "
            f"A die has from 1 to the limit of {limits.DIE_SIDES:,} sides."
        )
    return int(count or 1), int(sides)
