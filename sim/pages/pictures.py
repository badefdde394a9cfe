"""A result's figures as SVG, to go inside the page."""

import io
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from sim.reports.wording import printable
from sim.results.base import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PIXELS_AN_INCH = 96
# Text stays text, so that the browser's fonts draw any script. The salt makes ids repeatable.
SVG_SETTINGS = {"svg.fonttype": "none", "svg.hashsalt": "segsim"}


class Picture(NamedTuple):
    svg: str
    # For those who cannot see it: its title, which states the finding.
    description: str
    width: int
    height: int


def pictures_of(result: Result) -> list[Picture]:
    return [picture_of(result.plot, result._figure_size())]


def picture_of(plot: "Callable[[Axes], object]", size: tuple[float, float]) -> Picture:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    drawn = io.StringIO()
    with rc_context(SVG_SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = Figure(figsize=size, layout="constrained")
        ax = figure.add_subplot()
        plot(ax)
        figure.savefig(drawn, format="svg", metadata={"Date": None, "Creator": None})
    title = figure.get_suptitle() or ax.get_title("left") or ax.get_title()
    width, height = (round(PIXELS_AN_INCH * inches) for inches in figure.get_size_inches())
    return Picture(drawn.getvalue(), printable(" ".join(title.split())), width, height)
