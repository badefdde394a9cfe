"""A line of tactics: an order, whom it is for, and when."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.actions.base import Action
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.sheet import Hand
from sim.engine.tactics.conditions import Condition
from sim.engine.tactics.orders import Order
from sim.engine.tactics.targets import WORST_RANK, Group, Preference, belongs, rank_target
from sim.engine.tally import Counter


class Line:
    def __init__(
        self,
        order: Order,
        group: Group,
        preference: Preference,
        condition: Condition | None,
        fired: Counter,
        idle: Action,
    ) -> None:
        self.order = order
        self.group = group
        self.hostile = group is Group.FOES or group is Group.FALLEN
        self.preference = preference
        self.condition = condition
        self.fired = fired
        # What to do to the target that `choose_target` last gave.
        self.action = idle

    def choose_target(self, fight: Fight, actor: Fighter) -> Fighter | None:
        """The creature that it prefers, of those for which the line holds and can be done."""
        condition = self.condition
        if condition is not None and not condition.about_target:
            if not condition.holds(fight, actor, actor):
                return None
            condition = None
        candidates = actor.side.foes if self.hostile else actor.side.members
        best: Fighter | None = None
        best_rank: i64 = WORST_RANK
        for other in candidates:
            if not belongs(actor, other, self.group):
                continue
            rank: i64 = 0
            if len(candidates) > 1:
                rank = rank_target(actor, other, self.preference)
            if rank >= best_rank:
                continue
            if condition is not None and not condition.holds(fight, actor, other):
                continue
            action = self.order.action_for(fight, actor, other)
            if action is not None and action.needs_feet and actor.prone:
                action = actor.sheet.play.stand_up
            if action is not None and is_allowed(fight, actor, action):
                best, best_rank, self.action = other, rank, action
        return best


def is_allowed(fight: Fight, actor: Fighter, action: Action) -> bool:
    if action.swift:
        return actor.swift_segment != fight.segment
    return action.last_turn != fight.turn


def choose_first_weapons(fight: Fight) -> None:
    """Have each fighter start with the weapon that its tactics would use first."""
    fight.muster()
    for fighter in fight.fighters:
        stated = fighter.sheet.arms.in_hand
        fighter.first_hand = first_weapon(fight, fighter) if stated is None else stated


def first_weapon(fight: Fight, fighter: Fighter) -> Hand:
    if fighter.sheet.arms.weapon is None:
        return Hand.RANGED
    lines = fighter.sheet.play.lines
    for line in lines:
        if line.choose_target(fight, fighter) is not None and line.action.hand is not Hand.EMPTY:
            return line.action.hand
    hands = [line.order.hand for line in lines]
    return Hand.RANGED if Hand.RANGED in hands and Hand.MELEE not in hands else Hand.MELEE
