"""Combat manoeuvres that fell a foe or move it, and the dirty trick."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.actions.aim import find_victim
from sim.engine.actions.steps import has_legs, note_move
from sim.engine.combat.balance import find_footing
from sim.engine.combat.contests import (
    BULL_RUSH,
    DIRTY_TRICK,
    DISARM,
    DRAG,
    MANOEUVRES,
    OVERRUN,
    REPOSITION,
    SUNDER,
    TRIP,
    can_be_shoved_to,
    can_be_tripped,
    can_shift,
    contest,
    is_open_to,
    is_over_edge,
    note_forced_move,
    shove,
    unsettle,
)
from sim.engine.combat.damage import BROKEN_PENALTY
from sim.engine.combat.effects import active_effect, apply_for, is_immune
from sim.engine.combat.falls import knock_prone
from sim.engine.core.flags import NO_ATTACKING, NO_MOVING
from sim.engine.core.terrain import OPEN
from sim.engine.space.field import (
    HEADINGS,
    distance,
    heading_x,
    heading_y,
    is_free,
    put,
    reaches,
    threatens,
)
from sim.engine.space.flanking import is_flanked
from sim.engine.space.stance import armed_reach, wielded
from sim.engine.state.action import Action, Row
from sim.engine.state.blows import Reach
from sim.engine.state.effects import Effect
from sim.engine.state.events import HIT, MANOEUVRED, fire, open_event
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.tally import Activity

# A trip or a disarm that fails by this much turns on the one who tried it.
BACKFIRE: Final = 10
# Each this much of margin is another square, or another round.
MARGIN_A_STEP: Final = 5


class Manoeuvre(Action):
    def __init__(self, row: Row, kind: i64, reach: Reach) -> None:
        super().__init__(row, Activity.ATTACKING)
        self.kind = kind
        # That of its body. One that is made with a weapon has the weapon's reach instead.
        self.reach = reach
        self.with_weapon = kind in (TRIP, DISARM, SUNDER)
        self.forbidden_by = NO_ATTACKING
        self.aimed = self.follows = self.strikes = True

    def suits(self, actor: Fighter, target: Fighter) -> bool:
        """Whether it can be done to this creature, once that is in reach."""
        return is_open_to(target, self.kind)

    def edge(self, actor: Fighter, target: Fighter) -> i64:
        return 0

    def resolve(self, fight: Fight, actor: Fighter, victim: Fighter, margin: i64) -> None:
        """What comes of the roll, which failed if the margin is below 0."""
        raise NotImplementedError

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return reaches(actor, target, self.reach_of(actor)) and self.suits(actor, target)

    def reach_of(self, actor: Fighter) -> Reach:
        return armed_reach(actor, self.reach) if self.with_weapon else self.reach

    def uses_held_weapon(self, actor: Fighter) -> bool:
        threat = wielded(actor)
        return self.with_weapon and threat is not None and threat.blow.held

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        victim = find_victim(fight, actor, self.reach_of(actor), False)
        if victim is not None and self.suits(actor, victim):
            actor.progress.fruitful = True
            edge = self.edge(actor, victim) - actor.progress.provoked_damage
            if actor.modifiers.weapon_broken and self.uses_held_weapon(actor):
                edge -= BROKEN_PENALTY
            margin = contest(fight, actor, victim, self.kind, edge)
            self.resolve(fight, actor, victim, margin)
            self.tell_of(fight, actor, victim, margin)

    def can_freely(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        event = fight.event
        just_hit = event.kind == HIT and event.other is target and not event.is_ranged()
        in_reach = just_hit or reaches(actor, target, self.reach_of(actor))
        is_free = actor.able and not actor.flags & self.forbidden_by
        return is_free and in_reach and self.suits(actor, target)

    def do_freely(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        margin = contest(fight, actor, target, self.kind, 0)
        if margin >= 0:
            self.resolve(fight, actor, target, margin)
            self.tell_of(fight, actor, target, margin)

    def tell_of(self, fight: Fight, actor: Fighter, victim: Fighter, margin: i64) -> None:
        if margin >= 0 and actor.hears & (1 << MANOEUVRED):
            event = open_event(fight, MANOEUVRED, actor, victim)
            event.name, event.margin = MANOEUVRES[self.kind], margin
            fire(fight, event)


class Trip(Manoeuvre):
    def __init__(self, row: Row, reach: Reach) -> None:
        super().__init__(row, TRIP, reach)

    def suits(self, actor: Fighter, target: Fighter) -> bool:
        return can_be_tripped(actor, target)

    def resolve(self, fight: Fight, actor: Fighter, victim: Fighter, margin: i64) -> None:
        if margin >= 0:
            knock_prone(fight, victim, actor)
        elif margin <= -BACKFIRE and is_open_to(actor, TRIP):
            knock_prone(fight, actor, victim)


class Shove(Manoeuvre):
    """Those that move a foe, or go through one. They take legs."""

    def __init__(self, row: Row, kind: i64, reach: Reach) -> None:
        super().__init__(row, kind, reach)
        self.forbidden_by |= NO_MOVING
        self.needs_feet = True

    def suits(self, actor: Fighter, target: Fighter) -> bool:
        footed = actor.states.ascent is None and has_legs(actor, NO_MOVING)
        return footed and can_shift(actor, target, self.kind)


def can_walk_to(fight: Fight, actor: Fighter, x: i64, y: i64) -> bool:
    board = actor.board
    if board is not None and board.passage(actor.space, actor.x, actor.y, x, y) != OPEN:
        return False
    return is_free(fight, x, y, actor)


def note_own_move(fight: Fight, actor: Fighter, gait: str, squares: i64) -> None:
    find_footing(actor)
    if fight.recording and squares:
        note_move(fight, actor, gait, squares, squares)


class BullRush(Shove):
    def __init__(self, row: Row, reach: Reach) -> None:
        super().__init__(row, BULL_RUSH, reach)

    def resolve(self, fight: Fight, actor: Fighter, victim: Fighter, margin: i64) -> None:
        if margin < 0:
            return
        dx, dy = heading_x(actor, victim), heading_y(actor, victim)
        unsettle(fight, victim, actor)
        if victim.standing and (dx or dy):
            shove(fight, victim, actor, dx, dy, 1 + margin // MARGIN_A_STEP)


class Drag(Shove):
    """Both go straight back, as far as the dragger has room."""

    def __init__(self, row: Row, reach: Reach) -> None:
        super().__init__(row, DRAG, reach)

    def suits(self, actor: Fighter, target: Fighter) -> bool:
        return super().suits(actor, target) and actor.carrier().modifiers.speed > 0

    def resolve(self, fight: Fight, actor: Fighter, victim: Fighter, margin: i64) -> None:
        if margin < 0:
            return
        dx, dy = -heading_x(actor, victim), -heading_y(actor, victim)
        unsettle(fight, victim, actor)
        most = min(1 + margin // MARGIN_A_STEP, actor.carrier().modifiers.speed)
        gone: i64 = 0
        while gone < most and (dx or dy) and can_walk_to(fight, actor, actor.x + dx, actor.y + dy):
            put(actor, actor.x + dx, actor.y + dy)
            gone += 1
        note_own_move(fight, actor, self.id, gone)
        if victim.standing:
            shove(fight, victim, actor, dx, dy, gone)


class Overrun(Shove):
    """Through the foe's space, to the far side. By 5 or more, the foe goes down."""

    def __init__(self, row: Row, reach: Reach) -> None:
        super().__init__(row, OVERRUN, reach)

    def resolve(self, fight: Fight, actor: Fighter, victim: Fighter, margin: i64) -> None:
        if margin < 0:
            return
        self.pass_through(fight, actor, victim)
        if margin >= MARGIN_A_STEP and is_open_to(victim, TRIP):
            knock_prone(fight, victim, actor)

    def pass_through(self, fight: Fight, actor: Fighter, victim: Fighter) -> None:
        dx, dy = heading_x(actor, victim), heading_y(actor, victim)
        board, x, y = actor.board, actor.x, actor.y
        squares = distance(actor, victim) + victim.space + actor.space - 1
        for _ in range(squares):
            if board is not None and board.passage(actor.space, x, y, x + dx, y + dy) != OPEN:
                return
            x, y = x + dx, y + dy
        if is_free(fight, x, y, actor):
            put(actor, x, y)
            note_own_move(fight, actor, self.id, squares)


class Reposition(Shove):
    """A square at a time, to where the foe is flanked or most beset, and never over an edge."""

    def __init__(self, row: Row, reach: Reach) -> None:
        super().__init__(row, REPOSITION, reach)

    def resolve(self, fight: Fight, actor: Fighter, victim: Fighter, margin: i64) -> None:
        if margin < 0:
            return
        unsettle(fight, victim, actor)
        moved: i64 = 0
        while victim.standing and moved <= margin // MARGIN_A_STEP:
            if not self.move_once(fight, actor, victim, moved == 0):
                break
            moved += 1
        if moved:
            note_forced_move(fight, victim, moved)
            find_footing(victim)

    def move_once(self, fight: Fight, actor: Fighter, victim: Fighter, forced: bool) -> bool:
        x, y = victim.x, victim.y
        best_x, best_y = x, y
        best: i64 = -1 if forced else plight(actor, victim)
        for ahead, aside in HEADINGS:
            to_x, to_y = x + ahead * actor.facing, y + aside
            if not can_be_shoved_to(fight, victim, to_x, to_y) or is_over_edge(victim, to_x, to_y):
                continue
            put(victim, to_x, to_y)
            if reaches(actor, victim, self.reach) and plight(actor, victim) > best:
                best, best_x, best_y = plight(actor, victim), to_x, to_y
            put(victim, x, y)
        put(victim, best_x, best_y)
        return best_x != x or best_y != y


def plight(actor: Fighter, victim: Fighter) -> i64:
    beset = len([ally for ally in actor.side.members if threatens(ally, victim)])
    return beset + (1 if is_flanked(victim) else 0)


class DirtyTrick(Manoeuvre):
    def __init__(self, row: Row, reach: Reach, effect: Effect, condition: str) -> None:
        super().__init__(row, DIRTY_TRICK, reach)
        self.effect = effect
        self.subject = condition

    def suits(self, actor: Fighter, target: Fighter) -> bool:
        fresh = active_effect(target, self.effect.name) is None
        return fresh and super().suits(actor, target) and not is_immune(target, self.effect)

    def resolve(self, fight: Fight, actor: Fighter, victim: Fighter, margin: i64) -> None:
        if margin >= 0:
            rounds = 1 + margin // MARGIN_A_STEP
            apply_for(fight, victim, self.effect, actor, rounds * fight.rules.segments_per_round)
