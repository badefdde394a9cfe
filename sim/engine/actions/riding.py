"""The tasks of Ride that are actions: mounting, taking cover, spurring, controlling, calming."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.actions.base import Action, Row
from sim.engine.balance import find_footing
from sim.engine.checks import dexterity_check
from sim.engine.conditions import FRIGHTENED, NO_MOVING, SHAKEN, SHELTERED, UNRULY
from sim.engine.effects import Effect, apply_for, end_conditions
from sim.engine.field import distance
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.health import injure
from sim.engine.modifiers import SPEED, Bonus, add_up
from sim.engine.rules import NEVER
from sim.engine.saddle import CONTROL_DC, COVER_DC, QUICK_MOUNT_DC, SPUR_DC, Saddle, rides, seat
from sim.engine.schedule import break_off
from sim.engine.tally import Pursuit

SPUR_SQUARES: Final = 2
# Doubling must stop before it leaves 64 bits; no mount lives that long.
MOST_SPUR_DAMAGE: Final = 1 << 30


def own_saddle(rider: Fighter) -> Saddle | None:
    saddle = rider.saddle
    return saddle if saddle is not None and saddle.rider is rider else None


class Mount(Action):
    """Get on its mount, or off. Done quickly, it takes no time if a Ride check passes."""

    def __init__(self, row: Row, gets_on: bool, quickly: bool) -> None:
        super().__init__(row, Pursuit.MOVING)
        self.gets_on = gets_on
        self.quickly = quickly
        self.forbidden_by = NO_MOVING
        self.needs_feet = True
        self.manner = "" if gets_on else "undoing it"

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        steed = actor.steed
        if steed is None or not self.gets_on:
            return own_saddle(actor) is not None
        if actor.partner is not None or actor.ascent is not None or steed.ascent is not None:
            return False
        willing = steed.able and not steed.prone and steed.hold is None
        return willing and distance(actor, steed) <= 1

    def begin(self, fight: Fight, actor: Fighter) -> None:
        steed = actor.steed
        if not self.quickly or steed is None or steed.sheet.body.size > actor.sheet.body.size + 1:
            return
        bonus = actor.sheet.skills.quick_mount
        if dexterity_check(fight, actor, "Ride (mount quickly)", bonus, QUICK_MOUNT_DC) >= 0:
            actor.next_beat = actor.ends = fight.segment
            fight.ruleset.waive(fight, actor)

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        steed, saddle = actor.steed, own_saddle(actor)
        if saddle is not None:
            saddle.get_down(fight, "dismounts")
        elif steed is not None:
            seat(fight, actor, steed)
            find_footing(actor)
            if fight.recording:
                place: dict[str, object] = {"x": actor.x, "y": actor.y}
                fight.note(actor, "saddle", {"mount": steed.name, "how": "mounts", **place})
            if actor.saddle is not None:
                actor.saddle.on_turn(fight, actor)


class TakeCover(Action):
    """Hang beside the mount until it next attacks or casts. It has one try a round."""

    def __init__(self, row: Row) -> None:
        super().__init__(row, Pursuit.DEFENDING)
        self.effect = Effect("its mount's cover", NEVER, SHELTERED)

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        saddle = own_saddle(actor)
        if saddle is None or saddle.covered == fight.round or actor.conditions & SHELTERED:
            return False
        fighting = actor.action.pursuit in (Pursuit.ATTACKING, Pursuit.CASTING)
        return not (fighting and actor.ends > fight.segment)

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        assert actor.saddle is not None
        actor.saddle.covered = fight.round
        if rides(fight, actor, "cover", COVER_DC):
            apply_for(fight, actor, self.effect, actor, NEVER)


class Spur(Action):
    def __init__(self, row: Row) -> None:
        super().__init__(row, Pursuit.MOVING)
        self.subject = "Ride (spur)"
        self.effect = Effect("the spur", NEVER, 0)
        self.effect.bonuses = [Bonus(SPEED, SPUR_SQUARES)]

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        saddle = own_saddle(actor)
        return saddle is not None and saddle.spurred != fight.round

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        saddle = actor.saddle
        assert saddle is not None
        if not rides(fight, actor, "spur", SPUR_DC):
            return
        damage: i64 = 1
        if saddle.spurred == fight.round - 1:
            damage = min(2 * saddle.spur_damage, MOST_SPUR_DAMAGE)
        saddle.spurred, saddle.spur_damage = fight.round, damage
        apply_for(fight, saddle.mount, self.effect, actor, fight.rules.segments_per_round)
        injure(fight, actor, saddle.mount, "the spur", damage, damage, 0)


class Control(Action):
    """Each round, on a mount that is not trained for war. Failing takes the rest of the round."""

    def __init__(self, row: Row) -> None:
        super().__init__(row, Pursuit.MOVING)
        self.subject = "Ride (control)"

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return actor.conditions & UNRULY != 0

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        actor.situation &= ~UNRULY
        add_up(actor)
        if not rides(fight, actor, "control", CONTROL_DC):
            actor.fruitful = False
            actor.ends = max(actor.ends, (fight.round + 1) * fight.rules.segments_per_round)


class Calm(Action):
    """A Ride check ends its mount's fear."""

    def __init__(self, row: Row) -> None:
        super().__init__(row, Pursuit.MOVING)

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        steed = actor.steed
        if steed is None or not steed.standing or distance(actor, steed) > 1:
            return False
        return steed.conditions & FRIGHTENED != 0

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        steed = actor.steed
        assert steed is not None
        if rides(fight, actor, "calm", CONTROL_DC):
            end_conditions(fight, steed, FRIGHTENED | SHAKEN)
            break_off(fight, steed)
