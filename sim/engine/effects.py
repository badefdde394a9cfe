"""Modifiers and conditions that last a while, with Pathfinder's stacking."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.rules import NEVER
from sim.engine.schedule import break_off

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter

STAGGERED: Final = 1
HELPLESS: Final = 2
SHAKEN: Final = 4
NO_OPPORTUNITIES: Final = 8
CONDITIONS: Final = {"staggered": STAGGERED, "helpless": HELPLESS, "shaken": SHAKEN}

# Effect.segments for what lasts until its owner next declares.
UNTIL_DECLARATION: Final = -1


@dataclass
class Effect:
    """Effects of one name are one source: a second only makes the first last longer."""

    name: str
    segments: i64
    conditions: i64
    # Of the bonuses that share a type, only the highest counts. "" stacks with everything.
    bonus_type: str
    attack: i64
    damage: i64
    ac: i64
    touch_ac: i64
    saves: i64


class ActiveEffect:
    def __init__(self, effect: Effect, ends: i64) -> None:
        self.effect = effect
        self.ends = ends


def reset_effects(fighter: Fighter) -> None:
    lasting = fighter.sheet.lasting_effects
    if fighter.effects or lasting:
        fighter.effects = [ActiveEffect(effect, NEVER) for effect in lasting]
        add_up(fighter)


def active_effect(fighter: Fighter, effect: Effect) -> ActiveEffect | None:
    for active in fighter.effects:
        if active.effect.name == effect.name:
            return active
    return None


def apply_effect(fight: Fight, fighter: Fighter, effect: Effect) -> None:
    timed = effect.segments != UNTIL_DECLARATION
    ends = fight.moment_after(effect.segments) if timed else NEVER
    active = active_effect(fighter, effect)
    if active is None:
        fighter.effects.append(ActiveEffect(effect, ends))
    else:
        active.ends = max(active.ends, ends)
    fight.next_expiry = min(fight.next_expiry, ends)
    if fight.recording:
        segments = effect.segments if timed else None
        fight.note(fighter, "effect", {"effect": effect.name, "segments": segments})
    was_able = fighter.able
    add_up(fighter)
    if was_able and not fighter.able:
        fighter.guards.clear()
        break_off(fight, fighter)


def end_stances(fighter: Fighter) -> None:
    """End what lasts until the next declaration."""
    kept = [active for active in fighter.effects if active.effect.segments != UNTIL_DECLARATION]
    if len(kept) != len(fighter.effects):
        fighter.effects = kept
        add_up(fighter)


def expire_effects(fight: Fight) -> None:
    """End, oldest first, what ran out since the last turn; nobody could have noticed sooner."""
    now, segment = fight.moment(), fight.segment
    while fight.next_expiry <= now:
        moment = fight.next_expiry
        fight.segment = fight.segment_of(moment)
        fight.next_expiry = NEVER
        for fighter in fight.order:
            if fighter.effects:
                expire_at(fight, fighter, moment)
    fight.segment = segment


def expire_at(fight: Fight, fighter: Fighter, moment: i64) -> None:
    kept: list[ActiveEffect] = []
    for active in fighter.effects:
        if active.ends > moment:
            kept.append(active)
            fight.next_expiry = min(fight.next_expiry, active.ends)
        elif fight.recording:
            fight.note(fighter, "effect_ends", {"effect": active.effect.name})
    if len(kept) != len(fighter.effects):
        fighter.effects = kept
        add_up(fighter)


def add_up(fighter: Fighter) -> None:
    """Work out the fighter's modifiers afresh from its effects."""
    fighter.conditions = 0
    fighter.attack_modifier = fighter.damage_modifier = fighter.save_modifier = 0
    fighter.ac_modifier = fighter.touch_modifier = 0
    counted: list[Effect] = []
    for active in fighter.effects:
        add_modifiers(fighter, active.effect, counted)
        fighter.conditions |= active.effect.conditions
        counted.append(active.effect)
    if fighter.conditions & SHAKEN:
        fighter.attack_modifier -= 2
        fighter.save_modifier -= 2
    fighter.able = fighter.standing and not fighter.conditions & HELPLESS


def add_modifiers(fighter: Fighter, effect: Effect, counted: list[Effect]) -> None:
    """Add its penalties, and as much of its bonuses as exceeds those of the same type."""
    attack: i64 = 0
    damage: i64 = 0
    ac: i64 = 0
    touch_ac: i64 = 0
    saves: i64 = 0
    for rival in counted:
        if effect.bonus_type and rival.bonus_type == effect.bonus_type:
            attack = max(attack, rival.attack)
            damage = max(damage, rival.damage)
            ac = max(ac, rival.ac)
            touch_ac = max(touch_ac, rival.touch_ac)
            saves = max(saves, rival.saves)
    fighter.attack_modifier += beyond(effect.attack, attack)
    fighter.damage_modifier += beyond(effect.damage, damage)
    fighter.ac_modifier += beyond(effect.ac, ac)
    fighter.touch_modifier += beyond(effect.touch_ac, touch_ac)
    fighter.save_modifier += beyond(effect.saves, saves)


def beyond(modifier: i64, already: i64) -> i64:
    return modifier if modifier < 0 else max(modifier - already, 0)
