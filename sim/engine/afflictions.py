"""What lasting effects do as each round begins: bleeding, burning, poison and fresh saves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.checks import saves
from sim.engine.conditions import BLEEDING
from sim.engine.effects import ActiveEffect, Recurring, end_effect, take_stock
from sim.engine.health import injure, slay
from sim.engine.modifiers import CONSTITUTION, DEXTERITY, STATS, STRENGTH
from sim.engine.rules import NEVER

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter


def suffer_effects(fight: Fight, fighter: Fighter) -> None:
    for active in fighter.effects.copy():
        recurring = active.effect.recurring
        if recurring is None or fighter.gone or fight.over or active not in fighter.effects:
            continue
        if active.effect.conditions & BLEEDING and active is not worst_bleed(
            fighter, recurring.ability
        ):
            continue
        if not resists(fight, fighter, active, recurring):
            suffer(fight, active.source, fighter, recurring, active.effect.name)


def worst_bleed(fighter: Fighter, ability: i64) -> ActiveEffect | None:
    """Of the bleeds that damage the same thing, only this one counts."""
    worst: ActiveEffect | None = None
    most: i64 = -NEVER
    for active in fighter.effects:
        recurring = active.effect.recurring
        if not active.effect.conditions & BLEEDING or recurring is None:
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
    if active.saves_made >= recurring.saves_needed:
        end_effect(fight, fighter, active)
    return True


def suffer(fight: Fight, source: Fighter, victim: Fighter, recurring: Recurring, name: str) -> None:
    if recurring.damage is None:
        return
    rolled = max(recurring.damage.roll(victim.harm_dice), 1)
    if recurring.ability >= 0:
        damage_ability(fight, source, victim, recurring.ability, rolled)
        return
    damage = victim.sheet.body.hide.after_resistance(rolled, recurring.qualities)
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
            "ability": STATS[ability],
            "amount": points,
        }
        fight.note(source, "ability_damage", details)
    before = victim.constitution_damage
    if ability == STRENGTH:
        victim.strength_damage += points
    elif ability == DEXTERITY:
        victim.dexterity_damage += points
    elif ability == CONSTITUTION:
        victim.constitution_damage += points
    take_stock(fight, victim)
    # Each two points of Constitution cost a hit point for each hit die.
    lost = (victim.constitution_damage // 2 - before // 2) * body.hit_dice
    if victim.constitution_damage >= body.constitution:
        slay(fight, victim)
    elif lost:
        injure(fight, source, victim, "lost Constitution", lost, lost, 0)
