"""Win rates, with their intervals."""

from typing import TYPE_CHECKING, Any

from sim.render.figures import GREY, wrapped
from sim.render.plots import canvas
from sim.render.plots.sample import Sample
from sim.render.wording import headline, members_of, rate_decimals, rate_with_interval

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# With more sides, a row has no room to list their members.
MOST_WITH_MEMBERS = 10
NOTE_INCHES = 1.9


def draw_win_rates(ax: "Axes", sample: Sample) -> None:
    summary = sample.summary
    bars, decimals = win_bars(summary), rate_decimals(summary)
    ax.set_yticks(range(len(bars)), [bar[0] for bar in bars], parse_math=False)
    room = NOTE_INCHES / canvas.inches_across(ax)
    for place, (_, colour, rate, low, high) in enumerate(bars):
        margins = [[rate - low], [high - rate]]
        ax.barh(place, rate, height=0.6, color=colour, xerr=margins, capsize=4)
        # The note goes beside a short bar, and inside a long one.
        inside = high > 1 - room and low > 1 - high
        ax.annotate(
            rate_with_interval(rate, low, high, decimals),
            (low if inside else high, place),
            xytext=(-8 if inside else 8, 0),
            textcoords="offset points",
            ha="right" if inside else "left",
            va="center",
            bbox={"facecolor": "white", "edgecolor": "none", "boxstyle": "round,pad=0.2"},
        )
    ax.set(xlim=(0, 1), ylim=(len(bars) - 0.5, -0.5))
    even = (1 - summary["draw_rate"]["rate"]) / len(summary["sides"])
    ax.axvline(even, color=GREY, linestyle=":", zorder=0)
    canvas.in_percent(ax, "x")
    across = "Share of fights, with 95% intervals (dotted: an even match)"
    canvas.finish(ax, summary["name"], headline(summary), across)


def win_bars(summary: dict[str, Any]) -> list[tuple[str, str, float, float, float]]:
    bars, colours = [], canvas.side_colours(summary["sides"])
    for name, side in summary["sides"].items():
        label = [canvas.short(name)]
        if len(summary["sides"]) <= MOST_WITH_MEMBERS:
            label += wrapped(f"({members_of(summary, name)})", 28, 2)
        bars.append(("\n".join(label), colours[name], side["win_rate"], side["low"], side["high"]))
    if summary["draws"]:
        draws = summary["draw_rate"]
        bars.append(("draws", GREY, draws["rate"], draws["low"], draws["high"]))
    return bars
