"""Pathfinder's attack roll: d20 against AC, concealment and critical hits."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.combat.aftermath import settle_the_dying
from sim.engine.combat.attack import (
    BLOW_EVENTS,
    armour_class,
    attack_bonus,
    gets_past_concealment,
    is_critical,
    is_turned_aside,
    keep_roll,
    meet_attack,
    tell_of_miss,
    wound,
)
from sim.engine.combat.bonuses import blow_bonus
from sim.engine.combat.guards import spend_guard
from sim.engine.core.dice import succeeds
from sim.engine.core.rules import NEVER
from sim.engine.core.stats import ATTACK, OFF_GUARD, UNREADY
from sim.engine.rulesets.segments import SegmentRuleset
from sim.engine.space.stance import is_exposed
from sim.engine.state.blows import Blow
from sim.engine.state.events import ATTACKED, BEING_HIT, CRITICAL, EXPOSED, OPPORTUNITY, UNDEFENDED
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.modifiers import CHANGING


class D20(SegmentRuleset):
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
        marks: i64 = 0
        if opportunity:
            marks = OPPORTUNITY
        if (attacker.varying | target.varying) & CHANGING or target.hears & (1 << ATTACKED):
            met = meet_attack(fight, attacker, target, blow, opportunity)
            if met is None:
                return False
            target = met
        if target.guards and not blow.ranged and spend_guard(fight, target, attacker, blow):
            keep_roll(fight, 0, 0, 0)
            tell_of_miss(fight, attacker, target, blow, marks)
            return False
        if is_exposed(fight, target, attacker):
            marks |= EXPOSED
        if attacker.varying & (1 << OFF_GUARD | 1 << UNREADY):
            marks |= use_openings(fight, attacker, target, blow, marks)
        if not self.roll_blow(fight, attacker, target, blow, modifier, marks):
            if (attacker.hears | target.hears) & BLOW_EVENTS or fight.spenders:
                tell_of_miss(fight, attacker, target, blow, marks)
            return False
        return True

    def roll_blow(
        self,
        fight: Fight,
        attacker: Fighter,
        target: Fighter,
        blow: Blow,
        modifier: i64,
        marks: i64,
    ) -> bool:
        ac = armour_class(fight, attacker, target, blow, marks)
        if fight.recording:
            fight.ac_reasons = fight.take_reasons()
        bonus = attack_bonus(fight, attacker, target, blow) + modifier
        if attacker.varying & (1 << ATTACK) or fight.recording:
            bonus += blow_bonus(fight, attacker, ATTACK, target, blow, marks)
        face = attacker.dice.attack.roll(20)
        keep_roll(fight, face, face + bonus, ac)
        if fight.recording:
            note_attack(fight, attacker, target, blow, modifier)
        if not marks & UNDEFENDED:
            opportunity = marks & OPPORTUNITY != 0
            ac = self.defend(fight, attacker, target, blow, face, bonus, ac, opportunity)
        if ac == NEVER or not succeeds(face, bonus, ac):
            return False
        if not gets_past_concealment(fight, attacker, target, blow):
            return False
        if target.hears & (1 << BEING_HIT) and is_turned_aside(
            fight, attacker, target, blow, marks
        ):
            return False
        if is_critical(fight, attacker, target, blow, face, bonus, ac):
            marks |= CRITICAL
        wound(fight, attacker, target, blow, marks)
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


def use_openings(fight: Fight, attacker: Fighter, target: Fighter, blow: Blow, marks: i64) -> i64:
    """The marks that a feint or the like gives this blow."""
    off_guard = blow_bonus(fight, attacker, OFF_GUARD, target, blow, marks) > 0
    unready = blow_bonus(fight, attacker, UNREADY, target, blow, marks) > 0
    fight.take_reasons()
    if off_guard:
        marks |= EXPOSED
    if unready or (off_guard and fight.rules.feint_stops_defence):
        marks |= UNDEFENDED
    return marks


def note_attack(
    fight: Fight, attacker: Fighter, target: Fighter, blow: Blow, modifier: i64
) -> None:
    roll = fight.event
    fight.because(modifier, fight.ability.name if fight.ability else attacker.action.id)
    details: dict[str, object] = {
        "target": target.name,
        "weapon": blow.weapon,
        "die": roll.kept_die,
        "total": roll.kept_total,
        "ac": roll.kept_needed,
        "hits_ac": succeeds(roll.kept_die, roll.kept_total - roll.kept_die, roll.kept_needed),
    }
    if fight.ac_reasons:
        details["ac_modifiers"] = ", ".join(fight.ac_reasons)
    fight.note_roll(attacker, "attack", details)
