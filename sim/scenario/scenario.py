"""A loaded scenario: checked, resolved, and ready to be changed or played."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sim.errors import InputError, located, quoted
from sim.scenario.assembly.blueprint import Blueprint
from sim.scenario.changes import Changes, apply_changes
from sim.scenario.code import split_code
from sim.scenario.files import read_scenario_file
from sim.scenario.resolve import resolve


class Scenario:
    """A fight to simulate. Make one with `sim.load`; it never changes."""

    def __init__(
        self, written: Mapping[str, Any], file: Path | None = None, changes: Changes = ()
    ) -> None:
        folder, stem = (file.parent, file.stem) if file else (Path(), "Unnamed fight")
        self._file = file
        with located(file=str(file or "")):
            self._written = apply_changes(written, changes, folder)
            keys, code = split_code(self._written)
            self._blueprint = Blueprint(resolve(keys, folder, stem), code)

    @property
    def name(self) -> str:
        return self._blueprint.spec.name

    @property
    def ruleset(self) -> str:
        return self._blueprint.spec.ruleset

    @property
    def sides(self) -> list[str]:
        """The sides' names, in the order written."""
        return self._blueprint.spec.side_names()

    @property
    def not_simulated(self) -> list[str]:
        """What was read but has no effect on the fights, and what had to be assumed."""
        return self._blueprint.notes()

    def to_dict(self) -> dict[str, Any]:
        """The scenario in full, needing no other file. `sim.load` takes it back."""
        return self._blueprint.as_written()

    def with_changes(self, changes: Changes) -> "Scenario":
        """A copy with values changed by dotted path, as in `{"fighters.guard.count": 4}`.

        Texts of the form "PATH=VALUE" serve too. A value of None removes its key. A function may
        stand for a fighter's `tactics` or one line of them, or be one of the `processes`.
        """
        return Scenario(self._written, self._file, changes)

    def __reduce__(self) -> tuple[type["Scenario"], tuple[dict[str, Any], Path | None]]:
        # Engine objects cannot be pickled, and a bestiary may not be where the copy goes.
        whole = self._blueprint.code.put_back(self.to_dict())
        return Scenario, (whole if "bestiary" in self._written else self._written, self._file)

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r}: {' against '.join(self.sides)}>"


Source = str | os.PathLike[str] | Mapping[str, Any] | Scenario


def load(source: Source, *, set: Changes = ()) -> Scenario:
    """Load and check a scenario from a TOML, JSON or YAML file, or from a dict of its keys.

    The changes in `set` are made before it is checked, so they can mend or complete it.
    """
    if isinstance(source, Scenario):
        return source.with_changes(set) if set else source
    if isinstance(source, Mapping):
        return Scenario(source, changes=set)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"{quoted(source)} is not a scenario. Give a path or a dict.")
    return Scenario(read_scenario_file(Path(source)), Path(source), set)


def blueprint_of(scenario: Scenario) -> Blueprint:
    """For the rest of the package; the blueprint is not public."""
    return scenario._blueprint


def file_of(scenario: Scenario) -> Path | None:
    return scenario._file
