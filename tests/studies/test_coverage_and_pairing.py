"""A quick form of benchmarks/intervals.py. tests/batch/test_statistics.py covers `--precision`."""

from pathlib import Path

import numpy as np
import pytest

import sim
from sim.batch.lab import Lab
from sim.batch.settings import Settings

CASES = Path(__file__).parent.parent / "cases"
REPEATS, FIGHTS = 400, 100
# Three standard errors of a share of 95%.
SLACK = 3 * (0.95 * 0.05 / REPEATS) ** 0.5


def coverage(estimates, truth):
    return np.mean([own["low"] <= truth <= own["high"] for own in estimates])


@pytest.fixture(scope="module")
def repeats():
    """light_against_heavy.toml, and its form in effect_at_start.toml, each time on other dice."""
    lab = Lab(sim.load(CASES / "light_against_heavy.toml"), Settings(FIGHTS, seed=1, workers=1))
    variants = [lab.variant(), lab.variant({"rules.effect_timing": "start"})]
    return [lab.play(variants, lab.fresh(FIGHTS), [(0, 1)]) for _ in range(REPEATS)]


def test_batches_cover_the_exact_odds_95_times_in_100(repeats):
    batches = [found.outcomes[0].figures() for found in repeats]
    assert abs(coverage([own["sides"]["a"] for own in batches], 0.47841) - 0.95) < SLACK
    assert abs(coverage([own["segments"] for own in batches], 19.868) - 0.95) < SLACK


def test_paired_differences_cover_the_exact_difference_95_times_in_100(repeats):
    differences = [found.pairings[0].figures("a") for found in repeats]
    assert abs(coverage(differences, 0.44923 - 0.47841) - 0.95) < SLACK


def test_verify_covers_the_exact_odds_where_it_stops():
    bounds = {"side": "a", "win_rate": ["60%", "100%"]}
    duel = sim.load(CASES / "first_blood.toml", set={"expect": [bounds]})
    checks = [sim.verify(duel, seed=seed, workers=1).to_dict()["checks"][0] for seed in range(40)]
    assert len({check["fights"] for check in checks}) > 3
    assert coverage(checks, 5 / 7) >= 0.95


@pytest.mark.parametrize("case", ["light_against_heavy", "fencer_against_halberd"])
@pytest.mark.parametrize(("key", "more"), [("attack_bonus", 1), ("hp", 5)])
def test_shared_dice_need_a_third_of_the_fights_or_fewer(case, key, more):
    duel = sim.load(CASES / f"{case}.toml")
    change = {f"fighters.a.{key}": duel.to_dict()["fighters"]["a"][key] + more}
    assert sim.compare(duel, 3_000, change=change, seed=1, workers=1).to_dict()["pairing_gain"] >= 3


def test_the_stated_gain_is_that_of_the_spread_between_repeats(repeats):
    rates = np.array([[own.wins("a") for own in found.outcomes] for found in repeats])
    seen = rates.var(axis=0).sum() / np.diff(rates).var()
    change = {"rules.effect_timing": "start"}
    stated = sim.compare(
        CASES / "light_against_heavy.toml", 5_000, change=change, seed=2, workers=1
    )
    assert stated.to_dict()["pairing_gain"] == pytest.approx(seen, rel=0.3)
