"""An order says which action, if any, carries it out against a target now."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.actions.base import IMMEDIATE, Action
from sim.engine.actions.magic import Cast, Deliver
from sim.engine.actions.wards import Answer
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.gear import Hand
from sim.engine.reactions import ATTACK, FALL, Occasion
from sim.engine.rules import NEVER


class Order:
    def __init__(self, hand: Hand) -> None:
        # The weapon that it calls for.
        self.hand = hand
        # A swift order is read even while its owner is busy.
        self.swift = False
        # Whether it can answer an occasion, outside its owner's turn.
        self.reacts = False
        # Whether it plans a route, so that it should be tried on as few targets as may be.
        self.costly = False
        # Whether its target makes any difference to whether it can be done.
        self.aimed = True
        # Whether its line has fired when all that it does is to wait.
        self.counts_waits = True
        # Whether it is a melee attack.
        self.close_quarters = False
        # The walk that comes first, if it is coupled with one.
        self.walk: Action | None = None

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        """This must change nothing but the actor's plans, and roll no dice."""
        return None

    def plain_attack(self) -> Action | None:
        """An attack that it always gives again, as long as nothing but hit points has changed."""
        return None

    def farthest(self, fight: Fight, actor: Fighter) -> i64:
        """A distance beyond which `action_for` is sure to give nothing, so need not be asked."""
        return NEVER

    def target_in(self, fight: Fight, actor: Fighter, occasion: Occasion) -> Fighter | None:
        """Whom it would be for, as an answer; None if it is none."""
        return None

    def answer(self, fight: Fight, actor: Fighter, target: Fighter, occasion: Occasion) -> None:
        raise NotImplementedError


class Do(Order):
    """The first of some actions that can be done."""

    def __init__(self, actions: list[Action]) -> None:
        super().__init__(Hand.EMPTY)
        self.actions = actions
        self.swift = all(action.swift for action in actions)

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        for action in self.actions:
            if action.can(fight, actor, target):
                return action
        return None


class CastOn(Order):
    """The first of some spells or items that would do, after any preparing that it needs.

    One that is already cast, and waits to be delivered or directed, comes before casting again.
    """

    def __init__(self, casts: list[Cast], again: list[Deliver]) -> None:
        super().__init__(Hand.EMPTY)
        self.casts = casts
        self.again = again
        self.swift = all(cast.swift for cast in casts)
        self.reacts = all(cast.ration == IMMEDIATE for cast in casts)

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        if actor.ends <= fight.segment or not self.swift:
            for action in self.again:
                if action.is_ready(fight, actor):
                    return action if action.can(fight, actor, target) else None
        for cast in self.casts:
            if cast.can(fight, actor, target):
                needed = cast.first_needed(fight, actor)
                return cast if needed is None else needed
        return None

    def target_in(self, fight: Fight, actor: Fighter, occasion: Occasion) -> Fighter | None:
        """When a friend is attacked or falls: a harmful spell is for the attacker."""
        cast = self.casts[0]
        if occasion.kind not in (ATTACK, FALL) or occasion.subject.side is not actor.side:
            return None
        target = occasion.source if cast.spell.hostile else occasion.subject
        friendly = target.side is actor.side
        if friendly == cast.spell.hostile or actor.conditions & cast.forbidden_by:
            return None
        return target if cast.can(fight, actor, target) else None

    def answer(self, fight: Fight, actor: Fighter, target: Fighter, occasion: Occasion) -> None:
        self.casts[0].open_at_once(fight, actor, target)
        self.casts[0].do_swiftly(fight, actor, target)


class Reply(Order):
    def __init__(self, action: Answer) -> None:
        super().__init__(Hand.EMPTY)
        self.action = action
        self.reacts = True

    def target_in(self, fight: Fight, actor: Fighter, occasion: Occasion) -> Fighter | None:
        if actor.conditions & self.action.forbidden_by:
            return None
        return self.action.target_in(fight, actor, occasion)

    def answer(self, fight: Fight, actor: Fighter, target: Fighter, occasion: Occasion) -> None:
        self.action.open_at_once(fight, actor, target)
        self.action.answer(fight, actor, occasion)
