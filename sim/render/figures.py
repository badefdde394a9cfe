"""The palette of every figure, and the wrapping of its words."""

import textwrap

from sim.render.wording import printable

# Okabe and Ito's palette, which colour-blind readers can tell apart.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442")
GREY = "#8C8C8C"


def wrapped(words: str, width: int, lines: int) -> list[str]:
    return textwrap.wrap(printable(words).strip(), width, max_lines=lines, placeholder="…")
