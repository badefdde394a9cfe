"""The Balance skill: narrow surfaces, and running on treacherous ground."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.checks import FALL_MARGIN, dexterity_check
from sim.engine.conditions import OFF_BALANCE, STUMBLING, TEETERING
from sim.engine.effects import Effect, apply_for
from sim.engine.falls import knock_prone, plunge
from sim.engine.field import HEADINGS
from sim.engine.modifiers import add_up
from sim.engine.rules import NEVER
from sim.engine.schedule import break_off
from sim.engine.terrain import Board, Terrain
from sim.engine.ties import Tie

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter

HURRY_PENALTY: Final = 5
STUCK: Final = Effect("lost balance", NEVER, TEETERING)
STUMBLE: Final = Effect("a stumble", NEVER, STUMBLING)


class Perch(Tie):
    """Standing on a narrow surface."""

    def on_damage(self, fight: Fight, fighter: Fighter, source: Fighter, damage: i64) -> None:
        board = fighter.board
        assert board is not None
        dc = board.footing(fighter.x, fighter.y, fighter.space).narrow_dc
        if dc == NEVER or fighter.prone:
            return
        margin = dexterity_check(fight, fighter, "Balance", fighter.sheet.skills.balance, dc)
        if margin <= -FALL_MARGIN:
            topple(fight, fighter, source, fighter.x, fighter.y)
        elif margin < 0:
            knock_prone(fight, fighter, source)


PERCH: Final = Perch()


def find_footing(fighter: Fighter) -> None:
    """Call when it has come to a new spot of a map."""
    walker, board = fighter.carrier(), fighter.board
    if board is None:
        return
    narrow = board.footing(walker.x, walker.y, walker.space).narrow_dc != NEVER
    if walker.ascent is None:
        set_perched(walker, narrow)


def set_perched(walker: Fighter, narrow: bool) -> None:
    if narrow == (PERCH in walker.ties):
        return
    if narrow:
        walker.ties.append(PERCH)
    else:
        walker.ties.remove(PERCH)
    walker.situation &= ~OFF_BALANCE
    if narrow and not walker.sheet.skills.sure_footed:
        walker.situation |= OFF_BALANCE
    add_up(walker)


def keeps_balance(
    fight: Fight, mover: Fighter, terrain: Terrain, x: i64, y: i64, hasty: bool, hurried: bool
) -> bool:
    """Make any check that entering this square calls for. On a failure the move is over."""
    walker = mover.carrier()
    narrow = terrain.narrow_dc != NEVER
    if not narrow and not (hasty and terrain.uneven_dc != NEVER):
        return True
    dc, hurried = min(terrain.narrow_dc, terrain.uneven_dc), hurried and narrow
    holds = fight.segment < mover.balanced_until and dc <= mover.route.balanced_dc
    if holds and not (hurried and is_due(mover)):
        return True
    bonus = walker.sheet.skills.balance - (HURRY_PENALTY if hurried else 0)
    margin = dexterity_check(fight, walker, "Balance", bonus, dc)
    if margin >= 0:
        mover.balanced_until = fight.segment + fight.rules.segments_per_round
        mover.balanced_at, mover.route.balanced_dc = mover.covered, dc
        return True
    if margin > -FALL_MARGIN:
        falter(fight, mover, narrow, hurried)
    elif narrow:
        topple(fight, walker, walker, x, y)
    else:
        knock_prone(fight, walker, walker)
    return False


def is_due(mover: Fighter) -> bool:
    """In a hurry, a check holds for one speed's worth of ground."""
    return mover.covered - mover.balanced_at >= mover.carrier().speed


def falter(fight: Fight, mover: Fighter, narrow: bool, hurried: bool) -> None:
    segments = fight.rules.segments_per_round
    if fight.rules.balance_each_move or hurried:
        segments = max(mover.ends - fight.segment, 1)
    apply_for(fight, mover, STUCK if narrow else STUMBLE, mover, segments)
    break_off(fight, mover)


def topple(fight: Fight, fighter: Fighter, source: Fighter, x: i64, y: i64) -> None:
    """Fall off a narrow square on its deepest side; with nothing lower about, fall flat."""
    board = fighter.board
    assert board is not None
    best_x, best_y, lowest = x, y, board.level(x, y, fighter.space)
    for ahead, aside in HEADINGS:
        # A big creature must go farther to be clear of the edge.
        for far in range(1, fighter.space + 1):
            to_x, to_y = x + far * ahead * fighter.facing, y + far * aside
            if not board.has_room(to_x, to_y, fighter.space):
                break
            if bottom(board, to_x, to_y, fighter) < lowest:
                best_x, best_y, lowest = to_x, to_y, bottom(board, to_x, to_y, fighter)
    if best_x != x or best_y != y:
        plunge(fight, fighter, source, best_x, best_y)
        find_footing(fighter)
    knock_prone(fight, fighter, source)


def bottom(board: Board, x: i64, y: i64, fighter: Fighter) -> i64:
    return board.level(x, y, fighter.space) - board.drop_under(x, y, fighter.space)


def risks_a_fall(mover: Fighter) -> bool:
    """Whether a charge along the route that it has planned could fail a check by 5."""
    board, route = mover.board, mover.route
    if board is None:
        return False
    bonus = mover.carrier().sheet.skills.balance
    for index in range(1, route.length + 1):
        terrain = board.footing(route.squares[index].x, route.squares[index].y, mover.space)
        dc = min(terrain.narrow_dc + HURRY_PENALTY, terrain.uneven_dc)
        if dc < NEVER and dc - (1 + bonus) >= FALL_MARGIN:
            return True
    return False
