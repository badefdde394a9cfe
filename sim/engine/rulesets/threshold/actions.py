"""Spells, artillery and other special attacks, and first aid."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.actions.attacks import Attack
from sim.engine.core.gear import Hand
from sim.engine.rulesets.threshold.character import Wound
from sim.engine.rulesets.threshold.ruleset import character_of
from sim.engine.rulesets.threshold.stats import NATURES
from sim.engine.rulesets.threshold.terms import GRADES, first_aid_threshold
from sim.engine.space.field import distance, reaches
from sim.engine.state.action import Action, Row
from sim.engine.state.blows import Blow, Reach
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.schedule import break_off
from sim.engine.state.tally import Activity


class SpecialAttack(Attack):
    """It needs nothing in hand. With a radius, it rolls against each foe near its target."""

    def __init__(self, row: Row, blow: Blow, reach: Reach, radius: i64) -> None:
        super().__init__(row, [blow], reach, Hand.EMPTY)
        self.radius = radius
        self.burst = Reach(1, radius)
        if blow.spell:
            self.activity = Activity.CASTING

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return reaches(actor, target, self.reach) and super().can(fight, actor, target)

    def strike(self, fight: Fight, actor: Fighter, victim: Fighter, blow: Blow) -> None:
        for foe in self.caught(fight, actor, victim):
            if foe.standing and actor.standing and not fight.over:
                fight.ruleset.strike(fight, actor, foe, blow, 0, False)

    def caught(self, fight: Fight, actor: Fighter, victim: Fighter) -> list[Fighter]:
        foes = [victim]
        for other in fight.order if self.radius else []:
            if other.side is actor.side or other is victim or not other.standing:
                continue
            if reaches(victim, other, self.burst):
                foes.append(other)
        return foes

    def disturb(self, fight: Fight, actor: Fighter, damage: i64) -> None:
        if (
            self.activity is Activity.CASTING
            and character_of(fight, actor).terms.wounds_spoil_spells
        ):
            actor.ledger.spells_spoiled.count += 1
            if fight.recording:
                fight.note(actor, "spoiled", {"spell": self.subject})
            break_off(fight, actor)


class DressWound(Action):
    """First aid: a Medicine roll lifts the penalty of the worst wound that it can treat."""

    def __init__(self, row: Row, reach: Reach) -> None:
        super().__init__(row, Activity.DEFENDING)
        self.reach = reach
        self.aimed = True

    def wound_of(self, fight: Fight, actor: Fighter, target: Fighter) -> Wound | None:
        return character_of(fight, target).worst_undressed(character_of(fight, actor).stats.dresses)

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        if not target.standing or self.wound_of(fight, actor, target) is None:
            return False
        return distance(actor, target) == 0 or reaches(actor, target, self.reach)

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        medic, patient = character_of(fight, actor), character_of(fight, target)
        wound = self.wound_of(fight, actor, target)
        assert wound is not None
        bonus, penalty = medic.stats.medicine, medic.penalty
        rolled = medic.terms.roll(medic.first_aid_dice, bonus)
        threshold = first_aid_threshold(wound.grade)
        if rolled - penalty >= threshold:
            patient.dress(wound)
            medic.stats.counts.wounds_dressed.count += 1
        if fight.recording:
            details = medic.terms.details(bonus, rolled, -penalty, threshold)
            details.update({"grade": GRADES[wound.grade], "nature": NATURES[wound.nature]})
            details.update({"target": target.name, "penalty": patient.penalty})
            fight.note(actor, "first_aid", details)
