"""The trip, and standing up after one."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.actions.aim import find_victim
from sim.engine.actions.base import Action, Row
from sim.engine.blows import Reach
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.footing import can_be_tripped, knock_prone, roll_trip
from sim.engine.tally import Pursuit

# A trip that fails by this much brings down the one who tried it.
BACKFIRE: Final = 10


class Trip(Action):
    def __init__(self, row: Row, reach: Reach) -> None:
        super().__init__(row, Pursuit.ATTACKING)
        self.reach = reach
        self.aimed = True
        self.follows = True

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        victim = find_victim(fight, actor, self.reach, False)
        if victim is None or not can_be_tripped(actor, victim):
            return
        actor.fruitful = True
        failed_by = roll_trip(fight, actor, victim, actor.provoked_damage)
        if failed_by >= BACKFIRE and actor.sheet.grappling.has_footing and not actor.prone:
            knock_prone(fight, actor)


class StandUp(Action):
    def __init__(self, row: Row) -> None:
        super().__init__(row, Pursuit.MOVING)

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        actor.fruitful = True
        actor.prone = False
