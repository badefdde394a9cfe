"""Duels between the sheets of a roster, as rows of a table. Every figure is for side a."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import pandas as pd
from contests import Row, gain, other_rulings, played
from shared import SEED, Review, scenario

import sim

Changes = Mapping[str, Any]


@cache
def sheet(roster: str, name: str) -> Mapping[str, Any]:
    return dict(scenario(roster).to_dict()["fighters"][name])


def duel(roster: str, a: str, b: str, changes: Changes | None = None) -> sim.Scenario:
    """Two sheets of a roster, or one twice, as the fighters and the sides a and b."""
    fighters = {side: {**sheet(roster, name), "side": side} for side, name in (("a", a), ("b", b))}
    return sim.load({"fighters": fighters}, set=dict(changes or {}))


def win_rate(review: Review, fight: sim.Scenario, fights: int, seed: int = SEED) -> Row:
    row = played(review, fight, "a", fights, seed)
    return {key: row[key] for key in ("win_rate", "low", "high")}


def effect(
    review: Review, fight: sim.Scenario, change: Changes, fights: int, seed: int = SEED
) -> Row:
    return gain(review, fight, change, "a", fights, seed)


def clear_rulings(review: Review, fights: Mapping[str, sim.Scenario], each: int) -> pd.DataFrame:
    """For each named fight, every ruling that clearly moves the win rate."""
    return pd.DataFrame(
        {"finding": finding, **row}
        for finding, fight in fights.items()
        for row in other_rulings(review, fight, "a", each, SEED)
        if row["low"] > 0 or row["high"] < 0
    )
