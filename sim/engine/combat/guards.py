"""Guards: the blows that a critical defence has turned aside in advance."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.core.rules import NEVER, Rules
from sim.engine.state.blows import Blow
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.parts import Guard


def guards_earned(rules: Rules, face: i64, total: i64, attack_face: i64, attack_total: i64) -> i64:
    """What a defence that won is worth, before the cap."""
    times = face // attack_face if rules.critical_by_dice else total // max(attack_total, 1)
    return max(times - 1, 0)


def stops(fight: Fight, guard: Guard, attacker: Fighter | None) -> bool:
    """Whether it would stop that attacker's blow; with None, that of any foe still standing."""
    if guard.ends <= fight.moment():
        return False
    if not fight.rules.guards_personal:
        return True
    return guard.against.standing if attacker is None else guard.against is attacker


def guards_held(fight: Fight, fighter: Fighter, attacker: Fighter | None) -> i64:
    held: i64 = 0
    for guard in fighter.guards:
        if stops(fight, guard, attacker):
            held += guard.count
    return held


def bank_guards(fight: Fight, defender: Fighter, attacker: Fighter, earned: i64) -> i64:
    """Keep as many as the cap allows, and say how many."""
    rules = fight.rules
    count = min(earned, rules.guard_cap - guards_held(fight, defender, attacker))
    if count <= 0:
        return 0
    ends = fight.moment_after(rules.segments_per_round) if rules.guards_expire else NEVER
    defender.guards.append(Guard(count, attacker, ends))
    defender.ledger.critical_defences.count += 1
    return count


def spend_guard(fight: Fight, defender: Fighter, attacker: Fighter, blow: Blow) -> bool:
    guards = defender.guards
    # They all last equally long, so the oldest come first.
    while guards and guards[0].ends <= fight.moment():
        guards.pop(0)
    for index, guard in enumerate(guards):
        if stops(fight, guard, attacker):
            guard.count -= 1
            if guard.count == 0:
                guards.pop(index)
            if fight.recording:
                left = guards_held(fight, defender, attacker)
                details = {"attacker": attacker.name, "weapon": blow.weapon, "guards": left}
                fight.note(defender, "guard", details)
            return True
    return False
