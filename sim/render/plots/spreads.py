"""Distributions over a batch: of length, of damage, and of the winner's hit points."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sim.batch.intervals import Estimate, mean_of
from sim.batch.sums import Moments
from sim.render.plots import canvas
from sim.render.plots.canvas import INK, MOST_ROWS, side_colours
from sim.render.plots.sample import Sample
from sim.render.wording import figure_with_interval

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_BINS = 60
# A few endless fights would squeeze all the others into one bar.
SHOWN = 0.995
WORTH_CUTTING = 1.4


@dataclass
class Ridge:
    """A row of a figure: whole numbers, and their mean."""

    label: str
    colour: str
    values: Any
    mean: Estimate


def reach_of(values: Any, mean: float) -> float:
    """How far the axis must go."""
    bulk = max(values.quantile(SHOWN), mean)
    return float(max(values.max(), mean) if values.max() <= WORTH_CUTTING * bulk else bulk)


def edges_for(highest: float, values: int, unit: int = 1) -> Any:
    """Every bin holds as many multiples of the unit as the next, or the bars would be a comb."""
    import numpy as np

    units = max(math.ceil(highest / unit), 4)
    step = math.ceil((units + 1) / min(max(2 * values**0.5, 10), MOST_BINS))
    return unit * (np.arange(0, units + step + 1, step) - 0.5)


def beyond(share: float) -> str:
    return f"{max(share, 0.001):.1%} lie beyond the right edge." if share else ""


def draw_length(ax: "Axes", sample: Sample) -> None:
    import numpy as np

    summary, fights = sample.summary, sample.fights()
    length, colours = summary["segments"], side_colours(summary["sides"])
    # In a game of turns, fights end only at whole rounds.
    unit = sample.blueprint.sample.rules.turn_every or 1
    edges = edges_for(reach_of(fights["segments"], length["mean"]), len(fights), unit)
    below, keys = np.zeros(len(edges) - 1), {}
    for side, colour in colours.items():
        own = fights["winner"].isna() if side is None else fights["winner"] == side
        if own.any():
            above = below + np.histogram(fights["segments"][own], edges)[0] / len(fights)
            ax.stairs(above, edges, baseline=below, fill=True, color=colour, linewidth=0)
            below, keys["draws" if side is None else f"{side} wins"] = above, colour
    mean = ax.axvline(length["mean"], color=INK, linestyle="--", linewidth=1)
    ax.set_xlim(edges[0], edges[-1])
    ax.set_ylim(0, None)
    ax.set_ylabel("Share of fights")
    canvas.in_percent(ax, "y")
    canvas.whole_ticks(ax)
    figure = figure_with_interval(length["mean"], length["low"], length["high"])
    remark = f"{sample.remark(fights)} {beyond((fights['segments'] > edges[-1]).mean())}"
    finding = f"A fight lasts {figure} segments on average"
    canvas.finish(ax, summary["name"], finding, "Length in segments", remark)
    canvas.legend_below(ax, [*canvas.swatches(keys), ("mean", mean)])


def draw_damage(ax: "Axes", sample: Sample) -> None:
    summary, fates = sample.summary, sample.fates()
    colours, dealt = side_colours(summary["sides"]), fates.groupby("fighter", observed=True)
    ridges = []
    for name, rows in dealt:
        own = summary["fighters"][name]
        bounds = (own["damage_dealt"], *own["intervals"]["damage_dealt"].values())
        mean, low, high = (None if bound is None else bound / own["count"] for bound in bounds)
        each = Estimate(mean or 0, low, high)
        ridges.append(Ridge(str(name), colours[own["side"]], rows["damage_dealt"], each))
    first, second = sorted(ridges, key=lambda ridge: -ridge.mean.value)[:2]
    each = " each" * (summary["fighters"][first.label]["count"] > 1)
    clear = (first.mean.low or 0) > (second.mean.high or 0)
    figure = f"{figure_with_interval(*first.mean)} a fight{each}"
    if clear:
        finding = f"{first.label} deals the most damage: {figure}"
    else:
        finding = f"Nobody clearly deals the most damage. {first.label} deals {figure}"
    hidden = draw_ridges(ax, ridges)
    canvas.finish(
        ax,
        summary["name"],
        finding if first.mean.value else "Nobody deals any damage",
        "Damage that one fighter deals in a fight (dot: the mean)",
        f"{sample.remark(fates)} {hidden}",
    )
    canvas.legend_below(ax, canvas.swatches({side: colours[side] for side in summary["sides"]}))


def draw_hp_left(ax: "Axes", sample: Sample) -> None:
    summary, fates = sample.summary, sample.fates()
    colours, blueprint = side_colours(summary["sides"]), sample.blueprint
    winners = fates[(fates["side"] == fates["winner"]) & ~fates["fighter"].isin(blueprint.reserves)]
    kept = winners["hp"].clip(lower=0).where(winners["fate"].isin(("standing", "escaped")), 0)
    totals = kept.groupby([winners["side"], winners["fight"]], observed=True).sum().astype("int64")
    ridges = []
    for side, left in totals.groupby(level="side", observed=True):
        mean = mean_of(Moments(int(left.sum()), int((left.astype(object) ** 2).sum())), len(left))
        ridges.append(Ridge(str(side), colours[str(side)], left, mean))
    points = "stamina" if summary["ruleset"] == "threshold" else "hit points"
    finding, hidden = "Nobody wins any of these fights", ""
    if ridges:
        first = max(ridges, key=lambda ridge: len(ridge.values))
        whole = sum(
            fighter.sheet.body.hp
            for fighter in blueprint.sample.fighters
            if fighter.side.name == first.label and fighter.sheet.name not in blueprint.reserves
        )
        figure = figure_with_interval(*first.mean)
        finding = f"When side {first.label} wins, it keeps {figure} of its {whole:,} {points}"
        hidden = draw_ridges(ax, ridges)
    across = f"A side's {points} left, in the fights that it wins (dot: the mean)"
    canvas.finish(ax, summary["name"], finding, across, f"{sample.remark(fates)} {hidden}")


def draw_ridges(ax: "Axes", ridges: list[Ridge]) -> str:
    """A histogram a row, each scaled to its own peak. It gives words for what was left out."""
    import numpy as np

    shown = ridges[:MOST_ROWS]
    highest = max(reach_of(ridge.values, ridge.mean.value) for ridge in shown)
    edges = edges_for(highest, max(len(ridge.values) for ridge in shown))
    for place, ridge in enumerate(shown):
        counts, floor = np.histogram(ridge.values, edges)[0], place + 0.35
        tops = floor - 0.75 * counts / max(counts.max(), 1)
        ax.stairs(tops, edges, baseline=floor, fill=True, color=ridge.colour, linewidth=0)
        ax.axhline(floor, color=canvas.FAINT, linewidth=0.8, zorder=0)
        mean, low, high = ridge.mean
        if low is not None and high is not None:
            ax.plot([low, high], [floor, floor], color=INK, linewidth=1.5)
        ax.plot(mean, floor, "o", color=INK, markeredgecolor="white", markersize=6, clip_on=False)
    canvas.label_rows(ax, [ridge.label for ridge in shown])
    ax.set_xlim(edges[0], edges[-1])
    ax.spines["left"].set_visible(False)
    canvas.whole_ticks(ax)
    hidden = sum((ridge.values > edges[-1]).sum() for ridge in shown)
    share = hidden / sum(len(ridge.values) for ridge in shown)
    return f"{beyond(share)} {canvas.rows_left_out(len(ridges))}"
