"""What binds a fighter for a while, and must hear what befalls it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter


class Tie:
    """A grapple, a saddle, a wall, a beam, a spell kept going. `fighter.ties` lists them."""

    def on_turn(self, fight: Fight, fighter: Fighter) -> None:
        """Its turn begins."""

    def on_round(self, fight: Fight, fighter: Fighter) -> None:
        """A round begins."""

    def on_damage(self, fight: Fight, fighter: Fighter, source: Fighter, damage: i64) -> None:
        """It has been hurt, and is still standing."""

    def on_disabled(self, fight: Fight, fighter: Fighter) -> None:
        """It has fallen, left the field, or can no longer act."""

    def on_upset(self, fight: Fight, fighter: Fighter, source: Fighter) -> None:
        """It is about to be knocked down, or moved by force."""


# Any tie may undo itself or another as it hears, so each loop is over a copy.


def tell_turn(fight: Fight, fighter: Fighter) -> None:
    for tie in fighter.ties.copy():
        if tie in fighter.ties:
            tie.on_turn(fight, fighter)


def tell_round(fight: Fight, fighter: Fighter) -> None:
    for tie in fighter.ties.copy():
        if tie in fighter.ties:
            tie.on_round(fight, fighter)


def tell_damage(fight: Fight, fighter: Fighter, source: Fighter, damage: i64) -> None:
    for tie in fighter.ties.copy():
        if tie in fighter.ties and fighter.standing:
            tie.on_damage(fight, fighter, source, damage)


def tell_disabled(fight: Fight, fighter: Fighter) -> None:
    for tie in fighter.ties.copy():
        if tie in fighter.ties:
            tie.on_disabled(fight, fighter)


def tell_upset(fight: Fight, fighter: Fighter, source: Fighter) -> None:
    for tie in fighter.ties.copy():
        if tie in fighter.ties:
            tie.on_upset(fight, fighter, source)
