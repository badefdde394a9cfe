"""What a fighter's effects and conditions add up to, with Pathfinder's stacking."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.conditions import (
    BLINDED,
    CLIMBING,
    DAZZLED,
    ENTANGLED,
    EXHAUSTED,
    FATIGUED,
    FRIGHTENED,
    GRAPPLED,
    GRIPPED,
    HALF_SPEED,
    HELPLESS,
    ONE_HANDED,
    PARALYSED,
    PINNED,
    PRONE,
    SHAKEN,
    SICKENED,
    STAGGERED,
    STUNNED,
    UNABLE,
)
from sim.engine.gear import Hand

if TYPE_CHECKING:
    from sim.engine.effects import Effect
    from sim.engine.fighter import Fighter

# What a bonus can be to. The names are those of a spell's `modifiers`.
STATS: Final = (
    "attack",
    "damage",
    "ac",
    "touch_ac",
    "saves",
    "checks",
    "speed",
    "strength",
    "dexterity",
    "constitution",
    "dr",
    "spell_resistance",
)
ATTACK: Final = 0
DAMAGE: Final = 1
AC: Final = 2
TOUCH_AC: Final = 3
SAVES: Final = 4
CHECKS: Final = 5
SPEED: Final = 6
STRENGTH: Final = 7
DEXTERITY: Final = 8
CONSTITUTION: Final = 9
REDUCTION: Final = 10
SPELL_RESISTANCE: Final = 11


@dataclass
class Bonus:
    stat: i64
    amount: i64


def add_up(fighter: Fighter) -> None:
    """Work out its conditions and modifiers afresh, from its effects, situation and gear."""
    fighter.altered = True
    fighter.reset_modifiers()
    place: i64 = 0
    for active in fighter.effects:
        for bonus in active.effect.bonuses:
            add_bonus(fighter, bonus.stat, beyond_rivals(fighter, place, active.effect, bonus))
        add_conditions(fighter, active.conditions & ~PRONE)
        place += 1
    fighter.conditions |= fighter.situation
    add_wounds(fighter)
    add_gear(fighter)
    if fighter.conditions:
        add_implied_conditions(fighter)
        add_penalties(fighter)
    # Until now these were in points of score; each two make one of bonus.
    body = fighter.sheet.body
    fighter.strength_change = bonus_change(body.strength, fighter.strength_change)
    fighter.dexterity_change = bonus_change(body.dexterity, fighter.dexterity_change)
    fighter.constitution_change = halved(fighter.constitution_change)
    fighter.speed = max(fighter.speed, 0)
    fighter.able = fighter.standing and not fighter.conditions & UNABLE


def bonus_change(score: i64, points: i64) -> i64:
    """No penalty takes a bonus below the -5 of a score of 1."""
    return max(halved(points), -(score // 2))


def halved(points: i64) -> i64:
    return points // 2 if points >= 0 else -(-points // 2)


def beyond_rivals(fighter: Fighter, place: i64, effect: Effect, bonus: Bonus) -> i64:
    """All of a penalty, or as much of a bonus as exceeds earlier ones of its type."""
    if bonus.amount < 0 or not effect.bonus_type or bonus.stat >= REDUCTION:
        return bonus.amount
    already: i64 = 0
    for index in range(place):
        rival = fighter.effects[index].effect
        if rival.bonus_type == effect.bonus_type:
            for other in rival.bonuses:
                if other.stat == bonus.stat:
                    already = max(already, other.amount)
    return max(bonus.amount - already, 0)


def add_bonus(fighter: Fighter, stat: i64, amount: i64) -> None:
    if stat == ATTACK:
        fighter.attack_modifier += amount
    elif stat == DAMAGE:
        fighter.damage_modifier += amount
    elif stat == AC:
        fighter.ac_modifier += amount
    elif stat == TOUCH_AC:
        fighter.touch_modifier += amount
    elif stat == SAVES:
        fighter.save_modifier += amount
    elif stat == CHECKS:
        fighter.check_modifier += amount
    else:
        add_bodily_bonus(fighter, stat, amount)


def add_bodily_bonus(fighter: Fighter, stat: i64, amount: i64) -> None:
    if stat == SPEED:
        fighter.speed += amount
    elif stat == STRENGTH:
        fighter.strength_change += amount
    elif stat == DEXTERITY:
        fighter.dexterity_change += amount
    elif stat == CONSTITUTION:
        fighter.constitution_change += amount
    elif stat == REDUCTION:
        fighter.extra_reduction = max(fighter.extra_reduction, amount)
    else:
        fighter.spell_resistance = max(fighter.spell_resistance, amount)


def add_conditions(fighter: Fighter, conditions: i64) -> None:
    """Fear and fatigue from two sources make the worse condition; nothing else adds up."""
    twice = fighter.conditions & conditions
    if twice & SHAKEN:
        conditions |= FRIGHTENED
    if twice & FATIGUED:
        conditions |= EXHAUSTED
    fighter.conditions |= conditions


def add_wounds(fighter: Fighter) -> None:
    body = fighter.sheet.body
    # An odd point of damage costs nothing, even beside a bonus.
    fighter.strength_change -= fighter.strength_damage & ~1
    fighter.dexterity_change -= fighter.dexterity_damage & ~1
    fighter.constitution_change -= fighter.constitution_damage
    if fighter.strength_damage >= max(body.strength, 1):
        fighter.conditions |= HELPLESS
    if fighter.dexterity_damage >= max(body.dexterity, 1):
        fighter.conditions |= HELPLESS
    if fighter.hp <= fighter.nonlethal and fighter.standing:
        fighter.conditions |= STAGGERED


def add_gear(fighter: Fighter) -> None:
    gear = fighter.gear
    fighter.ac_modifier -= gear.missing_ac(fighter.conditions & (CLIMBING | ONE_HANDED) != 0)
    if gear.torch_lit and gear.torch.is_carried():
        fighter.conditions |= ONE_HANDED
    if fighter.holding is not Hand.EMPTY:
        fighter.weapon_broken = gear.weapon(fighter.holding).is_broken()


def add_implied_conditions(fighter: Fighter) -> None:
    if fighter.conditions & PARALYSED:
        fighter.conditions |= HELPLESS
    if fighter.conditions & FRIGHTENED:
        fighter.conditions |= SHAKEN
    if fighter.conditions & EXHAUSTED:
        fighter.conditions |= FATIGUED
    if fighter.conditions & PINNED:
        fighter.conditions |= GRAPPLED | GRIPPED


def add_penalties(fighter: Fighter) -> None:
    conditions = fighter.conditions
    if conditions & SHAKEN:
        hinder(fighter)
    if conditions & SICKENED:
        hinder(fighter)
        fighter.damage_modifier -= 2
    if conditions & DAZZLED:
        fighter.attack_modifier -= 1
    if conditions & FATIGUED:
        lost: i64 = 6 if conditions & EXHAUSTED else 2
        fighter.strength_change -= lost
        fighter.dexterity_change -= lost
    if conditions & HALF_SPEED:
        fighter.speed = max(fighter.speed // 2, min(fighter.speed, 1))
    add_restraints(fighter, conditions)


def add_restraints(fighter: Fighter, conditions: i64) -> None:
    if conditions & ENTANGLED:
        fighter.attack_modifier -= 2
        fighter.dexterity_change -= 4
    if conditions & PINNED:
        expose(fighter, 4)
    elif conditions & GRAPPLED:
        fighter.attack_modifier -= 2
        fighter.dexterity_change -= 4
    if conditions & BLINDED:
        expose(fighter, 2)
    if conditions & STUNNED:
        expose(fighter, 2)


def hinder(fighter: Fighter) -> None:
    fighter.attack_modifier -= 2
    fighter.save_modifier -= 2
    fighter.check_modifier -= 2


def expose(fighter: Fighter, penalty: i64) -> None:
    fighter.ac_modifier -= penalty
    fighter.touch_modifier -= penalty
