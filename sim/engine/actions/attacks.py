"""Melee attacks, shots, the coup de grâce and total defence."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.actions.aim import find_victim
from sim.engine.actions.base import Action, Row
from sim.engine.actions.uses import has_use, spend_use
from sim.engine.blows import CRITICAL_HITS, Blow, Reach
from sim.engine.checks import saves
from sim.engine.conditions import NO_ATTACKING
from sim.engine.dice import Amount
from sim.engine.effects import Effect, apply_effect
from sim.engine.field import distance, reaches
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.gear import Hand
from sim.engine.health import slay
from sim.engine.rules import NEVER
from sim.engine.rulesets.d20 import wound
from sim.engine.schedule import drop_rest
from sim.engine.sheet import Save
from sim.engine.stance import is_helpless
from sim.engine.tally import Pursuit

COUP_DE_GRACE_DC: Final = 10


class Attack(Action):
    """One or more blows, spread over the action or landing together at its end."""

    def __init__(self, row: Row, blows: list[Blow], reach: Reach, hand: Hand) -> None:
        super().__init__(row, Pursuit.ATTACKING)
        self.blows = blows
        self.count: i64 = len(blows)
        self.reach = reach
        self.hand = hand
        self.forbidden_by = NO_ATTACKING
        self.swings = self.follows = not blows[0].ranged
        self.aimed = self.strikes = True
        self.subject = ", ".join(dict.fromkeys([blow.weapon for blow in blows]))
        # Whether it goes on against a target that is down.
        self.finishing = False
        # What it does to its user, from its declaration.
        self.stance: Effect | None = None
        # Its place among its owner's uses, and what it takes to come back; -1 if it has none.
        self.slot: i64 = -1
        self.recharge: Amount | None = None

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return self.slot < 0 or has_use(fight, actor, self.slot)

    def beats(self, length: i64) -> i64:
        return self.count

    def offset(self, fight: Fight, beat: i64, length: i64) -> i64:
        if beat == self.count or fight.rules.blows_together:
            return length
        return (beat * length + self.count - 1) // self.count

    def begin(self, fight: Fight, actor: Fighter) -> None:
        actor.rending_hits = 0
        if self.slot >= 0:
            spend_use(fight, actor, self.slot, self.recharge)
        if self.stance is not None:
            apply_effect(fight, actor, self.stance, actor)

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        victim = find_victim(fight, actor, self.reach, self.finishing)
        if victim is not None:
            actor.fruitful = True
            self.strike(fight, actor, victim, self.blows[beat - 1])

    def strike(self, fight: Fight, actor: Fighter, victim: Fighter, blow: Blow) -> None:
        fight.ruleset.strike(fight, actor, victim, blow, 0, False)


class Shot(Attack):
    """Shots or throws; a weapon with a magazine must be reloaded when that is empty."""

    def __init__(
        self, row: Row, blows: list[Blow], reach: Reach, magazine: i64, leaves_hand: bool
    ) -> None:
        super().__init__(row, blows, reach, Hand.RANGED)
        self.magazine = magazine
        # Only a crossbow can be shot lying down.
        self.needs_feet = magazine == 0
        self.leaves_hand = leaves_hand
        # Whether it is loaded again between one shot and the next, at no cost.
        self.reloads_freely = False

    def is_loaded(self, actor: Fighter) -> bool:
        return actor.ammunition > 0 and (self.magazine == 0 or actor.loaded > 0)

    def strike(self, fight: Fight, actor: Fighter, victim: Fighter, blow: Blow) -> None:
        self.spend(actor)
        if actor.next_beat != NEVER and not self.is_loaded(actor):
            drop_rest(fight, actor)
        super().strike(fight, actor, victim, blow)

    def spend(self, actor: Fighter) -> None:
        actor.ammunition -= 1
        if self.magazine and not self.reloads_freely:
            actor.loaded -= 1
        if self.leaves_hand:
            actor.take_in_hand(Hand.EMPTY)
            # The next is whole, whatever was done to this one.
            actor.gear.ranged.reset()


class Sweep(Attack):
    """Each blow goes on to other foes in reach: a cleave, or an action of a designer's own."""

    def __init__(self, row: Row, blows: list[Blow], reach: Reach, hand: Hand, most: i64) -> None:
        super().__init__(row, blows, reach, hand)
        self.most = most
        # A cleave goes on only after a hit, and only to a foe beside the last.
        self.cleaves = False

    def strike(self, fight: Fight, actor: Fighter, victim: Fighter, blow: Blow) -> None:
        struck = [victim]
        while fight.ruleset.strike(fight, actor, struck[-1], blow, 0, False) or not self.cleaves:
            other = self.next_victim(fight, actor, struck)
            if other is None or len(struck) >= self.most or actor.action is not self or fight.over:
                return
            struck.append(other)

    def next_victim(self, fight: Fight, actor: Fighter, struck: list[Fighter]) -> Fighter | None:
        for foe in fight.order:
            if foe.side is actor.side or not foe.standing or foe in struck:
                continue
            beside = not self.cleaves or distance(foe, struck[-1]) <= 1
            if beside and reaches(actor, foe, self.reach):
                return foe
        return None


class CoupDeGrace(Attack):
    """A critical hit with no roll, and then a save or death."""

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        vulnerable = not target.sheet.body.hide.immune & CRITICAL_HITS
        return vulnerable and is_helpless(target) and not target.gone

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        victim = actor.target
        if not self.can(fight, actor, victim) or not reaches(actor, victim, self.reach):
            return
        actor.fruitful = True
        dc = COUP_DE_GRACE_DC + wound(fight, actor, victim, self.blows[0], True, True)
        mortal = victim.sheet.body.constitution > 0 and not victim.gone and dc > COUP_DE_GRACE_DC
        if mortal and not saves(fight, victim, Save.FORTITUDE, dc, "a coup de grâce", 0):
            slay(fight, victim)


class TotalDefence(Action):
    """Holds from its declaration: were it to land at its end, it would never be in force."""

    def __init__(self, row: Row, stance: Effect) -> None:
        super().__init__(row, Pursuit.DEFENDING)
        self.stance = stance

    def beats(self, length: i64) -> i64:
        return 0

    def begin(self, fight: Fight, actor: Fighter) -> None:
        actor.fruitful = True
        apply_effect(fight, actor, self.stance, actor)
