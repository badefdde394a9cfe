"""The house rules' defence, against a blow and against a shot."""

from collections import Counter
from fractions import Fraction
from itertools import product

from sim.chances.answer import Answer, Distribution, Figure, Table, chance, in_order, mean_of
from sim.chances.counting import D20
from sim.chances.inputs import Given, Trial, choice, number, ruling
from sim.engine.combat.guards import guards_earned
from sim.engine.core.dice import succeeds
from sim.engine.core.rules import NEVER, Rules
from sim.engine.rulesets.defence_policy import DefencePolicy, shot_dodge_levels
from sim.scenario.rulings import resolve_rulings

BONUS = number("bonus", 0, "the defender's parry or dodge bonus")
ATTACK = number("attack", 0, "the attacker's bonus")
BLOW_RULINGS = ("critical_basis", "guard_cap", "defence_declared")
SHOT_RULINGS = ("shot_dodge_dc", "difficulty_level")
SHOT_OUTCOMES = {1: "one level harder", 2: "two levels harder", NEVER: "it must miss"}
TABLE_BONUSES = range(0, 21, 2)


def rules_of(given: Given, keys: tuple[str, ...]) -> Rules:
    return Rules(resolve_rulings({key: given[key] for key in keys}))


def hitting_faces(given: Given) -> list[int]:
    return [face for face in D20 if succeeds(face, given["attack"], given["ac"])]


def blows_avoided(given: Given, rules: Rules, bonus: int) -> dict[int, Fraction]:
    """By one defence: 0 if it fails, else the blow itself and one for each guard."""
    met = D20 if rules.defend_before else hitting_faces(given)
    ways: Counter[int] = Counter()
    for attack_face, face in product(met, D20):
        total, attack_total = face + bonus, attack_face + given["attack"]
        earned = guards_earned(rules, face, total, attack_face, attack_total)
        guards = 0 if given["skill"] == "fencing" else min(earned, rules.guard_cap)
        ways[1 + guards if total >= attack_total else 0] += 1
    return in_order({blows: Fraction(count, ways.total()) for blows, count in ways.items()})


def grades(avoided: dict[int, Fraction]) -> list[Figure]:
    def between(least: int, most: int = NEVER) -> Fraction:
        return sum((avoided[blows] for blows in avoided if least <= blows <= most), Fraction(0))

    return [
        chance("chance", "defence wins", between(1)),
        chance("critical", "critical", between(2)),
        chance("one_guard", "1 guard", between(2, 2)),
        chance("two_guards", "2 guards", between(3, 3)),
        chance("more_guards", "3 or more guards", between(4)),
        Figure("expected_guards", "mean guards", mean_of(avoided) - between(1)),
    ]


def defence(given: Given) -> Answer:
    rules, bonus = rules_of(given, BLOW_RULINGS), given["bonus"]
    if given["ac"] is None and not rules.defend_before:
        raise given.refuse("defence_declared", "after_hit needs an AC to hit. Add --with ac=15.")
    avoided = blows_avoided(given, rules, bonus)
    figures = grades(avoided)
    if given["ac"] is not None:
        hits = hitting_faces(given)
        through = sum(face + bonus < hit + given["attack"] for hit, face in product(hits, D20))
        figures += hit_figures(Fraction(len(hits), 20), Fraction(through, 400))
    rows = [
        [Figure("bonus", "bonus", other), *grades(blows_avoided(given, rules, other))]
        for other in sorted({*TABLE_BONUSES, bonus})
    ]
    notes = ["A critical defence banks guards, and each guard turns aside one later blow."]
    if not rules.defend_before:
        notes.append("The defence's figures are for blows that hit AC: it meets no others.")
    return Answer(
        figures,
        Distribution("blows avoided, with guards", avoided, 1),
        notes,
        Table(f"By bonus, against an attack of {given['attack']:+}", rows),
    )


def hit_figures(undefended: Fraction, defended: Fraction) -> list[Figure]:
    return [
        chance("hit_undefended", "hit if undefended", undefended),
        chance("hit", "hit if defended", defended),
    ]


def shot_figures(given: Given, rules: Rules, bonus: int) -> list[Figure]:
    hits, prudence = hitting_faces(given), DefencePolicy(rules)
    through = sum(
        not prudence.spoils_shot(hit, given["attack"], given["ac"], face + bonus)
        for hit, face in product(hits, D20)
    )
    return [
        chance("chance", "shot misses", 1 - Fraction(through, 400)),
        *hit_figures(Fraction(len(hits), 20), Fraction(through, 400)),
    ]


def dodge_shot(given: Given) -> Answer:
    rules, bonus = rules_of(given, SHOT_RULINGS), given["bonus"]
    ways = Counter(shot_dodge_levels(rules, face + bonus) for face in D20)
    outcomes = {words: Fraction(ways[levels], 20) for levels, words in SHOT_OUTCOMES.items()}
    rows = [
        [Figure("bonus", "bonus", other), *shot_figures(given, rules, other)]
        for other in sorted({*TABLE_BONUSES, bonus})
    ]
    return Answer(
        shot_figures(given, rules, bonus),
        Distribution("effect on the shot", outcomes),
        table=Table(f"By bonus, against a shot of {given['attack']:+}", rows),
    )


TRIALS = [
    Trial(
        "defence",
        "A parry or a dodge against a blow, and each grade of critical defence",
        [
            BONUS,
            ATTACK,
            choice("skill", "dodge", "the defence", ("dodge", "brawl", "polearm", "fencing")),
            number("ac", None, "the defender's AC, for the chance to be hit"),
            *map(ruling, BLOW_RULINGS),
        ],
        defence,
    ),
    Trial(
        "dodge_shot",
        "A dodge against a shot or a throw",
        [BONUS, ATTACK, number("ac", 10, "the defender's AC"), *map(ruling, SHOT_RULINGS)],
        dodge_shot,
    ),
]
