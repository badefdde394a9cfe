"""No command loses a user's file, or a result."""

import os
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

import sim
from sim import outfile

BEASTS = "Name,HP,AC,Melee\nBoar,18,14,gore +4 (1d8+4)\nWolf,13,14,bite +2 (1d6+1)\n"
VARY = "--vary fighters.ogre.hp=20,30"


@pytest.fixture
def no_fights(monkeypatch):
    monkeypatch.setattr("sim.batch.runner.Runner.run", None)
    monkeypatch.setattr("sim.batch.lab.Lab.play", None)


@pytest.mark.parametrize(
    "words",
    [
        "matrix beasts.csv --export beasts.csv",
        "matrix beasts.csv --export link.csv",
        "duel Boar Wolf --bestiary beasts.csv --export beasts.csv",
        "run wild.toml --export ./beasts.csv",
        "compare s.toml wild.toml --export beasts.csv",
        "verify wild.toml wild.toml --export beasts.csv",
        f"tune s.toml {VARY} --write s.toml",
        "exploit s.toml --write s.toml",
    ],
)
def test_an_input_is_never_written_over(segsim, no_fights, words):
    Path("beasts.csv").write_text(BEASTS)
    Path("link.csv").symlink_to("beasts.csv")
    bound = '[[expect]]\nside = "watch"\nwin_rate = ["1%", "99%"]'
    Path("wild.toml").write_text(f'bestiary = "beasts.csv"\n{sim.new()}\n{bound}')
    code, _, err = segsim(*words.split(), "--overwrite")
    assert (code, "is an input" in err) == (2, True)
    assert (Path("beasts.csv").read_text(), Path("s.toml").read_text()) == (BEASTS, sim.new())


@pytest.mark.parametrize(
    "words",
    [
        "run s.toml -n 20 --plot old.pdf",
        "run s.toml -n 20 --export old.csv",
        "replay s.toml --plot old.pdf",
        "show kept --export old.csv",
        "report kept --html old.html",
        f"sweep s.toml {VARY} -n 20 --plot old.pdf",
        "matrix s.toml -n 20 --plot-ratings old.pdf",
        "odds d20 --plot old.pdf",
        "new old.toml",
    ],
)
def test_another_file_is_replaced_only_when_asked(segsim, words):
    sim.run("s.toml", 20, out="kept")
    (old := Path(words.split()[-1])).write_text("mine")
    code, out, err = segsim(*words.split())
    assert (code, out, "add --overwrite" in err, old.read_text()) == (2, "", True, "mine")
    assert segsim(*words.split(), "--overwrite")[0] == 0
    assert old.read_bytes() != b"mine"


@pytest.mark.parametrize(
    "words",
    ["matrix s.toml --plot a.png --plot-ratings A.png", "run s.toml --out a.csv --export a.csv"],
)
def test_two_outputs_cannot_share_a_name(segsim, no_fights, words):
    code, _, err = segsim(*words.split())
    assert (code, "has this name too" in err) == (2, True)


def test_methods_replace_files_as_pandas_does_but_never_an_input(segsim):
    Path("beasts.csv").write_text(BEASTS)
    Path("old.csv").write_text("mine")
    batch = sim.duel("Boar", "Wolf", 20, bestiary="beasts.csv", out="kept")
    batch.export("old.csv")
    assert "win_rate" in Path("old.csv").read_text()
    for file in ("beasts.csv", next(Path("kept/fights").iterdir())):
        with pytest.raises(sim.InputError, match="is an input"):
            batch.export(file)


def blocked(monkeypatch, times):
    """As Windows refuses a rename while another program has the file."""
    replace, left = Path.replace, iter(range(times))

    def rename(old, new):
        if next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(old, new)

    monkeypatch.setattr(Path, "replace", rename)
    monkeypatch.setattr(outfile.time, "sleep", lambda _: None)


@pytest.mark.parametrize("command", ["run s.toml", f"sweep s.toml {VARY}"])
def test_a_failed_export_still_prints_the_result_and_its_seed(segsim, monkeypatch, command):
    blocked(monkeypatch, 1_000)
    code, out, err = segsim(*command.split(), "-n", "20", "--export", "a.xlsx")
    assert (code, "seed" in out, "has it open" in err) == (2, True, True)
    with pytest.raises(sim.InputError) as failure:
        sim.run("s.toml", 20, seed=5, export="a.csv")
    assert failure.value.result.seed == 5


def test_a_rename_that_is_blocked_a_moment_is_tried_again(segsim, monkeypatch):
    for options in ("--export a.csv", "--out kept", "--out kept --overwrite"):
        blocked(monkeypatch, 3)
        assert segsim("run", "s.toml", "-n", "20", *options.split())[0] == 0


def test_a_file_browsers_litter_does_not_block_overwriting(segsim):
    sim.run("s.toml", 20, out="kept")
    for name in ("desktop.ini", "._manifest.json", "fights/._0.parquet", "fights/Desktop.ini"):
        Path("kept", name).write_text("litter")
    sim.run("s.toml", 30, out="kept", overwrite=True)
    assert len(sim.open("kept").fights) == 30


def test_opening_results_reserves_no_more_than_they_need(segsim):
    sim.run("s.toml", 20, out="kept")
    tracemalloc.start()
    sim.open("kept")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50_000_000


DUEL = [sys.executable, "-m", "sim", "duel", "Ogre", "Wolf", "-n", "20"]


def test_redirected_output_is_utf8_whatever_the_code_page(tmp_path):
    windows = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    assert "█" in subprocess.check_output(DUEL, env=windows, cwd=tmp_path).decode("utf-8")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no full disk to write to")
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_output_to_a_full_disk_gets_a_message(tmp_path, options):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*DUEL, *options], stdout=full, stderr=-1, text=True, cwd=tmp_path)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert "No space left" in done.stderr
