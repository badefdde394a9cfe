"""Exact odds of a duel between adjacent fighters, from the rules alone; it shares no code with sim.

Probability flows forward a turn at a time. A state is each fighter's clock and guards, and holds
an array over both fighters' hit points.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import icepool
import numpy as np

FACES = range(1, 21)
# More guards than this are never all spent within the precision wanted.
MOST_GUARDS = 12


@dataclass(frozen=True)
class Duellist:
    hp: int
    ac: int
    bonus: int
    die: int
    plus: int
    # The segments, from its start, at which the blows of an action land; the last ends it.
    lands: tuple = (4,)
    threat: int = 20
    multiplier: int = 2
    dr: int = 0
    # None, "fencing", or any other skill.
    skill: str | None = None
    defence: int = 0


@dataclass(frozen=True)
class Rulings:
    defence_declared: str = "before"
    defence_cost: int = 1
    critical_basis: str = "totals"
    guard_cap: int = MOST_GUARDS
    iterative_penalty: int = 5


@cache
def outcomes(attacker, defender, blow, rules):
    """(defended, guards banked) -> {damage: chance}, for one blow."""
    bonus = attacker.bonus - blow * rules.iterative_penalty
    hitting = [f for f in FACES if f == 20 or (f > 1 and f + bonus >= defender.ac)]
    once = icepool.d(attacker.die) + attacker.plus
    result = defaultdict(lambda: defaultdict(float))
    for face in FACES:
        defends = defender.skill and (rules.defence_declared == "before" or face in hitting)
        for reply in FACES:
            total, attack = reply + defender.defence, face + bonus
            if defends and total >= attack:
                by_dice = rules.critical_basis == "dice"
                times = reply // face if by_dice else total // max(attack, 1)
                guards = 0 if defender.skill == "fencing" else max(times - 1, 0)
                result[True, min(guards, rules.guard_cap)][0] += 1 / 400
            elif face not in hitting:
                result[bool(defends), 0][0] += 1 / 400
            else:
                critical = len(hitting) / 20 if face >= attacker.threat else 0
                for rolls, chance in ((1, 1 - critical), (attacker.multiplier, critical)):
                    for damage, share in spread(once, rolls):
                        through = max(max(damage, 1) - defender.dr, 0)
                        result[bool(defends), 0][through] += chance * share / 400
    return result


@cache
def spread(die, rolls):
    total = rolls @ die
    return [(damage, count / total.denominator()) for damage, count in total.items()]


@cache
def transitions(attacker, defender, blow, rules):
    """As matrices over the defender's hit points; what falls off the bottom has died."""
    return {
        key: sum(chance * np.eye(defender.hp, k=-damage) for damage, chance in damages.items())
        for key, damages in outcomes(attacker, defender, blow, rules).items()
    }


def in_order(first, second, rules):
    """The chance that `first`, who has the initiative, wins; and the mean length."""
    pair = (first, second)
    start = np.zeros((first.hp, second.hp))
    start[-1, -1] = 1
    # For each fighter: segments to its next blow, which blow that is, and its guards.
    states = {tuple((f.lands[0], 0, 0) for f in pair): start}
    wins, length, segment = [0.0, 0.0], 0.0, 0
    while sum(mass.sum() for mass in states.values()) > 1e-8:
        segment += 1
        states = {tuple((w - 1, b, g) for w, b, g in key): mass for key, mass in states.items()}
        for me in (0, 1):
            before = sum(mass.sum() for mass in states.values())
            states = take_turn(states, pair, me, rules)
            died = before - sum(mass.sum() for mass in states.values())
            wins[me] += died
            length += died * segment
    return wins[0], length


def take_turn(states, pair, me, rules):
    attacker, defender = pair[me], pair[1 - me]
    after = defaultdict(float)
    for key, mass in states.items():
        (wait, blow, own), (their_wait, their_blow, guards) = key[me], key[1 - me]
        if wait:
            after[key] += mass
            continue
        following = (blow + 1) % len(attacker.lands)
        gap = attacker.lands[following] - (attacker.lands[blow] if following else 0)
        order = 1 if me == 0 else -1
        if guards:
            after[((gap, following, own), (their_wait, their_blow, guards - 1))[::order]] += mass
            continue
        for (defended, banked), matrix in transitions(attacker, defender, blow, rules).items():
            cost = rules.defence_cost if defended and defender.skill != "fencing" else 0
            theirs = (their_wait + cost, their_blow, banked)
            moved = mass @ matrix if me == 0 else matrix.T @ mass
            after[((gap, following, own), theirs)[::order]] += moved
    return {key: mass for key, mass in after.items() if mass.sum() > 1e-14}


def exact_duel(a, b, rules=None):
    """The chance that a wins, and the mean length, when neither has an edge in initiative."""
    a_first, b_first = in_order(a, b, rules or Rulings()), in_order(b, a, rules or Rulings())
    return (a_first[0] + 1 - b_first[0]) / 2, (a_first[1] + b_first[1]) / 2
