"""Being knocked down, and falling from a height."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.conditions import FLOATING
from sim.engine.field import make_room, put
from sim.engine.health import injure
from sim.engine.presence import leave
from sim.engine.reactions import FALL, Occasion, offer
from sim.engine.rules import NEVER
from sim.engine.schedule import interrupt
from sim.engine.ties import tell_upset

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter

SQUARES_A_DIE: Final = 2
MOST_FALLING_DICE: Final = 20


def knock_prone(fight: Fight, fighter: Fighter, source: Fighter) -> None:
    if fighter.ties:
        tell_upset(fight, fighter, source)
    if not fighter.standing or fighter.prone:
        return
    fighter.prone = True
    # It may have been passing through an ally.
    make_room(fight, fighter)
    if fight.recording:
        fight.note(fighter, "prone", {"x": fighter.x, "y": fighter.y})
    if fighter.walk is not None or (fighter.action.needs_feet and fighter.next_beat != NEVER):
        interrupt(fight, fighter)


def plunge(fight: Fight, fighter: Fighter, source: Fighter, x: i64, y: i64) -> None:
    """Fall from its present height onto that spot of the map, or into the void there."""
    board = fighter.board
    assert board is not None
    if fighter.standing:
        interrupt(fight, fighter)
    void = board.drop_under(x, y, fighter.space)
    height = max(fighter.z - board.level(x, y, fighter.space), 0) + void
    put(fighter, x, y)
    if height:
        fighter.ledger.falls.count += 1
    if fight.recording:
        fight.note(fighter, "plunge", {"squares": height, "x": x, "y": y})
    if fight.has_reactions and height >= SQUARES_A_DIE:
        fighter.altered = fighter.falling = True
        offer(fight, Occasion(FALL, source, fighter, 1))
        fighter.falling = False
    dice = min(height // SQUARES_A_DIE, MOST_FALLING_DICE)
    if void:
        leave(fight, fighter, "fell")
        return
    if fighter.standing:
        make_room(fight, fighter)
    if dice and not fighter.conditions & FLOATING:
        # A rider goes down with its mount.
        partner = fighter.partner
        hit_the_ground(fight, fighter, source, dice)
        if partner is not None and not partner.conditions & FLOATING:
            hit_the_ground(fight, partner, source, dice)


def hit_the_ground(fight: Fight, fighter: Fighter, source: Fighter, dice: i64) -> None:
    if fighter.gone:
        return
    rolled: i64 = 0
    for _ in range(dice):
        rolled += fighter.harm_dice.roll(6)
    injure(
        fight, source, fighter, f"a fall, {dice}d6" if fight.recording else "", rolled, rolled, 0
    )
    knock_prone(fight, fighter, source)
