import json
import subprocess
import sys

import pytest

import sim


def scenarios_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}


def test_the_command_copies_every_example_and_they_run(root, tmp_path):
    command = [sys.executable, "-m", "sim", "examples", "mine", "--json"]
    listed = json.loads(subprocess.check_output(command, cwd=tmp_path))["examples"]
    assert listed.keys() == scenarios_in(root / "scenarios")
    assert listed.keys() == scenarios_in(tmp_path / "mine")
    assert sim.run(tmp_path / "mine/watch.toml", 10).to_dict()["name"] == listed["watch.toml"]


def test_an_edited_copy_is_kept_and_nothing_is_written(tmp_path):
    (tmp_path / "watch.toml").write_text("# mine")
    with pytest.raises(sim.InputError, match=r"watch\.toml.*overwrite=True"):
        sim.examples(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["# mine"]
    sim.examples(tmp_path, overwrite=True)
    assert sim.examples(tmp_path)["watch.toml"] == sim.load(tmp_path / "watch.toml").name


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(sim.InputError, match="cannot be written"):
        sim.examples(tmp_path / "file")
