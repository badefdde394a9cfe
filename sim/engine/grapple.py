"""A hold of one creature on another: taking it, keeping it, pinning, and breaking it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.balance import find_footing
from sim.engine.blows import Blow
from sim.engine.conditions import GRAPPLED, GRIPPED, PINNED
from sim.engine.contests import GRAPPLE, is_open_to, note_forced_move, unsettle
from sim.engine.effects import take_stock
from sim.engine.field import distance, make_room, put
from sim.engine.modifiers import add_up
from sim.engine.paths import ADJACENT, find_goal
from sim.engine.rules import NEVER
from sim.engine.ties import Tie
from sim.engine.wounds import deal_outright

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter


class Hold(Tie):
    """It ties both. The holder loses it unless it wins a grapple check in every round."""

    def __init__(self, holder: Fighter, held: Fighter, crush: Blow, segment: i64) -> None:
        self.holder = holder
        self.held = held
        # What keeping the hold deals: the blow that grabbed, or else the holder's best.
        self.crush = crush
        self.renewed = segment

    def on_round(self, fight: Fight, fighter: Fighter) -> None:
        lapsed = fight.segment - self.renewed > fight.rules.segments_per_round
        trying = self.holder.action.keeps_hold and self.holder.next_beat != NEVER
        if lapsed and not trying:
            self.release(fight)

    def on_disabled(self, fight: Fight, fighter: Fighter) -> None:
        if fighter is self.holder or not fighter.standing:
            self.release(fight)

    def on_upset(self, fight: Fight, fighter: Fighter, source: Fighter) -> None:
        outsider = source is not self.holder and source is not self.held
        # One of them may have fallen from a beam.
        if outsider or distance(self.holder, self.held) > 1:
            self.release(fight)

    def is_pin(self) -> bool:
        return self.held.situation & PINNED != 0

    def pin(self, fight: Fight) -> None:
        self.held.situation |= PINNED
        self.holder.situation |= GRIPPED
        self.note(fight, "pinned")
        take_stock(fight, self.holder)
        take_stock(fight, self.held)

    def loosen(self, fight: Fight) -> None:
        """A pinned creature that escapes is still held."""
        if not self.is_pin():
            self.release(fight)
            return
        self.held.situation &= ~PINNED
        self.holder.situation &= ~GRIPPED
        self.note(fight, "held")
        add_up(self.holder)
        add_up(self.held)

    def release(self, fight: Fight) -> None:
        for fighter in (self.holder, self.held):
            fighter.ties.remove(self)
            fighter.hold = None
            fighter.situation &= ~(GRAPPLED | PINNED | GRIPPED)
            add_up(fighter)
        self.note(fight, "free")

    def constrict(self, fight: Fight) -> None:
        blow = self.holder.sheet.grappling.constrict
        if blow is not None and self.holder.hold is self:
            deal_outright(fight, self.holder, self.held, blow)

    def note(self, fight: Fight, state: str) -> None:
        if fight.recording:
            fight.note(self.holder, "hold", {"target": self.held.name, "state": state})


def can_be_seized(attacker: Fighter, target: Fighter) -> bool:
    """A creature is in one hold at most, and none is taken from a saddle or on a wall."""
    if attacker.hold is not None or target.hold is not None or not attacker.standing:
        return False
    if attacker.partner is not None or attacker.ascent is not None:
        return False
    return is_open_to(target, GRAPPLE) and not target.sheet.body.immune & GRAPPLED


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
        put(held, held.route.goal_x, held.route.goal_y)
        note_forced_move(fight, held, squares)
        find_footing(held)
    hold = Hold(holder, held, crush, fight.segment)
    hold.note(fight, "held")
    for fighter in (holder, held):
        fighter.ties.append(hold)
        fighter.hold = hold
        fighter.situation |= GRAPPLED
    take_stock(fight, holder)
    take_stock(fight, held)
    hold.constrict(fight)
