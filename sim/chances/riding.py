"""Ride: each task, and spurring round after round."""

from collections import defaultdict
from fractions import Fraction

from sim.chances.answer import Answer, Distribution, Figure, Table, chance, in_order, mean_of
from sim.chances.balancing import MEAN_D6
from sim.chances.inputs import Given, Trial, choice, flag, number
from sim.chances.skills import ARMOUR_PENALTY, EDGE, Check, skill_bonus, skill_inputs
from sim.compile.skills import RIDING_PENALTY
from sim.engine.combat import saddle

# The DC of each, and what a failure means.
TASKS = {
    "guide with knees": (saddle.KNEES_DC, "one hand is on the reins"),
    "stay in saddle": (saddle.STAY_DC, "thrown"),
    "fight with mount": (saddle.FIGHT_DC, "only the rider attacks"),
    "cover": (saddle.COVER_DC, "no cover"),
    "soft fall": (saddle.SOFT_FALL_DC, "thrown"),
    "leap": (saddle.LEAP_DC, "thrown"),
    "spur": (saddle.SPUR_DC, "no faster"),
    "control": (saddle.CONTROL_DC, "the round is lost"),
    "mount quickly": (saddle.QUICK_MOUNT_DC, "it takes a move"),
}
MOST_SPURRING = 20
RIDER = [
    *skill_inputs("ride"),
    flag("no_saddle", f"-{RIDING_PENALTY}"),
    flag("unsuited_mount", f"-{RIDING_PENALTY}"),
]


def ride_bonus(given: Given) -> int:
    handicaps: int = given["no_saddle"] + given["unsuited_mount"]
    return skill_bonus(given, "ride") - RIDING_PENALTY * handicaps


def check_of(given: Given, task: str) -> Check:
    bonus = ride_bonus(given)
    if task == "stay in saddle":
        bonus += EDGE * given["military_saddle"]
    if task == "mount quickly":
        bonus -= given["armour_penalty"]
    return Check(bonus, TASKS[task][0])


def outcomes_of(given: Given, task: str) -> dict[str, Fraction]:
    passes, failure = check_of(given, task).passes, TASKS[task][1]
    if task == "control" and given["war_trained"]:
        passes = Fraction(1)
    if task == "mount quickly" and given["tall_mount"]:
        passes = Fraction(0)
    if task != "leap" or given["obstacle"] is None:
        return {"success": passes, failure: 1 - passes}
    clears = Check(min(ride_bonus(given), given["jump"]), given["obstacle"]).passes
    return {"success": passes * clears, "stops short": passes * (1 - clears), failure: 1 - passes}


def task_figures(given: Given, task: str, label: str = "chance") -> list[Figure]:
    outcomes = outcomes_of(given, task)
    return [
        chance("chance", label, outcomes["success"]),
        Figure("expected_damage", "mean damage", outcomes.get("thrown", 0) * MEAN_D6),
        *check_of(given, task).figures,
    ]


def ride(given: Given) -> Answer:
    if given["no_saddle"] and given["military_saddle"]:
        raise given.refuse("military_saddle", "it cannot go with no_saddle. Leave out one.")
    if given["obstacle"] is None:
        given.forbid("jump", "with an obstacle")
    task = given["task"]
    return Answer(
        task_figures(given, task, f"chance ({task})"),
        Distribution(task, outcomes_of(given, task)),
        table=Table("Every task", [task_figures(given, own) for own in TASKS], "task", list(TASKS)),
    )


def spur(given: Given) -> Answer:
    check, rounds = Check(ride_bonus(given), saddle.SPUR_DC), given["rounds"]
    # By (what the next success would cost, the damage so far). A failure ends the doubling.
    states = {(1, 0): Fraction(1)}
    for _ in range(rounds):
        before, states = states, defaultdict(Fraction)
        for (cost, damage), share in before.items():
            states[2 * cost, damage + cost] += share * check.passes
            states[1, damage] += share * (1 - check.passes)
    damages: dict[int, Fraction] = defaultdict(Fraction)
    for (_, damage), share in states.items():
        damages[damage] += share
    figures = [
        Figure("damage", "cost to the mount, round by round", [2**past for past in range(rounds)]),
        Figure("total_damage", "in all, if every check passes", 2**rounds - 1),
        Figure("expected_damage", "mean damage", mean_of(damages)),
        chance("chance", "chance of each check", check.passes),
        chance("every_round", "every check passes", check.passes**rounds),
        *check.figures,
    ]
    note = "A success gives 3 m of speed for a round. After a failure, the cost starts again at 1."
    return Answer(figures, Distribution("damage to the mount", in_order(damages)), [note])


TRIALS = [
    Trial(
        "ride",
        "The tasks of Ride",
        [
            choice("task", "stay in saddle", "which", TASKS),
            *RIDER,
            flag("military_saddle", f"+{EDGE} to stay in the saddle"),
            ARMOUR_PENALTY,
            flag("war_trained", "the mount needs no controlling"),
            flag("tall_mount", "two sizes larger than its rider, who cannot mount it quickly"),
            number("obstacle", None, "the Jump DC of what a leap must clear", 0),
            number("jump", 0, "the mount's Jump bonus; a leap uses the lower of that and Ride"),
        ],
        ride,
    ),
    Trial(
        "spur",
        "Spurring a mount, round after round",
        [number("rounds", 4, "how many in a row", 1, MOST_SPURRING), *RIDER],
        spur,
    ),
]
