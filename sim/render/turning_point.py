"""Where two fights on the same dice part."""

from collections.abc import Sequence

from sim.render.events import Event

# The course of a fight is who does what to whom, when, and whether it works. Of an event's
# numbers only these belong to it, and these of its words do not.
NUMBERS_OF_COURSE = {"segment", "segments", "first_turn", "delay", "guards", "x", "y"}
WORDS_ASIDE = {"dice", "weapon", "with", "side"}


def course_turns_at(old: list[Event], new: list[Event]) -> int:
    """The place of the first event that differs in more than its figures."""
    return shared_start([course_of(own) for own in old], [course_of(own) for own in new])


def course_of(event: Event) -> Event:
    return {
        key: value
        for key, value in event.items()
        if key in NUMBERS_OF_COURSE or not (key in WORDS_ASIDE or type(value) is int)
    }


def shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    differing = (place for place, own in enumerate(one[: len(other)]) if own != other[place])
    return next(differing, min(len(one), len(other)))
