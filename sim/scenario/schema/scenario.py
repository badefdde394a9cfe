"""The top keys of a scenario."""

from typing import Any, Literal

from sim.scenario.schema.effects import ActionSpec, ItemSpec, PowerSpec, SpellSpec
from sim.scenario.schema.field import FieldSpec, SideSpec
from sim.scenario.schema.fighters import CreatureSpec, FighterSpec, WeaponSpec
from sim.scenario.schema.values import Name, Segments, Table, Text


class ScenarioSpec(Table):
    """A scenario once `from` has been filled in, and the shipped tables laid under its own."""

    name: Text
    ruleset: Literal["house", "d20"] = "house"
    rules: dict[str, Any] = {}
    durations: dict[str, Segments] = {}
    field: FieldSpec = FieldSpec()
    sides: dict[Name, SideSpec] = {}
    weapons: dict[Name, WeaponSpec] = {}
    spells: dict[Name, SpellSpec] = {}
    powers: dict[Name, PowerSpec] = {}
    items: dict[Name, ItemSpec] = {}
    actions: dict[Name, ActionSpec] = {}
    summons: dict[Name, CreatureSpec] = {}
    fighters: dict[Name, FighterSpec]
    # The names of its SimPy processes; the functions themselves are kept apart.
    processes: list[Text] = []
    expect: list[dict[str, Any]] = []

    def side_names(self) -> list[str]:
        return list(dict.fromkeys(fighter.side for fighter in self.fighters.values()))
