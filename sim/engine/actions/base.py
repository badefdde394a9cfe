"""What every action has. A new one is a row of `actions.toml` and a subclass of `Action`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.effects import STAGGERED
from sim.engine.sheet import Hand
from sim.engine.tally import Pursuit

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter


@dataclass
class Row:
    """An action's line of the table, with the scenario's duration."""

    id: str
    segments: i64
    provokes: bool
    swift: bool


class Action:
    """Something a sheet can do. Its copies share it, so progress is kept on the fighter."""

    def __init__(self, row: Row, pursuit: Pursuit) -> None:
        self.id = row.id
        self.segments: i64 = row.segments
        self.provokes = row.provokes
        self.swift = row.swift
        self.pursuit = pursuit
        # The weapon that it uses or gets ready.
        self.hand = Hand.EMPTY
        # Whether it attacks with the melee weapon, which lets a fencer parry for nothing.
        self.swings = False
        # Whether its owner steps to keep the target in reach.
        self.follows = False
        # Whether it cannot be done lying down.
        self.needs_feet = False
        # Whether a dodge opposes the opportunity attacks that it draws.
        self.disengages = False
        # For the narration: whether it has a target, and the weapon or spell.
        self.aimed = False
        self.subject = ""
        # No action is done twice in a turn, so that none can stop the clock.
        self.last_turn: i64 = -1

    def duration(self, fight: Fight, actor: Fighter) -> i64:
        if not actor.conditions & STAGGERED or self.segments == 0:
            return self.segments
        return 2 * self.segments if fight.rules.staggered_doubles else self.segments + 1

    def beats(self, length: i64) -> i64:
        """How many times it lands."""
        return 1

    def offset(self, fight: Fight, beat: i64, length: i64) -> i64:
        """Segments from its start to a beat; beats count from 1."""
        return length

    def begin(self, fight: Fight, actor: Fighter) -> None:
        """What happens as it starts, before it provokes."""

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        """What a beat does. Set `actor.fruitful` if something came of it."""

    def disturb(self, fight: Fight, actor: Fighter, damage: i64) -> None:
        """What damage does to it while it has yet to land."""

    def do_swiftly(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        """All of it at once, as a swift action, leaving the action under way alone."""
        raise NotImplementedError(self.id)

    def lead_in(self, fight: Fight, actor: Fighter) -> None:
        """All of it at once, as the move that is coupled with another action."""
        raise NotImplementedError(self.id)


class Wait(Action):
    """Let a segment go by, staggered or not."""

    def __init__(self) -> None:
        super().__init__(Row("wait", 1, False, False), Pursuit.WASTED)

    def duration(self, fight: Fight, actor: Fighter) -> i64:
        return 1

    def beats(self, length: i64) -> i64:
        return 0
