"""Drawing, sheathing and reloading. Their time counts as attacking, which they serve."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.actions.base import Action, Row
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.sheet import Hand
from sim.engine.tally import Pursuit


class TakeInHand(Action):
    """A draw or, with an empty hand, a sheathing."""

    def __init__(self, row: Row, hand: Hand, weapon: str) -> None:
        super().__init__(row, Pursuit.ATTACKING)
        self.hand = hand
        self.subject = weapon

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        actor.fruitful = True
        actor.take_in_hand(self.hand)


class Reload(Action):
    def __init__(self, row: Row, magazine: i64, weapon: str) -> None:
        super().__init__(row, Pursuit.ATTACKING)
        self.magazine = magazine
        self.hand = Hand.RANGED
        self.subject = weapon

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        actor.fruitful = True
        actor.loaded = self.magazine


class Grip:
    """How a fighter comes to hold one of its weapons."""

    def __init__(self, draw: TakeInHand, sheathe: TakeInHand | None) -> None:
        self.draw = draw
        self.sheathe = sheathe

    def first_needed(self, actor: Fighter) -> Action | None:
        """What it must do before using the weapon; None if that is in hand."""
        if actor.holding is self.draw.hand:
            return None
        if self.sheathe is not None and actor.holding is not Hand.EMPTY:
            return self.sheathe
        return self.draw
