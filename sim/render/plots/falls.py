"""Where on the map fighters fall."""

from collections import Counter, defaultdict
from typing import TYPE_CHECKING

from sim.batch.intervals import rate_of
from sim.engine.core.terrain import OPEN, Board, Terrain
from sim.render.plots import canvas
from sim.render.plots.canvas import Colours, Size, side_colours
from sim.render.plots.sample import FALLEN, Sample
from sim.render.wording import figure_with_interval, printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Square = tuple[int, int]

# On a bigger map, the squares are too small for their marks.
MARKED_ACROSS = 45
WIDEST_DISC = 0.95


def board_of(sample: Sample) -> Board:
    board = sample.blueprint.sample.board
    assert board is not None
    return board


def size_of_map(sample: Sample) -> Size:
    board = board_of(sample)
    across, down = int(board.width), int(board.height)
    return 8, 1.6 + min(7.5 * down / across, 0.6 * down, 7)


def lightness(terrain: Terrain) -> float:
    """The ground is in greys, which leaves the colours to the sides."""
    if terrain.wall:
        return 0.3
    if terrain.drop:
        return 0.62
    plain = terrain.cost == 1 and terrain.obstacle == OPEN
    return 1.0 if plain and not (terrain.height or terrain.dark or terrain.cover) else 0.87


def draw_ground(ax: "Axes", board: Board) -> None:
    import numpy as np
    from matplotlib import ticker

    shades = np.reshape([lightness(own) for own in board.first], (board.height, board.width))
    across, down = np.arange(board.width + 1) - 0.5, np.arange(board.height + 1) - 0.5
    marked = max(board.width, board.height) <= MARKED_ACROSS
    lines = (0, 0, 0, 0.08) if marked else "none"
    ax.pcolormesh(across, down, shades, cmap="gray", vmin=0, vmax=1, edgecolors=lines, lw=0.5)
    for square, terrain in enumerate(board.first if marked else []):
        if not terrain.wall and terrain.name != "floor":
            y, x = divmod(square, board.width)
            mark = printable(terrain.mark)
            ax.text(x, y, mark, ha="center", va="center", color="0.4", size=8, parse_math=False)
    ax.set(xlim=(across[0], across[-1]), ylim=(down[-1], down[0]), aspect="equal")
    canvas.whole_ticks(ax)
    ax.yaxis.set_major_locator(ticker.MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))


def draw_starts(ax: "Axes", sample: Sample) -> None:
    from matplotlib.patches import Rectangle

    blueprint, colours = sample.blueprint, side_colours(sample.summary["sides"])
    spaces = {own.sheet.name: int(own.space) - 0.1 for own in blueprint.sample.fighters}
    for name, own in blueprint.written.fighters.items():
        for spot, *_ in blueprint.spots[name]:
            corner, space = (int(spot.x) - 0.45, int(spot.y) - 0.45), spaces[name]
            ax.add_artist(Rectangle(corner, space, space, fill=False, ec=colours[own.side]))


def draw_discs(ax: "Axes", counts: dict[Square, Counter[str]], colours: Colours) -> None:
    """A disc a square, with a slice for each side."""
    from matplotlib.collections import PatchCollection
    from matplotlib.patches import Wedge

    most, slices, fills = max(there.total() for there in counts.values()), [], []
    for square, there in counts.items():
        radius, angle = WIDEST_DISC / 2 * (there.total() / most) ** 0.5, -90.0
        for side in sorted(there):
            turn = 360 * there[side] / there.total()
            slices.append(Wedge(square, radius, angle, angle + turn))
            fills.append(colours[side])
            angle += turn
    ax.add_collection(PatchCollection(slices, fc=fills, ec="none", zorder=4), autolim=False)


def draw_falls(ax: "Axes", sample: Sample) -> None:
    from matplotlib.lines import Line2D

    summary, fates = sample.summary, sample.fates()
    colours, fallen = side_colours(summary["sides"]), fates[fates["fate"].isin(FALLEN)]
    draw_ground(ax, board_of(sample))
    draw_starts(ax, sample)
    counts: dict[Square, Counter[str]] = defaultdict(Counter)
    for x, y, side in fallen[["x", "y", "side"]].to_numpy().tolist():
        counts[x, y][side] += 1
    finding = "Nobody falls"
    if counts:
        draw_discs(ax, counts, colours)
        x, y = max(counts, key=lambda square: counts[square].total())
        fights = fallen["fight"][(fallen["x"] == x) & (fallen["y"] == y)].nunique()
        rate = figure_with_interval(*rate_of(fights, fates["fight"].nunique()), percent=True)
        finding = f"The deadliest square is ({x}, {y}): somebody falls there in {rate} of fights"
    across = "A disc's area is the number who fell there, by their side"
    canvas.finish(ax, summary["name"], finding, across, sample.remark(fates))
    start = Line2D([], [], marker="s", markersize=9, color="0.3", fillstyle="none", linestyle="")
    sides = canvas.swatches({side: colours[side] for side in summary["sides"]})
    canvas.legend_below(ax, [*sides, ("where it starts", start)])
