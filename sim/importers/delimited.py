"""CSV and its kin: cells parted by commas, semicolons, tabs or bars."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile

from sim.importers import limits
from sim.importers.sheets import Row, Tally, fields_named, header_among, is_header

DELIMITERS = ",;\t|"
# A row of nothing, or the rule under the header of a Markdown table.
EMPTY = re.compile(r'[-\s,;:|"]*')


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
    rows, tally = [], Tally()
    for row in split_rows(lines, delimiter):
        rows.append(row)
        tally.add(rows=1, cells=len(row.cells))
    if (first := header_among(rows)) is not None:
        later = (n for n in range(first + 1, len(rows)) if is_header(rows[n].at(0), rows[n]))
        for start, end in pairwise([first, *later, len(rows)]):
            mark_shifted(rows[start + 1 : end], len(rows[start].cells), delimiter)
    return rows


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
    if len(line) > limits.LINE_LENGTH:
        fault = f"it is over the limit of {limits.LINE_LENGTH:,} characters. Shorten it."
        return Row(place, loosely(line[:1000], delimiter), fault), 1
    following = (lines[n] for n in range(start, min(start + limits.ROW_LINES, len(lines))))
    ahead = (f"{own}\n" for own in takewhile(lambda own: len(own) <= limits.LINE_LENGTH, following))
    reader = csv.reader(ahead, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return Row(place, next(reader)), reader.line_num
    except csv.Error:
        unclosed = "a quote opens a cell and none closes it. Close it, or remove it."
        return Row(place, loosely(line, delimiter), unclosed * (line.count('"') % 2)), 1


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
