"""Grappling, pinning and letting go; getting out of a hold, a net or bonds."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.actions.gear import holds_weapon, off_hand_is_full
from sim.engine.actions.manoeuvres import Manoeuvre
from sim.engine.combat.checks import ability_bonus, dexterity_check, strength_check
from sim.engine.combat.contests import (
    GRAPPLE,
    contest,
    manoeuvre_bonus,
    manoeuvre_defence,
    roll_against,
)
from sim.engine.combat.damage import deal_outright
from sim.engine.combat.effects import end_effect
from sim.engine.combat.grapple import Hold, can_be_seized, hold_of, let_go, seize
from sim.engine.core.rules import NEVER
from sim.engine.space.stance import PRONE_PENALTY
from sim.engine.state.action import Action, Row
from sim.engine.state.blows import Blow, Reach
from sim.engine.state.effects import ActiveEffect
from sim.engine.state.events import HIT
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.tally import Activity

HANDS_FULL_PENALTY: Final = 4
HOLDING_BONUS: Final = 5


def hands_full_penalty(actor: Fighter) -> i64:
    return HANDS_FULL_PENALTY if holds_weapon(actor) or off_hand_is_full(actor) else 0


class Grapple(Manoeuvre):
    def __init__(self, row: Row, reach: Reach) -> None:
        super().__init__(row, GRAPPLE, reach)

    def suits(self, actor: Fighter, target: Fighter) -> bool:
        return can_be_seized(actor, target)

    def edge(self, actor: Fighter, target: Fighter) -> i64:
        return -hands_full_penalty(actor)

    def resolve(self, fight: Fight, actor: Fighter, victim: Fighter, margin: i64) -> None:
        if margin >= 0:
            seize(fight, actor, victim, crush_of(fight, actor))


def crush_of(fight: Fight, holder: Fighter) -> Blow:
    """The blow whose hit led to the hold, or else the holder's best."""
    event = fight.event
    if event.kind == HIT and event.subject is holder and event.blow is not None:
        return event.blow.plain or event.blow
    return holder.sheet.grappling.crush


def hold_on(actor: Fighter, target: Fighter) -> Hold | None:
    hold = hold_of(actor)
    return hold if hold is not None and hold.holder is actor and hold.held is target else None


class KeepHold(Action):
    """Renew a hold, and with it pin the foe or hurt it. Failing loses the hold."""

    def __init__(self, row: Row, pins: bool) -> None:
        super().__init__(row, Activity.ATTACKING)
        self.pins = pins
        self.provokes = False
        self.aimed = self.keeps_hold = True
        self.manner = "pinning" if pins else "keeping its hold"

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        hold = hold_on(actor, target)
        return hold is not None and not (self.pins and hold.is_pin())

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        hold = hold_of(actor)
        assert hold is not None
        if contest(fight, actor, target, GRAPPLE, HOLDING_BONUS - hands_full_penalty(actor)) < 0:
            hold.release(fight)
            return
        hold.renewed = fight.segment
        if self.pins:
            hold.pin(fight)
        else:
            deal_outright(fight, actor, target, hold.crush)
        hold.tighten(fight)


class LetGo(Action):
    def __init__(self, row: Row) -> None:
        super().__init__(row, Activity.MOVING)
        self.aimed = True

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return hold_on(actor, target) is not None

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        let_go(fight, actor)


class EscapeHold(Action):
    """By a grapple check against the holder's CMD, or by Escape Artist if that is likelier."""

    def __init__(self, row: Row, opposed: bool) -> None:
        super().__init__(row, Activity.DEFENDING)
        self.forbidden_by = 0
        # Whether Escape Artist meets the holder's grapple check, and not its CMD.
        self.opposed = opposed

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        hold = hold_of(actor)
        return hold is not None and hold.held is actor

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        hold = hold_of(actor)
        assert hold is not None
        if self.margin(fight, actor, hold.holder) >= 0:
            hold.loosen(fight)

    def margin(self, fight: Fight, actor: Fighter, holder: Fighter) -> i64:
        cmb = manoeuvre_bonus(fight, actor, holder, GRAPPLE)
        cmd = manoeuvre_defence(fight, holder, actor, GRAPPLE)
        if actor.prone:
            cmb -= PRONE_PENALTY
        skill, grip = (
            actor.sheet.skills.escape_artist,
            manoeuvre_bonus(fight, holder, actor, GRAPPLE),
        )
        likely_dc = 11 + grip if self.opposed else cmd
        if cmb - cmd >= skill + actor.modifiers.dexterity + actor.modifiers.checks - likely_dc:
            return roll_against(fight, actor, holder, "escape", cmb, cmd)
        dc = holder.dice.manoeuvre.roll(20) + grip if self.opposed else cmd
        return dexterity_check(fight, actor, "Escape Artist", skill, dc)


class EscapeRestraint(Action):
    """Slip out of a net, a tangle or bonds, or burst it, whichever is easier."""

    def __init__(self, row: Row, bonds: bool) -> None:
        super().__init__(row, Activity.DEFENDING)
        self.forbidden_by = 0
        self.bonds = bonds
        self.subject = "Escape Artist" if bonds else ""

    def restraint(self, actor: Fighter) -> ActiveEffect | None:
        for active in actor.effects:
            effect = active.effect
            if effect.bonds == self.bonds and min(effect.escape_dc, effect.burst_dc) != NEVER:
                return active
        return None

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return self.restraint(actor) is not None

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        active, skills = self.restraint(actor), actor.sheet.skills
        assert active is not None
        effect, strength = active.effect, ability_bonus(actor.sheet.body.strength)
        skill = skills.escape_ropes if effect.ropes else skills.escape_artist
        slipping = effect.escape_dc - skill - actor.modifiers.dexterity
        if slipping <= effect.burst_dc - strength - actor.modifiers.strength:
            margin = dexterity_check(fight, actor, "Escape Artist", skill, effect.escape_dc)
        else:
            margin = strength_check(fight, actor, "Strength", strength, effect.burst_dc)
        if margin >= 0:
            end_effect(fight, actor, active)
