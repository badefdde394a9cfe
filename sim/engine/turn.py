"""A fighter's turn, and the start of a round: the two calls that a clock makes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.actions.base import Action
from sim.engine.afflictions import suffer_effects
from sim.engine.conditions import FRIGHTENED, SHELTERED, UNRULY
from sim.engine.effects import end_conditions, end_stances
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.habit import form_habit, keeps_habit
from sim.engine.health import mend_or_bleed
from sim.engine.landing import cast_gazes
from sim.engine.muster import call_in
from sim.engine.opportunity import provoke
from sim.engine.reactions import alert_readied
from sim.engine.rules import NEVER
from sim.engine.schedule import close_books, wake_time
from sim.engine.tally import Pursuit
from sim.engine.ties import tell_round, tell_turn

if TYPE_CHECKING:
    from sim.engine.tactics.lines import Line


def begin_round(fight: Fight, segment: i64) -> None:
    """Called before the turns of every multiple of `segments_per_round` but 0."""
    fight.enter(segment, 0)
    fight.round += 1
    fight.ruleset.begin_round(fight)
    for fighter in fight.order:
        if fighter.gone or fight.over:
            continue
        body = fighter.sheet.body
        if fighter.hp < 0 or body.regeneration or body.fast_healing:
            mend_or_bleed(fight, fighter)
            fighter.regeneration_stopped = False
        if fighter.altered:
            if fighter.effects:
                suffer_effects(fight, fighter)
            if fighter.ties:
                tell_round(fight, fighter)
            cast_gazes(fight, fighter)


def take_turn(fight: Fight, fighter: Fighter, segment: i64) -> None:
    """Land what is due, declare what comes next, and set `fighter.due`."""
    fight.enter(segment, fighter.rank)
    fight.turn += 1
    first, fighter.flat_footed = fighter.flat_footed, False
    if fighter.altered:
        if not fighter.present and call_in(fight, fighter):
            fighter.ends = segment
        if fighter.ties:
            tell_turn(fight, fighter)
        if first and fight.round == 0:
            cast_gazes(fight, fighter)
    acting = fight.rules.turn_every == 0
    if not acting:
        fight.ruleset.play_turn(fight, fighter)
    while acting:
        while fighter.next_beat <= segment and not fight.over:
            land_beat(fight, fighter)
        if not fighter.standing or fight.over:
            break
        if fighter.ends <= segment:
            acting = decide(fight, fighter)
        else:
            acting = fighter.sheet.play.has_swift_lines and decide_while_busy(fight, fighter)
    fighter.due = wake_time(fight, fighter)


def decide(fight: Fight, fighter: Fighter) -> bool:
    """Do the first line that can be done; False when the turn holds nothing more."""
    habit = fighter.habit
    if habit is not None and keeps_habit(fight, fighter, habit):
        habit.fired.count += 1
        act(fight, fighter, fighter.action, fighter.target, None)
        return True
    play = fighter.sheet.play
    if fighter.able:
        compelled = fighter.conditions & (FRIGHTENED | UNRULY) != 0
        if compelled and follow_first(fight, fighter, play.compulsions, True):
            return True
        if follow_first(fight, fighter, play.lines, True):
            return True
    declare(fight, fighter, play.idle, fighter.target, None)
    return False


def decide_while_busy(fight: Fight, fighter: Fighter) -> bool:
    return fighter.able and follow_first(fight, fighter, fighter.sheet.play.lines, False)


def follow_first(fight: Fight, fighter: Fighter, lines: list[Line], free: bool) -> bool:
    for line in lines:
        if not (free or line.order.swift):
            continue
        target = line.choose_target(fight, fighter)
        if target is not None:
            if line.order.counts_waits or line.action is not fighter.sheet.play.idle:
                line.fired.count += 1
            form_habit(fighter, line, target)
            act(fight, fighter, line.action, target, line.order.walk)
            return True
    return False


def act(fight: Fight, actor: Fighter, action: Action, target: Fighter, walk: Action | None) -> None:
    action.last_turn = fight.turn
    if actor.conditions & SHELTERED and action.pursuit in (Pursuit.ATTACKING, Pursuit.CASTING):
        end_conditions(fight, actor, SHELTERED)
    if action.swift:
        action.open_at_once(fight, actor, target)
        action.do_swiftly(fight, actor, target)
    else:
        declare(fight, actor, action, target, walk)


def declare(
    fight: Fight, actor: Fighter, action: Action, target: Fighter, walk: Action | None
) -> None:
    close_books(fight, actor)
    if actor.altered:
        # In a game of turns, a stance lasts until the next one.
        if actor.effects and not fight.rules.turn_every:
            end_stances(actor)
        if action is not actor.sheet.play.idle:
            actor.readied = None
    actor.action = action
    actor.target = target
    actor.walk = walk
    actor.walk_length = 0
    if walk is not None:
        actor.walk_length = fight.ruleset.time_taken(fight, actor, walk.duration(fight, actor))
    actor.length = fight.ruleset.time_taken(fight, actor, action.duration(fight, actor))
    actor.declared_at = fight.segment
    actor.origin = fight.segment
    if not fight.rules.effect_at_start:
        actor.origin += actor.walk_length
    actor.ends = fight.segment + actor.walk_length + actor.length
    actor.beat = actor.delayed = 0
    actor.fruitful = False
    if fight.recording:
        action.announce(fight, actor, target, actor.ends - fight.segment, walk)
    if walk is None:
        begin_action(fight, actor)
    else:
        actor.next_beat = actor.origin


def begin_action(fight: Fight, actor: Fighter) -> None:
    action = actor.action
    plan_beat(fight, actor)
    action.begin(fight, actor)
    hp = actor.hp
    if action.provokes and actor.action is action:
        provoke(fight, actor, action.id, False)
    actor.provoked_damage = hp - actor.hp
    if fight.has_readied and not actor.is_idle():
        alert_readied(fight, actor)


def plan_beat(fight: Fight, actor: Fighter) -> None:
    action = actor.action
    if actor.beat >= action.beats(actor.length):
        actor.next_beat = NEVER
    elif fight.rules.effect_at_start:
        actor.next_beat = actor.origin
    else:
        actor.next_beat = actor.origin + action.offset(fight, actor.beat + 1, actor.length)


def land_beat(fight: Fight, actor: Fighter) -> None:
    walk = actor.walk
    if walk is None:
        actor.beat += 1
        plan_beat(fight, actor)
        actor.action.land(fight, actor, actor.beat)
        return
    walk.lead_in(fight, actor)
    # A walker who is felled or tripped has lost the whole action.
    if actor.walk is not None and not fight.over:
        actor.walk = None
        begin_action(fight, actor)
