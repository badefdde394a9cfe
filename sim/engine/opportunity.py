"""Opportunity attacks: who may strike one, and how many."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sim.engine.effects import NO_OPPORTUNITIES
from sim.engine.field import threatens

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter


def provoke(fight: Fight, provoker: Fighter, cause: str, moving: bool) -> None:
    """Let each foe that threatens it strike, in initiative order; once a move for each foe."""
    if not fight.rules.opportunities:
        return
    for foe in fight.order:
        if foe.side is provoker.side or not threatens(foe, provoker):
            continue
        if (moving and foe in provoker.provoked) or not take_opportunity(fight, foe):
            continue
        if moving:
            provoker.provoked.append(foe)
        strike_opportunity(fight, foe, provoker, cause)
        if not provoker.standing:
            return


def take_opportunity(fight: Fight, fighter: Fighter) -> bool:
    """Spend one of its opportunity attacks, if it is in a state to and has one left."""
    rules = fight.rules
    if fighter.flat_footed or fighter.conditions & NO_OPPORTUNITIES:
        return False
    if not rules.opportunity_while_busy and not fighter.is_idle():
        return False
    period = fight.segment if rules.opportunities_per_segment else fight.round
    if period != fighter.opportunity_period or rules.opportunities_unlimited:
        fighter.opportunity_period = period
        fighter.opportunities_used = 0
    if fighter.opportunities_used >= fighter.sheet.arms.opportunities:
        return False
    fighter.opportunities_used += 1
    return True


def strike_opportunity(fight: Fight, striker: Fighter, provoker: Fighter, cause: str) -> None:
    threat = striker.threat
    assert threat is not None
    striker.ledger.opportunity_attacks.count += 1
    if fight.recording:
        fight.note(striker, "opportunity", {"target": provoker.name, "cause": cause})
    fight.ruleset.strike(fight, striker, provoker, threat.blow, 0, True)
