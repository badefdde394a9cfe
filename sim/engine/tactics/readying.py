"""Readying an action: holding a blow, a shot or a spell until a foe gives cause."""

from __future__ import annotations

from sim.engine.actions.base import Action, Row
from sim.engine.conditions import NO_ATTACKING, SHELTERED
from sim.engine.effects import end_conditions
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.reactions import Readied
from sim.engine.rules import NEVER
from sim.engine.schedule import break_off, reschedule
from sim.engine.tactics.conditions import Condition
from sim.engine.tactics.orders import CastOn, Order
from sim.engine.tactics.weapon_orders import Arm
from sim.engine.tally import Pursuit
from sim.engine.turn import declare, land_beat


class Ambush(Readied):
    """The order's first blow comes at once, and the rest of its time after."""

    def __init__(self, order: Order, braced: Order, cue: Condition | None) -> None:
        self.order = order
        # The same order as it meets a charge.
        self.braced = braced
        self.cue = cue

    def spring(self, fight: Fight, owner: Fighter, foe: Fighter) -> None:
        if not owner.able or not owner.is_idle() or owner.defending_until > fight.segment:
            return
        if self.cue is not None and not self.cue.holds(fight, owner, foe):
            return
        order = self.braced if foe.action.charges else self.order
        action = order.action_for(fight, owner, foe)
        if action is None or not action.strikes or owner.conditions & action.forbidden_by:
            return
        if action.needs_feet and owner.prone:
            return
        if fight.recording:
            fight.note(owner, "readied", {"target": foe.name})
        end_conditions(fight, owner, SHELTERED)
        declare(fight, owner, action, foe, None)
        if owner.action is action and owner.next_beat != NEVER and not fight.over:
            land_beat(fight, owner)
        if owner.action is action and not fight.rules.readied_is_paid_for:
            break_off(fight, owner)
        reschedule(fight, owner)


class Ready(Action):
    def __init__(self, row: Row, ambush: Ambush, words: str) -> None:
        super().__init__(row, Pursuit.ATTACKING)
        self.ambush = ambush
        self.forbidden_by = NO_ATTACKING
        self.subject = words

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        actor.altered = fight.has_readied = True
        actor.readied = self.ambush


class LieInWait(Order):
    """Get the weapon in hand and loaded, ready the action, and then wait."""

    def __init__(self, ready: Ready, arming: list[Arm]) -> None:
        super().__init__(ready.ambush.order.hand)
        self.ready = ready
        self.arming = arming
        self.counts_waits = False

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        order = self.ready.ambush.order
        if isinstance(order, CastOn):
            if not order.casts[0].is_ready(fight, actor):
                return None
            preparation = order.casts[0].first_needed(fight, actor)
            if preparation is not None:
                return preparation
        for arm in self.arming:
            if arm.is_hopeless(actor):
                return None
            needed = arm.action_for(fight, actor, target)
            if needed is not None:
                return needed
        return actor.sheet.play.idle if actor.readied is self.ready.ambush else self.ready
