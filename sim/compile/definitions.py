"""The weapons, spells, powers, items and actions that a scenario's fighters really use."""

from collections.abc import Collection
from typing import Any

from sim.compile.kit import Kit
from sim.compile.repertoire import TABLES, defined
from sim.notation.metamagic import split_metamagic
from sim.notation.text import fold
from sim.notation.wards import CONDITIONS
from sim.scenario.schema.abilities import AbilitySpec
from sim.scenario.schema.fighters import FighterSpec
from sim.scenario.schema.scenario import ScenarioSpec
from sim.scenario.schema.steps import steps_within
from sim.scenario.schema.values import Table
from sim.scenario.vocabulary import DEFINING, shipped_abilities

# Kinds of shipped ability that no sheet needs to name.
ANYONES = ("opening", "rider", "attack")
KINDS = ("weapons", "spells", "powers", "items", "actions")


def in_use(scenario: ScenarioSpec, kits: Collection[Kit]) -> dict[str, dict[str, Table]]:
    used: dict[str, dict[str, Table]] = {kind: {} for kind in KINDS}
    powers = defined(scenario, "powers")
    for kit in kits:
        for weapon in kit.weapons():
            if weapon.listed_as:
                used["weapons"][weapon.listed_as] = weapon.spec
            used["powers"] |= {name: powers[name] for name in weapon.entry.extras if name in powers}
        for entry in (*kit.repertoire.entries, *kit.repertoire.unused, *kit.repertoire.active):
            if not isinstance(entry.spec, AbilitySpec):
                used[TABLES[entry.key]][entry.base_name] = entry.spec
    for name in landed_by_steps(scenario):
        for kind in ("powers", "items", "spells", "actions"):
            if name in (known := defined(scenario, kind)):
                used[kind][name] = known[name]
    return used


def landed_by_steps(scenario: ScenarioSpec) -> set[str]:
    specs = [spec for kind in DEFINING for spec in getattr(scenario, kind).values()]
    return {fold(step.use) for spec in specs for step in steps_within(spec.do) if step.use}


def abilities_in_play(kits: Collection[Kit]) -> set[str]:
    """Those that some sheet holds or could come under, or that a sheet says it does without."""
    names = set(CONDITIONS)
    for profile in (kit.profile for kit in kits):
        names |= {*profile.holdings.stated, *profile.book.known["applied"]}
        names |= {fold(own.name) for own in profile.holdings.held}
        names |= {fold(name) for kind, name in profile.slots if kind == "rider"}
    return names | {name for name, own in shipped_abilities().items() if own["kind"] in ANYONES}


def unused_definitions(scenario: ScenarioSpec, kits: Collection[Kit]) -> list[str]:
    """Likely misspellings of something that was meant to be changed."""
    used = {kind: set(map(fold, names)) for kind, names in in_use(scenario, kits).items()}
    used["abilities"] = abilities_in_play(kits)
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


def with_gaps_filled(scenario: ScenarioSpec) -> ScenarioSpec:
    """A sheet gets what it `lacks` if the scenario defines that, and is noted to lack the rest."""
    lacking = {name: sheet for name, sheet in scenario.fighters.items() if sheet.lacks}
    filled = {name: filled_in(scenario, sheet) for name, sheet in lacking.items()}
    return (
        scenario.model_copy(update={"fighters": scenario.fighters | filled}) if filled else scenario
    )


def filled_in(scenario: ScenarioSpec, sheet: FighterSpec) -> FighterSpec:
    keys: dict[str, Any] = {
        key: dict(getattr(sheet, key)) for key in ("abilities", "spells", "powers")
    }
    notes = []
    for name, uses in sheet.lacks.items():
        base = split_metamagic(fold(name))[1]
        key = next((key for key in keys if base in map(fold, getattr(scenario, key))), None)
        if key is None:
            notes.append(name)
        else:
            keys[key].setdefault(name, True if key == "abilities" else uses)
    return sheet.model_copy(update={**keys, "not_simulated": [*sheet.not_simulated, *notes]})
