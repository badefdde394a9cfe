"""Ratings, the Nash mixture, dominance, cycles and outliers, on made-up win rates."""

import math

import numpy as np
import pytest

from sim.batch.intervals import Estimate
from sim.studies.matrix.costs import trend_of
from sim.studies.matrix.ratings import nash_of, ratings_of
from sim.studies.matrix.record import Record, cycles, dominators

# Each beats the next, by 0.2, 0.3 and 0.1 over a half.
RING = np.array([[0, 0.7, 0.4], [0.3, 0, 0.8], [0.6, 0.2, 0]])


def expected(rates, fights):
    return Record(np.array(rates) * fights, fights)


def sampled(rates, fights, dice):
    wins = np.triu(dice.binomial(fights, rates), 1)
    losses = np.triu(dice.binomial(fights - wins, np.minimum(rates.T / (1 - rates), 1)), 1)
    return Record((wins + losses.T).astype(float), fights)


def test_odds_of_three_to_one_are_elos_191_less_the_share_counted_as_drawn():
    first, second = ratings_of(expected([[0, 0.75], [0.25, 0]], 1000))
    assert first.value - second.value == pytest.approx(400 * math.log10(0.7475 / 0.2525))
    assert first.value == -second.value


def test_one_who_always_wins_has_a_finite_rating_that_more_fights_do_not_move():
    ladder = np.triu(np.ones((40, 40)), 1)
    few, many = (np.array(ratings_of(expected(ladder, fights))) for fights in (1, 10**6))
    assert np.isfinite(few).all()
    assert (np.diff(few[:, 0]) < 0).all()
    assert few[:, 0] == pytest.approx(many[:, 0])
    assert (many[:, 1] < many[:, 2]).all()


@pytest.mark.parametrize(("spread", "drawn", "most"), [(1, 0, 0.985), (1, 0.3, 0.985), (5, 0, 1)])
def test_all_the_ratings_intervals_hold_95_times_in_100(spread, drawn, most):
    dice = np.random.default_rng(1)
    # Matchups have a say of their own, so Bradley and Terry's model is not true of them.
    strengths, quirks = dice.normal(0, spread, 8), np.triu(dice.normal(0, 1, (8, 8)), 1)
    rates = (1 - drawn) / (1 + np.exp(strengths - strengths[:, None] + quirks - quirks.T))
    np.fill_diagonal(rates, 0)
    truth = [own.value for own in ratings_of(expected(rates, 400))]
    found = np.array([ratings_of(sampled(rates, 400, dice)) for _ in range(400)])
    assert 0.92 <= ((found[..., 1] <= truth) & (truth <= found[..., 2])).all(axis=1).mean() <= most


def test_the_nash_mixture_of_a_ring_goes_by_the_opposite_edges_and_leaves_out_the_weak():
    rates = np.pad(RING, (0, 1))
    rates[:3, 3], rates[3, :3] = 0.9, 0.1
    mixture = nash_of(expected(rates, 2000), 1)
    assert [own.value for own in mixture] == pytest.approx([3 / 6, 1 / 6, 2 / 6, 0])
    assert all(0.02 < own.high - own.low < 0.1 for own in mixture[:3])
    assert mixture[3].high == 0


def test_equals_show_no_cycle_and_no_dominance_19_times_in_20():
    dice, rates = np.random.default_rng(1), 0.5 * (1 - np.eye(10))
    records = [sampled(rates, 5000, dice) for _ in range(200)]
    assert np.mean([own.beats.any() for own in records]) <= 0.08
    assert not any(cycles(own) for own in records)
    assert np.mean([any(dominators(own)) for own in records]) <= 0.05


def test_a_cycle_is_named_only_when_every_link_is_clear():
    assert cycles(expected(RING, 1000)) == [[0, 1, 2]]
    assert cycles(expected(RING, 50)) == []


def test_a_ring_of_four_is_found_though_it_holds_no_ring_of_three():
    step = np.roll(np.eye(4), 1, axis=1)
    assert cycles(expected(0.5 * (1 - np.eye(4)) + 0.3 * (step - step.T), 1000)) == [[0, 1, 2, 3]]


@pytest.mark.parametrize(
    ("against_third", "fights", "dominated"),
    [(0.6, 5000, True), (0.8, 5000, True), (0.8, 100, False), (0.83, 10**5, False)],
)
def test_a_build_with_a_better_matchup_of_its_own_is_not_dominated(
    against_third, fights, dominated
):
    rates = [[0, 0.9, 0.8], [0.1, 0, against_third], [0.2, 1 - against_third, 0]]
    assert dominators(expected(rates, fights))[1] == [0] * dominated


def test_an_outlier_neither_drags_the_line_nor_is_named_on_thin_evidence():
    costs = {f"c{place}": 1 + place // 2 for place in range(12)}
    ratings = {name: 200 * cost + 20 * (-1) ** int(name[1:]) for name, cost in costs.items()}
    ratings["c0"] += 900

    def trend(margin):
        rated = {name: Estimate(own, own - margin, own + margin) for name, own in ratings.items()}
        return trend_of("cr", costs, rated)

    assert trend(10)["slope"] == pytest.approx(200, abs=10)
    assert [own["name"] for own in trend(10)["outliers"]] == ["c0"]
    assert trend(900)["outliers"] == []
