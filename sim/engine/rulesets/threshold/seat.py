"""A rider on its mount, with none of the checks of Ride."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.saddle import Saddle


class Seat(Saddle):
    """The rider stays on, and the mount does not fight, until one of them is out."""

    def on_turn(self, fight: Fight, fighter: Fighter) -> None:
        pass

    def on_damage(self, fight: Fight, fighter: Fighter, source: Fighter, damage: i64) -> None:
        pass

    def on_disabled(self, fight: Fight, fighter: Fighter) -> None:
        if not fighter.present:
            self.part()
        elif not fighter.standing:
            self.throw(fight, fighter, False)

    def on_upset(self, fight: Fight, fighter: Fighter, source: Fighter) -> None:
        self.throw(fight, source, False)


def reseat(saddle: Saddle) -> None:
    """Put a seat in the place of the saddle that the muster gave."""
    seat = Seat(saddle.rider, saddle.mount)
    for fighter in (saddle.rider, saddle.mount):
        fighter.ties[fighter.ties.index(saddle)] = seat
        fighter.saddle = seat
