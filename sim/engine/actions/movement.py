"""Steps and gaits, towards a creature or away from all foes."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.actions.base import Action, Row
from sim.engine.blows import Reach
from sim.engine.field import distance, distance_from, is_taken, reaches, reaches_from
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.opportunity import provoke
from sim.engine.paths import find_goal, plan_away, plan_to_goal
from sim.engine.rules import NEVER
from sim.engine.tally import Pursuit


class Move(Action):
    """A gait, a leg a segment. With a reach it aims at the target, and with none it flees."""

    def __init__(self, row: Row, distance: i64, reach: Reach | None) -> None:
        super().__init__(row, Pursuit.MOVING)
        self.distance = distance
        self.reach = reach
        self.aimed = reach is not None
        # A gait provokes by leaving threatened squares, never by being declared.
        self.exposed = row.provokes
        self.provokes = False
        self.needs_feet = True
        self.withdraws = False
        # Stop this far from the target, if that comes before being in reach.
        self.stand_off: i64 = 0

    def has_arrived(self, actor: Fighter, target: Fighter) -> bool:
        if self.reach is None:
            return False
        if self.stand_off and distance(actor, target) <= self.stand_off:
            return True
        return reaches(actor, target, self.reach)

    def beats(self, length: i64) -> i64:
        return max(length, 1)

    def offset(self, fight: Fight, beat: i64, length: i64) -> i64:
        return min(beat, length)

    def begin(self, fight: Fight, actor: Fighter) -> None:
        actor.diagonals = actor.spare_square = actor.covered = 0
        if actor.provoked:
            actor.provoked.clear()

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        legs = max(actor.length, 1)
        self.make_leg(
            fight, actor, self.distance * beat // legs - self.distance * (beat - 1) // legs
        )
        if not actor.prone and actor.covered:
            actor.fruitful = True

    def lead_in(self, fight: Fight, actor: Fighter) -> None:
        if self.swift:
            actor.swift_segment = fight.segment
        self.begin(fight, actor)
        self.make_leg(fight, actor, self.distance)

    def do_swiftly(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        self.plan(fight, actor, target, self.distance, 0)
        jump_to_end(fight, actor, self.id)

    def make_leg(self, fight: Fight, actor: Fighter, share: i64) -> None:
        budget = share + actor.spare_square
        self.plan(fight, actor, actor.target, budget, actor.diagonals)
        route = fight.route
        # Half a diagonal that this leg could not pay for is carried to the next.
        short = budget - route.end().cost == 1 and not route.arrives()
        actor.spare_square = 1 if short and route.length else 0
        actor.diagonals = route.end().diagonals
        self.travel(fight, actor)

    def plan(
        self, fight: Fight, actor: Fighter, target: Fighter, budget: i64, diagonals: i64
    ) -> None:
        """Leave in the fight's route the squares to cross, aiming afresh."""
        route, reach = fight.route, self.reach
        if reach is None:
            plan_away(route, actor, budget, diagonals)
        elif self.has_arrived(actor, target) or find_goal(fight, actor, target, reach) == NEVER:
            route.start(actor, diagonals)
        else:
            self.follow_goal(fight, actor, budget, diagonals)
            self.stop_on_arrival(fight, actor, target, reach)
            route.back_off(actor)

    def follow_goal(self, fight: Fight, actor: Fighter, budget: i64, diagonals: i64) -> None:
        plan_to_goal(fight.route, actor, budget, diagonals)

    def stop_on_arrival(self, fight: Fight, actor: Fighter, target: Fighter, reach: Reach) -> None:
        route = fight.route
        for index in range(1, route.length):
            x, y = route.squares[index].x, route.squares[index].y
            close = (
                self.stand_off > 0 and distance_from(x, y, actor.space, target) <= self.stand_off
            )
            close = close or reaches_from(x, y, actor.space, target, reach)
            if close and not is_taken(x, y, actor, actor.side.members):
                route.length = index
                return

    def travel(self, fight: Fight, actor: Fighter) -> None:
        """Cross the route a square at a time, under the blows that this draws."""
        route = fight.route
        # Where in the record the move was last told, so that an unbroken run is one event.
        told: i64 = -1
        for index in range(1, route.length + 1):
            if self.exposed or (self.withdraws and self.is_past_cover(fight, actor)):
                provoke(fight, actor, self.id, True)
                if actor.prone:
                    return
            square = route.squares[index]
            cost = square.cost - route.squares[index - 1].cost
            actor.x, actor.y = square.x, square.y
            actor.covered += cost
            if fight.recording:
                told = note_square(fight, actor, self.id, cost, told)

    def is_past_cover(self, fight: Fight, actor: Fighter) -> bool:
        return not fight.rules.withdrawal_covers_all and actor.covered > 0


def may_step(fight: Fight, actor: Fighter, busy: bool) -> bool:
    if actor.prone:
        return False
    return actor.swift_segment != fight.segment and (fight.rules.steps_while_busy or not busy)


def step_into_reach(fight: Fight, actor: Fighter, target: Fighter, reach: Reach) -> bool:
    """Take the segment's step, if it is enough to bring the target in reach."""
    if not plan_arrival(fight, actor, target, reach, actor.sheet.play.follow_step):
        return False
    actor.swift_segment = fight.segment
    jump_to_end(fight, actor, "step")
    return True


def plan_arrival(fight: Fight, actor: Fighter, target: Fighter, reach: Reach, budget: i64) -> bool:
    """Plan a route that ends in reach of the target, if the budget is enough."""
    if find_goal(fight, actor, target, reach) > budget:
        return False
    plan_to_goal(fight.route, actor, budget, 0)
    return fight.route.arrives()


def jump_to_end(fight: Fight, actor: Fighter, gait: str) -> None:
    """Cross a route that provokes nobody."""
    end = fight.route.end()
    actor.x, actor.y = end.x, end.y
    if fight.recording:
        note_square(fight, actor, gait, end.cost, -1)


def note_square(fight: Fight, actor: Fighter, gait: str, cost: i64, told: i64) -> i64:
    if told == len(fight.events):
        so_far = fight.events.pop()["squares"]
        assert isinstance(so_far, int)
        cost += so_far
    fight.note(actor, "move", {"gait": gait, "squares": cost, "x": actor.x, "y": actor.y})
    return len(fight.events)
