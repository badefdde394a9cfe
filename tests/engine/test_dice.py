import numpy as np
import pytest

from sim.engine.core.dice import Dice, Stream

N = 20_000


def rolls(seed=1, owner="a", copy=0, purpose="attack", sides=20, fights=range(N), nth=0):
    """The nth roll of a stream, in each of some fights."""
    dice = Dice(seed)
    stream = Stream(dice, owner, copy, purpose)
    faces = []
    for fight in fights:
        dice.begin(fight)
        faces.append([stream.roll(sides) for _ in range(nth + 1)][-1])
    return np.array(faces)


def assert_uniform(values, cells):
    """Chi-squared within four standard deviations: too even is as wrong as too uneven."""
    counts = np.bincount(values, minlength=cells)
    assert len(counts) == cells
    expected = len(values) / cells
    chi_squared = ((counts - expected) ** 2 / expected).sum()
    assert abs(chi_squared - (cells - 1)) < 4 * np.sqrt(2 * (cells - 1))


@pytest.mark.parametrize("sides", [6, 20, 100, 1000])
def test_faces_are_uniform_across_fights_and_within_one(sides):
    assert_uniform(rolls(sides=sides) - 1, sides)
    dice = Dice(2)
    stream = Stream(dice, "a", 0, "damage")
    dice.begin(0)
    assert_uniform([stream.roll(sides) - 1 for _ in range(N)], sides)


@pytest.mark.parametrize(
    "other",
    [
        {"seed": 2},
        {"owner": "b"},
        {"copy": 1},
        {"purpose": "defence"},
        {"nth": 1},
        {"nth": 2},
        {"fights": range(1, N + 1)},
        {"fights": range(2**32, 2**32 + N)},
    ],
)
def test_streams_are_independent(other):
    assert_uniform((rolls() - 1) * 20 + rolls(**other) - 1, 400)


def test_a_fight_replays_from_its_number_whatever_came_before():
    assert list(rolls(fights=[7, 3, 7, 7])) == list(rolls(fights=range(8))[[7, 3, 7, 7]])
