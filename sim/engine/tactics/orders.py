"""The verbs of tactics. Each says which action, if any, carries it out against a target now."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.actions.attacks import Attack, Charge, Shot
from sim.engine.actions.base import Action
from sim.engine.actions.gear import Grip, Reload
from sim.engine.actions.magic import Cast, Drink
from sim.engine.actions.manoeuvres import Trip
from sim.engine.actions.movement import Move, may_step, plan_arrival
from sim.engine.field import distance, is_threatened, reaches
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.footing import can_be_tripped
from sim.engine.paths import find_goal
from sim.engine.rules import NEVER
from sim.engine.sheet import Hand


class Order:
    def __init__(self, hand: Hand) -> None:
        # The weapon that it calls for.
        self.hand = hand
        # A swift order is read even while its owner is busy.
        self.swift = False
        # The walk that comes first, if it is coupled with one.
        self.walk: Action | None = None

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        raise NotImplementedError


class Always(Order):
    """An action that nothing can prevent; with none, an order that the sheet cannot follow."""

    def __init__(self, action: Action | None) -> None:
        super().__init__(Hand.EMPTY)
        self.action = action

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        return self.action


class StrikeOrShoot(Order):
    """One who could fight hand to hand does not stand shooting within a foe's reach."""

    def __init__(self, strike: Order, shoot: Order) -> None:
        super().__init__(strike.hand)
        self.strike = strike
        self.shoot = shoot

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        action = self.strike.action_for(fight, actor, target)
        if action is None and not is_threatened(actor):
            return self.shoot.action_for(fight, actor, target)
        return action


class Strike(Order):
    """A melee attack, by the row that the target calls for, after drawing if need be."""

    def __init__(self, armed: Attack, unarmed: Attack, helpless: Attack, grip: Grip | None) -> None:
        super().__init__(armed.hand)
        self.armed = armed
        self.unarmed = unarmed
        self.helpless = helpless
        self.grip = grip

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        if not reaches(actor, target, self.armed.reach):
            return None
        if self.grip is not None and actor.holding is not Hand.MELEE:
            return self.grip.first_needed(actor)
        if not target.able:
            return self.helpless
        return self.unarmed if target.threat is None else self.armed


class Shoot(Order):
    """A shot or a throw, after drawing and reloading if need be."""

    def __init__(self, shot: Shot, grip: Grip, reload: Reload | None) -> None:
        super().__init__(Hand.RANGED)
        self.shot = shot
        self.grip = grip
        self.reload = reload

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        if actor.ammunition <= 0 or not reaches(actor, target, self.shot.reach):
            return None
        if actor.holding is not Hand.RANGED:
            return self.grip.first_needed(actor)
        return self.shot if self.shot.is_loaded(actor) else self.reload


class Ready(Order):
    """Get a weapon in hand and, given a reload, loaded, with no foe needed in range."""

    def __init__(self, grip: Grip, reload: Reload | None) -> None:
        super().__init__(grip.draw.hand)
        self.grip = grip
        self.reload = reload

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        if self.hand is Hand.RANGED and actor.ammunition <= 0:
            return None
        if self.reload is not None and actor.loaded > 0:
            return None
        needed = self.grip.first_needed(actor)
        return self.reload if needed is None else needed


class ChargeAt(Order):
    def __init__(self, charge: Charge, grip: Grip | None) -> None:
        super().__init__(charge.hand)
        self.charge = charge
        self.grip = grip

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        if not self.charge.has_clear_run(fight, actor, target):
            return None
        needed = None if self.grip is None else self.grip.first_needed(actor)
        return self.charge if needed is None else needed


class TripUp(Order):
    def __init__(self, trip: Trip) -> None:
        super().__init__(Hand.EMPTY)
        self.trip = trip

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        possible = can_be_tripped(actor, target) and reaches(actor, target, self.trip.reach)
        return self.trip if possible else None


class GetUp(Order):
    def __init__(self) -> None:
        super().__init__(Hand.EMPTY)

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        return actor.sheet.play.stand_up if actor.prone else None


class Go(Order):
    """One gait, towards the target or away, if it would gain ground."""

    def __init__(self, move: Move) -> None:
        super().__init__(Hand.EMPTY)
        self.move = move
        self.swift = move.swift

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        if self.swift and not may_step(fight, actor, actor.ends > fight.segment):
            return None
        self.move.plan(fight, actor, target, self.move.distance, 0)
        return self.move if fight.route.length else None


class Approach(Order):
    """The briefest gait that gets there, or else the one that covers ground fastest."""

    def __init__(self, gaits: list[Move], fastest: Move) -> None:
        super().__init__(Hand.EMPTY)
        self.gaits = gaits
        self.fastest = fastest

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        reach = self.fastest.reach
        if reach is None or self.fastest.has_arrived(actor, target):
            return None
        needed: i64 = find_goal(fight, actor, target, reach)
        if needed == NEVER:
            return None
        stand_off = self.fastest.stand_off
        if stand_off:
            needed = min(needed, distance(actor, target) - stand_off)
        for gait in self.gaits:
            if gait.distance >= needed and (
                not gait.swift or step_will_do(fight, actor, target, gait)
            ):
                return gait
        return self.fastest


def step_will_do(fight: Fight, actor: Fighter, target: Fighter, step: Move) -> bool:
    if not may_step(fight, actor, False) or step.reach is None:
        return False
    if step.stand_off:
        step.plan(fight, actor, target, step.distance, 0)
        return fight.route.length > 0
    return plan_arrival(fight, actor, target, step.reach, step.distance)


class CastOn(Order):
    def __init__(self, cast: Cast) -> None:
        super().__init__(Hand.EMPTY)
        self.cast = cast
        self.swift = cast.swift

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        cast = self.cast
        if (
            cast.is_ready(fight, actor)
            and cast.would_matter(target)
            and cast.can_reach(actor, target)
        ):
            return cast
        return None


class Quaff(Order):
    """The first of some potions that would do it good. The target is only for the condition."""

    def __init__(self, potions: list[Drink]) -> None:
        super().__init__(Hand.EMPTY)
        self.potions = potions

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        for potion in self.potions:
            if potion.is_ready(fight, actor) and potion.would_matter(actor):
                return potion
        return None


class Coupled(Order):
    """A walk or step and another order as one action, if that could be done where it ends."""

    def __init__(self, move: Move, then: Order) -> None:
        super().__init__(then.hand)
        self.walk = self.move = move
        self.then = then

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        if actor.prone or self.move.duration(fight, actor) > 1:
            return None
        if self.move.swift and not may_step(fight, actor, False):
            return None
        self.move.plan(fight, actor, target, self.move.distance, 0)
        if fight.route.length == 0:
            return None
        x, y = actor.x, actor.y
        actor.x, actor.y = fight.route.end().x, fight.route.end().y
        action = self.then.action_for(fight, actor, target)
        actor.x, actor.y = x, y
        return action
