"""The tornado chart: changes of a win rate as bars about 0, the longest on top."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from sim.render.figures import GREY, wrapped
from sim.render.plots.canvas import axes_for, entitle
from sim.studies.phrases import is_clear, point_decimals, points, side_name

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_BARS = 40
UNCLEAR = "not told from 0"


class Bar(NamedTuple):
    label: str
    # With `difference`, `low` and `high`.
    figures: Mapping[str, Any]
    # What the legend calls it, and its colour.
    group: str
    colour: str


def tornado_size(bars: int) -> tuple[float, float]:
    return 10, 2.4 + 0.32 * min(max(bars, 2), MOST_BARS)


def plot_tornado(bars: Sequence[Bar], summary: Mapping[str, Any], ax: "Axes | None") -> "Axes":
    """The summary gives the `name`, the `headline`, the `side`, and its win rate in `sides`."""
    ax = axes_for(ax, tornado_size(len(bars)))
    shown = sorted(bars, key=lambda bar: -abs(bar.figures["difference"]))[:MOST_BARS]
    draw_bars(ax, shown)
    labels = ["\n".join(wrapped(bar.label, 46, 2)) for bar in shown]
    ax.set_yticks(range(len(shown)), labels, parse_math=False, fontsize="small", linespacing=0.95)
    ax.set_ylim(max(len(shown), 1) - 0.4, -0.6)
    ax.axvline(0, color="black", linewidth=0.8)
    ax.grid(axis="x", color="#E6E6E6")
    ax.set_axisbelow(True)
    side = summary["side"]
    axis = (
        f"Points of win rate for {side_name(side)}, from {summary['sides'][side]['win_rate']:.1%}, "
        "with 95% intervals that all hold at once"
    )
    left_out = [f"The {len(bars) - len(shown)} smallest are left out."] * (len(bars) > len(shown))
    ax.set_xlabel("\n".join([*wrapped(axis, 56, 3), *left_out]), parse_math=False)
    entitle(ax, summary["name"], summary["headline"], 68, 4)
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.tick_params(axis="y", length=0)
    return ax


def draw_bars(ax: "Axes", bars: Sequence[Bar]) -> None:
    decimals, legend = point_decimals(bar.figures for bar in bars), {}
    for place, bar in enumerate(bars):
        value, low, high = (100 * bar.figures[key] for key in ("difference", "low", "high"))
        group, colour = (bar.group, bar.colour) if is_clear(bar.figures) else (UNCLEAR, GREY)
        margins, whiskers = [[value - low], [high - value]], {"linewidth": 1, "capsize": 2}
        legend[group] = ax.barh(place, value, 0.65, color=colour, xerr=margins, error_kw=whiskers)
        # The figures stand in a column at the right, where no bar or legend can hide them.
        ax.annotate(
            points(bar.figures["difference"], decimals),
            (1, place),
            xycoords=("axes fraction", "data"),
            xytext=(36, 0),
            textcoords="offset points",
            ha="right",
            va="center",
            fontsize="small",
        )
    ends = [0, *(100 * bar.figures[key] for bar in bars for key in ("low", "high"))]
    room = 0.04 * (max(ends) - min(ends)) or 1
    ax.set_xlim(min(ends) - room, max(ends) + room)
    if legend:
        corner = "lower right" if max(ends) > -min(ends) else "lower left"
        where: Any = corner if len(bars) > 2 * len(legend) else "best"
        ax.legend(list(legend.values()), list(legend), loc=where, fontsize="small")
