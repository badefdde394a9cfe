"""`rulings`: known answers, what is flagged and what is not, and what every study offers."""

import json
import shlex

import pytest

import sim

from exact import Duellist, Rulings, exact_duel

QUIET = {"seed": 1, "workers": 1}


def by_choice(found):
    return {(row["key"], str(row["value"])): row for row in found.to_dict()["rulings"]}


def holds(figures, difference):
    return figures["low"] <= difference <= figures["high"]


@pytest.fixture(scope="module")
def fencer(root, tmp_path_factory):
    out = tmp_path_factory.mktemp("rulings") / "stored"
    return sim.rulings(
        root / "tests/cases/fencer_against_halberd.toml", 8000, out=out, **QUIET
    ), out


def test_effects_at_the_start_are_found_and_nothing_that_cannot_touch_the_duel(root):
    found = sim.rulings(root / "tests/cases/light_against_heavy.toml", 8000, **QUIET)
    (row,) = found.to_dict()["rulings"]
    assert (row["key"], row["value"], row["reverses"]) == ("effect_timing", "start", False)
    assert holds(row["sides"]["a"], 0.44923 - 0.47841)
    assert row["sides"]["a"]["after"] == pytest.approx(0.44923, abs=0.017)
    # The d20 ruleset has no defences, so their rulings are not even tried.
    assert "steps" in set(found.untouched.key)
    assert "guard_cap" not in set(found.untouched.key)


def test_without_critical_defence_the_fencer_becomes_the_favourite(fencer):
    found, _ = fencer
    first = found.to_dict()["rulings"][0]
    assert (first["key"], first["value"]) == ("guard_cap", 0)
    assert holds(first["sides"]["a"], 0.52061 - 0.38233)
    assert first["reverses"]
    assert first["favourite"] == "a"
    assert "guard_cap = 0 reverses who is favoured" in found.headline
    sizes = list(found.rulings.query("side == 'a'").difference.abs())
    assert sizes == sorted(sizes, reverse=True)


def test_a_row_is_the_batch_under_that_ruling(fencer):
    found, _ = fencer
    batch = sim.run(found.scenario, 8000, set={"rules.defence_cost": 2}, **QUIET).to_dict()
    row = by_choice(found)["defence_cost", "2"]
    assert row["sides"]["a"]["after"] == batch["sides"]["a"]["win_rate"]


def test_a_reversal_needs_evidence(root):
    # 52% against 48% cannot be shown in 300 fights.
    few = sim.rulings(root / "tests/cases/fencer_against_halberd.toml", 300, **QUIET)
    assert not few.rulings.reverses.any()


def test_a_ruling_that_reverses_a_change_is_flagged():
    # Base attack 7 brings a second blow, which is paid for with 4 points of attack. It is a gain
    # if that blow takes no penalty, and a loss if it takes 20.
    sheet = {"hp": 20, "ac": 16, "bab": 6, "melee": "longsword +8 (1d8+2)", "tactics": ["attack"]}
    keys = {
        "ruleset": "d20",
        "rules": {"iterative_penalty": 20},
        "field": {"distance": "1 square"},
        "fighters": {name: {**sheet, "side": name} for name in "ab"},
    }
    change = {"fighters.b.bab": 7, "fighters.b.attack_bonus": -4}
    found = sim.rulings(keys, 2000, change=change, **QUIET)
    summary, row = found.to_dict(), by_choice(found)["iterative_penalty", "0"]
    plain = Duellist(20, 16, 8, 8, 2, threat=20)
    gain = exact_duel(Duellist(20, 16, 4, 8, 2, lands=(2, 4)), plain, Rulings(iterative_penalty=0))
    assert summary["side"] == "b"
    assert summary["change"]["high"] < 0
    assert holds(row["change"], gain[0] - 0.5)
    assert row["change"]["low"] > 0
    assert row["reverses"]
    assert row["reverses_change"]
    assert not row["reverses_favourite"]
    assert set(found.change.query("reverses_change").key) == {"iterative_penalty"}
    assert "reverses the change" in found.headline
    assert "reverses it" in str(found)


def test_it_is_stored_whole_and_drawn_and_has_fights_to_watch(fencer):
    found, out = fencer
    again = sim.open(out)
    assert str(again) == str(found)
    assert again.rulings.equals(found.rulings)
    assert shlex.split(again.command)[3:] == ["-n", "8000", "--side", "a", "--seed", "1"]
    labels = [label.get_text() for label in again.plot().get_yticklabels()]
    assert labels[0] == "guard_cap = 0"
    assert len(labels) == len(by_choice(found))
    before, after = again._showcases()[0].replays.values()
    assert (before.winner, after.winner) == ("b", "a")


@pytest.mark.parametrize(
    ("ruleset", "own"),
    [("rounds", "spare_move"), ("percentile", "dodge_use"), ("threshold", "wound_margins")],
)
def test_each_ruleset_has_its_own_rulings_tried(root, ruleset, own):
    found = sim.rulings(root / f"benchmarks/{ruleset}_duel.toml", 30, **QUIET)
    tried = {*found.rulings.key, *found.untouched.key}
    assert own in tried
    assert "guard_cap" not in tried
    json.dumps(found.to_dict(), allow_nan=False)


@pytest.mark.parametrize(
    ("options", "words"),
    [({"side": "c"}, "side: there is no side"), ({"change": "hp"}, "is not PATH=VALUE")],
)
def test_bad_options_are_refused(root, options, words):
    with pytest.raises(sim.InputError, match=words):
        sim.rulings(root / "tests/cases/mirror.toml", **options)
