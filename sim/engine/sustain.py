"""Spells that go on after they are cast: concentrating on one, and ending one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.checks import margin_of
from sim.engine.effects import ActiveEffect, active_effect, end_effect
from sim.engine.field import distance
from sim.engine.landing import release
from sim.engine.rules import NEVER
from sim.engine.schedule import reschedule
from sim.engine.spells import Spell
from sim.engine.summons import summoning_of
from sim.engine.tactics.targets import WORST_RANK, Preference, rank_target
from sim.engine.ties import Tie

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter

CONCENTRATION_DC: Final = 10


def concentrates(fight: Fight, caster: Fighter, spell: Spell, dc: i64, edge: i64) -> bool:
    bonus = spell.concentration + edge
    if margin_of(fight, caster, "concentration", caster.check_dice.roll(20), bonus, dc) >= 0:
        return True
    caster.ledger.spells_spoiled.count += 1
    if fight.recording:
        fight.note(caster, "spoiled", {"spell": spell.name})
    return False


class Sustained(Tie):
    """A spell that lasts while its caster gives it a swift action when that is due."""

    def __init__(self, spell: Spell, target: Fighter, ends: i64) -> None:
        self.spell = spell
        self.target = target
        self.ends = ends

    def on_turn(self, fight: Fight, fighter: Fighter) -> None:
        spent = not self.spell.repeats and not is_at_work(fight, fighter, self.spell.name)
        if spent or fight.segment >= self.ends:
            end_spell(fight, fighter, self.spell.name)
        elif fight.segment >= fighter.upkeep:
            self.wake_again(fight, fighter)
            fighter.sheet.magic.concentrate.open_at_once(fight, fighter, fighter)
            if self.spell.repeats:
                self.repeat(fight, fighter)

    def wake_again(self, fight: Fight, caster: Fighter) -> None:
        caster.upkeep = min(fight.segment + fight.rules.concentration_period, self.ends)

    def repeat(self, fight: Fight, caster: Fighter) -> None:
        """It strikes again once a round, at its target or else the nearest that it can."""
        spell = self.spell
        if caster.ready_at[spell.slot] > fight.segment:
            return
        caster.ready_at[spell.slot] = fight.segment + fight.rules.segments_per_round
        target: Fighter | None = self.target
        if not is_fit_target(fight, caster, self.target, spell, False):
            target = nearest_fit_target(fight, caster, spell, False)
        if target is not None:
            self.target = target
            release(fight, caster, target, spell)

    def on_damage(self, fight: Fight, fighter: Fighter, source: Fighter, damage: i64) -> None:
        dc = CONCENTRATION_DC + damage + self.spell.level
        if not concentrates(fight, fighter, self.spell, dc, 0):
            end_spell(fight, fighter, self.spell.name)

    def on_disabled(self, fight: Fight, fighter: Fighter) -> None:
        end_spell(fight, fighter, self.spell.name)


def sustain(fight: Fight, caster: Fighter, target: Fighter, spell: Spell, segments: i64) -> None:
    if caster.sustained is not None:
        end_spell(fight, caster, caster.sustained.spell.name)
    if not spell.repeats and not is_at_work(fight, caster, spell.name):
        return
    sustained = Sustained(spell, target, fight.segment + segments)
    caster.sustained = sustained
    caster.ties.append(sustained)
    if spell.repeats:
        caster.ready_at[spell.slot] = fight.segment + fight.rules.segments_per_round
    sustained.wake_again(fight, caster)
    reschedule(fight, caster)


def is_fit_target(
    fight: Fight, caster: Fighter, other: Fighter, spell: Spell, heedless: bool
) -> bool:
    return spell.would_matter(caster, other) and spell.can_reach(fight, caster, other, heedless)


def nearest_fit_target(
    fight: Fight, caster: Fighter, spell: Spell, heedless: bool
) -> Fighter | None:
    best: Fighter | None = None
    best_rank: i64 = WORST_RANK
    for other in caster.side.foes if spell.hostile else caster.side.members:
        rank = rank_target(caster, other, Preference.NEAREST, distance(caster, other))
        if rank < best_rank and is_fit_target(fight, caster, other, spell, heedless):
            best, best_rank = other, rank
    # Later candidates have aimed its area elsewhere.
    return best if best is not None and spell.can_reach(fight, caster, best, heedless) else None


def work_of(fighter: Fighter, caster: Fighter, name: str) -> ActiveEffect | None:
    active = active_effect(fighter, name)
    return active if active is not None and active.source is caster else None


def is_at_work(fight: Fight, caster: Fighter, name: str) -> bool:
    """Whether it holds anyone who is still standing, and so is worth concentrating on."""
    for other in fight.fighters:
        if other.standing and (work_of(other, caster, name) or summoning_of(other, caster, name)):
            return True
    return False


def is_in_force(fight: Fight, caster: Fighter, name: str) -> bool:
    if caster.sustained is not None and caster.sustained.spell.name == name:
        return True
    return is_at_work(fight, caster, name)


def end_spell(fight: Fight, caster: Fighter, name: str) -> None:
    """End all that this caster's spell of that name is doing."""
    sustained = caster.sustained
    if sustained is not None and sustained.spell.name == name:
        caster.ties.remove(sustained)
        caster.sustained = None
        caster.upkeep = NEVER
    for other in fight.order:
        active, summoning = work_of(other, caster, name), summoning_of(other, caster, name)
        if active is not None:
            end_effect(fight, other, active)
        if summoning is not None:
            summoning.end(fight, other)
