"""A hold of one creature on another: taking it, keeping it, pinning, and breaking it."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.combat.balance import find_footing
from sim.engine.combat.contests import GRAPPLE, is_open_to, note_forced_move, unsettle
from sim.engine.combat.effects import take_stock
from sim.engine.core.rules import NEVER
from sim.engine.space.field import distance, make_room, put
from sim.engine.space.paths import ADJACENT, find_goal
from sim.engine.state.blows import Blow
from sim.engine.state.events import (
    DISABLED,
    HELD,
    ROUND,
    UPSET,
    Event,
    Listener,
    attach,
    detach,
    tell,
)
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.modifiers import recompute_modifiers


class Hold(Listener):
    """Both listen with it. The holder loses it unless it wins a grapple check in every round."""

    def __init__(self, holder: Fighter, held: Fighter, crush: Blow, segment: i64) -> None:
        super().__init__(1 << ROUND | 1 << DISABLED | 1 << UPSET, 0)
        self.holder = holder
        self.held = held
        # What keeping the hold deals: the blow that won it, or else the holder's best.
        self.crush = crush
        self.renewed = segment
        self.pinned = False

    def hear(self, fight: Fight, owner: Fighter, event: Event) -> None:
        if self.is_broken_by(fight, owner, event):
            self.release(fight)

    def is_broken_by(self, fight: Fight, owner: Fighter, event: Event) -> bool:
        if event.kind == DISABLED:
            return owner is self.holder or not owner.standing
        if event.kind == UPSET:
            outsider = event.other is not self.holder and event.other is not self.held
            # One of them may have fallen from a beam.
            return outsider or distance(self.holder, self.held) > 1
        lapsed = fight.segment - self.renewed > fight.rules.segments_per_round
        return lapsed and not (
            self.holder.action.keeps_hold and self.holder.progress.next_beat != NEVER
        )

    def is_pin(self) -> bool:
        return self.pinned

    def pin(self, fight: Fight) -> None:
        self.pinned = True
        self.note(fight, "pinned")
        self.impose(fight)

    def loosen(self, fight: Fight) -> None:
        """A pinned creature that escapes is still held."""
        if not self.pinned:
            self.release(fight)
            return
        self.pinned = False
        self.note(fight, "held")
        self.impose(fight)

    def impose(self, fight: Fight) -> None:
        """Give both the conditions that go with it."""
        conditions = self.holder.sheet.abilities.conditions
        on_holder = on_held = conditions.grappled
        if self.pinned:
            on_holder, on_held = on_holder | conditions.pinning, conditions.pinned
        self.holder.modifiers.imposed, self.held.modifiers.imposed = on_holder, on_held
        take_stock(fight, self.holder)
        take_stock(fight, self.held)

    def release(self, fight: Fight) -> None:
        if self.holder.states.hold is not self:
            return
        for fighter in (self.holder, self.held):
            detach(fighter, self)
            fighter.states.hold = None
            fighter.modifiers.imposed = 0
            recompute_modifiers(fighter)
        self.note(fight, "free")

    def tighten(self, fight: Fight) -> None:
        """The holder has won a check."""
        if self.holder.states.hold is self:
            tell(fight, HELD, self.holder, self.held)

    def note(self, fight: Fight, state: str) -> None:
        if fight.recording:
            fight.note(self.holder, "hold", {"target": self.held.name, "state": state})


def hold_of(fighter: Fighter) -> Hold | None:
    hold = fighter.states.hold
    return hold if isinstance(hold, Hold) else None


def let_go(fight: Fight, fighter: Fighter) -> None:
    """End any hold that it is in."""
    hold = hold_of(fighter)
    if hold is not None:
        hold.release(fight)


def can_be_seized(attacker: Fighter, target: Fighter) -> bool:
    """A creature is in one hold at most, and none is taken from a saddle or on a wall."""
    if attacker.states.hold is not None or target.states.hold is not None or not attacker.standing:
        return False
    if attacker.partner is not None or attacker.states.ascent is not None:
        return False
    immune = target.immune & target.sheet.abilities.conditions.grappled
    return is_open_to(target, GRAPPLE) and not immune and target is not attacker


def seize(fight: Fight, holder: Fighter, held: Fighter, crush: Blow) -> None:
    """After a check that won. It comes to nothing if there is no room to pull the foe close."""
    unsettle(fight, held, holder)
    if not can_be_seized(holder, held):
        return
    make_room(fight, held)
    if distance(holder, held) > 1:
        squares = find_goal(fight, held, holder, ADJACENT)
        if squares == NEVER:
            return
        put(held, held.motion.route.goal_x, held.motion.route.goal_y)
        note_forced_move(fight, held, squares)
        find_footing(held)
    hold = Hold(holder, held, crush, fight.segment)
    hold.note(fight, "held")
    for fighter in (holder, held):
        attach(fighter, hold)
        fighter.states.hold = hold
    hold.impose(fight)
    hold.tighten(fight)
