"""What two fighters' positions and states do to a blow or a manoeuvre between them."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.core.flags import HELPLESS, INVISIBLE, NO_DEXTERITY, NO_TWO_HANDS, UNCANNY_DODGE
from sim.engine.space.flanking import is_flanking
from sim.engine.space.light import sees
from sim.engine.state.blows import Reach
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.sheet import Threat

FLANKING_BONUS: Final = 2
PRONE_PENALTY: Final = 4
HIGH_GROUND_BONUS: Final = 1
HELPLESS_DEXTERITY: Final = -5


def is_helpless(fighter: Fighter) -> bool:
    return not fighter.standing or fighter.flags & HELPLESS != 0


def wielded(fighter: Fighter) -> Threat | None:
    """Its melee weapon, natural or in hand, if it has the hands to use it."""
    threat = fighter.threat
    if threat is not None and threat.two_handed and fighter.flags & NO_TWO_HANDS:
        return None
    return threat


def armed_reach(fighter: Fighter, bare: Reach) -> Reach:
    threat = wielded(fighter)
    return bare if threat is None else threat.reach


def is_exposed(fight: Fight, target: Fighter, attacker: Fighter) -> bool:
    """Whether it is denied its Dexterity bonus against this attacker."""
    if not target.standing or target.flags & NO_DEXTERITY:
        return True
    if target.flags & UNCANNY_DODGE:
        return False
    may_be_unseen = fight.has_darkness or len(fight.fogs) > 0 or attacker.flags & INVISIBLE != 0
    return target.flat_footed or (may_be_unseen and not sees(fight, target, attacker))


def lost_dodge(target: Fighter, touch: bool) -> i64:
    """The bonuses in its sums that go with its Dexterity bonus."""
    return target.modifiers.dodge_touch_ac if touch else target.modifiers.dodge_ac


def dexterity_shift(target: Fighter, exposed: bool) -> i64:
    """What its AC, touch AC and CMD gain or lose by the Dexterity that it can use now."""
    if not exposed:
        return target.modifiers.dexterity
    armour = target.sheet.armour
    left = min(armour.dexterity_bonus + target.modifiers.dexterity, 0)
    if is_helpless(target):
        left = HELPLESS_DEXTERITY
    # Its flat-footed AC already counts any penalty that its own Dexterity has.
    return armour.flat_footed - armour.ac + left - min(armour.dexterity_bonus, 0)


def position_modifier(fight: Fight, attacker: Fighter, target: Fighter) -> i64:
    """What flanking, higher ground and lying prone do to a melee attack roll."""
    modifier: i64 = 0
    if is_flanking(attacker, target):
        modifier += fight.because(FLANKING_BONUS, "flanking")
    if attacker.prone:
        modifier += fight.because(-PRONE_PENALTY, "prone")
    if attacker.z > target.z or (attacker.partner is not None and rides_above(attacker, target)):
        modifier += fight.because(HIGH_GROUND_BONUS, "higher ground")
    return modifier


def rides_above(attacker: Fighter, target: Fighter) -> bool:
    mount = attacker.mount()
    if mount is None or target.mount() is not None:
        return False
    return target.sheet.body.size < mount.sheet.body.size
