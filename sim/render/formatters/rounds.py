"""The `rounds` ruleset in Pathfinder's words."""

from collections.abc import Mapping
from typing import ClassVar

from sim.render.declarations import course_of, declaration
from sim.render.events import Event
from sim.render.formatters.base import Column, RulesetFormatter, Teller

MOVES = {"step": "steps", "walk": "moves", "fast_walk": "moves", "trot": "makes a double move"}


def declare(event: Event) -> str:
    action = event["action"]
    own = {action: f"{MOVES[action]} {course_of(event)}"} if action in MOVES else {}
    return declaration(event, own)


class RoundsFormatter(RulesetFormatter):
    tellers: ClassVar[Mapping[str, Teller]] = {
        "declare": declare,
        "round": lambda event: f"Round {event['round']}" + ", a surprise round" * event["surprise"],
    }
    tables: ClassVar[Mapping[str, tuple[Column, ...]]] = {
        heading: tuple(column for column in columns if "defences" not in column[1])
        for heading, columns in RulesetFormatter.tables.items()
    }


FORMATTER = RoundsFormatter()
