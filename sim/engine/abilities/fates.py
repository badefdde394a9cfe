"""The steps that go round hit points: damage to a score, temporary hit points, death and exile."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.abilities.outlook import A_POINT, Outlook, Rating
from sim.engine.abilities.steps import Step
from sim.engine.combat.afflictions import damage_ability
from sim.engine.combat.health import slay
from sim.engine.combat.presence import leave
from sim.engine.core.stats import CONSTITUTION
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.predicates import Figure

# A score that is about this damaged takes a creature out.
USUAL_SCORE: Final = 14


class ScoreDamage(Step):
    def __init__(self, amount: Figure, score: i64) -> None:
        super().__init__()
        self.amount = amount
        self.score = score

    def run(self, fight: Fight, user: Fighter, target: Fighter, other: Fighter) -> None:
        damage_ability(fight, user, target, self.score, max(self.amount.of(fight, user, other), 1))

    def can_run(self, fight: Fight, user: Fighter, target: Fighter) -> bool:
        return not target.gone and self.can_affect(target)

    def can_affect(self, target: Fighter) -> bool:
        return target.sheet.body.constitution > 0

    def harm(self, outlook: Outlook, target: Rating) -> i64:
        points = min(self.amount.typical, 100 * USUAL_SCORE)
        share = points * target.hp // USUAL_SCORE
        if self.score == CONSTITUTION:
            return share
        return share // 4 + points * A_POINT * target.output * outlook.horizon // 40_000


class TemporaryHitPoints(Step):
    """They are lost first, and do not add up: it keeps the greater number."""

    def __init__(self, amount: Figure) -> None:
        super().__init__()
        self.amount = amount

    def run(self, fight: Fight, user: Fighter, target: Fighter, other: Fighter) -> None:
        health = target.health
        gained = max(self.amount.of(fight, user, other) - health.temporary_hp, 0)
        health.temporary_hp += gained
        if fight.recording:
            fight.note(target, "temporary_hp", {"amount": gained, "total": health.temporary_hp})

    def can_run(self, fight: Fight, user: Fighter, target: Fighter) -> bool:
        return target.standing

    def would_change(self, fight: Fight, user: Fighter, target: Fighter) -> bool:
        return target.health.temporary_hp == 0

    def harm(self, outlook: Outlook, target: Rating) -> i64:
        return -self.amount.typical


class Kill(Step):
    def run(self, fight: Fight, user: Fighter, target: Fighter, other: Fighter) -> None:
        slay(fight, user, target)

    def harm(self, outlook: Outlook, target: Rating) -> i64:
        return 100 * target.hp


class Banish(Kill):
    """It leaves the field, and does not come back."""

    def run(self, fight: Fight, user: Fighter, target: Fighter, other: Fighter) -> None:
        leave(fight, target, "banished")
