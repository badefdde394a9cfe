"""The `if` of a tactics line, and a sheet's `defend`."""

from __future__ import annotations

from collections.abc import Callable

from mypy_extensions import i64

from sim.engine.fight import Fight
from sim.engine.fighter import Fighter

# Each is given the fight, the one who asks, and the one who is asked about.
Fact = Callable[[Fight, Fighter, Fighter], bool]
Measure = Callable[[Fight, Fighter, Fighter], int]
Label = Callable[[Fighter], list[str]]


class Condition:
    def __init__(self, about_target: bool) -> None:
        # One that is not about the target is tested once, not once for each candidate.
        self.about_target = about_target

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        raise NotImplementedError


class Constant(Condition):
    def __init__(self, value: bool) -> None:
        super().__init__(False)
        self.value = value

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return self.value


class Not(Condition):
    def __init__(self, inner: Condition) -> None:
        super().__init__(inner.about_target)
        self.inner = inner

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return not self.inner.holds(fight, actor, target)


class Junction(Condition):
    """All of its parts, or any."""

    def __init__(self, parts: list[Condition], needs_all: bool) -> None:
        super().__init__(any(part.about_target for part in parts))
        self.parts = parts
        self.needs_all = needs_all

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        for part in self.parts:
            if part.holds(fight, actor, target) != self.needs_all:
                return not self.needs_all
        return self.needs_all


class Comparison(Condition):
    """A measure against a value, which for hit points may be a percentage of the maximum."""

    def __init__(
        self, measure: Measure, about_target: bool, operator: str, value: i64, percent: bool
    ) -> None:
        super().__init__(about_target)
        self.measure = measure
        self.if_less = operator in ("<", "<=", "!=")
        self.if_equal = operator in ("<=", ">=", "=")
        self.if_greater = operator in (">", ">=", "!=")
        self.value = value
        self.percent = percent

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        subject = target if self.about_target else actor
        measured, value = self.measure(fight, actor, subject), self.value
        if self.percent:
            measured, value = measured * 100, value * subject.sheet.body.hp
        if measured == value:
            return self.if_equal
        return self.if_less if measured < value else self.if_greater


class Question(Condition):
    def __init__(self, fact: Fact, about_target: bool) -> None:
        super().__init__(about_target)
        self.fact = fact

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return self.fact(fight, actor, target if self.about_target else actor)


class InCondition(Condition):
    def __init__(self, conditions: i64, about_target: bool) -> None:
        super().__init__(about_target)
        self.conditions = conditions

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return (target if self.about_target else actor).conditions & self.conditions != 0


class Match(Condition):
    """Whether a word is among those that describe a fighter in some respect."""

    def __init__(self, label: Label, about_target: bool, word: str) -> None:
        super().__init__(about_target)
        self.label = label
        self.word = word

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return self.word in self.label(target if self.about_target else actor)


class Anyone(Condition):
    """Whether a test of the target is true of any ally, of any standing foe, or of its mount."""

    def __init__(self, among: str, test: Condition) -> None:
        super().__init__(False)
        self.foes = among == "foe"
        self.mount = among == "mount"
        self.test = test

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        for other in actor.side.foes if self.foes else actor.side.members:
            counts = other.standing if self.foes else not other.gone and other is not actor
            if self.mount and other is not actor.steed:
                continue
            if counts and self.test.holds(fight, actor, other):
                return True
        return False
