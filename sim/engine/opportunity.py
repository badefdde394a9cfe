"""Opportunity attacks: who may strike one, and how many."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.conditions import NEVER_OPPORTUNE, OFF_BALANCE
from sim.engine.crowd import foes_around, in_turn
from sim.engine.field import has_cover, threatens
from sim.engine.light import sees

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter


def provoke(fight: Fight, provoker: Fighter, cause: str, moving: bool) -> None:
    """Let each foe that threatens it strike, in initiative order; once a move for each foe."""
    if fight.rules.opportunities:
        provoke_after(fight, provoker, cause, moving, 0)


def provoke_after(fight: Fight, provoker: Fighter, cause: str, moving: bool, rank: i64) -> None:
    """Only the foes that come after a rank."""
    for foe in in_turn(fight, foes_around(provoker)):
        if foe.side is provoker.side or foe.rank <= rank or not threatens(foe, provoker):
            continue
        if (moving and foe in provoker.provoked) or not can_take_opportunity(fight, foe):
            continue
        if has_cover(fight, provoker, foe) or not sees(fight, foe, provoker):
            continue
        if moving:
            provoker.provoked.append(foe)
        strike_opportunity(fight, foe, provoker, cause)
        if provoker.standing and not fight.over:
            # The blow may have dragged it among other foes.
            provoke_after(fight, provoker, cause, moving, foe.rank)
        return


def can_take_opportunity(fight: Fight, fighter: Fighter) -> bool:
    """Whether it is in a state to, and has one left."""
    rules = fight.rules
    if fighter.conditions & NEVER_OPPORTUNE or not rules.opportunities:
        return False
    flat_footed = fighter.flat_footed or fighter.conditions & OFF_BALANCE != 0
    if flat_footed and not fighter.sheet.arms.ever_ready:
        return False
    if not rules.opportunity_while_busy and not fighter.is_idle():
        return False
    if rules.opportunities_unlimited or fighter.opportunity_period != period_of(fight):
        return True
    return fighter.opportunities_used < fighter.sheet.arms.opportunities


def period_of(fight: Fight) -> i64:
    return fight.segment if fight.rules.opportunities_per_segment else fight.round


def strike_opportunity(fight: Fight, striker: Fighter, provoker: Fighter, cause: str) -> None:
    threat = striker.threat
    assert threat is not None
    if striker.opportunity_period != period_of(fight):
        striker.opportunity_period = period_of(fight)
        striker.opportunities_used = 0
    striker.opportunities_used += 1
    striker.ledger.opportunity_attacks.count += 1
    if fight.recording:
        fight.note(striker, "opportunity", {"target": provoker.name, "cause": cause})
    fight.ruleset.strike(fight, striker, provoker, threat.blow, 0, True)
