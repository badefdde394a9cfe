"""Looking after oneself or a friend: getting up or down, first aid, putting out flames."""

from __future__ import annotations

from typing import Final

from sim.engine.combat.aftermath import FIRST_AID_DC, stabilise
from sim.engine.combat.checks import check, saves
from sim.engine.combat.effects import end_effect, end_effects_with
from sim.engine.combat.falls import knock_prone
from sim.engine.combat.health import heal, is_dying
from sim.engine.core.flags import BLEEDS, BURNS
from sim.engine.space.field import reaches
from sim.engine.state.action import Action, Row
from sim.engine.state.blows import Reach
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.sheet import Save
from sim.engine.state.tally import Activity

EXTINGUISH_DC: Final = 15
ROLLING_BONUS: Final = 2


class StandUp(Action):
    def __init__(self, row: Row) -> None:
        super().__init__(row, Activity.MOVING)

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return actor.prone

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        actor.prone = False


class DropProne(Action):
    def __init__(self, row: Row) -> None:
        super().__init__(row, Activity.DEFENDING)

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return not actor.prone and actor.partner is None and actor.states.ascent is None

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        knock_prone(fight, actor, actor)


class Tending(Action):
    """Something done for a friend within touch, or for oneself."""

    def __init__(self, row: Row, reach: Reach) -> None:
        super().__init__(row, Activity.DEFENDING)
        self.reach = reach
        self.aimed = True

    def is_needed(self, fight: Fight, patient: Fighter) -> bool:
        raise NotImplementedError

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        needed = not target.gone and self.is_needed(fight, target)
        return needed and reaches(actor, target, self.reach)


class Stabilise(Tending):
    def is_needed(self, fight: Fight, patient: Fighter) -> bool:
        return is_dying(patient) and not patient.standing

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        stabilise(fight, actor, target)


class FirstAid(Tending):
    """It stops bleeding, and brings round one who is down but stable, once in a fight."""

    def can_revive(self, fight: Fight, patient: Fighter) -> bool:
        out = not patient.standing and not is_dying(patient)
        return out and not patient.health.revived and fight.rules.first_aid_hp > 0

    def is_needed(self, fight: Fight, patient: Fighter) -> bool:
        return patient.flags & BLEEDS != 0 or self.can_revive(fight, patient)

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        if check(fight, actor, "Heal", actor.sheet.skills.heal, FIRST_AID_DC) < 0:
            return
        end_effects_with(fight, target, BLEEDS)
        if self.can_revive(fight, target):
            target.health.revived = True
            heal(
                fight,
                actor,
                target,
                max(fight.rules.first_aid_hp - target.hp, target.health.nonlethal),
                "first aid",
            )


class Extinguish(Tending):
    def is_needed(self, fight: Fight, patient: Fighter) -> bool:
        return patient.flags & BURNS != 0

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        if saves(
            fight,
            actor,
            Save.REFLEX,
            EXTINGUISH_DC,
            "the flames",
            ROLLING_BONUS if target.prone else 0,
        ):
            end_effects_with(fight, target, BURNS)


class ShakeOff(Action):
    """Be rid of what a dirty trick did."""

    def __init__(self, row: Row) -> None:
        super().__init__(row, Activity.DEFENDING)
        self.subject = "its wits, to shake off a trick"

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return any(active.effect.shaken_off for active in actor.effects)

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        end_effect(
            fight, actor, next(active for active in actor.effects if active.effect.shaken_off)
        )
