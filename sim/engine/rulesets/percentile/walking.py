"""The walk: the game's one way of moving, paid for in movement points."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.actions.movement import Move
from sim.engine.play.move_orders import Go
from sim.engine.rulesets.percentile.scores import stats_of
from sim.engine.state.action import Action
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter


class Walk(Move):
    def plan(
        self, fight: Fight, actor: Fighter, target: Fighter, budget: i64, diagonals: i64
    ) -> None:
        """A whole walk enters any one square whose cost it can pay, even by the diagonal."""
        super().plan(fight, actor, target, budget, diagonals)
        route, board = actor.motion.route, actor.board
        if board is None or route.length or not route.over_budget:
            return
        if budget < self.distance_for(fight, actor):
            return
        route.insists = True
        super().plan(fight, actor, target, budget, diagonals)
        if board.footing(route.end().x, route.end().y, actor.space).cost > budget:
            route.start(actor, diagonals)

    def travel(self, fight: Fight, actor: Fighter) -> bool:
        """Its events also say how many points it spent."""
        if not fight.recording:
            return super().travel(fight, actor)
        first = len(fight.events)
        arrived = super().travel(fight, actor)
        for event in fight.events[first:]:
            plain_squares = event.get("cost")
            if event["actor"] == actor.name and isinstance(plain_squares, int):
                event["points"] = plain_squares * int(stats_of(actor).square_cost)
        return arrived


class WalkOn(Go):
    """A walk that gains ground, or that takes one who flees off the field."""

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        move = self.move
        if move.course.is_way_out(fight, actor) and move.distance_for(fight, actor):
            return move
        return super().action_for(fight, actor, target)
