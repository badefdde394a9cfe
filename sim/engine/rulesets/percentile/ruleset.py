"""How the percentile game paces actions, and settles tests, dodges and damage."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import i64

from sim.engine.combat.attack import (
    COVER_BONUS,
    RANGE_PENALTY,
    keep_roll,
    meet_attack,
    tell_of_hit,
    tell_of_miss,
)
from sim.engine.combat.bonuses import blow_bonus, named_bonus
from sim.engine.combat.damage import damage_bonus
from sim.engine.combat.health import injure
from sim.engine.core.dice import Amount, Stream
from sim.engine.core.gaits import STEP
from sim.engine.core.rules import Rules
from sim.engine.core.stats import AC, ATTACK, DEFENCE
from sim.engine.rulesets.percentile.scores import (
    AVERAGE,
    DAMAGE,
    DEXTERITY,
    INTELLIGENCE,
    MOVEMENT,
    PHYSICAL_DEFENCE,
    SPEED,
    STRENGTH,
    Test,
    bonus_test,
    dodge_of,
    score,
    stats_of,
)
from sim.engine.rulesets.segments import SegmentRuleset
from sim.engine.space.field import distance, has_cover
from sim.engine.space.flanking import melee_penalty
from sim.engine.space.light import finds
from sim.engine.space.stance import is_exposed, position_modifier
from sim.engine.state.blows import Blow
from sim.engine.state.events import DEFENDED, DODGED, fire, open_event
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter

DIE: Final = 100
NO_DEFENCE: Final = -1


class Pace:
    """The fraction of a segment, owed / speed, that a fighter carries to its next action."""

    def __init__(self) -> None:
        self.owed: i64 = 0
        self.speed: i64 = AVERAGE

    def take(self, segments: i64, speed: i64) -> i64:
        if speed != self.speed:
            self.owed = self.owed * speed // self.speed
            self.speed = speed
        due = segments * AVERAGE + self.owed
        if due <= 0:
            self.owed = due
            return 0
        if due < speed:
            # It takes a whole segment, whose rest is in hand for the next action.
            self.owed = due - speed
            return 1
        self.owed = due % speed
        return due // speed


class Percentile(SegmentRuleset):
    def __init__(self, rules: Rules, rulings: dict[str, Any]) -> None:
        super().__init__(rules)
        difficulty: i64 = rulings["attack_difficulty"]
        self.melee_test = bonus_test("BF", STRENGTH, difficulty)
        self.ranged_test = bonus_test("BD", DEXTERITY, difficulty)
        self.concentration = bonus_test("BI", INTELLIGENCE, difficulty)
        self.dodge_is_rolled: bool = rulings["dodge_use"] == "chance"
        self.dodges_unready: bool = rulings["dodge_unready"]
        self.situation_scale: i64 = rulings["situation_scale"]
        self.tests_concentration: bool = rulings["concentration_test"]
        self.free_step: bool = rulings["free_step"]
        self.is_steady = False
        self.paces: list[Pace] = []

    def begin(self, fight: Fight) -> None:
        if not self.paces:
            self.paces = [Pace() for _ in fight.fighters]
        for pace in self.paces:
            pace.owed = 0

    def initiative_die(self) -> i64:
        return DIE

    def gait_distance(self, walker: Fighter, gait: i64) -> i64:
        """In plain squares. Other terrain costs a whole number of those, so none is cheated."""
        plain = max(score(walker, MOVEMENT), 0) // stats_of(walker).square_cost
        if gait != STEP:
            return plain
        if self.free_step and plain > 0:
            return 1
        return 0

    def time_taken(self, fight: Fight, actor: Fighter, segments: i64) -> i64:
        if segments == 0 or actor.is_idle():
            return segments
        taken = self.paces[actor.index].take(segments, max(score(actor, SPEED), 1))
        if taken == 0:
            # It may be done again in this turn: its pace is what keeps the clock going.
            actor.action.last_turn = -1
        return taken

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
        test = self.ranged_test if blow.ranged else self.melee_test
        modifier += blow.bonus + self.situation(fight, attacker, target, blow.ranged)
        if blow.increment:
            increments = max(distance(attacker, target) - 1, 0) // blow.increment
            modifier -= self.situation_scale * RANGE_PENALTY * increments
        modifier += attacker.modifiers.attack - target.modifiers.ac
        added = attacker.modifiers.damage
        if attacker.varying or target.varying or fight.recording:
            modifier += blow_bonus(fight, attacker, ATTACK, target, blow, 0)
            modifier -= blow_bonus(fight, target, AC, attacker, blow, 0, " to its AC")
        hit = self.hits(fight, attacker, target, blow.weapon, test, modifier, True)
        if not hit or not attacker.standing:
            tell_of_miss(fight, attacker, target, blow, 0)
            return False
        taken: i64 = 0
        if blow.damage is not None:
            added += damage_bonus(fight, attacker, target, blow, 0)
            taken = wound(fight, attacker, target, blow.damage, added, PHYSICAL_DEFENCE)
        tell_of_hit(fight, attacker, target, blow, 0, taken)
        return True

    def situation(self, fight: Fight, attacker: Fighter, target: Fighter, ranged: bool) -> i64:
        """What cover, flanking, height and friends in the line of fire do to a test."""
        points: i64 = 0
        if ranged:
            points -= melee_penalty(attacker, target)
        else:
            points += position_modifier(fight, attacker, target)
        if has_cover(fight, target, attacker):
            points -= COVER_BONUS
        # In this game's points they are worth more than those reasons say.
        fight.take_reasons()
        return fight.because(points * self.situation_scale, "position")

    def hits(
        self,
        fight: Fight,
        attacker: Fighter,
        target: Fighter,
        what: str,
        test: Test | None,
        modifier: i64,
        dodgeable: bool,
    ) -> bool:
        """The test, the dark, and then the dodge."""
        dodge: i64 = 0
        if dodgeable and self.can_dodge(fight, target, attacker):
            dodge = dodge_of(target)
            if target.varying:
                dodge += named_bonus(fight, target, DEFENCE, attacker, "dodge", " to its ES")
        if test is not None:
            harder: i64 = 0
            if not self.dodge_is_rolled:
                harder, dodge = dodge, 0
            dice = attacker.dice.attack
            if not passes(fight, attacker, target, what, test, dice, modifier, harder):
                return False
        return finds(fight, attacker, target) and not (
            dodge > 0 and dodges(fight, target, attacker, dodge)
        )

    def can_dodge(self, fight: Fight, target: Fighter, attacker: Fighter) -> bool:
        return target.able and (self.dodges_unready or not is_exposed(fight, target, attacker))


def percentile_of(fight: Fight) -> Percentile:
    ruleset = fight.ruleset
    assert isinstance(ruleset, Percentile)
    return ruleset


def passes(
    fight: Fight,
    actor: Fighter,
    target: Fighter,
    what: str,
    test: Test,
    dice: Stream,
    modifier: i64,
    harder: i64,
) -> bool:
    """Roll a test. No face of the die passes or fails by itself."""
    face = dice.roll(DIE)
    total, difficulty = face + test.bonus_for(actor) + modifier, test.difficulty + harder
    passed, stats = total > difficulty, stats_of(actor)
    keep_roll(fight, face, total, difficulty)
    stats.tests.count += 1
    if passed:
        stats.tests_passed.count += 1
    if fight.recording:
        details: dict[str, object] = {
            "target": target.name,
            "with": what,
            "test": test.formula,
            "die": face,
            "total": total,
            "difficulty": difficulty,
            "passed": passed,
        }
        fight.note_roll(actor, "test", details)
    return passed


def dodges(fight: Fight, target: Fighter, attacker: Fighter, dodge: i64) -> bool:
    face = target.dice.defence.roll(DIE)
    if face <= dodge:
        stats_of(target).dodges.count += 1
    if fight.recording:
        fight.note(target, "dodge", {"die": face, "es": dodge, "won": face <= dodge})
    if face <= dodge and target.hears & (1 << DEFENDED):
        event = open_event(fight, DEFENDED, target, attacker)
        event.marks, event.name = DODGED, "dodge"
        event.die, event.total, event.margin = face, face, dodge - face
        fire(fight, event)
    return face <= dodge


def wound(
    fight: Fight, attacker: Fighter, target: Fighter, dice: Amount, added: i64, defence: i64
) -> i64:
    if attacker.effects:
        added += score(attacker, DAMAGE)
    damage = rolled = dice.roll(attacker.dice.damage) + added
    if defence != NO_DEFENCE:
        damage -= max(score(target, defence), 0)
    text = dice.text
    if fight.recording and added:
        text = f"{text} {added:+}"
    return injure(fight, attacker, target, text, max(rolled, 0), max(damage, 0), 0)
