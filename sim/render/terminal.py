"""A document in the terminal, by way of Rich."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType
from rich.table import Table as RichTable
from rich.text import Text as RichText

from sim.render.document import (
    Block,
    Document,
    Heading,
    Outcomes,
    Table,
    Text,
    Verbatim,
    heading,
    table,
    text,
)

STYLES = {
    "": "", "strong": "bold", "aside": "dim", "warning": "yellow", "good": "green",
    "bad": "bold red", "ahead": "blue", "bar": "cyan",
}  # fmt: skip
BAR_WIDTH = 20
WIDEST_CUT_CELL = 40


@dataclass
class ForTerminal:
    """What Rich prints. `hint` says how to ask for the details; with none, they are shown."""

    document: Document
    hint: str = ""

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> Iterator[RenderableType]:
        for place, block in enumerate(self.blocks()):
            if isinstance(block, Heading) and place:
                yield ""
            yield from drawn(block, options.max_width)

    def blocks(self) -> Iterator[Block]:
        own = self.document
        yield from [text(own.title, "strong")] * bool(own.title)
        yield from [text(own.byline, "aside")] * bool(own.byline)
        yield from [heading(f"{own.headline.rstrip('.')}.")] * bool(own.headline)
        yield from (text(f"! {caveat}", "warning") for caveat in own.caveats)
        yield from (*own.lead, *own.body, *([] if self.hint else own.details))
        if own.not_simulated is not None:
            yield from (heading("Not simulated"), *own.omissions)
        if self.hint and own.details:
            titles = [block.words.lower() for block in own.details if isinstance(block, Heading)]
            yield text(f"\n{self.hint} adds: {', '.join(titles)}.", "aside")


def as_plain_text(document: Document, hint: str = "", width: int = 88) -> str:
    page = io.StringIO()
    console = Console(file=page, width=width, color_system=None, force_jupyter=False)
    console.print(ForTerminal(document, hint))
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def drawn(block: Block, width: int) -> Iterator[RenderableType]:
    match block:
        case Text():
            yield styled(block)
        case Heading(words, remark):
            yield RichText.assemble((words, "bold"), (f"  {remark}" if remark else "", "dim"))
        case Verbatim(within):
            yield RichText(within(width), no_wrap=True)
        case Outcomes():
            yield grid_of(table_of(block))
        case Table(overflow="cut"):
            yield from cut_rows(block)
        case Table(overflow="continue"):
            for place, part in enumerate(parts_within(block, width)):
                yield from [""] * bool(place)
                yield grid_of(part)
        case Table():
            yield grid_of(block)


def styled(own: Text) -> RichText:
    return RichText(own.brief or str(own), style=STYLES[own.tone])


def grid_of(own: Table) -> RichTable:
    if own.columns is None:
        grid = RichTable.grid(padding=(0, 2))
        grid.add_column(style="cyan", overflow="fold")
        grid.add_column(overflow="fold")
    else:
        grid = RichTable(
            box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True
        )
    for place, column in enumerate(own.columns or ()):
        figures = place in own.numeric
        grid.add_column(styled(column), justify="right" if figures else "left", overflow="fold")
    for row in own.rows:
        grid.add_row(*map(styled, row))
    return grid


def table_of(outcomes: Outcomes) -> Table:
    rows = (
        (own.side or "draws", own.members, own.figure, own.interval, bar_of(own.rate))
        for own in outcomes.rows
    )
    return table(("side", "fighters", "wins", "interval", ""), rows, (2, 3))


def bar_of(share: float) -> Text:
    return text("█" * round(share * BAR_WIDTH), "bar")


def widths_of(own: Table) -> list[int]:
    columns = zip(own.columns or (), *own.rows, strict=True)
    return [max(cell_len(cell.brief or str(cell)) for cell in column) for column in columns]


def parts_within(own: Table, width: int) -> Iterator[Table]:
    """Each has the first column, and as many of the others as fit."""
    first, *others = widths_of(own)
    fits = max((width - min(first, width // 3)) // (max(others) + 2), 1)
    for start in range(1, len(others) + 1, fits):
        columns, *rows = ([row[0], *row[start:][:fits]] for row in (own.columns or [], *own.rows))
        yield replace(own, columns=columns, rows=rows)


def cut_rows(own: Table) -> Iterator[RichText]:
    """Rich's own tables take seconds over some thousands of rows."""
    widths = [min(width, WIDEST_CUT_CELL) for width in widths_of(own)]
    for row in (own.columns or [], *own.rows):
        words = [cell.words.replace("\n", " ") for cell in row]
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(words, widths, strict=True)]
        line = "  ".join(
            gap + cell if place in own.numeric else cell + gap
            for place, (cell, gap) in enumerate(zip(words, gaps, strict=True))
        )
        style = "bold" if row is own.columns else ""
        yield RichText(line.rstrip(), style, no_wrap=True, overflow="ellipsis")
