"""Spells that go on after they are cast: concentrating on one, and ending one."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.abilities.landing import release
from sim.engine.abilities.spells import Spell
from sim.engine.abilities.summons import summoning_of
from sim.engine.combat.checks import margin_of
from sim.engine.combat.effects import active_effect, end_effect
from sim.engine.core.rules import NEVER
from sim.engine.space.field import distance
from sim.engine.space.targets import WORST_RANK, rank_target
from sim.engine.state.effects import ActiveEffect
from sim.engine.state.events import DISABLED, HURT, TURN, Event, Listener, attach, detach
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.schedule import reschedule
from sim.engine.state.tactics import Preference

CONCENTRATION_DC: Final = 10


def concentrates(fight: Fight, caster: Fighter, spell: Spell, dc: i64, edge: i64) -> bool:
    bonus = spell.concentration + edge
    if margin_of(fight, caster, "concentration", caster.dice.check.roll(20), bonus, dc) >= 0:
        return True
    caster.ledger.spells_spoiled.count += 1
    if fight.recording:
        fight.note(caster, "spoiled", {"spell": spell.name})
    return False


class Sustained(Listener):
    """A spell that lasts while its caster gives it a swift action when that is due."""

    def __init__(self, spell: Spell, target: Fighter, ends: i64) -> None:
        super().__init__(1 << TURN | 1 << HURT | 1 << DISABLED, 0)
        self.spell = spell
        self.target = target
        self.ends = ends

    def hear(self, fight: Fight, owner: Fighter, event: Event) -> None:
        if event.kind == TURN:
            self.on_turn(fight, owner)
        elif event.kind == DISABLED or (owner.standing and not self.bears(fight, owner, event)):
            end_spell(fight, owner, self.spell.name)

    def bears(self, fight: Fight, caster: Fighter, wound: Event) -> bool:
        dc = CONCENTRATION_DC + wound.amount + self.spell.level
        return concentrates(fight, caster, self.spell, dc, 0)

    def on_turn(self, fight: Fight, fighter: Fighter) -> None:
        spent = not self.spell.repeats and not is_at_work(fight, fighter, self.spell.name)
        if spent or fight.segment >= self.ends:
            end_spell(fight, fighter, self.spell.name)
        elif fight.segment >= fighter.states.upkeep:
            self.wake_again(fight, fighter)
            fighter.sheet.magic.concentrate.open_at_once(fight, fighter, fighter)
            if self.spell.repeats:
                self.repeat(fight, fighter)

    def wake_again(self, fight: Fight, caster: Fighter) -> None:
        caster.states.upkeep = min(fight.segment + fight.rules.concentration_period, self.ends)

    def repeat(self, fight: Fight, caster: Fighter) -> None:
        """It strikes again once a round, at its target or else the nearest that it can."""
        spell = self.spell
        if caster.abilities[spell.slot].ready_at > fight.segment:
            return
        caster.abilities[spell.slot].ready_at = fight.segment + fight.rules.segments_per_round
        target: Fighter | None = self.target
        if not is_fit_target(fight, caster, self.target, spell, False):
            target = nearest_fit_target(fight, caster, spell, False)
        if target is not None:
            self.target = target
            release(fight, caster, target, spell)


def sustained_by(caster: Fighter) -> Sustained | None:
    sustained = caster.states.sustained
    return sustained if isinstance(sustained, Sustained) else None


def sustain(fight: Fight, caster: Fighter, target: Fighter, spell: Spell, segments: i64) -> None:
    before = sustained_by(caster)
    if before is not None:
        end_spell(fight, caster, before.spell.name)
    if not spell.repeats and not is_at_work(fight, caster, spell.name):
        return
    sustained = Sustained(spell, target, fight.segment + segments)
    caster.states.sustained = sustained
    attach(caster, sustained)
    if spell.repeats:
        caster.abilities[spell.slot].ready_at = fight.segment + fight.rules.segments_per_round
    sustained.wake_again(fight, caster)
    reschedule(fight, caster)


def is_fit_target(
    fight: Fight, caster: Fighter, other: Fighter, spell: Spell, heedless: bool
) -> bool:
    return spell.would_matter(fight, caster, other) and spell.can_reach(
        fight, caster, other, heedless
    )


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
    sustained = sustained_by(caster)
    if sustained is not None and sustained.spell.name == name:
        return True
    return is_at_work(fight, caster, name)


def end_spell(fight: Fight, caster: Fighter, name: str) -> None:
    """End all that this caster's spell of that name is doing."""
    sustained = sustained_by(caster)
    if sustained is not None and sustained.spell.name == name:
        detach(caster, sustained)
        caster.states.sustained = None
        caster.states.upkeep = NEVER
    for other in fight.order:
        active, summoning = work_of(other, caster, name), summoning_of(other, caster, name)
        if active is not None:
            end_effect(fight, other, active)
        if summoning is not None:
            summoning.end(fight, other)
