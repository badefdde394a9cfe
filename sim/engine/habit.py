"""Two who stand and trade blows need not read their tactics again before each one.

A line becomes a habit when it is a fighter's first, has no condition, and gave a plain attack on
its only foe. Until one of the two moves, falls, changes weapon or is altered, reading it again
could only give the same attack. This saves a quarter of a duel's time, and changes no fight.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter
    from sim.engine.tactics.lines import Line


def form_habit(fighter: Fighter, line: Line, target: Fighter) -> None:
    """Call when a line has been chosen, before it is carried out."""
    if line.action is not line.plain_attack or len(fighter.side.foes) > 1:
        return
    if line is fighter.sheet.play.lines[0]:
        fighter.habit = line
        fighter.habit_shifts = fighter.shifts + target.shifts


def keeps_habit(fight: Fight, fighter: Fighter, habit: Line) -> bool:
    target, attack = fighter.target, fighter.action
    return (
        attack is habit.plain_attack
        and attack.last_turn != fight.turn
        and fighter.shifts + target.shifts == fighter.habit_shifts
        and target.able
        and fighter.able
        and not (fighter.altered or target.altered)
    )
