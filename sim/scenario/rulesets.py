"""What each ruleset has and lacks, from `content/rulesets.toml`."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from sim import content
from sim.engine.core.gaits import GAITS
from sim.errors import InputError, quoted, suggest
from sim.scenario.schema.scenario import ScenarioSpec, Setup
from sim.scenario.schema.spelling import meant


@dataclass(frozen=True)
class RulesetInfo:
    name: str
    # Whether published stat blocks, spells, powers and items mean anything in it.
    has_pathfinder_sheets: bool = True
    has_defences: bool = False
    # In turns, an attack is the same whatever its target, and may be cut down to its first blow.
    plays_in_turns: bool = False
    gaits: Sequence[str] = GAITS
    # The ledger's counters that it adds to a batch's figures.
    measures: Sequence[str] = ()
    # What abilities can name, and it has no rule for.
    lacks_events: Sequence[str] = ()
    lacks_steps: Sequence[str] = ()
    lacks_stats: Sequence[str] = ()
    # Of the stats, and the common rulings and actions, those that it uses; None for all.
    only_stats: Sequence[str] | None = None
    shared_rulings: Sequence[str] | None = None
    shared_durations: Sequence[str] | None = None

    @property
    def schema(self) -> type[Setup]:
        if self.has_pathfinder_sheets:
            return ScenarioSpec
        module = import_module(f"sim.scenario.schema.{self.name}")
        schema: type[Setup] = getattr(module, f"{self.name.title()}Scenario")
        return schema

    @property
    def roster(self) -> str:
        """The table of `sim.content` that `from` looks in."""
        return "roster" if self.has_pathfinder_sheets else f"{self.name}/roster"

    @property
    def settled(self) -> dict[str, Any]:
        """The rulings that it decides itself."""
        return dict(content.table("rounds/kinds")["settled"]) if self.plays_in_turns else {}

    def uses_ruling(self, key: str) -> bool:
        """One that it has no use for is reported if a scenario changes it."""
        ruling = content.table("rulings")[key]
        if key in self.settled or (ruling["topic"] == "Defence" and not self.has_defences):
            return False
        return self.uses(key, ruling, self.shared_rulings)

    def uses_duration(self, action: str) -> bool:
        return self.uses(action, content.table("actions")[action], self.shared_durations)

    def uses(self, key: str, row: dict[str, Any], shared: Sequence[str] | None) -> bool:
        if "rulesets" in row:
            return self.name in row["rulesets"]
        return shared is None or key in shared

    def has_stat(self, stat: str) -> bool:
        return stat not in self.lacks_stats and (not self.only_stats or stat in self.only_stats)

    def check_step(self, verb: str) -> None:
        if verb in self.lacks_steps:
            raise InputError(f"the {self.name} ruleset has no rule for {verb}. Use another step.")

    def check_flat_keys(self) -> None:
        if not self.has_pathfinder_sheets:
            raise InputError(
                f"these keys are for Pathfinder's sheets. In {self.name}, write steps in `do`."
            )


RULESETS = {name: RulesetInfo(name, **keys) for name, keys in content.table("rulesets").items()}


def ruleset_named(name: object) -> RulesetInfo:
    name = meant(name, RULESETS) if isinstance(name, str) else name
    if not isinstance(name, str) or name not in RULESETS:
        raise InputError(
            f"there is no ruleset {quoted(name)}. {suggest(str(name), RULESETS)}", "ruleset"
        )
    return RULESETS[name]
