"""Readying an action: holding a blow, a shot or a spell until a foe gives cause."""

from __future__ import annotations

from sim.engine.combat.effects import end_effects_with
from sim.engine.core.flags import NO_ATTACKING, SHELTERED
from sim.engine.core.rules import NEVER
from sim.engine.play.orders import CastOn
from sim.engine.play.turn import declare, land_beat
from sim.engine.play.weapon_orders import Arm
from sim.engine.state.action import Action, Row
from sim.engine.state.events import DECLARED, MOVED, Event, Listener
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.predicates import Predicate
from sim.engine.state.schedule import break_off, reschedule
from sim.engine.state.tactics import Order
from sim.engine.state.tally import Activity


class Ambush(Listener):
    """The order's first blow comes at once, and the rest of its time after."""

    def __init__(self, order: Order, braced: Order, cue: Predicate | None) -> None:
        super().__init__(0, 1 << DECLARED | 1 << MOVED)
        self.order = order
        # The same order as it meets a charge.
        self.braced = braced
        self.cue = cue

    def hear(self, fight: Fight, owner: Fighter, event: Event) -> None:
        """A foe has begun an action, or entered a square on its way."""
        foe = event.subject
        if event.kind == MOVED and not foe.motion.in_motion:
            return
        if owner.side is not foe.side and foe.standing and not fight.over:
            self.spring(fight, owner, foe)

    def spring(self, fight: Fight, owner: Fighter, foe: Fighter) -> None:
        if not owner.able or not owner.is_idle() or owner.progress.defending_until > fight.segment:
            return
        if self.cue is not None and not self.cue.holds(fight, owner, foe):
            return
        order = self.braced if foe.action.charges else self.order
        action = order.action_for(fight, owner, foe)
        if action is None or not action.strikes or owner.flags & action.forbidden_by:
            return
        if action.needs_feet and owner.prone:
            return
        if fight.recording:
            fight.note(owner, "readied", {"target": foe.name})
        end_effects_with(fight, owner, SHELTERED)
        declare(fight, owner, action, foe, None)
        if owner.action is action and owner.progress.next_beat != NEVER and not fight.over:
            land_beat(fight, owner)
        if owner.action is action and not fight.rules.readied_is_paid_for:
            break_off(fight, owner)
        reschedule(fight, owner)


class Ready(Action):
    def __init__(self, row: Row, ambush: Ambush, words: str) -> None:
        super().__init__(row, Activity.ATTACKING)
        self.ambush = ambush
        self.forbidden_by = NO_ATTACKING
        self.subject = words

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        fight.watch(self.ambush.watches)
        actor.states.readied = self.ambush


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
        return actor.sheet.play.idle if actor.states.readied is self.ready.ambush else self.ready
