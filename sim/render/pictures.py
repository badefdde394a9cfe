"""Writing a figure to a file."""

import warnings
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING

from sim.errors import InputError, quoted, suggest
from sim.outfile import check_file_name, writing

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PICTURE_TYPES = (".png", ".svg", ".pdf")


def check_picture_name(file: Path, option: str = "--plot") -> None:
    check_file_name(file, PICTURE_TYPES, option)


def check_figure(kind: str, known: Collection[str]) -> None:
    if not isinstance(kind, str) or kind not in known:
        cure = suggest(str(kind), known)
        raise InputError(f"there is no figure {quoted(kind)}. {cure}", "--figure")


def save_picture(
    plot: "Callable[[Axes], object]", file: Path, size: tuple[float, float], option: str = "--plot"
) -> None:
    check_picture_name(file, option)
    from matplotlib.figure import Figure

    figure = Figure(figsize=size, layout="constrained")
    plot(figure.add_subplot())
    with writing(file, option) as draft, warnings.catch_warnings(record=True) as raised:
        warnings.filterwarnings("always", "Glyph ")
        figure.savefig(draft, dpi=150)
    # matplotlib warns of each letter that its font lacks, at each pass over the figure.
    for other in (own for own in raised if not is_of_font(own)):
        warnings.warn(other.message, stacklevel=2)
    if any(map(is_of_font, raised)):
        cure = "Set matplotlib's font.family to one that has them."
        warnings.warn(f"{file}: the font lacks letters of some names. {cure}", stacklevel=2)


def is_of_font(warning: warnings.WarningMessage) -> bool:
    return str(warning.message).startswith("Glyph ")
