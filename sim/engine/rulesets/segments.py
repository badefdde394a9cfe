"""What the games that are played in segments share."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.combat.endurance import endures
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.ruleset import Ruleset


class SegmentRuleset(Ruleset):
    def endures(self, fight: Fight, walker: Fighter, gait: i64) -> bool:
        return endures(fight, walker, gait)
