"""Appraise: how far an estimate strays from the true price."""

from collections import defaultdict
from fractions import Fraction

from sim.chances.answer import Answer, Distribution, Figure, chance, in_order, mean_of
from sim.chances.counting import totals_of
from sim.chances.inputs import Given, Trial, choice, flag, number
from sim.chances.skills import TRAINED, Check, is_trained, skill_bonus, skill_inputs
from sim.notation.dice import parse_dice

DCS = {"common": 12, "rare": 15, "exotic": 20}
AIDS = {
    "magnifying_glass": (2, "for a small or detailed thing"),
    "scale": (2, "for a thing that is valued by weight"),
    "dwarf": (2, "for a thing of stone or metal"),
    "raven_familiar": (3, "always"),
}
# In tenths of the true price.
GUESS = "2d6+3"
TRUE_PRICE = 100
CLOSE = 20


def estimates_of(given: Given, passes: Fraction) -> dict[int, Fraction]:
    """In per cent of the true price. The rest of the time it has no idea."""
    common = given["item"] == "common"
    if is_trained(given):
        knows, guesses = passes, (1 - passes) * common
    else:
        knows, guesses = passes * common, passes * (not common)
    estimates: dict[int, Fraction] = defaultdict(Fraction, {TRUE_PRICE: knows})
    totals = totals_of(parse_dice(GUESS))
    for tenths, ways in totals.ways.items():
        estimates[10 * tenths] += guesses * ways / totals.rolls
    return in_order(estimates)


def appraise(given: Given) -> Answer:
    bonus = skill_bonus(given, "appraise") + sum(by for aid, (by, _) in AIDS.items() if given[aid])
    check = Check(bonus, DCS[given["item"]] if given["dc"] is None else given["dc"])
    estimates = estimates_of(given, check.passes)
    errors: dict[int, Fraction] = defaultdict(Fraction)
    for estimate, share in estimates.items():
        errors[abs(estimate - TRUE_PRICE)] += share
    close = sum((share for error, share in errors.items() if error <= CLOSE), Fraction(0))
    figures = [
        chance("chance", "chance to pass the check", check.passes),
        chance("right", "the estimate is right", errors.get(0, Fraction(0))),
        chance("close", f"it is within {CLOSE}%", close),
        chance("no_idea", "no estimate at all", 1 - sum(estimates.values(), Fraction(0))),
        Figure("mean", "mean estimate, %", mean_of(estimates) if estimates else None),
        Figure("min", "lowest estimate, %", min(estimates, default=None)),
        Figure("max", "highest estimate, %", max(estimates, default=None)),
        Figure("mean_error", "mean error, %", mean_of(errors) if errors else None),
        *check.figures,
    ]
    spread = Distribution(
        "estimate, in % of the price", estimates or {"no idea": 1}, rest="no idea"
    )
    return Answer(figures, spread, ["It takes a minute. A second try gives the same estimate."])


TRIALS = [
    Trial(
        "appraise",
        "Appraising a thing: the spread of the estimate",
        [
            choice("item", "common", "DC 12, 15 or 20", DCS),
            number("dc", None, "in place of the item's", 0),
            *skill_inputs("appraise"),
            TRAINED,
            *(flag(aid, f"+{by}, {when}") for aid, (by, when) in AIDS.items()),
        ],
        appraise,
    )
]
