"""Techniques, spells and imposing one's presence."""

from __future__ import annotations

from dataclasses import dataclass

from mypy_extensions import i64

from sim.engine.abilities.uses import has_use, spend_use
from sim.engine.actions.aim import find_victim
from sim.engine.actions.gear import Grip
from sim.engine.combat.effects import active_effect, apply_effect
from sim.engine.combat.health import heal, hp_missing
from sim.engine.core.dice import Amount
from sim.engine.core.rules import NEVER
from sim.engine.rulesets.percentile.ruleset import passes, percentile_of, wound
from sim.engine.rulesets.percentile.scores import INTELLIGENCE, Test, bonus
from sim.engine.space.field import distance, reaches
from sim.engine.state.abilities import enter_ability
from sim.engine.state.action import Action, Row
from sim.engine.state.blows import Reach
from sim.engine.state.effects import Effect
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.schedule import break_off, drop_rest, reschedule
from sim.engine.state.tactics import Order
from sim.engine.state.tally import Activity


@dataclass
class Technique:
    # None for one that always works.
    test: Test | None
    spell: bool
    hostile: bool
    reach: Reach
    # Whether it is aimed as a shot is, and not as a blow.
    ranged: bool
    # Those of its target's side within this many squares of the target share its lot.
    radius: i64
    dodgeable: bool
    damage: Amount | None
    # The score that is taken off its damage.
    defence: i64
    healing: Amount | None
    effect: Effect | None
    # Its place among its owner's abilities, and the rounds that it takes to come back.
    slot: i64
    recharge: Amount | None


class Perform(Action):
    def __init__(self, row: Row, technique: Technique) -> None:
        attacks = technique.hostile and not technique.spell
        super().__init__(row, Activity.ATTACKING if attacks else Activity.CASTING)
        self.technique = technique
        self.aimed = True
        self.strikes = technique.hostile
        self.follows = not technique.ranged

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        technique = self.technique
        if not target.standing or not has_use(fight, actor, technique.slot):
            return False
        return self.is_in_range(actor, target) and self.would_change(target)

    def is_in_range(self, actor: Fighter, target: Fighter) -> bool:
        return target is actor or reaches(actor, target, self.technique.reach)

    def would_change(self, target: Fighter) -> bool:
        technique = self.technique
        effect = technique.effect
        if effect is not None and active_effect(target, effect.name) is None:
            return True
        heals = technique.healing is not None and hp_missing(target) > 0
        return heals or technique.damage is not None

    def begin(self, fight: Fight, actor: Fighter) -> None:
        spend_use(fight, actor, self.technique.slot, self.technique.recharge)

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        target = self.target_at_landing(fight, actor)
        if target is None:
            return
        actor.progress.fruitful = True
        outer = enter_ability(fight, actor, self.technique.slot)
        for other in self.caught_with(fight, target):
            if other.standing and not fight.over and self.works_on(fight, actor, other):
                self.take_effect(fight, actor, other)
        fight.ability = outer

    def target_at_landing(self, fight: Fight, actor: Fighter) -> Fighter | None:
        if self.technique.hostile:
            return find_victim(fight, actor, self.technique.reach, False)
        friend = actor.target
        if friend.standing and self.is_in_range(actor, friend):
            return friend
        if fight.recording:
            fight.note(actor, "lost", {"target": friend.name, "dropped": True})
        drop_rest(fight, actor)
        return None

    def caught_with(self, fight: Fight, target: Fighter) -> list[Fighter]:
        caught, radius = [target], self.technique.radius
        if radius:
            area = Reach(1, radius)
            for other in fight.order:
                friends = other.side is target.side and other is not target
                if friends and other.standing and reaches(target, other, area):
                    caught.append(other)
        return caught

    def works_on(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        technique, ruleset = self.technique, percentile_of(fight)
        test = technique.test
        if not technique.hostile:
            return test is None or passes(
                fight, actor, target, self.id, test, actor.dice.check, 0, 0
            )
        modifier: i64 = 0
        if technique.dodgeable:
            ranged = technique.ranged and distance(actor, target) > 1
            modifier = ruleset.situation(fight, actor, target, ranged)
        return ruleset.hits(fight, actor, target, self.id, test, modifier, technique.dodgeable)

    def take_effect(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        technique = self.technique
        power: i64 = 0
        if technique.spell:
            power = bonus(actor, INTELLIGENCE)
        if technique.damage is not None:
            wound(fight, actor, target, technique.damage, power, technique.defence)
        if technique.healing is not None:
            heal(
                fight, actor, target, technique.healing.roll(fight.dice_of(actor)) + power, self.id
            )
        if technique.effect is not None and target.standing:
            apply_effect(fight, target, technique.effect, actor)

    def disturb(self, fight: Fight, actor: Fighter, damage: i64) -> None:
        ruleset = percentile_of(fight)
        if not self.technique.spell or not ruleset.tests_concentration:
            return
        test = ruleset.concentration
        if passes(fight, actor, actor, "concentration", test, actor.dice.save, 0, damage):
            return
        actor.ledger.spells_spoiled.count += 1
        if fight.recording:
            fight.note(actor, "spoiled", {"spell": self.id})
        if fight.rules.spoiled_spell_frees:
            break_off(fight, actor)
        else:
            actor.progress.next_beat = NEVER
            reschedule(fight, actor)


class UseTechnique(Order):
    """A technique, after getting in hand the weapon that it needs, if it needs one."""

    def __init__(self, action: Perform, grip: Grip | None) -> None:
        super().__init__(action.hand)
        self.action = action
        self.grip = grip
        self.close_quarters = action.strikes and action.follows

    def action_for(self, fight: Fight, actor: Fighter, target: Fighter) -> Action | None:
        action, grip = self.action, self.grip
        if not action.can(fight, actor, target) or actor.flags & action.forbidden_by:
            return None
        if grip is None or actor.holding is grip.hand:
            return action
        return grip.first_needed(actor) if grip.is_to_be_had(actor) else None


class ImposePresence(Action):
    """One test, which daunts every foe on the field."""

    def __init__(self, row: Row, test: Test, effect: Effect) -> None:
        super().__init__(row, Activity.CASTING)
        self.test = test
        self.effect = effect

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        for foe in actor.side.foes:
            if foe.standing and active_effect(foe, self.effect.name) is None:
                return True
        return False

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        if passes(fight, actor, actor, "presence", self.test, actor.dice.check, 0, 0):
            for foe in actor.side.foes:
                if foe.standing:
                    apply_effect(fight, foe, self.effect, actor)
