"""Bursts: whom they catch, and where to centre one. A centre is a corner between squares."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.field import squares
from sim.engine.fighter import Fighter
from sim.engine.paths import HEADINGS


class Burst:
    """An area of some radius, and the centre last chosen for it."""

    def __init__(self, radius: i64, farthest: i64) -> None:
        self.radius = radius
        self.farthest = farthest
        self.x: i64 = 0
        self.y: i64 = 0

    def catches(self, fighter: Fighter) -> bool:
        return from_corner(self.x, self.y, fighter) <= self.radius

    def aim(self, caster: Fighter, target: Fighter, spares_allies: bool) -> bool:
        """Centre it to catch the target and the most foes, and no living ally that it would hurt.

        The centres tried are the target's own, and two along each heading.
        """
        middle_x = target.x + (target.space + (0 if caster.facing > 0 else 1)) // 2
        middle_y = target.y + target.space // 2
        best: i64 = 0
        best_x, best_y = middle_x, middle_y
        for ring in range(3):
            for ahead, aside in HEADINGS:
                span = (self.radius - 1 + target.space // 2) * ring // 2
                if ahead and aside:
                    span = span * 2 // 3
                self.x = middle_x + ahead * caster.facing * (span + ring // 2)
                self.y = middle_y + aside * (span + ring // 2)
                caught = self.worth(caster, target, spares_allies)
                if caught > best:
                    best, best_x, best_y = caught, self.x, self.y
                if ring == 0:
                    break
        self.x, self.y = best_x, best_y
        return best > 0

    def worth(self, caster: Fighter, target: Fighter, spares_allies: bool) -> i64:
        """The standing foes caught from the present centre; 0 if it will not do."""
        if not self.catches(target) or from_corner(self.x, self.y, caster) > self.farthest:
            return 0
        if not spares_allies:
            for ally in caster.side.members:
                if not ally.dead and self.catches(ally):
                    return 0
        caught: i64 = 0
        for foe in caster.side.foes:
            if foe.standing and self.catches(foe):
                caught += 1
        return caught


def from_corner(x: i64, y: i64, fighter: Fighter) -> i64:
    """Squares from a corner to the far edge of the fighter's nearest square."""
    return squares(along(x, fighter.x, fighter.space), along(y, fighter.y, fighter.space))


def along(corner: i64, start: i64, size: i64) -> i64:
    return max(max(start - corner, corner - start - size), 0) + 1
