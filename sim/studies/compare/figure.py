"""The picture of a comparison: for each side, a bar before and a bar after."""

from typing import TYPE_CHECKING, Any

from sim.render.figures import GREY, PALETTE, wrapped
from sim.render.plots.canvas import axes_for, entitle, in_percent, unbox, whiskers
from sim.studies.phrases import point_decimals, points, points_span

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def rows_of(summary: dict[str, Any]) -> list[str | None]:
    """The sides, and None if there are draws."""
    draws = summary["draw_rate"]["before"] or summary["draw_rate"]["after"]
    return [*summary["sides"], *([None] if draws else [])]


def plot_comparison(
    summary: dict[str, Any], size: tuple[float, float], ax: "Axes | None" = None
) -> "Axes":

    ax = axes_for(ax, size)
    sides = rows_of(summary)
    for when, shift, colour in (("before", -0.19, GREY), ("after", 0.19, PALETTE[0])):
        rates, lows, highs = zip(*(rate_of(summary[when], side) for side in sides), strict=True)
        margins = whiskers(rates, lows, highs)
        places = [place + shift for place in range(len(sides))]
        ax.barh(places, rates, height=0.36, color=colour, xerr=margins, capsize=3, label=when)
    note_differences(ax, [summary["sides"].get(side, summary["draw_rate"]) for side in sides])
    labels = ["(draws)" if side is None else "\n".join(wrapped(side, 20, 2)) for side in sides]
    ax.set_yticks(range(len(sides)), labels, parse_math=False)
    ax.set_ylim(len(sides) - 0.5, -0.9)
    ax.set_xlim(0, 1)
    # With draws, even is where the sides' bars are as long as each other.
    marked = None not in sides
    if marked:
        ax.axvline(1 / len(summary["sides"]), color=GREY, linestyle=":", zorder=0)
    in_percent(ax, "x")
    ax.set_xlabel("Share of fights, with 95% intervals" + " (dotted: an even match)" * marked)
    ax.legend(loc="upper left", ncols=2, frameon=False, borderaxespad=0, fontsize="small")
    entitle(ax, summary["name"], summary["headline"], 76, 3)
    unbox(ax)
    return ax


def rate_of(figures: dict[str, Any], side: str | None) -> tuple[float, float, float]:
    if side is None:
        own = figures["draw_rate"]
        return own["rate"], own["low"], own["high"]
    own = figures["sides"].get(side)
    return (own["win_rate"], own["low"], own["high"]) if own else (0, 0, 0)


def note_differences(ax: "Axes", rows: list[dict[str, Any]]) -> None:
    decimals = point_decimals(rows)
    for place, own in enumerate(rows):
        interval = points_span(own["low"], own["high"], decimals)
        ax.annotate(
            f"{points(own['difference'], decimals)} points\n({interval})",
            (1, place),
            xytext=(8, 0),
            textcoords="offset points",
            va="center",
            annotation_clip=False,
        )
