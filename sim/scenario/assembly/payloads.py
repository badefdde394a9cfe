"""From the keys of a spell, a power, an item or an action to what the engine lands."""

from sim import limits
from sim.engine.areas import Area, Beam, Burst
from sim.engine.blows import Blow, Reach, mask_of
from sim.engine.dice import Amount
from sim.engine.effects import UNTIL_DECLARATION, Effect, Recurring
from sim.engine.modifiers import STATS
from sim.engine.rules import NEVER
from sim.engine.sheet import Save
from sim.engine.spells import Spell
from sim.notation.dice import DiceExpression, parse_dice
from sim.notation.distance import parse_distance
from sim.notation.scores import bonus_of
from sim.notation.text import fold
from sim.notation.wards import conditions_mask
from sim.scenario.assembly.profile import Profile, amount_of, effect_of
from sim.scenario.schema.effects import EachRound, EffectSpec, ItemSpec, Lasting, PowerSpec

HALVES_PAST_SAVE = {"half": 1, "partial": 2}
BONUSES_THAT_STACK = ("dodge", "circumstance")


class Payload:
    """One set of effects, as one sheet has it, at some caster level and DC."""

    def __init__(self, profile: Profile, name: str, spec: EffectSpec, level: int, dc: int) -> None:
        self.profile = profile
        self.name = name
        self.spec = spec
        self.level = level
        self.dc = dc
        save, _, self.outcome = (spec.save or "").partition(" ")
        self.save = Save(save) if save else None

    def spell(self, slot: int = -1) -> Spell:
        spec = self.spec
        spell = Spell(self.name, slot, self.reach())
        spell.caster_level = self.level
        spell.recharge = None if spec.recharge is None else amount_of(spec.recharge)
        self.add_aim(spell)
        self.add_effects(spell)
        spell.summons = spec.summons or ""
        spell.summons_count = amount_of(spec.count)
        spell.sustained, spell.repeats = spec.concentration, spec.repeats
        spell.directed = spec.directed
        if spec.spans:
            time = Lasting(rounds=spec.rounds, rounds_per_level=spec.rounds_per_level)
            spell.span = self.lasting(self.name, time, self.gain("rounds"))
        return spell

    def add_aim(self, spell: Spell) -> None:
        spec = self.spec
        spell.hostile = spec.hostile
        spell.personal = spec.range == "personal"
        spell.touch = spec.range == "touch" and not (spec.area and spec.shape != "burst")
        spell.gaze = isinstance(spec, PowerSpec) and spec.gaze
        spell.area = self.area(spell)
        picks = self.level if spec.targets == "per level" else int(spec.targets or 0)
        spell.picks = picks or (0 if spec.hostile else limits.FIGHTERS)
        spell.only = spec.only.lower()
        spell.size_within = NEVER if spec.size_within is None else spec.size_within
        spell.most_hit_dice = spec.max_hit_dice or NEVER
        spell.on_the_mind = spec.mind
        spell.save, spell.dc = self.save, self.dc
        spell.halves_past_save = HALVES_PAST_SAVE.get(self.outcome, 0)

    def add_effects(self, spell: Spell) -> None:
        spec = self.spec
        spell.damage, spell.healing = self.amount(spec.damage), self.amount(spec.healing)
        spell.qualities = mask_of([spec.energy])
        spell.cures = conditions_mask(spec.cures)
        if spec.attack:
            spell.blow = self.blow(spell.damage)
            spell.rays = min(spec.rays + self.gain("rays"), limits.ROUTINE_BLOWS)
        if isinstance(spec, ItemSpec) and spec.splash is not None:
            spell.splash = amount_of(spec.splash)
        if spec.lasts or spec.conditions:
            spell.effect = self.main_effect()
        if spec.on_save:
            spell.effect_on_save = self.lasting(f"{self.name}, resisted", spec.on_save)
        if spec.on_user:
            spell.effect_on_user = self.lasting(f"using {self.name}", spec.on_user)
        if spell.effect_on_user and spec.has_stance:
            spell.effect_on_user.segments = UNTIL_DECLARATION
            spell.stance = spell.effect_on_user

    def reach(self) -> Reach:
        spec = self.spec
        if spec.area and spec.hostile and (spec.shape != "burst" or spec.range == "personal"):
            return Reach(1, parse_distance(spec.area))
        if spec.range in ("personal", "touch"):
            return self.profile.touch_reach
        named = {
            "close": 5 + self.level // 2,
            "medium": 20 + 2 * self.level,
            "long": 80 + 8 * self.level,
        }
        return Reach(1, named.get(spec.range) or parse_distance(spec.range))

    def area(self, spell: Spell) -> Area | None:
        spec = self.spec
        if not spec.area:
            return None
        size = parse_distance(spec.area)
        if spec.shape != "burst":
            return Beam(spell, size, spec.shape == "cone")
        return Area(spell, size) if spell.personal else Burst(spell, size, spell.reach.farthest)

    def growth(self, of: str) -> int:
        """How many times it has grown by this caster level."""
        grows = self.spec.grows
        if grows is None or grows.of != of:
            return 0
        return len(range(grows.from_level, min(self.level, grows.to_level) + 1, grows.every))

    def growing_by(self) -> DiceExpression:
        return parse_dice(str(self.spec.grows.by if self.spec.grows else 0))

    def gain(self, of: str) -> int:
        return self.growth(of) * int(self.growing_by().flat)

    def amount(self, base: str | int | None) -> Amount | None:
        if base is None:
            return None
        return amount_of(parse_dice(str(base)).plus(self.growing_by(), self.growth("dice")))

    def blow(self, damage: Amount | None) -> Blow:
        spec, caster = self.spec, self.profile.spec
        ranged = spec.range != "touch"
        bonus = bonus_of(caster.dexterity if ranged else caster.strength) + caster.attack_bonus
        blow = Blow(
            self.name,
            caster.bab + self.profile.size_modifier + bonus,
            damage,
            mask_of([spec.energy]),
        )
        blow.touch = blow.spell = True
        blow.ranged = ranged
        if isinstance(spec, ItemSpec):
            blow.thrown = spec.use != "activate"
            blow.precise = spec.splash is None
            blow.increment = parse_distance(spec.increment) if spec.increment else 0
        if damage is None:
            # A touch that only afflicts is feared like a blow of 10 a spell level.
            blow.twice_mean = 20 * max(getattr(spec, "level", 1), 1)
        return blow

    def main_effect(self) -> Effect:
        spec = self.spec
        effect = self.lasting(self.name, spec, self.gain("rounds"))
        for bonus in effect.bonuses:
            size = min(abs(bonus.amount) + self.gain("modifiers"), limits.BONUS)
            bonus.amount = size if bonus.amount > 0 else -size
        if spec.each_round:
            effect.recurring = recurring_of(spec.each_round, self.save, effect.recurring)
        effect.pierces_immunity = isinstance(spec, PowerSpec) and spec.kind == "turning"
        effect.escape_dc = self.restraint(spec.escape_dc)
        effect.burst_dc = self.restraint(spec.burst_dc)
        return effect

    def restraint(self, dc: int | str | None) -> int:
        if dc is None:
            return NEVER
        return dc if isinstance(dc, int) else self.dc

    def lasting(self, name: str, spec: Lasting, more_rounds: int = 0) -> Effect:
        rounds = parse_dice(str(spec.rounds))
        fixed = spec.rounds_per_level * self.level + (0 if rounds.pools else max(rounds.flat, 0))
        segments = (fixed + more_rounds) * self.profile.rulings["segments_per_round"]
        effect = effect_of(name, segments, conditions_mask(spec.conditions), spec.modifiers)
        effect.rounds_rolled = amount_of(rounds) if rounds.pools else None
        kind = fold(spec.bonus_type).replace("armor", "armour")
        effect.bonus_type = "" if kind in BONUSES_THAT_STACK else kind
        effect.dc = self.dc
        return effect


def recurring_of(each: EachRound, save: Save | None, usual: Recurring | None) -> Recurring:
    """`usual` is what its conditions do by themselves, and gives whatever is not stated."""
    damage, qualities = (usual.damage, usual.qualities) if usual else (None, 0)
    return Recurring(
        damage=damage if each.damage is None else amount_of(each.damage),
        qualities=mask_of([each.energy]) if each.energy else qualities,
        ability=-1 if each.ability == "hp" else STATS.index(each.ability),
        save=save if each.saves else None,
        saves_needed=each.saves,
    )


def natural_dc(profile: Profile) -> int:
    """For a creature's own power: 10 + half its hit dice + its Constitution bonus."""
    bonus = profile.constitution_bonus if profile.constitution else bonus_of(profile.spec.charisma)
    return 10 + profile.hit_dice // 2 + bonus
