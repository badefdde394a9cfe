"""The threshold game outside a fight: healing wounds, and ordering and taming an animal."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, prod

from sim.chances.answer import Answer, Distribution, Figure, Table, chance
from sim.chances.counting import reaching
from sim.chances.inputs import Given, Input, Trial, choice, number, ruling
from sim.chances.ladders import TAIL, Rung, mean_tries, tries_by_rung, wait_for
from sim.compile.games.threshold.skills import BONUSES
from sim.engine.rulesets.threshold import animals, terms
from sim.errors import InputError, quoted
from sim.scenario.rulings import resolve_rulings

GRADES = terms.GRADES[terms.LIGHT :]
CARE = [terms.care_threshold(grade) for grade in range(terms.LIGHT, terms.CRITICAL + 1)]
MOST_WOUNDS = 8
ORDERS = {
    **dict.fromkeys(("simple", "heel", "seek", "play", "track", "follow"), animals.SIMPLE_ORDER),
    **dict.fromkeys(
        ("complex", "attack", "fetch", "guard", "protect", "carry"), animals.COMPLEX_ORDER
    ),
    "bolting": animals.BOLTING_MOUNT,
    "fear": animals.FEAR,
}
# The threshold to leave each stage. The text leaves the fourth without a name.
STAGES = {"hostile": 20, "wary": 20, "circumspect": 15, "neutral": 15, "friendly": 10}
# How many of each grade, from light to critical.
Wounds = tuple[int, ...]


def roller(skill: str) -> list[Input]:
    return [
        number("rank", 0, f"in {skill}, from 0 to 3", 0, len(BONUSES) - 1),
        ruling("rank_roll"),
    ]


def faces_of(given: Given) -> range:
    bonus = BONUSES[given["rank"]]
    rules = terms.Terms(resolve_rulings({"rank_roll": given["rank_roll"]}))
    return range(rules.lowest(bonus), bonus + 21)


def one_roll(given: Given, threshold: int, label: str) -> Answer:
    faces = faces_of(given)
    passes = reaching(threshold, faces)
    figures = [
        chance("chance", label, passes),
        Figure("expected_tries", "mean tries", 1 / passes),
        Figure("threshold", "threshold", threshold),
    ]
    rolls = dict.fromkeys(faces, Fraction(1, len(faces)))
    return Answer(figures, Distribution("roll", rolls, threshold))


def order(given: Given) -> Answer:
    return one_roll(given, ORDERS[given["order"]], "chance that it obeys")


def first_aid(given: Given) -> Answer:
    threshold = terms.first_aid_threshold(terms.GRADES.index(given["wound"]))
    return one_roll(given, threshold, "chance of success")


def taming(given: Given) -> Answer:
    start, rungs = given["stage"] - 1, list[Rung]()
    for threshold in STAGES.values():
        passes = reaching(threshold, faces_of(given))
        # Nothing is below the first stage.
        rungs.append(Rung(passes, 1 - passes if rungs else Fraction(0)))
    wait = wait_for(rungs, start)
    figures = [
        Figure("expected_days", "mean days", wait.mean),
        Figure("median_days", "median days", wait.median),
        Figure("min", "fewest days", len(rungs) - start),
    ]
    rows = [
        [
            Figure("threshold", "threshold", threshold),
            chance("chance", "chance to go up", rung.up),
            Figure("expected_days", "mean days to the next, with setbacks", days),
        ]
        for threshold, rung, days in zip(STAGES.values(), rungs, tries_by_rung(rungs), strict=True)
    ]
    names = [f"{place} {name}" for place, name in enumerate(STAGES, 1)]
    note = "One try a day. A failure drops a stage, and at the sixth the animal is tame."
    return Answer(figures, wait.told("days"), [note], Table("By stage", rows, "stage", names))


def read_wounds(text: str) -> Wounds:
    counts: Counter[str] = Counter()
    for part in re.split(r" ?[+,] ?", text):
        match = re.fullmatch(rf"(\d{{1,3}})? ?({'|'.join(GRADES)})", part)
        if not match:
            raise InputError(
                f"{quoted(part)} is not a wound. Use light, serious or critical, "
                'as in "critical + 2 light".'
            )
        counts[match[2]] += int(match[1] or 1)
    if not 1 <= counts.total() <= MOST_WOUNDS:
        raise InputError(
            f"that is {counts.total()} wounds. Use from 1 to the limit of {MOST_WOUNDS}."
        )
    return tuple(counts[grade] for grade in GRADES)


def mean_days_together(wounds: Wounds, chances: list[Fraction]) -> Fraction:
    """Until the last is healed, when every wound has its own roll each day."""

    @cache
    def days_from(state: Wounds) -> Fraction:
        if not any(state):
            return Fraction(0)
        stays, later = Fraction(0), Fraction(1)
        for eased in product(*(range(count + 1) for count in state)):
            share: Fraction = prod(map(exactly, eased, state, chances), start=Fraction(1))
            # A wound that eases leaves its grade for the one below.
            after = tuple(
                count - out + come
                for count, out, come in zip(state, eased, (*eased[1:], 0), strict=True)
            )
            if any(eased):
                later += share * days_from(after)
            else:
                stays = share
        return later / (1 - stays)

    return days_from(wounds)


def exactly(successes: int, tries: int, each: Fraction) -> Fraction:
    return comb(tries, successes) * each**successes * (1 - each) ** (tries - successes)


def days_together(wounds: Wounds, chances: list[Fraction]) -> dict[int, Fraction]:
    # The chance that a wound of each grade has healed by the day reached.
    healed, done, days = [Fraction(0)] * len(GRADES), Fraction(0), {}
    day = 0
    while (1 - done) * TAIL >= 1:
        day += 1
        healed = [
            eases * below + (1 - eases) * own
            for eases, own, below in zip(chances, healed, [Fraction(1), *healed], strict=False)
        ]
        before, done = done, prod(map(pow, healed, wounds), start=Fraction(1))
        if done > before:
            days[day] = done - before
    return days


def healing(given: Given) -> Answer:
    wounds, chances = given["wounds"], [reaching(needed, faces_of(given)) for needed in CARE]
    if given["care"] == "certain":
        chances = [Fraction(1)] * len(CARE)
    ladders = [[Rung(share) for share in chances[: grade + 1]] for grade in range(len(GRADES))]
    if given["care_order"] == "in_turn":
        rungs = [rung for own, count in zip(ladders, wounds, strict=True) for rung in own * count]
        mean, days = mean_tries(rungs), wait_for(rungs).told("days")
    else:
        mean = mean_days_together(wounds, chances)
        days = Distribution("days", days_together(wounds, chances), rest="longer")
    rows = [
        [
            Figure("threshold", "threshold", needed),
            chance("chance", "eases in a day", share),
            Figure("expected_days", "mean days to heal", mean_tries(ladder)),
        ]
        for needed, share, ladder in zip(CARE, chances, ladders, strict=True)
    ]
    figures = [
        Figure("expected_days", "mean days of care", mean),
        Figure("min", "fewest days", min(days.chances)),
    ]
    notes = [
        "A success lowers a wound by a grade. Poison and disease heal so too, given their cure."
    ]
    return Answer(figures, days, notes, Table("One wound", rows, "wound", GRADES))


TRIALS = [
    Trial(
        "healing",
        "The days of care that wounds need, in the threshold game",
        [
            Input(
                "wounds", "critical", 'such as "critical + 2 light"', read_wounds, keeps_text=True
            ),
            *roller("Medicine"),
            ruling("care"),
            ruling("care_order"),
        ],
        healing,
    ),
    Trial(
        "first_aid",
        "First aid for a wound, in the threshold game",
        [choice("wound", "serious", "its grade", GRADES), *roller("Medicine")],
        first_aid,
    ),
    Trial(
        "order",
        "Giving an animal an order, or mastering its bolting or its fear",
        [choice("order", "simple", "which", ORDERS), *roller("Handling")],
        order,
    ),
    Trial(
        "taming",
        "Taming an animal: the days that it takes",
        [
            *roller("Handling"),
            number("stage", 1, "where it starts, from 1 (hostile) to 5 (friendly)", 1, len(STAGES)),
        ],
        taming,
    ),
]
