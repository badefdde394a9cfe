"""Challenge ratings as they are asked for and printed."""

import re
from fractions import Fraction
from math import inf

from sim.errors import InputError, quoted
from sim.notation.text import plain

RATING = r"\d{1,3}/[1-9]\d{0,2}|\d{0,3}[.,]\d{1,9}|\d{1,3}"
RANGE = re.compile(rf"({RATING})? ?(\.\.|-)? ?({RATING})?")
# So that 0.33 is 1/3, and 0.13 is 1/8.
SLACK = 0.011


def parse_range(text: str) -> tuple[float, float]:
    """The least and the most of "3", "1/2", "1..5", "..1" or "10.."."""
    match = RANGE.fullmatch(plain(text))
    if not match or not (match[1] or match[3]) or (match[3] and not match[2]):
        problem = f"{quoted(text)} is not a challenge rating. Write 3, 1/2, 1..5, ..1 or 10.."
        raise InputError(f"{problem} and the like.", "--cr")
    least, most = (end and float(Fraction(end.replace(",", "."))) for end in match.group(1, 3))
    if not match[2]:
        most = least
    low, high = -inf if least is None else float(least), inf if most is None else float(most)
    if low > high:
        raise InputError(f"{quoted(text)} runs backwards. Put the lower rating first.", "--cr")
    return low - SLACK, high + SLACK


def rating_text(rating: float | None) -> str:
    if rating is None:
        return ""
    return str(Fraction(rating).limit_denominator(10)) if rating < 1 else f"{rating:g}"
