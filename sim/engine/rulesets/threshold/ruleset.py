"""Settling a blow: the roll, its margin, and the wound to one party or the other."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.combat.attack import keep_roll, meet_attack, tell_of_hit, tell_of_miss
from sim.engine.combat.bonuses import blow_bonus
from sim.engine.combat.effects import apply_for
from sim.engine.combat.health import DAMAGE_EVENTS, book_damage, fall, tell_of_damage
from sim.engine.combat.saddle import saddle_of
from sim.engine.core.rules import NEVER, Rules
from sim.engine.core.stats import AC, ATTACK
from sim.engine.rulesets.segments import SegmentRuleset
from sim.engine.rulesets.threshold.character import Character
from sim.engine.rulesets.threshold.seat import reseat
from sim.engine.rulesets.threshold.stats import INJURY, NATURES, Aim, SpecialBlow, Stats
from sim.engine.rulesets.threshold.terms import GRADES, Terms, weight_of
from sim.engine.space.field import distance, has_cover, reaches
from sim.engine.space.light import sees
from sim.engine.state.blows import Blow, Reach
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.sheet import Save
from sim.engine.state.tally import Activity


class Threshold(SegmentRuleset):
    def __init__(self, rules: Rules, terms: Terms) -> None:
        super().__init__(rules)
        self.terms = terms
        # By `fighter.index`.
        self.characters: list[Character] = []

    def begin(self, fight: Fight) -> None:
        if not self.characters:
            self.characters = [Character(own, self.terms, fight.dice) for own in fight.fighters]
            pair_animals(self.characters)
        for character in self.characters:
            character.reset()
            saddle = saddle_of(character.fighter)
            if saddle is not None and saddle.rider is character.fighter:
                reseat(saddle)

    def finish(self, fight: Fight) -> None:
        for character in self.characters:
            if character.wound_count:
                character.book_wounds()

    def strike(
        self,
        fight: Fight,
        attacker: Fighter,
        target: Fighter,
        blow: Blow,
        modifier: i64,
        opportunity: bool,
    ) -> bool:
        met = meet_attack(fight, attacker, target, blow, opportunity)
        if met is None:
            return False
        target = met
        striker, struck = self.characters[attacker.index], self.characters[target.index]
        margin = self.roll_margin(fight, striker, struck, blow, modifier)
        keep_roll(fight, 0, 0, -margin)
        if margin < 0:
            self.counter(fight, struck, striker, -margin)
            tell_of_miss(fight, attacker, target, blow, 0)
            return False
        grade, stamina = self.terms.wound_margins.grade_of(margin), target.hp
        if grade:
            self.harm(fight, striker, struck, blow, grade)
        tell_of_hit(fight, attacker, target, blow, 0, stamina - target.hp)
        return True

    def harm(
        self, fight: Fight, striker: Character, struck: Character, blow: Blow, grade: i64
    ) -> None:
        attacker, target = striker.fighter, struck.fighter
        if not isinstance(blow, SpecialBlow):
            wound(fight, striker, struck, grade, INJURY, False)
            if striker.stats.venom != INJURY and target.standing:
                self.envenom(fight, striker, struck)
        elif blow.effect is None:
            wound(fight, striker, struck, grade, blow.nature, False)
        else:
            apply_for(fight, target, blow.effect, attacker, grade * blow.effect.segments)

    def roll_margin(
        self, fight: Fight, striker: Character, struck: Character, blow: Blow, modifier: i64
    ) -> i64:
        attacker, target, terms = striker.fighter, struck.fighter, self.terms
        aim = aim_of(striker.stats, blow)
        talent = aim.at_humanoid if struck.stats.humanoid else aim.at_beast
        threshold = self.threshold_of(fight, attacker, struck, blow)
        change = -striker.penalty
        change += attacker.modifiers.attack
        if terms.stances_count:
            change += modifier
        if attacker.varying or target.varying or fight.recording:
            change += blow_bonus(fight, attacker, ATTACK, target, blow, 0)
            threshold += blow_bonus(fight, target, AC, attacker, blow, 0, " to its threshold")
        rolled = terms.roll(attacker.dice.attack, talent.bonus)
        if fight.recording:
            details = terms.details(talent.bonus, rolled, change, threshold)
            details.update({"target": target.name, "weapon": blow.weapon, "skill": talent.name})
            fight.note_roll(attacker, "attack", details)
        return rolled + change - threshold

    def threshold_of(self, fight: Fight, attacker: Fighter, struck: Character, blow: Blow) -> i64:
        target, stats, terms = struck.fighter, struck.stats, self.terms
        if isinstance(blow, SpecialBlow) and blow.resisted_by is not Save.REFLEX:
            # Nothing but its own strength of body or mind keeps these off.
            return stats.threshold + stats.resistance(blow.resisted_by)
        threshold = stats.threshold + stats.reflexes
        threshold += target.modifiers.ac
        if blow.increment:
            beyond = max(distance(attacker, target) - 1, 0) // blow.increment
            threshold += terms.range_step * beyond
        if has_cover(fight, target, attacker):
            threshold += terms.cover
        if not sees(fight, attacker, target):
            threshold += terms.darkness
        return threshold

    def counter(self, fight: Fight, struck: Character, striker: Character, failure: i64) -> None:
        grade, target = self.terms.counter_margins.grade_of(failure), struck.fighter
        if grade == 0 or not target.able:
            return
        attacking = target.action.activity is Activity.ATTACKING and target.progress.walk is None
        if not attacking and not self.terms.always_counters:
            return
        threat = target.threat
        reach = Reach(1, struck.stats.bare_reach) if threat is None else threat.reach
        if reaches(target, striker.fighter, reach):
            struck.stats.counts.counter_attacks.count += 1
            wound(fight, struck, striker, grade, INJURY, True)

    def envenom(self, fight: Fight, striker: Character, struck: Character) -> None:
        """The venom makes a roll of its own, with no skill, against Fortitude."""
        terms, venom = self.terms, striker.stats.venom
        threshold = struck.stats.threshold + struck.stats.fortitude
        rolled = terms.roll(striker.venom_dice, 0)
        if fight.recording:
            details = terms.details(0, rolled, 0, threshold)
            details.update({"target": struck.fighter.name, "nature": NATURES[venom]})
            fight.note(striker.fighter, "venom", details)
        grade = terms.wound_margins.grade_of(rolled - threshold)
        if grade:
            wound(fight, striker, struck, grade, venom, False)


def character_of(fight: Fight, fighter: Fighter) -> Character:
    ruleset = fight.ruleset
    assert isinstance(ruleset, Threshold)
    return ruleset.characters[fighter.index]


def aim_of(stats: Stats, blow: Blow) -> Aim:
    if isinstance(blow, SpecialBlow):
        return blow.aim
    return stats.shot if blow.ranged else stats.melee


def pair_animals(characters: list[Character]) -> None:
    """The copies of an animal are dealt out in turn among those of its master."""
    dealt: dict[str, int] = {}
    for animal in characters:
        name = animal.stats.master
        if name:
            masters = [own for own in characters if own.fighter.sheet.name == name]
            sheet = animal.fighter.sheet.name
            master = masters[dealt.get(sheet, 0) % len(masters)]
            dealt[sheet] = dealt.get(sheet, 0) + 1
            animal.master = master.fighter
            master.animals.append(animal)


def wound(
    fight: Fight, source: Character, victim: Character, grade: i64, nature: i64, countering: bool
) -> None:
    target, weight = victim.fighter, weight_of(grade)
    book_damage(fight, source.fighter, target, weight)
    victim.add_wound(grade, nature)
    if fight.recording:
        details: dict[str, object] = {
            "target": target.name,
            "grade": GRADES[grade],
            "nature": NATURES[nature],
            "counter": countering,
            "stamina": target.hp,
            "penalty": victim.penalty,
        }
        fight.note(source.fighter, "wound", details)
    if target.hp == 0:
        fall(fight, target)
        # Nothing in this game brings it back, or harms it further.
        target.gone = True
    elif (
        victim.terms.wounds_spoil_spells
        and target.progress.next_beat != NEVER
        and target.progress.walk is None
    ):
        target.action.disturb(fight, target, weight)
    if (source.fighter.hears | target.hears) & DAMAGE_EVENTS:
        tell_of_damage(fight, source.fighter, target, weight, 0, target.gone)
