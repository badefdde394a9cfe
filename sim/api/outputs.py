"""The files that a command is asked to write beside what it prints."""

from dataclasses import dataclass
from pathlib import Path

from sim.batch.settings import PathLike
from sim.errors import InputError
from sim.reports.pictures import check_picture_name
from sim.reports.plots.kinds import check_kind
from sim.reports.spreadsheets import check_export
from sim.results.base import Result, check_table
from sim.results.batch import Batch
from sim.results.frames import SHORT_TABLES, check_long_table, long_table_rows
from sim.results.replay import Replay
from sim.scenario.scenario import Scenario, blueprint_of


@dataclass(frozen=True)
class Outputs:
    """`--plot`, `--figure`, `--export` and `--table`. They are checked before a fight is played."""

    plot: PathLike | None = None
    figure: str | None = None
    export: PathLike | None = None
    table: str | None = None

    def __post_init__(self) -> None:
        if self.plot is not None:
            check_picture_name(Path(self.plot))
        elif self.figure is not None:
            raise InputError("this says what --plot draws. Add --plot FILE.", "--figure")
        if self.export is not None:
            check_export(Path(self.export))
        elif self.table is not None:
            raise InputError("this says what --export writes. Add --export FILE.", "--table")

    def check_batch(self, scenario: Scenario, fights: int, exactly: bool) -> None:
        """`fights` is the most that will be played, if not `exactly` how many."""
        if self.figure is not None:
            check_kind(self.figure, blueprint_of(scenario), fights)
        if self.export is not None and self.table is not None:
            rows = long_table_rows(scenario, fights if exactly else 1)
            check_table(self.table, [*SHORT_TABLES, *rows])
            check_export(Path(self.export), rows.get(self.table, 0))
            check_long_table(self.table, rows.get(self.table, 0))

    def write(self, result: Result | Replay) -> None:
        if self.plot is not None and self.figure is None:
            result.save_plot(self.plot)
        elif self.plot is not None and self.figure is not None:
            if not isinstance(result, Batch | Replay):
                raise InputError("a study has one figure. Leave this out.", "--figure")
            result.save_plot(self.plot, self.figure)
        if self.export is not None and isinstance(result, Result):
            result.export(self.export, self.table)
