"""What is left of a Pathfinder turn, and what each action takes from it."""

from __future__ import annotations

from sim.engine.actions.attacks import Attack
from sim.engine.core.flags import SLOW_ACTIONS
from sim.engine.core.kinds import (
    ATTACK_ACTION,
    FIVE_FOOT_STEP,
    FULL_ROUND,
    IMMEDIATE_ACTION,
    LONG_ACTION,
    MOVE_ACTION,
    PART_OF_MOVE,
    SWIFT_ACTION,
)
from sim.engine.state.action import Action
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter


class Budget:
    """One serves a whole fight, since turns never overlap.

    Two things outlast a turn, and are kept on the fighter: `swift_segment` marks that it has
    stepped or moved, and `immediate_round` that its swift or immediate action is spent.
    """

    def __init__(self) -> None:
        self.refill(False)

    def refill(self, restricted: bool) -> None:
        # Staggered, or in a surprise round: a standard action, which may be spent on a move.
        self.restricted: bool = restricted
        self.standard: bool = True
        self.move: bool = not restricted
        self.moved: bool = False

    def exhaust(self) -> None:
        self.standard = self.move = False

    def is_whole(self) -> bool:
        return self.standard and self.move

    def is_spent(self) -> bool:
        return not (self.standard or self.move)

    def covers(self, fight: Fight, actor: Fighter, action: Action) -> bool:
        kind = action.takes
        if kind in (SWIFT_ACTION, IMMEDIATE_ACTION):
            return actor.rations.immediate_round != fight.round
        if kind < MOVE_ACTION or (kind == PART_OF_MOVE and self.moved):
            return True
        if action.moves and not self.moved and actor.rations.swift_segment == fight.segment:
            return False
        if kind <= PART_OF_MOVE:
            return not self.is_spent()
        if kind <= ATTACK_ACTION or not self.standard:
            return self.standard
        if kind == LONG_ACTION:
            # Being staggered doubles its time instead.
            return self.move or actor.flags & SLOW_ACTIONS != 0
        return self.move or is_divisible(action) or (self.restricted and is_shortened(action))

    def covers_both(self, fight: Fight, actor: Fighter, lead: Action, action: Action) -> bool:
        """A step or a move, and then the action."""
        if lead.takes == FIVE_FOOT_STEP:
            return not action.moves and self.covers(fight, actor, action)
        if not self.covers(fight, actor, lead):
            return False
        if action.takes == PART_OF_MOVE or action.takes < MOVE_ACTION:
            return True
        single = action.takes <= ATTACK_ACTION or is_divisible(action)
        return single and self.is_whole()

    def pay(self, fight: Fight, actor: Fighter, action: Action) -> None:
        kind = action.takes
        if kind == SWIFT_ACTION:
            actor.rations.immediate_round = fight.round
        if kind < MOVE_ACTION or (kind == PART_OF_MOVE and self.moved):
            return
        if action.moves:
            self.moved = True
            actor.rations.swift_segment = fight.segment
        if kind >= FULL_ROUND:
            self.exhaust()
        elif kind <= PART_OF_MOVE and self.move:
            self.move = False
        else:
            self.standard = False


def is_divisible(action: Action) -> bool:
    """Whether it is a full-round action that two standard actions can start and complete."""
    several_blows = isinstance(action, Attack) and action.count > 1
    return action.takes == FULL_ROUND and not action.moves and not several_blows


def is_shortened(action: Action) -> bool:
    """Whether one who has only a standard action may still do it, over half the distance."""
    return action.charges or action.withdraws
