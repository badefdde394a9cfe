"""The terminal's tables and the tidy DataFrames, as plain data for the template to set out.

A study words its findings once, for the terminal. The page shows those same words.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from sim.render.terminal import as_plain_text
from sim.render.wording import printable

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 2_000
LEADING_NUMBER = re.compile(r"[-+]?\d[\d,]*(?:\.\d+)?")
MARGIN = re.compile(r" (?=±[\d.]+$|\([-+\d.,%]+ to [-+\d.,%]+\)$)")


@dataclass
class Cell:
    words: str
    # Its interval, which is set smaller.
    margin: str = ""
    # What its column is sorted by, if it holds a figure.
    value: float | None = None
    tone: str = ""


@dataclass
class Grid:
    # None for a list of labelled lines.
    columns: list[str] | None
    numeric: list[bool]
    rows: list[list[Cell]]
    left_out: int = 0
    kind: str = field(default="grid", init=False)

    @property
    def is_sortable(self) -> bool:
        """Not if a row continues the one above it."""
        return len(self.rows) > 1 and all(row[0].words for row in self.rows)


@dataclass
class Words:
    # heading, paragraph, aside, warning or verbatim
    kind: str
    words: str
    remark: str = ""


Block = Grid | Words


def blocks_of(content: RenderableType) -> Iterator[Block]:
    if isinstance(content, Group):
        for part in content.renderables:
            yield from blocks_of(part)
    elif isinstance(content, Padding):
        yield from blocks_of(content.renderable)
    elif isinstance(content, Table):
        if content.row_count:
            yield grid_of(content)
    elif isinstance(content, Text | str):
        if str(content).strip():
            yield words_of(Text(content) if isinstance(content, str) else content)
    else:
        yield Words("verbatim", as_plain_text(content))


def words_of(text: Text) -> Words:
    """`terminal.heading` makes a bold span after a line break, and then its remark."""
    first = text.spans[0] if text.spans else None
    if first and first.style == "bold" and first.start == 1:
        return Words("heading", text.plain[1 : first.end], text.plain[first.end :].strip())
    if text.no_wrap:
        return Words("verbatim", text.plain)
    kinds = {"dim": "aside", "yellow": "warning", "red": "warning"}
    return Words(kinds.get(str(text.style), "paragraph"), text.plain.strip())


def grid_of(table: Table) -> Grid:
    columns = list(filter(says_something, table.columns))
    numeric = [column.justify == "right" for column in columns]
    cells = [
        [cell_of(cell, figures) for cell in column.cells]
        for column, figures in zip(columns, numeric, strict=True)
    ]
    titles = [str(column.header).replace("-\n", "-").replace("\n", " ") for column in columns]
    rows = [list(row) for row in zip(*cells, strict=True)]
    left_out = max(len(rows) - MOST_ROWS, 0)
    return Grid(titles if table.show_header else None, numeric, rows[:MOST_ROWS], left_out)


def says_something(column: Column) -> bool:
    """A column with no title and no words holds the terminal's bars."""
    content = "".join(map(str, column.cells))
    return any(map(str.isalnum, content)) or bool(str(column.header) and content.strip())


def cell_of(content: RenderableType, numeric: bool) -> Cell:
    words = str(content) if isinstance(content, Text | str) else as_plain_text(content)
    style = str(content.style) if isinstance(content, Text) else ""
    tone = next((own for own in ("red", "green", "yellow", "bold", "dim") if own in style), "")
    number = LEADING_NUMBER.match(words.strip()) if numeric else None
    if number is None:
        return Cell(words, tone=tone)
    figure, *margin = MARGIN.split(words, maxsplit=1)
    return Cell(figure, "".join(margin), float(number[0].replace(",", "")), tone)


def grid_of_frame(frame: "pd.DataFrame") -> Grid:
    from pandas.api import types

    numeric = [types.is_numeric_dtype(own) and not types.is_bool_dtype(own) for own in frame.dtypes]
    shown = frame.head(MOST_ROWS).astype(object)
    rows = [
        [datum(value) for value in row]
        for row in shown.where(shown.notna(), None).itertuples(index=False)
    ]
    return Grid([printable(own) for own in frame.columns], numeric, rows, len(frame) - len(rows))


def datum(value: Any) -> Cell:
    if value is None:
        return Cell("")
    if isinstance(value, bool):
        return Cell("yes" if value else "no")
    if isinstance(value, int):
        return Cell(f"{value:,}", value=value)
    if isinstance(value, float):
        # A rare event must not read as none.
        return Cell(f"{value:.2g}" if 0 < abs(value) < 0.001 else f"{value:,.4f}", value=value)
    return Cell(printable(value))
