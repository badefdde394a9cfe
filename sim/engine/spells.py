"""A spell, and whom it can reach and matter to. Powers, potions, wands and flasks are spells."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.areas import Area
from sim.engine.blows import Blow, Reach
from sim.engine.conditions import (
    BLEEDING,
    BURNING,
    CUMULATIVE,
    FLOATING,
    HELPLESS,
    ON_THE_MIND,
    PRONE,
)
from sim.engine.dice import Amount
from sim.engine.effects import (
    Effect,
    active_effect,
    conditions_given,
    is_immune,
)
from sim.engine.field import magnitude, reaches
from sim.engine.health import hp_missing
from sim.engine.light import sees
from sim.engine.rules import NEVER
from sim.engine.sheet import Save
from sim.engine.summons import has_reserve

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter

# `Spell.only` for every type but the lifeless ones.
LIVING: Final = "living"
LIFELESS: Final = ("undead", "construct")


class Spell:
    """As one sheet has it."""

    def __init__(self, name: str, slot: i64, reach: Reach) -> None:
        self.name = name
        # Its place in the caster's list of uses.
        self.slot = slot
        self.level: i64 = 0
        self.caster_level: i64 = 0
        self.concentration: i64 = 0
        # Its bonus against spell resistance; NEVER if that does not apply.
        self.penetration: i64 = NEVER
        self.recharge: Amount | None = None
        # Whether its uses are the charges of one item, as a wand's are.
        self.has_charges = False

        self.hostile = False
        self.personal = False
        self.touch = False
        self.reach = reach
        self.area: Area | None = None
        # How many of those in its area its caster picks; 0 if it catches friend and foe.
        self.picks: i64 = 0
        # The creature type that it is limited to, and the sizes either side of its caster's.
        self.only = ""
        self.size_within: i64 = NEVER
        self.most_hit_dice: i64 = NEVER
        self.on_the_mind = False

        # A spell with an attack roll deals its damage as a blow, once for each ray.
        self.blow: Blow | None = None
        self.rays: i64 = 1
        self.save: Save | None = None
        # Of its damage, the halves that get past a save: none, one or both.
        self.halves_past_save: i64 = 0
        self.dc: i64 = 0

        self.damage: Amount | None = None
        self.splash: Amount | None = None
        self.qualities: i64 = 0
        self.healing: Amount | None = None
        self.cures: i64 = 0
        self.effect: Effect | None = None
        self.effect_on_save: Effect | None = None
        self.effect_on_user: Effect | None = None
        # The same, if it holds from its user's declaration to the next and not from its landing.
        self.stance: Effect | None = None
        self.summons = ""
        self.summons_count: Amount | None = None
        # How long its summons, or its caster's hold on it, can last; an effect of no substance.
        self.span: Effect | None = None
        self.sustained = False
        self.repeats = False
        self.directed = False
        self.gaze = False

    def applies_to(self, caster: Fighter, victim: Fighter) -> bool:
        body = victim.sheet.body
        if magnitude(body.size - caster.sheet.body.size) > self.size_within:
            return False
        if body.hit_dice > self.most_hit_dice or (self.on_the_mind and body.immune & ON_THE_MIND):
            return False
        if self.only == LIVING:
            return body.kind not in LIFELESS
        return not self.only or body.kind == self.only

    def can_affect(self, caster: Fighter, victim: Fighter) -> bool:
        """Whether any of its damage or its effects could get past the creature's immunities."""
        if not self.applies_to(caster, victim):
            return False
        always_saves = needs_no_save(victim, self)
        negated = always_saves and not self.halves_past_save and self.blow is None
        if self.can_damage(victim) and not negated:
            return True
        effect = self.effect_on_save if always_saves else self.effect
        return (
            effect is not None and not is_immune(victim, effect) and not is_wasted(victim, effect)
        )

    def would_matter(self, caster: Fighter, target: Fighter) -> bool:
        """Whether casting it on this creature could change anything."""
        if target.gone or not self.applies_to(caster, target):
            return False
        if self.relieves(target):
            return True
        effect = self.effect
        if effect is not None and effect.conditions == FLOATING:
            return target.falling and not target.conditions & FLOATING
        if not target.standing:
            return False
        if self.summons:
            return has_reserve(caster, self.summons)
        if effect is None and self.damage is None:
            on_user = self.effect_on_user
            alone = self.healing is None and not self.cures
            return alone and (on_user is None or on_user is self.stance or is_news(caster, on_user))
        if not self.can_affect(caster, target):
            return False
        return self.can_damage(target) or (effect is not None and is_news(target, effect))

    def can_damage(self, victim: Fighter) -> bool:
        return self.damage is not None and not self.qualities & victim.sheet.body.hide.immune

    def relieves(self, target: Fighter) -> bool:
        if self.healing is not None and (hp_missing(target) > 0 or target.conditions & BLEEDING):
            return True
        return self.cures != 0 and any(active.conditions & self.cures for active in target.effects)

    def can_reach(self, fight: Fight, caster: Fighter, target: Fighter, heedless: bool) -> bool:
        """Whether it can be cast on the target from here. This also aims a hostile area."""
        if self.area is not None and self.hostile:
            return self.area.aim(caster, target, heedless or self.picks > 0)
        if self.summons:
            return True
        if self.personal or target is caster:
            return target is caster
        if self.gaze:
            return meets_gaze(fight, caster, target, self)
        groped_for = self.touch or self.blow is not None
        return reaches(caster, target, self.reach) and (groped_for or sees(fight, caster, target))


def needs_no_save(victim: Fighter, spell: Spell) -> bool:
    """A creature with no Constitution passes every Fortitude save."""
    return spell.save is Save.FORTITUDE and victim.sheet.body.constitution == 0


def is_wasted(victim: Fighter, effect: Effect) -> bool:
    """Whether all that it does is damage of a kind that cannot hurt the creature."""
    recurring = effect.recurring
    if recurring is None or effect.bonuses or effect.conditions & ~BURNING:
        return False
    return recurring.qualities & victim.sheet.body.hide.immune != 0


def is_news(fighter: Fighter, effect: Effect) -> bool:
    """Whether it would add anything to what the creature is already under."""
    given = conditions_given(fighter, effect)
    if is_immune(fighter, effect):
        return False
    if given & PRONE and not fighter.prone:
        return True
    if active_effect(fighter, effect.name) is not None:
        return False
    if effect.bonuses or (effect.recurring is not None and effect.recurring.damage is not None):
        return True
    return given & ~PRONE & (CUMULATIVE | ~fighter.conditions) != 0


def meets_gaze(fight: Fight, gazer: Fighter, foe: Fighter, spell: Spell) -> bool:
    if gazer.conditions & HELPLESS:
        return False
    return reaches(gazer, foe, spell.reach) and sees(fight, foe, gazer)
