"""What a batch and every study have in common."""

import shlex
from abc import ABC, abstractmethod
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.console import RenderableType

from sim.batch.settings import PathLike
from sim.errors import InputError, quoted, suggest
from sim.reports import notebook, spreadsheets
from sim.reports.pictures import save_picture
from sim.reports.terminal import as_plain_text
from sim.scenario.scenario import Scenario, origin_of

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

# What `command` calls a scenario that came from no file.
NO_FILE = "scenario.json"


class Result(ABC):
    """`print` shows what the terminal does, and a notebook its headline and main table.

    Attributes:
        scenario: the scenario that was played.
        seed: the seed that it was played with.
    """

    def __init__(
        self, scenario: Scenario, summary: dict[str, Any], folder: Path | None = None
    ) -> None:
        self.scenario = scenario
        self.seed: int = summary["seed"]
        self._summary = summary
        self._folder = folder

    @property
    @abstractmethod
    def headline(self) -> str:
        """The finding in a sentence, with its interval."""

    @abstractmethod
    def tables(self) -> "dict[str, pd.DataFrame]":
        """Its tidy tables by name, the main one first."""

    @abstractmethod
    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the finding."""

    @abstractmethod
    def __rich__(self) -> RenderableType: ...

    @abstractmethod
    def _command_words(self) -> list[str]:
        """The command's name, and then its options but for the file, `--set` and `--seed`."""

    def _figure_size(self) -> tuple[float, float]:
        """In inches: what `plot` needs to be legible."""
        return 8, 4.5

    @property
    def command(self) -> str:
        """The command that gives these figures again."""
        origin, (name, *options) = origin_of(self.scenario), self._command_words()
        changes = [word for change in origin["changes"] for word in ("--set", change)]
        source = [origin["file"], *changes] if origin["file"] else [NO_FILE]
        return shlex.join(["segsim", name, *source, *options, "--seed", str(self.seed)])

    @property
    def not_simulated(self) -> list[str]:
        """What was read but had no effect on the fights, and what had to be assumed."""
        return list(self._summary["not_simulated"])

    def save_plot(self, file: PathLike) -> None:
        """Write `plot` to a PNG, SVG or PDF file. It opens no window, and needs no display."""
        save_picture(self.plot, Path(file), self._figure_size())

    def export(self, file: PathLike, table: str | None = None) -> None:
        """Write a table to a CSV, xlsx or Parquet file: the one named, or else the main one.

        With none named, a workbook gets all of `tables`. A batch also has "fights" and
        "fighter_fights".

        >>> batch = sim.duel("Ogre", "3 Wolf", 1000, seed=1)
        >>> batch.export("ogre.xlsx")
        >>> batch.export("ogre.parquet", "fights")
        """
        path = Path(file)
        spreadsheets.check_export(path, self._long_tables().get(str(table), (0,))[0])
        tables = self.tables() if table is None else {table: self._table(table)}
        about = [
            ("scenario", self.scenario.name),
            ("finding", self.headline),
            ("command", self.command),
            *(("not simulated", note) for note in self.not_simulated),
        ]
        spreadsheets.export_tables(path, tables, about)

    def _long_tables(self) -> "dict[str, tuple[int, Callable[[], pd.DataFrame]]]":
        """Those that are made only when asked for by name: their rows, and what makes them."""
        return {}

    def _table(self, name: str | None) -> "pd.DataFrame":
        tables, long = self.tables(), self._long_tables()
        if name is None:
            return next(iter(tables.values()))
        check_table(name, [*tables, *long])
        return tables[name] if name in tables else long[name][1]()

    def to_dict(self) -> dict[str, Any]:
        """What its command prints with `--json`."""
        return deepcopy(self._summary)

    def __str__(self) -> str:
        return as_plain_text(self.__rich__())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.headline}>"

    def _repr_html_(self) -> str:
        name, frame = next(iter(self.tables().items()))
        return notebook.card(
            self.scenario.name,
            self.headline,
            notebook.table(frame, name),
            notebook.notes(self.not_simulated),
            notebook.folded("In full", f"{self}\n\n{self.command}"),
        )


def check_table(name: str, known: list[str]) -> None:
    if name not in known:
        raise InputError(
            f"there is no table {quoted(name)}. {suggest(str(name), known)}", "--table"
        )
