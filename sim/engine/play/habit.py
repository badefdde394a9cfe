"""Two who stand and trade blows need not read their tactics again before each one.

A line becomes a habit when it is a fighter's first, has no condition, and gave a plain attack on
its only foe. Until one of the two moves, falls, changes weapon or is altered, reading it again
could only give the same attack. This saves a quarter of a duel's time, and changes no fight.
"""

from __future__ import annotations

from sim.engine.state.events import DECLARED
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.modifiers import PACING
from sim.engine.state.schedule import close_books
from sim.engine.state.tactics import Line


def form_habit(fighter: Fighter, line: Line, target: Fighter) -> None:
    """Call when a line has been chosen, before it is carried out."""
    if line.action is not line.plain_attack or len(fighter.side.foes) > 1:
        return
    if line is fighter.sheet.play.lines[0]:
        fighter.progress.habit = line
        fighter.progress.habit_shifts = fighter.shifts + target.shifts


def keeps_habit(fight: Fight, fighter: Fighter, habit: Line) -> bool:
    target, attack = fighter.target, fighter.action
    return (
        attack is habit.plain_attack
        and attack.last_turn != fight.turn
        and fighter.shifts + target.shifts == fighter.progress.habit_shifts
        and target.able
        and fighter.able
        and not (fighter.altered or target.altered)
    )


def repeats_at_once(fight: Fight, fighter: Fighter) -> bool:
    """Declare its habit again with the times of the last, unless anything could tell them apart."""
    attack, progress, segment = fighter.action, fighter.progress, fight.segment
    watched = fight.recording or fighter.hears & (1 << DECLARED) != 0 or attack.provokes
    if watched or fighter.varying & PACING or not fight.ruleset.is_steady:
        return False
    close_books(fight, fighter)
    attack.last_turn = fight.turn
    progress.declared_at = progress.origin = segment
    progress.next_beat = segment + progress.first_beat
    progress.ends = segment + progress.length
    progress.beat = progress.delayed = progress.hits = 0
    progress.fruitful = False
    return True
