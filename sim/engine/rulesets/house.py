"""The house rules: d20 against AC, then a parry or a dodge, with critical defence."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.combat.bonuses import account, bonus_to, drop_spent, explain, roll_bonus
from sim.engine.combat.damage import BROKEN_PENALTY
from sim.engine.combat.guards import bank_guards, guards_earned
from sim.engine.core.dice import succeeds
from sim.engine.core.flags import NO_DEFENCE, NO_TWO_HANDS, OFF_BALANCE
from sim.engine.core.gear import Hand
from sim.engine.core.rules import NEVER, Rules
from sim.engine.core.stats import ATTACK, DEFENCE, GUARDS, TOUCH_AC
from sim.engine.rulesets.d20 import D20
from sim.engine.rulesets.defence_policy import DefencePolicy, shot_dodge_levels
from sim.engine.space.light import sees
from sim.engine.state.blows import Blow
from sim.engine.state.events import (
    DEFENDED,
    DODGED,
    PARRIED,
    ROLLING,
    Event,
    close_event,
    fire,
    open_event,
)
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.schedule import delay
from sim.engine.state.sheet import Defence, Skill

# Events between a blow and its defence, at the most.
MOST_LOOKED_BACK: Final = 50


class House(D20):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.policy = DefencePolicy(rules)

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
        # The choice never looks at the die, so it can be made after rolling it.
        if not (fight.rules.defend_before or succeeds(face, bonus, ac)):
            return ac
        if not may_defend(fight, target, attacker):
            return ac
        slipping = opportunity and is_disengaging(target)
        defence = target.sheet.play.dodge if slipping else None
        if not slipping and (fight.rules.defend_opportunity or not opportunity):
            defence = self.choose(fight, attacker, target, blow, bonus, ac)
        if defence is None:
            return ac
        target.ledger.defences.count += 1
        cost: i64 = 0 if slipping else cost_of(fight, target, defence)
        if cost:
            delay(fight, target, cost)
        if blow.ranged:
            return dodge_shot(fight, attacker, target, blow, defence, cost, face, bonus, ac)
        if avoids(fight, attacker, target, blow, defence, cost, face, face + bonus):
            return NEVER
        return ac

    def choose(
        self, fight: Fight, attacker: Fighter, target: Fighter, blow: Blow, bonus: i64, ac: i64
    ) -> Defence | None:
        """With a `defend` condition, the highest bonus; with none, whatever pays most."""
        play = target.sheet.play
        if play.defend is not None and not play.defend.holds(fight, target, attacker):
            return None
        best: Defence | None = None
        best_gain: i64 = 0
        for defence in play.defences:
            if not can_use(fight, target, defence, blow):
                continue
            if play.defend is not None:
                return defence
            own = defence_bonus(fight, target, attacker, defence)
            saved = self.policy.saved(blow, bonus, ac, defence.skill, own)
            gain = saved - cost_of(fight, target, defence) * self.policy.price(fight, target)
            if gain > best_gain:
                best, best_gain = defence, gain
        return best


def may_defend(fight: Fight, fighter: Fighter, attacker: Fighter) -> bool:
    if not fighter.able or fighter.flat_footed or fighter.flags & (OFF_BALANCE | NO_DEFENCE):
        return False
    return fight.rules.defend_unseen or sees(fight, fighter, attacker)


def is_disengaging(fighter: Fighter) -> bool:
    return (fighter.action if fighter.progress.walk is None else fighter.progress.walk).disengages


def can_use(fight: Fight, fighter: Fighter, defence: Defence, blow: Blow) -> bool:
    if blow.ranged:
        return defence.skill is Skill.DODGE and (
            fight.rules.dodge_rays or blow.thrown or not blow.spell
        )
    if defence.hand is Hand.EMPTY:
        return True
    if fighter.holding is not defence.hand or fighter.threat is None:
        return False
    return not (fighter.threat.two_handed and fighter.flags & NO_TWO_HANDS)


def cost_of(fight: Fight, fighter: Fighter, defence: Defence) -> i64:
    if defence.skill is Skill.FENCING and (fighter.action.swings or fighter.is_idle()):
        return 0
    return fight.rules.defence_cost


def defence_bonus(fight: Fight, fighter: Fighter, attacker: Fighter, defence: Defence) -> i64:
    bonus = steady_bonus(fight, fighter, defence)
    if not fighter.varying:
        return bonus
    open_defence(fight, ROLLING, fighter, attacker, defence)
    bonus += bonus_to(fight, fighter, DEFENCE, attacker)
    if fight.rules.modifiers_reach_defence:
        bonus += bonus_to(fight, fighter, stat_behind(defence), attacker)
    close_event(fight)
    return bonus


def stat_behind(defence: Defence) -> i64:
    return TOUCH_AC if defence.skill is Skill.DODGE else ATTACK


def open_defence(
    fight: Fight, kind: i64, defender: Fighter, attacker: Fighter, defence: Defence
) -> Event:
    event = open_event(fight, kind, defender, attacker)
    event.marks = DODGED if defence.skill is Skill.DODGE else PARRIED
    event.name = "dodge" if defence.skill is Skill.DODGE else "parry"
    return event


def rolled_bonus(fight: Fight, defender: Fighter, attacker: Fighter, defence: Defence) -> i64:
    """`defence_bonus`, for the roll itself."""
    bonus = defence_bonus(fight, defender, attacker, defence)
    if defender.varying or fight.recording:
        open_defence(fight, ROLLING, defender, attacker, defence)
        bonus += account(fight, defender, DEFENCE, attacker)
        if fight.rules.modifiers_reach_defence and fight.recording:
            explain(fight, defender, stat_behind(defence), attacker)
            if defence.skill is Skill.DODGE:
                fight.because(defender.modifiers.dexterity, "Dexterity")
            else:
                fight.because(defender.modifiers.strength, "Strength")
        close_event(fight)
    return bonus


def steady_bonus(fight: Fight, fighter: Fighter, defence: Defence) -> i64:
    if not fight.rules.modifiers_reach_defence:
        return defence.bonus
    if defence.skill is Skill.DODGE:
        return defence.bonus + fighter.modifiers.touch_ac + fighter.modifiers.dexterity
    bonus = defence.bonus + fighter.modifiers.attack + fighter.modifiers.strength
    if fighter.modifiers.weapon_broken and defence.hand is not Hand.EMPTY:
        return bonus - BROKEN_PENALTY
    return bonus


def avoids(
    fight: Fight,
    attacker: Fighter,
    defender: Fighter,
    blow: Blow,
    defence: Defence,
    cost: i64,
    attack_face: i64,
    attack_total: i64,
) -> bool:
    """Roll a defence against a melee blow, and bank what a critical one earns."""
    face = defender.dice.defence.roll(20)
    total = face + rolled_bonus(fight, defender, attacker, defence)
    won = total >= attack_total
    earned: i64 = 0
    banked: i64 = 0
    if won and defence.skill is not Skill.FENCING:
        earned = guards_earned(fight.rules, face, total, attack_face, attack_total)
    if won and defender.varying & (1 << GUARDS):
        event = open_defence(fight, ROLLING, defender, attacker, defence)
        event.set_roll(face, total, attack_total)
        event.set_guards(earned)
        earned += roll_bonus(fight, defender, GUARDS, attacker, " guards")
        close_event(fight)
    if earned > 0:
        banked = bank_guards(fight, defender, attacker, earned)
    if fight.recording:
        details: dict[str, object] = {
            "attacker": attacker.name,
            "skill": defence.skill.value,
            "die": face,
            "total": total,
            "against": attack_total,
            "won": won,
            "guards": banked,
            "delay": cost,
        }
        blows = [own for own in fight.events[-MOST_LOOKED_BACK:] if own["type"] == "attack"]
        details["missed"] = bool(blows) and not blows[-1]["hits_ac"]
        fight.note_roll(defender, "defence", details)
    if won and defender.hears & (1 << DEFENDED):
        drop_spent(fight)
        event = open_defence(fight, DEFENDED, defender, attacker, defence)
        event.set_roll(face, total, attack_total)
        event.set_guards(earned)
        event.blow, event.qualities = blow, blow.qualities
        fire(fight, event)
    return won


def dodge_shot(
    fight: Fight,
    attacker: Fighter,
    defender: Fighter,
    blow: Blow,
    defence: Defence,
    cost: i64,
    attack_face: i64,
    attack_bonus: i64,
    ac: i64,
) -> i64:
    """Roll a dodge against a shot, and give the AC that it must now hit; NEVER if it cannot."""
    face = defender.dice.defence.roll(20)
    total = face + rolled_bonus(fight, defender, attacker, defence)
    levels = shot_dodge_levels(fight.rules, total)
    ac = NEVER if levels == NEVER else ac + levels * fight.rules.difficulty_level
    won = ac == NEVER or not succeeds(attack_face, attack_bonus, ac)
    if fight.recording:
        details: dict[str, object] = {
            "attacker": attacker.name,
            "die": face,
            "total": total,
            "dc": fight.rules.shot_dodge_dc,
            "ac": None if ac == NEVER else ac,
            "won": won,
            "delay": cost,
        }
        fight.note_roll(defender, "shot_dodge", details)
    if won and defender.hears & (1 << DEFENDED):
        drop_spent(fight)
        event = open_defence(fight, DEFENDED, defender, attacker, defence)
        event.set_roll(face, total, fight.rules.shot_dodge_dc)
        event.blow, event.qualities = blow, blow.qualities
        fire(fight, event)
    return ac
