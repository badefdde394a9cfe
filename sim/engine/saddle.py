"""A rider on its mount: the checks of Ride that take no action, and being thrown."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.balance import find_footing
from sim.engine.checks import dexterity_check
from sim.engine.conditions import (
    FRIGHTENED,
    HELPLESS,
    ONE_HANDED,
    REINED,
    RIDDEN,
    SHELTERED,
    UNRULY,
)
from sim.engine.effects import end_conditions, take_stock
from sim.engine.falls import hit_the_ground, knock_prone
from sim.engine.field import make_room
from sim.engine.modifiers import add_up
from sim.engine.reactions import may_react
from sim.engine.schedule import break_off
from sim.engine.ties import Tie

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter

KNEES_DC: Final = 5
STAY_DC: Final = 5
FIGHT_DC: Final = 10
COVER_DC: Final = 15
SOFT_FALL_DC: Final = 15
LEAP_DC: Final = 15
SPUR_DC: Final = 15
CONTROL_DC: Final = 20
QUICK_MOUNT_DC: Final = 20


def rides(fight: Fight, rider: Fighter, task: str, dc: i64) -> bool:
    return dexterity_check(fight, rider, f"Ride ({task})", rider.sheet.skills.ride, dc) >= 0


class Saddle(Tie):
    """It ties both. The rider shares the mount's space, and declares the moves of both."""

    def __init__(self, rider: Fighter, mount: Fighter) -> None:
        self.rider = rider
        self.mount = mount
        # The last rounds in which it did each thing.
        self.guided: i64 = -1
        self.covered: i64 = -1
        self.spurred: i64 = -2
        self.spur_damage: i64 = 0
        self.bolting = False

    def on_turn(self, fight: Fight, fighter: Fighter) -> None:
        rider, mount = self.rider, self.mount
        frightened = mount.conditions & FRIGHTENED != 0
        bolts, self.bolting = frightened and not self.bolting, frightened
        if bolts and not self.keeps_seat(fight, mount):
            return
        if self.guided != fight.round and rider.able:
            self.guided = fight.round
            self.guide(fight)

    def guide(self, fight: Fight) -> None:
        """The checks of each round."""
        rider, mount = self.rider, self.mount
        rider.situation &= ~ONE_HANDED
        if not rides(fight, rider, "guide with knees", KNEES_DC):
            rider.situation |= ONE_HANDED
        mount.situation |= REINED
        if not mount.sheet.riding.war_trained:
            rider.situation |= UNRULY
        elif mount.threat is not None and rides(fight, rider, "fight with the mount", FIGHT_DC):
            mount.situation &= ~REINED
        take_stock(fight, rider)
        take_stock(fight, mount)

    def on_damage(self, fight: Fight, fighter: Fighter, source: Fighter, damage: i64) -> None:
        if fighter is self.rider:
            self.keeps_seat(fight, source)

    def keeps_seat(self, fight: Fight, source: Fighter) -> bool:
        bonus = self.rider.sheet.skills.stay_in_saddle
        if dexterity_check(fight, self.rider, "Ride (stay in the saddle)", bonus, STAY_DC) >= 0:
            return True
        self.throw(fight, source, True)
        return False

    def on_disabled(self, fight: Fight, fighter: Fighter) -> None:
        if not fighter.present:
            self.part()
        elif fighter is self.mount:
            if not fighter.standing or fighter.conditions & HELPLESS:
                self.on_upset(fight, fighter, self.rider)
        elif not fighter.standing or fighter.conditions & HELPLESS:
            # It slides down unhurt half the time, or three times in four from a military saddle.
            falls_on: i64 = 1 if fighter.sheet.riding.military_saddle else 2
            self.throw(fight, fighter, fighter.check_dice.roll(4) <= falls_on)
            knock_prone(fight, fighter, fighter)

    def on_upset(self, fight: Fight, fighter: Fighter, source: Fighter) -> None:
        rider = self.rider
        soft = (
            fighter is self.mount and rider.able and rides(fight, rider, "soft fall", SOFT_FALL_DC)
        )
        self.throw(fight, source, not soft)

    def throw(self, fight: Fight, source: Fighter, hard: bool) -> None:
        rider = self.rider
        self.get_down(fight, "thrown")
        if rider.standing:
            break_off(fight, rider)
        if hard:
            hit_the_ground(fight, rider, source, 1)

    def get_down(self, fight: Fight, how: str) -> None:
        rider, mount = self.rider, self.mount
        # They may have been passing through an ally.
        if mount.standing:
            make_room(fight, mount)
        self.part()
        find_footing(mount)
        end_conditions(fight, rider, SHELTERED)
        make_room(fight, rider)
        find_footing(rider)
        if fight.recording:
            place: dict[str, object] = {"x": rider.x, "y": rider.y}
            fight.note(rider, "saddle", {"mount": self.mount.name, "how": how, **place})

    def part(self) -> None:
        for fighter in (self.rider, self.mount):
            fighter.ties.remove(self)
            fighter.saddle = None
            fighter.partner = None
            fighter.space = fighter.sheet.body.space
            fighter.situation &= ~(ONE_HANDED | UNRULY | RIDDEN | REINED)
            add_up(fighter)

    def shields_mount(self, fight: Fight, attack_total: i64) -> bool:
        """Mounted Combat: once a round, a Ride check above the attack roll turns a hit aside."""
        rider = self.rider
        if not rider.sheet.riding.mounted_combat or not may_react(fight, rider):
            return False
        rider.immediate_round = fight.round
        return rides(fight, rider, "Mounted Combat", attack_total + 1)


def seat(fight: Fight, rider: Fighter, mount: Fighter) -> None:
    saddle = Saddle(rider, mount)
    rider.partner, mount.partner = mount, rider
    rider.move_to(mount.x, mount.y)
    rider.z, rider.space = mount.z, mount.space
    mount.situation |= RIDDEN | REINED
    for fighter in (rider, mount):
        fighter.ties.append(saddle)
        fighter.saddle = saddle
        take_stock(fight, fighter)
