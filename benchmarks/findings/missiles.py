"""Question 2: bows, crossbows and throwing weapons, against a swordsman and against each other."""

from collections.abc import Iterator, Sequence

import pandas as pd
from contests import Row
from duels import Changes, clear_rulings, duel, effect, sheet
from shared import FRESH_SEED, Review

import sim

LEVELS = (1, 7)
WEAPONS = ("bow", "light_crossbow", "heavy_crossbow", "repeater", "javelin", "shuriken")
USE_STRENGTH = ("bow", "javelin", "shuriken")
STRENGTH_BONUS = {1: 3, 7: 5}

APPROACHES = (30, 45, 60, 90, 120)
STAND_OFFS = (3, 9, 18, 30, 60)

SLOW_THROWS = {"durations.throw": 2, "rules.thrown_needs_draw": False}
QUICK_RELOADS = {"durations.reload_light": 2, "durations.reload_heavy": 3}


def missile(roster: str, weapon: str) -> Row:
    """The changes that give side a that sheet's missile, and its tactics."""
    return {f"fighters.a.{key}": sheet(roster, weapon)[key] for key in ("ranged", "tactics")}


def openings(review: Review) -> Iterator[Row]:
    """What shooting first adds to a swordsman's chances. Its tactics were picked on other dice."""
    for level in LEVELS:
        for weapon in WEAPONS:
            roster = f"missiles_{level}"
            for metres in APPROACHES:
                before = duel(roster, "sword_alone", "attacker", {"field.distance": f"{metres} m"})
                place = {"bab": level, "weapon": weapon, "metres": metres}
                yield place | effect(review, before, missile(roster, weapon), 3000, FRESH_SEED)


def point_blank(review: Review) -> Iterator[Row]:
    """What one shot costs within a charge, where the sheets' own tactics do not shoot."""
    for level in LEVELS:
        roster = f"missiles_{level}"
        before = duel(roster, "sword_alone", "attacker", {"field.distance": "9 m"})
        for weapon in WEAPONS:
            shot = missile(roster, weapon) | {"fighters.a.tactics.1": "shoot if segment = 0"}
            yield {"bab": level, "weapon": weapon} | effect(review, before, shot, 3000)


def stand_off(level: int, weapon: str, changes: Changes) -> sim.Scenario:
    """It and a bow shoot at each other, and neither can close in."""
    rooted = {f"fighters.{side}.tactics": ["shoot"] for side in "ab"}
    return duel(f"missiles_{level}", weapon, "bow", {**rooted, **changes})


def variants(level: int, weapon: str) -> dict[str, Changes]:
    weak = {
        f"fighters.{side}.damage_bonus": -STRENGTH_BONUS[level]
        for side, name in (("a", weapon), ("b", "bow"))
        if name in USE_STRENGTH
    }
    found: dict[str, Changes] = {"as written": {}, "Strength 10": weak}
    if weapon.endswith("crossbow"):
        found["mended"] = QUICK_RELOADS
        found["mended, Strength 10"] = QUICK_RELOADS | weak
    if weapon == "javelin":
        quick_draw = {"fighters.a.feats": ["Quick Draw"]}
        found["Quick Draw"] = quick_draw
        found["mended, Quick Draw"] = SLOW_THROWS | quick_draw
    return found


def by_distance(review: Review, fight: sim.Scenario, metres: Sequence[int]) -> pd.DataFrame:
    vary = {"field.distance": [f"{own} m" for own in metres]}
    points = sim.sweep(fight, review.fights(2000), vary=vary, **review.options(FRESH_SEED)).points
    return points[points.side == "a"].assign(metres=metres)[["metres", "win_rate", "low", "high"]]


def stand_offs(review: Review) -> pd.DataFrame:
    tables = {
        (variant, level, weapon): by_distance(review, stand_off(level, weapon, changes), STAND_OFFS)
        for level in LEVELS
        for weapon in WEAPONS[1:]
        for variant, changes in variants(level, weapon).items()
    }
    names = ["variant", "bab", "weapon"]
    return pd.concat(tables, names=names).reset_index(names)


def draw(review: Review, gains: pd.DataFrame) -> None:
    with review.figure("missiles", panels=2) as axes:
        for ax, level in zip(axes, LEVELS, strict=True):
            for weapon in WEAPONS:
                own = gains[(gains.bab == level) & (gains.weapon == weapon)]
                label = weapon.replace("_", " ")
                ax.plot(own.metres, 100 * own.difference, marker="o", markersize=4, label=label)
                ax.fill_between(own.metres, 100 * own.low, 100 * own.high, alpha=0.15)
            ax.axhline(0, color="grey", linewidth=0.8, linestyle=":")
            ax.set(title=f"Base attack {level}", xticks=APPROACHES, ylim=(-6, 22))
            ax.set_xlabel("metres that the attacker must cross")
        axes[0].set_ylabel("points gained by shooting first")
        axes[-1].legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))


def make(review: Review) -> None:
    gains = pd.DataFrame(openings(review))
    review.save_table("missiles_openings", gains)
    review.save_table("missiles_point_blank", pd.DataFrame(point_blank(review)))
    review.save_table("missiles_stand_offs", stand_offs(review))
    findings = {
        f"{weapon} against bow at {level}": stand_off(level, weapon, {})
        for weapon in ("heavy_crossbow", "javelin")
        for level in LEVELS
    }
    findings["bow against attacker at 7, from 120 m"] = duel(
        "missiles_7", "bow", "attacker", {"field.distance": "120 m"}
    )
    review.save_table("missiles_rulings", clear_rulings(review, findings, 2000))
    draw(review, gains)
