"""The words of conditions: what each asks about a fighter. `docs/tactics.md` explains them."""

from __future__ import annotations

from typing import Final

from sim.engine.actions.magic import Cast, Deliver
from sim.engine.actions.manoeuvres import heading_x, heading_y
from sim.engine.balance import PERCH
from sim.engine.conditions import CLIMBING
from sim.engine.contests import is_over_edge
from sim.engine.crowd import foes_around
from sim.engine.edges import FEINTED, has_edge
from sim.engine.field import (
    HEADINGS,
    distance,
    has_cover,
    is_threatened,
    nearest_foe_from,
    threatens,
)
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.flanking import is_flanked
from sim.engine.gear import Hand
from sim.engine.health import is_dying
from sim.engine.light import is_lit, sees
from sim.engine.paths import steps_to_place
from sim.engine.reactions import DAMAGE
from sim.engine.rules import NEVER
from sim.engine.rulesets.guards import guards_held
from sim.engine.stance import is_helpless
from sim.engine.tactics.conditions import Fact, Label, Measure
from sim.engine.tally import Pursuit


def pursuit_of(fight: Fight, fighter: Fighter) -> Pursuit | None:
    """None if it is idle."""
    done = fighter.rank == fight.rank and fighter.ends <= fight.segment
    if fighter.is_idle() or (done and fighter.next_beat == NEVER and not fighter.in_motion):
        return None
    return fighter.action.pursuit if fighter.walk is None else Pursuit.MOVING


def is_casting(fight: Fight, actor: Fighter, subject: Fighter) -> bool:
    occasion = fight.occasion
    if occasion is not None and occasion.spell is not None and occasion.source is subject:
        return True
    pending = subject.next_beat != NEVER and isinstance(subject.action, Deliver)
    return pending and pursuit_of(fight, subject) is Pursuit.CASTING


def spell_level(fight: Fight, actor: Fighter, subject: Fighter) -> int:
    occasion, action = fight.occasion, subject.action
    if occasion is not None and occasion.spell is not None and occasion.source is subject:
        return occasion.spell.level
    return action.spell.level if isinstance(action, Cast) and subject.next_beat != NEVER else -1


def is_aimed_at(by: list[Fighter], subject: Fighter, pursuits: list[Pursuit]) -> bool:
    for other in by:
        action = other.action
        pending = other is not subject and other.next_beat != NEVER and other.target is subject
        if pending and action.aimed and action.pursuit in pursuits:
            return True
    return False


def is_targeted(fight: Fight, actor: Fighter, subject: Fighter) -> bool:
    if fight.occasion is not None and fight.occasion.subject is subject:
        return True
    return is_aimed_at(subject.side.foes, subject, [Pursuit.ATTACKING, Pursuit.CASTING])


def is_at_edge(fight: Fight, actor: Fighter, subject: Fighter) -> bool:
    """Whether a push from the asker would send it over; asked of oneself, a push from anywhere."""
    board = subject.board
    if board is None:
        return False
    for dx, dy in HEADINGS:
        x, y = subject.x + dx, subject.y + dy
        pushed = subject is actor or (
            dx == heading_x(actor, subject) and dy == heading_y(actor, subject)
        )
        lower = (
            board.has_room(x, y, subject.space) and board.level(x, y, subject.space) <= subject.z
        )
        if pushed and lower and is_over_edge(subject, x, y):
            return True
    return False


def is_in_cover(fight: Fight, actor: Fighter, subject: Fighter) -> bool:
    """From the asker; asked of oneself, from every foe."""
    if subject is not actor:
        return has_cover(fight, subject, actor)
    return all(has_cover(fight, actor, foe) for foe in actor.side.foes if foe.standing)


def is_disarmed(fight: Fight, actor: Fighter, subject: Fighter) -> bool:
    return subject.sheet.arms.weapon is not None and not subject.gear.melee.is_carried()


def distance_of(fight: Fight, actor: Fighter, subject: Fighter) -> int:
    if subject is actor:
        return nearest_foe_from(actor.x, actor.y, actor)
    return distance(actor, subject)


def incoming(fight: Fight, actor: Fighter, subject: Fighter) -> int:
    occasion = fight.occasion
    return occasion.amount if occasion is not None and occasion.kind == DAMAGE else 0


def doing(fighter: Fighter) -> list[str]:
    if fighter.is_idle():
        return ["wait"]
    return [fighter.action.id] if fighter.walk is None else [fighter.action.id, fighter.walk.id]


def standing_on(fighter: Fighter) -> list[str]:
    if fighter.board is None:
        return []
    terrain = fighter.board.at(fighter.x, fighter.y)
    return [terrain.mark, terrain.name]


# Each takes the fight, the one who asks, and the one who is asked about.
FACTS: Final[dict[str, Fact]] = {
    "threatened": lambda fight, actor, subject: is_threatened(subject),
    "flanked": lambda fight, actor, subject: is_flanked(subject),
    "targeted": is_targeted,
    "helped": lambda fight, actor, subject: is_aimed_at(
        subject.side.members, subject, [Pursuit.CASTING]
    ),
    "armed": lambda fight, actor, subject: subject.threat is not None,
    "disarmed": is_disarmed,
    "broken": lambda fight, actor, subject: (
        subject.weapon_broken and subject.holding is not Hand.EMPTY
    ),
    "loaded": lambda fight, actor, subject: subject.loaded > 0 and subject.ammunition > 0,
    "idle": lambda fight, actor, subject: pursuit_of(fight, subject) is None,
    "attacking": lambda fight, actor, subject: pursuit_of(fight, subject) is Pursuit.ATTACKING,
    "moving": lambda fight, actor, subject: pursuit_of(fight, subject) is Pursuit.MOVING,
    "casting": is_casting,
    "charging": lambda fight, actor, subject: subject.action.charges and subject.next_beat != NEVER,
    "shooting": lambda fight, actor, subject: (
        subject.action.hand is Hand.RANGED and subject.action.aimed and subject.next_beat != NEVER
    ),
    "concentrating": lambda fight, actor, subject: subject.sustained is not None,
    "readied": lambda fight, actor, subject: subject.readied is not None,
    "holding": lambda fight, actor, subject: (
        subject.hold is not None and subject.hold.holder is subject
    ),
    "feinted": lambda fight, actor, subject: has_edge(fight, actor, FEINTED, subject),
    "flat_footed": lambda fight, actor, subject: subject.flat_footed,
    "prone": lambda fight, actor, subject: subject.prone,
    "helpless": lambda fight, actor, subject: is_helpless(subject),
    "down": lambda fight, actor, subject: not subject.standing,
    "dying": lambda fight, actor, subject: is_dying(subject),
    "mounted": lambda fight, actor, subject: subject.mount() is not None,
    "ridden": lambda fight, actor, subject: subject.partner is not None and subject.mount() is None,
    "climbing": lambda fight, actor, subject: subject.conditions & CLIMBING != 0,
    "balancing": lambda fight, actor, subject: PERCH in subject.carrier().ties,
    "at_edge": is_at_edge,
    "in_cover": is_in_cover,
    "in_dark": lambda fight, actor, subject: not is_lit(fight, subject),
    "visible": lambda fight, actor, subject: sees(fight, actor, subject),
}

MEASURES: Final[dict[str, Measure]] = {
    "hp": lambda fight, actor, subject: subject.hp,
    "ac": lambda fight, actor, subject: subject.sheet.armour.ac + subject.ac_modifier,
    "distance": distance_of,
    "exit_distance": lambda fight, actor, subject: steps_to_place(subject, ""),
    "height": lambda fight, actor, subject: subject.z,
    "x": lambda fight, actor, subject: subject.x,
    "y": lambda fight, actor, subject: subject.y,
    "speed": lambda fight, actor, subject: subject.carrier().speed,
    "guards": lambda fight, actor, subject: guards_held(fight, subject, None),
    "segments_left": lambda fight, actor, subject: max(subject.ends - fight.segment, 0),
    "spell_level": spell_level,
    "damage": incoming,
    "allies": lambda fight, actor, subject: subject.side.standing - (1 if subject.standing else 0),
    "foes": lambda fight, actor, subject: len([foe for foe in subject.side.foes if foe.standing]),
    "threats": lambda fight, actor, subject: len(
        [foe for foe in foes_around(subject) if threatens(foe, subject)]
    ),
    "foes_in_reach": lambda fight, actor, subject: len(
        [foe for foe in foes_around(subject) if foe.standing and threatens(subject, foe)]
    ),
    "spells": lambda fight, actor, subject: sum(subject.uses[: subject.sheet.magic.spell_count]),
    "potions": lambda fight, actor, subject: sum(
        [subject.uses[slot] for slot in subject.sheet.magic.potions]
    ),
    "mana": lambda fight, actor, subject: subject.mana,
    "ammunition": lambda fight, actor, subject: subject.ammunition,
    "segment": lambda fight, actor, subject: fight.segment,
    "round": lambda fight, actor, subject: fight.round + 1,
}
# Those that are in squares, and so may be given in any unit of length.
LENGTHS: Final = ("distance", "exit_distance", "height", "speed")

LABELS: Final[dict[str, Label]] = {
    "name": lambda fighter: [" ".join(fighter.sheet.name.lower().split())],
    "type": lambda fighter: [fighter.sheet.body.kind],
    "action": doing,
    "on": standing_on,
    "has": lambda fighter: [active.effect.name.lower() for active in fighter.effects],
}
