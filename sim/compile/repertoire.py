"""All that a sheet has uses of: spells, potions, scrolls, wands, items, powers and own actions."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import TypeVar

from sim import content
from sim.compile.profile import AT_WILL, Profile
from sim.engine.state.abilities import LIVING
from sim.errors import InputError, quoted, suggest
from sim.notation.text import fold, joined
from sim.scenario.schema.effects import EffectSpec, ItemSpec, PowerSpec, SpellSpec
from sim.scenario.schema.fighters import CounterspellSpec
from sim.scenario.schema.scenario import ScenarioSpec
from sim.scenario.schema.triggers import parse_limit
from sim.scenario.schema.values import CREATURE_TYPES

Spec = TypeVar("Spec")
QUICKENED = "quickened "
# By key of a sheet, the table of the scenario that its names are in.
TABLES = {
    "spells": "spells",
    "potions": "spells",
    "scrolls": "spells",
    "wands": "spells",
    "items": "items",
    "powers": "powers",
    "actions": "actions",
}
CARRIED = ("potions", "scrolls", "wands", "items")
SHIPPED: dict[str, type[EffectSpec]] = {"spells": SpellSpec, "items": ItemSpec, "powers": PowerSpec}


@dataclass(frozen=True)
class Entry:
    key: str
    name: str
    spec: EffectSpec
    stated_uses: int | str
    slot: int

    @property
    def base_name(self) -> str:
        return self.name.removeprefix(QUICKENED) if self.key == "spells" else self.name

    @property
    def uses(self) -> int:
        return self.stated_uses if isinstance(self.stated_uses, int) else AT_WILL


@cache
def shipped(table: str) -> dict[str, EffectSpec]:
    if table not in SHIPPED:
        return {}
    return {
        name: SHIPPED[table].model_validate(keys) for name, keys in content.table(table).items()
    }


def defined(scenario: ScenarioSpec, table: str) -> dict[str, EffectSpec]:
    return {**shipped(table), **by_folded_name(getattr(scenario, table))}


def by_folded_name(table: dict[str, Spec]) -> dict[str, Spec]:
    return dict(zip(folded(tuple(table)), table.values(), strict=True))


@lru_cache(maxsize=16)
def folded(names: tuple[str, ...]) -> list[str]:
    """Every sheet asks for the same ones."""
    return list(map(fold, names))


class Repertoire:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        # Those that are actions; and those that answer an event, or are only held.
        self.entries: list[Entry] = []
        self.unused: list[Entry] = []
        self.protection_slot = -1
        for key in TABLES:
            # By name, so that the order in which they were written changes nothing.
            written = sorted(getattr(profile.spec, key).items(), key=lambda item: fold(item[0]))
            known = defined(profile.scenario, TABLES[key]) if written else {}
            for name, uses in written:
                self.add(key, fold(name), uses, known)
        for held in profile.holdings.held:
            if held.spec.is_used:
                self.add("actions", fold(held.name), "at will", {fold(held.name): held.spec})
        if protection := profile.spec.protection:
            uses = protection.uses if isinstance(protection.uses, int) else AT_WILL
            self.protection_slot = profile.slot("power", "divine protection", uses)
        self.check_packed()
        if profile.spec.counterspell != CounterspellSpec() and not profile.spec.mana:
            profile.note("its counterspell, for it has no mana")

    def add(self, key: str, name: str, uses: int | str, known: dict[str, EffectSpec]) -> None:
        profile, table = self.profile, TABLES[key]
        base = name.removeprefix(QUICKENED) if key in ("spells", "potions") else name
        if base not in known:
            cure = suggest(base, known, f"Define it under [{table}.NAME].")
            raise InputError(f"there is no {table[:-1]} {quoted(base)}. {cure}", profile.place(key))
        spec = known[base]
        if key == "potions" and (spec.hostile or spec.spans or base != name):
            problem = f"{quoted(name)} cannot be drunk. Name a spell that heals or helps."
            raise InputError(problem, profile.place(key))
        if spec.summons and profile.summoned_as:
            profile.note(f"{name}: a summoned creature cannot summon")
            uses = 0
        self.check_only(f"{table}.{base}.only", spec)
        cures_the_living = key != "potions" and spec.healing is not None and spec.only == LIVING
        if cures_the_living and "undead" in self.types:
            profile.note("the harm that cures do to the undead")
        for gap in spec.not_simulated:
            profile.note(f"{gap} ({base})")
        uses = within_limit(spec, uses)
        slot = profile.slot(key.removesuffix("s"), name, uses if isinstance(uses, int) else AT_WILL)
        (self.entries if spec.is_used else self.unused).append(Entry(key, name, spec, uses, slot))

    @cached_property
    def types(self) -> set[str]:
        scenario = self.profile.scenario
        return {
            own.type.lower() for own in (*scenario.fighters.values(), *scenario.summons.values())
        }

    def check_only(self, place: str, spec: EffectSpec) -> None:
        kind = spec.only.lower()
        if kind and kind not in (known := sorted({LIVING, *CREATURE_TYPES, *self.types} - {""})):
            cure = suggest(kind, known, "Give some fighter that `type`.")
            raise InputError(f"{quoted(spec.only)} is not a type of creature. {cure}", place)

    def check_packed(self) -> None:
        carried = [entry.name for entry in self.of(*CARRIED)]
        for name in self.profile.spec.packed:
            if fold(name) not in carried:
                cure = suggest(name, carried, "Name one of its potions, scrolls, wands or items.")
                raise InputError(
                    f"it carries no {quoted(name)}. {cure}", self.profile.place("packed")
                )

    def of(self, *keys: str) -> list[Entry]:
        return [entry for key in keys for entry in self.entries if entry.key == key]

    def usable(self, *keys: str) -> list[Entry]:
        return [entry for entry in self.of(*keys) if entry.uses]

    def find(self, name: str, *keys: str) -> Entry:
        entries = self.of(*keys)
        for entry in entries:
            if entry.name == name:
                return entry
        cure = suggest(
            name, [entry.name for entry in entries], f"Add it to the fighter's `{keys[0]}`."
        )
        raise InputError(f"{quoted(name)} is not one of its {joined(keys, 'or')}. {cure}")

    def is_packed(self, entry: Entry) -> bool:
        if entry.key not in CARRIED:
            return False
        packed = map(fold, self.profile.spec.packed)
        return self.profile.rulings["items_kept"] == "packed" or entry.name in packed

    def caster_level(self) -> int:
        levels = [
            entry.spec.level for entry in self.of("spells") if isinstance(entry.spec, SpellSpec)
        ]
        return self.profile.spec.caster_level or lowest_caster_level(max(levels, default=0))


def within_limit(spec: EffectSpec, uses: int | str) -> int | str:
    times, each_round = parse_limit(spec.limit) if spec.limit else (AT_WILL, True)
    if each_round:
        return uses
    return min(uses, times) if isinstance(uses, int) else times


def lowest_caster_level(spell_level: int) -> int:
    return max(2 * spell_level - 1, 1)
