"""Where a thrown flask lands, and whom it splashes."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.abilities.spells import Spell
from sim.engine.combat.health import injure
from sim.engine.core.dice import Amount
from sim.engine.space.field import distance, distance_from, magnitude, sign
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter

# The eight ways that a missed flask can go, in order round the compass.
COMPASS: Final = [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)]


def scatter(
    fight: Fight, thrower: Fighter, target: Fighter, spell: Spell, splash: Amount, hit: bool
) -> None:
    """A flask splashes all round where it lands: on its target, or a square an increment off."""
    x = min(max(thrower.x, target.x), target.x + target.space - 1)
    y = min(max(thrower.y, target.y), target.y + target.space - 1)
    if not hit and spell.blow is not None:
        dx, dy = COMPASS[(way_back(thrower, x, y) + thrower.dice.check.roll(8) - 1) % 8]
        off: i64 = 1
        if spell.blow.increment:
            off += max(distance(thrower, target) - 1, 0) // spell.blow.increment
        x, y = x + dx * off, y + dy * off
    rolled = max(splash.roll(thrower.abilities[spell.slot].dice), 1)
    for other in fight.order:
        if other.gone or (hit and other is target) or not spell.applies_to(thrower, other):
            continue
        if distance_from(x, y, 1, other) <= 1 and magnitude(other.z - target.z) <= 1:
            damage = other.mitigation.after_resistance(rolled, spell.qualities)
            injure(fight, thrower, other, "a splash", rolled, damage, spell.qualities)


def way_back(thrower: Fighter, x: i64, y: i64) -> i64:
    """The point of the compass that a throw falls short along."""
    dx, dy = sign(thrower.x - x), sign(thrower.y - y)
    return COMPASS.index((dx, dy)) if dx or dy else 0
