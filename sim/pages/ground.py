"""The ground of a fight as SVG, and the part of it that is in view. A square is 100 units."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from sim.engine.core.terrain import Board
from sim.render.replay_frames import Frame, State
from sim.render.terrain_looks import look_of, mark_of
from sim.render.wording import printable

SQUARE = 100
# The width of the picture, in the same units.
WIDTH = 1000
# In squares. A map within these is always shown whole; elsewhere the view follows the fight.
WHOLE_MAP = 30, 18
NARROWEST_VIEW = 11
NARROWEST_CLOSE_VIEW = 7
# The view moves once it is this much wider than the fight, or this share of its width off centre.
SLACK = 1.35
OFF_CENTRE = 0.25
MOST_GRID_LINES = 1_000
MOST_MARKS = 1_500


class Box(NamedTuple):
    """In squares."""

    left: float
    top: float
    width: float
    height: float

    def holds(self, other: "Box") -> bool:
        across = 0 <= other.left - self.left <= self.width - other.width
        return across and 0 <= other.top - self.top <= self.height - other.height

    def widened(self, aspect: float, least: float = 0) -> "Box":
        """About the same centre, in the picture's shape."""
        width = max(self.width, self.height * aspect, least)
        height = width / aspect
        left, top = self.left - (width - self.width) / 2, self.top - (height - self.height) / 2
        return Box(left, top, width, height)


@dataclass
class Patch:
    """All the squares of one terrain."""

    name: str
    look: str
    mark: str
    path: str
    marked: list[tuple[int, int]]


def patches_of(board: Board) -> list[Patch]:
    patches: dict[tuple[str, str, str], Patch] = {}
    for y in range(board.height):
        x, row = 0, board.first[y * board.width :][: board.width]
        for key, run in groupby(row, lambda own: (printable(own.name), look_of(own), mark_of(own))):
            patch, count = patches.setdefault(key, Patch(*key, "", [])), len(list(run))
            across = count * SQUARE
            patch.path += f"M{x * SQUARE} {y * SQUARE}h{across}v{SQUARE}h-{across}z"
            patch.marked += [(x + step, y) for step in range(count) if patch.mark]
            x += count
    for patch in patches.values():
        if len(patch.marked) > MOST_MARKS:
            patch.marked = []
    return list(patches.values())


def ruler_of(board: Board | None) -> list[tuple[int, int, int]]:
    """The numbers by which the narration names squares: along the top, and down the left."""
    if board is None:
        return []
    return [(x, 0, x) for x in range(board.width)] + [(0, y, y) for y in range(1, board.height)]


def box_of(states: list[State], margin: float = 0) -> Box:
    left, top = min(own.x for own in states), min(own.y for own in states)
    right = max(own.x + own.space for own in states)
    bottom = max(own.y + own.space for own in states)
    return Box(left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin)


def whole_map(board: Board | None) -> Box | None:
    if board is None or board.width > WHOLE_MAP[0] or board.height > WHOLE_MAP[1]:
        return None
    return Box(0, 0, int(board.width), int(board.height))


def aspect_of(board: Board | None, opening: Frame) -> float:
    if whole := whole_map(board):
        return min(max(whole.width / whole.height, 1.2), 3)
    rows = box_of(opening.states).height
    return 2.4 if rows <= 4 else 1.7 if rows <= 8 else 1.2


def views_of(board: Board | None, frames: list[Frame], aspect: float) -> list[Box]:
    """For each frame."""
    if whole := whole_map(board):
        return [whole.widened(aspect)] * len(frames)
    return views_following(frames, aspect, NARROWEST_VIEW)


def views_following(frames: list[Frame], aspect: float, narrowest: int) -> list[Box]:
    """The view holds still for as long as it can."""
    views: list[Box] = []
    for before, frame in zip([frames[0], *frames], frames, strict=False):
        in_play = [
            own
            for own, was in zip(frame.states, before.states, strict=True)
            if own.status != "away" and (own.hp != was.hp or "standing" in (own.status, was.status))
        ]
        wanted = box_of(in_play or frame.states, 1).widened(aspect, narrowest)
        keep = views and (not in_play or serves_for(views[-1], box_of(in_play, 0.5), wanted))
        views.append(views[-1] if keep else wanted)
    return views


def serves_for(view: Box, fight: Box, wanted: Box) -> bool:
    off_centre = abs(view.left + view.width / 2 - wanted.left - wanted.width / 2) / view.width
    return view.holds(fight) and view.width <= SLACK * wanted.width and off_centre < OFF_CENTRE


def transform_of(view: Box) -> str:
    scale = WIDTH / (view.width * SQUARE)
    return f"scale({scale:.5g}) translate({-view.left * SQUARE:.0f}px, {-view.top * SQUARE:.0f}px)"


def grid_of(board: Board | None, views: list[Box]) -> str:
    """The lines between the squares. Open ground has them well past all that comes into view."""
    left, top, right, bottom = (0, 0, board.width, board.height) if board else reach_of(views)
    if right - left + bottom - top > MOST_GRID_LINES:
        return ""
    down = (f"M{x * SQUARE} {top * SQUARE}V{bottom * SQUARE}" for x in range(left, right + 1))
    across = (f"M{left * SQUARE} {y * SQUARE}H{right * SQUARE}" for y in range(top, bottom + 1))
    return "".join([*down, *across])


def reach_of(views: list[Box]) -> tuple[int, int, int, int]:
    return (
        int(min(view.left - view.width for view in views)),
        int(min(view.top - view.height for view in views)),
        int(max(view.left + 2 * view.width for view in views)),
        int(max(view.top + 2 * view.height for view in views)),
    )
