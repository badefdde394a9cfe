"""Pictures, in matplotlib. Each takes `ax=` and leaves the global style alone."""

import textwrap
from typing import TYPE_CHECKING, Any

from sim.reports.wording import headline, members_of, printable, rate_decimals, span

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's palette, which colour-blind readers can tell apart.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442")
GREY = "#8C8C8C"


def plot_win_rates(summary: dict[str, Any], ax: "Axes | None" = None) -> "Axes":
    from matplotlib import pyplot, ticker

    bars = win_bars(summary)
    if ax is None:
        _, ax = pyplot.subplots(figsize=(8, 1.5 + 0.6 * len(bars)), layout="constrained")
    decimals = rate_decimals(summary)
    for place, (_, colour, rate, low, high) in enumerate(bars):
        margins = [[rate - low], [high - rate]]
        ax.barh(place, rate, height=0.6, color=colour, xerr=margins, capsize=4)
        note = f"{rate:.{decimals}%} ({span(low, high, decimals, 100)})"
        # The note goes beside a short bar, and inside a long one.
        inside = high > 0.68
        ax.annotate(
            note,
            (low if inside else high, place),
            xytext=(-8 if inside else 8, 0),
            textcoords="offset points",
            ha="right" if inside else "left",
            va="center",
            bbox={"facecolor": "white", "edgecolor": "none", "boxstyle": "round,pad=0.2"},
        )
    ax.set_yticks(range(len(bars)), [bar[0] for bar in bars], parse_math=False)
    ax.set_ylim(len(bars) - 0.5, -0.5)
    ax.set_xlim(0, 1)
    ax.axvline(1 / len(summary["sides"]), color=GREY, linestyle=":", zorder=0)
    ax.xaxis.set_major_formatter(ticker.PercentFormatter(1))
    ax.set_xlabel("Share of fights, with 95% intervals (dotted: an even match)")
    title = [*wrapped(summary["name"], 64, 1), *wrapped(headline(summary), 64, 3)]
    ax.set_title("\n".join(title), loc="left", fontsize="medium", parse_math=False)
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def win_bars(summary: dict[str, Any]) -> list[tuple[str, str, float, float, float]]:
    bars = []
    for place, (name, side) in enumerate(summary["sides"].items()):
        label = "\n".join(
            [*wrapped(name, 28, 1), *wrapped(f"({members_of(summary, name)})", 28, 2)]
        )
        bars.append(
            (label, PALETTE[place % len(PALETTE)], side["win_rate"], side["low"], side["high"])
        )
    if summary["draws"]:
        draws = summary["draw_rate"]
        bars.append(("draws", GREY, draws["rate"], draws["low"], draws["high"]))
    return bars


def wrapped(words: str, width: int, lines: int) -> list[str]:
    return textwrap.wrap(printable(words), width, max_lines=lines, placeholder="…")
