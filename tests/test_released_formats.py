"""Every release opens what any earlier one stored. The fixtures are never regenerated."""

import json
import re
import shlex
import shutil
import sys
from pathlib import Path

import pandas as pd
import pytest

import sim
from sim.__main__ import main
from sim.batch.packing import header_of
from sim.batch.parts import parts_in

FORMAT_1 = Path(__file__).parent / "fixtures/format_1"
STORED = sorted(path.parent.name for path in FORMAT_1.glob("*/manifest.json"))


@pytest.fixture(autouse=True)
def only_the_stored_folders(tmp_path, monkeypatch):
    for name in STORED:
        shutil.copytree(FORMAT_1 / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)


def manifest_of(name):
    return json.loads((FORMAT_1 / name / "manifest.json").read_text(encoding="utf-8"))


@pytest.fixture
def segsim(monkeypatch, capsys):
    def command(*words):
        monkeypatch.setattr(sys, "argv", ["segsim", *words])
        with pytest.raises(SystemExit) as stop:
            main()
        assert stop.value.code == 0
        return capsys.readouterr().out

    return command


@pytest.mark.parametrize("name", STORED)
def test_it_is_shown_tabled_drawn_and_reported(segsim, name):
    summary, opened = manifest_of(name)["summary"], sim.open(name)
    assert summary.items() <= json.loads(segsim("show", name, "--json")).items()
    shown = segsim("show", name, "--plot", "plot.png", "--export", "tables.xlsx")
    assert " ".join(opened.headline.split()) in " ".join(shown.split())
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")
    assert opened.tables().keys() <= pd.read_excel("tables.xlsx", sheet_name=None).keys()
    assert opened.scenario.to_dict()["fighters"]["guard"]["hp"] == 19
    segsim("report", name, "--html", "page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert "Two guards and an ogre" in page
    assert "only that release can play them" in page
    assert 'class="stage"' not in page


@pytest.mark.parametrize(
    "asked",
    [
        lambda: sim.replay("batch", 7),
        lambda: sim.replay("batch", 7, seed=1),
        lambda: sim.replay("sweep", 7),
        lambda: sim.open("batch").events(7),
        lambda: sim.open("batch").fighter_fights(),
        lambda: sim.open("batch").plot(kind="survival"),
        lambda: sim.open("compare").pair(7),
    ],
)
def test_no_other_fight_is_shown_as_a_stored_one(asked):
    with pytest.raises(sim.InputError, match=r"segsim 0\.1\.0 .* To run it anew: segsim "):
        asked()


def test_the_command_to_run_it_anew_needs_only_the_folder(segsim):
    with pytest.raises(sim.InputError) as refusal:
        sim.replay("batch", 7)
    _, *words = shlex.split(str(refusal.value).partition("anew: ")[2])
    assert json.loads(segsim(*words, "--json"))["fights"] == 200


def test_a_ruling_that_is_newer_than_the_results_reads_as_it_was_played():
    rules = sim.open("batch").scenario.to_dict()["rules"]
    assert (rules["feint_blow"], rules["unarmed_target"]) == (False, "no_melee_weapon")
    assert sim.open("batch").figure_kinds == ("win_rates", "convergence", "length", "time")


@pytest.mark.parametrize("command", ["run", "compare"])
def test_new_results_keep_the_fights_of_their_report(command, monkeypatch):
    change = {"change": {"fighters.ogre.hp": 10}} if command == "compare" else {}
    played = getattr(sim, command)(FORMAT_1 / "scenario.toml", 200, seed=1, out="new", **change)
    first = next(iter(played._choose_fights().showcases[0].replays.values()))
    page = sim.report("new", "now.html").read_text(encoding="utf-8")
    monkeypatch.setattr("sim.batch.stamp.VERSION", "99")
    monkeypatch.setattr("sim.simpy_clock.play", None)
    later, opened = sim.report("new", "later.html").read_text(encoding="utf-8"), sim.open("new")
    viewer = re.compile(r'<section id="replays">.*?</section>', re.DOTALL)
    assert 'class="stage"' in page
    assert viewer.search(later)[0] == viewer.search(page)[0]
    told = opened.replay(first.fight) if command == "run" else opened.pair(first.fight).before
    assert (told.events, told.narration) == (first.events, first.narration)
    assert not told.timeline.empty


def test_a_batch_has_the_rows_of_its_figures():
    batch, summary = sim.open("batch"), manifest_of("batch")["summary"]
    rows = batch.fights
    assert list(rows.columns) == ["fight", "winner", "segments", "survivors", "hp_left"]
    assert list(rows.fight) == list(range(200))
    assert list(rows.segments) == list(pd.read_parquet(FORMAT_1 / "batch/fights").segments)
    wins = dict(zip(batch.win_rates.side, batch.win_rates.wins, strict=True))
    assert rows.winner.value_counts().to_dict() == wins
    assert rows.winner.isna().sum() == summary["draws"] > 0
    assert rows.segments.mean() == pytest.approx(summary["segments"]["mean"])


def test_a_comparison_has_its_second_scenario_and_the_trials_of_its_figures():
    comparison, summary = sim.open("compare"), manifest_of("compare")["summary"]
    assert comparison.after.to_dict()["fighters"]["guard"]["count"] == 3
    headers = [header_of(part) for part in parts_in(Path("compare/trials"))]
    trials = [trial for header in headers for trial in header["trials"].values()]
    rates = [trial["sums"]["wins"]["watch"] / 200 for trial in trials]
    assert rates == [summary["sides"]["watch"][when] for when in ("before", "after")]
    # The first trial was played on the batch's dice.
    assert rates[0] == sim.open("batch").to_dict()["sides"]["watch"]["win_rate"]


def test_another_engine_opens_them_but_adds_nothing(monkeypatch):
    monkeypatch.setattr("sim.batch.stamp.VERSION", "99")
    with pytest.raises(sim.InputError, match=r"another engine: segsim 0\.1\.0"):
        sim.run(FORMAT_1 / "scenario.toml", 300, out="batch", resume=True)
    assert len(sim.open("batch").fights) == 200
