"""Summoned creatures. Each is a fighter held in reserve, made fresh whenever it is called."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sim.engine.balance import find_footing
from sim.engine.effects import rolled_length
from sim.engine.field import reaches
from sim.engine.muster import give_lasting_effects
from sim.engine.presence import arrive, hold_back, leave
from sim.engine.ties import Tie

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter
    from sim.engine.spells import Spell


class Summoning(Tie):
    """The creature goes back when it falls, or when the spell runs out."""

    def __init__(self, caster: Fighter, spell: Spell) -> None:
        self.caster = caster
        self.spell = spell

    def on_turn(self, fight: Fight, fighter: Fighter) -> None:
        if fight.segment >= fighter.leaves:
            self.end(fight, fighter)

    def on_disabled(self, fight: Fight, fighter: Fighter) -> None:
        if not fighter.standing:
            self.end(fight, fighter)

    def end(self, fight: Fight, fighter: Fighter) -> None:
        fighter.ties.remove(self)
        if fighter.present:
            leave(fight, fighter, "vanished")


def has_reserve(caster: Fighter, kind: str) -> bool:
    for creature in caster.summons[kind]:
        if not creature.present:
            return True
    return False


def summon(fight: Fight, caster: Fighter, target: Fighter, spell: Spell) -> None:
    """They appear beside the target if that is in range, and else beside their caster."""
    assert spell.summons_count is not None and spell.span is not None
    wanted = max(spell.summons_count.roll(caster.spell_dice), 1)
    leaves = fight.segment + rolled_length(fight, spell.span, caster)
    beside = target if reaches(caster, target, spell.reach) else caster
    for creature in caster.summons[spell.summons]:
        if creature.present or not wanted:
            continue
        wanted -= 1
        creature.reset()
        give_lasting_effects(creature)
        hold_back(fight, creature)
        creature.facing, creature.leaves = caster.facing, leaves
        if arrive(fight, creature, beside.x, beside.y):
            creature.ties.append(Summoning(caster, spell))
            find_footing(creature)


def summoning_of(creature: Fighter, caster: Fighter, name: str) -> Summoning | None:
    for tie in creature.ties:
        if isinstance(tie, Summoning) and tie.caster is caster and tie.spell.name == name:
            return tie
    return None
