"""A variant that reuses compiled sheets plays the fights of one that is built afresh."""

import random

import pytest

import sim
from sim.compile.blueprint import Blueprint
from sim.compile.reuse import FIGURES, SheetCache
from sim.engine import clock
from sim.loading.scenario import blueprint_of
from sim.scenario.code import Code

from generated import scenario_of

NUMBERS = sorted({*FIGURES, "attack_bonus", "bab", "touch_ac"} - {"side", "start", "behind"})


def fingerprints(blueprint):
    fight = blueprint.sample
    return [(clock.play(fight, number), fight.fingerprint())[1] for number in range(4)]


def assert_same(scenario, cache):
    fresh = Blueprint(blueprint_of(scenario).stated, Code(), 1)
    shared = Blueprint(fresh.stated, Code(), 1, cache)
    assert fingerprints(shared) == fingerprints(fresh)
    assert sorted(shared.notes()) == sorted(fresh.notes())
    return shared


@pytest.mark.parametrize("number", range(25))
def test_generated_scenarios_with_numbers_changed(number):
    scenario, lots, cache = sim.load(scenario_of(number)), random.Random(number), SheetCache()
    assert_same(scenario, cache)
    for _ in range(6):
        name = lots.choice(list(scenario.to_dict()["fighters"]))
        try:
            changed = scenario.with_changes(
                {f"fighters.{name}.{lots.choice(NUMBERS)}": lots.randint(1, 12)}
            )
        except sim.InputError:
            continue
        assert_same(changed, cache)


def test_only_what_a_change_touches_is_built_again(root):
    watch, cache = sim.load(root / "scenarios/watch.toml"), SheetCache()

    def lines_with(changes):
        fight = assert_same(watch.with_changes(changes), cache).sample
        return {own.sheet.name: own.sheet.play.lines for own in fight.fighters}

    first = lines_with({})
    tougher, keener = (lines_with({f"fighters.ogre.{key}": 9}) for key in ("hp", "attack_bonus"))
    assert [tougher[name] is first[name] for name in ("guard", "ogre")] == [True, True]
    assert [keener[name] is first[name] for name in ("guard", "ogre")] == [True, False]


def test_an_ability_that_counts_hit_points_follows_them(root):
    vigour = {"on": "round", "do": {"heal": "max_hp / 4"}}
    changes = {"abilities.vigour": vigour, "fighters.ogre.abilities": ["vigour"]}
    watch, cache = sim.load(root / "scenarios/watch.toml", set=changes), SheetCache()
    for hp in (8, 60):
        assert_same(watch.with_changes({"fighters.ogre.hp": hp}), cache)
