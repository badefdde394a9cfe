"""Darkness, the lights that lift it, and who can see whom."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.core.flags import NO_SIGHT, SHEDS_LIGHT
from sim.engine.core.sight import TOTAL_COVER
from sim.engine.space.field import cover_from, distance, distance_from
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter

MISS_CHANCE: Final = 50


def sees(fight: Fight, viewer: Fighter, other: Fighter) -> bool:
    """Whether it has the eyes and the light. Walls are a matter of reach."""
    if viewer.flags & NO_SIGHT:
        return viewer is other
    if not fight.has_darkness or viewer is other:
        return True
    darkvision = viewer.sheet.body.darkvision
    return (darkvision > 0 and distance(viewer, other) <= darkvision) or is_lit(fight, other)


def is_lit(fight: Fight, fighter: Fighter) -> bool:
    board = fighter.board
    if not (fight.has_darkness if board is None else board.at(fighter.x, fighter.y).dark):
        return True
    for bearer in fight.fighters:
        torch = bearer.gear.torch
        if bearer.gear.torch_lit and torch.dropped and shines(fight, torch.x, torch.y, 1, fighter):
            return True
        carried = bearer.flags & SHEDS_LIGHT != 0 or (bearer.gear.torch_lit and torch.is_carried())
        if carried and bearer.present and shines(fight, bearer.x, bearer.y, bearer.space, fighter):
            return True
    return False


def shines(fight: Fight, x: i64, y: i64, space: i64, on: Fighter) -> bool:
    if distance_from(x, y, space, on) > fight.light_radius:
        return False
    board = on.board
    if board is None:
        return True
    return cover_from(board, x, y, board.level(x, y, space), space, on) != TOTAL_COVER


def finds(fight: Fight, attacker: Fighter, target: Fighter) -> bool:
    """Whether a blow that should hit does: half of those at an unseen target go astray."""
    if sees(fight, attacker, target):
        return True
    face = attacker.dice.check.roll(100)
    if fight.recording:
        roll: dict[str, object] = {"die": face, "missed": face <= MISS_CHANCE}
        fight.note(attacker, "unseen", {"target": target.name, **roll})
    return face > MISS_CHANCE
