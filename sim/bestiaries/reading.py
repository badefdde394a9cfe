"""What an entry means: its sheet, and what of it is simulated, derived or left out."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from sim.bestiaries import psrd
from sim.bestiaries.entry import Entry


@dataclass
class Creature:
    # Scenario keys. Its `not_simulated` repeats what is derived and left out.
    sheet: dict[str, Any]
    cr: float | None
    simulated: list[str]
    derived: list[str]
    left_out: list[str]
    # Whether every attack of its lines was read.
    attacks_whole: bool


def read_creature(entry: Entry) -> Creature:
    """Raises InputError, with the reason, if the entry cannot load."""
    sheet = psrd.read_sheet(psrd.StatRow(entry.name, entry.full_name, entry.place, entry.cells))
    notes = sheet["not_simulated"]
    whole = not any(note.startswith(psrd.UNREAD_ATTACK) for note in notes)
    return Creature(sheet, challenge_rating(entry), [], [], list(notes), whole)


def challenge_rating(entry: Entry) -> float | None:
    try:
        return float(Fraction(entry.cells.get("cr", "")))
    except (ValueError, ZeroDivisionError):
        return None
