"""What a fighter can do in the middle of another's turn: immediate and readied actions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter
    from sim.engine.spells import Spell

# What an immediate action can answer. Each is about to happen.
SPELL_CAST: Final = 0
ATTACK: Final = 1
DAMAGE: Final = 2
FALL: Final = 3


class Occasion:
    def __init__(self, kind: i64, source: Fighter, subject: Fighter, amount: i64) -> None:
        self.kind = kind
        self.source = source
        self.subject = subject
        # The damage still to be taken, or 1 for whatever else has not been stopped.
        self.amount = amount
        self.spell: Spell | None = None


def offer(fight: Fight, occasion: Occasion) -> i64:
    """Let those with an immediate action left answer, in initiative order; gives what is left.

    Callers test `fight.has_reactions` first.
    """
    for fighter in fight.order:
        for line in fighter.sheet.play.reactions:
            if occasion.amount > 0 and not fight.over and may_react(fight, fighter):
                line.react(fight, fighter, occasion)
    return occasion.amount


def may_react(fight: Fight, fighter: Fighter) -> bool:
    return fighter.able and not fighter.flat_footed and fighter.immediate_round != fight.round


class Readied:
    """An action that is held until a foe gives cause."""

    def spring(self, fight: Fight, owner: Fighter, foe: Fighter) -> None:
        """Do it now, if what the foe is doing is the cause."""
        raise NotImplementedError


def alert_readied(fight: Fight, foe: Fighter) -> None:
    """A foe has begun an action, or entered a square. Callers test `fight.has_readied` first."""
    for fighter in fight.order:
        readied = fighter.readied
        if readied is not None and fighter.side is not foe.side and foe.standing and not fight.over:
            readied.spring(fight, fighter, foe)
