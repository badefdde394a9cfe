"""A creature as it has been read, and the notes on it that scenarios look for."""

from dataclasses import dataclass
from typing import Any

from sim.notation.gaps import is_gap

NO_ATTACK = "it has no attack that is simulated, so it only stands there"
# A published creature may do so, by a flurry or a misprint. A sheet written by hand may not.
MORE_BLOWS = "its line prints more blows than its base attack gives: only `rounds` makes them all"
# How the note on an attack that cannot be read begins.
UNREAD_ATTACK = "the attack"


@dataclass
class Creature:
    # Scenario keys. Its `not_simulated` repeats what is derived and left out, but for the notes
    # that its attack lines give rise to whenever a fight is built.
    sheet: dict[str, Any]
    cr: float | None
    simulated: list[str]
    derived: list[str]
    left_out: list[str]
    # Whether every attack of its lines was read.
    attacks_whole: bool

    # As "fighter/rogue", and the sum of their levels.
    classes: str = ""
    level: int | None = None
    source: str = ""

    @property
    def gaps(self) -> list[str]:
        """What is left out, and is not known to be harmless. With none, the creature is whole."""
        return [note for note in self.left_out if is_gap(note)]
