"""Geometry of the open grid: distance, reach, who stands where, and who flanks whom."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.blows import Reach
from sim.engine.rules import NEVER

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter


def magnitude(number: i64) -> i64:
    return -number if number < 0 else number


def squares(dx: i64, dy: i64) -> i64:
    """The length of a straight move, with diagonals at 1, 2, 1, 2."""
    dx, dy = magnitude(dx), magnitude(dy)
    return dx + (dy >> 1) if dx > dy else dy + (dx >> 1)


def gap(start: i64, size: i64, other_start: i64, other_size: i64) -> i64:
    """Along one axis, from the nearest square of one span to that of another; 1 is adjacent."""
    if other_start >= start + size:
        return other_start - start - size + 1
    if start >= other_start + other_size:
        return start - other_start - other_size + 1
    return 0


def distance_from(x: i64, y: i64, space: i64, other: Fighter) -> i64:
    return squares(gap(x, space, other.x, other.space), gap(y, space, other.y, other.space))


def distance(one: Fighter, other: Fighter) -> i64:
    return distance_from(one.x, one.y, one.space, other)


def reaches_from(x: i64, y: i64, space: i64, other: Fighter, reach: Reach) -> bool:
    dx, dy = gap(x, space, other.x, other.space), gap(y, space, other.y, other.space)
    # A reach of two squares covers the second diagonal, or foes could slip in at the corners.
    if dx == 2 and dy == 2 and reach.farthest == 2:
        return True
    # Only a body, or an ally passing through, shares a square; it counts as adjacent.
    return reach.nearest <= max(squares(dx, dy), 1) <= reach.farthest


def reaches(one: Fighter, other: Fighter, reach: Reach) -> bool:
    return reaches_from(one.x, one.y, one.space, other, reach)


def threatens(one: Fighter, other: Fighter) -> bool:
    threat = one.threat
    if threat is None or not one.able or not one.sheet.arms.threatens:
        return False
    return reaches(one, other, threat.reach)


def is_threatened(fighter: Fighter) -> bool:
    for foe in fighter.side.foes:
        if threatens(foe, fighter):
            return True
    return False


def nearest_foe_from(x: i64, y: i64, fighter: Fighter) -> i64:
    """The distance to its nearest standing foe, were it to stand there."""
    nearest: i64 = NEVER
    for foe in fighter.side.foes:
        if foe.standing:
            nearest = min(nearest, distance_from(x, y, fighter.space, foe))
    return nearest


def is_taken(x: i64, y: i64, mover: Fighter, by: list[Fighter]) -> bool:
    """Whether one of these stands in the space that the mover would fill there."""
    space = mover.space
    for other in by:
        if (
            other.x < x + space
            and x < other.x + other.space
            and other.y < y + space
            and y < other.y + other.space
            and other.standing
            and other is not mover
        ):
            return True
    return False


def make_room(fight: Fight, fighter: Fighter) -> None:
    """Move one who comes to a stop under somebody's feet to a nearest free spot."""
    radius: i64 = 0
    while True:
        for ahead in range(-radius, radius + 1):
            for dy in range(-radius, radius + 1):
                x, y = fighter.x + ahead * fighter.facing, fighter.y + dy
                if squares(ahead, dy) == radius and not is_taken(x, y, fighter, fight.fighters):
                    fighter.x, fighter.y = x, y
                    return
        radius += 1


def is_flanking(attacker: Fighter, target: Fighter) -> bool:
    if attacker.side.standing < 2 or not attacker.sheet.arms.threatens:
        return False
    for ally in attacker.side.members:
        if ally is not attacker and threatens(ally, target) and opposite(attacker, ally, target):
            return True
    return False


def opposite(one: Fighter, other: Fighter, target: Fighter) -> bool:
    """Whether a line between the two crosses opposite borders of the target's space."""
    return crosses(one, other, target, True) or crosses(one, other, target, False)


def crosses(one: Fighter, other: Fighter, target: Fighter, along_x: bool) -> bool:
    """The flanking test along one axis. Any square of a big flanker will do."""
    if (one.x > other.x) if along_x else (one.y > other.y):
        one, other = other, one
    # From the target's corner: u runs from one flanker to the other, v across.
    u1, v1 = one.x - target.x, one.y - target.y
    u2, v2 = other.x - target.x, other.y - target.y
    if not along_x:
        u1, v1, u2, v2 = v1, u1, v2, u2
    for near_u in range(u1, min(u1 + one.space, 0)):
        for far_u in range(max(u2, target.space), u2 + other.space):
            for near_v in range(v1, v1 + one.space):
                for far_v in range(v2, v2 + other.space):
                    if line_spans(near_u, near_v, far_u, far_v, target.space):
                        return True
    return False


def line_spans(u1: i64, v1: i64, u2: i64, v2: i64, space: i64) -> bool:
    """Whether the line between two squares' centres meets the borders u = 0 and u = space."""
    run, rise = u2 - u1, v2 - v1
    # Heights at both borders, times 2 * run to stay in whole numbers.
    entering = (2 * v1 + 1) * run - (2 * u1 + 1) * rise
    leaving = entering + 2 * space * rise
    top = 2 * space * run
    return 0 <= entering <= top and 0 <= leaving <= top


def melee_penalty(shooter: Fighter, target: Fighter) -> i64:
    """The penalty for firing at a target that is in melee with an ally beside it."""
    worst: i64 = 0
    for ally in shooter.side.members:
        if ally is shooter or not ally.standing or distance(ally, target) > 1:
            continue
        if threatens(ally, target) or threatens(target, ally):
            larger_by = target.sheet.body.size - ally.sheet.body.size
            if larger_by < 2:
                return 4
            if larger_by == 2:
                worst = 2
    return worst
