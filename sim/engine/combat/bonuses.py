"""The modifiers that depend on the roll, and the reasons that the record gives for all of them.

Callers test `fighter.varying` first, and open an event for conditions to ask about.
"""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.core.rules import NEVER
from sim.engine.state.blows import Blow
from sim.engine.state.effects import Modifier
from sim.engine.state.events import EXPOSED, ROLLING, close_event, open_event
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.modifiers import CHANGING, beyond_rivals, recompute_modifiers


def bonus_to(fight: Fight, owner: Fighter, stat: i64, other: Fighter) -> i64:
    """What is not in its sums. This changes nothing, so it serves for weighing a roll too."""
    if not owner.varying & (1 << stat):
        return 0
    total: i64 = 0
    situational = owner.modifiers.situational
    for place in range(len(situational)):
        if situational[place].stat == stat:
            total += counted(fight, owner, place, other)
    return total


def counted(fight: Fight, owner: Fighter, place: i64, other: Fighter) -> i64:
    """What one situational modifier adds, beyond earlier ones of its type."""
    sums = owner.modifiers
    modifier = sums.situational[place]
    amount = modifier.amount_now(fight, owner, other)
    if amount > 0 and modifier.lost_with_dexterity and fight.event.marks & EXPOSED:
        return 0
    if amount <= 0 or not modifier.bonus_type:
        return amount
    beyond = beyond_rivals(modifier, amount, owner, NEVER)
    for index in range(place):
        rival = sums.situational[index]
        if rival.stat == modifier.stat and rival.bonus_type == modifier.bonus_type:
            beyond = min(beyond, amount - rival.amount_now(fight, owner, other))
    return max(beyond, 0)


def roll_bonus(fight: Fight, owner: Fighter, stat: i64, other: Fighter, of: str = "") -> i64:
    """All that a roll adds to the sums. `of` goes after each reason."""
    if fight.recording:
        explain_sums(fight, owner, stat, of)
    if not owner.varying & (1 << stat):
        return 0
    return book_situational(fight, owner, stat, other, of) + use_up(fight, owner, stat, other, of)


def account(fight: Fight, owner: Fighter, stat: i64, other: Fighter) -> i64:
    """For a roll that has `bonus_to` in it already: gives the rest of `roll_bonus`."""
    return roll_bonus(fight, owner, stat, other) - bonus_to(fight, owner, stat, other)


def book_situational(fight: Fight, owner: Fighter, stat: i64, other: Fighter, of: str) -> i64:
    total: i64 = 0
    situational = owner.modifiers.situational
    for place in range(len(situational)):
        modifier = situational[place]
        if modifier.stat != stat:
            continue
        amount = counted(fight, owner, place, other)
        if amount:
            total += amount
            modifier.count_use(fight, owner)
            if fight.recording:
                fight.because(amount, modifier.source + of)
    return total


def use_up(fight: Fight, owner: Fighter, stat: i64, other: Fighter, of: str) -> i64:
    """The effects that are for one foe, or for one roll. `drop_spent` ends the latter."""
    total: i64 = 0
    for active in owner.effects:
        effect, foe = active.effect, active.against
        if not (effect.once if foe is None else foe is other):
            continue
        for modifier in effect.modifiers:
            if modifier.stat != stat:
                continue
            amount = modifier.amount_now(fight, owner, other)
            total += fight.because(amount, modifier.source + of)
            if amount and effect.once and not active.spent:
                active.spent = True
                fight.spenders.append(owner)
    return total


def drop_spent(fight: Fight) -> None:
    while fight.spenders:
        owner = fight.spenders.pop()
        owner.effects = [active for active in owner.effects if not active.spent]
        recompute_modifiers(owner)


def explain_sums(fight: Fight, owner: Fighter, stat: i64, of: str) -> None:
    summed = owner.modifiers.summed
    for place in range(len(summed)):
        modifier = summed[place]
        lost = modifier.lost_with_dexterity and fight.event.marks & EXPOSED != 0
        if modifier.stat == stat and not (lost and modifier.amount > 0):
            amount = beyond_rivals(modifier, modifier.amount, owner, place)
            fight.because(amount, modifier.source + of)


def explain(fight: Fight, owner: Fighter, stat: i64, other: Fighter) -> None:
    """For the record of a roll that takes a stat's modifiers along with its own."""
    explain_sums(fight, owner, stat, "")
    situational = owner.modifiers.situational
    for place in range(len(situational)):
        if situational[place].stat == stat:
            fight.because(counted(fight, owner, place, other), situational[place].source)


def blow_bonus(
    fight: Fight, owner: Fighter, stat: i64, other: Fighter, blow: Blow, marks: i64, of: str = ""
) -> i64:
    if not owner.varying & (1 << stat) and not fight.recording:
        return 0
    event = open_event(fight, ROLLING, owner, other)
    event.blow, event.marks, event.qualities = blow, marks, blow.qualities
    bonus = roll_bonus(fight, owner, stat, other, of)
    close_event(fight)
    return bonus


def named_bonus(
    fight: Fight, owner: Fighter, stat: i64, other: Fighter, name: str, of: str = ""
) -> i64:
    if not owner.varying & (1 << stat) and not fight.recording:
        return 0
    open_event(fight, ROLLING, owner, other).name = name
    bonus = roll_bonus(fight, owner, stat, other, of)
    close_event(fight)
    return bonus


def refresh(fight: Fight, fighter: Fighter) -> None:
    """Bring its speed and scores up to date, where a condition decides them.

    A turn, a declaration, a blow, a manoeuvre and a save each begin with this.
    """
    sums = fighter.modifiers
    if not fighter.varying & CHANGING:
        return
    signature: i64 = 0
    for modifier in sums.changing:
        amount = modifier.amount_now(fight, fighter, fighter)
        if amount or signature:
            signature = (signature * 1_000_003 + amount * 32 + modifier.stat + 1) & 0xFF_FFFF_FFFF
    if signature == sums.signature:
        return
    changed: list[Modifier] = []
    for modifier in sums.changing:
        amount = modifier.amount_now(fight, fighter, fighter)
        if amount:
            changed.append(modifier.fixed_at(amount))
            modifier.count_use(fight, fighter)
    sums.changed, sums.signature = changed, signature
    recompute_modifiers(fighter)
