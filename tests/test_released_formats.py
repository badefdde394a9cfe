"""Every release opens what any earlier one stored. The fixtures are never regenerated."""

import json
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
# A later engine may play a fight differently, and says so. Nothing here depends on its dice.
pytestmark = pytest.mark.filterwarnings("ignore:segsim .* played this batch")


@pytest.fixture(autouse=True)
def only_the_stored_folders(tmp_path, monkeypatch):
    for name in ("batch", "compare"):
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


@pytest.mark.parametrize("name", ["batch", "compare"])
def test_it_is_shown_tabled_drawn_replayed_and_reported(segsim, name):
    summary, opened = manifest_of(name)["summary"], sim.open(name)
    assert summary.items() <= json.loads(segsim("show", name, "--json")).items()
    shown = segsim("show", name, "--plot", "plot.png", "--export", "tables.xlsx")
    assert " ".join(opened.headline.split()) in " ".join(shown.split())
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")
    assert opened.tables().keys() <= pd.read_excel("tables.xlsx", sheet_name=None).keys()
    assert opened.scenario.to_dict()["fighters"]["guard"]["hp"] == 19
    told = json.loads(segsim("replay", name, "--fight", "7", "--json"))
    assert {event["actor"] for event in told["events"]} >= {"guard 1", "guard 2", "ogre"}
    segsim("report", name, "--html", "page.html")
    assert "Two guards and an ogre" in Path("page.html").read_text(encoding="utf-8")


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
