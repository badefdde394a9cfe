"""The files that a command writes beside what it prints. All are checked before any fight."""

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from sim.batch.settings import PathLike
from sim.errors import InputError
from sim.outfile import check_file_name, check_replacing, is_same_file, path_of
from sim.render.pictures import PICTURE_TYPES
from sim.render.spreadsheets import EXPORT_TYPES

# The command line prints a result here, before any file is tried that could fail.
ON_RESULT: ContextVar[Callable[[Any], None] | None] = ContextVar("on_result", default=None)


class Output(NamedTuple):
    option: str
    file: Path
    # Takes the result and the file.
    write: Callable[[Any, Path], None]


class Outputs:
    def __init__(
        self,
        plot: PathLike | None = None,
        figure: str | None = None,
        export: PathLike | None = None,
        table: str | None = None,
        overwrite: bool = False,
    ) -> None:
        if plot is None and figure is not None:
            raise InputError("this says what --plot draws. Add --plot FILE.", "--figure")
        if export is None and table is not None:
            raise InputError("this says what --export writes. Add --export FILE.", "--table")
        self.overwrite = overwrite
        self.files: list[Output] = []
        kind = () if figure is None else (figure,)
        self.add("--plot", plot, PICTURE_TYPES, lambda own, file: own.save_plot(file, *kind))
        self.add("--export", export, EXPORT_TYPES, lambda own, file: own.export(file, table))

    def add(
        self,
        option: str,
        file: PathLike | None,
        endings: Sequence[str],
        write: Callable[[Any, Path], None],
    ) -> None:
        if file is not None:
            check_file_name(path := path_of(file, option), endings, option)
            self.files.append(Output(option, path, write))

    def check(self, inputs: Iterable[Path], out: PathLike | None = None) -> None:
        """`out` is the folder that the results are stored in."""
        named = [(own.option, own.file) for own in self.files]
        named += [("--out", Path(out))] if isinstance(out, str | Path) and named else []
        for (first, one), (second, other) in combinations(named, 2):
            if is_same_file(one, other):
                problem = f"{first} has this name too. Give each its own."
                raise InputError(problem, second, str(other))
        inputs = list(inputs)
        for own in self.files:
            check_replacing(own.file, own.option, inputs, self.overwrite)

    def write(self, result: Any) -> None:
        """One that fails does not stop the others, and its error carries the result."""
        if on_result := ON_RESULT.get():
            on_result(result)
        errors = []
        for own in self.files:
            try:
                own.write(result, own.file)
            except InputError as error:
                error.result = result
                errors.append(error)
        for other in errors[1:]:
            errors[0].problem += f"\n{other.for_command()}"
        if errors:
            raise errors[0]
