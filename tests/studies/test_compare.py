import json
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

import sim
from sim.cli.app import build_app

ROOT = Path(__file__).parent.parent.parent
FENCER = ROOT / "tests/cases/fencer_against_halberd.toml"
NO_CRITICAL = ROOT / "tests/cases/no_critical_defence.toml"
LIGHT = ROOT / "tests/cases/light_against_heavy.toml"
QUICK = {"seed": 1, "workers": 1}


def again(result):
    """What its command prints with --json."""
    _, name, *words = shlex.split(result.command)
    return json.loads(CliRunner().invoke(build_app(name), [name, *words, "--json"]).stdout)


@pytest.fixture(scope="module")
def tougher():
    return sim.compare(LIGHT, 400, change={"fighters.b.hp": 35}, **QUICK)


def test_switching_critical_defence_off_gives_the_exact_odds():
    fights = 20_000
    a = sim.compare(FENCER, fights, change={"rules.guard_cap": 0}, **QUICK).to_dict()["sides"]["a"]
    assert a["before"] == pytest.approx(0.38233, abs=2 / fights**0.5)
    assert a["after"] == pytest.approx(0.52061, abs=2 / fights**0.5)
    assert a["difference"] == pytest.approx(0.52061 - 0.38233, abs=a["high"] - a["low"])
    assert a["high"] - a["low"] < 0.015


@pytest.mark.parametrize(
    "nothing",
    [
        {"change": {"fighters.a.hp": 20}},
        {"change": {"rules.defence_cost": 1, "name": "Another name"}},
        {"against": FENCER},
    ],
)
def test_a_change_of_nothing_gives_exactly_0(nothing):
    comparison = sim.compare(FENCER, 300, **nothing, **QUICK)
    assert (comparison.sides[["difference", "low", "high"]] == 0).all(axis=None)
    assert comparison.flipped.empty
    assert "exactly 0" in str(comparison)


def test_a_change_that_no_fight_meets_is_0_but_not_known_to_be():
    comparison = sim.compare(FENCER, 300, change=["durations.drink_potion=4"], **QUICK)
    a = comparison.to_dict()["sides"]["a"]
    assert a["low"] < a["difference"] == 0 < a["high"]
    assert "touched none" in comparison.headline


def test_the_flipped_fights_are_those_that_two_batches_disagree_on(tougher):
    before = sim.run(LIGHT, 400, **QUICK).fights
    after = sim.run(LIGHT, 400, set={"fighters.b.hp": 35}, **QUICK).fights
    flipped = before.fight[before.winner != after.winner].tolist()
    assert tougher.to_dict()["flipped"] == tougher.flipped.fight.tolist() == flipped
    # More hit points never lose a duel on the same dice.
    assert set(tougher.flipped.after) == {"b"}
    assert f"+{len(flipped) / 4:.1f} points for side b" in tougher.headline


def test_a_pair_with_more_hit_points_differs_at_once_and_turns_at_the_fall(tougher):
    for fight in tougher.flipped.fight[:3]:
        pair = tougher.pair(fight).to_dict()
        first, turn = pair["lines"][0], pair["lines"][pair["turning_line"]]
        assert first["before"].replace("30 hp", "35 hp") == first["after"] != first["before"]
        assert turn["before"] == "b falls" != turn["after"]
        assert (pair["before"]["winner"], pair["after"]["winner"]) == ("a", "b")


def test_a_pair_with_a_better_attack_turns_where_a_miss_by_1_hits():
    comparison = sim.compare(LIGHT, 200, change={"fighters.a.attack_bonus": 1}, **QUICK)
    pair = comparison.to_dict()["pair"]
    turn = pair["lines"][pair["turning_line"]]
    assert "15 against AC 16" in turn["before"]
    assert "16 against AC 16" in turn["after"]


def test_two_files_give_what_the_change_between_them_gives():
    files = sim.compare(FENCER, 300, against=NO_CRITICAL, set=["fighters.a.hp=22"], **QUICK)
    change = sim.compare(FENCER, 300, change="rules.guard_cap=0", set=["fighters.a.hp=22"], **QUICK)
    assert files.to_dict()["sides"] == change.to_dict()["sides"] == again(files)["sides"]
    assert files.to_dict()["differences"] == [
        {"path": "rules.guard_cap", "before": "none", "after": 0}
    ]


def test_two_rulesets_give_their_own_batches():
    sides = sim.compare(FENCER, 300, change={"ruleset": "d20"}, **QUICK).to_dict()["sides"]
    batch = sim.run(FENCER, 300, ruleset="d20", **QUICK).to_dict()["sides"]
    assert sides["a"]["after"] == batch["a"]["win_rate"] != sides["a"]["before"]


def test_the_command_gives_the_same_for_a_scenario_changed_in_python():
    before = sim.load(LIGHT, set={"fighters.a.hp": 20})
    comparison = sim.compare(
        before, 200, against=before.with_changes({"fighters.b.ac": 12}), fight=7
    )
    assert again(comparison)["pair"] == comparison.to_dict()["pair"]
    assert again(comparison)["sides"] == comparison.to_dict()["sides"]


def test_draws_and_a_side_that_only_one_scenario_has():
    third = {"fighters.c": {"side": "c", "from": "Orc"}, "rules.max_rounds": 3}
    comparison = sim.compare(LIGHT, 200, change=third, **QUICK)
    summary = comparison.to_dict()
    assert summary["sides"]["c"]["before"] == summary["draw_rate"]["before"] == 0
    assert comparison.sides.after.sum() + summary["draw_rate"]["after"] == pytest.approx(1)
    assert comparison.flipped.after.isna().sum() == 200 * summary["draw_rate"]["after"] > 0
    assert "Side c is there only after" in str(comparison)
    assert "(draws)" in [own.get_text() for own in comparison.plot().get_yticklabels()]


@pytest.mark.parametrize("ruleset", ["rounds", "percentile", "threshold"])
def test_a_pair_is_told_in_any_ruleset(ruleset):
    duel = sim.load(ROOT / f"benchmarks/{ruleset}_duel.toml")
    change = {f"fighters.{next(iter(duel.to_dict()['fighters']))}.count": 2}
    comparison = sim.compare(duel, 100, change=change, **QUICK)
    assert comparison.sides.low[0] > 0
    assert "where its course turns" in str(comparison)


def test_a_python_function_can_be_the_change(tmp_path):
    def idle(me, fight):
        return "wait"

    comparison = sim.compare(LIGHT, 20, change={"fighters.a.tactics": idle}, out=tmp_path, **QUICK)
    assert comparison.sides.after.tolist() == [0, 1]
    assert comparison.pair(0).after.winner == "b"
    assert sim.open(tmp_path)._showcases() == []


def test_it_is_stored_whole_with_both_scenarios(tmp_path):
    change = {"fighters.ogre.from": "Troll"}
    kept = sim.compare(ROOT / "scenarios/watch.toml", 100, change=change, out=tmp_path, **QUICK)
    opened = sim.open(tmp_path)
    assert str(opened) == str(kept)
    assert opened.pair(5).to_dict() == kept.pair(5).to_dict()
    (showcase,) = opened._showcases()
    assert len({replay.winner for replay in showcase.replays.values()}) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "nothing to compare"),
        ({"change": ["fighters.a.hp"]}, "change.*PATH=VALUE"),
        ({"change": ["fighters.a.hpp=3"]}, "light_against_heavy.toml.*'hp'"),
        ({"against": ROOT / "scenarios/watch.toml"}, "watch.toml.*same name"),
        ({"against": LIGHT, "fight": 10_000}, "fight.*9,999"),
        ({"fights": FENCER}, "against="),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(sim.InputError, match=message):
        sim.compare(LIGHT, **options)
