"""The picture of a sweep: curves with their bands, or a heat map centred on even."""

from typing import TYPE_CHECKING, Any

from sim.render.figures import GREY, PALETTE, wrapped
from sim.render.plots.canvas import axes_for, entitle, in_percent, unbox, whiskers
from sim.render.wording import printable
from sim.studies.phrases import points, side_name
from sim.studies.sweep.grid import Axis, Grid
from sim.studies.sweep.wording import Summary, has_draws, record_of, sides_of, wins_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CLIFF = PALETTE[5]
# Orange for a loser and blue for a winner, through white.
HEAT = ("#8C4A00", PALETTE[1], "#FFFFFF", PALETTE[4], "#004C78")
MOST_MARKERS = 40
MOST_TICKS = 20
# A heat map up to this many cells across and down has its figures written in.
MOST_WRITTEN = 20


def size_of(summary: Summary) -> tuple[float, float]:
    axes = Grid(summary["varied"]).axes
    if len(axes) == 2:
        return 9, min(3.4 + 0.3 * len(axes[1].values), 8.5)
    return (8, 5) if axes[0].positions else (8, min(2.6 + 0.4 * len(axes[0].values), 20))


def plot_sweep(summary: Summary, ax: "Axes | None" = None) -> "Axes":

    ax = axes_for(ax, size_of(summary))
    grid = Grid(summary["varied"])
    if len(grid.axes) == 2:
        draw_heat_map(ax, summary, grid)
    elif grid.axes[0].positions:
        draw_curves(ax, summary, grid.axes[0])
    else:
        draw_choices(ax, summary, grid.axes[0])
    width = 76 if grid.axes[0].positions else 60
    entitle(ax, summary["name"], summary["headline"], width, 6)
    return ax


def series_of(summary: Summary, axis: Axis) -> list[tuple[str, str, list[Any]]]:
    """For each side, and for draws: a label, a colour, and the rates, lows and highs."""
    ordered = [summary["points"][place] for place in axis.order]
    series = []
    for number, side in enumerate(sides_of(summary)[: len(PALETTE)]):
        figures = [wins_of(point, side) for point in ordered]
        columns = [[own[key] for own in figures] for key in ("win_rate", "low", "high")]
        series.append((side, PALETTE[number], columns))
    if any(point["draws"] for point in ordered):
        columns = [[own["draw_rate"][key] for own in ordered] for key in ("rate", "low", "high")]
        series.append(("(draws)", GREY, columns))
    return series


def even_rates(summary: Summary, axis: Axis) -> list[float]:
    """At each point, the win rate that every side would have if they won as often."""
    ordered = [summary["points"][place] for place in axis.order]
    return [(1 - own["draw_rate"]["rate"]) / len(own["sides"]) for own in ordered]


def draw_curves(ax: "Axes", summary: Summary, axis: Axis) -> None:
    import numpy as np
    from matplotlib import ticker

    positions, even = sorted(axis.positions or []), even_rates(summary, axis)
    keys: dict[str, Any] = {}
    marker = "o" if len(positions) <= MOST_MARKERS else ""
    for number, (label, colour, (rates, lows, highs)) in enumerate(series_of(summary, axis)):
        width = 1 if number else 2
        ax.fill_between(positions, lows, highs, color=colour, alpha=0.25, linewidth=0)
        (keys[label],) = ax.plot(
            positions, rates, color=colour, linewidth=width, marker=marker, markersize=2 * width
        )
    for cliff in summary["cliffs"]:
        start, end = axis.position(cliff["from"]), axis.position(cliff["to"])
        keys["a cliff"] = ax.axvspan(start, end, color=CLIFF, alpha=0.13, linewidth=0)
        middle, words = (start + end) / 2, points(cliff["difference"])
        ax.text(middle, 1.01, words, color=CLIFF, ha="center", va="bottom", fontsize="small")
    for own in summary["crossings"]:
        low = positions[0] if own["low"] is None else own["low"]
        high = positions[-1] if own["high"] is None else own["high"]
        margins = [[max(own["at"] - low, 0)], [max(high - own["at"], 0)]]
        height = np.interp(own["at"], positions, even)
        ax.errorbar(
            own["at"], height, xerr=margins, fmt="D", color="black", markersize=4, capsize=4
        )
    (keys["even"],) = ax.plot(positions, even, color=GREY, linestyle=":", zorder=0)
    ax.set_ylim(-0.02, 1.07)
    in_percent(ax, "y")
    if all(own == int(own) for own in positions):
        ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
    unit = f"{axis.prefix}…{axis.suffix}" if axis.prefix else axis.suffix.strip()
    ax.set_xlabel(printable(f"{axis.path} ({unit})" if unit else axis.path), parse_math=False)
    ax.set_ylabel("Share of fights, with 95% bands")
    add_legend(ax, keys)


def draw_choices(ax: "Axes", summary: Summary, axis: Axis) -> None:

    series, keys = series_of(summary, axis), {}
    for number, (label, colour, (rates, lows, highs)) in enumerate(series):
        shift = 0.4 * (number - (len(series) - 1) / 2) / len(series)
        margins = whiskers(rates, lows, highs)
        places = [place + shift for place in range(len(rates))]
        keys[label] = ax.errorbar(rates, places, xerr=margins, fmt="o", color=colour, capsize=3)
    labels = ["\n".join(wrapped(axis.label(place), 26, 2)) for place in axis.order]
    ax.set_yticks(axis.order, labels, parse_math=False)
    ax.set_ylim(len(labels) - 0.5, -0.5)
    ax.set_xlim(-0.02, 1.02)
    tops, even = [place - 0.5 for place in axis.order], even_rates(summary, axis)
    ax.vlines(even, tops, [top + 1 for top in tops], colors=GREY, linestyles=":", zorder=0)
    in_percent(ax, "x")
    ax.set_xlabel("Share of fights, with 95% intervals (dotted: even)")
    ax.set_ylabel("\n".join(wrapped(axis.path, 30, 2)), parse_math=False)
    add_legend(ax, keys)


def add_legend(ax: "Axes", keys: dict[str, Any]) -> None:
    labels = ["\n".join(wrapped(label, 14, 2)) for label in keys]
    legend = ax.legend(
        keys.values(), labels, loc="upper left", bbox_to_anchor=(1, 1), frameon=False
    )
    for label in legend.get_texts():
        label.set_parse_math(False)
    unbox(ax)


def draw_heat_map(ax: "Axes", summary: Summary, grid: Grid) -> None:
    from matplotlib import colors, ticker

    across, down = grid.axes
    side, even = summary["side"], 1 / len(sides_of(summary))

    def cells(values: list[float]) -> list[list[float]]:
        return [[values[grid.point(column, row)] for column in across.order] for row in down.order]

    shares = [record_of(point, side).lead()[0] + even for point in summary["points"]]
    rows = cells(shares)
    shades = colors.LinearSegmentedColormap.from_list("even", HEAT)
    norm = colors.TwoSlopeNorm(even, 0, 1)
    image = ax.imshow(rows, shades, norm, origin="lower", aspect="auto")
    scale = ax.figure.colorbar(image, ax=ax, format=ticker.PercentFormatter(1))
    scale.set_ticks([0, even / 2, even, (1 + even) / 2, 1])
    label = f"Win rate of {side_name(side)}" + ", draws aside" * has_draws(summary)
    scale.set_label("\n".join(wrapped(label, 30, 2)), parse_math=False)
    marks = ["figures: of all fights"] * has_draws(summary)
    contoured = across.positions and down.positions and min(len(rows), len(rows[0])) > 1
    if contoured and min(shares) < even < max(shares):
        ax.contour(rows, [even], colors="black", linewidths=1, linestyles="dashed", alpha=0.6)
        marks.append("dashed: even")
    if summary["cliffs"]:
        draw_cliff_edges(ax, summary["cliffs"], grid)
        marks.append("thick edges: cliffs")
    if max(len(rows), len(rows[0])) <= MOST_WRITTEN:
        rates = cells([wins_of(point, side)["win_rate"] for point in summary["points"]])
        write_cells(ax, rates, cells([float(norm(share)) for share in shares]))
    slanted = sum(len(own) + 2 for own in ticks_of(across)[1]) > 90
    slant: dict[str, Any] = {"rotation": 40, "ha": "right"} if slanted else {}
    ax.set_xticks(*ticks_of(across), parse_math=False, fontsize="small", **slant)
    ax.set_yticks(*ticks_of(down), parse_math=False, fontsize="small")
    legend = f"  ({'; '.join(marks)})" if marks else ""
    ax.set_xlabel(printable(across.path) + legend, parse_math=False)
    ax.set_ylabel("\n".join(wrapped(down.path, 30, 2)), parse_math=False)


def ticks_of(axis: Axis) -> tuple[list[int], list[str]]:
    every = -(-len(axis.order) // MOST_TICKS)
    labels = ["".join(wrapped(axis.label(place), 24, 1)) for place in axis.order[::every]]
    return list(range(0, len(axis.order), every)), labels


def write_cells(ax: "Axes", rows: list[list[float]], shades: list[list[float]]) -> None:
    size = "small" if len(rows[0]) <= 12 else "x-small"
    for y, row in enumerate(rows):
        for x, rate in enumerate(row):
            ink = "white" if abs(shades[y][x] - 0.5) > 0.36 else "black"
            ax.text(x, y, f"{100 * rate:.0f}", color=ink, ha="center", va="center", fontsize=size)


def draw_cliff_edges(ax: "Axes", cliffs: list[dict[str, Any]], grid: Grid) -> None:
    for cliff in cliffs:
        values = {cliff["path"]: cliff["from"], **cliff["held"]}
        x, y = (axis.order.index(axis.values.index(values[axis.path])) for axis in grid.axes)
        across = cliff["path"] == grid.axes[0].path
        start = (x + 0.5, y - 0.5) if across else (x - 0.5, y + 0.5)
        ax.plot((start[0], x + 0.5), (start[1], y + 0.5), color="black", linewidth=3)
