"""What a batch and every study have in common."""

import os
import shlex
from abc import abstractmethod
from collections.abc import Callable
from copy import deepcopy
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.batch import storage
from sim.batch.settings import PathLike
from sim.batch.stamp import engine_name, engine_stamp
from sim.batch.store import Store
from sim.errors import InputError, quoted, suggest
from sim.loading.scenario import Scenario, blueprint_of, inputs_of, origin_of
from sim.outfile import check_replacing
from sim.render import spreadsheets
from sim.render.caveats import gaps_among, of_draws
from sim.render.document import (
    Figure,
)
from sim.render.pictures import save_picture
from sim.render.terminal import as_plain_text
from sim.results.described import Described
from sim.results.replay import Replay
from sim.results.showcases import Gallery, Showcase, gallery_from

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

# What `command` calls a scenario that came from no file.
NO_FILE = "scenario.json"
# Keys of a summary that each release puts in its own words.
WORDED = ("headline", "caveats")


class Result(Described):
    """`print` and a notebook show what the terminal does.

    Attributes:
        scenario: the scenario that was played.
        seed: the seed that it was played with.
    """

    def __init__(
        self,
        scenario: Scenario,
        summary: dict[str, Any],
        folder: Path | None = None,
        engine: dict[str, str] | None = None,
    ) -> None:
        """`engine` is the stamp of the one that played it, if it was opened from a folder."""
        self.scenario = scenario
        self.seed: int = summary["seed"]
        self._summary = summary
        self._folder = folder
        self._engine = engine
        # The further scenarios that a study read, while they are at hand.
        self._others: list[Scenario] = []
        self._summary = {**summary, "headline": self.headline, "caveats": self._find_caveats()}

    @property
    def caveats(self) -> list[str]:
        """The few things that change how the headline must be read."""
        return list(self._summary["caveats"])

    def _find_caveats(self) -> list[str]:
        """A study's summary may begin the list with its own."""
        gaps = gaps_among(self.not_simulated, blueprint_of(self.scenario).spec.fighters)
        found = [*self._summary.get("caveats", ()), *self._draws_caveat(), *gaps]
        return list(dict.fromkeys(found))

    def _draws_caveat(self) -> list[str]:
        return of_draws(self._summary["draw_rate"]) if "draw_rate" in self._summary else []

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
    def _command_words(self) -> list[str]:
        """The command's name, and then its options but for the file, `--set` and `--seed`."""

    def in_full(self) -> str:
        """What `print` shows, with the details that it leaves out."""
        return as_plain_text(self._document())

    def _figures(self) -> list[Figure]:
        """Those of its report."""
        return [Figure(self.plot, self._figure_size())]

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

    def _downloads(self) -> dict[str, dict[str, Any]]:
        """The scenarios that its report carries, by the names of their files."""
        return {NO_FILE: self.scenario.to_dict()}

    def _portable_options(self) -> list[str]:
        return self._command_words()[1:]

    def _portable_command(self) -> str:
        """The command for someone who has only the downloads, in which every change is made."""
        words = [self._command_words()[0], *self._downloads(), *self._portable_options()]
        return shlex.join(["segsim", *words, "--seed", str(self.seed)])

    @property
    def not_simulated(self) -> list[str]:
        """What was read but had no effect on the fights, and what had to be assumed."""
        return list(self._summary["not_simulated"])

    def save_plot(self, file: PathLike) -> None:
        """Write `plot` to a PNG, SVG or PDF file. It opens no window, and needs no display."""
        self._save_picture(self.plot, file, self._figure_size())

    def _save_picture(
        self, plot: "Callable[[Axes], object]", file: PathLike, size: tuple[float, float]
    ) -> None:
        check_replacing(Path(file), "--plot", self._inputs(), overwrite=True)
        save_picture(plot, Path(file), size)

    def _inputs(self) -> list[Path]:
        return inputs_of(self.scenario, *self._others) + stored_files(self._folder)

    def export(self, file: PathLike, table: str | None = None) -> None:
        """Write a table to a CSV, xlsx or Parquet file: the one named, or else the main one.

        With none named, a workbook gets all of `tables`. A batch also has "fights" and
        "fighter_fights".

        >>> batch = sim.duel("Ogre", "3 Wolf", 1000, seed=1)
        >>> batch.export("ogre.xlsx")
        >>> batch.export("ogre.parquet", "fights")
        """
        check_replacing(path := Path(file), "--export", self._inputs(), overwrite=True)
        spreadsheets.check_export(path, self._long_tables().get(str(table), (0,))[0])
        tables = self.tables() if table is None else {table: self._table(table)}
        about = [
            ("scenario", self.scenario.name),
            ("finding", self.headline),
            *(("caveat", caveat) for caveat in self.caveats),
            ("command", self.command),
            *(("not simulated", note) for note in self.not_simulated),
        ]
        spreadsheets.export_tables(path, tables, about)

    def _long_tables(self) -> "dict[str, tuple[int, Callable[[], pd.DataFrame]]]":
        """Those that are made only when asked for by name: their rows, and what makes them."""
        return {}

    def _table_choices(self) -> list[str]:
        return [*self.tables(), *self._long_tables()]

    def _table(self, name: str | None) -> "pd.DataFrame":
        tables, long = self.tables(), self._long_tables()
        if name is None:
            return next(iter(tables.values()))
        check_table(name, [*tables, *long])
        return tables[name] if name in tables else long[name][1]()

    def _why_no_replay(self) -> str:
        """Empty if this engine is the one that played it."""
        if self._engine is None or self._folder is None or self._engine == engine_stamp():
            return ""
        words = shlex.split(self.command)
        if words[2:3] == [NO_FILE] or not os.path.exists(origin_of(self.scenario)["file"] or "."):
            name, *options = self._command_words()
            manifest = os.path.relpath(self._folder / storage.MANIFEST)
            words = ["segsim", name, manifest, *options, "--seed", str(self.seed)]
        return (
            f"{engine_name(self._engine)} played these fights, and only that release can play them "
            f"again: this is {engine_name(engine_stamp())}. To run it anew: {shlex.join(words)}"
        )

    def _check_replayable(self) -> None:
        if problem := self._why_no_replay():
            raise InputError(problem, file=str(self._folder))

    def _own_manifest(self) -> dict[str, Any] | None:
        """None if it was never stored, or its folder has since been removed or overwritten."""
        if self._folder is None or not storage.holds_results(self._folder):
            return None
        manifest = storage.read_manifest(self._folder)
        stored = {key: own for key, own in manifest["summary"].items() if key not in WORDED}
        return manifest if stored.items() <= self._summary.items() else None

    def _showcases(self) -> list[Showcase]:
        return []

    def _choose_fights(self) -> Gallery:
        return Gallery(self._showcases())

    @cached_property
    def _stored_gallery(self) -> Gallery | None:
        manifest = self._own_manifest()
        if self._folder is None or manifest is None:
            return None
        record = storage.read_replays(self._folder, manifest["summary"])
        return gallery_from(record, self.scenario, self.seed) if record else None

    def _stored_replays(self, fight: int) -> list[Replay]:
        """Those of the first showcase of that fight, if this engine cannot play it."""
        stored = self._stored_gallery if self._why_no_replay() else None
        shown = (list(own.replays.values()) for own in stored.showcases) if stored else ()
        return next((replays for replays in shown if replays[0].fight == fight), [])

    def _gallery(self) -> Gallery:
        """The fights that its report shows."""
        if stored := self._stored_gallery:
            return stored
        if problem := self._why_no_replay():
            return Gallery(remarks=[f"No fight can be shown. {problem}"])
        if blueprint_of(self.scenario).lacks_functions():
            return Gallery(remarks=["No fight can be shown: its Python functions are not stored."])
        return self._choose_fights().within_limits()

    def _store_in(self, store: Store) -> None:
        store.finish(self._summary)
        gallery = self._choose_fights().within_limits()
        store.keep_replays(self._summary, gallery.as_record(self.scenario))

    def to_dict(self) -> dict[str, Any]:
        """What its command prints with `--json`."""
        return deepcopy(self._summary)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.headline}>"


def check_table(name: str, known: list[str]) -> None:
    if name not in known:
        raise InputError(
            f"there is no table {quoted(name)}. {suggest(str(name), known)}", "--table"
        )


def stored_files(folder: PathLike | None) -> list[Path]:
    is_path = isinstance(folder, str | os.PathLike)
    return storage.files_in(Path(folder)) if folder is not None and is_path else []


def options_among(words: list[str], *wanted: str) -> list[str]:
    """Those options of a command, with their values."""
    return [word for pair in pairwise(words) if pair[0] in wanted for word in pair]
