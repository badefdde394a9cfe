"""How the percentile game paces actions, and settles tests, dodges and damage."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import i64

from sim.engine.blows import Blow
from sim.engine.dice import Amount, Stream
from sim.engine.field import distance, has_cover
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.flanking import melee_penalty
from sim.engine.gaits import STEP
from sim.engine.health import injure
from sim.engine.light import finds
from sim.engine.rules import Rules
from sim.engine.rulesets.base import Ruleset
from sim.engine.rulesets.d20 import COVER_BONUS, RANGE_PENALTY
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
from sim.engine.stance import is_exposed, position_modifier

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


class Percentile(Ruleset):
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
        test = self.ranged_test if blow.ranged else self.melee_test
        modifier += blow.bonus + self.situation(fight, attacker, target, blow.ranged)
        if blow.increment:
            increments = max(distance(attacker, target) - 1, 0) // blow.increment
            modifier -= self.situation_scale * RANGE_PENALTY * increments
        if not self.hits(fight, attacker, target, blow.weapon, test, modifier, True):
            return False
        if blow.damage is not None:
            wound(fight, attacker, target, blow.damage, 0, PHYSICAL_DEFENCE)
        return True

    def situation(self, fight: Fight, attacker: Fighter, target: Fighter, ranged: bool) -> i64:
        """What cover, flanking, height and friends in the line of fire do to a test."""
        points: i64 = 0
        if ranged:
            points -= melee_penalty(attacker, target)
        else:
            points += position_modifier(attacker, target)
        if has_cover(fight, target, attacker):
            points -= COVER_BONUS
        return points * self.situation_scale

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
        if test is not None:
            harder: i64 = 0
            if not self.dodge_is_rolled:
                harder, dodge = dodge, 0
            dice = attacker.attack_dice
            if not passes(fight, attacker, target, what, test, dice, modifier, harder):
                return False
        return finds(fight, attacker, target) and not (dodge > 0 and dodges(fight, target, dodge))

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
        fight.note(actor, "test", details)
    return passed


def dodges(fight: Fight, target: Fighter, dodge: i64) -> bool:
    face = target.defence_dice.roll(DIE)
    if face <= dodge:
        stats_of(target).dodges.count += 1
    if fight.recording:
        fight.note(target, "dodge", {"die": face, "es": dodge, "won": face <= dodge})
    return face <= dodge


def wound(
    fight: Fight, attacker: Fighter, target: Fighter, dice: Amount, added: i64, defence: i64
) -> None:
    if attacker.effects:
        added += score(attacker, DAMAGE)
    damage = rolled = dice.roll(attacker.damage_dice) + added
    if defence != NO_DEFENCE:
        damage -= max(score(target, defence), 0)
    text = dice.text
    if fight.recording and added:
        text = f"{text} {added:+}"
    injure(fight, attacker, target, text, max(rolled, 0), max(damage, 0), 0)
