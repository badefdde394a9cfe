"""The recipes of docs/extending.md apply to today's source, and work."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def edits():
    """Each as its file, the text that is there, and the text that takes its place."""
    page = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
    for block in re.findall(r"```diff\n(.*?)```", page, re.DOTALL):
        for edit in re.split(r"^--- ", block, flags=re.MULTILINE)[1:]:
            name, *lines = edit.splitlines(keepends=True)
            old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
            yield name.strip(), old, new


def apply_recipes(folder):
    for name, old, new in edits():
        file = folder / name
        text = file.read_text(encoding="utf-8") if file.exists() else ""
        assert not old or text.count(old) == 1, f"{name} no longer has, once: {old}"
        file.write_text(text.replace(old, new) if old else f"{text}\n{new}", encoding="utf-8")


def test_an_action_a_ruling_and_a_study_can_be_added(tmp_path):
    for part in ("sim", "tests"):
        shutil.copytree(ROOT / part, tmp_path / part)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    apply_recipes(tmp_path)

    def python(*words):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
        command = [sys.executable, *words]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    files = ("tests/engine/test_every_action.py", "tests/studies/test_surprise.py")
    assert "5 passed" in python("-m", "pytest", *files, "-k", "breath or left_out or equals")
    watch = ROOT / "scenarios/watch.toml"
    assert "Surprise is worth" in python("-m", "sim", "surprise", watch, "-n", "20", "--seed", "1")
