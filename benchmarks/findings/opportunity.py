"""Question 4: what opportunity attacks are worth, and whether a manoeuvre is worth its time."""

from collections.abc import Iterator
from functools import cache, partial

import pandas as pd
from contests import Row
from duels import Changes, clear_rulings, duel, effect, sheet, win_rate
from shared import FRESH_SEED, Review, scenario

import sim

LEVELS = (1, 7, 14)
# Pathfinder adds a weapon's bonuses to the manoeuvres that are made with it, and a ring to CMD.
ARMED_CMB = {1: 5, 7: 15, 14: 29}
CMD = {1: 16, 7: 25, 14: 36}
BODY = ("bab", "hp", "ac", "touch_ac", "flat_footed_ac", "strength", "melee")
WITH_WEAPON = ("trip", "disarm", "sunder weapon", "sunder armour")

# Each order, and when repeating it could do any good. A twin has nothing to steal.
MANOEUVRES = {
    "disarm": "target.armed",
    "trip": "not target.prone",
    "dirty trick": "not target.blinded",
    "sunder weapon": "target.armed",
    "overrun": "not target.prone",
    "grapple": "",
    "bull rush": "",
    "sunder armour": "",
    "drag": "",
    "reposition": "",
}
# The two charges land in segment 2.
ONCE = "segment = 2"
LINE = "fighters.trickster.tactics.3"

NO_OPPORTUNITY = {"rules.opportunity_attacks": "off"}

# Default play picks up its weapon, or stands up, under the foe's nose. These may serve it better.
FIGHTS_ON = ["strike", "step and strike", "charge", "approach"]
REPLIES = {
    "disarm": {"steps away first": ["step away if disarmed and threatened", *FIGHTS_ON]},
    "trip": {"stays prone": FIGHTS_ON},
    "overrun": {"stays prone": FIGHTS_ON},
}
DURATIONS = {"sunder armour": "sunder_object"}


def trickery(level: int, order: str, when: str, trained: bool) -> sim.Scenario:
    """The twins at a level, of whom the trickster gives that order when the condition holds."""
    body = sheet(f"weapons_{level}", "heavy")
    changes = {f"fighters.foe.{key}": body[key] for key in BODY}
    changes |= {"fighters.foe.cmd": CMD[level], LINE: f"{order} if {when}"}
    if order in WITH_WEAPON:
        changes["fighters.trickster.cmb"] = ARMED_CMB[level]
    if trained:
        manoeuvre = "sunder" if order.startswith("sunder") else order
        changes["fighters.trickster.feats"] = [f"Improved {manoeuvre.title()}"]
    return scenario("manoeuvres", changes)


def habit(level: int, order: str, trained: bool = True) -> sim.Scenario:
    return trickery(level, order, MANOEUVRES[order], trained)


def answered(fight: sim.Scenario, order: str, reply: str) -> sim.Scenario:
    tactics = REPLIES.get(order, {}).get(reply)
    return fight.with_changes({"fighters.foe.tactics": tactics}) if tactics else fight


def contest(review: Review, level: int, order: str, trained: bool, changes: Changes) -> Row:
    """The plan that does best against its best reply, measured on dice that picked neither."""
    plans = {"once": ONCE} | ({"always": MANOEUVRES[order]} if MANOEUVRES[order] else {})
    replies = ["default play", *REPLIES.get(order, {})]
    fights: dict[tuple[str, str], sim.Scenario] = {}
    for plan, when in plans.items():
        fight = trickery(level, order, when, trained).with_changes(dict(changes))
        fights |= {(plan, reply): answered(fight, order, reply) for reply in replies}

    @cache
    def score(plan: str, reply: str) -> float:
        return win_rate(review, fights[plan, reply], 1500)["win_rate"] if len(fights) > 1 else 0

    answers = {plan: min(replies, key=partial(score, plan)) for plan in plans}
    plan, reply = max(answers.items(), key=lambda pair: score(*pair))
    return {"plan": plan, "reply": reply} | win_rate(review, fights[plan, reply], 3000, FRESH_SEED)


def manoeuvres(review: Review) -> Iterator[Row]:
    for level in LEVELS:
        for order in MANOEUVRES:
            action = DURATIONS.get(order, order.replace(" ", "_"))
            cases: dict[str, tuple[bool, Changes]] = {
                "untrained": (False, {}),
                "Improved feat": (True, {}),
                "Improved feat, 1 segment": (True, {f"durations.{action}": 1}),
            }
            for case, (trained, changes) in cases.items():
                place = {"bab": level, "manoeuvre": order, "case": case}
                yield place | contest(review, level, order, trained, changes)


def careless_foes(review: Review) -> Iterator[Row]:
    for level in LEVELS:
        yield {"bab": level} | win_rate(review, habit(level, "disarm"), 3000)


def encounters() -> dict[str, sim.Scenario]:
    def pair(a: str, b: str, foes: int = 0) -> sim.Scenario:
        return duel("opportunity", a, b, {"fighters.b.count": foes} if foes else {})

    glaive = {"fighters.a.melee": "+1 glaive +15 (1d10+11/x3)"}
    return {
        "glaive with Combat Reflexes against 3 goblins": pair("quick_pikeman", "goblins"),
        "glaive against 3 goblins": pair("pikeman", "goblins"),
        "glaive against sword": pair("pikeman", "swordsman"),
        "glaive against sword, level 7": duel("weapons_7", "heavy", "heavy", glaive),
        "ogre against 3 swords": pair("ogre", "swordsman", 3),
        "sword against a thrower who stands still": pair("swordsman", "thrower"),
        "sword against an archer who steps away": pair("swordsman", "archer"),
        "sword against a mage who steps away": pair("swordsman", "mage"),
        "sword against sword": pair("swordsman", "swordsman"),
        "Improved Trip against sword, level 7": habit(7, "trip"),
        "untrained trip against sword, level 7": habit(7, "trip", trained=False),
    }


def worth(review: Review) -> Iterator[Row]:
    for name, fight in encounters().items():
        ruled = {"rules.opportunity_attacks": "per_round"}
        yield {"fight": name} | effect(review, fight.with_changes(NO_OPPORTUNITY), ruled, 5000)


def draw(review: Review, rates: pd.DataFrame) -> None:
    with review.figure("manoeuvres", panels=3, height=3.4) as axes:
        for ax, level in zip(axes, LEVELS, strict=True):
            for label, own in rates[rates.bab == level].groupby("case", sort=False):
                spread = [100 * (own.win_rate - own.low), 100 * (own.high - own.win_rate)]
                places = range(len(own))
                ax.errorbar(100 * own.win_rate, places, xerr=spread, fmt="o", ms=4, label=label)
            ax.axvline(50, color="grey", linewidth=0.8, linestyle=":")
            ax.set(title=f"Base attack {level}", xlabel="wins against its twin, %", xlim=(10, 100))
            ax.set_yticks(places, list(MANOEUVRES) if ax is axes[0] else [""] * len(places))
            ax.invert_yaxis()
        axes[-1].legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))


def make(review: Review) -> None:
    review.save_table("opportunity", pd.DataFrame(worth(review)))
    rates = pd.DataFrame(manoeuvres(review))
    review.save_table("manoeuvres", rates)
    review.save_table("manoeuvres_careless_foe", pd.DataFrame(careless_foes(review)))
    findings = {
        "glaive against sword": duel("opportunity", "pikeman", "swordsman"),
        "Improved Disarm at 7": answered(habit(7, "disarm"), "disarm", "steps away first"),
        "Improved Trip at 7": habit(7, "trip"),
        "untrained disarm at 7": trickery(7, "disarm", ONCE, trained=False),
    }
    review.save_table("opportunity_rulings", clear_rulings(review, findings, 2000))
    draw(review, rates)
