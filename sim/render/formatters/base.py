"""The seam between a ruleset and what is shown of it."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, ClassVar

from sim.compile.kit import Kit
from sim.engine.state.fighter import Fighter
from sim.render.events import Event

Teller = Callable[[Event], str] | str
# A column of a batch's summary: its title, its measure, and whether it shows when all are 0.
Column = tuple[str, str, bool]


class RulesetFormatter:
    """As it stands, it leaves everything to the usual words."""

    # By type of event, in the place of the narration's own, or beside them.
    tellers: ClassVar[Mapping[str, Teller]] = {}
    # By action, how its declaration is worded.
    deeds: ClassVar[Mapping[str, str]] = {}
    # What a fighter loses when it is hurt: in a sentence, and after a figure.
    health: ClassVar[str] = "hit points"
    health_unit: ClassVar[str] = "hp"
    # By heading, the tables of measures of a batch's summary.
    tables: ClassVar[Mapping[str, tuple[Column, ...]]] = {
        "Damage": (
            ("survives, %", "survival", True),
            ("escapes", "escapes", False),
            ("falls", "falls", False),
            ("damage dealt", "damage_dealt", True),
            ("damage taken", "damage_taken", True),
            ("healing", "healing", False),
        ),
        "Reactions": (
            ("opportunity\nattacks", "opportunity_attacks", True),
            ("defences", "defences", False),
            ("critical\ndefences", "critical_defences", True),
            ("spells\nspoiled", "spells_spoiled", False),
        ),
    }

    def describe_sheet(self, kit: Kit, fighter: Fighter) -> dict[str, Any] | None:
        """For `check`, a sheet of its own as data; side, count and tactics are added to it."""
        return None

    def sheet_lines(self, sheet: dict[str, Any]) -> list[tuple[str, str]] | None:
        """That data as labelled lines."""
        return None

    def remarks(self, summary: dict[str, Any]) -> list[str]:
        """Lines for under a batch's win rates."""
        return []


@cache
def formatter_of(ruleset: str) -> RulesetFormatter:
    module = f"sim.render.formatters.{ruleset}"
    formatter: RulesetFormatter = (
        import_module(module).FORMATTER if find_spec(module) else RulesetFormatter()
    )
    return formatter
