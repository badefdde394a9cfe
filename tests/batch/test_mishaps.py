"""Nothing is lost: real processes are interrupted, killed and starved, and then resumed."""

import json
import os
import resource
import signal
import sys

import pandas as pd
import pytest
from processes import (
    ENDLESS,
    contents,
    ended,
    fights_stored,
    figures,
    is_gone,
    parts,
    press_ctrl_c,
    running,
    wait_until,
    workers_of,
)

import sim
from sim.batch import pools
from sim.batch.notice import COMPILED
from sim.batch.workers import in_order

CHANGE = "fighters.guard.count=3"


@pytest.fixture
def watch(root):
    return root / "scenarios/watch.toml"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def check_resumes_as_if_unbroken(watch, out):
    kept = {part: part.read_bytes() for part in parts(out)}
    fights = fights_stored(out) + 1_234
    resumed = sim.run(watch, fights, out=out, resume=True, workers=1)
    unbroken = sim.run(watch, fights, seed=resumed.seed, workers=1, out=out.with_name("unbroken"))
    assert figures(resumed) == figures(unbroken) == figures(sim.open(out))
    pd.testing.assert_frame_equal(sim.open(out).fights, unbroken.fights)
    assert kept
    assert kept.items() <= contents(out).items()
    assert not (out / "plan.json").exists()
    return resumed


def test_ctrl_c_gives_the_figures_so_far_and_a_second_writer_is_refused(watch, out):
    with running("run", watch, "-n", ENDLESS, "--workers", 1, "--out", out, "--json") as process:
        wait_until(lambda: parts(out), process)
        for how in ({}, {"resume": True}, {"overwrite": True}):
            with pytest.raises(sim.InputError, match="another run is writing here"):
                sim.run(watch, out=out, **how)
        code, printed, told = press_ctrl_c(process)
    so_far = json.loads(printed)
    assert (code, so_far["interrupted"], so_far["fights"]) == (130, True, fights_stored(out))
    assert "--resume" in told
    with pytest.raises(sim.InputError, match=r"not finished.*resume=True"):
        sim.open(out)
    resumed = check_resumes_as_if_unbroken(watch, out)
    assert resumed.seed == so_far["seed"]
    winners = resumed.fights.winner[: so_far["fights"]]
    assert so_far["sides"]["watch"]["wins"] == (winners == "watch").sum()


def test_a_dead_worker_and_then_kill_9_lose_nothing_and_leave_no_worker(watch, out):
    with running("run", watch, "-n", ENDLESS, "--workers", 2, "--out", out) as process:
        wait_until(lambda: parts(out) and len(workers_of(process)) == 2, process)
        first = workers_of(process)
        first[0].kill()
        wait_until(lambda: len(set(workers_of(process)) - set(first)) == 2, process)
        second, stored = workers_of(process), fights_stored(out)
        wait_until(lambda: fights_stored(out) > stored, process)
        process.kill()
        wait_until(lambda: all(map(is_gone, first + second)))
    check_resumes_as_if_unbroken(watch, out)


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")
def test_forked_workers_are_replaced_and_end_with_their_parent(watch):
    with running("run", watch, "-n", ENDLESS, "--workers", 2) as process:
        wait_until(lambda: len(workers_of(process)) == 2, process)
        first = workers_of(process)
        assert [worker.cmdline() for worker in first] == [process.args] * 2
        first[0].kill()
        wait_until(lambda: len(set(workers_of(process)) - set(first)) == 2, process)
        second = workers_of(process)
        process.kill()
        wait_until(lambda: all(map(is_gone, first + second)))


def test_forked_workers_give_the_figures_of_one_process(watch):
    with running("run", watch, "-n", 3_000, "--seed", 1, "--workers", 2, "--json") as process:
        _, printed, _ = ended(process)
    assert figures(printed) == figures(sim.run(watch, 3_000, seed=1, workers=1))


def test_a_full_disk_keeps_what_was_stored(watch, out):
    sim.run(watch, 2_000, out=out)
    before = contents(out)
    # The plan fits, but not a part of many fights.
    room = (out / "manifest.json").stat().st_size
    words = ("run", watch, "-n", ENDLESS, "--workers", 1, "--out", out, "--resume")
    with running(*words, largest_file=room if COMPILED else 100) as process:
        code, printed, told = ended(process)
    assert (code, printed) == (2, "")
    assert "File too large" in told
    assert "--resume" in told
    assert before.items() <= contents(out).items()
    assert len(sim.open(out).fights) == 2_000
    check_resumes_as_if_unbroken(watch, out)


def test_a_killed_overwrite_leaves_the_old_results_and_can_be_resumed(watch, out, capsys):
    old = sim.duel("Ogre", "Wolf", 100, out=out)
    words = ("run", watch, "-n", ENDLESS, "--workers", 1, "--out", out, "--overwrite")
    with running(*words) as process:
        wait_until(lambda: parts(out / "replacement"), process)
    assert sim.open(out).to_dict() == old.to_dict()
    assert len(sim.open(out).fights) == 100
    assert "not finished" in capsys.readouterr().err
    fights = fights_stored(out / "replacement") + 1
    sim.run(watch, fights, out=out, resume=True)
    assert list(pd.read_parquet(out / "fights").fight) == list(range(fights))
    assert sorted(path.name for path in out.glob("[!.]*")) == [
        "fights",
        "manifest.json",
        "replays.json.gz",
    ]


def test_a_study_outlasts_kill_9_and_ctrl_c(watch, out):
    words = ("compare", watch, "--change", CHANGE, "--out", out)
    with running(*words, "-n", ENDLESS, "--workers", 1) as process:
        wait_until(lambda: parts(out), process)
    stored = len(parts(out))
    # With no -n and no seed, it takes the stored ones.
    with running(*words, "--resume", "--workers", 2) as process:
        wait_until(lambda: len(parts(out)) > stored and workers_of(process), process)
        workers = workers_of(process)
        # A forked worker would hold the folder's lock after its parent was killed.
        assert not [file for own in workers for file in own.open_files() if ".lock" in file.path]
        code, printed, told = press_ctrl_c(process)
    assert (code, "--resume" in told) == (130, True)
    assert all(map(is_gone, workers))
    assert all(words in printed for words in ("unfinished", "As written", "guard.count was 2"))
    resumed = sim.compare(watch, 9_000, change=CHANGE, out=out, resume=True)
    assert figures(resumed) == figures(sim.compare(watch, 9_000, change=CHANGE, seed=resumed.seed))


def test_workers_that_always_die_end_the_run(watch):
    parent = os.getpid()

    def fatal(me, fight):
        if os.getpid() != parent:
            os._exit(1)

    with pytest.raises(sim.WorkerError, match="died 3 times"):
        sim.run(watch, 1_000, set={"fighters.ogre.tactics": [fatal, "attack"]}, workers=2)


@pytest.mark.timeout(180)
def test_a_worker_that_dies_halfway_through_its_answer(tmp_path):
    def answer(number):
        mark = tmp_path / "died"
        if number == 0 and not mark.exists():
            mark.touch()
            # The system kills it once a megabyte of the answer is out.
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))
            return bytes(50_000_000)
        return number

    assert list(in_order(answer, iter([(0,), (1,), (2,)]), 2)) == [0, 1, 2]
    assert (tmp_path / "died").exists()


def test_only_a_few_orders_are_ever_under_way():
    drawn = []
    orders = ((drawn.append(number) or -number,) for number in range(100))
    for done, answer in enumerate(in_order(abs, orders, 2)):
        assert answer == done
        assert len(drawn) <= done + 2 * pools.ORDERS_A_WORKER
