"""Sampled duels against exact odds: those stated in tests/cases, and an independent oracle's."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import sim
from sim.batch.notice import COMPILED

from exact import Duellist, Rulings, exact_duel

CASES = sorted((Path(__file__).parent.parent / "cases").glob("*.toml"))
FIGHTS = 200_000 if COMPILED else 3_000


def stated(case):
    a, _, length = map(float, re.findall(r"\d+\.\d+", case.read_text().splitlines()[0]))
    return a, length


def assert_within_four_standard_errors(scenario, win_rate, length):
    summary = sim.run(scenario, FIGHTS, seed=2026, workers=1).to_dict()
    error = (win_rate * (1 - win_rate) / FIGHTS) ** 0.5
    assert abs(summary["sides"]["a"]["win_rate"] - win_rate) < 4 * error
    assert abs(summary["sides"]["b"]["win_rate"] - (1 - win_rate)) < 4 * error
    segments = summary["segments"]
    assert abs(segments["mean"] - length) < 4 * (segments["high"] - segments["mean"]) / 1.96


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_cases(case):
    assert_within_four_standard_errors(case, *stated(case))


FENCER = Duellist(20, 13, 3, 6, 2, threat=18, skill="fencing", defence=3)
HALBERDIER = Duellist(20, 13, 3, 10, 2, multiplier=3, skill="polearm", defence=3)
BASE = CASES[0].with_name("fencer_against_halberd.toml")


def test_the_oracle_gives_the_stated_odds():
    win_rate, length = exact_duel(FENCER, HALBERDIER)
    assert (round(win_rate, 5), round(length, 3)) == stated(BASE)


@pytest.mark.parametrize(
    ("rules", "a", "b", "changes"),
    [
        ({"defence_declared": "after_hit"}, {}, {}, {}),
        ({"defence_cost": 0}, {}, {}, {}),
        ({"defence_cost": 2}, {}, {}, {}),
        ({"critical_basis": "dice", "guard_cap": 2}, {}, {}, {}),
        ({"guard_cap": 1}, {"lands": (2, 4)}, {"dr": 2}, {"a.bab": 7, "b.dr": 2}),
        ({"iterative_penalty": 0, "guard_cap": 3}, {}, {"lands": (2, 3, 4)}, {"b.bab": 14}),
        ({"guard_cap": 2}, {"skill": "dodge", "defence": 2}, {}, {"a.defence": "dodge"}),
    ],
)
def test_other_rulings_against_the_oracle(rules, a, b, changes):
    changes = {f"fighters.{path}": value for path, value in changes.items()}
    scenario = sim.load(BASE).with_changes({"rules": rules, **changes})
    odds = exact_duel(replace(FENCER, **a), replace(HALBERDIER, **b), Rulings(**rules))
    assert_within_four_standard_errors(scenario, *odds)
