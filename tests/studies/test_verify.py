import json
import shlex
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

import sim
from sim.batch.sums import Moments
from sim.cli.app import build_app
from sim.studies.verify.measuring import looks
from sim.studies.verify.sequences import mean_so_far, rate_so_far

ROOT = Path(__file__).parent.parent.parent
# Exactly: a wins 5/7 of the fights, which last 4.762 segments, and none is a draw.
FIRST_BLOOD = ROOT / "tests/cases/first_blood.toml"
QUICK = {"seed": 1, "workers": 1}


def expecting(*tables):
    return sim.load(FIRST_BLOOD, set={"expect": list(tables)})


def file_expecting(folder, name, bounds):
    file = folder / f"{name}.toml"
    file.write_text(f'{FIRST_BLOOD.read_text()}\n[[expect]]\nside = "a"\nwin_rate = {bounds}\n')
    return str(file)


@pytest.mark.parametrize(
    ("table", "verdict"),
    [
        ({"side": "a", "win_rate": ["65%", "80%"]}, "pass"),
        ({"side": "b", "win_rate": [0, 0.4]}, "pass"),
        ({"side": "a", "win_rate": ["45%", "55%"]}, "fail"),
        ({"side": "a", "win_rate": ["80%", "100%"]}, "fail"),
        ({"side": "a", "win_rate": [5 / 7, 1]}, "undecided"),
        ({"segments": [4, 6]}, "pass"),
        ({"segments": [2, 4]}, "fail"),
        ({"segments": [6, 9]}, "fail"),
        ({"draws": ["0%", "1%"]}, "pass"),
        ({"draws": ["5%", "100%"]}, "fail"),
        ({"draws": [0, 0]}, "undecided"),
    ],
)
def test_verdicts_against_the_exact_odds(table, verdict):
    verification = sim.verify(expecting(table), 5_000, **QUICK)
    assert verification.verdict == verdict
    assert bool(verification) == (verdict == "pass")
    assert (verification.to_dict()["fights_played"] == 5_000) == (verdict == "undecided")


def test_a_stalemate_fails_a_bound_on_draws_and_on_length():
    stalemate = {"fighters.a.dr": 999, "fighters.b.dr": 999, "rules.max_rounds": 5}
    scenario = expecting({"draws": ["0%", "5%"], "segments": [0, 20]})
    checks = sim.verify(scenario, set=stalemate, **QUICK).checks
    assert checks.verdict.tolist() == ["fail", "fail"]
    assert checks.value.tolist() == [30, 1]


def test_a_near_bound_a_lower_error_and_more_checks_each_take_more_fights():
    def fights(least, *others, **options):
        scenario = expecting({"side": "a", "win_rate": [least, 1]}, *others)
        return sim.verify(scenario, **options, **QUICK).checks.fights[0]

    assert fights(0.3) == 100 < fights(0.65) < fights(0.69)
    assert fights(0.65) < fights(0.65, *[{"draws": [0, 1]}] * 49) == fights(0.65, error="0.1%")


def test_the_error_rate_holds_over_all_the_looks_together():
    random, error, runs = np.random.default_rng(1), 0.2, 60
    sizes, missed = np.array(list(looks(100_000))[::2]), 0
    for _ in range(runs):
        wins = np.cumsum(random.binomial(np.diff(sizes, prepend=0), 0.3))
        intervals = (rate_so_far(*own, error) for own in zip(wins.tolist(), sizes, strict=True))
        missed += not all(low <= 0.3 <= high for _, low, high in intervals)
    assert missed <= error * runs


def test_a_mean_length_allows_for_stalemates_too_rare_to_have_been_seen():
    # If 1 fight in 500 lasted 600 segments, 500 fights would show none with a chance of 1 / e.
    _, low, high = mean_so_far(Moments(500 * 20, 500 * 20**2), 500, 600, 0.05)
    assert high > 20 + 580 / 500
    assert 19 < low < 20


@pytest.mark.parametrize(
    ("names", "code"), [("pass pass", 0), ("pass undecided", 3), ("undecided fail pass", 1)]
)
def test_several_files_end_with_the_code_of_the_worst(tmp_path, names, code):
    bounds = {"pass": ["50%", "90%"], "fail": [0, 0.5], "undecided": [0.71, 0.72]}
    files = [file_expecting(tmp_path, name, bounds[name]) for name in names.split()]
    words = ["verify", *files, str(FIRST_BLOOD), "-n", "500", "--seed", "1", "--json"]
    done = CliRunner().invoke(build_app("verify"), words)
    summary = json.loads(done.stdout)
    assert done.exit_code == code
    assert [check["verdict"] for check in summary["checks"]] == names.split()
    assert summary["unchecked"] == [str(FIRST_BLOOD)]


def test_it_is_stored_whole_and_its_command_gives_it_again(tmp_path):
    files = [file_expecting(tmp_path, "one", [0.5, 1]), file_expecting(tmp_path, "two", [0, 0.5])]
    kept = sim.verify(files, error=0.01, ruleset="rounds", out=tmp_path / "kept", **QUICK)
    opened = sim.open(tmp_path / "kept")
    assert (str(opened), opened.exit_code) == (str(kept), 1)
    assert len(opened.plot().get_yticks()) == 2
    printed = CliRunner().invoke(build_app("verify"), [*shlex.split(kept.command)[1:], "--json"])
    assert json.loads(printed.stdout)["checks"] == kept.to_dict()["checks"]


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ([], "nothing to verify"),
        ([{"side": "a"}], "expect.0"),
        ([{"win_rate": [0, 1]}], "expect.0.*side"),
        ([{"side": "c", "win_rate": [0, 1]}], "expect.0.*side"),
        ([{"side": "a", "winrate": [0, 1]}], "expect.0.*'win_rate'"),
        ([{"side": "a", "win_rate": [45, 55]}], "expect.0.win_rate.*%"),
        ([{"side": "a", "win_rate": ["55%", "45%"]}], "expect.0.win_rate"),
        ([{"draws": [0, 1]}, {"segments": ["5%", 9]}], "expect.1.segments"),
    ],
)
def test_bad_bounds(tables, message):
    with pytest.raises(sim.InputError, match=f"first_blood.toml.*{message}"):
        sim.verify(expecting(*tables))


def test_a_bad_error_rate():
    with pytest.raises(sim.InputError, match=r"error.*such as 1%"):
        sim.verify(expecting({"draws": [0, 1]}), error=5)


def test_only_other_commands_call_the_bounds_unchecked():
    scenario = expecting({"side": "a", "win_rate": ["50%", "90%"]})
    assert "expect" in " ".join(sim.run(scenario, 10, **QUICK).not_simulated)
    assert "expect" not in " ".join(sim.verify(scenario, **QUICK).not_simulated)
