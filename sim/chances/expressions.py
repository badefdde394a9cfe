"""Questions that are written as a roll: 2d6+3, d20+7 vs 15, /rand 5-25 vs 12, T[BF] diff.50."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import partial

from sim import limits
from sim.chances.answer import Answer, Distribution, Figure, chance
from sim.chances.counting import D20, MOST_TOTALS, Totals, lowest_of, totals_of
from sim.chances.inputs import Given, Trial, choice, flag, number
from sim.engine.core.dice import succeeds
from sim.errors import InputError, quoted
from sim.notation.dice import DiceExpression, parse_dice
from sim.notation.percentile import (
    ATTRIBUTES,
    AVERAGE_SCORE,
    DODGE,
    PercentileTest,
    dodge_score,
    parse_test,
)

EXAMPLES = {
    "2d6+3": "The total of some dice",
    "d20+7 vs 15": "A check: the chance to reach a number",
    "d20+7 vs AC 15": "An attack: a natural 1 misses, and a natural 20 hits",
    "d20+7 vs d20+4": "An opposed check",
    "/rand 5-25 vs 12": "A roll of the threshold game",
    "T[BF+BD] diff.50": "A test of the percentile game",
}
TIES = choice("ties", "first", "who wins a tie", ("first", "second", "reroll", "higher bonus"))
SCORES = [number(name, AVERAGE_SCORE, f"the {what} score", 0) for name, what in ATTRIBUTES.items()]
# Beyond this, a count of rolls is too long to read.
FEW_ROLLS = 10**6


def trial_of_roll(text: str) -> Trial:
    """`text` is folded."""
    if re.match(r"t ?\[", text):
        test = parse_test(text)
        return Trial(str(test), EXAMPLES["T[BF+BD] diff.50"], SCORES, partial(percentile, test))
    sides = re.split(r" ?(?:versus|vs\.?|>=) ?", text)
    if len(sides) > 2 or not all(sides):
        raise InputError(f'{quoted(text)} needs one roll on each side of vs: "d20+7 vs 15".')
    roll = parse_roll(sides[0])
    if len(sides) == 1:
        return Trial(text, "The total of a roll", [], partial(total, roll))
    against = parse_roll(re.sub(r"^(?:dc|ac) ?", "", sides[1]))
    if against.pools:
        return Trial(text, "An opposed check", [TIES], partial(opposed, roll, against))
    meaning = "a natural 1 always fails and a natural 20 always succeeds, as in attacks and saves"
    natural = flag("natural", meaning, sides[1].startswith("ac"))
    summary = f"The chance to reach {against.flat}"
    return Trial(text, summary, [natural], partial(check, roll, against.flat))


def parse_roll(text: str) -> DiceExpression:
    if not text.startswith(("/", "rand")):
        return parse_dice(text)
    match = re.fullmatch(r"/?rand ?(?:(\d{1,9}) ?- ?)?(\d{1,9})", text)
    if not match:
        raise InputError(f'{quoted(text)} is not a range. Write "/rand 20" or "/rand 5-25".')
    low, high = int(match[1] or 1), int(match[2])
    if low > high:
        raise InputError(f"{quoted(text)} runs from {low} down to {high}. Put the lower first.")
    if high - low >= MOST_TOTALS or high > limits.HIT_POINTS:
        raise InputError(
            f"{quoted(text)} is over the limit of {MOST_TOTALS:,} numbers, none above "
            f"{limits.HIT_POINTS:,}. Use a smaller range."
        )
    return DiceExpression(((1, high - low + 1),), low - 1)


def extent(roll: DiceExpression, of: str = "total") -> list[Figure]:
    return [
        Figure("mean", f"mean {of}", Fraction(lowest_of(roll) + roll.highest, 2)),
        Figure("min", f"lowest {of}", lowest_of(roll)),
        Figure("max", f"highest {of}", roll.highest),
    ]


def total(roll: DiceExpression, given: Given) -> Answer:
    variance = Fraction(sum(abs(count) * (sides**2 - 1) for count, sides in roll.pools), 12)
    figures = [*extent(roll), Figure("variance", "variance", variance)]
    return Answer(figures, Distribution("total", totals_of(roll).chances()))


def check(roll: DiceExpression, needed: int, given: Given) -> Answer:
    totals = totals_of(roll)
    if not given["natural"]:
        return against_number(roll, totals, needed)
    if roll.pools != ((1, 20),):
        raise given.refuse("natural", "only a single d20 has a natural 1 or 20. Roll d20+N.")
    # The faces that succeed are still the highest ones.
    enough = roll.flat + min(face for face in D20 if succeeds(face, roll.flat, needed))
    answer = against_number(roll, totals, enough)
    if enough != needed:
        always = "20 always succeeds" if enough < needed else "1 always fails"
        answer.notes.append(f"That is because a natural {always}.")
    return answer


def against_number(roll: DiceExpression, totals: Totals, needed: int) -> Answer:
    notes = []
    if totals.rolls <= FEW_ROLLS:
        count = f"{totals.ways_from(needed):,} of the {totals.rolls:,} equally likely rolls"
        notes.append(f"It takes a total of {needed} or more: {count}.")
    return Answer(
        [chance("chance", "chance of success", totals.at_least(needed)), *extent(roll)],
        Distribution("total", totals.chances(), needed),
        notes,
    )


def opposed(first: DiceExpression, second: DiceExpression, given: Given) -> Answer:
    taken_away = tuple((-count, sides) for count, sides in second.pools)
    margin = DiceExpression(first.pools + taken_away, first.flat - second.flat)
    totals = totals_of(margin)
    above = totals.at_least(1)
    tie = totals.at_least(0) - above
    ties = given["ties"]
    if ties == "higher bonus":
        ties = "reroll" if not margin.flat else "first" if margin.flat > 0 else "second"
    if ties == "reroll" and tie == 1:
        raise given.refuse("ties", "these rolls always tie. Use first or second.")
    wins = above / (1 - tie) if ties == "reroll" else above + tie * (ties == "first")
    figures = [
        chance("chance", "chance that the first wins", wins),
        chance("above", "the first rolls higher", above),
        chance("tie", "they tie", tie),
        chance("below", "the second rolls higher", 1 - above - tie),
        *extent(margin, "margin"),
    ]
    note = "A tie is rolled again." if ties == "reroll" else f"A tie goes to the {ties} roll."
    return Answer(figures, Distribution("margin", totals.chances(), int(ties != "first")), [note])


def percentile(test: PercentileTest, given: Given) -> Answer:
    roll = DiceExpression(((1, 100),), test.bonus(given.values))
    # A test must come out above its difficulty.
    answer = against_number(roll, totals_of(roll), test.difficulty + 1)
    figures = [*answer.figures, Figure("bonus", "added to the d100", roll.flat)]
    if any(name == DODGE for _, name in test.terms):
        figures.append(Figure(DODGE, "dodge (ES)", dodge_score(given.values)))
    assumed = [name for name in test.scores_used if name not in given.written]
    notes = [f"Not given, so taken as {AVERAGE_SCORE}: {', '.join(assumed)}."] if assumed else []
    return replace(answer, figures=figures, notes=answer.notes + notes)
