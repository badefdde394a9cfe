"""One creature on the field, and its side."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.dice import Dice, Stream
from sim.engine.rules import NEVER
from sim.engine.sheet import Hand, Sheet, Threat

if TYPE_CHECKING:
    from sim.engine.actions.base import Action
    from sim.engine.effects import ActiveEffect
    from sim.engine.rulesets.guards import Guard


class Side:
    def __init__(self, name: str, index: i64, first_turn: i64, dice: Dice) -> None:
        self.name = name
        self.index = index
        self.first_turn = first_turn
        self.post_dice = Stream(dice, name, 0, "post")
        self.members: list[Fighter] = []
        self.foes: list[Fighter] = []
        self.post: i64 = index
        self.standing: i64 = 0
        self.output: i64 = 0
        self.wins: i64 = 0

    def hp_left(self) -> i64:
        left: i64 = 0
        for member in self.members:
            if member.standing:
                left += member.hp
        return left


class Spot:
    """Where a fighter starts: the corner of its space with the lowest x and y."""

    def __init__(self, x: i64, y: i64, facing: i64) -> None:
        self.x = x
        self.y = y
        # Ties between squares are broken along +x or -x, so mirrored sides play alike.
        self.facing = facing


class Fighter:
    """Built once for a batch, and reset in place for each fight."""

    def __init__(
        self, name: str, copy: int, sheet: Sheet, side: Side, spots: list[Spot], dice: Dice
    ) -> None:
        self.name = name
        self.sheet = sheet
        self.side = side
        self.ledger = sheet.ledger
        self.space: i64 = sheet.body.space
        # One spot for each post that its side can be given.
        self.spots = spots
        self.first_hand = Hand.EMPTY

        # A stream a purpose, so that one more hit or defence shifts no other roll.
        self.initiative_dice = Stream(dice, sheet.name, copy, "initiative")
        self.attack_dice = Stream(dice, sheet.name, copy, "attack")
        self.confirm_dice = Stream(dice, sheet.name, copy, "confirm")
        self.damage_dice = Stream(dice, sheet.name, copy, "damage")
        self.extra_dice = Stream(dice, sheet.name, copy, "extra damage")
        self.defence_dice = Stream(dice, sheet.name, copy, "defence")
        self.manoeuvre_dice = Stream(dice, sheet.name, copy, "manoeuvre")
        self.save_dice = Stream(dice, sheet.name, copy, "save")
        self.check_dice = Stream(dice, sheet.name, copy, "check")
        self.spell_dice = Stream(dice, sheet.name, copy, "spell")

        self.initiative: i64 = 0
        # A random draw for the fight: it breaks ties of initiative, and between targets.
        self.lot: i64 = 0
        self.rank: i64 = 0

        self.effects: list[ActiveEffect] = []
        self.conditions: i64 = 0
        self.attack_modifier: i64 = 0
        self.damage_modifier: i64 = 0
        self.ac_modifier: i64 = 0
        self.touch_modifier: i64 = 0
        self.save_modifier: i64 = 0
        self.guards: list[Guard] = []
        self.spell_uses: list[int] = []
        # The foes who have had their chance against the move under way.
        self.provoked: list[Fighter] = []
        self.diagonals: i64 = 0
        self.spare_square: i64 = 0
        self.covered: i64 = 0
        # From the opportunity attacks that its action drew as it began.
        self.provoked_damage: i64 = 0
        self.reset()

    def reset(self) -> None:
        spot = self.spots[self.side.post]
        self.x: i64 = spot.x
        self.y: i64 = spot.y
        self.facing: i64 = spot.facing
        self.reset_health()
        self.reset_gear()
        self.target: Fighter = self
        self.flat_footed: bool = True
        self.swift_segment: i64 = -1
        self.quickened_round: i64 = -1
        self.opportunity_period: i64 = -1
        self.opportunities_used: i64 = 0
        self.defending_until: i64 = 0
        self.stand_idle(0, self.side.first_turn)
        # The segment of its next turn: all that a clock needs to know.
        self.due: i64 = self.side.first_turn

    def reset_health(self) -> None:
        self.hp: i64 = self.sheet.body.hp
        self.standing: bool = True
        # Standing, and not helpless.
        self.able: bool = True
        self.prone: bool = False
        self.dead: bool = False
        self.stable: bool = False
        self.regeneration_stopped: bool = False
        if self.guards:
            self.guards.clear()

    def reset_gear(self) -> None:
        self.take_in_hand(self.first_hand)
        self.loaded: i64 = self.sheet.arms.loaded
        self.ammunition: i64 = self.sheet.arms.ammunition
        if self.sheet.spell_uses:
            self.spell_uses = self.sheet.spell_uses.copy()

    def take_in_hand(self, hand: Hand) -> None:
        self.holding: Hand = hand
        weapon = self.sheet.arms.weapon
        # None when it is unarmed.
        self.threat: Threat | None = (
            weapon if hand is Hand.MELEE and weapon is not None else self.sheet.arms.natural
        )

    def stand_idle(self, since: i64, until: i64) -> None:
        """Do nothing between two segments."""
        self.action: Action = self.sheet.play.idle
        # The walk that is coupled with the action, until it has been made.
        self.walk: Action | None = None
        self.walk_length: i64 = 0
        self.declared_at: i64 = since
        # An action lands in beats (blows, or legs of a move), counted from its origin.
        self.origin: i64 = since
        self.length: i64 = until - since
        self.beat: i64 = 0
        self.next_beat: i64 = NEVER
        self.ends: i64 = until
        self.delayed: i64 = 0
        # Whether anything has come of the action yet.
        self.fruitful: bool = False

    def is_idle(self) -> bool:
        return self.action is self.sheet.play.idle
