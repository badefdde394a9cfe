"""Setting a fighter on the field as its sheet says: its conditions, its footing, its mount."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sim.engine.balance import find_footing
from sim.engine.conditions import PRONE
from sim.engine.effects import ActiveEffect
from sim.engine.field import put
from sim.engine.modifiers import add_up
from sim.engine.presence import arrive, hold_back
from sim.engine.rules import NEVER
from sim.engine.saddle import seat

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter


def deploy(fight: Fight, fighter: Fighter) -> None:
    """After a reset of everyone."""
    give_lasting_effects(fighter)
    if fighter.sheet.arrives != 0:
        hold_back(fight, fighter)
        return
    put(fighter, fighter.x, fighter.y)
    if fighter.steed is not None and fighter.sheet.riding.starts_mounted:
        put(fighter.steed, fighter.steed.x, fighter.steed.y)
        seat(fight, fighter, fighter.steed)
    find_footing(fighter)


def give_lasting_effects(fighter: Fighter) -> None:
    for effect in fighter.sheet.lasting_effects:
        if effect.conditions == PRONE:
            fighter.prone = True
        else:
            fighter.effects.append(ActiveEffect(effect, fighter, NEVER))
    add_up(fighter)


def call_in(fight: Fight, fighter: Fighter) -> bool:
    """Bring on a reinforcement, which is expected no more, whether or not there is room for it."""
    arrived = bring_on(fight, fighter)
    fighter.expected = False
    fight.recount(fighter)
    return arrived


def bring_on(fight: Fight, fighter: Fighter) -> bool:
    """At its starting spot, with its mount."""
    steed = fighter.steed
    if steed is None or not fighter.sheet.riding.starts_mounted:
        if steed is not None and not steed.present:
            arrive_fresh(fight, steed)
        return arrive_fresh(fight, fighter)
    if not arrive_fresh(fight, steed) or not arrive_fresh(fight, fighter):
        return False
    seat(fight, fighter, steed)
    find_footing(fighter)
    if fight.recording:
        place: dict[str, object] = {"x": fighter.x, "y": fighter.y}
        fight.note(fighter, "saddle", {"mount": steed.name, "how": "mounts", **place})
    return True


def arrive_fresh(fight: Fight, fighter: Fighter) -> bool:
    if not arrive(fight, fighter, fighter.x, fighter.y):
        return False
    find_footing(fighter)
    return True
