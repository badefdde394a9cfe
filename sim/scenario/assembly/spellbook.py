"""A sheet's spells, at its caster level, with their casting times."""

from functools import cache

from sim import data
from sim.engine.actions.areas import Burst
from sim.engine.actions.base import Row
from sim.engine.actions.magic import Cast, Drink, Spell
from sim.engine.blows import Blow, Reach, mask_of
from sim.engine.dice import Amount
from sim.engine.effects import Effect
from sim.engine.sheet import Save
from sim.errors import InputError, located, quoted, suggest
from sim.notation.dice import parse_dice
from sim.notation.distance import parse_distance
from sim.notation.text import plain
from sim.scenario.assembly.profile import Profile, amount_of, bonus_of, conditions_mask, effect_of
from sim.scenario.schema import SpellSpec

QUICKENED = "quickened "
AT_WILL = 1 << 40
LEVEL_ROWS = ("spell_0", *["spell_1_3"] * 3, *["spell_4_6"] * 3, *["spell_7_9"] * 3)


@cache
def shipped_spells() -> dict[str, SpellSpec]:
    return {name: SpellSpec.model_validate(keys) for name, keys in data.table("spells").items()}


class Spellbook:
    def __init__(self, profile: Profile, key: str = "spells", first_slot: int = 0) -> None:
        """The spells under a key of the sheet; their uses are kept from `first_slot` on."""
        self.profile = profile
        self.key = key
        self.first_slot = first_slot
        own = {fold(name): spec for name, spec in profile.scenario.spells.items()}
        known = {**shipped_spells(), **own}
        # By name, so that the order in which they were written changes nothing.
        written = sorted(getattr(profile.spec, key).items(), key=lambda item: fold(item[0]))
        self.names = [fold(name) for name, _ in written]
        self.stated_uses: list[int | str] = [uses for _, uses in written]
        self.uses = [uses if isinstance(uses, int) else AT_WILL for uses in self.stated_uses]
        self.specs: dict[str, SpellSpec] = {}
        for name in self.names:
            base = name.removeprefix(QUICKENED)
            if base not in known:
                cure = suggest(base, known, "Define it under [spells.NAME].")
                raise InputError(f"there is no spell {quoted(base)}. {cure}", profile.place(key))
            self.specs[name] = known[base]
            for gap in known[base].not_simulated:
                profile.note(f"{gap} ({base})")

    def level_for(self, spec: SpellSpec) -> int:
        """The caster level at which a spell is cast."""
        highest = max(own.level for own in self.specs.values())
        return self.profile.spec.caster_level or lowest_caster_level(highest)

    def check_has(self, name: str) -> None:
        if name not in self.specs:
            cure = suggest(name, self.names, f"Add it to the fighter's `{self.key}`.")
            raise InputError(f"{quoted(name)} is not one of its {self.key}. {cure}")

    def usable(self) -> list[str]:
        return [name for name, uses in zip(self.names, self.uses, strict=True) if uses]

    def cast(self, name: str) -> Cast:
        self.check_has(name)
        quickened = name.startswith(QUICKENED)
        row = self.profile.row("cast_quickened") if quickened else self.row(self.specs[name])
        with located(self.profile.place(f"spells.{name}")):
            return Cast(row, self.spell(name), quickened)

    def row(self, spec: SpellSpec) -> Row:
        profile = self.profile
        if spec.segments is not None:
            own = profile.scenario.durations.get("spell_special", spec.segments)
            return profile.row("spell_special", own)
        segments = profile.segments(LEVEL_ROWS[spec.level])
        if spec.damage is not None or spec.healing is not None:
            segments += profile.segments("spell_damage")
        if spec.area:
            segments += profile.segments("spell_area")
        return profile.row(LEVEL_ROWS[spec.level], segments)

    def spell(self, name: str) -> Spell:
        spec, caster = self.specs[name], self.profile.spec
        reach = self.reach(spec)
        damage = self.amount(spec, spec.damage)
        save, _, outcome = (spec.save or "").partition(" ")
        usual = self.level_for(spec) + caster.casting_bonus
        return Spell(
            name=name,
            level=spec.level,
            slot=self.first_slot + self.names.index(name),
            hostile=spec.hostile,
            personal=spec.range == "personal",
            touch=spec.range == "touch",
            reach=reach,
            burst=Burst(parse_distance(spec.area), reach.farthest) if spec.area else None,
            blow=self.blow(name, spec, damage) if spec.attack else None,
            damage=damage,
            qualities=mask_of([spec.energy]),
            healing=self.amount(spec, spec.healing),
            effect=self.effect(name.removeprefix(QUICKENED), spec),
            save=Save(save) if save else None,
            save_halves=outcome == "half",
            dc=10 + spec.level + caster.casting_bonus,
            concentration=usual if caster.concentration is None else caster.concentration,
        )

    def reach(self, spec: SpellSpec) -> Reach:
        if spec.range in ("personal", "touch"):
            return self.profile.touch_reach
        level = self.level_for(spec)
        named = {"close": 5 + level // 2, "medium": 20 + 2 * level, "long": 80 + 8 * level}
        return Reach(1, named.get(spec.range) or parse_distance(spec.range))

    def amount(self, spec: SpellSpec, base: str | int | None) -> Amount | None:
        if base is None:
            return None
        dice = parse_dice(str(base))
        if grows := spec.grows:
            steps = range(
                grows.from_level, min(self.level_for(spec), grows.to_level) + 1, grows.every
            )
            dice = dice.plus(parse_dice(str(grows.by)), len(steps))
        return amount_of(dice)

    def blow(self, name: str, spec: SpellSpec, damage: Amount | None) -> Blow:
        caster, ranged = self.profile.spec, spec.range != "touch"
        ability = bonus_of(caster.dexterity if ranged else caster.strength)
        return Blow(
            weapon=name,
            bonus=caster.bab + ability + self.profile.size_modifier + caster.attack_bonus,
            damage=damage,
            qualities=mask_of([spec.energy]),
            threat=20,
            multiplier=2,
            riders=[],
            touch=True,
            ranged=ranged,
            spell=True,
            trips=False,
            increment=0,
            # A touch that only afflicts is feared like a blow of 10 a spell level.
            twice_mean=20 * max(spec.level, 1) if damage is None else max(damage.twice_mean, 2),
        )

    def effect(self, name: str, spec: SpellSpec) -> Effect | None:
        if not spec.lasts:
            return None
        rounds = spec.rounds + spec.rounds_per_level * self.level_for(spec)
        segments = rounds * self.profile.rulings["segments_per_round"]
        conditions = conditions_mask(spec.conditions)
        return effect_of(name, segments, conditions, spec.bonus_type, spec.modifiers)


class Potions(Spellbook):
    def __init__(self, profile: Profile) -> None:
        super().__init__(profile, "potions", len(profile.spec.spells))
        for name, spec in self.specs.items():
            if spec.hostile or name.startswith(QUICKENED):
                problem = f"{quoted(name)} cannot be drunk. Name a spell that heals or helps."
                raise InputError(problem, profile.place("potions"))

    def level_for(self, spec: SpellSpec) -> int:
        return lowest_caster_level(spec.level)

    def drinks(self, name: str = "") -> list[Drink]:
        """The one named, or else all: those that heal first, and the strongest first."""
        if name:
            self.check_has(name)
        row = self.profile.row("drink_potion")
        with located(self.profile.place("potions")):
            drinks = [Drink(row, self.spell(own)) for own in ([name] if name else self.usable())]
        return sorted(drinks, key=lambda drink: (not drink.spell.healing, -drink.spell.level))


def lowest_caster_level(spell_level: int) -> int:
    return max(2 * spell_level - 1, 1)


def fold(name: str) -> str:
    return plain(name).lower()
