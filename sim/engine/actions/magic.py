"""Casting a spell, or using a power or an item: its time, and what can spoil it."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.abilities.landing import land_on, recoil, release
from sim.engine.abilities.spells import Spell
from sim.engine.abilities.sustain import (
    CONCENTRATION_DC,
    concentrates,
    is_fit_target,
    nearest_fit_target,
    sustain,
)
from sim.engine.abilities.uses import has_use, spend_use
from sim.engine.actions.aim import keep_in_reach
from sim.engine.combat.bonuses import bonus_to
from sim.engine.combat.contests import GRAPPLE
from sim.engine.combat.effects import active_effect, apply_effect, rolled_length
from sim.engine.combat.grapple import hold_of
from sim.engine.core.flags import CASTS_HELD, CASTS_TANGLED, NO_ATTACKING
from sim.engine.core.rules import NEVER
from sim.engine.core.stats import DEFENSIVE_CASTING
from sim.engine.state.action import IMMEDIATE, Action, Row
from sim.engine.state.events import CASTING, fire, open_event
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.schedule import break_off
from sim.engine.state.tally import Activity

DEFENSIVE_DC: Final = 15
ENTANGLED_DC: Final = 15


class Prepare(Action):
    """Take an item out of a pack; or get a flask, or a spell's components, ready."""

    def __init__(self, row: Row, spell: Spell, retrieves: bool) -> None:
        super().__init__(row, Activity.CASTING)
        self.slot = spell.slot
        self.retrieves = retrieves
        self.subject = spell.name

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        done = actor.supplies.retrieved if self.retrieves else actor.supplies.prepared
        return done != self.slot and actor.abilities[self.slot].left > 0

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        if self.retrieves:
            actor.supplies.retrieved = self.slot
        else:
            actor.supplies.prepared = self.slot


class Deliver(Action):
    """Whatever ends with a spell landing on a target, or on another if that one is gone."""

    def __init__(self, row: Row, spell: Spell) -> None:
        super().__init__(row, Activity.CASTING)
        self.spell = spell
        self.aimed = self.strikes = True
        self.subject = spell.name
        self.forbidden_by = NO_ATTACKING
        # Whether its area may catch friends.
        self.heedless = False

    def is_ready(self, fight: Fight, caster: Fighter) -> bool:
        raise NotImplementedError

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        ready = self.is_ready(fight, actor)
        return ready and is_fit_target(fight, actor, target, self.spell, self.heedless)

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        target = self.final_target(fight, actor)
        if target is not None:
            actor.progress.fruitful = True
            self.perform(fight, actor, target)
            return
        if fight.recording:
            fight.note(actor, "lost", {"target": actor.target.name, "dropped": True})
        self.miss(fight, actor)

    def miss(self, fight: Fight, caster: Fighter) -> None:
        """It has touched nobody."""

    def final_target(self, fight: Fight, caster: Fighter) -> Fighter | None:
        target, spell = caster.target, self.spell
        if target.standing or (not target.gone and spell.relieves(target)):
            if spell.can_reach(fight, caster, target, self.heedless):
                return target
            if spell.touch and keep_in_reach(fight, caster, target, spell.reach):
                return target
        if not fight.rules.retarget:
            return None
        other = nearest_fit_target(fight, caster, spell, self.heedless)
        if other is not None and fight.recording:
            fight.note(caster, "retarget", {"target": other.name})
        return other


class Cast(Deliver):
    def __init__(self, row: Row, spell: Spell) -> None:
        super().__init__(row, spell)
        # Whether it takes concentration, and whether a counterspell can meet it.
        self.fragile = False
        self.counterable = False
        self.quickened = False
        self.defensive = False
        # Its bonus for casting defensively or in a grapple.
        self.melee_bonus: i64 = 0
        self.preparations: list[Prepare] = []

    def is_ready(self, fight: Fight, caster: Fighter) -> bool:
        rationed = self.quickened and fight.rules.quickened_per_round
        if rationed and caster.rations.quickened_round == fight.round:
            return False
        if caster.states.sustained is not None and (self.fragile or self.spell.sustained):
            return False
        if self.spell.directed and active_effect(caster, self.spell.name) is not None:
            return False
        return has_use(fight, caster, self.spell.slot)

    def first_needed(self, fight: Fight, caster: Fighter) -> Action | None:
        for preparation in self.preparations:
            if preparation.can(fight, caster, caster):
                return preparation
        return None

    def begin(self, fight: Fight, actor: Fighter) -> None:
        if not self.starts(fight, actor):
            self.spoil(fight, actor)

    def starts(self, fight: Fight, caster: Fighter) -> bool:
        """Spend it, and make the checks that the caster's plight calls for."""
        spell = self.spell
        spend_use(fight, caster, spell.slot, spell.recharge)
        if caster.supplies.prepared == spell.slot:
            caster.supplies.prepared = -1
        if caster.supplies.retrieved == spell.slot and not spell.has_charges:
            caster.supplies.retrieved = -1
        if self.quickened:
            caster.rations.quickened_round = fight.round
        if self.ration == IMMEDIATE:
            caster.rations.immediate_round = fight.round
        if spell.stance is not None:
            apply_effect(fight, caster, spell.stance, caster)
        if not self.fragile:
            return True
        caster.supplies.charge = None
        return self.keeps_its_head(fight, caster)

    def keeps_its_head(self, fight: Fight, caster: Fighter) -> bool:
        spell, hold = self.spell, hold_of(caster)
        if hold is not None or caster.flags & CASTS_HELD:
            dc = CONCENTRATION_DC + spell.level
            if hold is not None:
                other = hold.held if hold.holder is caster else hold.holder
                dc += other.sheet.grappling.cmb[GRAPPLE]
            if not concentrates(fight, caster, spell, dc, self.melee_bonus):
                return False
        tangled = caster.flags & CASTS_TANGLED != 0
        if tangled and not concentrates(fight, caster, spell, ENTANGLED_DC + spell.level, 0):
            return False
        dc = DEFENSIVE_DC + 2 * spell.level
        if not self.defensive:
            return True
        edge = self.melee_bonus + bonus_to(fight, caster, DEFENSIVE_CASTING, caster)
        return concentrates(fight, caster, spell, dc, edge)

    def disturb(self, fight: Fight, actor: Fighter, damage: i64) -> None:
        dc = CONCENTRATION_DC + damage + self.spell.level
        if self.fragile and not concentrates(fight, actor, self.spell, dc, 0):
            self.spoil(fight, actor)

    def spoil(self, fight: Fight, caster: Fighter) -> None:
        caster.progress.next_beat = NEVER
        if fight.rules.spoiled_spell_frees:
            break_off(fight, caster)

    def do_swiftly(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        if self.starts(fight, actor) and self.spell.can_reach(fight, actor, target, self.heedless):
            self.perform(fight, actor, target)

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        spell = self.spell
        if self.counterable and is_countered(fight, actor, target, spell):
            return
        if not release(fight, actor, target, spell):
            self.miss(fight, actor)
        if spell.span is None or not actor.able:
            return
        if spell.sustained:
            length = rolled_length(fight, spell.span, actor.abilities[spell.slot].dice)
            sustain(fight, actor, target, spell, length)
        elif spell.directed:
            actor.abilities[spell.slot].ready_at = fight.segment + fight.rules.segments_per_round
            apply_effect(fight, actor, spell.span, actor)

    def miss(self, fight: Fight, caster: Fighter) -> None:
        if self.spell.touch and self.counterable and fight.rules.keeps_missed_touch and caster.able:
            caster.supplies.charge = self.spell


def is_countered(fight: Fight, caster: Fighter, target: Fighter, spell: Spell) -> bool:
    if not caster.hears & (1 << CASTING):
        return False
    event = open_event(fight, CASTING, caster, target)
    event.spell, event.name = spell, spell.name
    if not fire(fight, event).cancelled:
        return not caster.standing or target.gone
    caster.ledger.spells_spoiled.count += 1
    if fight.recording:
        fight.note(caster, "spoiled", {"spell": spell.name})
    return True


class Drink(Cast):
    """A potion: a spell on its drinker alone. The target is only for the line's condition."""

    def __init__(self, row: Row, spell: Spell) -> None:
        super().__init__(row, spell)
        self.aimed = self.strikes = False

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return self.is_ready(fight, actor) and self.spell.would_matter(fight, actor, actor)

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        actor.progress.fruitful = True
        land_on(fight, actor, actor, self.spell)
        recoil(fight, actor, self.spell)


class Touch(Deliver):
    """Deliver a touch spell that has so far found nobody."""

    def is_ready(self, fight: Fight, caster: Fighter) -> bool:
        return caster.supplies.charge is not None and caster.supplies.charge.slot == self.spell.slot

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        if self.is_ready(fight, actor) and release(fight, actor, target, self.spell):
            actor.supplies.charge = None


class Direct(Deliver):
    """Send a spell that is still in force at a target, once a round."""

    def is_ready(self, fight: Fight, caster: Fighter) -> bool:
        in_force = active_effect(caster, self.spell.name) is not None
        lands = fight.segment
        if not fight.rules.effect_at_start and not fight.rules.turn_every:
            lands += self.segments
        return in_force and caster.abilities[self.spell.slot].ready_at <= lands

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        if active_effect(actor, self.spell.name) is not None:
            actor.abilities[self.spell.slot].ready_at = (
                fight.segment + fight.rules.segments_per_round
            )
            release(fight, actor, target, self.spell)
