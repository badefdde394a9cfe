"""What lasting effects do as each round begins: bleeding, burning, poison and fresh saves."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.combat.checks import saves
from sim.engine.combat.effects import apply_effect, end_effect, flags_given, is_immune, take_stock
from sim.engine.combat.falls import knock_prone
from sim.engine.combat.health import injure, slay
from sim.engine.core.flags import BLEEDS, DOSES, KNOCKS_DOWN
from sim.engine.core.rules import NEVER
from sim.engine.core.stats import CONSTITUTION, DEXTERITY, SCORES, STRENGTH
from sim.engine.state.effects import ActiveEffect, Effect, Recurring
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter


def suffer_effects(fight: Fight, fighter: Fighter) -> None:
    for active in fighter.effects.copy():
        recurring = active.effect.recurring
        if recurring is None or fighter.gone or fight.over or active not in fighter.effects:
            continue
        if active.effect.flags & BLEEDS and active is not worst_bleed(fighter, recurring.ability):
            continue
        # The save is against the ability that gave the effect, and the harm is put down to it.
        outer, fight.ability = fight.ability, active.ability
        if not resists(fight, fighter, active, recurring):
            deal_recurring(fight, active.source, fighter, recurring, active.effect.name)
        fight.ability = outer


def worst_bleed(fighter: Fighter, ability: i64) -> ActiveEffect | None:
    """Of the bleeds that damage the same thing, only this one counts."""
    worst: ActiveEffect | None = None
    most: i64 = -NEVER
    for active in fighter.effects:
        recurring = active.effect.recurring
        if not active.effect.flags & BLEEDS or recurring is None:
            continue
        damage = recurring.damage
        if recurring.ability == ability and damage is not None and damage.twice_mean > most:
            worst, most = active, damage.twice_mean
    return worst


def resists(fight: Fight, fighter: Fighter, active: ActiveEffect, recurring: Recurring) -> bool:
    if recurring.save is None:
        return False
    if not saves(fight, fighter, recurring.save, active.dc, active.effect.name, 0):
        active.saves_made = 0
        return False
    active.saves_made += 1
    if active.saves_made >= recurring.saves_needed and active in fighter.effects:
        end_effect(fight, fighter, active)
    return True


def deal_recurring(
    fight: Fight, source: Fighter, victim: Fighter, recurring: Recurring, name: str
) -> None:
    if recurring.sequel is not None and not victim.gone:
        recurring.sequel.follow(fight, source, victim)
    if recurring.damage is None or victim.gone:
        return
    rolled = max(recurring.damage.roll(victim.dice.harm), 1)
    if recurring.ability >= 0:
        damage_ability(fight, source, victim, recurring.ability, rolled)
        return
    damage = victim.mitigation.after_resistance(rolled, recurring.qualities)
    text = f"{name}, {recurring.damage.text}" if fight.recording else ""
    injure(fight, source, victim, text, rolled, damage, recurring.qualities)


def damage_ability(
    fight: Fight, source: Fighter, victim: Fighter, ability: i64, points: i64
) -> None:
    body = victim.sheet.body
    if body.constitution == 0:
        return
    if fight.recording:
        details: dict[str, object] = {
            "target": victim.name,
            "ability": SCORES[ability - STRENGTH],
            "amount": points,
        }
        fight.note(source, "ability_damage", details)
    before = victim.health.constitution_damage
    if ability == STRENGTH:
        victim.health.strength_damage += points
    elif ability == DEXTERITY:
        victim.health.dexterity_damage += points
    elif ability == CONSTITUTION:
        victim.health.constitution_damage += points
    elif body.mental_scores[ability - CONSTITUTION - 1]:
        victim.health.mental_damage[ability - CONSTITUTION - 1] += points
    take_stock(fight, victim)
    # Each two points of Constitution cost a hit point for each hit die.
    lost = (victim.health.constitution_damage // 2 - before // 2) * body.hit_dice
    if victim.health.constitution_damage >= body.constitution:
        slay(fight, source, victim)
    elif lost:
        injure(fight, source, victim, "lost Constitution", lost, lost, 0)


def afflict(fight: Fight, source: Fighter, victim: Fighter, effect: Effect) -> None:
    """Give an effect, with what it does at once: a fall, or a poison's first harm."""
    if victim.gone or not (victim.standing or victim.motion.falling) or is_immune(victim, effect):
        return
    if effect.lingers(victim.sheet.abilities.conditions):
        apply_effect(fight, victim, effect, source)
    if flags_given(victim, effect) & KNOCKS_DOWN:
        knock_prone(fight, victim, source)
    if effect.flags & DOSES and effect.recurring is not None:
        # The save that lets a poison in is also the first that it wins.
        deal_recurring(fight, source, victim, effect.recurring, effect.name)
