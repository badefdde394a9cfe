"""Choosing the fights to show, and writing the file."""

import base64
import json
import re
import shlex
from html import unescape
from statistics import median

import pytest
from typer.testing import CliRunner

import sim
from sim.batch import storage
from sim.cli.app import build_app
from sim.pages import page
from sim.results import batch as batches
from sim.results import showcases

KEYS = {
    "field": {"distance": "1 square"},
    "fighters": {
        "champion": {"side": "strong", "hp": 20, "ac": 12, "melee": "longsword +4 (1d8+1)"},
        "squire": {"side": "weak", "hp": 12, "ac": 12, "melee": "longsword +2 (1d8)"},
    },
}


@pytest.fixture(autouse=True)
def no_figures(monkeypatch):
    """They take most of a report's time, and the browser's tests draw them."""
    monkeypatch.setattr(page, "pictures_of", lambda result: [])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored") / "duel"
    sim.run(KEYS, 400, seed=1, workers=1, out=folder)
    return folder


def chosen(batch):
    gallery = batch._gallery()
    shown = {own.title: next(iter(own.replays.values())) for own in gallery.showcases}
    return shown, gallery.remarks


def test_the_fights_are_typical_the_closest_and_an_upset(folder):
    batch = sim.open(folder)
    (fights, remarks), rows = chosen(batch), batch.fights
    usual = rows[rows.winner == "strong"]
    assert fights["A typical fight"].winner == "strong"
    assert abs(fights["A typical fight"].segments - median(usual.segments)) <= 2
    assert rows.hp_left[fights["The closest"].fight] == rows.hp_left.min()
    assert fights["An upset"].winner == "weak"
    assert remarks == []


def test_a_batch_that_was_not_stored_shows_the_same_fights(folder):
    stored, _ = chosen(sim.open(folder))
    played, _ = chosen(sim.run(KEYS, 400, seed=1, workers=1))
    assert [own.fight for own in played.values()] == [own.fight for own in stored.values()]


def test_only_the_first_rows_of_a_large_batch_are_read(folder, monkeypatch):
    monkeypatch.setattr(batches, "MOST_READ", 50)
    shown = sim.open(folder)._choose_fights().showcases
    assert all(replay.fight < 50 for own in shown for replay in own.replays.values())
    assert "the first 50 fights" in next(iter(shown[1].replays))


def test_a_stored_batch_of_over_a_million_is_shown_from_its_stored_rows(folder, monkeypatch):
    # To play so many would be slow, so the manifest only claims them.
    manifest = storage.read_manifest(folder)
    manifest["summary"]["fights"] = 2_000_000
    monkeypatch.setattr(storage, "read_manifest", lambda _: manifest)
    assert sim.open(folder)._stored_rows(1_000_000)["fight"].to_pylist() == list(range(400))


def test_an_even_match_has_no_upset_and_a_walkover_says_so():
    twin = {"fighters.squire": {**KEYS["fighters"]["champion"], "side": "weak"}}
    assert "The other way" in chosen(sim.run(KEYS, 100, seed=1, workers=1, set=twin))[0]
    fights, remarks = chosen(sim.run(KEYS, 20, seed=1, set={"fighters.champion.hp": 9000}))
    assert "An upset" not in fights
    assert remarks == ["There is no upset to show: no side but strong won in 20 fights."]


def test_a_stalemate_shows_a_draw():
    stalemate = {"fighters.champion.dr": 99, "fighters.squire.dr": 99, "rules.max_rounds": 2}
    fights, _ = chosen(sim.run(KEYS, 5, seed=1, set=stalemate))
    assert {title: own.winner for title, own in fights.items()} == {"A typical fight": None}


@pytest.mark.parametrize(
    ("limit", "words"), [("MOST_EVENTS", "1 events"), ("MOST_FIGHTERS", "1 f")]
)
def test_a_fight_too_large_for_the_page_is_left_out_with_the_reason(monkeypatch, limit, words):
    monkeypatch.setattr(showcases, limit, 1)
    shows, remarks = chosen(sim.run(KEYS, 50, seed=1))
    assert not shows
    assert words in remarks[0]


def test_python_tactics_are_shown_from_the_result_and_from_its_folder(tmp_path):
    scenario = sim.load(KEYS).with_changes({"fighters.squire.tactics": lambda me, fight: "attack"})
    batch = sim.run(scenario, 10, seed=1, out=tmp_path / "own")
    assert "A typical fight" in page.page_of(batch)
    assert "A typical fight" in page.page_of(sim.open(tmp_path / "own"))


def test_the_command_writes_the_same_page_each_time(folder, tmp_path):
    file = tmp_path / "new" / "duel.html"
    words = ["report", str(folder), "--html", str(file), "--json"]
    printed = json.loads(CliRunner().invoke(build_app("report"), words).stdout)
    first = file.read_bytes()
    assert printed == {"html": str(file), "bytes": len(first)}
    assert sim.report(folder, html=file, overwrite=True).read_bytes() == first
    assert list(file.parent.iterdir()) == [file]


def test_a_file_that_is_not_a_report_is_replaced_only_when_asked(folder, tmp_path):
    file = tmp_path / "index.html"
    file.write_text("<p>My page about segsim</p>")
    with pytest.raises(sim.InputError, match=r"index.html: html: .*overwrite=True"):
        sim.report(folder, html=file)
    assert file.read_text() == "<p>My page about segsim</p>"
    assert "champion" in sim.report(folder, html=file, overwrite=True).read_text("utf-8")


@pytest.mark.parametrize(
    ("results", "html", "cure"),
    [
        ("nowhere", "a.html", "Name a folder that `out` wrote"),
        ("mine.toml", "a.html", "Play a scenario with out="),
        (KEYS, "a.html", "is not a batch or a study"),
        (None, "mine.toml", ".html"),
        (None, "mine.toml/a.html", "Choose another path"),
        (None, "a" * 300 + ".html", "Choose another path"),
        (None, 3, "Name a file"),
    ],
    ids=range(7),
)
def test_bad_input_names_its_cure_and_writes_nothing(
    folder, tmp_path, monkeypatch, results, html, cure
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").touch()
    with pytest.raises(sim.InputError, match=re.escape(cure)):
        sim.report(results or folder, html=html, overwrite=True)
    assert [(own.name, own.stat().st_size) for own in tmp_path.iterdir()] == [("mine.toml", 0)]


def save_downloads(html, folder):
    for name, data in re.findall(r'download="(\w+\.json)" href="data:[^,]*,([^"]*)"', html):
        (folder / name).write_bytes(base64.b64decode(data))


@pytest.mark.parametrize(
    ("study", "options", "table"),
    [
        ("run", {}, "sides"),
        ("compare", {"change": {"fighters.squire.ac": 18}}, "sides"),
        ("sweep", {"vary": {"fighters.squire.ac": [10, 16]}}, "points"),
        ("sweep", {"vary": {"fighters.orc.strength": [6, 30]}}, "points"),
        ("matrix", {"distance": "6 m"}, "matchups"),
    ],
)
def test_a_reader_reproduces_it_from_the_downloads(tmp_path, monkeypatch, study, options, table):
    source = tmp_path / "author" / "duel.json"
    source.parent.mkdir()
    orc = {"side": "weak", "from": "Orc"}
    source.write_text(json.dumps({**KEYS, "fighters": {**KEYS["fighters"], "orc": orc}}))
    changes, options = {"fighters.squire.hp": 30}, {**options, "out": tmp_path / "stored"}
    result = getattr(sim, study)(source, fights=50, seed=1, workers=1, set=changes, **options)
    html = sim.report(options["out"], html=tmp_path / "report.html").read_text(encoding="utf-8")
    assert str(tmp_path) not in html
    source.unlink()
    save_downloads(html, tmp_path)
    monkeypatch.chdir(tmp_path)
    words = shlex.split(unescape(re.search(r'"command"><code>(.*?)</code>', html)[1]))
    assert "--set" not in words
    printed = CliRunner().invoke(build_app(study), [*words[1:], "--json", "--workers", "1"])
    assert json.loads(printed.stdout)[table] == result.to_dict()[table]


def test_a_comparison_shows_the_ruling_that_it_changes(tmp_path):
    result = sim.compare(KEYS, 20, change={"rules.defence_cost": 0}, seed=1, workers=1)
    html = sim.report(result, html=tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<code>defence_cost = 0</code> <small>after the change; by default 1" in html
    assert "Every ruling is as by default" not in html


def reproduced(result, folder, monkeypatch):
    """What its report's command prints, in a folder that holds only the downloads."""
    folder.mkdir()
    html = sim.report(result, html=folder / "report.html").read_text(encoding="utf-8")
    save_downloads(html, folder)
    monkeypatch.chdir(folder)
    words = shlex.split(unescape(re.search(r'"command"><code>(.*?)</code>', html)[1]))
    printed = CliRunner().invoke(build_app(words[1]), [*words[1:], "--json", "--workers", "1"])
    return json.loads(printed.stdout)


def test_a_varied_score_of_a_bestiarys_creature_is_reproduced(tmp_path, monkeypatch):
    (file := tmp_path / "beasts.csv").write_text(
        "Name,HP,AC,Str,Melee\nBoar,18,14,17,gore +4 (1d8+4)"
    )
    boar = {"side": "weak", "from": "Boar"}
    keys = {"bestiary": str(file), "fighters": {**KEYS["fighters"], "squire": boar}}
    swept = sim.sweep(keys, 50, vary="fighters.squire.strength=6,30", seed=1, out=tmp_path / "kept")
    file.unlink()
    again = reproduced(tmp_path / "kept", tmp_path / "reader", monkeypatch)
    assert again["points"] == swept.to_dict()["points"]


def test_a_verify_of_several_scenarios_is_reproduced(tmp_path, monkeypatch):
    keys = [
        {**KEYS, "expect": [{"side": side, "win_rate": [0.4, 1]}]} for side in ("strong", "weak")
    ]
    again = reproduced(sim.verify(keys, 400, seed=1), tmp_path / "reader", monkeypatch)
    assert [own["verdict"] for own in again["checks"]] == ["pass", "fail"]
