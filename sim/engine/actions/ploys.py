"""Gaining an edge for a later blow: the feint, and aiding a friend."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.actions.aim import find_victim
from sim.engine.combat.attack import attack_bonus, open_blow
from sim.engine.combat.bonuses import bonus_to, explain
from sim.engine.combat.checks import check
from sim.engine.combat.effects import apply_against
from sim.engine.core.dice import succeeds
from sim.engine.core.flags import NO_ATTACKING
from sim.engine.core.rules import NEVER
from sim.engine.core.stats import ATTACK, OFF_GUARD, UNREADY
from sim.engine.space.field import reaches, threatens
from sim.engine.space.stance import armed_reach, is_exposed, wielded
from sim.engine.state.action import Action, Row
from sim.engine.state.blows import Blow, Reach
from sim.engine.state.effects import Effect
from sim.engine.state.events import ROLLING, close_event
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.tally import Activity

AID_AC: Final = 10


class Feint(Action):
    def __init__(self, row: Row, reach: Reach, fist: Blow, opening: Effect) -> None:
        super().__init__(row, Activity.ATTACKING)
        self.reach = reach
        # Its blow, when it has no weapon at hand.
        self.fist = fist
        self.opening = opening
        self.forbidden_by = NO_ATTACKING
        self.aimed = self.follows = self.swings = True

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        in_reach = reaches(actor, target, armed_reach(actor, self.reach))
        if target.sheet.grappling.feint_dc == NEVER or not in_reach:
            return False
        # One who is only flat-footed may be so no longer when the blow comes.
        needless = is_exposed(fight, target, actor) and not target.flat_footed
        return not needless and not has_feinted(actor, target)

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        victim = find_victim(fight, actor, armed_reach(actor, self.reach), False)
        if victim is None:
            return
        actor.progress.fruitful = True
        dc = victim.sheet.grappling.feint_dc
        if dc != NEVER and check(fight, actor, "Bluff", actor.sheet.skills.bluff, dc) >= 0:
            apply_against(fight, actor, self.opening, actor, victim)
        if fight.rules.feint_has_blow:
            threat = wielded(actor)
            blow = self.fist if threat is None else threat.blow
            fight.ruleset.strike(fight, actor, victim, blow, 0, False)


def has_feinted(actor: Fighter, foe: Fighter) -> bool:
    for active in actor.effects:
        stats = active.effect.stats()
        if active.against is foe and stats & (1 << OFF_GUARD) and not stats & (1 << UNREADY):
            return True
    return False


class Aid(Action):
    """Harry a foe, to help a friend's next blow at it, or its AC against the foe's next blow."""

    def __init__(self, row: Row, defends: bool, help_given: Effect) -> None:
        super().__init__(row, Activity.DEFENDING if defends else Activity.ATTACKING)
        self.defends = defends
        self.help_given = help_given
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
        face = actor.dice.attack.roll(20)
        bonus = attack_bonus(fight, actor, target, actor.threat.blow)
        open_blow(fight, ROLLING, actor, target, actor.threat.blow, 0)
        bonus += bonus_to(fight, actor, ATTACK, target)
        if fight.recording:
            explain(fight, actor, ATTACK, target)
        close_event(fight)
        passed = succeeds(face, bonus, AID_AC)
        if fight.recording:
            roll: dict[str, object] = {"die": face, "total": face + bonus, "dc": AID_AC}
            fight.note_roll(actor, "check", {"check": "aid", **roll, "passed": passed})
        if passed:
            apply_against(fight, friend, self.help_given, actor, target)
