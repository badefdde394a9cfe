"""Attacks that are made on the move: the charge, and shooting from a moving mount."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.actions.aim import find_victim, nearest_in_reach
from sim.engine.actions.attacks import Shot
from sim.engine.actions.movement import Course, Move
from sim.engine.combat.effects import apply_effect, apply_for
from sim.engine.core.flags import NO_HASTE, REINED
from sim.engine.core.gaits import TROT
from sim.engine.core.gear import Hand
from sim.engine.core.rules import NEVER
from sim.engine.space.field import distance, is_occupied, reaches, sign
from sim.engine.space.light import sees
from sim.engine.space.paths import find_goal, plan_straight, stop_on_arrival
from sim.engine.state.action import Row
from sim.engine.state.blows import Blow, Reach
from sim.engine.state.crowd import anyone_near
from sim.engine.state.effects import Effect
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.route import CHARGING
from sim.engine.state.tally import Activity

CHARGE_BONUS: Final = 2
SHORTEST_CHARGE: Final = 2


class Charge(Move):
    """A straight run at a foe, with one blow when the action ends, or all of them."""

    def __init__(
        self, row: Row, blows: list[Blow], reach: Reach, hand: Hand, exposure: Effect
    ) -> None:
        super().__init__(row, TROT, Course(reach))
        self.activity = Activity.ATTACKING
        self.pace = CHARGING
        # These are asked of a rider's mount too, which may run though it may not attack.
        self.forbidden_by |= NO_HASTE
        # The move of a charge provokes, though its row does not.
        self.exposed = True
        self.blows = blows
        self.reach = reach
        self.hand = hand
        self.exposure = exposure
        # A mount declares nothing as it charges, so its penalty is timed.
        self.mount_exposure = Effect(exposure.name, NEVER, 0)
        self.mount_exposure.modifiers = exposure.modifiers
        self.swings = self.follows = self.charges = True
        self.subject = ", ".join(dict.fromkeys([blow.weapon for blow in blows]))
        # Whether, on a mount, it goes on past its target.
        self.rides_by = False

    def has_arrived(self, actor: Fighter, target: Fighter) -> bool:
        # A spear that the target has got inside of does not charge backwards.
        return distance(actor, target) < self.reach.nearest or reaches(actor, target, self.reach)

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        farthest = self.distance_for(fight, actor)
        if distance(actor, target) > farthest + self.reach.utmost():
            return False
        if actor.altitude != target.altitude:
            return False
        if self.has_arrived(actor, target) or not sees(fight, actor, target):
            return False
        run = find_goal(fight, actor, target, self.reach)
        if run < SHORTEST_CHARGE or run > farthest:
            return False
        route = actor.motion.route
        route.pace, route.insists = CHARGING, False
        route.start(actor, 0)
        return plan_straight(actor, farthest, within(fight, actor, run)) and route.arrives()

    def beats(self, length: i64) -> i64:
        return max(length, 1) + 1

    def begin(self, fight: Fight, actor: Fighter) -> None:
        super().begin(fight, actor)
        actor.progress.hits = 0
        apply_effect(fight, actor, self.exposure, actor)
        mount = actor.mount()
        if mount is not None:
            lasts = max(max(self.exposure.segments, actor.progress.length), fight.rules.turn_every)
            apply_for(fight, mount, self.mount_exposure, actor, lasts)
        if self.rides_by:
            actor.motion.provoked.append(actor.target)

    def plan(
        self, fight: Fight, actor: Fighter, target: Fighter, budget: i64, diagonals: i64
    ) -> None:
        route = actor.motion.route
        route.pace, route.insists = CHARGING, False
        route.start(actor, diagonals)
        if target.gone or self.has_arrived(actor, target):
            return
        if find_goal(fight, actor, target, self.reach) != NEVER:
            # Whoever has come into the way since the declaration stops the charger short.
            plan_straight(actor, budget, within(fight, actor, budget))
            stop_on_arrival(actor, target, self.reach, None)

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        if beat < self.beats(actor.progress.length):
            super().land(fight, actor, beat)
            return
        earned = fight.rules.short_charge_keeps_bonus or actor.motion.covered >= SHORTEST_CHARGE
        for blow in self.blows:
            victim = find_victim(fight, actor, self.reach, False)
            if victim is None:
                return
            actor.progress.fruitful = True
            fight.ruleset.strike(fight, actor, victim, blow, CHARGE_BONUS if earned else 0, False)
            if actor.action is not self or fight.over:
                return
        if self.rides_by and actor.mount() is not None and self.distance_for(fight, actor):
            self.ride_on(fight, actor, actor.target)

    def ride_on(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        """Past the target, and on in the same line for what is left of the distance."""
        dx = sign(2 * (target.x - actor.x) + target.space - actor.space)
        dy = sign(2 * (target.y - actor.y) + target.space - actor.space)
        if distance(actor, target) == 0:
            return
        # Beside a big mount, a small foe is never quite dead ahead.
        if actor.y < target.y + target.space and target.y < actor.y + actor.space:
            dy = 0
        elif actor.x < target.x + target.space and target.x < actor.x + actor.space:
            dx = 0
        left, route = actor.motion.move_distance - actor.motion.covered, actor.motion.route
        route.pace, route.insists = CHARGING, False
        route.start(actor, 0)
        route.goal_x, route.goal_y = actor.x + dx * left, actor.y + dy * left
        others = [other for other in within(fight, actor, left) if other is not target]
        plan_straight(actor, left, others)
        while route.length and is_occupied(fight, route.end().x, route.end().y, actor):
            route.length -= 1
        # It does not give up its distance unless it can get right past.
        if route.length > distance(actor, target):
            self.travel(fight, actor)


def within(fight: Fight, charger: Fighter, run: i64) -> list[Fighter]:
    """Those who could be in the way of a run of this length, or on the square beyond it."""
    return anyone_near(fight, charger, charger.x, charger.y, run + 1)


class RideAndShoot(Move):
    """A mount's move, with the rider's shots loosed half way through it."""

    def __init__(self, row: Row, gait: i64, course: Course, shot: Shot, penalty: i64) -> None:
        super().__init__(row, gait, course)
        self.shot = shot
        self.penalty = penalty
        self.activity = Activity.ATTACKING
        self.provokes = shot.provokes
        self.forbidden_by |= shot.forbidden_by & ~REINED
        self.hand = Hand.RANGED
        self.aimed = True
        self.manner = "shooting"
        self.subject = shot.subject

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        halfway = beat == (self.beats(actor.progress.length) + 1) // 2
        super().land(fight, actor, beat)
        for blow in self.shot.blows if halfway else []:
            if actor.action is not self or fight.over or not self.shot.is_loaded(actor):
                return
            victim: Fighter | None = actor.target
            if not (actor.target.standing and reaches(actor, actor.target, self.shot.reach)):
                victim = nearest_in_reach(actor, self.shot.reach) if fight.rules.retarget else None
            if victim is not None:
                self.shot.spend(actor)
                fight.ruleset.strike(fight, actor, victim, blow, -self.penalty, False)
