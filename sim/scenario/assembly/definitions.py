"""The weapons, spells, powers, items and actions that a scenario's fighters really use."""

from collections.abc import Collection

from sim.notation.text import fold
from sim.scenario.assembly.kit import Kit
from sim.scenario.assembly.repertoire import TABLES, defined
from sim.scenario.schema.scenario import ScenarioSpec
from sim.scenario.schema.values import Table

KINDS = ("weapons", "spells", "powers", "items", "actions")


def in_use(scenario: ScenarioSpec, kits: Collection[Kit]) -> dict[str, dict[str, Table]]:
    used: dict[str, dict[str, Table]] = {kind: {} for kind in KINDS}
    powers = defined(scenario, "powers")
    for kit in kits:
        for weapon in kit.weapons():
            if weapon.listed_as:
                used["weapons"][weapon.listed_as] = weapon.spec
            used["powers"] |= {name: powers[name] for name in weapon.entry.extras if name in powers}
        for entry in kit.repertoire.entries:
            used[TABLES[entry.key]][entry.base_name] = entry.spec
    return used


def unused_definitions(scenario: ScenarioSpec, kits: Collection[Kit]) -> list[str]:
    """Likely misspellings of something that was meant to be changed."""
    used = {kind: set(map(fold, names)) for kind, names in in_use(scenario, kits).items()}
    used["summons"] = {fold(kit.profile.summoned_as) for kit in kits}
    return [
        f"{kind}.{name}: no fighter has it"
        for kind, names in used.items()
        for name in getattr(scenario, kind)
        if fold(name) not in names
    ]


def with_definitions(scenario: ScenarioSpec, kits: Collection[Kit]) -> ScenarioSpec:
    """With the shipped ones that it uses written out."""
    tables = {}
    for kind, used in in_use(scenario, kits).items():
        own = getattr(scenario, kind)
        written = set(map(fold, own))
        tables[kind] = {
            **own,
            **{name: spec for name, spec in used.items() if fold(name) not in written},
        }
    return scenario.model_copy(update=tables)
