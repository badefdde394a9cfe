"""A sweep's tables: a row for each value, or a grid for two paths."""

from dataclasses import replace
from typing import Any

from sim.render.document import (
    Block,
    Table,
    Tone,
    heading,
    table,
    text,
)
from sim.render.wording import counted, decimals_for, span
from sim.studies.phrases import point_decimals, points, points_span, side_name, value_name
from sim.studies.sweep.grid import Grid
from sim.studies.sweep.wording import Summary, crossing_words, record_of, sides_of, wins_of

BAR_LENGTH = 20
MOST_SIDES_BESIDE = 3
MOST_LISTED = 20
# By whether the side is clearly ahead.
TONES: dict[bool | None, Tone] = {True: "ahead", False: "warning", None: "strong"}


def render_sweep(summary: Summary) -> list[Block]:
    grid = Grid(summary["varied"])
    title = f"Win rate of {side_name(summary['side'])}"
    played = f"{counted(summary['fights'], 'fight')} a point, on the same dice"
    return [
        heading(title, played),
        *([curve_table(summary, grid)] if len(grid.axes) == 1 else grid_table(summary, grid)),
        *render_crossings(summary, grid),
        *render_cliffs(summary, grid),
    ]


def curve_table(summary: Summary, grid: Grid) -> Table:
    (axis,), (side, *others) = grid.axes, sides_of(summary)
    figures = [wins_of(point, side) for point in summary["points"]]
    decimals = decimals_for(50 * (own["high"] - own["low"]) for own in figures)
    # With two sides and no draws, the other's rate goes without saying.
    draws = any(point["draws"] for point in summary["points"])
    others = others if (draws or len(others) > 1) and len(others) <= MOST_SIDES_BESIDE else []
    rows = []
    for place in axis.order:
        point, own = summary["points"][place], figures[place]
        rates = [wins_of(point, other)["win_rate"] for other in others]
        rates += [point["draw_rate"]["rate"]] * draws
        rows.append(
            (
                axis.label(place),
                f"{own['win_rate']:.{decimals}%}",
                span(own["low"], own["high"], decimals, 100),
                text(bar(own["win_rate"], point), "bar"),
                *(f"{rate:.{decimals}%}" for rate in rates),
            )
        )
    columns = (axis.path, "wins", "95% interval", "", *others, *["draws"] * draws)
    numeric = [*([0] if axis.positions else []), 1, 2, *range(4, len(columns))]
    return table(columns, rows, numeric, "points")


def bar(rate: float, point: dict[str, Any]) -> str:
    """With a mark where the sides would win as often."""
    cells = ("█" * round(rate * BAR_LENGTH)).ljust(BAR_LENGTH, "·")
    even = round(BAR_LENGTH * (1 - point["draw_rate"]["rate"]) / len(point["sides"]))
    return f"{cells[:even]}|{cells[even:]}"


def grid_table(summary: Summary, grid: Grid) -> list[Block]:
    """In whole percentages."""
    (across, down), side, swept = grid.axes, summary["side"], summary["points"]
    figures = [wins_of(point, side) for point in swept]
    cells = [
        text(f"{100 * own['win_rate']:.0f}", TONES[record_of(point, side).is_ahead()])
        for point, own in zip(swept, figures, strict=True)
    ]
    rows = (
        (down.label(row), *(cells[grid.point(column, row)] for column in across.order))
        for row in down.order
    )
    columns = ("", *map(across.label, across.order))
    margin = max(
        max(own["high"] - own["win_rate"], own["win_rate"] - own["low"]) for own in figures
    )
    notes = [f"In %. Each 95% interval is within {100 * margin + 0.05:.1f} points."]
    if draws := max(point["draw_rate"]["rate"] for point in swept):
        notes.append(f"Up to {draws:.1%} of a point's fights are draws.")
    return [
        text(f"Across: {across.path}. Down: {down.path}."),
        replace(table(columns, rows, range(1, len(columns)), "points"), overflow="continue"),
        *(text(note, "aside") for note in notes),
    ]


def step_of(step: dict[str, Any]) -> str:
    return f"{value_name('', step['from'])} to {value_name('', step['to'])}"


def held_cells(step: dict[str, Any]) -> list[str]:
    return [f"{path}={value_name('', value)}" for path, value in step["held"].items()]


def render_crossings(summary: Summary, grid: Grid) -> list[Block]:
    crossings = summary["crossings"]
    if not summary["steps_tested"]:
        return []
    # Results stored before draws were allowed for crossed 50%.
    title = "Where the fight is even" if "crossing_of" in summary else "Crossings of 50%"
    if not crossings:
        return [heading(title), text("In this range, no side goes from behind to ahead.")]
    axis = grid.axis(crossings[0]["path"])
    rows = []
    for own in crossings[:MOST_LISTED]:
        at, interval = crossing_words(own, axis)
        held = [value_name("", value) for value in own["held"].values()]
        way = "rising" if own["rising"] else "falling"
        rows.append((*held, at, interval.strip("()"), f"{way}, from {step_of(own)}"))
    columns = (*crossings[0]["held"], f"{axis.path}, near", "95% interval", "")
    return [
        heading(title, "near is by a straight line between two points"),
        table(columns, rows, range(len(columns) - 1)),
        *rest_of(crossings),
    ]


def render_cliffs(summary: Summary, grid: Grid) -> list[Block]:
    cliffs, tested = summary["cliffs"], counted(summary["steps_tested"], "step")
    if not summary["steps_tested"]:
        return []
    if not cliffs:
        return [heading("Cliffs"), text(f"None stands out of the noise, in {tested}.")]
    decimals = point_decimals(cliffs)
    rows = [
        (
            own["path"],
            step_of(own),
            *held_cells(own),
            points(own["difference"], decimals),
            points_span(own["low"], own["high"], decimals),
        )
        for own in cliffs[:MOST_LISTED]
    ]
    columns = ("path", "step", *["with"] * (len(grid.axes) - 1), "points", "95% interval")
    return [
        heading("Cliffs", f"corrected for {tested} tested, and measured again on fresh dice"),
        table(columns, rows, (len(columns) - 2, len(columns) - 1)),
        *rest_of(cliffs),
    ]


def rest_of(listed: list[Any]) -> list[Block]:
    more = len(listed) - MOST_LISTED
    return [text(f"And {more:,} more, which --json lists.", "aside")] if more > 0 else []
