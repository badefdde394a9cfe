"""Duels between the sheets of a roster, as rows of a table. Every figure is for side a."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import pandas as pd
from shared import SEED, Review, scenario

import sim

Changes = Mapping[str, Any]
Row = dict[str, Any]


@cache
def sheet(roster: str, name: str) -> Mapping[str, Any]:
    return dict(scenario(roster).to_dict()["fighters"][name])


def duel(roster: str, a: str, b: str, changes: Changes | None = None) -> sim.Scenario:
    """Two sheets of a roster, or one twice, as the fighters and the sides a and b."""
    fighters = {side: {**sheet(roster, name), "side": side} for side, name in (("a", a), ("b", b))}
    return sim.load({"fighters": fighters}, set=dict(changes or {}))


def win_rate(review: Review, fight: sim.Scenario, fights: int, seed: int = SEED) -> Row:
    rates = sim.run(fight, review.fights(fights), **review.options(seed)).win_rates
    return dict(rates[rates.side == "a"].iloc[0][["win_rate", "low", "high"]])


def effect(
    review: Review, fight: sim.Scenario, change: Changes, fights: int, seed: int = SEED
) -> Row:
    """What a change does, on the same dice."""
    study = sim.compare(fight, review.fights(fights), change=dict(change), **review.options(seed))
    return dict(study.sides[study.sides.side == "a"].iloc[0].drop("side"))


def other_rulings(review: Review, fights: Mapping[str, sim.Scenario], each: int) -> pd.DataFrame:
    """For each named fight, every ruling that clearly moves the win rate."""
    columns = ["key", "value", "before", "after", "difference", "low", "high", "reverses"]
    tables = {}
    for finding, fight in fights.items():
        study = sim.rulings(fight, review.fights(each), side="a", **review.options())
        clear = study.tables()["rulings"].query("side == 'a' and (low > 0 or high < 0)")
        tables[finding] = clear[columns]
    return pd.concat(tables, names=["finding"]).reset_index("finding")
