"""Gaining an edge for a later blow: the feint, and aiding a friend."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.actions.aim import find_victim
from sim.engine.actions.base import Action, Row
from sim.engine.blows import Blow, Reach
from sim.engine.checks import check
from sim.engine.conditions import NO_ATTACKING
from sim.engine.dice import succeeds
from sim.engine.edges import AIDED_ATTACK, AIDED_DEFENCE, FEINTED, give_edge, has_edge
from sim.engine.field import reaches, threatens
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.rules import NEVER
from sim.engine.rulesets.d20 import attack_bonus
from sim.engine.stance import armed_reach, is_exposed, wielded
from sim.engine.tally import Pursuit

AID_AC: Final = 10


class Feint(Action):
    def __init__(self, row: Row, reach: Reach, fist: Blow) -> None:
        super().__init__(row, Pursuit.ATTACKING)
        self.reach = reach
        # Its blow, when it has no weapon at hand.
        self.fist = fist
        self.forbidden_by = NO_ATTACKING
        self.aimed = self.follows = self.swings = True

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        in_reach = reaches(actor, target, armed_reach(actor, self.reach))
        if target.sheet.grappling.feint_dc == NEVER or not in_reach:
            return False
        # One who is only flat-footed may be so no longer when the blow comes.
        needless = is_exposed(fight, target, actor) and not target.flat_footed
        return not needless and not has_edge(fight, actor, FEINTED, target)

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        victim = find_victim(fight, actor, armed_reach(actor, self.reach), False)
        if victim is None:
            return
        actor.fruitful = True
        dc = victim.sheet.grappling.feint_dc
        if dc != NEVER and check(fight, actor, "Bluff", actor.sheet.skills.bluff, dc) >= 0:
            give_edge(fight, actor, FEINTED, victim)
        if fight.rules.feint_has_blow:
            threat = wielded(actor)
            blow = self.fist if threat is None else threat.blow
            fight.ruleset.strike(fight, actor, victim, blow, 0, False)


class Aid(Action):
    """Harry a foe, for +2 on a friend's next blow at it, or +2 AC against its next blow."""

    def __init__(self, row: Row, defends: bool) -> None:
        super().__init__(row, Pursuit.DEFENDING if defends else Pursuit.ATTACKING)
        self.defends = defends
        self.forbidden_by = NO_ATTACKING
        self.aimed = True
        self.subject = "defence" if defends else "attack"

    def friend_of(self, actor: Fighter, foe: Fighter) -> Fighter | None:
        """The one whom the foe is after, or the hardest hitter of those who face it."""
        best: Fighter | None = None
        for ally in actor.side.members:
            engaged = threatens(foe, ally) if self.defends else threatens(ally, foe)
            if ally is actor or not ally.standing or not engaged:
                continue
            if self.defends and foe.target is ally:
                return ally
            if best is None or ally.sheet.play.output > best.sheet.play.output:
                best = ally
        return best

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        in_place = target.standing and threatens(actor, target)
        return in_place and self.friend_of(actor, target) is not None

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        friend = self.friend_of(actor, target)
        assert friend is not None and actor.threat is not None
        face, bonus = actor.attack_dice.roll(20), attack_bonus(actor, target, actor.threat.blow)
        passed = succeeds(face, bonus, AID_AC)
        if fight.recording:
            roll: dict[str, object] = {"die": face, "total": face + bonus, "dc": AID_AC}
            fight.note(actor, "check", {"check": "aid", **roll, "passed": passed})
        if passed:
            give_edge(fight, friend, AIDED_DEFENCE if self.defends else AIDED_ATTACK, target)
