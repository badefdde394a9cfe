"""Exact odds as a picture."""

from typing import TYPE_CHECKING

from sim.chances.answer import Answer, Distribution
from sim.chances.inputs import Given, Trial
from sim.render.figures import GREY, PALETTE, wrapped
from sim.render.odds import (
    bands_of,
    bulk_of,
    headline,
    is_numeric,
    percent,
    rest_of,
    spacing_of,
    succeeds,
    written,
)
from sim.render.plots.canvas import axes_for, in_percent, unbox

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SIZE = 8, 4
MOST_BARS = 60
FEWEST_SLOTS = 4


def plot_odds(trial: Trial, given: Given, answer: Answer, ax: "Axes | None" = None) -> "Axes":
    ax = axes_for(ax, SIZE)
    draw = draw_numbers if is_numeric(answer.distribution) else draw_outcomes
    draw(ax, answer.distribution)
    inputs = ", ".join(f"{name}={written(value)}" for name, value in given.written.items())
    title = [*wrapped(headline(trial, answer), 76, 2), *wrapped(inputs, 76, 2)]
    ax.set_title("\n".join(title), loc="left", fontsize="medium", parse_math=False)
    unbox(ax)
    return ax


def draw_outcomes(ax: "Axes", distribution: Distribution) -> None:

    bands = bands_of(distribution)
    chances = [band.chance for band in bands]
    bars = ax.barh([band.label for band in bands], chances, height=0.6, color=PALETTE[0])
    ax.bar_label(bars, [percent(chance) for chance in chances], padding=6)
    ax.set_ylim(len(bands) - 0.5, -0.5)
    ax.set_xlim(0, 1)
    in_percent(ax, "x")
    ax.set_xlabel("Exact chance")


def draw_numbers(ax: "Axes", distribution: Distribution) -> None:
    from matplotlib import ticker

    outcomes = list(distribution.chances)
    spacing = spacing_of(outcomes)
    if len(outcomes) > MOST_BARS:
        low, high = bulk_of(distribution)
        outcomes = [outcome for outcome in outcomes if low <= outcome <= high]
    slots = (outcomes[-1] - outcomes[0]) // spacing + 1
    for success, colour, label in ((False, GREY, "failure"), (True, PALETTE[0], "success")):
        own = [outcome for outcome in outcomes if succeeds(distribution, outcome) == success]
        heights = [float(distribution.chances[outcome]) for outcome in own]
        if not own:
            continue
        if slots <= MOST_BARS:
            ax.bar(own, heights, 0.85 * spacing, color=colour, label=label)
        elif slots == len(outcomes):
            edges = [outcome - spacing / 2 for outcome in [*own, own[-1] + spacing]]
            ax.stairs(heights, edges, fill=True, color=colour, label=label)
        else:
            ax.vlines(own, 0, heights, color=colour, label=label)
    if distribution.succeeds_from is not None:
        ax.legend(frameon=False, ncols=2, loc="upper right")
    if slots < FEWEST_SLOTS:
        ax.set_xlim(outcomes[0] - spacing, outcomes[0] + FEWEST_SLOTS * spacing)
    ax.set_ylim(0, 1.15 * float(max(distribution.chances.values())) or 1)
    ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    in_percent(ax, "y")
    left_out = [f" ({band.label}: {percent(band.chance)})" for band in rest_of(distribution)]
    ax.set_xlabel("".join([distribution.measure[0].upper(), distribution.measure[1:], *left_out]))
    ax.set_ylabel("Exact chance")
