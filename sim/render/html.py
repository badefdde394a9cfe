"""A document as HTML. The report and notebooks set out its blocks by the same template."""

import sys
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

from sim.render.document import Document, Table, Text, table, text
from sim.render.wording import counted, printable

if TYPE_CHECKING:
    import pandas as pd
    from jinja2 import Environment

NOTEBOOK_ROWS = 30


def in_notebook() -> bool:
    """IPython is never imported for this: in a notebook it is there already."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return hasattr(shell, "kernel")


@cache
def templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("sim.render", "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=as_text,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {"counted": counted, "without_bars": without_bars}
    return environment


def as_text(value: object) -> object:
    """Markup that the templates made themselves is a subclass of `str`, and passes as it is."""
    return printable(value) if type(value) is str else value


def for_notebook(document: Document, most_rows: int = NOTEBOOK_ROWS) -> str:
    """Plain HTML, which takes the notebook's own theme."""
    return templates().get_template("notebook.html").render(document=document, most=most_rows)


def without_bars(own: Table) -> Table:
    """They are the terminal's stand-in for a figure."""
    if own.columns is None or not own.rows:
        return own
    kept = [place for place, cell in enumerate(own.rows[0]) if cell.tone != "bar"]
    columns, *rows = ([row[place] for place in kept] for row in (own.columns, *own.rows))
    numeric = {new for new, old in enumerate(kept) if old in own.numeric}
    return replace(own, columns=columns, rows=rows, numeric=numeric)


def table_of_frame(frame: "pd.DataFrame", most_rows: int) -> Table:
    from pandas.api import types

    numeric = [types.is_numeric_dtype(own) and not types.is_bool_dtype(own) for own in frame.dtypes]
    shown = frame.head(most_rows).astype(object)
    rows = shown.where(shown.notna(), None).itertuples(index=False)
    places = [place for place, own in enumerate(numeric) if own]
    return table(list(frame.columns), ([*map(cell_of, row)] for row in rows), places)


def cell_of(value: Any) -> Text:
    if value is None or isinstance(value, bool):
        return text({None: "", True: "yes", False: "no"}[value])
    if isinstance(value, float):
        # A rare event must not read as none.
        return text(f"{value:.2g}" if 0 < abs(value) < 0.001 else f"{value:,.4f}")
    return text(f"{value:,}" if isinstance(value, int) else value)
