"""What a creature's hits lead to: a trip, a grab, a rend, a poison or another power."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.blows import Blow, FollowUp
from sim.engine.contests import GRAPPLE, TRIP, can_be_tripped, contest
from sim.engine.falls import knock_prone
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.grapple import can_be_seized, seize
from sim.engine.landing import affect, roll_for_all
from sim.engine.spells import Spell
from sim.engine.wounds import deal_outright


class FreeTrip(FollowUp):
    def after_hit(self, fight: Fight, attacker: Fighter, target: Fighter, damage: i64) -> None:
        if can_be_tripped(attacker, target) and contest(fight, attacker, target, TRIP, 0) >= 0:
            knock_prone(fight, target, attacker)


class Grab(FollowUp):
    """A free grapple of a creature that is no larger."""

    def __init__(self, blow: Blow) -> None:
        super().__init__("grab")
        self.blow = blow

    def after_hit(self, fight: Fight, attacker: Fighter, target: Fighter, damage: i64) -> None:
        if target.sheet.body.size > attacker.sheet.body.size or not can_be_seized(attacker, target):
            return
        if contest(fight, attacker, target, GRAPPLE, 0) >= 0:
            seize(fight, attacker, target, self.blow)


class Rend(FollowUp):
    """Once a round, when two of one action's claws hit the same foe."""

    def __init__(self, blow: Blow) -> None:
        super().__init__("rend")
        self.blow = blow

    def after_hit(self, fight: Fight, attacker: Fighter, target: Fighter, damage: i64) -> None:
        attacker.rending_hits += 1
        if attacker.rending_hits == 2 and attacker.rend_round != fight.round:
            attacker.rend_round = fight.round
            if fight.recording:
                fight.note(attacker, "spell", {"spell": "rend", "targets": [target.name]})
            deal_outright(fight, attacker, target, self.blow)


class Inflict(FollowUp):
    def __init__(self, spell: Spell, needs_wound: bool) -> None:
        super().__init__(spell.name)
        self.spell = spell
        # Poison and bleeding need the blow to get past damage reduction.
        self.needs_wound = needs_wound

    def after_hit(self, fight: Fight, attacker: Fighter, target: Fighter, damage: i64) -> None:
        if not target.gone and (damage > 0 or not self.needs_wound):
            affect(fight, attacker, target, self.spell, roll_for_all(attacker, self.spell))
