"""What the engine does for speed alone changes no fight."""

import pytest
from hypothesis import given

import sim
from sim.engine import clock
from sim.engine.state.crowd import form_crowds
from sim.engine.state.tally import Counter
from sim.loading.scenario import blueprint_of

from generated import scenarios


def built(scenario):
    return blueprint_of(sim.load(scenario)).build(5)


def fingerprints(fight, fights=4):
    marks = []
    for number in range(fights):
        clock.play(fight, number)
        marks.append(fight.fingerprint())
    return marks


def without_grids(fight):
    for crowd in fight.crowds:
        crowd.clear()
    for side in fight.sides:
        side.crowd, side.foe_crowds = None, []
    fight.crowds = []
    return fight


def without_habits(fight):
    for fighter in fight.fighters:
        for line in fighter.sheet.play.lines:
            line.plain_attack = None
    return fight


@given(scenarios())
def test_a_small_fight_is_the_same_with_the_grids_of_a_crowd(scenario):
    filed = without_grids(built(scenario))
    form_crowds(filed)
    assert fingerprints(filed) == fingerprints(without_grids(built(scenario)))


def test_a_crowd_fights_the_same_without_its_grids():
    ranks = {"a": {"Guard": 8, "Archer": 5, "Ogre": 2}, "b": {"Orc": 9, "Wolf": 5, "Mage": 1}}
    fighters = {
        name: {"side": side, "from": name, "count": count}
        for side, members in ranks.items()
        for name, count in members.items()
    }
    scenario = {"field": {"distance": "24 m"}, "fighters": fighters}
    assert built(scenario).crowds
    assert fingerprints(built(scenario), 2) == fingerprints(without_grids(built(scenario)), 2)


@pytest.mark.parametrize("foe", ["Orc", "Wolf", "Mage", "Bear", "Knight", "Troll"])
@pytest.mark.parametrize("tactics", [None, ["disarm if target.armed", "trip", "attack"]])
def test_a_duel_is_the_same_without_habits(foe, tactics):
    creature_of_habit = {"side": "a", "from": "Knight", "tactics": ["attack", "approach"]}
    other = {"side": "b", "from": foe, "tactics": tactics and [*tactics, "approach"]}
    scenario = {"fighters": {"a": creature_of_habit, "b": other}}
    fight = built(scenario)
    assert fingerprints(fight, 20) == fingerprints(without_habits(built(scenario)), 20)
    assert fight.fighters[0].progress.habit is not None


@pytest.mark.parametrize(("count", "whole"), [(2**29, 2**29 + 1), (2**40, 7), (3, 2**45)])
def test_sums_stay_exact_past_64_bits(count, whole):
    counter = Counter("damage")
    counter.count = count
    for _ in range(100):
        counter.bank(whole)
    assert counter.take_sums() == (100 * count, 100 * count**2, 100 * count * whole)
    assert counter.take_sums() == (0, 0, 0)
