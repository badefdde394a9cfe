"""The seam between a ruleset and everything that loads a scenario and builds its fights.

A ruleset with sheets of its own states them in its own schema, and translates them into the
common form for all that it shares: the field, weapons, moving and tactics.
"""

from __future__ import annotations

from typing import Any

from sim.compile.default_play import default_tactics
from sim.compile.forecast import Forecast
from sim.compile.kit import Kit
from sim.compile.lines import LineBuilder
from sim.compile.profile import Profile
from sim.engine.core.rules import Rules
from sim.engine.rulesets.d20 import D20
from sim.engine.state.action import Action
from sim.engine.state.ruleset import Ruleset
from sim.engine.state.sheet import Sheet
from sim.notation.tactics import Vocabulary
from sim.scenario.schema.scenario import ScenarioSpec


class Game:
    """As it stands, Pathfinder's sheets and attack roll, in segments."""

    # A subclass may time actions and count blows in its own way.
    profile_class = Profile

    def common_form(self, stated: Any) -> ScenarioSpec:
        """From a scenario of its `schema`, with rulings and durations resolved."""
        assert isinstance(stated, ScenarioSpec)
        return stated

    def stats_left_out(self, rulings: dict[str, Any]) -> tuple[str, ...]:
        """Those that Pathfinder's conditions and stances do not change in it."""
        return ()

    def first_turns(self, surprise: dict[str, int], segments_per_round: int) -> dict[str, int]:
        """By side, the segment in which it first acts."""
        return {side: max(surprise.values()) - own for side, own in surprise.items()}

    def rules(self, rulings: dict[str, Any]) -> Rules:
        return Rules(rulings)

    def ruleset(self, rules: Rules, rulings: dict[str, Any]) -> Ruleset:
        return D20(rules)

    def own_orders(self, kit: Kit) -> list[str]:
        """Words that are orders for this sheet. They reach its line builder as `use WORDS`."""
        return [entry.name for entry in kit.repertoire.of("actions", "powers", "items")]

    def line_builder(self, kit: Kit, words: Vocabulary, idle: Action) -> LineBuilder:
        return LineBuilder(kit, words, idle)

    def default_tactics(self, kit: Kit, forecast: Forecast) -> list[str]:
        return default_tactics(kit, forecast)

    def finish_sheet(self, kit: Kit, sheet: Sheet) -> None:
        """Give a built sheet what is the ruleset's own: `sheet.own`, and its `measures`."""

    def facts(self, kit: Kit) -> dict[str, Any]:
        """What a batch's summary says of a sheet that is not measured, such as its price."""
        return {}
