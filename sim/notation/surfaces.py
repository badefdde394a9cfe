"""Surfaces to climb or to balance on, and their DCs."""

import re
from fractions import Fraction

from sim.engine.core.rules import NEVER
from sim.errors import InputError, quoted, suggest
from sim.notation.text import plain

CLIMB_DCS = {
    "steep slope": 0,
    "knotted rope by a wall": 0,
    "rope by a wall": 5,
    "knotted rope": 5,
    "ledges": 10,
    "handholds": 15,
    "rope": 15,
    "dungeon wall": 20,
    "rough rock": 25,
    "overhang": 25,
    "smooth": NEVER,
}
# The least width in centimetres for each DC.
NARROW_DCS = ((15, 10), (5, 15), (0, 20))
WIDEST_NARROW = 30
CENTIMETRES = {"cm": 1, "m": 100}


def parse_climb(value: int | str) -> int:
    text = plain(str(value)).lower()
    if re.fullmatch(r"\d{1,3}", text):
        return int(text)
    if text not in CLIMB_DCS:
        raise InputError(
            f"{quoted(value)} is neither a DC nor a surface. {suggest(text, CLIMB_DCS)}"
        )
    return CLIMB_DCS[text]


def parse_narrow(value: int | str) -> int:
    text = plain(str(value)).lower()
    if re.fullmatch(r"\d{1,3}", text):
        return int(text)
    match = re.fullmatch(rf"(\d{{1,3}}(?:[.,]\d\d?)?) ?({'|'.join(CENTIMETRES)})\.?", text)
    width = Fraction(match[1].replace(",", ".")) * CENTIMETRES[match[2]] if match else None
    if width is None or width > WIDEST_NARROW:
        raise InputError(
            f"{quoted(value)} is not a narrow surface. Write a DC, or a width of up to "
            f'"{WIDEST_NARROW} cm".'
        )
    return next(dc for least, dc in NARROW_DCS if width >= least)
