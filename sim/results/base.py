"""What a batch and every study have in common."""

import shlex
from abc import ABC, abstractmethod
from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.console import RenderableType

from sim.batch.settings import PathLike
from sim.reports.pictures import save_picture
from sim.reports.terminal import as_plain_text
from sim.scenario.scenario import Scenario, origin_of

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

# What `command` calls a scenario that came from no file.
NO_FILE = "scenario.json"


class Result(ABC):
    """`print` shows what the terminal does.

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

    def to_dict(self) -> dict[str, Any]:
        """What its command prints with `--json`."""
        return deepcopy(self._summary)

    def __str__(self) -> str:
        return as_plain_text(self.__rich__())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.headline}>"
