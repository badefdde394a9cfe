"""CSV and its kin: cells parted by commas, semicolons, tabs or bars."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from sim.bestiaries import limits
from sim.bestiaries.sheets import Row, fields_named, header_among
from sim.errors import InputError

DELIMITERS = ",;\t|"
# A row of nothing, or the rule under the header of a Markdown table.
EMPTY = re.compile(r'[\s,;|"]*|[\s|:]*-[-\s|:]*')


def delimiter_of(lines: list[str]) -> tuple[str, int]:
    """The one under which a row names the most fields, and how many that is."""
    top = [line[:20_000] for line in islice(filled(lines), limits.TITLE_ROWS + 1)]
    named = {
        delimiter: max((fields_named(loosely(line, delimiter)) for line in top), default=0)
        for delimiter in DELIMITERS
    }
    return max(named.items(), key=lambda item: item[1])


def filled(lines: list[str]) -> Iterator[str]:
    return (line for line in lines if not EMPTY.fullmatch(line))


def loosely(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return [line.partition(delimiter)[0]]


def read_rows(lines: list[str], delimiter: str) -> list[Row]:
    rows, cells = [], 0
    for row in split_rows(lines, delimiter):
        rows.append(row)
        cells += len(row.cells)
        check_size(len(rows), cells)
    if header := header_among(rows[: limits.TITLE_ROWS + 1]):
        mark_shifted(rows[rows.index(header) + 1 :], len(header.cells), delimiter)
    return rows


def check_size(rows: int, cells: int) -> None:
    if rows > limits.ROWS + limits.TITLE_ROWS + 1 or cells > limits.CELLS:
        raise InputError(
            f"this is over the limit of {limits.ROWS:,} rows or {limits.CELLS:,} cells. Split it."
        )


def split_rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    start = 0
    while start < len(lines):
        taken = 1
        if not EMPTY.fullmatch(lines[start]):
            row, taken = row_at(lines, start, delimiter)
            yield row
        start += taken


def row_at(lines: list[str], start: int, delimiter: str) -> tuple[Row, int]:
    """A row, and how many lines it takes. A stray quote spoils its own line and no other."""
    place, line = f"line {start + 1}", lines[start]
    if line.count(delimiter) > limits.CELLS:
        check_size(0, line.count(delimiter))
    ahead = (f"{lines[n]}\n" for n in range(start, min(start + limits.ROW_LINES, len(lines))))
    reader = csv.reader(ahead, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return Row(place, next(reader)), reader.line_num
    except csv.Error as error:
        fault = ""
        if "field limit" in str(error) and len(line) > csv.field_size_limit():
            fault = f"a cell is over the limit of {limits.CELL_LENGTH:,} characters. Shorten it."
        elif line.count('"') % 2:
            fault = "a quote opens a cell and none closes it. Close it, or remove it."
        return Row(place, loosely(line, delimiter), fault), 1


def mark_shifted(rows: list[Row], width: int, delimiter: str) -> None:
    """A delimiter within a cell moves the cells after it under the wrong headers."""
    widths = Counter(len(row.cells) for row in rows)
    # Some programs end every row but the header with a delimiter.
    usual = max(width, min(widths, key=lambda n: (-widths[n], n), default=0))
    for row in rows:
        if len(row.cells) > usual or any(cell.strip() for cell in row.cells[width:]):
            row.fault = row.fault or (
                f"it has more cells than there are columns, {len(row.cells)} for {width}. "
                f"Put quotes round any cell that holds {delimiter!r}."
            )
