"""Tiring: the checks that a gait calls for once it has been kept up past its limit."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.blows import NONLETHAL
from sim.engine.checks import check
from sim.engine.conditions import FATIGUED
from sim.engine.effects import Effect, apply_effect
from sim.engine.gaits import DC_A_TRY, FIRST_DC, GAITS, REST, TIME_BOUGHT, TROT, WALK, Wind
from sim.engine.health import injure
from sim.engine.rules import NEVER

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter

WEARINESS: Final = Effect("weariness", NEVER, FATIGUED)


def endures(fight: Fight, walker: Fighter, gait: i64) -> bool:
    """Count one more segment of a gait, if it has the wind for it."""
    walker.altered = True
    wind, round_length = walker.stamina.winds[gait], fight.rules.segments_per_round
    if wind.segments and fight.segment >= wind.rested_at:
        wind.reset()
    wind.rested_at = fight.segment + REST[gait] * round_length
    wind.segments += 1
    return wind.segments <= wind.rounds_allowed * round_length or pushes_on(fight, walker, wind)


def pushes_on(fight: Fight, walker: Fighter, wind: Wind) -> bool:
    gait = wind.gait
    dc = FIRST_DC[gait] + wind.tries * DC_A_TRY[gait]
    wind.tries += 1
    bonus = walker.sheet.skills.endurance + walker.constitution_change
    passed = check(fight, walker, f"{GAITS[gait]} endurance", bonus, dc) >= 0
    # A walker goes on, though it suffers for it.
    if passed or gait == WALK:
        wind.rounds_allowed = max(wind.rounds_allowed, 0) + TIME_BOUGHT[gait]
    else:
        wind.spent = True
    if not passed and gait <= TROT:
        rolled = walker.harm_dice.roll(6)
        injure(fight, walker, walker, "weariness, 1d6", rolled, rolled, NONLETHAL)
        apply_effect(fight, walker, WEARINESS, walker)
    return passed or (gait == WALK and walker.standing)
