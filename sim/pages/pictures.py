"""A result's figures as SVG, to go inside the page."""

import io
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from sim.render.wording import printable
from sim.results.base import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PIXELS_AN_INCH = 96
# Text stays text, so that the browser's fonts draw any script. The salt makes ids repeatable.
SVG_SETTINGS = {"svg.fonttype": "none", "svg.hashsalt": "segsim"}


class Picture(NamedTuple):
    svg: str
    # Its title, which the page sets in its own type.
    finding: str
    width: int
    height: int


def pictures_of(result: Result) -> list[Picture]:
    return [picture_of(*own, result._summary["name"]) for own in result._figures()]


def picture_of(plot: "Callable[[Axes], object]", size: tuple[float, float], name: str) -> Picture:
    from matplotlib import style
    from matplotlib.figure import Figure

    drawn = io.StringIO()
    # A notebook's own style, such as a dark one, would not suit the page.
    with style.context(["default", SVG_SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = Figure(figsize=size, layout="constrained")
        ax = figure.add_subplot()
        plot(ax)
        finding = finding_in(ax.get_title("left"), name)
        ax.set_title("", loc="left")
        # The page has them under its own headline.
        for note in [own for own in ax.texts if own.get_gid() == "caveats"]:
            note.remove()
        figure.savefig(drawn, format="svg", metadata={"Date": None, "Creator": None})
    width, height = (round(PIXELS_AN_INCH * inches) for inches in size)
    return Picture(drawn.getvalue(), finding, width, height)


def finding_in(title: str, name: str) -> str:
    """On one line, and without the scenario's name, which the page has already."""
    first, _, rest = title.partition("\n")
    named = rest and printable(name).strip().startswith(first.removesuffix("…"))
    return (rest if named else title).replace("-\n", "-").replace("\n", " ")
