"""Being knocked down, and falling from a height."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.combat.health import injure
from sim.engine.combat.presence import leave
from sim.engine.core.flags import FALLS_SOFTLY
from sim.engine.core.rules import NEVER
from sim.engine.space.field import make_room, put
from sim.engine.state.events import FALLING, UPSET, is_cancelled, tell
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.schedule import interrupt

SQUARES_A_DIE: Final = 2
MOST_FALLING_DICE: Final = 20


def knock_prone(fight: Fight, fighter: Fighter, source: Fighter) -> None:
    tell(fight, UPSET, fighter, source)
    if not fighter.standing or fighter.prone:
        return
    fighter.prone = True
    # It may have been passing through an ally.
    make_room(fight, fighter)
    if fight.recording:
        fight.note(fighter, "prone", {"x": fighter.x, "y": fighter.y})
    if fighter.progress.walk is not None or (
        fighter.action.needs_feet and fighter.progress.next_beat != NEVER
    ):
        interrupt(fight, fighter)


def plunge(fight: Fight, fighter: Fighter, source: Fighter, x: i64, y: i64) -> None:
    """Fall from its present height onto that spot of the map, or into the void there."""
    board = fighter.board
    assert board is not None
    if fighter.modifiers.fly_speed and fighter.able and fighter.partner is None:
        # It takes wing, and comes back to where it stood.
        return
    if fighter.standing:
        interrupt(fight, fighter)
    void = board.drop_under(x, y, fighter.space)
    height = max(fighter.z - board.level(x, y, fighter.space), 0) + void
    put(fighter, x, y)
    end_fall(fight, fighter, source, height, void > 0)


def end_fall(fight: Fight, fighter: Fighter, source: Fighter, height: i64, void: bool) -> None:
    x, y = fighter.x, fighter.y
    if height:
        fighter.ledger.falls.count += 1
    if fight.recording:
        fight.note(fighter, "plunge", {"squares": height, "x": x, "y": y})
    dice = min(height // SQUARES_A_DIE, MOST_FALLING_DICE)
    if dice:
        fighter.motion.falling = True
        if is_cancelled(fight, FALLING, fighter, source):
            dice = 0
        fighter.motion.falling = False
    if void:
        leave(fight, fighter, "fell")
        return
    if fighter.standing:
        make_room(fight, fighter)
    if dice and not fighter.flags & FALLS_SOFTLY:
        # A rider goes down with its mount.
        partner = fighter.partner
        hit_the_ground(fight, fighter, source, dice)
        if partner is not None and not partner.flags & FALLS_SOFTLY:
            hit_the_ground(fight, partner, source, dice)


def hit_the_ground(fight: Fight, fighter: Fighter, source: Fighter, dice: i64) -> None:
    if fighter.gone:
        return
    rolled: i64 = 0
    for _ in range(dice):
        rolled += fighter.dice.harm.roll(6)
    injure(
        fight, source, fighter, f"a fall, {dice}d6" if fight.recording else "", rolled, rolled, 0
    )
    knock_prone(fight, fighter, source)
