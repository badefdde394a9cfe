"""Rates that run along an axis, in their bands: convergence, and survival by segment."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from sim.batch.intervals import wilson
from sim.render.figures import PALETTE
from sim.render.plots import canvas
from sim.render.plots.canvas import side_colours
from sim.render.plots.sample import FALLEN, Sample
from sim.render.plots.spreads import reach_of
from sim.render.wording import counted, figure_with_interval, rate_decimals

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
    """A curve a sheet; or, of too many to tell apart, a curve a side."""
    import numpy as np

    summary, fates = sample.summary, sample.fates()
    colours, sides = side_colours(summary["sides"]), list(summary["sides"])
    by_sheet = can_tell_apart(Counter(own["side"] for own in summary["fighters"].values()))
    came = fates[fates["fate"] != "absent"]
    came = came.assign(fell_at=came["out_at"].where(came["fate"].isin(FALLEN)))
    times = came["fell_at"].dropna() if came["fell_at"].notna().any() else came["segments"]
    last = max(math.ceil(reach_of(times, 0)), 1)
    along = np.unique(np.linspace(0, last, 4 * POINTS).round().astype(int))
    keys, ends, drawn = [], {}, Counter[str]()
    for name, own in came.groupby("fighter" if by_sheet else "side", observed=True):
        side, falls = own["side"].iloc[0], np.sort(own["fell_at"].dropna().to_numpy(np.int64))
        rates = 1 - np.searchsorted(falls, along, side="right") / len(own)
        # The fates of one fight are linked, so only the fights count as trials.
        trials, end = own["fight"].nunique(), 1 - len(falls) / len(own)
        dashes = DASHES[drawn[side]] if by_sheet else dashes_of_side(sides.index(side))
        style = {"color": colours[side], "linestyle": dashes}
        keys.append((str(name), draw_curve(ax, along, rates, [trials] * len(along), True, **style)))
        ends[str(name) if by_sheet else f"Side {name}"] = (end, *wilson(end, trials))
        drawn[side] += 1
    ax.set(xlim=(0, 1.01 * last), ylim=(0, 1.02), ylabel="Not yet fallen for good")
    canvas.in_percent(ax, "y")
    canvas.whole_ticks(ax)
    across = "Segment (bands: 95% intervals)"
    canvas.finish(ax, summary["name"], who_fares_worst(ends), across, sample.remark(fates))
    canvas.legend_below(ax, keys)


def can_tell_apart(curves_by_side: Counter[str]) -> bool:
    """A side has one colour, so its curves differ only by their dashes."""
    return curves_by_side.total() <= MOST_CURVES and max(curves_by_side.values()) <= len(DASHES)


def who_fares_worst(ends: dict[str, tuple[float, float, float]]) -> str:
    (who, worst), (_, second) = sorted(ends.items(), key=lambda item: item[1])[:2]
    if worst[0] == 1:
        return "Nobody falls"
    figure = figure_with_interval(*worst, percent=True)
    if worst[2] < second[1]:
        return f"{who} has the lowest survival: {figure} by the end"
    return f"Nobody clearly fares worst. {who} has a survival of {figure} by the end"
