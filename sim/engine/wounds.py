"""The damage of a blow that has hit."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.blows import NONLETHAL, PHYSICAL, PRECISION, Blow, Rider
from sim.engine.dice import Amount
from sim.engine.health import injure

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter

BROKEN_PENALTY: Final = 2


def damage_modifier(attacker: Fighter, blow: Blow) -> i64:
    if blow.spell:
        return 0
    modifier = attacker.damage_modifier
    if blow.muscular:
        modifier += attacker.strength_change
    if blow.held and attacker.weapon_broken:
        modifier -= BROKEN_PENALTY
    return modifier


def roll_damage(attacker: Fighter, dice: Amount, modifier: i64, times: i64) -> i64:
    rolled = dice.roll(attacker.damage_dice) + modifier
    for _ in range(times - 1):
        rolled += dice.roll(attacker.extra_dice) + modifier
    return max(rolled, 1)


def deal_outright(fight: Fight, attacker: Fighter, target: Fighter, blow: Blow) -> i64:
    """Damage that needs no attack roll, as in a grapple or a rend."""
    return deal(fight, attacker, target, blow, 1, 0, None)


def deal(
    fight: Fight,
    attacker: Fighter,
    target: Fighter,
    blow: Blow,
    times: i64,
    bonus: i64,
    sneak: Rider | None,
) -> i64:
    """Roll it so many times, add the riders, and put it all through the target's hide."""
    dice = blow.damage
    if dice is None or target.gone:
        return 0
    hide, modifier = target.sheet.body.hide, damage_modifier(attacker, blow) + bonus
    main = rolled = roll_damage(attacker, dice, modifier, times)
    riders = blow.riders if sneak is None else [*blow.riders, sneak]
    nonlethal = is_nonlethal(blow, target)
    energy: i64 = 0
    qualities: i64 = 0
    for rider in riders:
        if is_apart(rider, nonlethal):
            continue
        extra = max(rider.amount.roll(attacker.extra_dice), 0)
        rolled += extra
        extra = hide.after_resistance(extra, rider.qualities)
        if rider.qualities & (PRECISION | PHYSICAL):
            main += extra
        elif extra:
            energy += extra
            qualities |= rider.qualities
    through = hide.lets_through(blow, main)
    if target.extra_reduction and blow.qualities & PHYSICAL and not blow.spell:
        # Damage reductions do not add up: the better one counts.
        through = min(through, max(main - target.extra_reduction, 0))
    if through:
        qualities |= blow.qualities
    qualities = qualities | NONLETHAL if nonlethal else qualities & ~NONLETHAL
    text = ""
    if fight.recording:
        together = [rider for rider in riders if not is_apart(rider, nonlethal)]
        text = describe_dice(dice, modifier, times, together)
    taken = injure(fight, attacker, target, text, rolled, through + energy, qualities)
    if riders:
        taken += deal_apart(fight, attacker, target, riders, nonlethal)
    return taken


def deal_apart(
    fight: Fight, attacker: Fighter, target: Fighter, riders: list[Rider], nonlethal: bool
) -> i64:
    taken: i64 = 0
    for rider in riders:
        if is_apart(rider, nonlethal) and not target.gone:
            rolled = max(rider.amount.roll(attacker.extra_dice), 0)
            through = target.sheet.body.hide.after_resistance(rolled, rider.qualities)
            taken += injure(fight, attacker, target, rider.name, rolled, through, rider.qualities)
    return taken


def is_nonlethal(blow: Blow, target: Fighter) -> bool:
    """At a creature that it could not hurt so, a weapon is swung to kill."""
    return blow.qualities & NONLETHAL != 0 and not target.sheet.body.hide.immune & NONLETHAL


def is_apart(rider: Rider, nonlethal: bool) -> bool:
    """Whether only one of a rider and its blow is lethal. A sneak attack is as its blow is."""
    if rider.qualities & (PRECISION | PHYSICAL):
        return False
    return (rider.qualities & NONLETHAL != 0) != nonlethal


def describe_dice(dice: Amount, modifier: int, times: int, riders: list[Rider]) -> str:
    text = dice.text + (f"{modifier:+}" if modifier else "")
    if times > 1:
        text = f"{times} x ({text})"
    return " plus ".join([text, *[rider.name for rider in riders]])
