"""The picture of a tuning: the points tried against the target, or a roster's duels."""

from typing import TYPE_CHECKING, Any

from sim.render.figures import GREY, PALETTE, wrapped
from sim.render.plots.canvas import axes_for, entitle, in_percent, unbox
from sim.scenario.changes import as_typed
from sim.studies import phrases
from sim.studies.tune.space import amount_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Figures = dict[str, Any]
PAIRS_DRAWN = 40
MOST_TICKS = 9


def plot_tuning(summary: Figures, ax: "Axes | None", size: tuple[float, float]) -> "Axes":
    ax = axes_for(ax, size)
    if "matchups" in summary:
        draw_duels(summary, ax)
    else:
        draw_points(summary, ax)
    entitle(ax, summary["name"], summary["headline"], 66, 4)
    unbox(ax)
    ax.legend(fontsize="small")
    return ax


def draw_points(summary: Figures, ax: "Axes") -> None:

    points, side = summary["points"], summary["side"]
    places = places_of(summary, ax)
    chosen = places[[own["values"] for own in points].index(summary["best"])]
    ax.axhspan(*band(summary), color=PALETTE[2], alpha=0.25, linewidth=0, label="target")
    ax.errorbar(
        places, [own["win_rate"] for own in points], margins(points), fmt=".", color=PALETTE[0],
        elinewidth=0.6, label="tried in the search",
    )  # fmt: skip
    tuned, written = (aimed_at(own, side) for own in (summary, summary["before"]))
    ax.errorbar(
        [chosen], [tuned["win_rate"]], margins([tuned]), fmt="D", color=PALETTE[5], capsize=4,
        label="chosen, on fresh dice",
    )  # fmt: skip
    ax.axhline(written["win_rate"], color=GREY, linestyle=":", zorder=0, label="as written")
    in_percent(ax, "y")
    aside = ", draws aside" * bool(summary.get("even") and summary["draws"])
    label = f"Win rate of {phrases.side_name(side)}{aside}, with 95% intervals"
    ax.set_ylabel("\n".join(wrapped(label, 48, 2)), parse_math=False)


def aimed_at(figures: Figures, side: str) -> Figures:
    """The rate that the target is for."""
    own = figures.get("aimed_at")
    return {**own, "win_rate": own["rate"]} if own else dict(figures["sides"][side])


def places_of(summary: Figures, ax: "Axes") -> list[float]:
    """Where the points lie across the picture: by their value, or for several paths their move."""
    points, (path, *others) = summary["points"], summary["best"]
    if others:
        ax.set_xlabel("Move: each path's change as a share of its range, added up")
        return [own["move"] for own in points]
    ax.set_xlabel("".join(wrapped(phrases.path_name(path), 70, 1)), parse_math=False)
    values = [own["values"][path] for own in points]
    if all(type(value) in (int, float) for value in values):
        ax.locator_params(axis="x", integer=all(type(value) is int for value in values))
        return values
    amounts = [amount for value in values if (amount := amount_of(value)) is not None]
    places = amounts if len(amounts) == len(values) else [float(at) for at in range(len(values))]
    ticks = [0]
    for at, place in enumerate(places):
        if place - places[ticks[-1]] >= (places[-1] - places[0]) / MOST_TICKS > 0:
            ticks.append(at)
    labels = ["\n".join(wrapped(as_typed(values[at]), 12, 3)) for at in ticks]
    ax.set_xticks([places[at] for at in ticks], labels, parse_math=False, fontsize="small")
    return places


def draw_duels(summary: Figures, ax: "Axes") -> None:

    before, after = zip(*worst_pairs(summary), strict=True)
    rows = range(len(after))
    ax.axvspan(*band(summary), color=PALETTE[2], alpha=0.25, linewidth=0, label="target")
    for duels, colour, label in ((before, GREY, "as written"), (after, PALETTE[0], "tuned")):
        rates = [own["win_rate"] for own in duels]
        ax.errorbar(rates, rows, xerr=margins(list(duels)), fmt="o", color=colour, label=label)
    names = [
        " against ".join(wrapped(own["fighter"], 18, 1) + wrapped(own["opponent"], 18, 1))
        for own in after
    ]
    ax.set_yticks(rows, names, parse_math=False)
    ax.set_ylim(len(rows) - 0.5, -0.5)
    ax.set_xlim(-0.02, 1.02)
    ax.grid(axis="y", color=GREY, alpha=0.2)
    in_percent(ax, "x")
    shown = f"\n(the {len(rows)} least even duels)" * (len(rows) < len(summary["matchups"]))
    ax.set_xlabel(f"Win rate of the first named, with 95% intervals that hold together{shown}")


def worst_pairs(summary: Figures) -> list[tuple[Figures, Figures]]:
    """Duels before and after, those that are left least even first."""
    pairs = zip(summary["before"]["matchups"], summary["matchups"], strict=True)
    return sorted(pairs, key=lambda pair: -abs(pair[1]["win_rate"] - 0.5))[:PAIRS_DRAWN]


def band(summary: Figures) -> tuple[float, float]:
    return summary["target"] - summary["tolerance"], summary["target"] + summary["tolerance"]


def margins(rates: list[Figures]) -> list[list[float]]:
    return [
        [max(own["win_rate"] - own["low"], 0) for own in rates],
        [max(own["high"] - own["win_rate"], 0) for own in rates],
    ]
