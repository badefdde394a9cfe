"""Pathfinder's attack roll: d20 against AC, critical hits, damage reduction."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.blows import CRITICAL_HITS, PHYSICAL, PRECISION, Blow
from sim.engine.dice import Amount, succeeds
from sim.engine.field import distance, melee_penalty
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.footing import PRONE_PENALTY, can_be_tripped, position_modifier, roll_trip
from sim.engine.health import hurt, note_damage
from sim.engine.rulesets.base import Ruleset

RANGE_PENALTY: Final = 2
HELPLESS_DEXTERITY: Final = -5
HELPLESS_MELEE_PENALTY: Final = 4


class D20(Ruleset):
    def strike(
        self,
        fight: Fight,
        attacker: Fighter,
        target: Fighter,
        blow: Blow,
        modifier: i64,
        opportunity: bool,
    ) -> bool:
        bonus = attack_bonus(attacker, target, blow) + modifier
        ac = armour_class(target, blow)
        face = roll_attack(fight, attacker, target, blow, bonus, ac)
        if not succeeds(face, bonus, ac):
            return False
        wound(fight, attacker, target, blow, face, bonus, ac)
        return True


def attack_bonus(attacker: Fighter, target: Fighter, blow: Blow) -> i64:
    bonus = blow.bonus + attacker.attack_modifier
    if not blow.ranged:
        return bonus + position_modifier(attacker, target)
    if blow.increment:
        bonus -= RANGE_PENALTY * (max(distance(attacker, target) - 1, 0) // blow.increment)
    return bonus if attacker.sheet.arms.precise_shot else bonus - melee_penalty(attacker, target)


def armour_class(target: Fighter, blow: Blow) -> i64:
    armour = target.sheet.armour
    ac = armour.touch + target.touch_modifier if blow.touch else armour.ac + target.ac_modifier
    if target.prone:
        ac += PRONE_PENALTY if blow.ranged else -PRONE_PENALTY
    if target.able and not target.flat_footed:
        return ac
    # What being flat-footed takes from AC, it takes from touch AC too.
    ac -= armour.ac - armour.flat_footed
    if target.able:
        return ac
    ac += HELPLESS_DEXTERITY - armour.dexterity_penalty
    return ac if blow.ranged else ac - HELPLESS_MELEE_PENALTY


def roll_attack(
    fight: Fight, attacker: Fighter, target: Fighter, blow: Blow, bonus: i64, ac: i64
) -> i64:
    face = attacker.attack_dice.roll(20)
    if fight.recording:
        details: dict[str, object] = {
            "target": target.name,
            "weapon": blow.weapon,
            "die": face,
            "total": face + bonus,
            "ac": ac,
            "hits_ac": succeeds(face, bonus, ac),
        }
        fight.note(attacker, "attack", details)
    return face


def confirms(fight: Fight, attacker: Fighter, bonus: i64, ac: i64) -> bool:
    face = attacker.confirm_dice.roll(20)
    confirmed = succeeds(face, bonus, ac)
    if fight.recording:
        roll: dict[str, object] = {"die": face, "total": face + bonus, "ac": ac}
        fight.note(attacker, "threat", {**roll, "confirmed": confirmed})
    return confirmed


def wound(
    fight: Fight, attacker: Fighter, target: Fighter, blow: Blow, face: i64, bonus: i64, ac: i64
) -> None:
    """Deal the damage of a blow that has hit."""
    dice = blow.damage
    if dice is None:
        return
    threat = face >= blow.threat and not target.sheet.body.hide.immune & CRITICAL_HITS
    critical = threat and confirms(fight, attacker, bonus, ac)
    times: i64 = blow.multiplier if critical else 1
    modifier: i64 = 0 if blow.spell else attacker.damage_modifier
    rolled = dice.roll(attacker.damage_dice) + modifier
    for _ in range(times - 1):
        rolled += dice.roll(attacker.extra_dice) + modifier
    text = describe_dice(blow, dice, modifier, times) if fight.recording else ""
    deal(fight, attacker, target, blow, max(rolled, 1), text)
    if blow.trips and can_be_tripped(attacker, target):
        roll_trip(fight, attacker, target, 0)


def deal(
    fight: Fight, attacker: Fighter, target: Fighter, blow: Blow, rolled: i64, text: str
) -> None:
    """Add the riders to a blow's own damage, and put it all through the target's hide."""
    hide = target.sheet.body.hide
    main = rolled
    energy: i64 = 0
    qualities: i64 = 0
    for rider in blow.riders:
        extra = max(rider.amount.roll(attacker.extra_dice), 0)
        rolled += extra
        extra = hide.after_resistance(extra, rider.qualities)
        if rider.qualities & (PRECISION | PHYSICAL):
            main += extra
        elif extra:
            energy += extra
            qualities |= rider.qualities
    main = hide.lets_through(blow, main)
    if fight.recording:
        note_damage(fight, attacker, target, text, rolled, main + energy)
    hurt(fight, attacker, target, main + energy, qualities | (blow.qualities if main else 0))


def describe_dice(blow: Blow, dice: Amount, modifier: int, times: int) -> str:
    text = dice.text + (f"{modifier:+}" if modifier else "")
    if times > 1:
        text = f"{times} x ({text})"
    return " plus ".join([text, *[rider.name for rider in blow.riders]])
