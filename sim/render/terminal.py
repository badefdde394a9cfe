"""Rich's tables and text, set up so that users' words are never taken for markup."""

import io
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from sim.render.wording import printable


def text(words: object, style: str = "") -> Text:
    return Text(printable(words), style=style)


def heading(words: str, remark: str = "") -> Text:
    return Text.assemble("\n", text(words, "bold"), text(f"  {remark}" if remark else "", "dim"))


def table(
    columns: Sequence[str], rows: Iterable[Sequence[object]], numeric: Iterable[int] = ()
) -> Table:
    """The columns whose places are in `numeric` are set to the right."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    right = set(numeric)
    for place, column in enumerate(columns):
        grid.add_column(
            text(column), justify="right" if place in right else "left", overflow="fold"
        )
    for row in rows:
        grid.add_row(*(cell if isinstance(cell, Text) else text(cell) for cell in row))
    return grid


def labelled(pairs: Iterable[tuple[str, str]]) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="cyan", overflow="fold")
    grid.add_column(overflow="fold")
    for label, words in pairs:
        grid.add_row(text(label), text(words))
    return grid


def caveat_lines(caveats: list[str]) -> list[Text]:
    return [text(f"! {caveat}", "yellow") for caveat in caveats]


def not_simulated(notes: list[str]) -> RenderableType:
    """Notes of the form "who: what", gathered by who."""
    if not notes:
        return Group(heading("Not simulated"), text("Nothing that the scenario says is left out."))
    gathered: dict[str, list[str]] = {}
    for note in notes:
        who, colon, what = note.partition(": ")
        gathered.setdefault(who if colon else "everyone", []).append(what if colon else note)
    return Group(
        heading("Not simulated"), labelled((who, "; ".join(what)) for who, what in gathered.items())
    )


def as_plain_text(content: RenderableType, width: int = 88) -> str:
    page = io.StringIO()
    Console(file=page, width=width, color_system=None, force_jupyter=False).print(content)
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())
