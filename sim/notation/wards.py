"""Damage reduction ("10/cold iron and good") and regeneration ("5 (acid or fire)")."""

import re

from sim import limits
from sim.engine.blows import QUALITIES
from sim.errors import InputError, quoted, suggest
from sim.notation.text import plain


def parse_quality(word: str) -> str:
    quality = plain(word).lower()
    if quality not in QUALITIES:
        raise InputError(f"{quoted(word)} is not a kind of damage. {suggest(quality, QUALITIES)}")
    return quality


def qualities_in(text: str) -> list[str]:
    """The kinds of damage that a phrase mentions."""
    pattern = "|".join(sorted(QUALITIES, key=len, reverse=True))
    return list(dict.fromkeys(re.findall(rf"\b({pattern})\b", text.lower())))


def parse_reduction(value: int | str) -> tuple[int, list[list[str]]]:
    """The points, and the sets of qualities of which any one, whole, beats them."""
    match = re.fullmatch(r"(\d{1,9})(?: ?/ ?(.*))?", plain(str(value)).lower())
    if not match:
        raise InputError(
            f'{quoted(value)} is not a damage reduction. Write 5, "5/-" or "5/bludgeoning".'
        )
    ways = [] if match[2] in (None, "", "-") else match[2].split(" or ")
    return points(match[1]), [[parse_quality(word) for word in way.split(" and ")] for way in ways]


def parse_regeneration(value: int | str) -> tuple[int, list[str]]:
    """The points a round, and the qualities that stop them."""
    match = re.fullmatch(r"(\d{1,9})(?: ?\((.+)\))?", plain(str(value)).lower())
    if not match:
        raise InputError(f'{quoted(value)} is not a regeneration. Write 5 or "5 (acid or fire)".')
    words = re.split(r",? or |, ", match[2]) if match[2] else []
    return points(match[1]), [parse_quality(word) for word in words]


def points(digits: str) -> int:
    if int(digits) > limits.HIT_POINTS:
        raise InputError(f"{digits} is over the limit of {limits.HIT_POINTS:,}. Use less.")
    return int(digits)
