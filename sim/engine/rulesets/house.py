"""The house rules: d20 against AC, then a parry or a dodge, with critical defence."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.blows import Blow
from sim.engine.conditions import NO_TWO_HANDS, OFF_BALANCE, PINNED
from sim.engine.dice import succeeds
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.gear import Hand
from sim.engine.light import sees
from sim.engine.rules import NEVER, Rules
from sim.engine.rulesets.d20 import D20
from sim.engine.rulesets.guards import bank_guards, guards_earned
from sim.engine.rulesets.prudence import Prudence, shot_dodge_levels
from sim.engine.schedule import delay
from sim.engine.sheet import Defence, Skill
from sim.engine.wounds import BROKEN_PENALTY


class House(D20):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.prudence = Prudence(rules)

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
            return dodge_shot(fight, attacker, target, defence, cost, face, bonus, ac)
        if avoids(fight, attacker, target, defence, cost, face, face + bonus):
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
            saved = self.prudence.saved(
                blow, bonus, ac, defence.skill, defence_bonus(fight, target, defence)
            )
            gain = saved - cost_of(fight, target, defence) * self.prudence.price(fight, target)
            if gain > best_gain:
                best, best_gain = defence, gain
        return best


def may_defend(fight: Fight, fighter: Fighter, attacker: Fighter) -> bool:
    if not fighter.able or fighter.flat_footed or fighter.conditions & (OFF_BALANCE | PINNED):
        return False
    return fight.rules.defend_unseen or sees(fight, fighter, attacker)


def is_disengaging(fighter: Fighter) -> bool:
    return (fighter.action if fighter.walk is None else fighter.walk).disengages


def can_use(fight: Fight, fighter: Fighter, defence: Defence, blow: Blow) -> bool:
    if blow.ranged:
        return defence.skill is Skill.DODGE and (
            fight.rules.dodge_rays or blow.thrown or not blow.spell
        )
    if defence.hand is Hand.EMPTY:
        return True
    if fighter.holding is not defence.hand or fighter.threat is None:
        return False
    return not (fighter.threat.two_handed and fighter.conditions & NO_TWO_HANDS)


def cost_of(fight: Fight, fighter: Fighter, defence: Defence) -> i64:
    if defence.skill is Skill.FENCING and (fighter.action.swings or fighter.is_idle()):
        return 0
    return fight.rules.defence_cost


def defence_bonus(fight: Fight, fighter: Fighter, defence: Defence) -> i64:
    if not fight.rules.modifiers_reach_defence:
        return defence.bonus
    if defence.skill is Skill.DODGE:
        return defence.bonus + fighter.touch_modifier + fighter.dexterity_change
    bonus = defence.bonus + fighter.attack_modifier + fighter.strength_change
    if fighter.weapon_broken and defence.hand is not Hand.EMPTY:
        return bonus - BROKEN_PENALTY
    return bonus


def avoids(
    fight: Fight,
    attacker: Fighter,
    defender: Fighter,
    defence: Defence,
    cost: i64,
    attack_face: i64,
    attack_total: i64,
) -> bool:
    """Roll a defence against a melee blow, and bank what a critical one earns."""
    face = defender.defence_dice.roll(20)
    total = face + defence_bonus(fight, defender, defence)
    won = total >= attack_total
    banked: i64 = 0
    if won and defence.skill is not Skill.FENCING:
        earned = guards_earned(fight.rules, face, total, attack_face, attack_total)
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
        fight.note(defender, "defence", details)
    return won


def dodge_shot(
    fight: Fight,
    attacker: Fighter,
    defender: Fighter,
    defence: Defence,
    cost: i64,
    attack_face: i64,
    attack_bonus: i64,
    ac: i64,
) -> i64:
    """Roll a dodge against a shot, and give the AC that it must now hit; NEVER if it cannot."""
    face = defender.defence_dice.roll(20)
    total = face + defence_bonus(fight, defender, defence)
    levels = shot_dodge_levels(fight.rules, total)
    ac = NEVER if levels == NEVER else ac + levels * fight.rules.difficulty_level
    if fight.recording:
        details: dict[str, object] = {
            "attacker": attacker.name,
            "die": face,
            "total": total,
            "dc": fight.rules.shot_dodge_dc,
            "ac": None if ac == NEVER else ac,
            "won": ac == NEVER or not succeeds(attack_face, attack_bonus, ac),
            "delay": cost,
        }
        fight.note(defender, "shot_dodge", details)
    return ac
