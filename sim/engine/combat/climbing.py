"""The Climb skill: a fighter on a wall or a slope, its falls, and catching them."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.combat.balance import HURRY_PENALTY, find_footing, set_perched
from sim.engine.combat.checks import FALL_MARGIN, margin_of, strength_check
from sim.engine.combat.falls import plunge
from sim.engine.core.dice import succeeds
from sim.engine.core.flags import CLIMBING, OFF_BALANCE
from sim.engine.core.terrain import OPEN, Board, Terrain
from sim.engine.space.field import (
    HEADINGS,
    distance_from,
    is_free,
    is_occupied,
    is_taken,
    magnitude,
    put,
)
from sim.engine.space.stance import is_helpless
from sim.engine.state.events import DISABLED, HURT, UPSET, Event, Listener, attach, detach
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.modifiers import change_situation

# What is added to a face's DC to stop one's own fall from it, or another's.
CATCH_ON_WALL: Final = 20
CATCH_ON_SLOPE: Final = 10
CATCH_ANOTHER: Final = 10
TAKE_TEN: Final = 10


class Ascent(Listener):
    """A climb, up or down. The climber hangs over the lower square, at its own height."""

    def __init__(self, face: Terrain, climber: Fighter, to_x: i64, to_y: i64, to_z: i64) -> None:
        super().__init__(1 << HURT | 1 << DISABLED | 1 << UPSET, 0)
        self.face = face
        self.to_x, self.to_y, self.to_z = to_x, to_y, to_z
        # Its height in quarter squares, for it climbs at a quarter of its speed.
        self.quarters: i64 = 4 * climber.z

    def hear(self, fight: Fight, owner: Fighter, event: Event) -> None:
        if event.kind == UPSET:
            self.drop(fight, owner, event.other)
        elif event.kind == HURT:
            if owner.standing and self.check(fight, owner, "Climb", 0, 0) < 0:
                self.slip(fight, owner, event.other)
        elif not owner.present:
            self.end(owner)
        elif is_helpless(owner):
            self.slip(fight, owner, owner)

    def check(self, fight: Fight, climber: Fighter, name: str, harder: i64, penalty: i64) -> i64:
        skills, dc = climber.sheet.skills, self.face.climb_dc + harder
        bonus = (skills.rope_climb if self.face.rope else skills.climb) - penalty
        whole = bonus + climber.modifiers.checks + climber.modifiers.strength
        if climber.sheet.movement.climb_speed and TAKE_TEN + whole >= dc:
            return margin_of(fight, climber, name, TAKE_TEN, whole, dc)
        return strength_check(fight, climber, name, bonus, dc)

    def advance(self, fight: Fight, climber: Fighter) -> bool:
        """One move action's climbing; whether it got anywhere."""
        if self.quarters == 4 * self.to_z:
            return self.step_off(fight, climber)
        hurries = climber.sheet.movement.hurries
        margin = self.check(fight, climber, "Climb", 0, HURRY_PENALTY if hurries else 0)
        if margin < 0:
            self.falter(fight, climber, margin)
            return False
        left, pace = 4 * self.to_z - self.quarters, quarters_a_check(climber)
        self.quarters += min(max(left, -pace), pace)
        climber.z = self.quarters // 4
        if fight.recording:
            fight.note(climber, "climb", {"height": climber.z, "x": climber.x, "y": climber.y})
        if self.quarters == 4 * self.to_z:
            self.step_off(fight, climber)
        return True

    def falter(self, fight: Fight, climber: Fighter, margin: i64) -> None:
        """One who has yet to leave the ground just stays on it."""
        board = climber.board
        assert board is not None
        if self.quarters == 4 * board.level(climber.x, climber.y, climber.space):
            self.end(climber)
            find_footing(climber)
        elif margin <= -FALL_MARGIN:
            self.slip(fight, climber, climber)

    def landing(self, fight: Fight, board: Board, climber: Fighter) -> tuple[int, int] | None:
        """Where the climb ends or, past an ally who stands there, a spot beside that."""
        x, y = self.to_x, self.to_y
        if is_free(fight, x, y, climber):
            return x, y
        if is_taken(x, y, climber, climber.side.foes) or not board.can_stand(x, y, climber.space):
            return None
        for ahead, aside in HEADINGS:
            to_x, to_y = x + ahead * climber.facing, y + aside
            is_open = board.passage(climber.space, x, y, to_x, to_y) == OPEN
            if is_open and is_free(fight, to_x, to_y, climber):
                return to_x, to_y
        return None

    def is_held_up(self, fight: Fight, climber: Fighter) -> bool:
        board = climber.board
        assert board is not None
        return self.quarters == 4 * self.to_z and self.landing(fight, board, climber) is None

    def step_off(self, fight: Fight, climber: Fighter) -> bool:
        """At the top it must wait, hanging on, for as long as it has nowhere to stand."""
        board = climber.board
        assert board is not None
        spot = self.landing(fight, board, climber)
        if spot is None:
            return False
        self.end(climber)
        put(climber, spot[0], spot[1])
        find_footing(climber)
        if fight.recording:
            place: dict[str, object] = {"x": climber.x, "y": climber.y}
            fight.note(climber, "move", {"gait": "climb", "squares": 1, "cost": 1, **place})
        return True

    def slip(self, fight: Fight, climber: Fighter, source: Fighter) -> None:
        board = climber.board
        assert board is not None
        if climber.z > board.level(climber.x, climber.y, climber.space):
            harder: i64 = CATCH_ON_SLOPE if self.face.slope else CATCH_ON_WALL
            if climber.able and self.check(fight, climber, "catch itself", harder, 0) >= 0:
                return
            if climber.able and fight.rules.catches_fallers and self.is_caught(fight, climber):
                return
        self.drop(fight, climber, source)

    def is_caught(self, fight: Fight, faller: Fighter) -> bool:
        """The first friend that it passes on the wall has one try."""
        for friend in faller.side.members:
            ascent = ascent_of(friend)
            if ascent is None or friend is faller or not friend.able or friend.z > faller.z:
                continue
            strong = faller.sheet.body.weight <= friend.sheet.body.heavy_load
            beside = distance_from(friend.x, friend.y, friend.space, faller) <= 1
            if not beside or not (strong or fight.rules.catches_the_heavy):
                continue
            if not ascent.catches(fight, friend, faller, strong):
                return False
            faller.z, self.quarters = friend.z, 4 * friend.z
            return True
        return False

    def catches(self, fight: Fight, friend: Fighter, faller: Fighter, strong: bool) -> bool:
        # A touch attack, against one who does not dodge it.
        armour = faller.sheet.armour
        ac = armour.touch - max(armour.dexterity_bonus, 0)
        bonus = friend.sheet.grappling.crush.bonus + friend.modifiers.attack
        face = friend.dice.attack.roll(20)
        if fight.recording:
            roll: dict[str, object] = {"die": face, "total": face + bonus, "ac": ac}
            aim: dict[str, object] = {"target": faller.name, "weapon": "a helping hand"}
            fight.note(friend, "attack", {**aim, **roll, "hits_ac": succeeds(face, bonus, ac)})
        if not succeeds(face, bonus, ac):
            return False
        margin = self.check(fight, friend, "catch a friend", CATCH_ANOTHER, 0)
        if margin <= -FALL_MARGIN or (margin >= 0 and not strong):
            self.drop(fight, friend, friend)
        return margin >= 0 and strong

    def drop(self, fight: Fight, climber: Fighter, source: Fighter) -> None:
        self.end(climber)
        plunge(fight, climber, source, climber.x, climber.y)
        find_footing(climber)

    def end(self, climber: Fighter) -> None:
        detach(climber, self)
        climber.states.ascent = None
        change_situation(climber, 0, CLIMBING | OFF_BALANCE)


def ascent_of(fighter: Fighter) -> Ascent | None:
    ascent = fighter.states.ascent
    return ascent if isinstance(ascent, Ascent) else None


def quarters_a_check(climber: Fighter) -> i64:
    movement = climber.sheet.movement
    if not movement.climb_speed:
        return max(climber.modifiers.speed * (2 if movement.hurries else 1), 1)
    if not movement.hurries:
        return 4 * movement.climb_speed
    return 4 * max(min(2 * movement.climb_speed, climber.modifiers.speed), movement.climb_speed)


def begin_ascent(fight: Fight, climber: Fighter, to_x: i64, to_y: i64) -> Ascent | None:
    """Get onto the face between here and a neighbouring spot, if nobody is in the way."""
    board = climber.board
    assert board is not None
    face = board.face(climber.space, climber.x, climber.y, to_x, to_y)
    if face is None or magnitude(to_x - climber.x) + magnitude(to_y - climber.y) != 1:
        return None
    ascent = Ascent(face, climber, to_x, to_y, board.level(to_x, to_y, climber.space))
    if ascent.to_z < climber.z:
        if is_occupied(fight, to_x, to_y, climber):
            return None
        climber.move_to(to_x, to_y)
    set_perched(climber, False)
    attach(climber, ascent)
    climber.states.ascent = ascent
    at_ease = climber.sheet.movement.climb_speed > 0
    change_situation(climber, CLIMBING if at_ease else CLIMBING | OFF_BALANCE, 0)
    return ascent
