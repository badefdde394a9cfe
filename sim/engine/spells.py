"""What a spell does when it lands. Powers, potions, wands, nets and flasks are spells here."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.afflictions import suffer
from sim.engine.areas import Area
from sim.engine.blows import Blow, Reach
from sim.engine.checks import margin_of, saves
from sim.engine.conditions import (
    BLEEDING,
    BURNING,
    CUMULATIVE,
    FLOATING,
    HELPLESS,
    ON_THE_MIND,
    POISONED,
    PRONE,
    RESISTANCE_LOWERED,
)
from sim.engine.dice import Amount
from sim.engine.effects import (
    DC_A_DOSE,
    Effect,
    active_effect,
    apply_effect,
    conditions_given,
    end_conditions,
    is_immune,
)
from sim.engine.falls import knock_prone
from sim.engine.field import distance, magnitude, reaches
from sim.engine.health import heal, hp_missing, injure
from sim.engine.light import sees
from sim.engine.reactions import ATTACK, Occasion, offer
from sim.engine.rules import NEVER
from sim.engine.sheet import Save
from sim.engine.sight import COVER
from sim.engine.splashes import scatter
from sim.engine.summons import has_reserve, summon

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter

COVER_REFLEX_BONUS: Final = 2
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


def release(fight: Fight, caster: Fighter, target: Fighter, spell: Spell) -> bool:
    """Land it, once `can_reach` has aimed it. False if its one attack roll missed."""
    victims = victims_of(fight, caster, target, spell)
    if fight.recording:
        names = [victim.name for victim in victims]
        fight.note(caster, "spell", {"spell": spell.name, "targets": names})
    landed = True
    if spell.summons:
        summon(fight, caster, target, spell)
    else:
        landed = affect_all(fight, caster, victims, spell)
    if spell.splash is not None:
        scatter(fight, caster, target, spell, spell.splash, landed)
    recoil(fight, caster, spell)
    return landed


def recoil(fight: Fight, caster: Fighter, spell: Spell) -> None:
    if spell.stance is None:
        afflict(fight, caster, caster, spell.effect_on_user)


def affect_all(fight: Fight, caster: Fighter, victims: list[Fighter], spell: Spell) -> bool:
    damage, landed = roll_for_all(caster, spell), False
    for victim in victims:
        # An attack roll gives its own occasion.
        if spell.hostile and spell.blow is None and fight.has_reactions:
            offer(fight, Occasion(ATTACK, caster, victim, 1))
        landed = affect(fight, caster, victim, spell, damage) or landed
    return landed


def roll_for_all(caster: Fighter, spell: Spell) -> i64:
    """One roll of damage serves a whole area."""
    if spell.damage is None or spell.blow is not None:
        return 0
    return max(spell.damage.roll(caster.spell_dice), 1)


def victims_of(fight: Fight, caster: Fighter, target: Fighter, spell: Spell) -> list[Fighter]:
    area = spell.area
    if area is None:
        return [target]
    caught: list[Fighter] = []
    for other in fight.order:
        if other.gone or not spell.applies_to(caster, other):
            continue
        if spell.picks and (other.side is caster.side) == spell.hostile:
            continue
        if area.catches(caster, other) if spell.hostile else distance(target, other) <= area.size:
            caught.append(other)
    if 0 < spell.picks < len(caught):
        others = [other for other in caught if other is not target]
        wanted = [other for other in others if spell.would_matter(caster, other)]
        return [target, *wanted[: spell.picks - 1]]
    return caught


def affect(fight: Fight, caster: Fighter, victim: Fighter, spell: Spell, damage: i64) -> bool:
    """What it does to one creature. False if its attack roll missed."""
    if victim.gone or not spell.applies_to(caster, victim) or resists(fight, caster, victim, spell):
        return True
    if spell.blow is not None and not hits(fight, caster, victim, spell, spell.blow):
        return False
    saved = makes_save(fight, victim, spell)
    if damage and (spell.halves_past_save or not saved):
        burn(fight, caster, victim, spell, damage, saved and spell.halves_past_save == 1)
    if spell.healing is not None:
        heal(fight, caster, victim, spell.healing.roll(caster.spell_dice), spell.name)
    if spell.cures:
        end_conditions(fight, victim, spell.cures)
    afflict(fight, caster, victim, spell.effect_on_save if saved else spell.effect)
    return True


def afflict(fight: Fight, caster: Fighter, victim: Fighter, effect: Effect | None) -> None:
    if effect is None or victim.gone or not (victim.standing or victim.falling):
        return
    if is_immune(victim, effect):
        return
    if effect.lingers():
        apply_effect(fight, victim, effect, caster)
    if conditions_given(victim, effect) & PRONE:
        knock_prone(fight, victim, caster)
    if effect.conditions & POISONED and effect.recurring is not None:
        # The save that lets a poison in is also the first that it wins.
        suffer(fight, caster, victim, effect.recurring, effect.name)


def resists(fight: Fight, caster: Fighter, victim: Fighter, spell: Spell) -> bool:
    """Spell resistance keeps off a friend's spells too, unless it has been lowered."""
    if not victim.spell_resistance or spell.penetration == NEVER or victim is caster:
        return False
    if victim.conditions & RESISTANCE_LOWERED:
        return False
    face, dc = caster.check_dice.roll(20), victim.spell_resistance
    return margin_of(fight, caster, "spell resistance", face, spell.penetration, dc) < 0


def hits(fight: Fight, caster: Fighter, victim: Fighter, spell: Spell, blow: Blow) -> bool:
    if victim.side is caster.side:
        return True
    hit = False
    for ray in range(spell.rays):
        if (ray == 0 or victim.standing) and caster.able:
            hit = fight.ruleset.strike(fight, caster, victim, blow, 0, False) or hit
    return hit


def makes_save(fight: Fight, victim: Fighter, spell: Spell) -> bool:
    if spell.save is None or victim.gone:
        return False
    if needs_no_save(victim, spell):
        return True
    effect, dc = spell.effect, spell.dc
    if effect is not None and is_immune(victim, effect):
        if spell.damage is None and spell.effect_on_save is None:
            return True
    elif effect is not None and effect.conditions & POISONED:
        dosed = active_effect(victim, effect.name)
        if dosed is not None:
            dc = dosed.dc + DC_A_DOSE
    edge: i64 = 0
    if spell.save is Save.REFLEX and spell.area is not None and spell.area.shelter(victim) == COVER:
        edge = COVER_REFLEX_BONUS
    return saves(fight, victim, spell.save, dc, spell.name, edge)


def burn(
    fight: Fight, caster: Fighter, victim: Fighter, spell: Spell, rolled: i64, half: bool
) -> None:
    offered = rolled >> 1 if half else rolled
    damage = victim.sheet.body.hide.after_resistance(offered, spell.qualities)
    dice = ""
    if fight.recording and spell.damage is not None:
        dice = spell.damage.text + (", halved" if half else "")
    injure(fight, caster, victim, dice, offered, damage, spell.qualities)


def cast_gazes(fight: Fight, gazer: Fighter) -> None:
    """As a round begins, each foe in range that can see its eyes meets them."""
    for spell in gazer.sheet.magic.gazes:
        for foe in fight.order:
            if foe.side is gazer.side or fight.over or not gazer.standing:
                continue
            if meets_gaze(fight, gazer, foe, spell) and spell.would_matter(gazer, foe):
                release(fight, gazer, foe, spell)


def meets_gaze(fight: Fight, gazer: Fighter, foe: Fighter, spell: Spell) -> bool:
    if gazer.conditions & HELPLESS:
        return False
    return reaches(gazer, foe, spell.reach) and sees(fight, foe, gazer)
