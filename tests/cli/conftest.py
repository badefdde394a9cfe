import sys

import pytest

import sim
from sim.__main__ import main


@pytest.fixture
def segsim(monkeypatch, capsys, tmp_path):
    """Runs a command in a folder with an example s.toml, and gives (exit code, out, err)."""
    monkeypatch.chdir(tmp_path)
    sim.new("s.toml")

    def command(*words):
        monkeypatch.setattr(sys, "argv", ["segsim", *words])
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code, *capsys.readouterr())

    return command
