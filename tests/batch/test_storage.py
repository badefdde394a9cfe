import json

import pandas as pd
import pytest

import sim
from sim.batch import runner, storage


@pytest.fixture
def stored(tmp_path):
    sim.duel("Ogre", "2 Orc", 300, seed=1, out=tmp_path / "out")
    return tmp_path / "out"


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_results_open_whole_with_no_other_file(tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "BUFFERED_NUMBERS", 100)
    (tmp_path / "beasts.csv").write_text("name,hp,ac,melee\nBoar,18,14,gore +4 (1d8+4 plus grab)\n")
    (tmp_path / "s.toml").write_text(
        'bestiary = "beasts.csv"\nrules.max_rounds = 3\n'
        'fighters.z = {side = "z", from = "Boar"}\nfighters.m = {side = "m", from = "Guard"}\n'
    )
    batch = sim.run(tmp_path / "s.toml", 500, seed=7, workers=2, out=tmp_path / "deep/out")
    unstored = sim.run(tmp_path / "s.toml", 500, seed=7)
    for name in ("beasts.csv", "s.toml"):
        (tmp_path / name).unlink()
    opened = sim.open(tmp_path / "deep/out")
    assert opened.to_dict() == batch.to_dict()
    pd.testing.assert_frame_equal(opened.fights, unstored.fights)
    assert opened.fights.winner.isna().sum() == batch.to_dict()["draws"] > 0
    assert opened.fights.winner.value_counts()["z"] == batch.to_dict()["sides"]["z"]["wins"]
    assert sim.replay(tmp_path / "deep/out", 17).events == unstored.replay(17).events
    assert opened.scenario.not_simulated == batch.not_simulated


def test_the_manifest_and_the_rows_can_be_read_without_segsim(stored):
    manifest = json.loads((stored / "manifest.json").read_text())
    assert (manifest["format_version"], manifest["seed"]) == (1, 1)
    assert manifest["product_version"] == sim.__version__
    assert manifest["scenario"]["rules"].keys() == sim.rules().keys()
    assert manifest["scenario"]["fighters"]["Ogre"]["hp"] == 34
    assert list(pd.read_parquet(stored / "fights.parquet").fight) == list(range(300))


def test_results_are_replaced_only_when_asked(stored):
    before = contents(stored.parent)
    with pytest.raises(sim.InputError, match="--overwrite"):
        sim.duel("Ogre", "Wolf", 10, out=stored)
    assert contents(stored.parent) == before
    sim.duel("Ogre", "Wolf", 10, out=stored, overwrite=True)
    assert len(sim.open(stored).fights) == 10
    assert contents(stored.parent).keys() == before.keys()


def test_a_batch_does_not_take_the_rows_of_the_one_that_replaced_it(stored):
    old = sim.open(stored)
    sim.duel("Ogre", "Wolf", 10, out=stored, overwrite=True)
    assert len(old.fights) == 300


def test_other_files_are_never_replaced(stored):
    (stored / "notes.txt").write_text("mine")
    before = contents(stored.parent)
    for target in (stored, stored / "notes.txt", stored / "notes.txt/below"):
        with pytest.raises(sim.InputError, match="folder"):
            sim.duel("Ogre", "Wolf", 10, out=target, overwrite=True)
    assert contents(stored.parent) == before


def test_an_empty_folder_will_do(tmp_path):
    sim.duel("Ogre", "Wolf", 10, out=tmp_path)
    assert len(sim.open(tmp_path).fights) == 10


@pytest.mark.parametrize(
    ("fault", "seen"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "No space left"), sim.InputError)],
)
def test_a_batch_that_fails_leaves_the_disk_as_it_was(stored, monkeypatch, fault, seen):
    def fail(self):
        raise fault

    before = contents(stored.parent)
    monkeypatch.setattr(runner.Runner, "summary", fail)
    for target in (stored, stored.parent / "new/deep"):
        with pytest.raises(seen):
            sim.duel("Ogre", "Wolf", 10, out=target, overwrite=True)
    assert contents(stored.parent) == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"fights": 300', '"fights": 301', "damaged"),
        ("{", "", "damaged"),
        ('"format_version": 1', '"format_version": 2', "Upgrade"),
    ],
)
def test_a_manifest_that_cannot_be_trusted(stored, old, new, message):
    manifest = stored / "manifest.json"
    manifest.write_text(manifest.read_text().replace(old, new, 1))
    with pytest.raises(sim.InputError, match=message):
        sim.open(stored)


def test_damaged_rows(stored):
    (stored / "fights.parquet").write_bytes(b"PAR1")
    with pytest.raises(sim.InputError, match=r"fights\.parquet.*damaged"):
        _ = sim.open(stored).fights
