"""Escape Artist: bonds, nets, a grapple, and a tight passage."""

import re
from fractions import Fraction

from sim.chances.answer import Answer, Distribution, Figure, chance
from sim.chances.counting import D20, beating
from sim.chances.inputs import Given, Input, Trial, distance, number
from sim.chances.ladders import TAIL, Rung, never, wait_for
from sim.chances.skills import (
    EDGE,
    Check,
    segments_of,
    skill_bonus,
    skill_inputs,
    synergy,
    synergy_input,
)
from sim.compile.skills import MASTERY
from sim.errors import InputError, quoted, suggest
from sim.notation.wards import BONDS, ROPE_BONUS, parse_bonds

# A net, and the spells that entangle.
NET_DC = 20
PASSAGE_DC = 30
LONGEST_PASSAGE = 50
# Taking 20 is a roll of 20, in the time of twenty tries.
TAKE_TWENTY = 20
KINDS = ("ropes", *BONDS, "net", "entangle", "grapple")
TIMED_AS = {"net": "escape_net", "entangle": "escape_net", "grapple": "escape_grapple"}


def read_bonds(text: str) -> str:
    bonds = "ropes" if text == "rope" else text.replace("_", " ")
    if bonds not in KINDS and not re.fullmatch(r"(ropes? )?\d{1,3}", bonds):
        cure = suggest(bonds, KINDS, f'Use a DC, "ropes 12", or one of: {", ".join(KINDS)}.')
        raise InputError(f"{quoted(text)} is not a kind of bonds. {cure}")
    return bonds


def checks_of(given: Given) -> list[Check]:
    """The checks that it may be faced with, all equally likely: a knot is tied only once."""
    bonds, bonus = given["bonds"], skill_bonus(given, "escape_artist")
    on_ropes = bonus + synergy(given, "use_rope")
    if bonds == "ropes":
        binder = given["opponent"] + synergy(given, "binder_escape_artist") + ROPE_BONUS
        return [Check(on_ropes, face + binder) for face in D20]
    given.forbid("opponent", "against ropes with no stated result, or a grapple")
    if bonds in TIMED_AS:
        return [Check(bonus, NET_DC)]
    dc, ropes = parse_bonds(bonds)
    return [Check(on_ropes if ropes else bonus, dc)]


def tries_until_free(chances: list[Fraction]) -> dict[int, Fraction]:
    left = [(passes, Fraction(1, len(chances))) for passes in chances if passes]
    ever, tries = Fraction(len(left), len(chances)), dict[int, Fraction]()
    while left and sum(share for _, share in left) * TAIL >= ever:
        tries[len(tries) + 1] = sum((passes * share for passes, share in left), Fraction(0))
        left = [(passes, share * (1 - passes)) for passes, share in left]
    return tries


def escape(given: Given) -> Answer:
    bonds = given["bonds"]
    if bonds != "ropes":
        given.forbid("binder_escape_artist", "against ropes with no stated result")
    if bonds == "grapple":
        bonus = skill_bonus(given, "escape_artist")
        chances = [beating(bonus - given["opponent"])]
        details = [Figure("bonus", "bonus in all", bonus)]
    else:
        checks = checks_of(given)
        chances = [check.passes for check in checks]
        details = checks[0].figures[: 1 if bonds == "ropes" else 2]
    unit, each = ("segments", segments_of(TIMED_AS[bonds])) if bonds in TIMED_AS else ("minutes", 1)
    means = [each / passes for passes in chances if passes]
    figures = [chance("chance", "chance at the first try", sum(chances) / Fraction(len(chances)))]
    if bonds == "grapple":
        notes = ["A holder resists, so there is no taking 20. From a pin, a success only loosens."]
    else:
        notes = ["Taking 20 frees it exactly when retrying would, and only if nobody interferes."]
        figures += twenty_figures(Fraction(len(means), len(chances)), unit, each)
    mean = sum(means) / Fraction(len(means)) if means else None
    figures.append(Figure(f"expected_{unit}", f"mean {unit} by retrying, if it can be done", mean))
    times = {each * tries: share for tries, share in tries_until_free(chances).items()}
    rest = "longer" if len(means) == len(chances) else "never, or longer"
    spread = Distribution(f"{unit} to get free", times, rest=rest) if times else never(unit)
    return Answer(figures + details, spread, notes)


def twenty_figures(succeeds: Fraction, unit: str, each: int) -> list[Figure]:
    return [
        chance("take_20", "chance by taking 20", succeeds),
        Figure(f"take_20_{unit}", f"{unit} to take 20", TAKE_TWENTY * each),
    ]


def squeeze(given: Given) -> Answer:
    check, squares = Check(skill_bonus(given, "escape_artist"), given["dc"]), given["length"]
    wait = wait_for([Rung(check.passes)] * squares) if check.passes else None
    figures = [
        chance("chance", "chance with no failure", check.passes**squares),
        *twenty_figures(Fraction(check.passes > 0), "minutes", squares),
        Figure("expected_minutes", "mean minutes by retrying", wait.mean if wait else None),
        *check.figures,
    ]
    times = wait.told("minutes to get through") if wait else never("minutes")
    return Answer(figures, times, ["Each square of 1.5 m takes a check, and each check a minute."])


TRIALS = [
    Trial(
        "escape",
        "Escaping bonds, a net or a grapple, by retrying or by taking 20",
        [
            Input(
                "bonds",
                "ropes",
                f'{", ".join(KINDS)}; a DC; or "ropes 12", with the binder\'s result',
                read_bonds,
            ),
            number("opponent", 0, "the binder's Use Rope bonus, or the holder's grapple bonus"),
            number("binder_escape_artist", 0, f"the binder's ranks: {MASTERY} give it +{EDGE}", 0),
            *skill_inputs("escape_artist"),
            synergy_input("use_rope", "against ropes"),
        ],
        escape,
    ),
    Trial(
        "squeeze",
        "Squeezing through a tight passage",
        [
            distance("length", "1.5 m", "how long it is", 1, LONGEST_PASSAGE),
            number("dc", PASSAGE_DC, "the passage's", 0),
            *skill_inputs("escape_artist"),
        ],
        squeeze,
    ),
]
