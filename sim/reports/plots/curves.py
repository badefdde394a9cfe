"""Rates that run along an axis, in their bands: convergence, and survival by segment."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from sim.batch.intervals import wilson
from sim.reports.figures import PALETTE
from sim.reports.plots import canvas
from sim.reports.plots.canvas import figure_with_interval, side_colours
from sim.reports.plots.sample import FALLEN, Sample
from sim.reports.wording import counted, rate_decimals

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

FIRST_POINT = 10
POINTS = 300
DASHES = ("-", "--", ":", "-.")
MOST_CURVES = 8


def draw_curve(
    ax: "Axes", along: Any, rates: Any, trials: Sequence[int], stepped: bool, **style: Any
) -> "Artist":
    low, high = zip(*map(wilson, rates, trials), strict=True)
    step: Any = "post" if stepped else None
    ax.fill_between(along, low, high, step=step, color=style["color"], alpha=0.2, linewidth=0)
    return ax.plot(along, rates, drawstyle="steps-post" if stepped else "default", **style)[0]


def dashes_of_side(place: int) -> str:
    """Where the palette starts again, the dashes change."""
    return DASHES[place // len(PALETTE) % len(DASHES)]


def draw_convergence(ax: "Axes", sample: Sample) -> None:
    import numpy as np
    from matplotlib import ticker

    summary, fights = sample.summary, sample.fights()
    played, colours = summary["fights"], side_colours(summary["sides"])
    counts = np.unique(np.geomspace(FIRST_POINT, len(fights), POINTS).round().astype(int))
    along, keys = [*counts, played], []
    for place, (name, side) in enumerate(summary["sides"].items()):
        wins = (fights["winner"] == name).to_numpy().cumsum()[counts - 1]
        rates = [*(wins / counts), side["win_rate"]]
        style = {"color": colours[name], "linestyle": dashes_of_side(place)}
        keys.append((name, draw_curve(ax, along, rates, along, False, **style)))
    ax.set_xscale("log")
    ax.set(xlim=(FIRST_POINT, played), ylim=(0, 1), ylabel="Win rate so far")
    ax.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:,.0f}"))
    ax.xaxis.set_minor_formatter(ticker.StrMethodFormatter("{x:,.0f}" if played < 100 else ""))
    canvas.in_percent(ax, "y")
    widest = max(
        max(side["high"] - side["win_rate"], side["win_rate"] - side["low"])
        for side in summary["sides"].values()
    )
    decimals = rate_decimals(summary)
    margin = math.ceil(widest * 100 * 10**decimals) / 10**decimals
    finding = f"After {counted(played, 'fight')}, each win rate is known to ±{margin:g} points"
    remark = f"Past {len(fights):,}, only the last point is measured." * (len(fights) < played)
    canvas.finish(ax, summary["name"], finding, "Fights played (bands: 95% intervals)", remark)
    canvas.legend_below(ax, keys)


def draw_survival(ax: "Axes", sample: Sample) -> None:
    import numpy as np

    summary, fates = sample.summary, sample.fates()
    colours, sides = side_colours(summary["sides"]), list(summary["sides"])
    sheets = Counter(own["side"] for own in summary["fighters"].values())
    by_sheet = sheets.total() <= MOST_CURVES and max(sheets.values()) <= len(DASHES)
    fallen = fates["fate"].isin(FALLEN)
    last = max(int(fates["out_at"][fallen].max() if fallen.any() else fates["segments"].max()), 1)
    along = np.unique(np.linspace(0, last, 4 * POINTS).round().astype(int))
    keys, ends, drawn = [], [], Counter[str]()
    came = fates[fates["fate"] != "absent"]
    for name, own in came.groupby("fighter" if by_sheet else "side", observed=True):
        side, falls = own["side"].iloc[0], np.sort(own["out_at"][fallen].to_numpy(np.int64))
        rates = 1 - np.searchsorted(falls, along, side="right") / len(own)
        # The fates of one fight are linked, so only the fights count as trials.
        trials = own["fight"].nunique()
        dashes = DASHES[drawn[side]] if by_sheet else dashes_of_side(sides.index(side))
        style = {"color": colours[side], "linestyle": dashes}
        curve = draw_curve(ax, along, rates, [trials] * len(along), True, **style)
        keys.append((str(name), curve))
        ends.append((rates[-1], trials, str(name) if by_sheet else f"Side {name}"))
        drawn[side] += 1
    if fallen.any():
        # The last few falls of a batch come very late.
        last = max(math.ceil(fates["out_at"][fallen].quantile(0.995)), 1)
    ax.set(xlim=(0, last), ylim=(0, 1.02), ylabel="Not yet fallen for good")
    canvas.in_percent(ax, "y")
    canvas.whole_ticks(ax)
    rate, trials, who = min(ends)
    figure = figure_with_interval(rate, *wilson(rate, trials), percent=True)
    finding = f"{who} has the lowest survival: {figure} by the end" if rate < 1 else "Nobody falls"
    across = "Segment (bands: 95% intervals)"
    canvas.finish(ax, summary["name"], finding, across, sample.remark(fates))
    canvas.legend_below(ax, keys)
