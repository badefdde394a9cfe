"""Modifiers and conditions that last a while: gaining them, and losing them."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.core.dice import Stream
from sim.engine.core.flags import CARRIERS, COMPELLED, DOSES, DROPS_WEAPON, FLEES, YIELDS
from sim.engine.core.gear import Hand
from sim.engine.core.rules import NEVER
from sim.engine.state.effects import UNTIL_DECLARATION, ActiveEffect, Effect
from sim.engine.state.events import DISABLED, tell
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.modifiers import recompute_modifiers
from sim.engine.state.schedule import interrupt

DC_A_DOSE: Final = 2


def active_effect(fighter: Fighter, name: str) -> ActiveEffect | None:
    for active in fighter.effects:
        if active.effect.name == name:
            return active
    return None


def conditions_given(fighter: Fighter, effect: Effect) -> i64:
    if effect.pierces_immunity:
        return effect.conditions
    return effect.conditions & ~fighter.immune


def flags_given(fighter: Fighter, effect: Effect) -> i64:
    given = conditions_given(fighter, effect)
    if given == effect.conditions:
        return effect.flags
    return effect.own_flags | fighter.sheet.abilities.conditions.flags_of(given)


def is_immune(fighter: Fighter, effect: Effect) -> bool:
    """Whether it is spared all of it, and not only some of its conditions."""
    given = conditions_given(fighter, effect)
    if given == effect.conditions:
        return False
    if fighter.sheet.abilities.conditions.flags_of(effect.conditions ^ given) & CARRIERS:
        return True
    harms = effect.recurring is not None and effect.recurring.damage is not None
    return given == 0 and not effect.has_own_part() and not harms


def would_change(fighter: Fighter, effect: Effect) -> bool:
    """Whether it would add anything to what the creature is already under."""
    given, table = conditions_given(fighter, effect), fighter.sheet.abilities.conditions
    if is_immune(fighter, effect):
        return False
    if given & table.momentary and not fighter.prone:
        return True
    if active_effect(fighter, effect.name) is not None:
        return False
    if effect.has_own_part():
        return True
    recurring = effect.recurring
    if recurring is not None and (recurring.damage is not None or recurring.sequel is not None):
        return True
    return given & ~table.momentary & (table.cumulative | ~fighter.conditions) != 0


def rolled_length(fight: Fight, effect: Effect, dice: Stream) -> i64:
    if effect.rounds_rolled is None:
        return effect.segments
    rounds = max(effect.rounds_rolled.roll(dice), 1)
    return effect.segments + rounds * fight.rules.segments_per_round


def apply_effect(fight: Fight, fighter: Fighter, effect: Effect, source: Fighter) -> None:
    if not is_immune(fighter, effect):
        length = rolled_length(fight, effect, fight.dice_of(source))
        apply_for(fight, fighter, effect, source, length)


def apply_against(
    fight: Fight, fighter: Fighter, effect: Effect, source: Fighter, foe: Fighter
) -> None:
    """Its modifiers count against one foe alone. Several of one name add up."""
    segments = rolled_length(fight, effect, fight.dice_of(source))
    active = begin_effect(fight, fighter, effect, source, end_of(fight, segments))
    active.against = foe
    settle_effect(fight, fighter, active, segments)


def apply_for(
    fight: Fight, fighter: Fighter, effect: Effect, source: Fighter, segments: i64
) -> None:
    active, ends = active_effect(fighter, effect.name), end_of(fight, segments)
    if active is None or active.spent:
        active = begin_effect(fight, fighter, effect, source, ends)
    elif effect.flags & DOSES and ends != NEVER and active.ends != NEVER:
        # Another dose makes a poison harder to shake off, and half as long again.
        active.dc += DC_A_DOSE
        active.ends += fight.moment_after(segments // 2) - fight.moment()
    else:
        active.ends = max(active.ends, ends)
    settle_effect(fight, fighter, active, segments)


def end_of(fight: Fight, segments: i64) -> i64:
    if segments in (UNTIL_DECLARATION, NEVER):
        return NEVER
    return fight.moment_after(segments)


def begin_effect(
    fight: Fight, fighter: Fighter, effect: Effect, source: Fighter, ends: i64
) -> ActiveEffect:
    active = ActiveEffect(effect, source, ends)
    active.conditions = conditions_given(fighter, effect)
    active.flags = flags_given(fighter, effect)
    active.ability = fight.ability
    fighter.effects.append(active)
    return active


def settle_effect(fight: Fight, fighter: Fighter, active: ActiveEffect, segments: i64) -> None:
    fight.next_expiry = min(fight.next_expiry, active.ends)
    if fight.recording:
        details: dict[str, object] = {
            "effect": active.effect.name,
            "segments": None if end_of(fight, segments) == NEVER else segments,
            "stance": segments == UNTIL_DECLARATION,
            "conditions": fighter.sheet.abilities.conditions.names_of(active.effect.conditions),
        }
        if active.against is not None:
            details["target"] = active.against.name
        fight.note(fighter, "effect", details)
    take_stock(fight, fighter)


def change_plight(fight: Fight, fighter: Fighter, gained: i64, lost: i64) -> None:
    """`change_situation`, where that may cut its action short."""
    fighter.modifiers.situation = fighter.modifiers.situation & ~lost | gained
    take_stock(fight, fighter)


def take_stock(fight: Fight, fighter: Fighter) -> None:
    """Work out its conditions afresh, and have it lose whatever the new ones forbid."""
    was_able, flags, conditions = fighter.able, fighter.flags, fighter.conditions
    recompute_modifiers(fighter)
    gained = fighter.flags & ~flags
    if (fighter.flags ^ flags) & YIELDS:
        fight.recount(fighter)
    if not (gained or fighter.conditions & ~conditions) or not fighter.standing:
        return
    if gained & DROPS_WEAPON and not fighter.gear.locked:
        drop_weapon(fight, fighter)
    if not fighter.able:
        if was_able:
            fighter.guards.clear()
            interrupt(fight, fighter)
        tell(fight, DISABLED, fighter, fighter)
    elif is_hindered(fighter, gained):
        interrupt(fight, fighter)


def is_hindered(fighter: Fighter, gained: i64) -> bool:
    """Whether new flags put a stop to what it has yet to land."""
    if fighter.progress.next_beat == NEVER:
        return False
    forbidden = fighter.action.forbidden_by | FLEES | COMPELLED
    if fighter.progress.walk is not None:
        forbidden |= fighter.progress.walk.forbidden_by
    return gained & forbidden != 0


def drop_weapon(fight: Fight, fighter: Fighter) -> None:
    """What it holds falls at its feet."""
    hand = fighter.holding
    item = fighter.gear.weapon(hand)
    if hand is Hand.EMPTY or item.hp <= 0:
        return
    if hand is Hand.RANGED and fighter.sheet.arms.throws:
        # It has more where that came from.
        fighter.supplies.ammunition = max(fighter.supplies.ammunition - 1, 0)
    else:
        item.dropped, item.x, item.y = True, fighter.x, fighter.y
    if fight.recording:
        fight.note(fighter, "drop", {"item": item.make.name, "x": fighter.x, "y": fighter.y})
    lose_grip(fight, fighter)


def lose_grip(fight: Fight, fighter: Fighter) -> None:
    """Its hand is empty, and what it was doing with the weapon is lost."""
    using = fighter.action.hand is fighter.holding and fighter.progress.next_beat != NEVER
    fighter.gear.locked = False
    fighter.take_in_hand(Hand.EMPTY)
    recompute_modifiers(fighter)
    if using and fighter.standing:
        interrupt(fight, fighter)


def end_effect(fight: Fight, fighter: Fighter, active: ActiveEffect) -> None:
    fighter.effects.remove(active)
    if fight.recording:
        fight.note(fighter, "effect_ends", {"effect": active.effect.name})
    recompute_modifiers(fighter)
    if active.flags & YIELDS and not fight.over:
        fight.recount(fighter)


def end_effects_with(fight: Fight, fighter: Fighter, flags: i64) -> None:
    for active in fighter.effects.copy():
        if active.flags & flags:
            end_effect(fight, fighter, active)


def end_conditions(fight: Fight, fighter: Fighter, conditions: i64) -> None:
    """End every effect that gives one of these."""
    for active in fighter.effects.copy():
        if active.conditions & conditions:
            end_effect(fight, fighter, active)


def end_stances(fighter: Fighter) -> None:
    """End what lasts until the next declaration."""
    kept = [active for active in fighter.effects if active.effect.segments != UNTIL_DECLARATION]
    if len(kept) != len(fighter.effects):
        fighter.effects = kept
        recompute_modifiers(fighter)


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
    for active in fighter.effects.copy():
        if active.ends > moment:
            fight.next_expiry = min(fight.next_expiry, active.ends)
        else:
            end_effect(fight, fighter, active)
