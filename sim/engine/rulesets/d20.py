"""Pathfinder's attack roll: d20 against AC, concealment, critical hits and sneak attacks."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.aftermath import settle_the_dying
from sim.engine.blows import CRITICAL_HITS, NONLETHAL, PHYSICAL, Blow, Rider
from sim.engine.conditions import SHELTERED
from sim.engine.dice import succeeds
from sim.engine.edges import (
    AID_BONUS,
    AIDED_ATTACK,
    AIDED_DEFENCE,
    FEINTED,
    SURPRISED,
    spend_edges,
)
from sim.engine.field import distance, has_cover
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.flanking import is_flanking, melee_penalty
from sim.engine.light import finds, sees
from sim.engine.reactions import ATTACK, Occasion, offer
from sim.engine.rules import NEVER
from sim.engine.rulesets.base import Ruleset
from sim.engine.rulesets.guards import spend_guard
from sim.engine.stance import (
    PRONE_PENALTY,
    dexterity_shift,
    is_exposed,
    is_helpless,
    position_modifier,
)
from sim.engine.wounds import BROKEN_PENALTY, deal, is_nonlethal

RANGE_PENALTY: Final = 2
COVER_BONUS: Final = 4
# For dealing lethal damage with a nonlethal weapon.
TO_KILL_PENALTY: Final = 4
HELPLESS_MELEE_PENALTY: Final = 4
# Point-Blank Shot, and a sneak attack with a shot, work within this many squares.
CLOSE_SHOT: Final = 6


class D20(Ruleset):
    def finish(self, fight: Fight) -> None:
        settle_the_dying(fight)

    def strike(
        self,
        fight: Fight,
        attacker: Fighter,
        target: Fighter,
        blow: Blow,
        modifier: i64,
        opportunity: bool,
    ) -> bool:
        if fight.has_reactions and is_forestalled(fight, attacker, target):
            return False
        if target.guards and not blow.ranged and spend_guard(fight, target, attacker, blow):
            return False
        bonus = attack_bonus(attacker, target, blow) + modifier
        exposed, unready = is_exposed(fight, target, attacker), False
        if attacker.edges:
            bonus += AID_BONUS * spend_edges(fight, attacker, AIDED_ATTACK, target)
            feinted = not blow.ranged and spend_edges(fight, attacker, FEINTED, target) > 0
            unready = spend_edges(fight, attacker, SURPRISED, target) > 0
            exposed = exposed or feinted or unready
            unready = unready or (feinted and fight.rules.feint_stops_defence)
        ac = armour_class(fight, attacker, target, blow, exposed)
        face = roll_attack(fight, attacker, target, blow, bonus, ac)
        if not unready:
            ac = self.defend(fight, attacker, target, blow, face, bonus, ac, opportunity)
        if (
            ac == NEVER
            or not succeeds(face, bonus, ac)
            or goes_astray(fight, attacker, target, face + bonus)
        ):
            return False
        wound(
            fight,
            attacker,
            target,
            blow,
            is_critical(fight, attacker, target, blow, face, bonus, ac),
            exposed,
        )
        return True

    def defend(
        self,
        fight: Fight,
        attacker: Fighter,
        target: Fighter,
        blow: Blow,
        face: i64,
        bonus: i64,
        ac: i64,
        opportunity: bool,
    ) -> i64:
        """Let the target defend, and give the AC that the blow must now hit; NEVER if avoided."""
        return ac


def is_forestalled(fight: Fight, attacker: Fighter, target: Fighter) -> bool:
    offer(fight, Occasion(ATTACK, attacker, target, 1))
    return not attacker.able or target.gone


def attack_bonus(attacker: Fighter, target: Fighter, blow: Blow) -> i64:
    bonus = blow.bonus + attacker.attack_modifier
    if attacker.weapon_broken and blow.held:
        bonus -= BROKEN_PENALTY
    if blow.qualities & NONLETHAL and blow.qualities & PHYSICAL and not is_nonlethal(blow, target):
        bonus -= TO_KILL_PENALTY
    if not blow.ranged:
        return bonus + attacker.strength_change + position_modifier(attacker, target)
    bonus += attacker.dexterity_change + point_blank_bonus(attacker, target, blow)
    if blow.increment:
        bonus -= RANGE_PENALTY * (max(distance(attacker, target) - 1, 0) // blow.increment)
    return bonus if attacker.sheet.arms.precise_shot else bonus - melee_penalty(attacker, target)


def point_blank_bonus(attacker: Fighter, target: Fighter, blow: Blow) -> i64:
    if not blow.ranged or not attacker.sheet.arms.point_blank_shot:
        return 0
    return 1 if distance(attacker, target) <= CLOSE_SHOT else 0


def armour_class(
    fight: Fight, attacker: Fighter, target: Fighter, blow: Blow, exposed: bool
) -> i64:
    armour = target.sheet.armour
    ac = armour.touch + target.touch_modifier if blow.touch else armour.ac + target.ac_modifier
    ac += dexterity_shift(target, exposed)
    if target.prone:
        ac += PRONE_PENALTY if blow.ranged else -PRONE_PENALTY
    if not target.able and is_helpless(target) and not blow.ranged:
        ac -= HELPLESS_MELEE_PENALTY
    if target.edges:
        ac += AID_BONUS * spend_edges(fight, target, AIDED_DEFENCE, attacker)
    if target.conditions & SHELTERED or has_cover(fight, target, attacker):
        ac += COVER_BONUS
    return ac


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


def goes_astray(fight: Fight, attacker: Fighter, target: Fighter, total: i64) -> bool:
    """What can still undo a hit: not seeing the target, or its rider's skill."""
    if not finds(fight, attacker, target):
        return True
    saddle = target.saddle
    return saddle is not None and saddle.mount is target and saddle.shields_mount(fight, total)


def is_critical(
    fight: Fight, attacker: Fighter, target: Fighter, blow: Blow, face: i64, bonus: i64, ac: i64
) -> bool:
    if face < blow.threat or blow.damage is None or target.sheet.body.hide.immune & CRITICAL_HITS:
        return False
    if attacker.weapon_broken and blow.held and face < 20:
        return False
    face = attacker.confirm_dice.roll(20)
    confirmed = succeeds(face, bonus, ac)
    if fight.recording:
        roll: dict[str, object] = {"die": face, "total": face + bonus, "ac": ac}
        fight.note(attacker, "threat", {**roll, "confirmed": confirmed})
    return confirmed


def wound(
    fight: Fight, attacker: Fighter, target: Fighter, blow: Blow, critical: bool, exposed: bool
) -> i64:
    """Deal the damage of a blow that has hit, and what follows it; gives what was taken."""
    times = blow.times
    if critical:
        times += 1 if attacker.weapon_broken and blow.held else blow.multiplier - 1
    sneak = sneak_attack(fight, attacker, target, blow, exposed)
    damage = deal(
        fight, attacker, target, blow, times, point_blank_bonus(attacker, target, blow), sneak
    )
    for follow_up in blow.follow_ups:
        if attacker.able and not fight.over:
            follow_up.after_hit(fight, attacker, target, damage)
    return damage


def sneak_attack(
    fight: Fight, attacker: Fighter, target: Fighter, blow: Blow, exposed: bool
) -> Rider | None:
    sneak = attacker.sheet.arms.sneak_attack
    if sneak is None or not blow.precise or not sees(fight, attacker, target):
        return None
    if blow.ranged:
        return sneak if exposed and distance(attacker, target) <= CLOSE_SHOT else None
    return sneak if exposed or is_flanking(attacker, target) else None
