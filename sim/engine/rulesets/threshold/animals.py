"""Handling: a master's orders, what an animal does under each, and mastering its fear."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.combat.effects import end_effects_with
from sim.engine.core.flags import FLEES
from sim.engine.play.lines import TargetedLine
from sim.engine.rulesets.threshold.character import Character, Task
from sim.engine.rulesets.threshold.ruleset import character_of
from sim.engine.space.field import distance
from sim.engine.state.action import Action, Row
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.schedule import interrupt
from sim.engine.state.tally import Activity

SIMPLE_ORDER: Final = 10
COMPLEX_ORDER: Final = 15
BOLTING_MOUNT: Final = 10
FEAR: Final = 15
# A protector goes for foes within this many squares of its charge.
PROTECTED_SQUARES: Final = 2


def handles(fight: Fight, master: Character, animal: Fighter, task: str, threshold: i64) -> bool:
    bonus, counts = master.stats.handling, master.stats.counts
    rolled = master.terms.roll(master.handling_dice, bonus)
    if fight.recording:
        details = master.terms.details(bonus, rolled, -master.penalty, threshold)
        details.update({"target": animal.name, "order": task})
        fight.note(master.fighter, "handling", details)
    counts.orders_given.count += 1
    if rolled - master.penalty < threshold:
        return False
    counts.orders_obeyed.count += 1
    return True


def task_of(animal: Character) -> Task:
    """An order lapses when the one whom it is about is out."""
    goes_on = animal.task is Task.ATTACK and not animal.terms.attack_order_lapses
    return animal.task if goes_on or animal.charge.standing else Task.NONE


class GiveOrder(Action):
    """One call to all its animals, with a roll for each that is not yet at that task."""

    def __init__(self, row: Row, task: Task) -> None:
        super().__init__(row, Activity.CASTING)
        self.task = task
        self.subject = task.value
        self.aimed = task is not Task.HEEL and task is not Task.GUARD
        self.threshold: i64 = COMPLEX_ORDER
        if task is Task.HEEL or task is Task.FOLLOW:
            self.threshold = SIMPLE_ORDER

    def is_for(self, animal: Character, target: Fighter) -> bool:
        own = animal.fighter
        if not own.able or own.flags & FLEES or own.partner is not None:
            return False
        return own is not target and task_of(animal) is not self.task

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        if not target.standing:
            return False
        return any(self.is_for(animal, target) for animal in character_of(fight, actor).animals)

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        master = character_of(fight, actor)
        for animal in master.animals:
            if not self.is_for(animal, target):
                continue
            if handles(fight, master, animal.fighter, self.subject, self.threshold):
                animal.task = self.task
                animal.charge = animal.fighter if self.task is Task.GUARD else target


class Calm(Action):
    """End the fright of the mount that it rides, or else of its animals."""

    def __init__(self, row: Row, of_mount: bool) -> None:
        super().__init__(row, Activity.CASTING)
        self.of_mount = of_mount
        self.subject = "calm down"

    def frightened(self, fight: Fight, actor: Fighter) -> list[Fighter]:
        animals = [own.fighter for own in character_of(fight, actor).animals]
        if self.of_mount:
            mount = actor.mount()
            animals = [] if mount is None else [mount]
        return [own for own in animals if own.standing and own.flags & FLEES]

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return bool(self.frightened(fight, actor))

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        threshold: i64 = FEAR
        if self.of_mount:
            threshold = BOLTING_MOUNT
        for animal in self.frightened(fight, actor):
            if handles(fight, character_of(fight, actor), animal, self.subject, threshold):
                end_effects_with(fight, animal, FLEES)
                interrupt(fight, animal)


class Training:
    """The lines that carry out an order. They come before the animal's own."""

    def __init__(
        self, hunt: list[TargetedLine], strike: TargetedLine, join: TargetedLine, stay: TargetedLine
    ) -> None:
        self.hunt = hunt
        self.strike = strike
        self.join = join
        self.stay = stay

    def lines_for(self, fight: Fight, actor: Fighter) -> list[tuple[TargetedLine, Fighter | None]]:
        animal = character_of(fight, actor)
        task, charge, master = task_of(animal), animal.charge, animal.master
        if task is Task.ATTACK:
            return self.go_for(charge if charge.standing else None)
        if master is not None and not master.standing and animal.terms.masterless_attack:
            return self.go_for(None)
        if task is Task.NONE:
            return []
        lines: list[tuple[TargetedLine, Fighter | None]] = []
        if task is Task.PROTECT:
            for foe in foes_about(charge):
                lines += self.go_for(foe)
        if task is Task.PROTECT or task is Task.GUARD:
            lines.append((self.strike, None))
        if task is not Task.GUARD:
            lines.append((self.join, charge))
        lines.append((self.stay, None))
        return lines

    def go_for(self, foe: Fighter | None) -> list[tuple[TargetedLine, Fighter | None]]:
        return [(line, foe) for line in self.hunt]


def foes_about(charge: Fighter) -> list[Fighter]:
    """Nearest first."""
    near = [
        foe
        for foe in charge.side.foes
        if foe.standing and distance(charge, foe) <= PROTECTED_SQUARES
    ]
    return sorted(near, key=lambda foe: (distance(charge, foe), foe.lot))
