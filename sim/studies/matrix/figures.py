"""The matchup matrix, and ratings against challenge rating or price."""

from typing import TYPE_CHECKING, Any

from sim.render.figures import GREY, PALETTE
from sim.render.plots.canvas import axes_for, entitle, unbox
from sim.render.wording import printable
from sim.studies.matrix.costs import level_of
from sim.studies.matrix.wording import (
    MEASURES,
    cost_words,
    measure_of,
    percent,
    trend_words,
    widest_margin,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# With more entrants, cells have no room for a figure, nor points for a name.
MOST_ANNOTATED = 30
MOST_NAMED = 20
BLUE, ORANGE = PALETTE[0], PALETTE[5]


def matrix_size(entrants: int) -> tuple[float, float]:
    side = min(max(0.32 * entrants, 4.5), 10) if entrants <= 60 else 0.165 * entrants
    return side + 3.5, side + 3


def ratings_size(summary: dict[str, Any]) -> tuple[float, float]:
    return (9, 6) if costs_differ(summary) else (9, 2 + 0.24 * max(len(summary["ratings"]), 4))


def short(name: str) -> str:
    """Cut in the middle: names that share a start, such as dragons', differ at the end."""
    return printable(name if len(name) <= 27 else f"{name[:14]}…{name[-12:]}")


def plot_matrix(summary: dict[str, Any], ax: "Axes | None") -> "Axes":
    from matplotlib import colors, ticker

    names, rates = list(summary["ratings"]), summary["win_rate"]
    ax = axes_for(ax, matrix_size(len(names)))
    # Coloured by score, so that a pair that only draws looks even, not lost by both.
    scores = [
        [
            (1 + rates[row][other] - rates[other][row]) / 2 if other != row else float("nan")
            for other in names
        ]
        for row in names
    ]
    shades = colors.LinearSegmentedColormap.from_list("score", [ORANGE, "white", BLUE])
    image = ax.imshow(scores, shades.with_extremes(bad="#D9D9D9"), vmin=0, vmax=1, aspect="auto")
    bar = ax.figure.colorbar(image, ax=ax, format=ticker.PercentFormatter(1), shrink=0.6, aspect=30)
    bar.set_label("The row's score (a draw is half a win)")
    size = "medium" if len(names) <= 12 else "small" if len(names) <= MOST_ANNOTATED else "x-small"
    rows = [f"{short(name)}  {summary['ratings'][name]:+z.0f}" for name in names]
    ax.set_yticks(range(len(names)), rows, parse_math=False, fontsize=size)
    slant: dict[str, Any] = {"rotation": 55, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(range(len(names)), map(short, names), parse_math=False, fontsize=size, **slant)
    ax.set_xlabel("Opponent")
    if len(names) <= MOST_ANNOTATED:
        annotate_cells(ax, summary, scores, "medium" if len(names) <= 12 else "x-small")
    entitle(ax, summary["name"], summary["headline"], 60, 4)
    return ax


def annotate_cells(
    ax: "Axes", summary: dict[str, Any], scores: list[list[float]], size: str
) -> None:
    places = {name: place for place, name in enumerate(summary["ratings"])}
    for cell in summary["matchups"]:
        row, column = places[cell["fighter"]], places[cell["opponent"]]
        colour = "white" if scores[row][column] > 0.85 else "black"
        ax.text(
            column,
            row,
            percent(cell["win_rate"]),
            ha="center",
            va="center",
            color=colour,
            fontsize=size,
        )
    widest = widest_margin(summary)
    ax.set_xlabel(f"Opponent. Figures are the row's wins in %, all within about {widest} points.")


def costs_differ(summary: dict[str, Any]) -> bool:
    measure = measure_of(summary)
    return (
        bool(measure) and len({own[measure] for own in summary["fighters"].values()} - {None}) > 1
    )


def plot_ratings(summary: dict[str, Any], ax: "Axes | None") -> "Axes":
    ax = axes_for(ax, ratings_size(summary))
    trend = summary["trend"]
    outliers = [own["name"] for own in trend["outliers"]] if trend else []
    (draw_against_cost if costs_differ(summary) else draw_ladder)(ax, summary, outliers)
    unbox(ax)
    entitle(ax, summary["name"], trend_words(summary), 60, 4)
    return ax


def draw_ladder(ax: "Axes", summary: dict[str, Any], outliers: list[str]) -> None:
    fighters, trend = summary["fighters"], summary["trend"]
    for place, (name, own) in enumerate(fighters.items()):
        colour, margin = ORANGE if name in outliers else BLUE, own["high"] - own["rating"]
        ax.errorbar(
            own["rating"], place, xerr=margin, fmt="o", color=colour, markersize=4, capsize=2
        )
    if trend:
        middle, band = trend["intercept"], trend["band"]
        ax.axvspan(middle - band, middle + band, color=GREY, alpha=0.15, linewidth=0)
    ax.set_yticks(range(len(fighters)), map(short, fighters), parse_math=False, fontsize="small")
    ax.set_ylim(len(fighters) - 0.5, -0.5)
    ax.grid(color="#E6E6E6")
    ax.set_xlabel("Rating, with 95% intervals that all hold at once")


def draw_against_cost(ax: "Axes", summary: dict[str, Any], outliers: list[str]) -> None:
    measure, trend = str(measure_of(summary)), summary["trend"]
    fighters = {name: own for name, own in summary["fighters"].items() if own[measure] is not None}
    levels = {name: level_of(measure, own[measure]) for name, own in fighters.items()}
    for name, own in fighters.items():
        colour, margin = ORANGE if name in outliers else BLUE, own["high"] - own["rating"]
        ax.errorbar(levels[name], own["rating"], margin, fmt="o", color=colour, markersize=4)
    least, most = min(levels.values()), max(levels.values())
    if trend:
        line = [trend["intercept"] + trend["slope"] * level for level in (least, most)]
        ax.plot([least, most], line, color=GREY, zorder=0)
        below, above = ([own + sign * trend["band"] for own in line] for sign in (-1, 1))
        ax.fill_between([least, most], below, above, color=GREY, alpha=0.15, linewidth=0, zorder=0)
    if measure == "cr":
        ticks = {levels[name]: cost_words(measure, own["cr"]) for name, own in fighters.items()}
        ax.set_xticks(list(ticks), list(ticks.values()))
    ax.set_xlim(least - 0.04 * (most - least), most + 0.22 * (most - least))
    named = list(fighters) if len(fighters) <= MOST_NAMED else outliers[:MOST_NAMED]
    name_points(ax, {name: (levels[name], fighters[name]["rating"]) for name in named})
    ax.set_xlabel(
        MEASURES[measure].capitalize() + " (outliers lie clear of the band)" * bool(trend)
    )
    ax.set_ylabel("Rating, with 95% intervals that all hold at once")


def name_points(ax: "Axes", points: dict[str, tuple[float, float]]) -> None:
    """From the top down, a name moves below any that it would overlap."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    line, letter = 0.033 * (top - bottom), 0.0095 * (right - left)
    taken: list[tuple[float, float, float]] = []
    for name, (x, y) in sorted(points.items(), key=lambda item: -item[1][1]):
        start, end, height = x + 1.5 * letter, x + (len(short(name)) + 2) * letter, y
        for other_start, other_end, other in sorted(taken, key=lambda own: -own[2]):
            if start < other_end and other_start < end and abs(other - height) < 0.99 * line:
                height = other - line
        taken.append((start, end, height))
        backing = {"facecolor": "white", "edgecolor": "none", "alpha": 0.7, "pad": 0.5}
        leader = {"arrowstyle": "-", "color": GREY, "linewidth": 0.5, "relpos": (0, 0.5)}
        ax.annotate(
            short(name), (x, y), (start, height), va="center", fontsize="small", parse_math=False,
            arrowprops=None if height == y else leader, bbox=backing, zorder=1.5,
        )  # fmt: skip
