"""What a threshold sheet adds to the common one: its skills, its attacks and its counts."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from sim.engine.state.blows import Blow
from sim.engine.state.effects import Effect
from sim.engine.state.sheet import OwnStats, Save
from sim.engine.state.tally import Ledger

# What a wound is of. A poison or a disease needs its own remedy.
INJURY: Final = 0
POISON: Final = 1
DISEASE: Final = 2
NATURES: Final = ("injury", "poison", "disease")


@dataclass
class Talent:
    """The skill that a roll is made with, and what its rank gives: 0, 1, 3 or 5."""

    name: str
    bonus: i64


@dataclass
class Aim:
    """The best skill for one attack, by what it is aimed at."""

    at_humanoid: Talent
    at_beast: Talent


class SpecialBlow(Blow):
    """A spell, a shot of artillery, or a creature's own attack."""

    def __init__(self, name: str, aim: Aim, resisted_by: Save, nature: i64) -> None:
        super().__init__(name, 0, None, 0)
        self.aim = aim
        self.resisted_by = resisted_by
        self.nature = nature
        # What it inflicts in place of a wound, for so long a grade.
        self.effect: Effect | None = None


class Counts:
    """The measures that the game adds to a sheet's ledger."""

    def __init__(self, ledger: Ledger) -> None:
        self.by_grade = [
            ledger.open(name) for name in ("light_wounds", "serious_wounds", "critical_wounds")
        ]
        self.poisonings = ledger.open("poisonings")
        self.diseases = ledger.open("diseases")
        self.days_of_care = ledger.open("days_of_care")
        self.counter_attacks = ledger.open("counter_attacks")
        self.wounds_dressed = ledger.open("wounds_dressed")
        self.orders_given = ledger.open("orders_given")
        self.orders_obeyed = ledger.open("orders_obeyed")


class Stats(OwnStats):
    def __init__(self, threshold: i64, melee: Aim, shot: Aim, counts: Counts) -> None:
        self.threshold = threshold
        self.melee = melee
        self.shot = shot
        self.counts = counts
        self.humanoid = True
        # What its ranks give.
        self.reflexes: i64 = 0
        self.fortitude: i64 = 0
        self.will: i64 = 0
        self.medicine: i64 = 0
        self.handling: i64 = 0
        # The Medicine of whoever on its side has most, and nurses it afterwards.
        self.nursing: i64 = 0
        # How far it counters with no weapon in hand.
        self.bare_reach: i64 = 1
        # What its weapons carry besides; INJURY for nothing.
        self.venom: i64 = INJURY
        # A bit for each nature of wound that it can dress.
        self.dresses: i64 = 1 << INJURY
        # The grades of the wounds that it brings to the fight.
        self.old_wounds: list[int] = []
        # The sheet whose orders it heeds, if it is a trained animal.
        self.master = ""

    def resistance(self, save: Save) -> i64:
        if save is Save.REFLEX:
            return self.reflexes
        return self.fortitude if save is Save.FORTITUDE else self.will
