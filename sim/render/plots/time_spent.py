"""Where each fighter's segments went."""

import math
from typing import TYPE_CHECKING

from sim.render.plots import canvas
from sim.render.plots.canvas import INK, MOST_ROWS, PURSUIT_COLOURS
from sim.render.plots.sample import Sample
from sim.render.wording import figure_with_interval, group_name

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LABEL_INCHES = 0.34


def draw_pursuits(ax: "Axes", sample: Sample) -> None:
    summary = sample.summary
    fighters = list(summary["fighters"].items())
    shown = fighters[:MOST_ROWS]
    canvas.label_rows(ax, [group_name(name, own["count"]) for name, own in shown])
    narrowest = LABEL_INCHES / canvas.inches_across(ax)
    lefts, used = [0.0] * len(shown), {}
    for pursuit, colour in PURSUIT_COLOURS.items():
        shares = [own["time"][pursuit]["share"] for _, own in shown]
        if not any(shares):
            continue
        bars = ax.barh(range(len(shown)), shares, 0.72, lefts, color=colour, edgecolor="white")
        labels = [f"{share:.0%}" if share >= narrowest else "" for share in shares]
        ax.bar_label(bars, labels, label_type="center", color=INK, fontsize="small")
        lefts, used[pursuit] = [sum(pair) for pair in zip(lefts, shares, strict=True)], colour
    ax.set_xlim(0, 1)
    ax.spines["left"].set_visible(False)
    canvas.in_percent(ax, "x")
    margins = [
        max(share["high"] - share["share"], share["share"] - share["low"])
        for _, own in shown
        for share in own["time"].values()
        if share["low"] is not None
    ]
    known = f", each known to ±{math.ceil(1000 * max(margins)) / 10:g} points" if margins else ""
    across = f"Shares of the time spent standing{known}"
    canvas.finish(
        ax, summary["name"], finding_of(sample), across, canvas.rows_left_out(len(fighters))
    )
    canvas.legend_below(ax, canvas.swatches(used))


def finding_of(sample: Sample) -> str:
    """What most keeps somebody from attacking or casting."""
    verbs = {
        "moving": "spends {} moving",
        "defending": "spends {} defending",
        "wasted": "wastes {}",
    }
    name, pursuit, share = max(
        (
            (name, pursuit, own["time"][pursuit])
            for name, own in sample.summary["fighters"].items()
            for pursuit in verbs
        ),
        key=lambda found: found[2]["share"],
    )
    if not share["share"]:
        return "No segment goes on moving or defending, and none is wasted"
    figure = figure_with_interval(share["share"], share["low"], share["high"], percent=True)
    return f"{name} {verbs[pursuit].format(f'{figure} of its time')}"
