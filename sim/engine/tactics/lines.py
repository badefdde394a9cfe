"""A line of tactics: an order, whom it is for, and when."""

from __future__ import annotations

from collections.abc import Callable

from mypy_extensions import i64

from sim.engine.actions.base import Action
from sim.engine.crowd import FIRST_LOOK, are_all_foes, foes_near
from sim.engine.field import distance
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.gear import Hand
from sim.engine.reactions import Occasion
from sim.engine.rules import NEVER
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
        self.hostile = group is not Group.ALLIES and group is not Group.SELF
        self.preference = preference
        self.condition = condition
        self.fired = fired
        # What it may make a habit of.
        steady = condition is None and group is Group.FOES
        self.plain_attack = order.plain_attack() if steady else None
        # What to do to the target that `choose_target` last gave, and at which square.
        self.action = idle
        self.square: i64 = -1

    def choose_target(self, fight: Fight, actor: Fighter) -> Fighter | None:
        """The creature that it prefers, of those for which the line holds and can be done."""
        condition = self.condition
        if condition is not None and not condition.about_target:
            if not condition.holds(fight, actor, actor):
                return None
            condition = None
        candidates = actor.side.foes if self.hostile else actor.side.members
        if len(candidates) == 1:
            only = candidates[0]
            fit = belongs(actor, only, self.group) and (
                condition is None or condition.holds(fight, actor, only)
            )
            return only if fit and self.can_be_done(fight, actor, only) else None
        if self.group is not Group.FOES or actor.side.crowd is None:
            return self.choose_among(fight, actor, candidates, condition)
        return self.choose_in_crowd(fight, actor, condition)

    def choose_in_crowd(
        self, fight: Fight, actor: Fighter, condition: Condition | None
    ) -> Fighter | None:
        """Look no farther than the order can act, nor than the nearest foe that will do."""
        farthest = self.order.farthest(fight, actor)
        radius = farthest
        if self.preference is Preference.NEAREST and farthest > 4 * FIRST_LOOK:
            radius = FIRST_LOOK
        while True:
            near = foes_near(actor, actor.x, actor.y, radius)
            best = self.choose_among(fight, actor, near, condition)
            apart: i64 = NEVER
            if best is not None:
                apart = distance(actor, best)
            if apart <= radius or radius >= farthest or are_all_foes(actor, near):
                return best
            radius = min(2 * radius, apart)

    def choose_among(
        self, fight: Fight, actor: Fighter, candidates: list[Fighter], condition: Condition | None
    ) -> Fighter | None:
        tried: Fighter | None = None
        if self.order.costly:
            tried = self.best_of(fight, actor, candidates, condition, None, False)
            if tried is None or self.can_be_done(fight, actor, tried):
                return tried
            if not self.order.aimed:
                return None
        best = self.best_of(fight, actor, candidates, condition, tried, True)
        actor.wanted_square = self.square
        return best

    def best_of(
        self,
        fight: Fight,
        actor: Fighter,
        candidates: list[Fighter],
        condition: Condition | None,
        left_out: Fighter | None,
        doable: bool,
    ) -> Fighter | None:
        best: Fighter | None = None
        best_rank: i64 = WORST_RANK
        farthest = self.order.farthest(fight, actor)
        for other in candidates:
            if other is left_out or not belongs(actor, other, self.group):
                continue
            apart = distance(actor, other)
            if apart > farthest:
                continue
            rank = rank_target(actor, other, self.preference, apart)
            if rank >= best_rank:
                continue
            if condition is not None and not condition.holds(fight, actor, other):
                continue
            if not doable or self.can_be_done(fight, actor, other):
                best, best_rank = other, rank
        return best

    def can_be_done(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        action = self.order.action_for(fight, actor, target)
        if action is not None and action.needs_feet and actor.prone:
            action = actor.sheet.play.stand_up
        if action is None or not action.is_allowed(fight, actor):
            return False
        # Only what overlaps can be done by one who is busy.
        if self.order.swift and not action.swift and actor.ends > fight.segment:
            return False
        if action.takes and not fight.ruleset.has_time(fight, actor, action, self.order.walk):
            return False
        self.action, self.square = action, actor.wanted_square
        return True

    def is_for(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        if (target.side is actor.side) == self.hostile or not belongs(actor, target, self.group):
            return False
        return self.condition is None or self.condition.holds(fight, actor, target)

    def react(self, fight: Fight, actor: Fighter, occasion: Occasion) -> None:
        target = self.order.target_in(fight, actor, occasion)
        fight.occasion = occasion
        wanted = target is not None and self.is_for(fight, actor, target)
        fight.occasion = None
        if wanted and target is not None:
            self.fired.count += 1
            self.order.answer(fight, actor, target, occasion)


class Script(Line):
    """A user's function, which gives lines to try, each with a target or with none."""

    def __init__(
        self,
        ask: Callable[[Fight, Fighter], list[tuple[Line, Fighter | None]]],
        fired: Counter,
        idle: Action,
    ) -> None:
        super().__init__(Order(Hand.EMPTY), Group.FOES, Preference.NEAREST, None, fired, idle)
        self.ask = ask

    def choose_target(self, fight: Fight, actor: Fighter) -> Fighter | None:
        if actor.rank != fight.rank or not actor.rank:
            return None
        for line, wanted in self.ask(fight, actor):
            target = wanted
            if wanted is None:
                target = line.choose_target(fight, actor)
            elif not (line.is_for(fight, actor, wanted) and line.can_be_done(fight, actor, wanted)):
                target = None
            if target is not None:
                self.action, self.order.walk = line.action, line.order.walk
                return target
        return None


def choose_first_weapons(fight: Fight) -> None:
    """Have each fighter start with the weapon that its tactics would use first."""
    fight.muster()
    for fighter in fight.fighters:
        stated = fighter.sheet.arms.in_hand
        fighter.first_hand = first_weapon(fight, fighter) if stated is None else stated


def first_weapon(fight: Fight, fighter: Fighter) -> Hand:
    if fighter.sheet.arms.weapon is None:
        return Hand.RANGED if fighter.gear.ranged.hp else Hand.EMPTY
    lines = fighter.sheet.play.lines
    for line in lines if fighter.present else []:
        chosen = line.choose_target(fight, fighter) is not None
        if chosen and line.action.hand in (Hand.MELEE, Hand.RANGED):
            return line.action.hand
    hands = [line.order.hand for line in lines]
    return Hand.RANGED if Hand.RANGED in hands and Hand.MELEE not in hands else Hand.MELEE
