"""Question 1: light, heavy and paired weapons, and the cliffs at base attack 7 and 14."""

from collections.abc import Iterator

import pandas as pd
from contests import Row
from duels import Changes, clear_rulings, duel, win_rate
from shared import FRESH_SEED, SEED, Review, scenario

import sim

LEVELS = (1, 7, 14)
BUILDS = ("light", "heavy", "one_handed", "paired_light", "paired_long")
Z = 1.96

OFF_HAND = {"rules.two_weapon_base": "1+1"}
NO_PENALTY = {f"fighters.{build}.attack_bonus": 2 for build in ("paired_light", "paired_long")}
SWORDS = ("short sword", "longsword", "greatsword")

# Each with its dice: the mends were picked from among others, so they meet fresh ones.
VARIANTS: dict[str, tuple[Changes, int]] = {
    "as written": ({}, SEED),
    "plain rounds": ({"ruleset": "rounds"}, SEED),
    "no fencing": ({f"weapons.{sword}.parry": "brawl" for sword in SWORDS}, SEED),
    "Power Attack": ({"fighters.heavy.feats": ["Power Attack"]}, SEED),
    "pairs a segment faster": (
        {**OFF_HAND, "durations.two_weapons": 4, "durations.two_weapons_light": 3},
        FRESH_SEED,
    ),
    "mended": ({**OFF_HAND, **NO_PENALTY}, FRESH_SEED),
}


def against_the_rest(matchups: pd.DataFrame, fights: int) -> Iterator[Row]:
    """Each build's mean win rate. A matrix's pairs have dice of their own, so variances add."""
    for build in BUILDS:
        rates = matchups.win_rate[matchups.fighter == build]
        margin = Z * ((rates * (1 - rates)).sum() / fights) ** 0.5 / len(rates)
        mean = rates.mean()
        yield {"build": build, "win_rate": mean, "low": mean - margin, "high": mean + margin}


def balance(review: Review) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Every variant's mean win rates, and the matchups as written."""
    rows, duels = [], []
    for level in LEVELS:
        for variant, (changes, seed) in VARIANTS.items():
            fights = review.fights(5000 if variant in ("as written", "mended") else 1500)
            builds = scenario(f"weapons_{level}", changes)
            matchups = sim.matrix(builds, fights, **review.options(seed)).matchups
            place = {"variant": variant, "bab": level}
            rows += [place | row for row in against_the_rest(matchups, fights)]
            if variant == "as written":
                duels.append(matchups.assign(bab=level))
    columns = ["bab", "fighter", "opponent", "win_rate", "low", "high"]
    return pd.DataFrame(rows), pd.concat(duels)[columns]


def cliff(level: int, build: str = "heavy", changes: Changes | None = None) -> sim.Scenario:
    """Twins with the same attack bonus, of whom only the first has the new blow."""
    behind = {"fighters.b.bab": level - 1}
    return duel(f"weapons_{level}", build, build, {**behind, **(changes or {})})


def cliffs(review: Review) -> Iterator[Row]:
    # Plain rounds give their second and third blows at 6 and 11.
    for level, in_rounds in ((7, 6), (14, 11)):
        rounds = {"ruleset": "rounds", "fighters.a.bab": in_rounds, "fighters.b.bab": in_rounds - 1}
        fights = {
            "heavy": cliff(level),
            "light": cliff(level, "light"),
            "paired_light": cliff(level, "paired_light"),
            "heavy, plain rounds": cliff(level, changes=rounds),
            "heavy, later blows at -10": cliff(level, changes={"rules.iterative_penalty": 10}),
            "+1 attack instead": cliff(
                level, changes={"fighters.b.bab": level, "fighters.a.attack_bonus": 1}
            ),
        }
        for case, fight in fights.items():
            yield {"bab": level, "case": case} | win_rate(review, fight, 20_000, FRESH_SEED)


def draw(review: Review, rates: pd.DataFrame) -> None:
    with review.figure("weapons", panels=3) as axes:
        for ax, variant in zip(axes, ("plain rounds", "as written", "mended"), strict=True):
            for build in BUILDS:
                own = rates[(rates.variant == variant) & (rates.build == build)]
                label = build.replace("_", " ")
                ax.plot(own.bab, 100 * own.win_rate, marker="o", markersize=4, label=label)
                ax.fill_between(own.bab, 100 * own.low, 100 * own.high, alpha=0.2)
            ax.axhline(50, color="grey", linewidth=0.8, linestyle=":")
            ax.set(title=variant.capitalize(), xlabel="base attack", xticks=LEVELS, ylim=(15, 80))
        axes[0].set_ylabel("wins against the other four, %")
        axes[-1].legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))


def make(review: Review) -> None:
    rates, matchups = balance(review)
    review.save_table("weapons", rates)
    review.save_table("weapons_duels", matchups)
    review.save_table("weapons_cliffs", pd.DataFrame(cliffs(review)))
    findings = {
        f"{build} against heavy at {level}": duel(f"weapons_{level}", build, "heavy")
        for build in ("light", "paired_light")
        for level in LEVELS
    } | {f"cliff at {level}": cliff(level) for level in LEVELS[1:]}
    review.save_table("weapons_rulings", clear_rulings(review, findings, 3000))
    draw(review, rates)
