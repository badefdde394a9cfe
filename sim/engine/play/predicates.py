"""The `if` of a line of tactics or of an ability, and a sheet's `defend`."""

from __future__ import annotations

from collections.abc import Callable

from mypy_extensions import i64

from sim.engine.abilities.figures import HitPoints, Number, Reading
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.predicates import Figure, Predicate

# Each is given the fight, the one who asks, and the one who is asked about.
Fact = Callable[[Fight, Fighter, Fighter], bool]
Measure = Callable[[Fight, Fighter, Fighter], int]
Label = Callable[[Fighter], list[str]]


class Constant(Predicate):
    def __init__(self, value: bool) -> None:
        super().__init__(False)
        self.value = value

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return self.value


class Not(Predicate):
    def __init__(self, inner: Predicate) -> None:
        super().__init__(inner.about_target)
        self.inner = inner

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return not self.inner.holds(fight, actor, target)


class Junction(Predicate):
    """All of its parts, or any."""

    def __init__(self, parts: list[Predicate], needs_all: bool) -> None:
        super().__init__(any(part.about_target for part in parts))
        self.parts = parts
        self.needs_all = needs_all

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        for part in self.parts:
            if part.holds(fight, actor, target) != self.needs_all:
                return not self.needs_all
        return self.needs_all


class Comparison(Predicate):
    def __init__(self, left: Figure, operator: str, right: Figure) -> None:
        super().__init__(left.about_target or right.about_target)
        self.left = left
        self.right = right
        self.if_less = operator in ("<", "<=", "!=")
        self.if_equal = operator in ("<=", ">=", "=")
        self.if_greater = operator in (">", ">=", "!=")

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        left, right = self.left.of(fight, actor, target), self.right.of(fight, actor, target)
        if left == right:
            return self.if_equal
        return self.if_less if left < right else self.if_greater


class Measured(Reading):
    def __init__(self, text: str, about_target: bool, measure: Measure) -> None:
        super().__init__(text, about_target)
        self.measure = measure

    def of(self, fight: Fight, actor: Fighter, target: Fighter) -> i64:
        return self.measure(fight, actor, target if self.about_target else actor)


class HealthShare(Comparison):
    """Hit points against a percentage of the most that it can have."""

    def __init__(self, about_target: bool, operator: str, percent: i64) -> None:
        super().__init__(HitPoints("hp", about_target), operator, Number(percent))
        self.percent = percent

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        subject = target if self.about_target else actor
        left, right = 100 * subject.hp, self.percent * subject.sheet.body.hp
        if left == right:
            return self.if_equal
        return self.if_less if left < right else self.if_greater


class AboutSubject(Predicate):
    """A test of the target, made instead of the one whom the event is about."""

    def __init__(self, test: Predicate) -> None:
        super().__init__(False)
        self.test = test

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return self.test.holds(fight, actor, fight.event.subject)


class HasEffect(Predicate):
    def __init__(self, about_target: bool, name: str) -> None:
        super().__init__(about_target)
        self.name = name

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        for active in (target if self.about_target else actor).effects:
            if active.effect.name.lower() == self.name:
                return True
        return False


class HasFlag(Predicate):
    def __init__(self, flags: i64) -> None:
        super().__init__(False)
        self.flags = flags

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return actor.flags & self.flags != 0


class OfType(Predicate):
    def __init__(self, about_target: bool, kind: str) -> None:
        super().__init__(about_target)
        self.kind = kind

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return self.kind in (target if self.about_target else actor).sheet.body.labels


class Question(Predicate):
    def __init__(self, fact: Fact, about_target: bool) -> None:
        super().__init__(about_target)
        self.fact = fact

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return self.fact(fight, actor, target if self.about_target else actor)


class InCondition(Predicate):
    def __init__(self, conditions: i64, about_target: bool) -> None:
        super().__init__(about_target)
        self.conditions = conditions

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return (target if self.about_target else actor).conditions & self.conditions != 0


class Match(Predicate):
    """Whether a word is among those that describe a fighter in some respect."""

    def __init__(self, label: Label, about_target: bool, word: str) -> None:
        super().__init__(about_target)
        self.label = label
        self.word = word

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return self.word in self.label(target if self.about_target else actor)


class Anyone(Predicate):
    """Whether a test of the target is true of any ally, of any standing foe, or of its mount."""

    def __init__(self, among: str, test: Predicate) -> None:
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
