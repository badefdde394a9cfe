"""The seam between a ruleset and everything that loads a scenario and builds its fights.

A ruleset with sheets of its own states them in its own schema, and translates them into the
common form for all that it shares: the field, weapons, moving and tactics.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from sim import content
from sim.engine.actions.movement import Move
from sim.engine.core.gaits import GAITS
from sim.engine.core.rules import Rules
from sim.engine.play.move_orders import Approach
from sim.engine.rulesets.d20 import D20
from sim.engine.state.action import Action, Row
from sim.engine.state.ruleset import Ruleset
from sim.engine.state.sheet import Sheet
from sim.errors import InputError
from sim.scenario.schema.effects import EffectSpec
from sim.scenario.schema.scenario import ScenarioSpec, Setup

if TYPE_CHECKING:
    from sim.notation.tactics import Vocabulary
    from sim.scenario.assembly.forecast import Forecast
    from sim.scenario.assembly.kit import Kit
    from sim.scenario.assembly.lines import LineBuilder
    from sim.scenario.assembly.profile import Profile


class Game:
    """As it stands, Pathfinder's sheets and attack roll, in segments."""

    name = "d20"
    # The scenario's schema, and the table of `sim.content` that `from` looks in.
    schema: type[Setup] = ScenarioSpec
    roster = "roster"
    # Whether published stat blocks, spells, powers and items mean anything in it.
    has_pathfinder_sheets = True
    has_defences = False
    # In turns, an attack is the same whatever its target, and may be cut down to its first blow.
    plays_in_turns = False
    gaits: tuple[str, ...] = GAITS
    # The ledger's counters that it adds to a batch's figures.
    measures: tuple[str, ...] = ()
    # What abilities can name, and it has no rule for.
    lacks_events: tuple[str, ...] = ("defended",)
    lacks_steps: tuple[str, ...] = ()
    lacks_stats: tuple[str, ...] = ("defence", "guards")

    def common_form(self, stated: Any) -> ScenarioSpec:
        """From a scenario of its `schema`, with rulings and durations resolved."""
        assert isinstance(stated, ScenarioSpec)
        return stated

    def uses_ruling(self, key: str) -> bool:
        """One that it has no use for is reported if a scenario changes it."""
        ruling = content.table("rulings")[key]
        if ruling["topic"] == "Defence":
            return self.has_defences
        return self.name in ruling.get("rulesets", [self.name])

    def uses_duration(self, action: str) -> bool:
        return self.name in content.table("actions")[action].get("rulesets", [self.name])

    def rulings_in_force(self, rulings: dict[str, Any]) -> dict[str, Any]:
        """The scenario's, but for those that it settles itself: what sheets are built by."""
        return rulings

    def stats_left_out(self, rulings: dict[str, Any]) -> tuple[str, ...]:
        """Those that Pathfinder's conditions and stances do not change in it."""
        return ()

    def check_step(self, verb: str) -> None:
        if verb in self.lacks_steps:
            raise InputError(f"the {self.name} ruleset has no rule for {verb}. Use another step.")

    def check_flat_keys(self) -> None:
        if not self.has_pathfinder_sheets:
            raise InputError(
                f"these keys are for Pathfinder's sheets. In {self.name}, write steps in `do`."
            )

    def check_stat(self, profile: Profile, ability: str, stat: str) -> None:
        if stat in self.lacks_stats:
            profile.note(f"what {ability} does to {stat}, which {self.name} does not have")

    def first_turns(self, surprise: dict[str, int], segments_per_round: int) -> dict[str, int]:
        """By side, the segment in which it first acts."""
        return {side: max(surprise.values()) - own for side, own in surprise.items()}

    def rules(self, rulings: dict[str, Any]) -> Rules:
        return Rules(rulings)

    def ruleset(self, rules: Rules, rulings: dict[str, Any]) -> Ruleset:
        return D20(rules)

    def row(self, profile: Profile, row: Row) -> Row:
        """An action's line of the table, as it has it."""
        return row

    def row_of_use(self, profile: Profile, row: Row, spec: EffectSpec) -> Row:
        """The same for using one spell, power, item or action of a designer's own."""
        return row

    def gait_distance(self, profile: Profile, gait: str, speed: int) -> int | None:
        """What its `Ruleset.gait_distance` gives when nothing hinders; None if it is the usual."""
        return None

    def approach(self, profile: Profile, moves: list[Move], scout: Move) -> Approach:
        return Approach(moves, scout)

    def blows_in_row(self, profile: Profile, action: str, hand: str) -> int:
        """How many blows a row gives one hand: "blows" is the main one, and "off_hand"."""
        column = 2 if profile.spec.bab >= 14 else 1 if profile.spec.bab >= 7 else 0
        return int(content.table("actions")[action][hand][column])

    def strikes_unarmed_sooner(self, profile: Profile) -> bool:
        return True

    def own_orders(self, kit: Kit) -> list[str]:
        """Words that are orders for this sheet. They reach its line builder as `use WORDS`."""
        return [entry.name for entry in kit.repertoire.of("actions", "powers", "items")]

    def line_builder(self, kit: Kit, words: Vocabulary, idle: Action) -> LineBuilder:
        from sim.scenario.assembly.lines import LineBuilder

        return LineBuilder(kit, words, idle)

    def default_tactics(self, kit: Kit, forecast: Forecast) -> list[str]:
        from sim.scenario.assembly.default_play import default_tactics

        return default_tactics(kit, forecast)

    def finish_sheet(self, kit: Kit, sheet: Sheet) -> None:
        """Give a built sheet what is the ruleset's own: `sheet.own`, and its `measures`."""

    def facts(self, kit: Kit) -> dict[str, Any]:
        """What a batch's summary says of a sheet that is not measured, such as its price."""
        return {}
