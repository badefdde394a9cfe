"""Tiring: the checks that a gait calls for once it has been kept up past its limit."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.combat.checks import check
from sim.engine.combat.effects import apply_effect
from sim.engine.combat.health import injure
from sim.engine.core.gaits import DC_A_TRY, FIRST_DC, GAITS, REST, TIME_BOUGHT, TROT, WALK, Wind
from sim.engine.core.rules import NEVER
from sim.engine.state.blows import NONLETHAL
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter


def endures(fight: Fight, walker: Fighter, gait: i64) -> bool:
    """Count one more segment of a gait, if it has the wind for it."""
    wind, round_length = walker.motion.stamina.winds[gait], fight.rules.segments_per_round
    if wind.segments and fight.segment >= wind.rested_at:
        wind.reset()
    wind.rested_at = fight.segment + REST[gait] * round_length
    wind.segments += 1
    return wind.segments <= wind.rounds_allowed * round_length or pushes_on(fight, walker, wind)


def pushes_on(fight: Fight, walker: Fighter, wind: Wind) -> bool:
    gait = wind.gait
    dc = FIRST_DC[gait] + wind.tries * DC_A_TRY[gait]
    wind.tries += 1
    bonus = walker.sheet.skills.endurance + walker.modifiers.constitution
    passed = check(fight, walker, f"{GAITS[gait]} endurance", bonus, dc) >= 0
    # A walker goes on, though it suffers for it.
    if passed or gait == WALK:
        wind.rounds_allowed = max(wind.rounds_allowed, 0) + TIME_BOUGHT[gait]
    else:
        wind.spent = True
    if not passed and gait <= TROT:
        rolled = walker.dice.harm.roll(6)
        injure(fight, walker, walker, "weariness, 1d6", rolled, rolled, NONLETHAL)
        conditions = walker.sheet.abilities.conditions
        weariness = conditions.effect("weariness", NEVER, conditions.fatigued)
        apply_effect(fight, walker, weariness, walker)
    return passed or (gait == WALK and walker.standing)
