"""The threshold game's rulings, and its one kind of roll."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import i64

from sim.engine.core.dice import Stream

# Grades of wound; 0 is none.
LIGHT: Final = 1
SERIOUS: Final = 2
CRITICAL: Final = 3
GRADES: Final = ("", "light", "serious", "critical")


def weight_of(grade: i64) -> i64:
    """1, 2 and 4."""
    return 1 << (grade - 1)


def penalty_of(grade: i64) -> i64:
    return grade - 1


def care_threshold(grade: i64) -> i64:
    return 5 * grade


def first_aid_threshold(grade: i64) -> i64:
    return 5 + 5 * grade


class Margins:
    """Where a light, a serious and a critical wound begin."""

    def __init__(self, starts: list[int]) -> None:
        self.light: i64 = starts[0]
        self.serious: i64 = starts[1]
        self.critical: i64 = starts[2]

    def grade_of(self, margin: i64) -> i64:
        if margin >= self.critical:
            return CRITICAL
        if margin >= self.serious:
            return SERIOUS
        if margin >= self.light:
            return LIGHT
        return 0


class Terms:
    """`data/threshold/rulings.toml` explains each."""

    def __init__(self, rulings: dict[str, Any]) -> None:
        self.rolls_range: bool = rulings["rank_roll"] == "range"
        self.wound_margins = Margins(rulings["wound_margins"])
        self.counter_margins = Margins(rulings["counter_margins"])
        self.always_counters: bool = rulings["counters"] == "always"
        self.penalties_add_up: bool = rulings["wound_penalties"] == "add_up"
        self.cover: i64 = rulings["cover_raises"]
        self.darkness: i64 = rulings["darkness_raises"]
        self.range_step: i64 = rulings["range_raises"]
        self.stances_count: bool = rulings["stances_count"]
        self.wounds_spoil_spells: bool = rulings["wounds_spoil_spells"]
        self.care_is_rolled: bool = rulings["care"] == "rolled"
        self.care_is_together: bool = rulings["care_order"] == "together"
        self.undressed_worsen: bool = rulings["undressed_wounds"] == "worsen"
        self.attack_order_lapses: bool = rulings["attack_order"] == "one_foe"
        self.masterless_attack: bool = rulings["masterless_animals"] == "attack"

    def roll(self, dice: Stream, bonus: i64) -> i64:
        """With what a rank gives: 5 to 25 for a bonus of 5, or 6 to 25 if rolls are flat."""
        if bonus and self.rolls_range:
            return dice.roll(21) - 1 + bonus
        return dice.roll(20) + bonus

    def lowest(self, bonus: i64) -> i64:
        if bonus and self.rolls_range:
            return bonus
        return bonus + 1

    def details(self, bonus: i64, rolled: i64, modifier: i64, threshold: i64) -> dict[str, object]:
        """A roll, as an event holds it."""
        return {
            "lowest": self.lowest(bonus),
            "highest": 20 + bonus,
            "die": rolled,
            "total": rolled + modifier,
            "threshold": threshold,
            "margin": rolled + modifier - threshold,
        }
