"""Distances: 9 m, 4,5 m, 30 ft, 6 squares, 6 cases."""

import re
from fractions import Fraction
from functools import lru_cache

from sim import limits
from sim.errors import InputError, quoted
from sim.notation.text import plain, unaccented

UNITS_A_SQUARE = {
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters"), Fraction(3, 2)),
    **dict.fromkeys(("ft", "foot", "feet", "'", "pied", "pieds"), Fraction(5)),
    **dict.fromkeys(("sq", "square", "squares", "c", "case", "cases"), Fraction(1)),
}


@lru_cache(maxsize=1024)
def parse_distance(text: str, least: int = 0, most: int = limits.DISTANCE_SQUARES) -> int:
    """In whole squares, rounded down."""
    # Three digits after a comma could be thousands, so a decimal comma takes at most two.
    match = re.fullmatch(
        r"(\d{1,9}(?:\.\d{1,9}|,\d{1,2})?) ?([a-z]+|')\.?", unaccented(plain(text))
    )
    if not match or match[2] not in UNITS_A_SQUARE:
        raise InputError(
            f'{quoted(text)} is not a distance. Write a number and a unit: "9 m", '
            '"30 ft" or "6 squares".'
        )
    squares = int(Fraction(match[1].replace(",", ".")) / UNITS_A_SQUARE[match[2]])
    if not least <= squares <= most:
        raise InputError(
            f"{quoted(text)} is {squares:,} squares of 1.5 m or 5 ft. "
            f"Use from {least} to the limit of {most:,}."
        )
    return squares


def in_squares(squares: int) -> str:
    return f"{squares} square{'' if squares == 1 else 's'}"
