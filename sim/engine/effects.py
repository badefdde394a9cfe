"""Modifiers and conditions that last a while: gaining them, and losing them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.blows import mask_of
from sim.engine.conditions import (
    BLEEDING,
    BURNING,
    CARRIERS,
    CONDITIONS,
    FRIGHTENED,
    POISONED,
    PRONE,
    STUNNED,
)
from sim.engine.dice import Amount, Pool
from sim.engine.gear import Hand
from sim.engine.modifiers import Bonus, add_up
from sim.engine.rules import NEVER
from sim.engine.schedule import interrupt
from sim.engine.sheet import Save
from sim.engine.ties import tell_disabled

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter

# Effect.segments for what lasts until its owner next declares.
UNTIL_DECLARATION: Final = -1
DC_A_DOSE: Final = 2


@dataclass
class Recurring:
    """What an effect does as each round begins."""

    damage: Amount | None
    qualities: i64
    # The ability that it damages in place of hit points, as `modifiers` numbers them; or -1.
    ability: i64
    # The save that spares it that round, and how many in a row end the effect.
    save: Save | None
    saves_needed: i64


def usual_recurring(conditions: i64) -> Recurring | None:
    """What burning and bleeding do, unless an effect says otherwise."""
    if conditions & BURNING:
        return Recurring(Amount([Pool(1, 6)], 0, "1d6"), mask_of(["fire"]), -1, None, 0)
    return Recurring(Amount([], 1, "1"), 0, -1, None, 0) if conditions & BLEEDING else None


class Effect:
    """Effects of one name are one source: a second only makes the first last longer."""

    def __init__(self, name: str, segments: i64, conditions: i64) -> None:
        self.name = name
        # NEVER for one that lasts until something ends it.
        self.segments = segments
        self.rounds_rolled: Amount | None = None
        self.conditions = conditions
        self.bonuses: list[Bonus] = []
        # Of the bonuses that share a type, only the highest counts. "" stacks with everything.
        self.bonus_type = ""
        self.recurring = usual_recurring(conditions)
        self.dc: i64 = 0
        self.pierces_immunity = False
        # To slip out of it, and to burst it. Bonds take a minute a try; nets, a moment.
        self.escape_dc: i64 = NEVER
        self.burst_dc: i64 = NEVER
        self.bonds = False
        self.ropes = False
        # Whether a segment's effort is enough to be rid of it.
        self.shaken_off = False

    def lingers(self) -> bool:
        """Whether there is more to it than being knocked down."""
        named = self.conditions & ~PRONE != 0
        return named or bool(self.bonuses) or self.recurring is not None


class ActiveEffect:
    def __init__(self, effect: Effect, source: Fighter, ends: i64) -> None:
        self.effect = effect
        self.source = source
        self.ends = ends
        # Those of the effect's that its bearer is not immune to.
        self.conditions: i64 = effect.conditions
        self.dc: i64 = effect.dc
        self.saves_made: i64 = 0


def active_effect(fighter: Fighter, name: str) -> ActiveEffect | None:
    for active in fighter.effects:
        if active.effect.name == name:
            return active
    return None


def conditions_given(fighter: Fighter, effect: Effect) -> i64:
    if effect.pierces_immunity:
        return effect.conditions
    return effect.conditions & ~fighter.sheet.body.immune


def is_immune(fighter: Fighter, effect: Effect) -> bool:
    """Whether it is spared all of it, and not only some of its conditions."""
    given = conditions_given(fighter, effect)
    if given == effect.conditions:
        return False
    if (effect.conditions ^ given) & CARRIERS:
        return True
    harms = effect.recurring is not None and effect.recurring.damage is not None
    return given == 0 and not effect.bonuses and not harms


def rolled_length(fight: Fight, effect: Effect, source: Fighter) -> i64:
    if effect.rounds_rolled is None:
        return effect.segments
    rounds = max(effect.rounds_rolled.roll(source.spell_dice), 1)
    return effect.segments + rounds * fight.rules.segments_per_round


def apply_effect(fight: Fight, fighter: Fighter, effect: Effect, source: Fighter) -> None:
    if not is_immune(fighter, effect):
        apply_for(fight, fighter, effect, source, rolled_length(fight, effect, source))


def apply_for(
    fight: Fight, fighter: Fighter, effect: Effect, source: Fighter, segments: i64
) -> None:
    timed = segments != UNTIL_DECLARATION and segments != NEVER
    ends = fight.moment_after(segments) if timed else NEVER
    active = active_effect(fighter, effect.name)
    if active is None:
        active = ActiveEffect(effect, source, ends)
        active.conditions = conditions_given(fighter, effect)
        fighter.effects.append(active)
    elif effect.conditions & POISONED and timed and active.ends != NEVER:
        # Another dose makes a poison harder to shake off, and half as long again.
        active.dc += DC_A_DOSE
        active.ends += fight.moment_after(segments // 2) - fight.moment()
    else:
        active.ends = max(active.ends, ends)
    fight.next_expiry = min(fight.next_expiry, ends)
    if fight.recording:
        length = segments if timed else None
        stance = segments == UNTIL_DECLARATION
        named = [name for name, bit in CONDITIONS.items() if effect.conditions & bit]
        details: dict[str, object] = {"segments": length, "stance": stance, "conditions": named}
        fight.note(fighter, "effect", {"effect": effect.name, **details})
    take_stock(fight, fighter)


def take_stock(fight: Fight, fighter: Fighter) -> None:
    """Work out its conditions afresh, and have it lose whatever the new ones forbid."""
    was_able, before = fighter.able, fighter.conditions
    add_up(fighter)
    gained = fighter.conditions & ~before
    if not gained or not fighter.standing:
        return
    if gained & STUNNED and not fighter.gear.locked:
        drop_weapon(fight, fighter)
    if not fighter.able:
        if was_able:
            fighter.guards.clear()
            interrupt(fight, fighter)
        tell_disabled(fight, fighter)
    elif is_hindered(fighter, gained):
        interrupt(fight, fighter)


def is_hindered(fighter: Fighter, gained: i64) -> bool:
    """Whether new conditions put a stop to what it has yet to land."""
    if fighter.next_beat == NEVER:
        return False
    forbidden = fighter.action.forbidden_by | FRIGHTENED
    if fighter.walk is not None:
        forbidden |= fighter.walk.forbidden_by
    return gained & forbidden != 0


def drop_weapon(fight: Fight, fighter: Fighter) -> None:
    """What it holds falls at its feet."""
    hand = fighter.holding
    item = fighter.gear.weapon(hand)
    if hand is Hand.EMPTY or item.hp <= 0:
        return
    if hand is Hand.RANGED and fighter.sheet.arms.throws:
        # It has more where that came from.
        fighter.ammunition = max(fighter.ammunition - 1, 0)
    else:
        item.dropped, item.x, item.y = True, fighter.x, fighter.y
    if fight.recording:
        fight.note(fighter, "drop", {"item": item.make.name, "x": fighter.x, "y": fighter.y})
    lose_grip(fight, fighter)


def lose_grip(fight: Fight, fighter: Fighter) -> None:
    """Its hand is empty, and what it was doing with the weapon is lost."""
    using = fighter.action.hand is fighter.holding and fighter.next_beat != NEVER
    fighter.gear.locked = False
    fighter.take_in_hand(Hand.EMPTY)
    add_up(fighter)
    if using and fighter.standing:
        interrupt(fight, fighter)


def end_effect(fight: Fight, fighter: Fighter, active: ActiveEffect) -> None:
    fighter.effects.remove(active)
    if fight.recording:
        fight.note(fighter, "effect_ends", {"effect": active.effect.name})
    add_up(fighter)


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
    for active in fighter.effects.copy():
        if active.ends > moment:
            fight.next_expiry = min(fight.next_expiry, active.ends)
        else:
            end_effect(fight, fighter, active)
