"""`price`: prices and exchange rates against exact odds, and the levers of each ruleset."""

from dataclasses import replace

import numpy as np
import pytest

import sim
from sim.batch.intervals import Estimate, difference_of
from sim.batch.lab import Lab
from sim.batch.settings import Settings
from sim.batch.trials import Trial, play_trial
from sim.studies.price.exchange import place_on_ladder, rungs_for

from exact import Duellist, exact_duel

QUIET = {"seed": 1, "workers": 1}
KNIFE, CLUB = Duellist(10, 14, 4, 4, 1, lands=(3,)), Duellist(10, 14, 4, 6, 1)


def duel(**own):
    sheet = {"hp": 10, "ac": 14, "tactics": ["attack"]}
    return {
        "ruleset": "d20",
        "field": {"distance": "1 square"},
        "fighters": {
            "a": {**sheet, "side": "a", "melee": "dagger +4 (1d4+1)", **own},
            "b": {**sheet, "side": "b", "melee": "club +4 (1d6+1)"},
        },
    }


def exact(**changes):
    return exact_duel(replace(KNIFE, **changes), CLUB)[0]


def exact_worth(**changes):
    added = range(-4, 12)
    return np.interp(exact(**changes), [exact(hp=10 + own) for own in added], added)


def prices_of(scenario, fights, **options):
    return sim.price(scenario, fights, **QUIET, **options).to_dict()["prices"]


@pytest.fixture(scope="module")
def priced(tmp_path_factory):
    out = tmp_path_factory.mktemp("price") / "stored"
    return sim.price(duel(), 4000, out=out, **QUIET), out


@pytest.mark.parametrize(
    ("path", "changes"),
    [
        ("fighters.a.hp", {"hp": 11}),
        ("fighters.a.ac", {"ac": 15}),
        ("fighters.a.attack_bonus", {"bonus": 5}),
        ("fighters.a.damage_bonus", {"plus": 2}),
        ("fighters.a.dr", {"dr": 1}),
        ("durations.melee_light", {"lands": (2,)}),
    ],
)
def test_prices_and_exchange_rates_hold_the_exact_ones(priced, path, changes):
    row = priced[0].to_dict()["prices"][path]
    assert 0 < row["low"] <= exact(**changes) - exact() <= row["high"]
    assert row["worth"]["low"] - 1e-9 <= exact_worth(**changes) <= row["worth"]["high"] + 1e-9


def test_what_cannot_matter_is_set_aside_and_a_foes_action_is_marked(priced):
    found, _ = priced
    prices = found.to_dict()["prices"]
    assert {"fighters.a.will", "rules.opportunity_attacks"} <= set(found.untouched.path)
    assert prices["durations.melee"]["used_by"] == ["b"]
    assert prices["durations.melee"]["high"] < 0
    assert prices["fighters.a.tactics.0"]["after"] == 0
    assert found.headline.startswith("One segment off the light swing is worth")


def test_it_is_stored_whole_and_drawn_and_has_fights_to_watch(priced):
    found, out = priced
    again = sim.open(out)
    assert str(again) == str(found)
    assert again.prices.equals(found.prices)
    assert len(again.plot().get_yticklabels()) == len(found.prices) - 1
    for showcase in again._showcases():
        assert [replay.winner for replay in showcase.replays.values()] == ["b", "a"]


def test_exchange_rates_cover_95_times_in_100():
    repeats, fights, rungs = 150, 200, [0, 1, 2, 3, 4, 6]
    lab = Lab(sim.load(duel()), Settings(1, 1))

    def wins(changes):
        played = play_trial(Trial(lab.variant(changes), 1, range(repeats * fights), True, False))
        return np.frombuffer(played.winners, np.int8).reshape(repeats, fights) == 0

    ladder = np.array([wins({"fighters.a.hp": 10 + rung}) for rung in rungs])
    change, truth, covered = wins({"fighters.a.ac": 15}), exact_worth(ac=15), 0
    for own, steps in zip(change, ladder.swapaxes(0, 1), strict=True):
        leads = [difference_of(sum(own & ~step), sum(step & ~own), fights) for step in steps]
        worth = place_on_ladder(rungs, leads)
        covered += (worth["low"] or -np.inf) <= truth <= (worth["high"] or np.inf)
    assert 0.92 <= covered / repeats < 1


@pytest.mark.parametrize(
    ("leads", "worth"),
    [
        ((0.3, 0.1, -0.3), {"value": 1.5, "low": 1.25, "high": 1.75}),
        ((0.5, 0.4, 0.3), {"value": None, "low": 3, "high": None}),
        ((-0.3, -0.4, -0.5), {"value": None, "low": None, "high": 0}),
        ((0, 0, 0), {"value": 0, "low": None, "high": None}),
    ],
)
def test_nothing_is_read_from_beyond_the_ladder(leads, worth):
    estimates = [Estimate(lead, lead - 0.05, lead + 0.05) for lead in leads]
    assert place_on_ladder([0, 1, 3], estimates) == pytest.approx(worth)


def test_the_ladder_leaves_a_hit_point():
    assert (min(rungs_for(1)), min(rungs_for(30)), max(rungs_for(30))) == (0, -29, 60)


def test_critical_defence_has_its_known_price(root):
    row = prices_of(root / "tests/cases/fencer_against_halberd.toml", 2000)["rules.guard_cap"]
    assert row["kind"] == "mechanic"
    assert row["low"] <= 0.52061 - 0.38233 <= row["high"]


def test_every_price_of_default_play_is_that_of_its_changes():
    keys = {"fighters": {"a": {"side": "a", "from": "Mage"}, "b": {"side": "b", "from": "Pikeman"}}}
    prices = prices_of(keys, 60)
    assert {"durations.spell_1_3", "durations.spell_damage"} <= set(prices)
    lines = [row for row in prices.values() if row["kind"] == "tactic"]
    for row in (*lines[:2], prices["fighters.a.hp"]):
        batch = sim.run(keys, 60, set=row["changes"], **QUIET)
        assert batch.to_dict()["sides"]["a"]["win_rate"] == row["after"]
    assert lines


def test_percentile_sheets_are_priced_by_their_attributes_and_weapons(root):
    prices = prices_of(root / "benchmarks/percentile_duel.toml", 300, step=10)
    name = next(row["fighter"] for row in prices.values() if row["fighter"])
    for key in ("strength", "melee (attack)", "melee (damage)"):
        assert prices[f"fighters.{name}.{key}"]["low"] > 0


def test_threshold_ranks_are_priced_with_their_costs():
    sheet = {"melee": "sabre", "skills": {"Fighter": 3, "reflexes": 1}}
    keys = {"ruleset": "threshold", "fighters": {name: {**sheet, "side": name} for name in "ab"}}
    found = sim.price(keys, 600, **QUIET)
    prices = found.prices.set_index("path")
    assert prices.cost["fighters.a.skills.reflexes"] == 250
    assert prices.low["fighters.a.skills.reflexes"] > 0
    # At the top, the last rank is given up instead.
    assert prices.cost["fighters.a.skills.fighter"] == -500
    assert prices.high["fighters.a.skills.fighter"] < 0
    assert "fighters.a.skills.eloquence" in set(found.untouched.path)
    assert "in stamina" in str(found)
    assert "Value for cost" in str(found)


def test_rounds_have_no_segments_to_price(root):
    kinds = {row["kind"] for row in prices_of(root / "benchmarks/rounds_duel.toml", 50).values()}
    assert "number" in kinds
    assert "segment" not in kinds


def test_a_number_at_its_limit_is_skipped_with_the_reason():
    found = sim.price(duel(initiative=1000), 5, **QUIET)
    assert [row["path"] for row in found.to_dict()["skipped"]] == ["fighters.a.initiative"]
    assert "Not priced" in str(found)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"side": "c"}, "side: there is no side"),
        ({"fighter": "c"}, "fighter: there is no fighter"),
        ({"fighter": "b", "side": "a"}, "b is on the side 'b'"),
        ({"step": 0}, "step: 0 will not do"),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(sim.InputError, match=words):
        sim.price(duel(), **options)
