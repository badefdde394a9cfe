"""Where on the map fighters fall."""

from typing import TYPE_CHECKING

from sim.batch.intervals import rate_of
from sim.engine.terrain import OPEN, Board, Terrain
from sim.reports.plots import canvas
from sim.reports.plots.canvas import Size, figure_with_interval, side_colours
from sim.reports.plots.sample import FALLEN, Sample
from sim.reports.wording import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# On a bigger map, the squares are too small for their marks.
MARKED_ACROSS = 45
WIDEST_DISC = 0.95


def board_of(sample: Sample) -> Board:
    board = sample.blueprint.sample.board
    assert board is not None
    return board


def size_of_map(sample: Sample) -> Size:
    board = board_of(sample)
    return 8, 2.0 + min(7.3 * board.height / board.width, 0.6 * board.height, 7)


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
    ax.set(xlim=(across[0], across[-1]), ylim=(down[-1], down[0]), aspect="equal", anchor="W")
    canvas.whole_ticks(ax)
    ax.yaxis.set_major_locator(ticker.MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))


def draw_falls(ax: "Axes", sample: Sample) -> None:
    from matplotlib.lines import Line2D
    from matplotlib.patches import Rectangle, Wedge

    summary, fates = sample.summary, sample.fates()
    colours, fallen = side_colours(summary["sides"]), fates[fates["fate"].isin(FALLEN)]
    draw_ground(ax, board_of(sample))
    for name, own in sample.blueprint.written.fighters.items():
        space = next(f.space for f in sample.blueprint.sample.fighters if f.sheet.name == name)
        for spot, *_ in sample.blueprint.spots[name]:
            corner, colour = (spot.x - 0.46, spot.y - 0.46), colours[own.side]
            ax.add_patch(Rectangle(corner, space - 0.08, space - 0.08, fill=False, ec=colour))
    finding = "Nobody falls"
    if len(fallen):
        squares = fallen.groupby(["x", "y"])
        most = squares.size().max()
        for (x, y), there in squares:
            radius, angle = WIDEST_DISC / 2 * (len(there) / most) ** 0.5, -90.0
            for side, share in there["side"].value_counts(normalize=True, sort=False).items():
                centre, colour = (int(str(x)), int(str(y))), colours[str(side)]
                if share:
                    slice_ = Wedge(centre, radius, angle, angle + 360 * share, fc=colour, zorder=4)
                    ax.add_artist(slice_)
                angle += 360 * share
        fights = squares["fight"].nunique()
        x, y = fights.index[int(fights.argmax())]
        figure = figure_with_interval(
            *rate_of(fights.max(), fates["fight"].nunique()), percent=True
        )
        finding = f"The deadliest square is ({x}, {y}): somebody falls there in {figure} of fights"
    across = "A disc's area is the number who fell there, by their side"
    canvas.finish(ax, summary["name"], finding, across, sample.remark(fates))
    start = Line2D([], [], marker="s", markersize=9, color="0.3", fillstyle="none", linestyle="")
    sides = canvas.swatches({side: colours[side] for side in summary["sides"]})
    canvas.legend_below(ax, [*sides, ("where it starts", start)])
