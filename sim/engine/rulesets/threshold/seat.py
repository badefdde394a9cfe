"""A rider on its mount, with none of the checks of Ride."""

from __future__ import annotations

from sim.engine.combat.saddle import Saddle
from sim.engine.state.events import DISABLED, UPSET, Event
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter


class Seat(Saddle):
    """The rider stays on, and the mount does not fight, until one of them is out."""

    def hear(self, fight: Fight, owner: Fighter, event: Event) -> None:
        if event.kind == UPSET:
            self.throw(fight, event.other, False)
        elif event.kind == DISABLED and not owner.present:
            self.part()
        elif event.kind == DISABLED and not owner.standing:
            self.throw(fight, owner, False)

    def on_turn(self, fight: Fight) -> None:
        pass


def reseat(saddle: Saddle) -> None:
    """Put a seat in the place of the saddle that the muster gave."""
    seat = Seat(saddle.rider, saddle.mount)
    for fighter in (saddle.rider, saddle.mount):
        fighter.states.listeners[fighter.states.listeners.index(saddle)] = seat
        fighter.states.saddle = seat
