"""One fighter's wounds and, for an animal, the order that it is under."""

from __future__ import annotations

from enum import Enum
from typing import Final

from mypy_extensions import i64

from sim.engine.core.dice import Dice, Stream
from sim.engine.rulesets.threshold.stats import DISEASE, INJURY, POISON, Stats
from sim.engine.rulesets.threshold.terms import (
    CRITICAL,
    Terms,
    care_threshold,
    penalty_of,
    weight_of,
)
from sim.engine.state.fighter import Fighter

# Only loaded dice can reach this: fair ones would do so less than once in 10**50 wounds.
LONGEST_CARE: Final = 365


class Task(Enum):
    NONE = ""
    HEEL = "heel"
    FOLLOW = "follow"
    ATTACK = "attack"
    GUARD = "guard"
    PROTECT = "protect"


class Wound:
    def __init__(self) -> None:
        self.grade: i64 = 0
        self.nature: i64 = INJURY
        self.dressed = False


class Character:
    """Built once for a batch, and reset in place like its fighter."""

    def __init__(self, fighter: Fighter, terms: Terms, dice: Dice) -> None:
        stats = fighter.sheet.own
        assert isinstance(stats, Stats)
        self.fighter = fighter
        self.stats = stats
        self.terms = terms
        self.venom_dice = Stream(dice, fighter.name, 0, "venom")
        self.first_aid_dice = Stream(dice, fighter.name, 0, "first aid")
        self.handling_dice = Stream(dice, fighter.name, 0, "handling")
        self.care_dice = Stream(dice, fighter.name, 0, "care")
        self.master: Fighter | None = None
        self.animals: list[Character] = []
        # The first `wound_count` are its wounds; the rest are kept to spare an allocation.
        self.wounds: list[Wound] = []
        self.wound_count: i64 = 0
        self.penalty: i64 = 0
        self.task = Task.NONE
        # Whom it is to attack, follow or protect.
        self.charge: Fighter = fighter

    def reset(self) -> None:
        self.wound_count = self.penalty = 0
        self.task = Task.NONE
        for grade in self.stats.old_wounds:
            self.add_wound(grade, INJURY)

    def add_wound(self, grade: i64, nature: i64) -> None:
        if self.wound_count == len(self.wounds):
            self.wounds.append(Wound())
        wound = self.wounds[self.wound_count]
        wound.grade = grade
        wound.nature = nature
        wound.dressed = False
        self.wound_count += 1
        self.hamper(grade)
        # Never below 0, where the common rules would have it dying.
        self.fighter.hp = max(self.fighter.hp - weight_of(grade), 0)

    def hamper(self, grade: i64) -> None:
        if self.terms.penalties_add_up:
            self.penalty += penalty_of(grade)
        else:
            self.penalty = max(self.penalty, penalty_of(grade))

    def worst_undressed(self, natures: i64) -> Wound | None:
        """Of the natures in that mask."""
        worst: Wound | None = None
        for index in range(self.wound_count):
            wound = self.wounds[index]
            treatable = not wound.dressed and natures & (1 << wound.nature) != 0
            if treatable and (worst is None or wound.grade > worst.grade):
                worst = wound
        return worst

    def dress(self, wound: Wound) -> None:
        wound.dressed = True
        self.penalty = 0
        for index in range(self.wound_count):
            if not self.wounds[index].dressed:
                self.hamper(self.wounds[index].grade)

    def book_wounds(self) -> None:
        """Count what it carries out of the fight, and nurse it back to health."""
        counts = self.stats.counts
        days: i64 = 0
        for index in range(self.wound_count):
            wound = self.wounds[index]
            counts.by_grade[wound.grade - 1].count += 1
            if wound.nature == POISON:
                counts.poisonings.count += 1
            elif wound.nature == DISEASE:
                counts.diseases.count += 1
            if self.terms.care_is_together:
                days = max(days, self.days_to_heal(wound))
            else:
                days += self.days_to_heal(wound)
        counts.days_of_care.count += days

    def days_to_heal(self, wound: Wound) -> i64:
        terms, grade = self.terms, wound.grade
        if terms.undressed_worsen and not wound.dressed and grade < CRITICAL:
            grade += 1
        if not terms.care_is_rolled:
            return grade
        days: i64 = 0
        while grade > 0 and days < LONGEST_CARE:
            days += 1
            if terms.roll(self.care_dice, self.stats.nursing) >= care_threshold(grade):
                grade -= 1
        return days
