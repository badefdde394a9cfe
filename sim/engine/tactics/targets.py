"""Whom a line of tactics would rather act on."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

if TYPE_CHECKING:
    from sim.engine.fighter import Fighter

WORST_RANK: Final = 1 << 62


class Group(Enum):
    FOES = "foe"
    # Foes that are down, but not dead.
    FALLEN = "fallen"
    # Foes, standing or not: for what is done to the helpless.
    LIVING = "living"
    # The fighter's whole side, itself and the fallen included.
    ALLIES = "ally"
    SELF = "self"


class Preference(Enum):
    NEAREST = "nearest"
    FARTHEST = "farthest"
    WEAKEST = "weakest"
    STRONGEST = "strongest"


def belongs(actor: Fighter, other: Fighter, group: Group) -> bool:
    if group is Group.FOES:
        return other.standing
    if group is Group.FALLEN:
        return not other.standing and not other.gone
    return other is actor if group is Group.SELF else not other.gone


def rank_target(actor: Fighter, other: Fighter, preference: Preference, apart: i64) -> i64:
    """Lowest is best. Ties go to the nearer, the present target, a rider, and then by lot."""
    apart = min(apart, 0xFFFF)
    score = apart
    if preference is Preference.FARTHEST:
        score = -apart
    elif preference is Preference.WEAKEST:
        score = max(other.hp, -0xFFFFF)
    elif preference is Preference.STRONGEST:
        score = -max(other.hp, -0xFFFFF)
    tie = 1 + (other.lot & 0x7FFFFF)
    if other is actor.target:
        tie = 0
    elif not other.sheet.holds_field:
        tie += 0x7FFFFF
    return (score * 0x10000 + apart) * 0x1000000 + tie
