"""Tests of the percentile game: T[BF+BD] diff.50."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from sim import limits
from sim.errors import InputError, quoted
from sim.notation.text import plain

# By the name of its score, in the text's French initials. With B for C, that names its bonus.
ATTRIBUTES = {
    "CC": "charisma",
    "CD": "dexterity",
    "CF": "strength",
    "CI": "intelligence",
    "CV": "speed",
}
AVERAGE_SCORE = 50
DODGE = "ES"
DODGE_SCORES = ("CF", "CD", "CV")
NAMES = (*(f"B{score[1]}" for score in ATTRIBUTES), *ATTRIBUTES, DODGE)

TERM = r"(?:[A-Z]+|\d{1,9})"
TEST = (
    rf"T ?\[ ?((?:[-+]? ?{TERM}(?: ?[-+] ?{TERM})*)?) ?\] ?"
    r"DIFF(?:ICULT[YEÉ])? ?[.:]? ?(-?\d{1,9})"
)


def dodge_score(scores: Mapping[str, int]) -> int:
    """ES."""
    return sum(scores[name] for name in DODGE_SCORES) // 6


def value_of(name: str, scores: Mapping[str, int]) -> int:
    if name == DODGE:
        return dodge_score(scores)
    return scores[f"C{name[1]}"] - (AVERAGE_SCORE if name[0] == "B" else 0)


@dataclass(frozen=True)
class PercentileTest:
    """d100 plus the terms and the flat number, which must come out above the difficulty."""

    # (sign, name); the sign is 1 or -1.
    terms: tuple[tuple[int, str], ...]
    flat: int
    difficulty: int

    @property
    def scores_used(self) -> tuple[str, ...]:
        used: set[str] = set()
        for _, name in self.terms:
            used.update(DODGE_SCORES if name == DODGE else [f"C{name[1]}"])
        return tuple(name for name in ATTRIBUTES if name in used)

    def bonus(self, scores: Mapping[str, int]) -> int:
        """All that is added to the die, for scores keyed CC, CD, CF, CI and CV."""
        return self.flat + sum(sign * value_of(name, scores) for sign, name in self.terms)

    def __str__(self) -> str:
        added = "".join(f"{'-' if sign < 0 else '+'}{name}" for sign, name in self.terms)
        if self.flat:
            added += f"{self.flat:+}"
        return f"T[{added.removeprefix('+')}] diff.{self.difficulty}"


def parse_test(text: str) -> PercentileTest:
    cleaned = plain(text).upper()
    match = re.fullmatch(TEST, cleaned) if len(cleaned) <= limits.TEXT_LENGTH else None
    if not match:
        raise InputError(f'{quoted(text)} is not a test. Write it like "T[BF+BD] diff.50".')
    terms, flat = [], 0
    for mark, term in re.findall(rf"([-+]?) ?({TERM})", match[1]):
        sign = -1 if mark == "-" else 1
        if term.isdecimal():
            flat += sign * int(term)
        elif term in NAMES:
            terms.append((sign, term))
        else:
            raise InputError(
                f"{quoted(term)} in {quoted(text)} is no bonus or score. "
                f"Use a number, or one of: {', '.join(NAMES)}."
            )
    if max(abs(flat), abs(int(match[2]))) > limits.BONUS:
        raise InputError(
            f"{quoted(text)} holds a number past the limit of {limits.BONUS:,}. Use a smaller one."
        )
    return PercentileTest(tuple(terms), flat, int(match[2]))
