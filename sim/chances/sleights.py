"""Sleight of Hand: picking a pocket, palming a coin, and hiding a weapon."""

from collections import defaultdict
from fractions import Fraction

from sim.chances.answer import Answer, Distribution, Figure, chance, pass_or_fail
from sim.chances.counting import D20, reaching
from sim.chances.inputs import Given, Trial, choice, flag, number
from sim.chances.skills import EDGE, TRAINED, Check, is_trained, skill_bonus, skill_inputs
from sim.compile.simple_actions import QUICK_THEFT_PENALTY
from sim.engine.actions.spoiling import PICK_POCKET_DC, SECOND_TRY

PALM_DC = 10
HIGHEST_UNTRAINED_DC = 10
SEARCH_BONUS = 4
HIDING_BONUSES = {"light weapon": 0, "dagger": 2, "tiny": 4}
MOST_TRIES = 20
MOST_WATCHERS = 100
# By (whether it is done, whether it is noticed).
OUTCOMES = {
    (True, False): "done, unnoticed",
    (True, True): "done, but noticed",
    (False, False): "failed, unnoticed",
    (False, True): "failed, and noticed",
}
Outcomes = dict[tuple[bool, bool], Fraction]
HAND = skill_inputs("sleight_of_hand")
QUICKLY = flag("quickly", f"as a free action, at -{QUICK_THEFT_PENALTY}")


def hand_bonus(given: Given) -> int:
    penalty = QUICK_THEFT_PENALTY if given["quickly"] else 0
    return skill_bonus(given, "sleight_of_hand") - penalty


def one_try(given: Given, dc: int) -> Outcomes:
    """One roll meets both the DC and the watcher, who notices on a tie."""
    bonus, watcher = hand_bonus(given), given["perception"]
    possible = is_trained(given) or dc <= HIGHEST_UNTRAINED_DC
    outcomes = dict.fromkeys(OUTCOMES, Fraction(0))
    for face in D20:
        done = possible and face + bonus >= dc
        noticed = Fraction(0) if watcher is None else reaching(face + bonus - watcher)
        outcomes[done, True] += noticed / 20
        outcomes[done, False] += (1 - noticed) / 20
    return outcomes


def then(before: Outcomes, retry: Outcomes) -> Outcomes:
    """Those who have failed try again. What was once noticed stays so."""
    after: Outcomes = defaultdict(Fraction)
    for (done, noticed), share in before.items():
        if done:
            after[done, noticed] += share
            continue
        for (done_now, noticed_now), own in retry.items():
            after[done_now, noticed or noticed_now] += share * own
    return after


def answer_of(given: Given, outcomes: Outcomes, dc: int) -> Answer:
    figures = [
        chance("chance", "chance to do it", outcomes[True, False] + outcomes[True, True]),
        chance("unnoticed", "chance to do it unnoticed", outcomes[True, False]),
        chance("noticed", "chance to be noticed", outcomes[True, True] + outcomes[False, True]),
        *Check(hand_bonus(given), dc).figures,
    ]
    named = {words: outcomes[key] for key, words in OUTCOMES.items()}
    barred = not is_trained(given) and dc > HIGHEST_UNTRAINED_DC
    notes = [f"Untrained, it cannot pass a DC above {HIGHEST_UNTRAINED_DC}."] if barred else []
    return Answer(figures, Distribution("how it ends", named), notes)


def pick_pocket(given: Given) -> Answer:
    dc = PICK_POCKET_DC + SECOND_TRY * given["second_try"]
    outcomes, retry = one_try(given, dc), one_try(given, PICK_POCKET_DC + SECOND_TRY)
    for _ in range(given["tries"] - 1):
        outcomes = then(outcomes, retry)
    return answer_of(given, outcomes, dc)


def palm(given: Given) -> Answer:
    dc = PALM_DC + SECOND_TRY * given["second_try"]
    return answer_of(given, one_try(given, dc), dc)


def hide_weapon(given: Given) -> Answer:
    bonus = skill_bonus(given, "sleight_of_hand") + HIDING_BONUSES[given["object"]]
    bonus += EDGE * given["cloak"]
    watcher = given["perception"] + SEARCH_BONUS * given["searched"]
    # It is hidden once, and every watcher rolls against that result.
    missed = [(1 - reaching(face + bonus - watcher)) ** given["watchers"] for face in D20]
    hidden = sum(missed, Fraction(0)) / 20
    figures = [
        chance("chance", "chance that it stays hidden", hidden),
        Figure("bonus", "bonus in all", bonus),
        Figure("against", "each watcher's bonus", watcher),
    ]
    return Answer(figures, pass_or_fail(hidden, "hidden", "found"), ["A watcher wins a tie."])


TRIALS = [
    Trial(
        "pick_pocket",
        "Taking a small thing from someone, and being noticed or not",
        [
            *HAND,
            TRAINED,
            number("perception", 0, "the victim's bonus to notice"),
            QUICKLY,
            number("tries", 1, f"the most; each retry has +{SECOND_TRY} to its DC", 1, MOST_TRIES),
            flag("second_try", "this victim has been tried before"),
        ],
        pick_pocket,
    ),
    Trial(
        "palm",
        "Palming a coin, or making one vanish",
        [
            *HAND,
            TRAINED,
            number("perception", None, "the bonus of one who watches closely"),
            QUICKLY,
            flag("second_try", f"the watcher saw an earlier try: +{SECOND_TRY} to the DC"),
        ],
        palm,
    ),
    Trial(
        "hide_weapon",
        "Hiding a weapon or a small thing on oneself",
        [
            choice("object", "light weapon", "+0, +2 or +4", HIDING_BONUSES),
            flag("cloak", f"heavy or loose clothes: +{EDGE}"),
            *HAND,
            number("perception", 0, "a watcher's bonus to spot, or to search"),
            flag("searched", f"they search it, at +{SEARCH_BONUS}"),
            number("watchers", 1, "how many", 1, MOST_WATCHERS),
        ],
        hide_weapon,
    ),
]
