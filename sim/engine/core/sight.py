"""Lines across a map: what walls, doors, heights and low obstacles hide."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.core.terrain import Board

CLEAR: Final = 0
COVER: Final = 1
TOTAL_COVER: Final = 2

# Lines are drawn in sixteenths of a square. A corner is taken one in from the true one, so that
# a line along a wall does not touch it.
FINE: Final = 16
CORNERS: Final = (1, FINE - 1)
# A low obstacle shelters those within this many squares of it.
LOW_COVER_RANGE: Final = 6


def cover_between(board: Board, x: i64, y: i64, z: i64, to_x: i64, to_y: i64, to_z: i64) -> i64:
    """The cover that one square has from another, at those heights."""
    # A spot off the map would share its key with one on it.
    if not board.holds(x, y) or not board.holds(to_x, to_y):
        return TOTAL_COVER
    squares = board.width * board.height
    key = (y * board.width + x) * squares + to_y * board.width + to_x
    key += (z * 1024 + to_z) * squares * squares
    known = board.memo.sights.get(key)
    if known is None:
        known = board.memo.sights[key] = work_out_cover(board, x, y, z, to_x, to_y, to_z)
        board.sights_known += 1
    return known


def work_out_cover(board: Board, x: i64, y: i64, z: i64, to_x: i64, to_y: i64, to_z: i64) -> i64:
    """As in Pathfinder: from the attacker's best corner to each corner of the target."""
    if -1 <= to_x - x <= 1 and -1 <= to_y - y <= 1:
        return corner_cover(board, x, y, to_x, to_y)
    line = SightLine(board, x, y, z, to_x, to_y, to_z)
    clear = most_clear(line, 1)
    if clear == 0:
        return TOTAL_COVER
    # From the true corner it leans round a wall, but only at one who could shoot back.
    if clear < 4 and most_clear(line, 0) < 4:
        return COVER
    line.meets_low_cover = False
    line.is_clear(FINE // 2, FINE // 2, FINE // 2, FINE // 2)
    return COVER if line.meets_low_cover else CLEAR


def most_clear(line: SightLine, inset: i64) -> i64:
    """How many corners of the target are in view from the best of the attacker's."""
    most: i64 = 0
    for corner in range(4):
        from_x = FINE - inset if corner & 1 else inset
        from_y = FINE - inset if corner & 2 else inset
        clear: i64 = 0
        for aim_x in CORNERS:
            for aim_y in CORNERS:
                if line.is_clear(from_x, from_y, aim_x, aim_y):
                    clear += 1
        if clear == 4:
            return clear
        most = max(most, clear)
    return most


def corner_cover(board: Board, x: i64, y: i64, to_x: i64, to_y: i64) -> i64:
    """Neighbours have cover only round the corner of a wall."""
    if x == to_x or y == to_y:
        return CLEAR
    corners = (board.at(x, to_y), board.at(to_x, y))
    return len([corner for corner in corners if corner.opaque and corner.is_solid()])


class SightLine:
    """From one square to another, at the height of the top of each."""

    def __init__(
        self, board: Board, x: i64, y: i64, z: i64, to_x: i64, to_y: i64, to_z: i64
    ) -> None:
        self.board = board
        self.x, self.y, self.z = x, y, z
        self.to_x, self.to_y, self.to_z = to_x, to_y, to_z
        self.meets_low_cover = False

    def is_clear(self, from_x: i64, from_y: i64, aim_x: i64, aim_y: i64) -> bool:
        """Follow it, between these points within its end squares, through each square it cuts."""
        run_x = (self.to_x - self.x) * FINE + aim_x - from_x
        run_y = (self.to_y - self.y) * FINE + aim_y - from_y
        step_x: i64 = 1 if run_x > 0 else -1
        step_y: i64 = 1 if run_y > 0 else -1
        # How far it has to go, along each axis, to the next border of a square.
        border_x = FINE - from_x if run_x > 0 else from_x
        border_y = FINE - from_y if run_y > 0 else from_y
        x, y = self.x, self.y
        while x != self.to_x or y != self.to_y:
            lead = border_x * run_y * step_y - border_y * run_x * step_x
            if lead == 0 and self.hides(x + step_x, y) and self.hides(x, y + step_y):
                return False
            if lead <= 0:
                x, border_x = x + step_x, border_x + FINE
            if lead >= 0:
                y, border_y = y + step_y, border_y + FINE
            if self.board.at(x, y).cover and self.is_sheltered_by(x, y):
                self.meets_low_cover = True
            if self.hides(x, y):
                return False
        return True

    def hides(self, x: i64, y: i64) -> bool:
        if x == self.to_x and y == self.to_y:
            return False
        terrain = self.board.at(x, y)
        if terrain.opaque:
            return True
        gone, left = apart(x - self.x, y - self.y), apart(x - self.to_x, y - self.to_y)
        return terrain.height * (gone + left) >= (self.z + 1) * left + (self.to_z + 1) * gone

    def is_sheltered_by(self, x: i64, y: i64) -> bool:
        """An attacker who is closer to a low obstacle than its target shoots over it."""
        from_target = apart(x - self.to_x, y - self.to_y)
        return from_target <= min(LOW_COVER_RANGE, apart(x - self.x, y - self.y))


def apart(dx: i64, dy: i64) -> i64:
    return max(max(dx, -dx), max(dy, -dy))
