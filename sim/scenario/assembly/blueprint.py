"""A resolved scenario with its tactics settled: what fights are built from."""

from typing import Any

from sim import data
from sim.engine.dice import Dice
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter, Side
from sim.engine.rules import Rules
from sim.engine.rulesets.d20 import D20
from sim.engine.rulesets.house import House
from sim.engine.tactics.lines import choose_first_weapons
from sim.errors import InputError
from sim.notation.distance import parse_distance
from sim.scenario.assembly.default_play import default_tactics
from sim.scenario.assembly.deployment import form_up, posts_for
from sim.scenario.assembly.kit import Kit
from sim.scenario.assembly.opposition import Opposition
from sim.scenario.assembly.sheets import build_sheet
from sim.scenario.assembly.spellbook import QUICKENED, fold
from sim.scenario.rulings import resolve_durations
from sim.scenario.schema import ScenarioSpec, SideSpec

RULESETS = {"house": House, "d20": D20}


class Blueprint:
    def __init__(self, spec: ScenarioSpec) -> None:
        self.spec = spec
        against = {side: Opposition(side, spec) for side in spec.side_names()}
        self.kits = {
            name: Kit(name, spec, against[own.side]) for name, own in spec.fighters.items()
        }
        self.tactics = self.settle_tactics()
        self.check_names()
        # Building once finds every remaining fault, and every note, at load time.
        self.sample = self.build(seed=0)

    def settle_tactics(self) -> dict[str, list[str]]:
        fighters = self.spec.fighters
        at_range = {name: kit.rate_at_range() for name, kit in self.kits.items()}
        may_fall = any(kit.leaves_someone_prone() for kit in self.kits.values())
        tactics = {}
        for name, own in fighters.items():
            foes = max(at_range[foe] for foe in fighters if fighters[foe].side != own.side)
            stated = own.tactics
            tactics[name] = (
                default_tactics(self.kits[name], foes, may_fall) if stated is None else stated
            )
        return tactics

    def copies(self, name: str) -> list[str]:
        count = self.spec.fighters[name].count
        return [name] if count == 1 else [f"{name} {number + 1}" for number in range(count)]

    def check_names(self) -> None:
        for name, fighter in self.spec.fighters.items():
            for copy in self.copies(name) if fighter.count > 1 else []:
                if copy in self.spec.fighters:
                    problem = f"a copy of {name} has this name too. Rename one of them."
                    raise InputError(problem, f"fighters.{copy}")

    def build(self, seed: int) -> Fight:
        """Sides and fighters go by name, so that the order of the file changes nothing."""
        spec, dice = self.spec, Dice(seed)
        names = sorted(spec.side_names())
        surprise = [spec.sides.get(name, SideSpec()).surprise for name in names]
        sides = [
            Side(name, index, max(surprise) - surprise[index], dice)
            for index, name in enumerate(names)
        ]
        self.enlist(sides, dice)
        rules = Rules(spec.rules)
        fight = Fight(rules, RULESETS[spec.ruleset](rules), dice, sides)
        choose_first_weapons(fight)
        return fight

    def enlist(self, sides: list[Side], dice: Dice) -> None:
        fighters = self.spec.fighters
        sheets = {name: build_sheet(kit, self.tactics[name]) for name, kit in self.kits.items()}
        rolls = [
            [
                (name, copy, label)
                for name in sorted(fighters)
                if fighters[name].side == side.name
                for copy, label in enumerate(self.copies(name))
            ]
            for side in sides
        ]
        formations = [
            form_up(
                [
                    (sheets[name].body.space, parse_distance(fighters[name].behind))
                    for name, _, _ in roll
                ]
            )
            for roll in rolls
        ]
        posts = posts_for(formations, parse_distance(self.spec.field.distance))
        for side, roll, places in zip(sides, rolls, formations, strict=True):
            for (name, copy, label), place in zip(roll, places, strict=True):
                spots = [post.spot(place) for post in posts]
                side.members.append(Fighter(label, copy, sheets[name], side, spots, dice))

    def notes(self) -> list[str]:
        own = [f"{name}: {note}" for name, kit in self.kits.items() for note in kit.profile.notes]
        return own + self.general_notes()

    def changed_durations(self) -> dict[str, int]:
        usual = resolve_durations({}, self.spec.rules["segments_per_round"])
        return {key: own for key, own in self.spec.durations.items() if own != usual.get(key)}

    def general_notes(self) -> list[str]:
        spec = self.spec
        notes = [
            f"durations.{action}: no fight can hold that action yet"
            for action in self.changed_durations()
            if not data.table("actions")[action]["simulated"]
        ]
        notes += self.unused_definitions()
        if spec.expect:
            notes.append("expect: the bounds are read, but not checked")
        if len(self.sample.fighters) > 2 and any(kit.ranged for kit in self.kits.values()):
            notes.append("the cover that creatures give against shots")
        return notes

    def unused_definitions(self) -> list[str]:
        """Likely misspellings of a weapon or spell that was meant to be changed."""
        kits = self.kits.values()
        weapons = {str(weapon.listed_as) for kit in kits for weapon in kit.weapons()}
        books = [book for kit in kits for book in (kit.spellbook, kit.potions)]
        spells = {name.removeprefix(QUICKENED) for book in books for name in book.names}
        unused = [f"weapons.{name}" for name in self.spec.weapons if name not in weapons]
        unused += [f"spells.{name}" for name in self.spec.spells if fold(name) not in spells]
        return [f"{path}: no fighter has it" for path in unused]

    def as_written(self) -> dict[str, Any]:
        """The keys of a scenario that plays these same fights, whatever the shipped tables say."""
        weapons = dict(self.spec.weapons)
        spells = dict(self.spec.spells)
        own_spells = {fold(name) for name in spells}
        for kit in self.kits.values():
            weapons.update({used.listed_as: used.spec for used in kit.weapons() if used.listed_as})
            for name, spell in {**kit.spellbook.specs, **kit.potions.specs}.items():
                if name.removeprefix(QUICKENED) not in own_spells:
                    spells[name.removeprefix(QUICKENED)] = spell
        whole = self.spec.model_copy(update={"weapons": weapons, "spells": spells})
        return whole.model_dump(by_alias=True, exclude_none=True)
