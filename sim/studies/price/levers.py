"""What `price` varies on a sheet: a table for each kind of sheet."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from sim.compile.games.threshold.skills import COSTS, cost_of, school_skill, title_of
from sim.errors import InputError
from sim.loading.scenario import Scenario, blueprint_of, resolved_with
from sim.notation.dice import parse_dice
from sim.notation.distance import parse_distance
from sim.render.wording import counted
from sim.scenario.schema import threshold
from sim.scenario.schema.fighters import FighterSpec
from sim.scenario.schema.percentile import PercentileSheet, parse_weapon
from sim.studies.phrases import key_names


@dataclass(frozen=True)
class Lever:
    """One thing to price."""

    # Its name among the prices: the path that it changes, with more if two levers share that.
    path: str
    # "number", "segment", "mechanic" or "tactic".
    kind: str
    label: str
    changes: Mapping[str, Any]
    fighter: str | None = None
    # What its sheet pays for it, in a game that has costs.
    cost: int | None = None
    # For a segment: the sides that use the action.
    used_by: tuple[str, ...] = ()


@dataclass(frozen=True)
class Subject:
    """A sheet that is being priced, and the units by which its numbers are raised."""

    scenario: Scenario
    name: str
    step: int = 1

    @property
    def sheet(self) -> Any:
        return blueprint_of(self.scenario).stated.fighters[self.name]

    def lever(self, key: str, label: str, value: Any, kind: str = "number") -> Lever:
        path = f"fighters.{self.name}.{key}"
        return Lever(path, kind, label, {path: value}, self.name)

    def entry(self, table: str, key: str, label: str, value: int) -> Lever:
        """For one entry of a table, such as a skill."""
        lever = self.lever(f"{table}.{key}", label, value)
        try:
            resolved_with(self.scenario, lever.changes)
        except InputError:
            # The table was written as a list, or with the entry in another spelling.
            whole = {**getattr(self.sheet, table), key: value}
            return replace(lever, changes=self.lever(table, label, whole).changes)
        return lever


Finder = Callable[[Subject], Iterator[Lever]]
UNITS = {
    "hp": "hit point",
    "attack_bonus": "attack",
    "damage_bonus": "damage",
    "movement": "movement point",
}


def amount_name(key: str, amount: int) -> str:
    """As in "+1 hit point", "+2 hit points" and "+2 AC"."""
    unit = UNITS.get(key, key_names([key]))
    return f"+{counted(amount, unit)}" if unit.endswith(" point") else f"+{amount} {unit}"


def numbers(*keys: str, optional: bool = False) -> Finder:
    """Those that are `optional` are priced only on a sheet that has some."""

    def find(subject: Subject) -> Iterator[Lever]:
        for key in keys:
            value = getattr(subject.sheet, key)
            if value is not None and (value or not optional):
                more = raised(value, subject.step)
                yield subject.lever(key, amount_name(key, subject.step), more)

    return find


def raised(value: int | str, step: int) -> int | str:
    """A text such as "5/magic" has its first number raised."""
    if isinstance(value, int):
        return value + step
    return re.sub(r"-?\d+", lambda number: str(int(number[0]) + step), value, count=1)


def speed(subject: Subject) -> Iterator[Lever]:
    squares = parse_distance(subject.sheet.speed)
    if squares:
        label = f"+{counted(subject.step, 'square')} of speed"
        yield subject.lever("speed", label, f"{squares + subject.step} squares")


def uses(*tables: str) -> Finder:
    def find(subject: Subject) -> Iterator[Lever]:
        for table in tables:
            for name, count in getattr(subject.sheet, table).items():
                if isinstance(count, int):
                    yield subject.entry(table, name, f"+1 use of {name}", count + 1)

    return find


def skill_ranks(subject: Subject) -> Iterator[Lever]:
    """Of the skills that the sheet states, and those that its mount or the map may call for."""
    sheet, on_map = subject.sheet, blueprint_of(subject.scenario).chart is not None
    called_for = ["ride"] * bool(sheet.mount) + ["balance", "climb"] * on_map
    for skill in dict.fromkeys([*sheet.skills, *sheet.ranks, *called_for]):
        # A stated bonus is the whole bonus, which ranks do not add to.
        table = "skills" if skill in sheet.skills else "ranks"
        label = f"+{counted(subject.step, 'rank')} of {title_of(skill).replace('_', ' ')}"
        yield subject.entry(table, skill, label, getattr(sheet, table).get(skill, 0) + subject.step)


def written_weapons(subject: Subject) -> Iterator[Lever]:
    """For sheets whose only bonuses to attack and damage are in the weapon's line."""
    for key in ("melee", "ranged"):
        if getattr(subject.sheet, key) is None:
            continue
        line, step = parse_weapon(getattr(subject.sheet, key)), subject.step
        for part, better in (
            ("attack", replace(line, bonus=line.bonus + step)),
            ("damage", replace(line, damage=parse_dice(f"{line.damage}+{step}"))),
        ):
            lever = subject.lever(key, f"+{step} {part} with {line.name}", str(better))
            yield replace(lever, path=f"{lever.path} ({part})")


def bought_ranks(subject: Subject) -> Iterator[Lever]:
    """The next rank of every skill and of each school; or, at the top, the loss of the last."""
    sheet, rulings = subject.sheet, blueprint_of(subject.scenario).spec.rules
    entries = [("skills", skill, title_of(skill)) for skill in threshold.SKILLS]
    entries += [("schools", school, title_of(school_skill(school))) for school in sheet.schools]
    for table, key, title in entries:
        rank = getattr(sheet, table).get(key, 0)
        other = rank + 1 if rank + 1 < len(COSTS) else rank - 1
        lever = subject.entry(table, key, f"{title} from rank {rank} to {other}", other)
        yield replace(lever, cost=cost_of(other, rulings) - cost_of(rank, rulings))


def defences(subject: Subject) -> Iterator[Lever]:
    if blueprint_of(subject.scenario).ruleset.has_defences and subject.sheet.defence != "none":
        yield subject.lever("defence", "without parry or dodge", "none", "mechanic")


def each_left_out(*keys: str) -> Finder:
    def find(subject: Subject) -> Iterator[Lever]:
        for key in keys:
            items = getattr(subject.sheet, key)
            for place, item in enumerate(items):
                rest = [other for other in items if other != item]
                lever = subject.lever(key, f"without {item}", rest, "mechanic")
                yield replace(lever, path=f"{lever.path}.{place}")

    return find


# By the schema of a sheet. The first number of each is what exchange rates are counted in.
LEVERS: dict[type, tuple[Finder, ...]] = {
    FighterSpec: (
        numbers("hp", "ac", "attack_bonus", "damage_bonus", "initiative", "touch_ac", "bab", "dr"),
        numbers("fortitude", "reflex", "will", "parry", "dodge", "cmb", "cmd", "concentration"),
        numbers("regeneration", "fast_healing", "spell_resistance", "mana", optional=True),
        numbers("ammunition", "caster_level", "casting_bonus", optional=True),
        speed,
        skill_ranks,
        uses("spells", "potions", "scrolls", "wands", "items", "powers", "actions"),
        defences,
        each_left_out("feats", "traits"),
    ),
    PercentileSheet: (
        numbers("hp", "strength", "dexterity", "speed", "intelligence", "charisma"),
        numbers("physical_defence", "spiritual_defence", "movement", "ammunition"),
        written_weapons,
        uses("techniques"),
    ),
    threshold.ThresholdSheet: (
        numbers("stamina", "threshold", "initiative", "ammunition"),
        speed,
        bought_ranks,
    ),
}


def sheet_levers(subject: Subject) -> list[Lever]:
    return [lever for find in LEVERS[type(subject.sheet)] for lever in find(subject)]


def toughness_key(subject: Subject) -> str:
    return sheet_levers(subject)[0].path.rpartition(".")[2]
