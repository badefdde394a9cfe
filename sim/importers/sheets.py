"""Rows of cells, from any kind of sheet: finding the header, and the creatures under it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sim.errors import InputError, located
from sim.importers import limits
from sim.importers.headers import IGNORED, column_of, is_known
from sim.importers.layout import WANTED, Layout, missing_from, stacked
from sim.importers.records import Record, Values, broken, tidy
from sim.limits import BESTIARY_BYTES

TOTALS = re.compile(r"(?:grand |sub|sous-)?tota(?:ls?|ux)|sum|somme|average|mean|moyenne", re.I)


@dataclass(slots=True)
class Row:
    place: str
    cells: list[str]
    # Why its cells cannot be trusted.
    fault: str = ""

    def at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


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
    named = [fields_named(row.cells) for row in rows[: limits.TITLE_ROWS + 1]]
    return named.index(max(named)) if max(named, default=0) >= 2 else None


def read_sheet(rows: Sequence[Row]) -> Iterator[Record]:
    at = header_among(rows)
    if at is None:
        raise InputError(f"no row names the columns. {WANTED}")
    headers, first = headers_round(rows, at)
    with located(rows[at].place):
        layout = Layout(headers)
    above: Record | None = None
    below: list[Row] = []
    for row in rows[first:]:
        name = tidy(row.at(layout.named_at))
        if is_header(name, row):
            # Sheets that are pasted one below another each bring their own.
            layout, above = Layout(row.cells), None
        elif row.fault:
            above = None
            yield broken(name, row.place, row.fault)
        elif TOTALS.fullmatch(name.rstrip(" :")):
            above = None
            yield broken(name, row.place, "it is taken for a row of totals. If not, rename it.")
        elif above and name in ("", above.name) and layout.only_adds(row.cells):
            below.append(row)
        elif name or any(map(tidy, row.cells)):
            # A record is read only when it is asked for, by when this list is whole.
            below = []
            above = Record(name, row.place, partial(values_of, layout, row, below), layout.language)
            yield above


def values_of(layout: Layout, row: Row, below: list[Row]) -> Values:
    """The attacks of the rows below count as further columns of its own."""
    values = layout.values(row.cells)
    for place, more in enumerate(below, 1):
        values += [
            (replace(column, number=column.number + place * limits.COLUMNS), cell)
            for column, cell in layout.values(more.cells)
            if tidy(cell) and column.field != "name"
        ]
    return values


def headers_round(rows: Sequence[Row], at: int) -> tuple[list[str], int]:
    """The headers, which may take two rows; and where the creatures start."""
    headers = rows[at].cells
    if at and lacks_columns(headers):
        joined = stacked(rows[at - 1].cells, headers)
        headers = headers if lacks_columns(joined) else joined
    below = rows[at + 1].cells if at + 1 < len(rows) else []
    if are_subheaders(headers, below):
        return stacked(headers, below), at + 2
    return headers, at + 1


def are_subheaders(headers: list[str], cells: list[str]) -> bool:
    """A row with no figures and no name of its own, in which there are units or more headers."""
    pairs = list(zip(headers[: limits.COLUMNS], cells, strict=False))
    named = any(column_of(top).field == "name" and own not in ("", top) for top, own in pairs)
    if named or any(map(str.isdecimal, "".join(cells))):
        return False
    return any(is_known(own) or column_of(f"{top} {own}").unit for top, own in pairs if own)


def lacks_columns(headers: list[str]) -> bool:
    return bool(missing_from([column_of(header) for header in headers[: limits.COLUMNS]]))


def is_header(name: str, row: Row) -> bool:
    return (not name or is_known(name)) and not lacks_columns(row.cells)
