"""Rows of cells, from any kind of sheet: finding the header, and the creatures under it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Protocol

from sim.bestiaries import limits
from sim.bestiaries.headers import IGNORED, Column, column_of, is_known, language_of
from sim.bestiaries.records import Record, Values, broken, tidy
from sim.errors import InputError, located, quoted
from sim.limits import BESTIARY_BYTES

# Either may stand for the hit points.
NEEDED = {"name": ("name",), "hp": ("hp", "hd"), "ac": ("ac",)}
WANTED = "A sheet needs a row of headers with at least Name, HP and AC (or Nom, PV and CA)."
TOO_WIDE = f"there are more columns than the limit of {limits.COLUMNS}. Remove some."
# The community's sheet has these, as 0 or 1, beside the speeds themselves.
FLAGS = ("fly", "climb", "swim", "burrow", "speed_land")


class Cells(Protocol):
    """A row's texts. A workbook parses them only when asked, so either may raise InputError."""

    @property
    def whole(self) -> list[str]: ...

    def at(self, place: int) -> str: ...


@dataclass(slots=True)
class Row:
    place: str
    cells: Cells
    # Why its cells cannot be trusted.
    fault: str = ""


@dataclass
class Tally:
    """Of a whole file, kept as it is read, so that one past the limits is refused early."""

    rows: int = 0
    cells: int = 0
    # A workbook may repeat one long text in every cell, and still be small.
    characters: int = 0

    def add(self, rows: int = 0, cells: int = 0, characters: int = 0) -> None:
        self.rows += rows
        self.cells += cells
        self.characters += characters
        if self.rows > limits.ROWS + limits.TITLE_ROWS + 1:
            raise InputError(f"this is over the limit of {limits.ROWS:,} rows. Split it.")
        if self.cells > limits.CELLS:
            raise InputError(f"this is over the limit of {limits.CELLS:,} cells. Split it.")
        if self.characters > BESTIARY_BYTES:
            raise InputError(f"this is over the limit of {BESTIARY_BYTES:,} characters. Split it.")


def fields_named(cells: Sequence[str]) -> int:
    """How much a row looks like the header."""
    fields = {column_of(cell[:200]).field for cell in cells[: limits.COLUMNS]}
    return len(fields - {"", IGNORED})


def header_among(rows: Sequence[Row]) -> int | None:
    named = [fields_named(row.cells.whole) for row in rows[: limits.TITLE_ROWS + 1]]
    return named.index(max(named)) if max(named, default=0) >= 2 else None


def read_sheet(rows: Sequence[Row]) -> Iterator[Record]:
    at = header_among(rows)
    if at is None:
        raise InputError(f"no row names the columns. {WANTED}")
    layout = Layout(rows[at])
    for row in rows[at + 1 :]:
        name = tidy(row.cells.at(layout.named_at))
        if is_header(name, row):
            # Sheets that are pasted one below another each bring their own.
            layout = Layout(row)
        elif row.fault:
            yield broken(name, row.place, row.fault)
        elif name or any(map(tidy, row.cells.whole)):
            yield Record(name, row.place, partial(layout.values, row.cells), layout.language)


def is_header(name: str, row: Row) -> bool:
    if name and not is_known(name):
        return False
    return not missing_from([column_of(cell) for cell in row.cells.whole[: limits.COLUMNS]])


class Layout:
    """What a header says of the rows under it."""

    def __init__(self, header: Row) -> None:
        with located(header.place):
            self.columns = columns_of(header.cells.whole)
        self.language = language_of(self.columns)
        names = [place for place, column in enumerate(self.columns) if column.field == "name"]
        self.named_at = min(names, key=lambda place: self.columns[place].gives_way)

    def values(self, cells: Cells) -> Values:
        width = len(self.columns)
        values = list(zip(self.columns, chain(cells.whole, [""] * width), strict=False))
        beyond = enumerate(cells.whole[width:], start=width + 1)
        return values + [(Column(f"column {number}"), cell) for number, cell in beyond if cell]


def columns_of(headers: list[str]) -> list[Column]:
    if any(headers[limits.COLUMNS :]):
        raise InputError(TOO_WIDE)
    columns = [column_of(tidy(header)) for header in headers[: limits.COLUMNS]]
    if any(column.field == "fly_speed" and not column.gives_way for column in columns):
        columns = [replace(c, field=IGNORED) if c.header.lower() in FLAGS else c for c in columns]
    if not any(column.field == "name" for column in columns):
        # A table's corner is often blank, above its names.
        corner = next(place for place, column in enumerate(columns) if column.header) - 1
        if corner >= 0:
            columns[corner] = Column(f"column {corner + 1}", "name")
    elif not columns[0].header:
        # pandas and R put the numbers of the rows there.
        columns[0] = Column("column 1", IGNORED)
    check_columns(columns)
    return [c if c.header else Column(f"column {n}") for n, c in enumerate(columns, start=1)]


def missing_from(columns: list[Column]) -> list[str]:
    fields = {column.field for column in columns}
    return [name for name, any_of in NEEDED.items() if not fields & set(any_of)]


def check_columns(columns: list[Column]) -> None:
    if missing := missing_from(columns):
        unknown = [
            quoted(column.header) for column in columns if column.header and not column.field
        ]
        listed = f" These are not understood: {', '.join(unknown[:12])}." * bool(unknown)
        raise InputError(f"there is no column for {' or '.join(missing)}. {WANTED}{listed}")
