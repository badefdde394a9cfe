"""What a spell does when it lands: resistance, attack rolls, saves, and its effects."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.afflictions import suffer
from sim.engine.blows import Blow
from sim.engine.checks import margin_of, saves
from sim.engine.conditions import (
    POISONED,
    PRONE,
    RESISTANCE_LOWERED,
)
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
from sim.engine.field import distance
from sim.engine.health import heal, injure
from sim.engine.reactions import ATTACK, Occasion, offer
from sim.engine.rules import NEVER
from sim.engine.sheet import Save
from sim.engine.sight import COVER
from sim.engine.spells import Spell, meets_gaze, needs_no_save
from sim.engine.splashes import scatter
from sim.engine.summons import summon

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter

COVER_REFLEX_BONUS: Final = 2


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
