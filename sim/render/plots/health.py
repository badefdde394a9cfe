"""Everyone's hit points through one fight."""

from collections import Counter
from typing import TYPE_CHECKING

from sim.render.plots import canvas
from sim.render.plots.canvas import Size
from sim.render.plots.curves import DASHES, can_tell_apart, dashes_of_side
from sim.render.plots.lanes import draw_time_axis, label_of_time
from sim.render.timeline import Timeline

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes


def size_of_health(timeline: Timeline) -> Size:
    return 8, 4.4 + 0.2 * (len(timeline.all_sides) // 3)


def draw_health(ax: "Axes", timeline: Timeline) -> None:
    """A line a fighter; or, of too many to tell apart, a line a side."""
    health, colours = timeline.health(), canvas.side_colours(timeline.all_sides)
    singly = can_tell_apart(Counter(timeline.sides.values()))
    along = sorted({0.0, timeline.length, *(at for steps in health.values() for at, _ in steps)})
    keys: list[tuple[str, Artist]] = []
    for place, side in enumerate(timeline.all_sides):
        members = [name for name, own in timeline.sides.items() if own == side]
        groups = {name: [name] for name in members} if singly else {side: members}
        for copy, (label, names) in enumerate(groups.items()):
            left = [sum(left_at(health[name], at) for name in names) for at in along]
            dashes = DASHES[copy] if singly else dashes_of_side(place)
            (line,) = ax.step(along, left, where="post", color=colours[side], linestyle=dashes)
            keys.append((label, line))
    draw_time_axis(ax, timeline)
    ax.set_ylim(0, None)
    ax.locator_params(axis="y", integer=True)
    ax.set_ylabel(f"{timeline.health_name.capitalize()} on the field")
    canvas.finish(ax, timeline.name, timeline.outcome, label_of_time(timeline))
    canvas.legend_below(ax, keys)


def left_at(steps: list[tuple[float, int]], place: float) -> int:
    return next((left for at, left in reversed(steps) if at <= place), 0)
