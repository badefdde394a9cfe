"""Whether a fighter could make an opportunity attack, which a route must know too."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.core.flags import ALWAYS_READY, NEVER_OPPORTUNE, OFF_BALANCE
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter


def can_take_opportunity(fight: Fight, fighter: Fighter) -> bool:
    """Whether it is in a state to, and has one left."""
    rules = fight.rules
    if fighter.flags & NEVER_OPPORTUNE or not rules.opportunities:
        return False
    flat_footed = fighter.flat_footed or fighter.flags & OFF_BALANCE != 0
    if flat_footed and not fighter.flags & ALWAYS_READY:
        return False
    if not rules.opportunity_while_busy and not fighter.is_idle():
        return False
    if rules.opportunities_unlimited or fighter.rations.opportunity_period != period_of(fight):
        return True
    return fighter.rations.opportunities_used < fighter.sheet.arms.opportunities


def period_of(fight: Fight) -> i64:
    return fight.segment if fight.rules.opportunities_per_segment else fight.round
