"""The `if` of a tactics line, and a sheet's `defend`."""

from __future__ import annotations

from enum import Enum

from mypy_extensions import i64

from sim.engine.effects import SHAKEN, STAGGERED
from sim.engine.field import distance, is_threatened, nearest_foe_from
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.rules import NEVER
from sim.engine.rulesets.guards import guards_held
from sim.engine.tally import Pursuit


class Measure(Enum):
    """Numbers that a condition can compare."""

    HP = "hp"
    DISTANCE = "distance"
    GUARDS = "guards"
    SEGMENTS_LEFT = "segments_left"
    ALLIES = "allies"
    FOES = "foes"
    SPELLS = "spells"
    SEGMENT = "segment"
    ROUND = "round"


class Fact(Enum):
    """What a condition can ask yes or no."""

    THREATENED = "threatened"
    ARMED = "armed"
    LOADED = "loaded"
    IDLE = "idle"
    ATTACKING = "attacking"
    MOVING = "moving"
    CASTING = "casting"
    FLAT_FOOTED = "flat_footed"
    PRONE = "prone"
    HELPLESS = "helpless"
    STAGGERED = "staggered"
    SHAKEN = "shaken"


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
        measured, value = self.read(fight, actor, subject), self.value
        if self.percent:
            measured, value = measured * 100, value * subject.sheet.body.hp
        if measured == value:
            return self.if_equal
        return self.if_less if measured < value else self.if_greater

    def read(self, fight: Fight, actor: Fighter, subject: Fighter) -> i64:
        measure = self.measure
        if measure is Measure.HP:
            return subject.hp
        if measure is Measure.DISTANCE:
            if self.about_target:
                return distance(actor, subject)
            return nearest_foe_from(actor.x, actor.y, actor)
        if measure is Measure.GUARDS:
            return guards_held(fight, subject)
        if measure is Measure.SEGMENTS_LEFT:
            return max(subject.ends - fight.segment, 0)
        if measure is Measure.ALLIES:
            return subject.side.standing - (1 if subject.standing else 0)
        if measure is Measure.SPELLS:
            return sum(subject.spell_uses[: subject.sheet.spell_count])
        if measure is Measure.FOES:
            return len([foe for foe in subject.side.foes if foe.standing])
        return fight.segment if measure is Measure.SEGMENT else fight.round + 1


class Question(Condition):
    def __init__(self, fact: Fact, about_target: bool) -> None:
        super().__init__(about_target)
        self.fact = fact

    def holds(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        subject, fact = target if self.about_target else actor, self.fact
        if fact is Fact.THREATENED:
            return is_threatened(subject)
        if fact is Fact.ARMED:
            return subject.threat is not None
        if fact is Fact.LOADED:
            return subject.loaded > 0 and subject.ammunition > 0
        if fact is Fact.FLAT_FOOTED:
            return subject.flat_footed
        if fact is Fact.PRONE:
            return subject.prone
        if fact is Fact.HELPLESS:
            return not subject.able
        if fact is Fact.STAGGERED:
            return subject.conditions & STAGGERED != 0
        if fact is Fact.SHAKEN:
            return subject.conditions & SHAKEN != 0
        return is_doing(fight, subject, fact)


def is_doing(fight: Fight, fighter: Fighter, fact: Fact) -> bool:
    done = fighter.rank == fight.rank and fighter.ends <= fight.segment
    if fighter.is_idle() or (done and fighter.next_beat == NEVER):
        return fact is Fact.IDLE
    pursuit = fighter.action.pursuit if fighter.walk is None else Pursuit.MOVING
    if fact is Fact.CASTING:
        return pursuit is Pursuit.CASTING and fighter.next_beat != NEVER
    if fact is Fact.MOVING:
        return pursuit is Pursuit.MOVING
    return fact is Fact.ATTACKING and pursuit is Pursuit.ATTACKING
