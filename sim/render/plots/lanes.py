"""The timeline of one fight: a lane a fighter, a bar an action."""

from collections import defaultdict
from typing import TYPE_CHECKING, Any

from sim.render.figures import PALETTE
from sim.render.plots import canvas
from sim.render.plots.canvas import FAINT, INK, MOST_ROWS, PURSUIT_COLOURS, Size
from sim.render.spans import Span
from sim.render.timeline import Timeline
from sim.render.wording import printable

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

# Down a lane, from -0.5 to 0.5: its blows, its bars, and a strip as thick as its hit points.
BLOWS_AT, BAR_TOP, BAR_FOOT, STRIP_FOOT = -0.3, -0.22, 0.16, 0.42
HARM = "#A33F00"
# By label: the marker, its fill, its size in points, and its height in the lane.
MARKS = {
    "hit": ("v", INK, 6.5, BLOWS_AT),
    "miss": ("v", "white", 6.5, BLOWS_AT),
    "opportunity attack": ("*", PALETTE[6], 11, BLOWS_AT),
    "parry or dodge": ("o", "white", 6, BAR_FOOT),
    "critical defence": ("D", PALETTE[6], 6, BAR_FOOT),
    "guard spent": ("D", "white", 5.5, BAR_FOOT),
    "falls": ("X", INK, 9, (BAR_TOP + BAR_FOOT) / 2),
    "leaves": (">", "white", 8, (BAR_TOP + BAR_FOOT) / 2),
}
DELAY, CUT = "delay of a defence", "cut short"
SMALL_LETTER_INCHES = 0.058
# In thinner lanes there is no room for words, and marks are smaller.
ROOMY_INCHES = 0.42
MOST_ROUND_LINES = 60


def size_of_lanes(timeline: Timeline) -> Size:
    lanes = min(len(timeline.sides), MOST_ROWS)
    each = 0.75 if lanes <= 4 else 0.56 if lanes <= 14 else 0.32
    slices = len(timeline.spans) if timeline.in_turns else timeline.length / 2
    return min(max(9, 2 + 0.3 * slices), 16), 2.0 + each * lanes


def draw_lanes(ax: "Axes", timeline: Timeline) -> None:
    lanes = {name: place for place, name in enumerate(list(timeline.sides)[:MOST_ROWS])}
    canvas.label_rows(ax, list(lanes))
    sides = draw_frame(ax, timeline, lanes)
    down = ax.figure.bbox.height / ax.figure.figure.dpi * ax.get_position().height
    roomy = down / len(lanes) >= ROOMY_INCHES * 0.75
    inches = canvas.inches_across(ax) / timeline.length
    keys = draw_bars(ax, timeline, lanes, inches if roomy else 0)
    keys += draw_marks(ax, timeline, lanes, inches, 1 if roomy and inches > 0.04 else 0.7)
    keys += draw_strips(ax, timeline, lanes) + sides
    if roomy:
        draw_changes(ax, timeline, lanes, inches)
    remark = canvas.rows_left_out(len(timeline.sides))
    canvas.finish(ax, timeline.name, timeline.outcome, label_of_time(timeline), remark)
    canvas.legend_below(ax, keys)


def label_of_time(timeline: Timeline) -> str:
    if timeline.in_turns:
        return "Round (its actions are spread across it, in the order of play)"
    return f"Segment ({timeline.round_length} to a round)"


def draw_time_axis(ax: "Axes", timeline: Timeline) -> None:
    ax.set_xlim(-0.01 * timeline.length, 1.035 * timeline.length)
    starts = range(0, int(timeline.length) + 1, timeline.round_length)
    if len(starts) <= MOST_ROUND_LINES:
        lines = ax.vlines(starts, 0, 1, transform=ax.get_xaxis_transform(), zorder=0)
        lines.set(color=FAINT, linewidth=0.8)
    ticks = starts[:: len(starts) // 16 + 1]
    if timeline.in_turns:
        ax.set_xticks(ticks, [str(tick // timeline.round_length + 1) for tick in ticks])
    elif len(starts) > 3:
        ax.set_xticks(ticks)
    else:
        canvas.whole_ticks(ax)


def draw_frame(ax: "Axes", timeline: Timeline, lanes: dict[str, int]) -> "list[tuple[str, Artist]]":
    """The time axis; and beside each side's lanes, its colour."""
    from matplotlib.lines import Line2D

    draw_time_axis(ax, timeline)
    ax.spines["left"].set_visible(False)
    ax.tick_params(axis="y", pad=8)
    keys: list[tuple[str, Artist]] = []
    for side, colour in canvas.side_colours(timeline.all_sides).items():
        if own := [lane for name, lane in lanes.items() if timeline.sides[name] == side]:
            (edge,) = ax.plot([0, 0], [own[0] - 0.42, own[-1] + 0.42], color=colour, linewidth=4)
            edge.set(transform=ax.get_yaxis_transform(), clip_on=False, solid_capstyle="butt")
            key = Line2D([], [], color=colour, linestyle="", marker="|", ms=10, mew=4)
            keys.append((f"side {side}", key))
            if own[0]:
                ax.axhline(own[0] - 0.5, color=FAINT, linewidth=0.8)
    return keys if len(keys) <= len(PALETTE) else []


def draw_bars(
    ax: "Axes", timeline: Timeline, lanes: dict[str, int], inches: float
) -> "list[tuple[str, Artist]]":
    """`inches` is the width of a segment; with 0, no bar is named."""
    from matplotlib.collections import PolyCollection
    from matplotlib.patches import Patch

    boxes: dict[str, list[Any]] = defaultdict(list)

    def add(label: str, lane: int, start: float, end: float, top: float = BAR_TOP) -> None:
        top, foot = lane + top, lane + BAR_FOOT
        boxes[label].append([(start, top), (end, top), (end, foot), (start, foot)])

    for span in timeline.spans:
        (start, end), lane = timeline.bars[span.event], lanes.get(span.actor)
        if lane is None or end == start:
            continue
        if span.walk:
            add("moving", lane, start, start + span.walk)
        add(span.pursuit, lane, start + span.walk, end)
        if span.cut_short:
            add(CUT, lane, start, end)
        name_bar(ax, span, (start + span.walk, end), lane, inches)
    for name, start, end in timeline.delays():
        if name in lanes:
            add(DELAY, lanes[name], start, end, top=BAR_FOOT - 0.1)
    edge = {"edgecolor": "white", "linewidth": 1 if timeline.length < 150 else 0.3}
    styles: dict[str, dict[str, Any]] = {
        **{pursuit: {"facecolor": colour, **edge} for pursuit, colour in PURSUIT_COLOURS.items()},
        CUT: {"facecolor": (1, 1, 1, 0.55), "edgecolor": "white", "hatch": "////", "linewidth": 0},
        DELAY: {"facecolor": "#00563F", "linewidth": 0},
    }
    keys: list[tuple[str, Artist]] = []
    for label, style in styles.items():
        if boxes[label]:
            ax.add_collection(PolyCollection(boxes[label], label=label, **style), autolim=False)
            pale = {"facecolor": "#D0D0D0"} if label == CUT else {}
            keys.append((label, Patch(**{**style, **pale})))
    return keys


def name_bar(ax: "Axes", span: Span, ends: tuple[float, float], lane: int, inches: float) -> None:
    room = int(((ends[1] - ends[0]) * inches - 0.05) / SMALL_LETTER_INCHES)
    if name := name_within(span, room):
        middle = (sum(ends) / 2, lane + (BAR_TOP + BAR_FOOT) / 2 - 0.01)
        text = ax.text(*middle, name, ha="center", va="center", size=7.5, color=INK)
        text.set(parse_math=False, in_layout=False)


def name_within(span: Span, letters: int) -> str:
    """A weapon goes by its last word if it must, and a spell or a deed by its first."""
    armed = span.pursuit == "attacking" and span.target and span.action != "charge"
    named = span.using if armed or span.pursuit == "casting" else None
    words = printable(named or span.action.replace("_", " ")).split() or [""]
    names = [" ".join(words), words[-1] if armed and named else f"{words[0]}…"]
    return next((name for name in names if len(name) <= letters), "")


def draw_marks(
    ax: "Axes", timeline: Timeline, lanes: dict[str, int], inches: float, scale: float
) -> "list[tuple[str, Artist]]":
    together: dict[tuple[int, float, float], list[str]] = defaultdict(list)
    for label, name, at in timeline.marks():
        if name in lanes:
            together[lanes[name], at, MARKS[label][3]].append(label)
    points: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for (lane, at, height), labels in together.items():
        for place, label in enumerate(labels):
            # Marks of one moment stand side by side.
            aside = (place - (len(labels) - 1) / 2) * 0.085 * scale / inches
            points[label].append((at + aside, lane + height))
    keys: list[tuple[str, Artist]] = []
    for label, (marker, fill, size, _) in MARKS.items():
        if points[label]:
            (line,) = ax.plot(*zip(*points[label], strict=True), marker, label=label, zorder=4)
            line.set(mfc=fill, mec=INK, mew=0.7, ms=size * scale, clip_on=False, in_layout=False)
            keys.append((label, line))
    return keys


def draw_strips(
    ax: "Axes", timeline: Timeline, lanes: dict[str, int]
) -> "list[tuple[str, Artist]]":
    health, colour = timeline.health(), "#E9E9E9"
    for name, lane in lanes.items():
        places, left = zip(*health[name], strict=True)
        top, full = lane + BAR_FOOT + 0.02, max(*left, 1)
        feet = [top + (STRIP_FOOT - BAR_FOOT) * own / full for own in (*left, left[-1])]
        ax.fill_between([*places, timeline.length], top, feet, step="post", fc=colour, zorder=0.5)
    return canvas.swatches({timeline.health_name: colour})


def draw_changes(ax: "Axes", timeline: Timeline, lanes: dict[str, int], inches: float) -> None:
    """Changes too close together to be read apart are added up."""
    written: dict[str, list[list[float]]] = defaultdict(list)
    for (name, at), change in timeline.changes().items():
        own = written[name]
        if own and (at - own[-1][0]) * inches < 4 * SMALL_LETTER_INCHES:
            own[-1][1] += change
        else:
            own.append([at, change])
    for name, lane in lanes.items():
        for at, total in written[name]:
            if total:
                words, colour = (
                    f"{total:+.0f}".replace("-", "\N{MINUS SIGN}"),
                    HARM if total < 0 else "#00563F",
                )
                ax.annotate(words, (at, lane + (BAR_FOOT + STRIP_FOOT) / 2 + 0.04), (3, 0),
                            textcoords="offset points", va="center", size=7.5, color=colour,
                            in_layout=False)  # fmt: skip
