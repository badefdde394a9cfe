"""How results show themselves in Jupyter: plain HTML, which takes the notebook's own theme."""

import html
import sys
from typing import TYPE_CHECKING

from sim.render.wording import counted, printable

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 20
MOST_NOTES = 5


def in_notebook() -> bool:
    """IPython is never imported for this: in a notebook it is there already."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return hasattr(shell, "kernel")


def escaped(text: object) -> str:
    return html.escape(printable(text))


def card(title: str, headline: str, *parts: str) -> str:
    # The classes keep MathJax from reading a "$" in a name.
    return (
        '<div class="segsim tex2jax_ignore mathjax_ignore">'
        f'<p><span style="opacity: 0.7">{escaped(title)}</span><br>'
        f"<strong>{escaped(headline)}</strong></p>{''.join(parts)}</div>"
    )


def caveats(texts: list[str]) -> str:
    style = "border-left: 3px solid #E69F00; padding-left: 0.6em; margin: 0.3em 0"
    return "".join(f'<p style="{style}">{escaped(text)}</p>' for text in texts)


def table(frame: "pd.DataFrame", name: str) -> str:
    shown = frame.head(MOST_ROWS)
    head = "".join(f"<th>{escaped(column)}</th>" for column in shown)
    rows = zip(*(cells_of(column) for _, column in shown.items()), strict=True)
    body = "".join(f"<tr>{''.join(row)}</tr>" for row in rows)
    part = f": the first {MOST_ROWS} of {counted(len(frame), 'row')}" * (len(frame) > MOST_ROWS)
    return (
        '<table class="dataframe"><caption style="caption-side: bottom; text-align: left; '
        f'opacity: 0.7">{escaped(name)}{part}</caption>'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def cells_of(column: "pd.Series") -> list[str]:
    decimals = 2 if column.dtype.kind == "f" and (column.abs() >= 10).any() else 4

    def written(value: object) -> str:
        if not isinstance(value, float):
            return escaped(value)
        # A tiny chance must not read as none.
        return f"{value:.1e}" if 0 < abs(value) < 10**-decimals else f"{value:.{decimals}f}"

    cells = zip(column.tolist(), column.isna(), strict=True)
    return [f"<td>{'' if missing else written(value)}</td>" for value, missing in cells]


def notes(not_simulated: list[str]) -> str:
    if not not_simulated:
        return ""
    items = "".join(f"<li>{escaped(note)}</li>" for note in not_simulated)
    state = " open" * (len(not_simulated) <= MOST_NOTES)
    summary = f"<summary>Not simulated ({len(not_simulated)})</summary>"
    return f"<details{state}>{summary}<ul>{items}</ul></details>"


def folded(label: str, text: str) -> str:
    return f"<details><summary>{label}</summary><pre>{escaped(text)}</pre></details>"
