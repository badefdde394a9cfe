"""Melee attacks, charges, shots and total defence."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.actions.aim import find_victim
from sim.engine.actions.base import Action, Row
from sim.engine.actions.movement import Move
from sim.engine.blows import Blow, Reach
from sim.engine.effects import Effect, apply_effect
from sim.engine.field import distance
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.paths import find_goal, plan_straight
from sim.engine.rules import NEVER
from sim.engine.schedule import drop_rest
from sim.engine.sheet import Hand
from sim.engine.tally import Pursuit

CHARGE_BONUS: Final = 2
SHORTEST_CHARGE: Final = 2


class Attack(Action):
    """One or more blows, spread over the action or landing together at its end."""

    def __init__(self, row: Row, blows: list[Blow], reach: Reach, hand: Hand) -> None:
        super().__init__(row, Pursuit.ATTACKING)
        self.blows = blows
        self.count: i64 = len(blows)
        self.reach = reach
        self.hand = hand
        self.swings = self.follows = not blows[0].ranged
        self.aimed = True
        self.subject = ", ".join(dict.fromkeys([blow.weapon for blow in blows]))
        # Whether it goes on against a target that is down.
        self.finishing = False

    def beats(self, length: i64) -> i64:
        return self.count

    def offset(self, fight: Fight, beat: i64, length: i64) -> i64:
        if beat == self.count or fight.rules.blows_together:
            return length
        return (beat * length + self.count - 1) // self.count

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        victim = find_victim(fight, actor, self.reach, self.finishing)
        if victim is not None:
            actor.fruitful = True
            self.spend(fight, actor)
            fight.ruleset.strike(fight, actor, victim, self.blows[beat - 1], 0, False)

    def spend(self, fight: Fight, actor: Fighter) -> None:
        """Use up whatever a blow uses."""


class Shot(Attack):
    """Shots or throws; a weapon with a magazine must be reloaded when that is empty."""

    def __init__(
        self, row: Row, blows: list[Blow], reach: Reach, magazine: i64, leaves_hand: bool
    ) -> None:
        super().__init__(row, blows, reach, Hand.RANGED)
        self.magazine = magazine
        # Only a crossbow can be shot lying down.
        self.needs_feet = magazine == 0
        self.leaves_hand = leaves_hand

    def is_loaded(self, actor: Fighter) -> bool:
        return actor.ammunition > 0 and (self.magazine == 0 or actor.loaded > 0)

    def spend(self, fight: Fight, actor: Fighter) -> None:
        actor.ammunition -= 1
        if self.magazine:
            actor.loaded -= 1
        if self.leaves_hand:
            actor.take_in_hand(Hand.EMPTY)
        if actor.next_beat != NEVER and not self.is_loaded(actor):
            drop_rest(fight, actor)


class Charge(Move):
    """A straight run at a foe, with one blow when the action ends."""

    def __init__(
        self, row: Row, run: i64, blow: Blow, reach: Reach, hand: Hand, exposure: Effect
    ) -> None:
        super().__init__(row, run, reach)
        self.pursuit = Pursuit.ATTACKING
        # The move of a charge provokes, though its row does not.
        self.exposed = True
        self.blow = blow
        self.hand = hand
        self.exposure = exposure
        self.swings = self.follows = True
        self.subject = blow.weapon

    def has_arrived(self, actor: Fighter, target: Fighter) -> bool:
        # A spear that the target has got inside of does not charge backwards.
        inside = self.reach is not None and distance(actor, target) < self.reach.nearest
        return inside or super().has_arrived(actor, target)

    def has_clear_run(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        if self.reach is None or self.has_arrived(actor, target):
            return False
        run = find_goal(fight, actor, target, self.reach)
        if run < SHORTEST_CHARGE or run > self.distance:
            return False
        fight.route.start(actor, 0)
        return plan_straight(fight.route, actor, run, fight.fighters)

    def beats(self, length: i64) -> i64:
        return max(length, 1) + 1

    def begin(self, fight: Fight, actor: Fighter) -> None:
        super().begin(fight, actor)
        apply_effect(fight, actor, self.exposure)

    def follow_goal(self, fight: Fight, actor: Fighter, budget: i64, diagonals: i64) -> None:
        # Whoever has come into the way since the declaration stops the charger short.
        fight.route.start(actor, diagonals)
        plan_straight(fight.route, actor, budget, fight.fighters)

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        if beat < self.beats(actor.length):
            super().land(fight, actor, beat)
            return
        assert self.reach is not None
        victim = find_victim(fight, actor, self.reach, False)
        if victim is not None:
            actor.fruitful = True
            earned = fight.rules.short_charge_keeps_bonus or actor.covered >= SHORTEST_CHARGE
            bonus: i64 = CHARGE_BONUS if earned else 0
            fight.ruleset.strike(fight, actor, victim, self.blow, bonus, False)


class TotalDefence(Action):
    """Holds from its declaration: were it to land at its end, it would never be in force."""

    def __init__(self, row: Row, stance: Effect) -> None:
        super().__init__(row, Pursuit.DEFENDING)
        self.stance = stance

    def beats(self, length: i64) -> i64:
        return 0

    def begin(self, fight: Fight, actor: Fighter) -> None:
        actor.fruitful = True
        apply_effect(fight, actor, self.stance)
