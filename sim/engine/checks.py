"""Saving throws and checks."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.conditions import BLINDED, HELPLESS
from sim.engine.dice import succeeds
from sim.engine.sheet import Save

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter

BLIND_PENALTY: Final = 4
# In Balance and Climb, a check that fails by this much is a fall.
FALL_MARGIN: Final = 5


def saves(fight: Fight, fighter: Fighter, save: Save, dc: i64, against: str, edge: i64) -> bool:
    body = fighter.sheet.body
    bonus = body.will
    if save is Save.FORTITUDE:
        bonus = body.fortitude + fighter.constitution_change
    elif save is Save.REFLEX:
        bonus = body.reflex + fighter.dexterity_change
        if not fighter.standing or fighter.conditions & HELPLESS:
            bonus = body.reflex - ability_bonus(body.dexterity) + ability_bonus(0)
    bonus += fighter.save_modifier + edge
    face = fighter.save_dice.roll(20)
    passed = succeeds(face, bonus, dc)
    if fight.recording:
        roll: dict[str, object] = {"die": face, "total": face + bonus, "dc": dc, "passed": passed}
        fight.note(fighter, "save", {"save": save.value, "against": against, **roll})
    return passed


def margin_of(fight: Fight, fighter: Fighter, name: str, face: i64, bonus: i64, dc: i64) -> i64:
    """By how much a check that shows this face passes; below 0 it fails."""
    if fight.recording:
        roll: dict[str, object] = {"die": face, "total": face + bonus, "dc": dc}
        fight.note(fighter, "check", {"check": name, **roll, "passed": face + bonus >= dc})
    return face + bonus - dc


def check(fight: Fight, fighter: Fighter, name: str, bonus: i64, dc: i64) -> i64:
    """Roll a skill or an ability check, and give its margin. A 1 or a 20 is nothing special."""
    face = fighter.check_dice.roll(20)
    return margin_of(fight, fighter, name, face, bonus + fighter.check_modifier, dc)


def dexterity_check(fight: Fight, fighter: Fighter, name: str, bonus: i64, dc: i64) -> i64:
    return check(fight, fighter, name, bonus + fighter.dexterity_change - groping(fighter), dc)


def strength_check(fight: Fight, fighter: Fighter, name: str, bonus: i64, dc: i64) -> i64:
    return check(fight, fighter, name, bonus + fighter.strength_change - groping(fighter), dc)


def groping(fighter: Fighter) -> i64:
    return BLIND_PENALTY if fighter.conditions & BLINDED else 0


def ability_bonus(score: i64) -> i64:
    return (score - 10) // 2
