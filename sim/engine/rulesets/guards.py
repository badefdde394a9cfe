"""Guards: the blows that a critical defence has turned aside in advance."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.rules import NEVER, Rules

if TYPE_CHECKING:
    from sim.engine.blows import Blow
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter


class Guard:
    """The guards of one critical defence."""

    def __init__(self, count: i64, against: Fighter, ends: i64) -> None:
        self.count = count
        self.against = against
        self.ends = ends


def guards_earned(rules: Rules, face: i64, total: i64, attack_face: i64, attack_total: i64) -> i64:
    """What a defence that won is worth, before the cap."""
    times = face // attack_face if rules.critical_by_dice else total // max(attack_total, 1)
    return max(times - 1, 0)


def guards_held(fight: Fight, fighter: Fighter) -> i64:
    held: i64 = 0
    for guard in fighter.guards:
        if guard.ends > fight.moment():
            held += guard.count
    return held


def bank_guards(fight: Fight, defender: Fighter, attacker: Fighter, earned: i64) -> i64:
    """Keep as many as the cap allows, and say how many."""
    rules = fight.rules
    count = min(earned, rules.guard_cap - guards_held(fight, defender))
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
        if guard.against is attacker or not fight.rules.guards_personal:
            guard.count -= 1
            if guard.count == 0:
                guards.pop(index)
            if fight.recording:
                left = guards_held(fight, defender)
                details = {"attacker": attacker.name, "weapon": blow.weapon, "guards": left}
                fight.note(defender, "guard", details)
            return True
    return False
