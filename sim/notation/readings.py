"""The numbers that a condition or a figure can name: "hp", "other.dents", "event.damage"."""

from collections.abc import Collection, Mapping

from sim.engine.abilities.figures import (
    EVENT_FIGURES,
    CounterValue,
    EventFigure,
    HitPoints,
    OfSubject,
)
from sim.engine.play.predicates import Measured
from sim.engine.play.questions import MEASURES
from sim.engine.state.predicates import Figure
from sim.errors import InputError, quoted, suggest

# By label, the words that the scenario gives a meaning to. Its "counter"s are in order.
Known = Mapping[str, Collection[str]]

# A line of tactics has a target, `defend` an attacker and an ability an other; any word serves.
OTHER_PARTY = ("other", "target", "attacker")
# The amount of an event goes by the name of what it is.
EVENT_NUMBERS = {
    **{name: place for place, name in enumerate(EVENT_FIGURES)},
    **dict.fromkeys(("healing", "segments", "squares", "guards"), 0),
}


def is_number(subject: str, word: str, known: Known) -> bool:
    if subject == "event":
        return word in EVENT_NUMBERS
    return word in MEASURES or word in known.get("counter", ())


def reading_of(name: str, known: Known) -> Figure:
    subject, _, word = name.rpartition(".")
    if subject not in ("", "self", "event", "subject", *OTHER_PARTY):
        cure = suggest(subject, ("self", "other", "subject", "event"))
        raise InputError(f"{quoted(subject)} is nobody that a figure can ask about. {cure}")
    counters = list(known.get("counter", ()))
    if not is_number(subject, word, known):
        words = EVENT_NUMBERS if subject == "event" else (*MEASURES, *counters, *SHEET_NUMBERS)
        raise InputError(f"{quoted(name)} is not a number of the fight. {suggest(word, words)}")
    if subject == "event":
        return EventFigure(name, EVENT_NUMBERS[word])
    reading = fighters_reading(name, word, subject not in ("", "self"), counters)
    return OfSubject(reading) if subject == "subject" else reading


def fighters_reading(name: str, word: str, about_target: bool, counters: list[str]) -> Figure:
    if word == "hp":
        return HitPoints(name, about_target)
    if word in MEASURES:
        return Measured(name, about_target, MEASURES[word])
    return CounterValue(name, about_target, counters.index(word))


# Those of its own sheet, which a figure has as they are written there.
SHEET_NUMBERS = (
    "bab", "level", "caster_level", "base_speed", "strength_bonus", "dexterity_bonus",
    "constitution_bonus", "intelligence_bonus", "wisdom_bonus", "charisma_bonus", "dc",
)  # fmt: skip
