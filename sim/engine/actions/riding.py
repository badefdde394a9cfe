"""The tasks of Ride that are actions: mounting, taking cover, spurring, controlling, calming."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.combat.balance import find_footing
from sim.engine.combat.checks import dexterity_check
from sim.engine.combat.effects import apply_for, end_effects_with
from sim.engine.combat.health import injure
from sim.engine.combat.saddle import (
    CONTROL_DC,
    COVER_DC,
    QUICK_MOUNT_DC,
    SPUR_DC,
    Saddle,
    rides,
    saddle_of,
    seat,
)
from sim.engine.core.flags import FEAR, FLEES, NO_MOVING, SHELTERED, UNRULY
from sim.engine.core.rules import NEVER
from sim.engine.core.stats import SPEED
from sim.engine.space.field import distance
from sim.engine.state.action import Action, Row
from sim.engine.state.effects import Effect, Modifier
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.modifiers import change_situation
from sim.engine.state.schedule import interrupt
from sim.engine.state.tally import Activity

SPUR_SQUARES: Final = 2
# Doubling must stop before it leaves 64 bits; no mount lives that long.
MOST_SPUR_DAMAGE: Final = 1 << 30


def own_saddle(rider: Fighter) -> Saddle | None:
    saddle = saddle_of(rider)
    return saddle if saddle is not None and saddle.rider is rider else None


class Mount(Action):
    """Get on its mount, or off. Done quickly, it takes no time if a Ride check passes."""

    def __init__(self, row: Row, gets_on: bool, quickly: bool) -> None:
        super().__init__(row, Activity.MOVING)
        self.gets_on = gets_on
        self.quickly = quickly
        self.forbidden_by = NO_MOVING
        self.needs_feet = True
        self.manner = "" if gets_on else "undoing it"

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        steed = actor.steed
        if steed is None or not self.gets_on:
            return own_saddle(actor) is not None
        if (
            actor.partner is not None
            or actor.states.ascent is not None
            or steed.states.ascent is not None
        ):
            return False
        willing = steed.able and not steed.prone and steed.states.hold is None
        return willing and distance(actor, steed) <= 1

    def begin(self, fight: Fight, actor: Fighter) -> None:
        steed = actor.steed
        if not self.quickly or steed is None or steed.sheet.body.size > actor.sheet.body.size + 1:
            return
        bonus = actor.sheet.skills.quick_mount
        if dexterity_check(fight, actor, "Ride (mount quickly)", bonus, QUICK_MOUNT_DC) >= 0:
            actor.progress.next_beat = actor.progress.ends = fight.segment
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
            saddle = saddle_of(actor)
            if saddle is not None:
                saddle.on_turn(fight)


class TakeCover(Action):
    """Hang beside the mount until it next attacks or casts. It has one try a round."""

    def __init__(self, row: Row) -> None:
        super().__init__(row, Activity.DEFENDING)
        self.effect = Effect("its mount's cover", NEVER, SHELTERED)

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        saddle = own_saddle(actor)
        if saddle is None or saddle.covered == fight.round or actor.flags & SHELTERED:
            return False
        fighting = actor.action.activity in (Activity.ATTACKING, Activity.CASTING)
        return not (fighting and actor.progress.ends > fight.segment)

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        saddle = saddle_of(actor)
        assert saddle is not None
        saddle.covered = fight.round
        if rides(fight, actor, "cover", COVER_DC):
            apply_for(fight, actor, self.effect, actor, NEVER)


class Spur(Action):
    def __init__(self, row: Row) -> None:
        super().__init__(row, Activity.MOVING)
        self.subject = "Ride (spur)"
        self.effect = Effect("the spur", NEVER, 0)
        self.effect.modifiers = [Modifier("the spur", SPEED, SPUR_SQUARES, "")]

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        saddle = own_saddle(actor)
        return saddle is not None and saddle.spurred != fight.round

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        saddle = saddle_of(actor)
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
        super().__init__(row, Activity.MOVING)
        self.subject = "Ride (control)"

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return actor.flags & UNRULY != 0

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        change_situation(actor, 0, UNRULY)
        if not rides(fight, actor, "control", CONTROL_DC):
            actor.progress.fruitful = False
            actor.progress.ends = max(
                actor.progress.ends, (fight.round + 1) * fight.rules.segments_per_round
            )


class Calm(Action):
    """A Ride check ends its mount's fear."""

    def __init__(self, row: Row) -> None:
        super().__init__(row, Activity.MOVING)

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        steed = actor.steed
        if steed is None or not steed.standing or distance(actor, steed) > 1:
            return False
        return steed.flags & FLEES != 0

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        steed = actor.steed
        assert steed is not None
        if rides(fight, actor, "calm", CONTROL_DC):
            end_effects_with(fight, steed, FEAR)
            interrupt(fight, steed)
