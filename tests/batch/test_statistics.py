import numpy as np
import pytest

import sim
from sim.batch import intervals, precision
from sim.batch.sums import Moments

TRIALS = 2_000
# Four standard errors of a coverage measured in that many trials.
SLACK = 4 * (0.95 * 0.05 / TRIALS) ** 0.5


def moments(values, wholes=None):
    wholes = values * 0 if wholes is None else wholes
    return Moments(int(values.sum()), int((values**2).sum()), int((values * wholes).sum()))


def coverage(estimates, truth):
    return np.mean([low <= truth <= high for _, low, high in estimates])


@pytest.mark.parametrize(
    ("count", "trials", "low", "high"),
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_wilson_gives_newcombes_published_values(count, trials, low, high):
    assert intervals.rate_of(count, trials)[1:] == pytest.approx((low, high), abs=5e-5)


@pytest.mark.parametrize(
    ("freedom", "t"), [(1, 12.706), (2, 4.303), (3, 3.182), (10, 2.228), (100, 1.984)]
)
def test_students_t_against_the_tables(freedom, t):
    assert intervals.student_t(freedom) == pytest.approx(t, rel=0.002)


def test_means_shares_and_fractions_cover_95_percent():
    random, fights = np.random.default_rng(1), 300
    means, shares, fractions = [], [], []
    for _ in range(TRIALS):
        whole = random.geometric(0.1, fights)
        part = random.binomial(whole, 0.3)
        # The four of a group mostly live or die together.
        alive = random.binomial(4, random.choice([0.05, 0.95], fights))
        means.append(intervals.mean_of(moments(whole), fights))
        shares.append(intervals.share_of(moments(part, whole), moments(whole), fights))
        fractions.append(intervals.fraction_of(moments(alive), fights, 4))
    # Their allowance for rare events makes them a little wide in so few fights.
    for estimates, truth in ((means, 10), (shares, 0.3), (fractions, 0.5)):
        assert 0.95 - SLACK < coverage(estimates, truth) < 0.98


@pytest.mark.parametrize("truth", [0.5, 0.8, 0.97])
def test_the_stopping_rule_keeps_its_coverage_and_its_width(truth):
    random, wanted = np.random.default_rng(2), 0.01
    pilot = len(precision.pilot_range(wanted))
    estimates = []
    for wins in random.binomial(pilot, truth, TRIALS):
        fights = precision.fights_after_pilot([wins, pilot - wins], pilot, wanted)
        estimates.append(intervals.rate_of(random.binomial(fights, truth), fights))
    assert abs(coverage(estimates, truth) - 0.95) < SLACK
    assert np.mean([high - low <= 2 * wanted for _, low, high in estimates]) > 0.99


def test_real_batches_stopped_by_precision_cover_the_exact_odds(root):
    scenario = sim.load(root / "tests/cases/first_blood.toml")
    sides = [
        sim.run(scenario, precision="5%", seed=seed).to_dict()["sides"]["a"] for seed in range(300)
    ]
    assert all(side["high"] - side["low"] <= 0.1 for side in sides)
    assert np.mean([side["low"] <= 5 / 7 <= side["high"] for side in sides]) > 0.95 - 4 * 0.0126


def test_a_lopsided_fight_stops_sooner_and_is_the_batch_of_that_many_fights():
    even, lopsided = (
        sim.duel("Ogre", foe, precision=0.01, seed=1).to_dict() for foe in ("Ogre", "Wolf")
    )
    assert lopsided["fights"] < even["fights"] / 4
    assert (
        sim.duel("Ogre", "Wolf", lopsided["fights"], seed=1).to_dict()["sides"] == lopsided["sides"]
    )


def test_a_misleading_pilot_is_made_good(monkeypatch):
    monkeypatch.setattr(precision, "fights_after_pilot", lambda *_: 10)
    assert sim.duel("Ogre", "Ogre", precision="2%", seed=1).to_dict()["precision"]["reached"]


def test_a_cap_on_the_fights_is_kept_and_the_miss_is_told():
    batch = sim.duel("Ogre", "Ogre", 100, precision="0.5%")
    assert (batch.to_dict()["fights"], batch.to_dict()["precision"]["reached"]) == (100, False)
    assert "was not reached" in str(batch)
