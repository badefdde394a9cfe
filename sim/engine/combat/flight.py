"""Being in the air, and falling out of it."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.combat.falls import end_fall
from sim.engine.core.flags import FLIES
from sim.engine.space.stance import is_helpless
from sim.engine.state.events import DISABLED, TURN, Event, Listener, attach, detach
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.modifiers import recompute_modifiers


class Aloft(Listener):
    def __init__(self) -> None:
        super().__init__(1 << TURN | 1 << DISABLED, 0)

    def hear(self, fight: Fight, owner: Fighter, event: Event) -> None:
        if owner.gone:
            detach(owner, self)
        elif not owner.standing or (is_helpless(owner) and not owner.flags & FLIES):
            crash(fight, owner)
        elif not owner.modifiers.fly_speed:
            # A spell of flight that ends sets its bearer down gently.
            set_altitude(fight, owner, 0)


ALOFT: Final = Aloft()


def set_altitude(fight: Fight, flier: Fighter, altitude: i64) -> None:
    move_to_altitude(flier, altitude)
    if fight.recording:
        fight.note(flier, "fly", {"height": altitude})


def move_to_altitude(flier: Fighter, altitude: i64) -> None:
    if not flier.altitude:
        attach(flier, ALOFT)
    if not altitude:
        detach(flier, ALOFT)
    flier.z += altitude - flier.altitude
    flier.altitude = altitude
    recompute_modifiers(flier)


def crash(fight: Fight, flier: Fighter) -> None:
    height = flier.altitude
    move_to_altitude(flier, 0)
    end_fall(fight, flier, flier, height, False)
