"""Tripping, and being knocked prone."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.dice import succeeds
from sim.engine.field import is_flanking, make_room
from sim.engine.rules import NEVER
from sim.engine.schedule import break_off

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter

FLANKING_BONUS: Final = 2
PRONE_PENALTY: Final = 4


def position_modifier(attacker: Fighter, target: Fighter) -> i64:
    """What flanking and lying prone do to a melee attack roll."""
    modifier: i64 = FLANKING_BONUS if is_flanking(attacker, target) else 0
    return modifier - PRONE_PENALTY if attacker.prone else modifier


def can_be_tripped(attacker: Fighter, target: Fighter) -> bool:
    too_big = target.sheet.body.size > attacker.sheet.body.size + 1
    return target.sheet.grappling.has_footing and not target.prone and not too_big


def roll_trip(fight: Fight, attacker: Fighter, target: Fighter, penalty: i64) -> i64:
    """CMB against CMD. Gives 0 if the target goes down, and else by how much the roll failed."""
    bonus = attacker.sheet.grappling.trip_bonus + attacker.attack_modifier - penalty
    bonus += position_modifier(attacker, target)
    cmd = target.sheet.grappling.trip_defence + target.touch_modifier
    if target.flat_footed:
        cmd -= target.sheet.armour.ac - target.sheet.armour.flat_footed
    face: i64 = attacker.manoeuvre_dice.roll(20) if target.able else 20
    won = succeeds(face, bonus, cmd)
    if fight.recording:
        roll: dict[str, object] = {"die": face, "total": face + bonus, "cmd": cmd, "won": won}
        fight.note(attacker, "manoeuvre", {"manoeuvre": "trip", "target": target.name, **roll})
    if not won:
        return max(cmd - face - bonus, 1)
    knock_prone(fight, target)
    return 0


def knock_prone(fight: Fight, fighter: Fighter) -> None:
    fighter.prone = True
    # It may have been passing through an ally.
    make_room(fight, fighter)
    if fight.recording:
        fight.note(fighter, "prone", {"x": fighter.x, "y": fighter.y})
    if fighter.walk is not None or (fighter.action.needs_feet and fighter.next_beat != NEVER):
        break_off(fight, fighter)
