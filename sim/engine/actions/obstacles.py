"""Getting past what is on a map: doors, heavy objects, tight passages, walls and slopes."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.actions.manoeuvres import note_own_move
from sim.engine.actions.spoiling import batter
from sim.engine.combat.balance import find_footing
from sim.engine.combat.checks import ability_bonus, dexterity_check, strength_check
from sim.engine.combat.climbing import ascent_of, begin_ascent
from sim.engine.combat.opportunity import provoke
from sim.engine.core.flags import NO_MOVING
from sim.engine.core.gear import Hand
from sim.engine.core.rules import NEVER
from sim.engine.core.terrain import (
    DOOR,
    HEAVY_OBJECT,
    LOCKED_DOOR,
    OPEN,
    TIGHT_PASSAGE,
    Board,
    Terrain,
)
from sim.engine.space.distance_field import resting_place
from sim.engine.space.field import distance_from, heading, is_free, put, squares
from sim.engine.state.action import Action, Row
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.tally import Activity


class AtSquare(Action):
    """An action on a square of the map: the one that a route ran into, or else one beside it."""

    def __init__(self, row: Row) -> None:
        super().__init__(row, Activity.MOVING)

    def suits(self, fight: Fight, board: Board, actor: Fighter, square: i64) -> bool:
        raise NotImplementedError

    def work_on(self, fight: Fight, board: Board, actor: Fighter, square: i64) -> None:
        raise NotImplementedError

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        """Of the squares about it that suit, it wants the one nearest the target."""
        board = actor.board
        if board is None:
            return False
        least: i64 = NEVER
        for x in range(actor.x - 1, actor.x + actor.space + 1):
            for y in range(actor.y - 1, actor.y + actor.space + 1):
                square, apart = y * board.width + x, distance_from(x, y, 1, target)
                if board.holds(x, y) and apart < least and self.suits(fight, board, actor, square):
                    least, actor.motion.wanted_square = apart, square
        return least != NEVER

    def begin(self, fight: Fight, actor: Fighter) -> None:
        actor.motion.square = actor.motion.wanted_square

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        board, square = actor.board, actor.motion.square
        assert board is not None
        beside = distance_from(square % board.width, square // board.width, 1, actor) <= 1
        if beside and self.suits(fight, board, actor, square):
            actor.progress.fruitful = True
            self.work_on(fight, board, actor, square)


def is_occupied(fight: Fight, board: Board, square: i64) -> bool:
    x, y = square % board.width, square // board.width
    for fighter in fight.fighters:
        if not fighter.gone and distance_from(x, y, 1, fighter) == 0:
            return True
    return False


def alter(fight: Fight, board: Board, actor: Fighter, square: i64, terrain: Terrain | None) -> None:
    assert terrain is not None
    board.change(square, terrain)
    if fight.recording:
        place: dict[str, object] = {"x": square % board.width, "y": square // board.width}
        fight.note(actor, "terrain", {**place, "terrain": terrain.name})


class SwingDoor(AtSquare):
    def __init__(self, row: Row, opens: bool) -> None:
        super().__init__(row)
        self.opens = opens
        self.manner = "" if opens else "undoing it"

    def suits(self, fight: Fight, board: Board, actor: Fighter, square: i64) -> bool:
        terrain = board.squares[square]
        if terrain.swung is None or not actor.sheet.movement.walker.opens_doors:
            return False
        if self.opens:
            return terrain.obstacle == DOOR
        return terrain.obstacle == OPEN and not is_occupied(fight, board, square)

    def work_on(self, fight: Fight, board: Board, actor: Fighter, square: i64) -> None:
        alter(fight, board, actor, square, board.squares[square].swung)


class BreakDoor(AtSquare):
    def __init__(self, row: Row) -> None:
        super().__init__(row)
        self.subject = "door"

    def suits(self, fight: Fight, board: Board, actor: Fighter, square: i64) -> bool:
        return board.squares[square].obstacle in (DOOR, LOCKED_DOOR)

    def work_on(self, fight: Fight, board: Board, actor: Fighter, square: i64) -> None:
        door, gear = board.squares[square], actor.gear
        # Or an archer, or one who has just climbed, would beat on it bare-handed for ever.
        if actor.sheet.arms.weapon is not None and gear.melee.is_carried() and not gear.locked:
            actor.take_in_hand(Hand.MELEE)
        blow = actor.sheet.grappling.crush if actor.threat is None else actor.threat.blow
        damage = batter(actor, blow, door.hardness)
        board.damage[square] = board.damage.get(square, 0) + damage
        left = max(door.hp - board.damage[square], 0)
        if fight.recording:
            state = "whole" if left else "destroyed"
            fight.note(
                actor, "sunder", {"item": door.name, "amount": damage, "hp": left, "state": state}
            )
        if left == 0:
            alter(fight, board, actor, square, door.cleared)


class Push(AtSquare):
    """A Strength check shifts a heavy object one square. Pushed over an edge, it is gone."""

    def destination(self, fight: Fight, board: Board, actor: Fighter, square: i64) -> i64:
        dx = heading(actor.x, actor.space, square % board.width, 1)
        dy = heading(actor.y, actor.space, square // board.width, 1)
        onto = resting_place(board, square, dx, dy) if squares(dx, 0) + squares(0, dy) == 1 else -1
        return -1 if onto < 0 or is_occupied(fight, board, onto) else onto

    def suits(self, fight: Fight, board: Board, actor: Fighter, square: i64) -> bool:
        heavy = board.squares[square].obstacle == HEAVY_OBJECT
        return heavy and self.destination(fight, board, actor, square) >= 0

    def work_on(self, fight: Fight, board: Board, actor: Fighter, square: i64) -> None:
        thing, onto = board.squares[square], self.destination(fight, board, actor, square)
        strength = ability_bonus(actor.sheet.body.strength)
        if strength_check(fight, actor, "Strength", strength, thing.obstacle_dc) < 0:
            return
        beneath = board.land[square]
        alter(fight, board, actor, square, beneath.cleared or beneath)
        if board.squares[onto].height == thing.height and not board.squares[onto].drop:
            alter(fight, board, actor, onto, thing)


class Squeeze(AtSquare):
    """A minute's Escape Artist for each square of a tight passage."""

    def __init__(self, row: Row) -> None:
        super().__init__(row)
        self.forbidden_by = NO_MOVING
        self.moves = True
        self.subject = "Escape Artist"

    def suits(self, fight: Fight, board: Board, actor: Fighter, square: i64) -> bool:
        x, y = square % board.width, square // board.width
        if actor.space > 1 or (x == actor.x) == (y == actor.y):
            return False
        return board.squares[square].obstacle == TIGHT_PASSAGE and is_free(fight, x, y, actor)

    def work_on(self, fight: Fight, board: Board, actor: Fighter, square: i64) -> None:
        dc = board.squares[square].obstacle_dc
        if dexterity_check(fight, actor, self.subject, actor.sheet.skills.escape_artist, dc) >= 0:
            put(actor, square % board.width, square // board.width)
            find_footing(actor)
            note_own_move(fight, actor, "squeeze", 1)


def face_towards(board: Board, actor: Fighter, square: i64) -> Terrain | None:
    """The face between its spot and the next one, whose corner is that square."""
    x, y = square % board.width, square // board.width
    beside = squares(x - actor.x, 0) + squares(0, y - actor.y) == 1
    if not beside or actor.partner is not None or not board.can_stand(x, y, actor.space):
        return None
    return board.face(actor.space, actor.x, actor.y, x, y)


class Climb(AtSquare):
    """One check's worth of a climb. It takes both hands, so any weapon is put by."""

    def __init__(self, row: Row) -> None:
        super().__init__(row)
        self.forbidden_by = NO_MOVING
        self.needs_feet = self.moves = True
        # As with a gait, it provokes by moving.
        self.exposed = row.provokes
        self.provokes = False

    def suits(self, fight: Fight, board: Board, actor: Fighter, square: i64) -> bool:
        face = face_towards(board, actor, square)
        return face is not None and face.climb_dc != NEVER and not actor.gear.locked

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        ascent = ascent_of(actor)
        if ascent is not None:
            return not ascent.is_held_up(fight, actor)
        return super().can(fight, actor, target)

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        if actor.states.ascent is None:
            super().land(fight, actor, beat)
        else:
            self.go_on(fight, actor)

    def work_on(self, fight: Fight, board: Board, actor: Fighter, square: i64) -> None:
        actor.motion.provoked.clear()
        if self.exposed:
            provoke(fight, actor, self.id, True)
        if actor.action is not self or actor.prone or fight.over:
            return
        if begin_ascent(fight, actor, square % board.width, square // board.width) is not None:
            self.go_on(fight, actor)

    def go_on(self, fight: Fight, actor: Fighter) -> None:
        if not actor.sheet.movement.climb_speed:
            actor.take_in_hand(Hand.EMPTY)
        if self.exposed:
            provoke(fight, actor, self.id, True)
        ascent = ascent_of(actor)
        if ascent is not None and actor.action is self and not fight.over:
            climbed = ascent.advance(fight, actor)
            actor.progress.fruitful = climbed and actor.action is self


class DrivePitons(AtSquare):
    """A piton a metre, and a minute a piton, give any wall handholds."""

    def __init__(self, row: Row) -> None:
        super().__init__(row)
        self.subject = "pitons"

    def suits(self, fight: Fight, board: Board, actor: Fighter, square: i64) -> bool:
        face = face_towards(board, actor, square)
        if face is None or face is not board.squares[square] or face.pitoned is None:
            return False
        return face.pitoned.climb_dc < face.climb_dc

    def duration(self, fight: Fight, actor: Fighter) -> i64:
        assert actor.board is not None
        rise = actor.board.squares[actor.motion.wanted_square].height - actor.z
        return super().duration(fight, actor) * ((3 * rise + 1) // 2)

    def work_on(self, fight: Fight, board: Board, actor: Fighter, square: i64) -> None:
        pitoned = board.squares[square].pitoned
        assert pitoned is not None
        alter(fight, board, actor, square, pitoned)
        board.reshape(square, pitoned)
