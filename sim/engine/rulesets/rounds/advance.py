"""Approaching and fleeing with Pathfinder's moves."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.actions.movement import Move, straight_part
from sim.engine.core.flags import HEADLONG
from sim.engine.core.gaits import RUN
from sim.engine.core.rules import NEVER
from sim.engine.play.move_orders import Approach, step_will_do
from sim.engine.rulesets.rounds.ruleset import Rounds
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.route import Route


class Advance(Approach):
    """The least of a step, a move, a double move and a run that gets there, or else the longest."""

    def __init__(self, gaits: list[Move], scout: Move, runs_into_reach: bool) -> None:
        super().__init__(sorted(gaits, key=lambda move: move.gait), scout)
        self.runs_into_reach = runs_into_reach

    def choose(
        self, fight: Fight, actor: Fighter, target: Fighter, needed: i64, clear_run: i64
    ) -> Move | None:
        ruleset = fight.ruleset
        assert isinstance(ruleset, Rounds)
        if actor.board is not None:
            clear_run = min(clear_run, straight_run(actor.motion.route))
        longest: Move | None = None
        most: i64 = 0
        for move in self.gaits:
            ground = move.distance_for(fight, actor)
            if move.gait == RUN:
                if ground >= needed and not self.runs_up_to(target):
                    continue
                ground = min(ground, clear_run)
            if ground <= most or not ruleset.budget.covers(fight, actor, move):
                continue
            if ground >= needed and (not move.swift or step_will_do(fight, actor, target, move)):
                return move
            if not move.swift:
                longest, most = move, ground
        return longest

    def runs_up_to(self, target: Fighter) -> bool:
        """A runner loses its Dexterity bonus, which is a poor way to meet a foe who stands."""
        return self.runs_into_reach or not self.aimed or target.carrier().flags & HEADLONG != 0


def straight_run(scouted: Route) -> i64:
    """The ground that a run can cover along it before it bends."""
    straight = straight_part(scouted)
    if straight == scouted.length:
        return NEVER
    return scouted.squares[straight].cost
