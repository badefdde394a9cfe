import hashlib
import json
import os
import subprocess
import sys
from contextlib import nullcontext, suppress

import pandas as pd
import pytest
from processes import contents, parts

import sim
from sim.batch import checkpoints as keeping
from sim.batch import runner, store


@pytest.fixture
def stored(tmp_path):
    sim.duel("Ogre", "2 Orc", 300, seed=1, out=tmp_path / "out")
    return tmp_path / "out"


def test_results_open_whole_with_no_other_file(tmp_path, monkeypatch):
    monkeypatch.setattr(keeping, "ROWS_IN_PART", 20)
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
    assert manifest["engine"]["version"] == sim.__version__
    assert manifest["scenario"]["rules"].keys() == sim.rules().keys()
    assert manifest["scenario"]["fighters"]["Ogre"]["hp"] == 34
    assert list(pd.read_parquet(stored / "fights").fight) == list(range(300))
    assert [stored / part["file"] for part in manifest["parts"]] == parts(stored)
    assert sum(part["count"] for part in manifest["parts"]) == 300
    for part in parts(stored):
        assert part.stem.endswith(hashlib.sha256(part.read_bytes()).hexdigest()[:16])


def test_results_are_replaced_only_when_asked(stored):
    before = contents(stored.parent)
    with pytest.raises(sim.InputError, match="overwrite=True"):
        sim.duel("Ogre", "Wolf", 10, out=stored)
    assert contents(stored.parent) == before
    sim.duel("Ogre", "Wolf", 10, out=stored, overwrite=True)
    assert len(sim.open(stored).fights) == 10
    assert len(pd.read_parquet(stored / "fights")) == 10
    sim.compare(sim.open(stored).scenario, 10, change="ruleset=d20", out=stored, overwrite=True)
    assert sorted(path.name for path in stored.glob("[!.]*")) == [
        "manifest.json",
        "replays.json.gz",
        "trials",
    ]


def test_an_overwrite_cut_short_at_any_step_leaves_the_old_results_or_the_new(stored, monkeypatch):
    class Killed(BaseException):
        pass

    def mortal(real):
        def step(*given, **named):
            if next(steps, None) is None:
                raise Killed
            return real(*given, **named)

        return step

    seen = []
    for allowed in range(1, 100):
        sim.duel("Ogre", "Wolf", 30, seed=1, out=stored, overwrite=True)
        steps = iter(range(allowed))
        with monkeypatch.context() as patch, suppress(Killed):
            for name in ("replace", "unlink", "rmdir"):
                patch.setattr(os, name, mortal(getattr(os, name)))
            # A killed process tidies nothing.
            patch.setattr(store, "locked", lambda _: nullcontext())
            sim.duel("Ogre", "Orc", 10, seed=2, out=stored, overwrite=True)
        opened = sim.open(stored)
        assert len(opened._stored_rows(100)) == opened.to_dict()["fights"]
        seen.append(len(opened.fights))
        if next(steps, None) is not None:
            break
    assert seen == sorted(seen, reverse=True)
    assert (seen[0], seen[-1], len(seen) < 99) == (30, 10, True)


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


def test_a_batch_that_fails_its_audit_at_once_leaves_the_disk_as_it_was(stored, monkeypatch):
    def fail(self, fingerprints):
        raise sim.AuditError

    before = contents(stored.parent)
    monkeypatch.setattr(runner.Audit, "check", fail)
    for target in (stored, stored.parent / "new/deep"):
        with pytest.raises(sim.AuditError):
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


def test_parts_are_bounded_so_that_memory_is(tmp_path, monkeypatch):
    monkeypatch.setattr(keeping, "ROWS_IN_PART", 400)
    monkeypatch.setattr("sim.batch.workers.MOST_ROWS_IN_CHUNK", 100)
    sim.duel("Ogre", "Wolf", 5_000, workers=1, out=tmp_path)
    assert max(len(pd.read_parquet(part)) for part in parts(tmp_path)) < 500


def test_a_plain_run_imports_nothing_heavy(tmp_path):
    script = (
        "import sys, sim\n"
        "heavy = {'numpy', 'pandas', 'pyarrow', 'filelock', 'loky', 'distributed', 'psutil'}\n"
        "sim.duel('Ogre', 'Wolf', 100, workers=1); print(sorted(heavy & set(sys.modules)))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.split() == ["[]"]
