"""CMB and CMD as stat blocks print them: "+7 (+9 trip)", "14 (18 vs. trip)"."""

import re
from dataclasses import dataclass

from sim import limits
from sim.errors import InputError, quoted
from sim.notation.text import plain


@dataclass(frozen=True)
class ManoeuvreScore:
    usual: int
    # None unless the brackets give a figure for trips.
    trip: int | None
    never_tripped: bool


def parse_manoeuvre_score(value: int | str) -> ManoeuvreScore:
    match = re.fullmatch(r"([-+]?\d{1,9})(?: ?\((.*)\))?", plain(str(value)).lower())
    if not match:
        raise InputError(
            f'{quoted(value)} is not a CMB or CMD. Write 14, "14 (18 vs. trip)" '
            'or "14 (can\'t be tripped)".'
        )
    cases = match[2] or ""
    never = re.search(r"can.{0,3}t be [^\d]*tripped", cases)
    # Each figure holds for the manoeuvres named before the next figure.
    trip = re.search(r"([-+]?\d{1,9})[^\d]*\btrip(ping)?\b", cases)
    score = ManoeuvreScore(int(match[1]), int(trip[1]) if trip else None, bool(never))
    if max(abs(score.usual), abs(score.trip or 0)) > limits.BONUS:
        raise InputError(f"{quoted(value)} is past the limit of {limits.BONUS:,}. Use less.")
    return score
