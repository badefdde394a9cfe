"""The lines of default play that use spells, potions, scrolls, wands, items and powers."""

from dataclasses import dataclass

from sim import limits
from sim.engine.actions.base import IMMEDIATE
from sim.engine.actions.magic import DEFENSIVE_DC, Cast
from sim.notation.distance import in_squares
from sim.scenario.assembly.gaits import distance_of
from sim.scenario.assembly.kit import Kit
from sim.scenario.assembly.repertoire import Entry

# An ally is cured, or protected, when it has less than this left.
CURE_BELOW = "35%"
PROTECT_BELOW = "60%"
# A threatened caster casts defensively if a roll of this keeps the spell.
DEFENSIVE_ROLL = 11
VERBS = {"spells": "cast", "scrolls": "read"}


def can_step(kit: Kit) -> bool:
    return distance_of(kit.profile, "step") > 0


@dataclass
class Option:
    entry: Entry
    cast: Cast

    @property
    def order(self) -> str:
        return f"{VERBS.get(self.entry.key, 'use')} {self.entry.name}"


class Spellcraft:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        options = [Option(entry, cast) for entry, cast in kit.casts() if not cast.spell.gaze]
        options.sort(key=lambda option: (-option.cast.spell.level, -kit.spell_rate(option.cast)))
        self.immediate = [option for option in options if option.cast.ration == IMMEDIATE]
        options = [option for option in options if option.cast.ration != IMMEDIATE]
        self.helpful = [option for option in options if not option.cast.spell.hostile]
        hostile = [option for option in options if option.cast.spell.hostile]
        self.strong = [option for option in hostile if self.beats_weapons(option.cast)]
        self.weak = [option for option in hostile if not self.beats_weapons(option.cast)]
        self.must_close = any(option.cast.spell.touch for option in hostile) or bool(
            kit.repertoire.of("powers")
        )

    def beats_weapons(self, cast: Cast) -> bool:
        kit, spell = self.kit, cast.spell
        weapons = max(kit.melee_rate(), kit.ranged_rate())
        cantrip = cast.counterable and spell.level == 0
        special = cast.swift or spell.effect or spell.area or spell.summons or spell.span
        return bool(special and not (cantrip and weapons)) or kit.spell_rate(cast) >= weapons

    def reactions(self) -> list[str]:
        spec = self.kit.profile.spec
        lines = ["counterspell if target.spell_level > 0"] * (spec.mana > 0)
        lines += [f"protect if target.hp < {PROTECT_BELOW}"] * (spec.protection is not None)
        for option in self.immediate:
            unprompted = option.cast.spell.hostile or option.entry.spec.conditions == ["floating"]
            lines.append(option.order + ("" if unprompted else " if target.targeted"))
        friends = [
            own for own in self.kit.profile.scenario.fighters.values() if own.side == spec.side
        ]
        helped = any(
            own.spells or own.wands or own.scrolls
            for own in friends
            if own is not spec or own.count > 1
        )
        return lines + ["lower resistance if helped"] * (spec.spell_resistance > 0 and helped)

    def help_lines(self) -> list[str]:
        lines = self.potion_lines()
        cures = [
            option
            for option in self.helpful
            if option.cast.spell.healing or option.cast.spell.cures
        ]
        for option in cures:
            needy = f"target.hp < {CURE_BELOW}" if option.cast.spell.healing else "always"
            lines.append(f"{option.order} on weakest ally if {needy}")
            if option.cast.spell.touch and not option.cast.swift:
                lines.append(f"walk and {lines[-1]} and not threatened")
        return lines + [self.buff_line(option) for option in self.helpful if option not in cures]

    def buff_line(self, option: Option) -> str:
        tests = ["not threatened"] * option.cast.provokes
        if option.entry.spec.conditions == ["shining"]:
            tests.append("in_dark")
        return f"{option.order} on self" + (f" if {' and '.join(tests)}" if tests else "")

    def potion_lines(self) -> list[str]:
        """It drinks only where that provokes nobody, and the strongest cure first."""
        potions = self.kit.repertoire.usable("potions")
        potions.sort(key=lambda own: (own.spec.healing is None, -getattr(own.spec, "level", 0)))
        return [
            f"drink {own.name} if not threatened"
            + (f" and hp < {CURE_BELOW}" if own.spec.healing else "")
            for own in potions
        ]

    def attack_lines(self, options: list[Option]) -> list[str]:
        lines = [line for option in options for line in self.lines_for(option)]
        return lines[: limits.TACTICS_LINES]

    def lines_for(self, option: Option) -> list[str]:
        cast, spell = option.cast, option.cast.spell
        aim = "nearest" if spell.summons else "strongest" if spell.damage is None else "weakest"
        order = f"{option.order} at {aim}"
        if cast.swift or not (cast.provokes or spell.touch):
            return [order]
        careful = [f"{option.order} defensively at {aim} if threatened"] * self.casts_defensively(
            option
        )
        if spell.touch:
            return [*careful, order, f"walk and {order}"]
        return [f"step away and {order} if threatened"] * can_step(self.kit) + [*careful, order]

    def casts_defensively(self, option: Option) -> bool:
        cast = option.cast
        if option.entry.key != "spells" or not self.kit.profile.rulings["defensive_casting"]:
            return False
        bonus = cast.spell.concentration + cast.combat_casting
        return bool(DEFENSIVE_ROLL + bonus >= DEFENSIVE_DC + 2 * cast.spell.level)

    def stand_off_lines(self) -> list[str]:
        """A caster comes only as near as its spells need; with no weapon, so does anyone."""
        ranged = [option for option in self.strong if not option.cast.spell.touch]
        if self.kit.can_strike or self.kit.ranged:
            ranged = [option for option in ranged if option.entry.key == "spells"]
        if not ranged:
            return []
        line = (
            f"approach to {in_squares(min(option.cast.spell.reach.farthest for option in ranged))}"
        )
        return [
            f"{line} if spells > 0" if all(own.entry.key == "spells" for own in ranged) else line
        ]
