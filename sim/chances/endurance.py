"""A forced march, and keeping up a trot, a run or a sprint."""

from collections import defaultdict
from fractions import Fraction

from sim import content
from sim.chances.answer import Answer, Distribution, Figure, Table, chance, in_order, mean_of
from sim.chances.counting import totals_of
from sim.chances.inputs import Given, Trial, choice, flag, number
from sim.chances.skills import Check
from sim.engine.combat.checks import ability_bonus
from sim.engine.core import gaits
from sim.notation.dice import DiceExpression

LONGEST_MARCH = 48
ENDURANCE_BONUS = content.skill_bonuses("endurance")["Endurance"]
HIGHEST_BONUS = 100
RUNNER = [
    number("constitution", 10, "the ability score", 1, HIGHEST_BONUS),
    number("bonus", 0, "added to the Constitution bonus", -HIGHEST_BONUS, HIGHEST_BONUS),
    flag("endurance", f"the feat: +{ENDURANCE_BONUS} to the checks"),
]


def constitution_bonus(given: Given) -> int:
    bonus: int = given["bonus"]
    return ability_bonus(given["constitution"]) + bonus


def check_of(given: Given, gait: int, earlier: int) -> Check:
    bonus = constitution_bonus(given) + ENDURANCE_BONUS * given["endurance"]
    return Check(bonus, gaits.FIRST_DC[gait] + earlier * gaits.DC_A_TRY[gait])


def march(given: Given) -> Answer:
    at_ease = gaits.rounds_at_ease(gaits.WALK, constitution_bonus(given)) // gaits.HOUR
    failures, rows = {0: Fraction(1)}, []
    for earlier in range(given["hours"] - at_ease):
        check = check_of(given, gaits.WALK, earlier)
        before, failures = failures, defaultdict(Fraction)
        for count, share in before.items():
            failures[count] += share * check.passes
            failures[count + 1] += share * (1 - check.passes)
        rows.append([
            Figure("hour", "hour", at_ease + earlier + 1),
            Figure("dc", "DC", check.dc),
            chance("check", "passes", check.passes),
            chance("chance", "not yet fatigued", failures[0]),
        ])  # fmt: skip
    damages: dict[int, Fraction] = defaultdict(Fraction)
    for count, share in failures.items():
        totals = totals_of(DiceExpression(((count, 6),)))
        for damage, ways in totals.ways.items():
            damages[damage] += share * ways / totals.rolls
    figures = [
        chance("chance", "chance to end it unfatigued", failures[0]),
        Figure("expected_failures", "mean failed checks", mean_of(failures)),
        Figure("expected_damage", "mean nonlethal damage", mean_of(damages)),
    ]
    return Answer(
        figures,
        Distribution("nonlethal damage", in_order(damages)),
        [f"Each hour past {at_ease} takes a check. A failure deals 1d6 and fatigues; it walks on."],
        Table("Hour by hour", rows) if rows else None,
    )


def rounds_kept_up(given: Given, gait: int) -> dict[int, Fraction]:
    bonus = constitution_bonus(given)
    if gait == gaits.SPRINT and bonus < 0:
        return {0: Fraction(1)}
    at_ease, going = max(gaits.rounds_at_ease(gait, bonus), 0), Fraction(1)
    lasts: dict[int, Fraction] = {}
    # The DC rises with each try, so this ends.
    while going:
        passed = len(lasts)
        passes = check_of(given, gait, passed).passes
        lasts[at_ease + passed * gaits.TIME_BOUGHT[gait]] = going * (1 - passes)
        going *= passes
    return in_order(lasts)


def running(given: Given) -> Answer:
    gait = gaits.GAITS.index(given["gait"])
    unit, rounds = ("rounds", 1) if gait == gaits.SPRINT else ("minutes", gaits.MINUTE)
    given.forbid(
        *(("minutes", "for a trot or a run") if rounds == 1 else ("rounds", "for a sprint"))
    )
    lasts = {time // rounds: share for time, share in rounds_kept_up(given, gait).items()}
    figures = [
        Figure(f"expected_{unit}", f"mean {unit} of {given['gait']}", mean_of(lasts)),
        Figure("min", f"{unit} for certain", min(lasts)),
        Figure("max", f"{unit} at the very most", max(lasts)),
        Figure("rest_minutes", "minutes of rest after", gaits.REST[gait] // gaits.MINUTE),
    ]
    if (goal := given[unit]) is not None:
        holds = sum((share for time, share in lasts.items() if time >= goal), Fraction(0))
        figures.insert(0, chance("chance", f"chance to last {goal:,} {unit}", holds))
    notes = ["It goes on until it fails a check."]
    if gait == gaits.TROT:
        notes.append("That failure fatigues it, and deals 1d6 nonlethal damage.")
    if gait == gaits.SPRINT and constitution_bonus(given) < 0:
        notes = ["With a negative Constitution bonus, it cannot sprint."]
    return Answer(figures, Distribution(f"{unit} kept up", lasts, goal), notes)


TRIALS = [
    Trial(
        "march",
        "A forced march",
        [number("hours", 12, "of walking without a rest", 1, LONGEST_MARCH), *RUNNER],
        march,
    ),
    Trial(
        "running",
        "How long a trot, a run or a sprint can be kept up",
        [
            choice("gait", "run", "which", gaits.GAITS[gaits.TROT :]),
            number("minutes", None, "for the chance to trot or run that long", 1, 100_000),
            number("rounds", None, "for the chance to sprint that long", 1, 100_000),
            *RUNNER,
        ],
        running,
    ),
]
