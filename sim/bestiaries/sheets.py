"""Rows of cells, from any kind of sheet: finding the header, and the creatures under it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice

from sim.bestiaries import limits
from sim.bestiaries.headers import IGNORED, Column, column_of, language_of
from sim.bestiaries.records import Record, Values, broken, tidy
from sim.errors import InputError, quoted

# Either may stand for the hit points.
NEEDED = {"name": ("name",), "hp": ("hp", "hd"), "ac": ("ac",)}
WANTED = "A sheet needs a row of headers with at least Name, HP and AC (or Nom, PV and CA)."
# The community's sheet has these, as 0 or 1, beside the speeds themselves.
FLAGS = ("fly", "climb", "swim", "burrow", "speed_land")


@dataclass(slots=True)
class Row:
    place: str
    cells: Sequence[str]
    # Why its cells cannot be trusted.
    fault: str = ""


def fields_named(cells: Sequence[str]) -> int:
    """How much a row looks like the header."""
    fields = {column_of(cell[:200]).field for cell in cells[: limits.COLUMNS]}
    return len(fields - {"", IGNORED})


def header_among(top: Sequence[Row]) -> Row | None:
    best = max(top, key=lambda row: fields_named(row.cells), default=None)
    return best if best and fields_named(best.cells) >= 2 else None


def read_sheet(rows: Iterable[Row]) -> Iterator[Record]:
    """`rows` holds no empty ones."""
    rest = iter(rows)
    top = list(islice(rest, limits.TITLE_ROWS + 1))
    header = header_among(top)
    if header is None:
        raise InputError(f"no row names the columns. {WANTED}")
    columns = columns_of(header)
    language = language_of(columns)
    names = [place for place, column in enumerate(columns) if column.field == "name"]
    named_at = min(names, key=lambda place: columns[place].gives_way)
    for row in chain(top[top.index(header) + 1 :], rest):
        name = tidy(row.cells[named_at]) if named_at < len(row.cells) else ""
        if row.fault:
            yield broken(name, row.place, row.fault)
        elif row.cells != header.cells:
            yield Record(name, row.place, partial(values_of, columns, row.cells), language)


def columns_of(header: Row) -> list[Column]:
    if len(header.cells) > limits.COLUMNS and any(header.cells[limits.COLUMNS :]):
        problem = f"there are more columns than the limit of {limits.COLUMNS}. Remove some."
        raise InputError(problem, header.place)
    columns = [column_of(tidy(cell)) for cell in header.cells[: limits.COLUMNS]]
    if any(column.field == "fly_speed" and not column.gives_way for column in columns):
        columns = [replace(c, field=IGNORED) if c.header.lower() in FLAGS else c for c in columns]
    if not columns[0].header:
        # A table's corner is often blank, above its names or the numbers of its rows.
        named = any(column.field == "name" for column in columns)
        columns[0] = Column("column 1", IGNORED if named else "name")
    check_columns(columns, header.place)
    return [c if c.header else Column(f"column {n}") for n, c in enumerate(columns, start=1)]


def check_columns(columns: list[Column], place: str) -> None:
    fields = {column.field for column in columns}
    missing = [name for name, any_of in NEEDED.items() if not fields & set(any_of)]
    if not missing:
        return
    unknown = [column.header for column in columns if column.header and not column.field]
    listed = f" These are not understood: {', '.join(map(quoted, unknown[:12]))}." * bool(unknown)
    raise InputError(f"there is no column for {' or '.join(missing)}. {WANTED}{listed}", place)


def values_of(columns: list[Column], cells: Sequence[str]) -> Values:
    values = list(zip(columns, chain(cells, [""] * len(columns)), strict=False))
    beyond = enumerate(cells[len(columns) :], start=len(columns) + 1)
    return values + [(Column(f"column {number}"), cell) for number, cell in beyond if cell]
