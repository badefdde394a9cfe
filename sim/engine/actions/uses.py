"""What can be used only so often: the slots of spells, powers, items and a designer's actions."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.dice import Amount
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter


def has_use(fight: Fight, owner: Fighter, slot: i64) -> bool:
    return owner.uses[slot] > 0 and owner.ready_at[slot] <= fight.segment


def spend_use(fight: Fight, owner: Fighter, slot: i64, recharge: Amount | None) -> None:
    owner.uses[slot] -= 1
    if recharge is not None:
        rounds = max(recharge.roll(owner.spell_dice), 1)
        owner.ready_at[slot] = fight.segment + rounds * fight.rules.segments_per_round
