"""The orders that need no weapon drawn and no route found."""

from __future__ import annotations

from sim.engine.actions.magic import Cast, Deliver
from sim.engine.actions.wards import Answer
from sim.engine.core.gear import Hand
from sim.engine.state.action import IMMEDIATE, Action
from sim.engine.state.events import ATTACKED, FALLING, Event
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.tactics import Order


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
        if all(cast.ration == IMMEDIATE for cast in casts):
            self.answers = 1 << ATTACKED | 1 << FALLING

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        if actor.progress.ends <= fight.segment or not self.swift:
            for action in self.again:
                if action.is_ready(fight, actor):
                    return action if action.can(fight, actor, target) else None
        for cast in self.casts:
            if cast.can(fight, actor, target):
                needed = cast.first_needed(fight, actor)
                return cast if needed is None else needed
        return None

    def target_in(self, fight: Fight, actor: Fighter, event: Event) -> Fighter | None:
        """When a friend is attacked or falls: a harmful spell is for the attacker."""
        cast = self.casts[0]
        if event.subject.side is not actor.side:
            return None
        target = event.other if cast.spell.hostile else event.subject
        friendly = target.side is actor.side
        if friendly == cast.spell.hostile or actor.flags & cast.forbidden_by:
            return None
        return target if cast.can(fight, actor, target) else None

    def answer(self, fight: Fight, actor: Fighter, target: Fighter, event: Event) -> None:
        self.casts[0].open_at_once(fight, actor, target)
        self.casts[0].do_swiftly(fight, actor, target)


class Reply(Order):
    def __init__(self, action: Answer) -> None:
        super().__init__(Hand.EMPTY)
        self.action = action
        self.answers = 1 << action.answers

    def target_in(self, fight: Fight, actor: Fighter, event: Event) -> Fighter | None:
        if actor.flags & self.action.forbidden_by:
            return None
        return self.action.target_in(fight, actor, event)

    def answer(self, fight: Fight, actor: Fighter, target: Fighter, event: Event) -> None:
        self.action.open_at_once(fight, actor, target)
        self.action.answer(fight, actor, event)
