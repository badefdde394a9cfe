"""A rider on its mount: the checks of Ride that take no action, and being thrown."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.combat.balance import find_footing
from sim.engine.combat.checks import dexterity_check
from sim.engine.combat.effects import change_plight, end_effects_with
from sim.engine.combat.falls import hit_the_ground, knock_prone
from sim.engine.core.flags import FLEES, HELPLESS, ONE_HANDED, REINED, RIDDEN, SHELTERED, UNRULY
from sim.engine.space.field import make_room
from sim.engine.state.events import DISABLED, HURT, TURN, UPSET, Event, Listener, attach, detach
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.modifiers import change_situation
from sim.engine.state.schedule import interrupt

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


class Saddle(Listener):
    """Both listen with it. The rider shares the mount's space, and declares the moves of both."""

    def __init__(self, rider: Fighter, mount: Fighter) -> None:
        super().__init__(1 << TURN | 1 << HURT | 1 << DISABLED | 1 << UPSET, 0)
        self.rider = rider
        self.mount = mount
        # The last rounds in which it did each thing.
        self.guided: i64 = -1
        self.covered: i64 = -1
        self.spurred: i64 = -2
        self.spur_damage: i64 = 0
        self.bolting = False

    def hear(self, fight: Fight, owner: Fighter, event: Event) -> None:
        if event.kind == TURN:
            self.on_turn(fight)
        elif event.kind == DISABLED:
            self.on_disabled(fight, owner)
        elif event.kind == UPSET:
            self.on_upset(fight, owner, event.other)
        elif owner is self.rider and owner.standing:
            self.keeps_seat(fight, event.other)

    def on_turn(self, fight: Fight) -> None:
        rider, mount = self.rider, self.mount
        frightened = mount.flags & FLEES != 0
        bolts, self.bolting = frightened and not self.bolting, frightened
        if bolts and not self.keeps_seat(fight, mount):
            return
        if self.guided != fight.round and rider.able:
            self.guided = fight.round
            self.guide(fight)

    def guide(self, fight: Fight) -> None:
        """The checks of each round."""
        rider, mount = self.rider, self.mount
        hindrances: i64 = 0
        reins: i64 = REINED
        if not rides(fight, rider, "guide with knees", KNEES_DC):
            hindrances = ONE_HANDED
        if not mount.sheet.riding.war_trained:
            hindrances |= UNRULY
        elif mount.threat is not None and rides(fight, rider, "fight with the mount", FIGHT_DC):
            reins = 0
        change_plight(fight, rider, hindrances, ONE_HANDED)
        change_plight(fight, mount, reins, REINED)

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
            if not fighter.standing or fighter.flags & HELPLESS:
                self.on_upset(fight, fighter, self.rider)
        elif not fighter.standing or fighter.flags & HELPLESS:
            # It slides down unhurt half the time, or three times in four from a military saddle.
            falls_on: i64 = 1 if fighter.sheet.riding.military_saddle else 2
            self.throw(fight, fighter, fighter.dice.check.roll(4) <= falls_on)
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
            interrupt(fight, rider)
        if hard:
            hit_the_ground(fight, rider, source, 1)

    def get_down(self, fight: Fight, how: str) -> None:
        rider, mount = self.rider, self.mount
        # They may have been passing through an ally.
        if mount.standing:
            make_room(fight, mount)
        self.part()
        find_footing(mount)
        end_effects_with(fight, rider, SHELTERED)
        make_room(fight, rider)
        find_footing(rider)
        if fight.recording:
            place: dict[str, object] = {"x": rider.x, "y": rider.y}
            fight.note(rider, "saddle", {"mount": self.mount.name, "how": how, **place})

    def part(self) -> None:
        for fighter in (self.rider, self.mount):
            detach(fighter, self)
            fighter.states.saddle = None
            fighter.partner = None
            fighter.space = fighter.sheet.body.space
            change_situation(fighter, 0, ONE_HANDED | UNRULY | RIDDEN | REINED)


def saddle_of(fighter: Fighter) -> Saddle | None:
    saddle = fighter.states.saddle
    return saddle if isinstance(saddle, Saddle) else None


def seat(fight: Fight, rider: Fighter, mount: Fighter) -> None:
    saddle = Saddle(rider, mount)
    rider.partner, mount.partner = mount, rider
    rider.move_to(mount.x, mount.y)
    rider.z, rider.space = mount.z, mount.space
    for fighter in (rider, mount):
        attach(fighter, saddle)
        fighter.states.saddle = saddle
    change_plight(fight, rider, 0, 0)
    change_plight(fight, mount, RIDDEN | REINED, 0)
