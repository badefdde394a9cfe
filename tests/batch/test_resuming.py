"""What `resume` carries on, extends, mends and refuses."""

import json
import shutil
import signal
from pathlib import Path

import pandas as pd
import pytest
from processes import QUESTIONS, contents, fights_stored, figures, parts

import sim
from sim.batch import checkpoints as keeping
from sim.batch import lab, stamp, workers


@pytest.fixture
def watch(root):
    return root / "scenarios/watch.toml"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def stored(watch, out, monkeypatch):
    """A finished batch of several parts."""
    monkeypatch.setattr(keeping, "ROWS_IN_PART", 1)
    batch = sim.run(watch, 1_000, seed=5, workers=1, out=out)
    assert len(parts(out)) >= 4
    return batch


class Spy:
    """Notes the calls of a function, and presses Ctrl-C before one of them if asked."""

    def __init__(self, monkeypatch, module, name, stop_at=None):
        self.calls, self.stop_at, self.real = [], stop_at, getattr(module, name)
        monkeypatch.setattr(module, name, self)

    def __call__(self, *given):
        if len(self.calls) == self.stop_at:
            self.stop_at = None
            raise KeyboardInterrupt
        self.calls.append(given)
        return self.real(*given)

    def fights(self):
        return [number for _, _, numbers, _ in self.calls for number in numbers]


def test_a_larger_number_plays_only_the_new_fights(stored, watch, out, monkeypatch):
    unbroken = sim.run(watch, 1_500, seed=5)
    rows, spy = unbroken.fights, Spy(monkeypatch, workers, "play_chunk")
    longer = sim.run(watch, 1_500, out=out, resume=True, workers=1)
    assert figures(longer) == figures(unbroken)
    assert figures(sim.run(watch, out=out, resume=True, workers=1)) == figures(unbroken)
    pd.testing.assert_frame_equal(sim.open(out).fights, rows)
    assert spy.fights() == list(range(1_000, 1_500))


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize("harm", [flip_a_bit, Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_damaged_part_is_found_and_played_again(stored, watch, out, monkeypatch, harm):
    rows, part = stored.fights, parts(out)[2]
    harm(part)
    with pytest.raises(sim.InputError, match=f"{part.name}.*damaged.*resume=True"):
        _ = sim.open(out).fights
    spy = Spy(monkeypatch, workers, "play_chunk")
    assert figures(sim.run(watch, out=out, resume=True, workers=1)) == figures(stored)
    assert spy.fights() == list(range(*map(int, part.name.split("-")[:2])))
    pd.testing.assert_frame_equal(sim.open(out).fights, rows)
    assert list(pd.read_parquet(out / "fights").fight) == list(range(1_000))


def test_a_part_of_another_run_is_not_counted(stored, watch, out, tmp_path, capsys):
    sim.run(watch, 1_000, seed=6, workers=1, out=tmp_path / "other")
    parts(out)[0].unlink()
    shutil.copy(parts(tmp_path / "other")[0], out / "fights")
    assert figures(sim.run(watch, out=out, resume=True)) == figures(stored)
    assert "is of another run" in capsys.readouterr().err


def test_parts_outlast_their_manifest(stored, watch, out, monkeypatch):
    (out / "manifest.json").write_bytes(bytes(100))
    with pytest.raises(sim.InputError, match="seed is 5"):
        sim.run(watch, 1_000, out=out, resume=True)
    spy = Spy(monkeypatch, workers, "play_chunk")
    sim.run(watch, 1_000, seed=5, out=out, resume=True)
    assert (figures(sim.open(out)), spy.calls) == (figures(stored), [])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"set": {"fighters.guard.count": 3}}, "fighters.guard.count was 2, and is now 3"),
        ({"set": {"rules.defence_cost": 0}}, "rules.defence_cost was 1, and is now 0"),
        ({"ruleset": "d20"}, "ruleset was 'house', and is now 'd20'"),
        ({"seed": 6}, "seed 5, not 6"),
        ({"fights": 999}, "1,000 fights are already stored"),
        ({"precision": "10%"}, "precision: 1,000 fights are already stored"),
        ({"set": {"fighters.ogre.tactics": lambda me, fight: None}}, "Python functions"),
    ],
)
def test_another_run_is_refused_with_the_difference(stored, watch, out, options, message):
    before = contents(out)
    with pytest.raises(sim.InputError, match=message):
        sim.run(watch, out=out, resume=True, **options)
    assert contents(out) == before


def test_fighters_in_another_order_are_another_scenario(stored, out):
    keys = stored.scenario.to_dict()
    keys["fighters"] = dict(reversed(keys["fighters"].items()))
    with pytest.raises(sim.InputError, match="order of fighters was 'guard, ogre'"):
        sim.run(keys, out=out, resume=True)


@pytest.mark.parametrize(("name", "value"), [("VERSION", "9.9"), ("source_digest", lambda: "9.9")])
def test_another_engine_is_refused(stored, watch, out, monkeypatch, name, value):
    monkeypatch.setattr(stamp, name, value)
    with pytest.raises(sim.InputError, match=rf"another engine: segsim {sim.__version__}.*9\.9"):
        sim.run(watch, out=out, resume=True)


def test_the_stamp_follows_the_source_but_not_its_line_endings(tmp_path, monkeypatch):
    def digest(rule):
        (tmp_path / "engine/rule.py").write_bytes(rule)
        return stamp.source_digest.__wrapped__()

    monkeypatch.setattr(stamp, "PACKAGE", tmp_path)
    monkeypatch.setattr(stamp, "DECIDING_FILES", ())
    (tmp_path / "engine").mkdir()
    assert digest(b"a = 1\n") == digest(b"a = 1\r\n") != digest(b"a = 2\n")


def test_resume_needs_a_folder_and_starts_a_new_one(watch, out):
    with pytest.raises(sim.InputError, match="Add out="):
        sim.run(watch, resume=True)
    sim.run(watch, 10, out=out, resume=True)
    (out / "notes.txt").write_text("mine")
    assert len(sim.run(watch, 20, out=out, resume=True).fights) == 20
    assert (out / "notes.txt").read_text() == "mine"


def test_a_batch_to_a_precision_resumes_and_can_be_made_finer(watch, out, monkeypatch):
    coarse, fine = (sim.run(watch, seed=5, precision=own) for own in ("3%", "2%"))
    real = keeping.FightCheckpoints.add

    def add_then_stop(keeper, chunk, seconds):
        signal.raise_signal(signal.SIGINT)
        real(keeper, chunk, seconds)

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with monkeypatch.context() as patch:
        patch.setattr(keeping.FightCheckpoints, "add", add_then_stop)
        with pytest.raises(sim.Interrupted) as stop:
            sim.run(watch, seed=5, precision="3%", out=out)
    signal.signal(signal.SIGINT, usual)
    # Ctrl-C waited until the chunk was both counted and kept.
    assert len(stop.value.result.fights) == stop.value.figures["fights"] == fights_stored(out) == 1
    assert figures(sim.run(watch, out=out, resume=True)) == figures(coarse)
    assert figures(sim.run(watch, precision="2%", out=out, resume=True)) == figures(fine)


def test_ctrl_c_before_any_fight_leaves_nothing(watch, out, monkeypatch):
    Spy(monkeypatch, workers, "play_chunk", stop_at=0)
    with pytest.raises(KeyboardInterrupt) as stop:
        sim.run(watch, seed=5, out=out / "deep")
    assert (stop.value.result, stop.value.figures["fights"], out.exists()) == (None, 0, False)


@pytest.mark.parametrize("kind", QUESTIONS)
def test_every_study_resumes_and_plays_nothing_twice(watch, out, monkeypatch, kind):
    study, question = getattr(sim, kind), {**QUESTIONS[kind], "workers": 1}
    # `verify` needs more than one look.
    fights, spy = 600 if kind == "verify" else 60, Spy(monkeypatch, lab, "play_trial")
    unbroken = study(watch, fights, seed=5, **question)
    trials, spy.calls, spy.stop_at = spy.calls, [], len(spy.calls) // 2
    with pytest.raises(sim.Interrupted, match="resume=True") as stop:
        study(watch, fights, seed=5, out=out, **question)
    so_far = json.loads(json.dumps(stop.value.figures))
    assert so_far["fights_played"] == sum(len(trial.numbers) for (trial,) in spy.calls)
    assert (so_far["study"], so_far["interrupted"]) == (kind, True)
    resumed = study(watch, out=out, resume=True, **question)
    assert figures(resumed) == figures(unbroken) == figures(sim.open(out))
    assert set(spy.calls) == set(trials)
    assert len(spy.calls) <= len(trials)


def test_a_study_is_mended_and_extended(watch, out, monkeypatch, capsys):
    monkeypatch.setattr(lab, "DUELS_IN_BLOCK", 225)
    monkeypatch.setattr(keeping, "TRIALS_IN_PART", 1)
    question = {**QUESTIONS["compare"], "workers": 1}
    unbroken = sim.compare(watch, 400, seed=5, **question)
    sim.compare(watch, 300, seed=5, out=out, **question)
    flip_a_bit(parts(out)[2])
    spy = Spy(monkeypatch, lab, "play_trial")
    assert figures(sim.compare(watch, 400, out=out, resume=True, **question)) == figures(unbroken)
    assert [trial.numbers.start for (trial,) in spy.calls] == [100, 300, 300]
    assert "is damaged" in capsys.readouterr().err


def test_another_question_is_refused_with_the_difference(watch, out, tmp_path):
    second = tmp_path / "second.toml"
    second.write_text(watch.read_text())
    asked = {"fights": 50, "change": {"fighters.ogre.hp": 40}, "against": second}
    sim.compare(watch, out=out, **asked)
    sim.compare(watch, out=out, resume=True, **{**asked, "change": ["fighters.ogre.hp=40"]})
    before = contents(out)

    def refusal(study=sim.compare, **other):
        with pytest.raises(sim.InputError) as error:
            study(watch, out=out, resume=True, **({**asked, **other} if other else {}))
        assert contents(out) == before
        return str(error.value)

    assert "change.fighters.ogre.hp was '40', and is now '41'" in refusal(
        change="fighters.ogre.hp=41"
    )
    assert "side was not given, and is now 'watch'" in refusal(side="watch")
    assert "50 fights are already stored" in refusal(fights=49)
    assert "Python functions" in refusal(change={"fighters.ogre.tactics": lambda me, fight: None})
    assert "`compare`, not of `rulings`" in refusal(sim.rulings)
    assert "`compare`, not of `run`" in refusal(sim.run)
    second.write_text(watch.read_text().replace("count = 2", "count = 4"))
    assert "against.fighters.guard.count was 2, and is now 4" in refusal(fights=50)


def test_a_study_exports(watch, tmp_path):
    found = sim.compare(watch, 50, export=tmp_path / "sides.parquet", **QUESTIONS["compare"])
    main, *_ = found.tables().values()
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "sides.parquet"), main)
    with pytest.raises(sim.InputError, match="export: "):
        sim.compare(watch, export="sides.txt", out=tmp_path / "out", **QUESTIONS["compare"])
    assert not (tmp_path / "out").exists()
