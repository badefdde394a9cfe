"""What the questions measure: a win rate, a gain, the best of some choices, the other rulings."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from shared import FRESH_SEED, SEED, Review

import sim

Changes = dict[str, Any]
Row = dict[str, Any]

# The greatsword fighter of weapons_1, 7 and 14.toml, and the same at 20. Other levels lie between.
LEVELS = (1, 7, 14, 20)
FIGHTER = {
    "hp": (12, 60, 123, 180),
    "ac": (17, 23, 29, 35),
    "touch_ac": (12, 13, 15, 17),
    "strength": (16, 20, 24, 28),
    "attack": (5, 15, 29, 40),
    "damage": (4, 11, 20, 26),
}


def at_level(level: int, figures: tuple[int, ...]) -> int:
    return round(float(np.interp(level, LEVELS, figures)))


def attack_line(weapon: str, level: int) -> str:
    attack, damage = (at_level(level, FIGHTER[key]) for key in ("attack", "damage"))
    return f"{weapon} +{attack} (2d6+{damage}/19-20)"


def foe_of_level(level: int) -> Changes:
    """The changes that give the sheet `foe`, and any that is from it, another level."""
    keys: Changes = {
        key: at_level(level, FIGHTER[key]) for key in ("hp", "ac", "touch_ac", "strength")
    }
    keys |= {"bab": level, "flat_footed_ac": keys["ac"] - 2}
    keys |= {"melee": attack_line("greatsword", level)}
    return {f"fighters.foe.{key}": value for key, value in keys.items()}


def played(
    review: Review, fight: sim.Scenario, side: str, fights: int, seed: int = FRESH_SEED
) -> Row:
    """A side's win rate with its interval, the draws, and the mean length."""
    summary = sim.run(fight, review.fights(fights), **review.options(seed)).to_dict()
    own = summary["sides"][side]
    rate = {key: own[key] for key in ("win_rate", "low", "high")}
    return {**rate, "draws": summary["draw_rate"]["rate"], "segments": summary["segments"]["mean"]}


def score(review: Review, fight: sim.Scenario, side: str, fights: int) -> float:
    """On the dice that choose, with a draw as half a win."""
    row = played(review, fight, side, fights, SEED)
    return float(row["win_rate"] + row["draws"] / 2)


def best(
    review: Review, fight: sim.Scenario, choices: Mapping[str, Changes], side: str, fights: int
) -> str:
    """The name of the choice that serves a side best; of equals, the first."""
    return max(
        choices, key=lambda name: score(review, fight.with_changes(choices[name]), side, fights)
    )


def gain(
    review: Review,
    fight: sim.Scenario,
    change: Mapping[str, Any],
    side: str,
    fights: int,
    seed: int = FRESH_SEED,
) -> Row:
    """What a change does for a side, on the same dice."""
    found = sim.compare(fight, review.fights(fights), change=dict(change), **review.options(seed))
    return dict(found.to_dict()["sides"][side])


def other_rulings(
    review: Review, fight: sim.Scenario, side: str, fights: int, seed: int = FRESH_SEED
) -> list[Row]:
    """The side's win rate under each ruling that touches the fight."""
    found = sim.rulings(fight, review.fights(fights), side=side, **review.options(seed))
    table = found.tables()["rulings"]
    columns = ["key", "value", "before", "after", "difference", "low", "high", "reverses"]
    return [dict(row) for _, row in table.loc[table.side == side, columns].iterrows()]
