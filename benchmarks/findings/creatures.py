"""Question 7: published creatures, from plain rounds to segments.

The stat blocks are Paizo's Pathfinder Reference Document, by way of devonjones/PSRD-Data, under the
Open Game License. They are not shipped: PSRD_CREATURES names the file.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from contests import Changes, Row, other_rulings, played, score
from matplotlib.axes import Axes
from shared import BLUE, FRESH_SEED, ORANGE, SEED, Review

import sim

Sheets = dict[str, Changes]

FIGHTS, RESAMPLES = 200, 1_000
PEERS, TRIALS = 4, 200
# The last is the ruling that matters most to creatures.
RULES: dict[str, Changes] = {
    "rounds": {"ruleset": "rounds"},
    "house": {},
    "single": {"rules.natural_attacks": "single"},
}
# What may be left out of a creature and leave it much the same in a duel on dry land.
MINOR = re.compile(
    r"any auras|the feat|immunity to|its (swim|burrow|weakness|other way)|\w+ traits"
    r"|[+-]\d+ vs\.|rock (catching|throwing)"
)
# The file lists no spells or auras, so their users are named. The slug lives by its spit.
MAGICAL_TYPES = ("outsider", "fey", "dragon")
MAGICAL = (
    "Blink Dog", "Cyclops", "Giant, Taiga", "Soulbound Doll", "Spriggan (Large Size)", "Troglodyte",
    "Slug, Giant",
)  # fmt: skip
SLOWEST_FEET = 20
QUICK_SHARE = 8
MOVERS = 4


def make(review: Review) -> None:
    file = os.environ.get("PSRD_CREATURES")
    if not file:
        print("creatures: skipped, since PSRD_CREATURES does not name a file of stat blocks")
        return
    chosen = brawlers(Path(file))[:: QUICK_SHARE if review.quick else 1]
    # Default play throws when it should charge, which would pass for an effect of the rules.
    sheets = {own["name"]: without(own["sheet"], "ranged") for own in chosen}
    rated = pd.Series({own["name"]: own["cr"] for own in chosen})
    holds = {rules: best_holds(review, sheets, rated, rules) for rules in ("rounds", "house")}
    holds["single"] = holds["house"]
    matrices = {
        rules: sim.matrix(
            roster(sheets | holds[rules], rules),
            review.fights(FIGHTS),
            **review.options(FRESH_SEED),
        )
        for rules in RULES
    }
    table = ratings(rated, matrices)
    review.save_table("creatures_ratings", table.round(2).reset_index(names="creature"))
    review.save_table("creatures_fit", pd.DataFrame(fits(table, review.fights(RESAMPLES))))
    review.save_table("creatures_rulings", pd.DataFrame(rulings(review, table, matrices)))
    draw(review, table)


def brawlers(file: Path) -> list[Row]:
    """The monsters of the two Bestiaries whose main powers are all simulated."""
    creatures = sim.bestiary(file, cr="1..12").to_dict()["creatures"]
    sources = pd.read_csv(file, usecols=["name", "source"])
    monsters = set(sources.name[sources.source.str.startswith("Bestiary")]) - set(MAGICAL)
    return [own for own in creatures if own["name"] in monsters and is_whole(own)]


def is_whole(creature: Row) -> bool:
    walks = not any("land speed" in note for note in creature["derived"])
    return bool(
        creature["melee"]
        and creature["attacks_whole"]
        and creature["type"] not in MAGICAL_TYPES
        and all(MINOR.match(note) for note in creature["left_out"])
        and walks
        and int(creature["sheet"]["speed"].split()[0]) >= SLOWEST_FEET
    )


def without(sheet: Changes, key: str) -> Changes:
    return {own: value for own, value in sheet.items() if own != key}


def roster(sheets: Sheets, rules: str) -> sim.Scenario:
    """The first is on side a, and the rest on side b."""
    fighters = {
        name: {**sheet, "side": "b" if place else "a"}
        for place, (name, sheet) in enumerate(sheets.items())
    }
    return sim.load({"fighters": fighters}, set=RULES[rules])


def best_holds(review: Review, sheets: Sheets, rated: "pd.Series[float]", rules: str) -> Sheets:
    """Each grabber, with the use of its hold that does best against others of its CR.

    Default play keeps every hold and never pins, which is far worse in rounds than in segments.
    """
    found = {}
    for name in (own for own, sheet in sheets.items() if "grab" in sheet["melee"]):
        nearest = (rated.drop(name) - rated[name]).abs().nsmallest(PEERS).index
        peers = {peer: sheets[peer] for peer in nearest}
        usual = sim.check(roster({name: sheets[name], **peers}, rules))["fighters"][name]["tactics"]
        plays = (usual, ["pin", *usual], [line for line in usual if "grapple" not in line])
        choices = [{**sheets[name], "tactics": lines} for lines in plays]
        scores = [
            sum(
                score(review, roster({name: own, peer: sheets[peer]}, rules), "a", TRIALS)
                for peer in peers
            )
            for own in choices
        ]
        found[name] = choices[scores.index(max(scores))]
    return found


def ratings(rated: "pd.Series[float]", matrices: dict[str, sim.Matrix]) -> pd.DataFrame:
    """The rulesets' scales differ, so a gain is in the CR that each one's line gives a rating."""
    table = rated.to_frame("cr")
    margins = {}
    for rules, matrix in matrices.items():
        own = matrix.ratings.astype({"fighter": str}).set_index("fighter")
        table[rules] = own.rating
        slope, intercept = np.polyfit(table.cr, table[rules], 1)
        table[f"{rules}_cr"] = (own.rating - intercept) / slope
        margins[rules] = (own.high - own.rating) / slope
    table["gain"] = table.house_cr - table.rounds_cr
    # Each matrix's intervals hold all at once, and so also for the creatures that move most.
    margin = np.hypot(margins["house"], margins["rounds"])
    table["low"], table["high"] = table.gain - margin, table.gain + margin
    return table.sort_values("gain", ascending=False)


def movers(table: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([table.head(MOVERS), table.tail(MOVERS)]).drop_duplicates()


def rulings(review: Review, table: pd.DataFrame, matrices: dict[str, sim.Matrix]) -> Iterator[Row]:
    """Each of those who move most, against its nearest match in rounds of those who move least."""
    steady = table[table.gain.abs() <= table.gain.abs().median()]
    for name, rating in movers(table).rounds.items():
        peer = (steady.rounds.drop(name, errors="ignore") - rating).abs().idxmin()
        before, after = (matrices[own].duel(str(name), str(peer)) for own in ("rounds", "house"))
        in_rounds = played(review, before, "a", 2_000)["win_rate"]
        for row in other_rulings(review, after, "a", 2_000):
            yield {"creature": name, "against": peer, "in_rounds": in_rounds, **row}


def fit(table: pd.DataFrame) -> dict[tuple[str, str], float]:
    found = {}
    for rules in RULES:
        slope, intercept = np.polyfit(table.cr, table[rules], 1)
        errors = table[rules] - slope * table.cr - intercept
        found[rules, "explained"] = 1 - errors.var() / table[rules].var()
        found[rules, "rating for each CR"] = slope
        found[rules, "usual error in CR"] = errors.std() / slope
    for rules in ("house", "single"):
        change = found[rules, "explained"] - found["rounds", "explained"]
        found[f"{rules} - rounds", "explained"] = change
    return found


def fits(table: pd.DataFrame, resamples: int) -> Iterator[Row]:
    """The intervals come from drawing the creatures again, which matters more than the dice."""
    lots = np.random.default_rng(SEED)
    samples = (table.sample(frac=1, replace=True, random_state=lots) for _ in range(resamples))
    # A quick run's handful can be drawn all of one CR, which has no line.
    drawn = pd.DataFrame(fit(own) for own in samples if own.cr.nunique() > 1)
    for (rules, measure), value in fit(table).items():
        low, high = drawn[rules, measure].quantile([0.025, 0.975])
        yield {"rules": rules, "measure": measure, "value": value, "low": low, "high": high}


def draw(review: Review, table: pd.DataFrame) -> None:
    with review.figure("creatures", panels=2, height=3.6) as (left, right):
        for rules, colour, shift in (("rounds", ORANGE, -0.1), ("house", BLUE, 0.1)):
            left.plot(table.cr + shift, table[rules], "o", color=colour, markersize=4, label=rules)
        left.set(xlabel="Challenge rating", ylabel="Rating", title=f"{len(table)} creatures")
        left.legend(frameon=False)
        draw_gains(right, pd.concat([table.head(6), table.tail(6)]).drop_duplicates()[::-1])


def draw_gains(ax: Axes, table: pd.DataFrame) -> None:
    names = [f"{name} (CR {cr:g})" for name, cr in table.cr.items()]
    colours = [BLUE if gain > 0 else ORANGE for gain in table.gain]
    ax.barh(names, table.gain, xerr=table.high - table.gain, color=colours)
    ax.set(xlabel="Steps of CR, with 95% intervals", title="From rounds to the house rules")
