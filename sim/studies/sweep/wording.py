"""What a sweep found, in sentences."""

import math
from typing import Any

from sim.batch.intervals import wilson, z_for
from sim.notation.text import joined
from sim.reports.wording import counted, decimals_for, rate_with_interval, span
from sim.scenario.changes import as_settings
from sim.studies.phrases import change_name, difference_phrase, side_name, value_name
from sim.studies.sweep.features import EVEN
from sim.studies.sweep.grid import Axis, Grid

Summary = dict[str, Any]


def setting_of(values: dict[str, Any]) -> str:
    return ", ".join(as_settings(values))


def point_name(values: dict[str, Any]) -> str:
    return joined([change_name(path, value) for path, value in values.items()])


def wins_of(point: dict[str, Any], side: str) -> dict[str, Any]:
    """A side's figures at a point. A side that is not there wins nothing."""
    absent = {"wins": 0, "win_rate": 0.0, "low": 0.0, "high": 0.0}
    figures: dict[str, Any] = point["sides"].get(side, absent)
    return figures


def sides_of(summary: Summary) -> list[str]:
    """The side that is spoken of, and then the others."""
    others = (side for point in summary["points"] for side in point["sides"])
    return list(dict.fromkeys([summary["side"], *others]))


def headline(summary: Summary) -> str:
    grid, crossings, cliffs = Grid(summary["varied"]), summary["crossings"], summary["cliffs"]
    if len(grid.axes) == 1 and crossings:
        axis = grid.axes[0]
        places = [crossing_place(own, axis, cliffs) for own in crossings[:2]]
        places += [f"at {counted(len(crossings) - 2, 'more value')}"] * (len(crossings) > 2)
        who = side_name(summary["side"])
        sure = any(None not in (own["low"], own["high"]) for own in crossings)
        verb = "crosses" if sure else "may cross"
        finding = f"The win rate of {who} {verb} 50% with {axis.name} {joined(places)}"
    else:
        finding = extremes(summary, grid)
    if not cliffs:
        return finding
    which = "A cliff" if len(cliffs) == 1 else f"The highest of {len(cliffs):,} cliffs"
    where = step_name(cliffs[0], grid.axis(cliffs[0]["path"]))
    return f"{finding}. {which} is at {where}: {difference_phrase(cliffs[0], summary['side'])}"


def crossing_place(crossing: dict[str, Any], axis: Axis, cliffs: list[dict[str, Any]]) -> str:
    """A curve that jumps over 50% is at 50% nowhere."""
    if any(cliff["from"] == crossing["from"] for cliff in cliffs):
        start, end = value_name("", crossing["from"]), value_name(axis.path, crossing["to"])
        return f"between {start} and {end}"
    return f"at {' '.join(crossing_words(crossing, axis))}"


def extremes(summary: Summary, grid: Grid) -> str:
    """The worst and the best point. They are picked from many, so their intervals are wider."""
    side, points, fights = summary["side"], summary["points"], summary["fights"]
    ranked = sorted(points, key=lambda point: wins_of(point, side)["wins"])
    rates = [wins_of(point, side)["win_rate"] for point in (ranked[0], ranked[-1])]
    bounds = [wilson(rate, fights, z_for(len(points))) for rate in rates]
    decimals = decimals_for(50 * (high - low) for low, high in bounds)
    worst, best = (
        rate_with_interval(rate, low, high, decimals)
        for rate, (low, high) in zip(rates, bounds, strict=True)
    )
    paths = joined([axis.name for axis in grid.axes])
    opening = f"Over {paths}, the win rate of {side_name(side)}"
    if rates[0] == rates[1]:
        return f"{opening} is always {best}"
    course = "stays below 50%," if bounds[1][1] < EVEN else "runs"
    course = "stays above 50%," if bounds[0][0] > EVEN else course
    at_worst, at_best = (
        joined([value_name(path, value) for path, value in point["values"].items()])
        for point in (ranked[0], ranked[-1])
    )
    return f"{opening} {course} from {worst} at {at_worst} to {best} at {at_best}"


def crossing_words(crossing: dict[str, Any], axis: Axis) -> tuple[str, str]:
    """Its place and its interval, as in "12.4 m" and "(12.1 to 12.8)"."""
    at, low, high = crossing["at"], crossing["low"], crossing["high"]
    decimals = decimals_for(abs(end - at) for end in (low, high) if end is not None)
    step = 10**decimals
    if low is not None and high is not None:
        interval = span(low, high, decimals)
    elif high is not None:
        interval = f"{math.ceil(high * step) / step:.{decimals}f} or less"
    elif low is not None:
        interval = f"{math.floor(low * step) / step:.{decimals}f} or more"
    else:
        interval = "anywhere"
    return f"{axis.prefix}{at:.{decimals}f}{axis.suffix}", f"({interval})"


def step_name(step: dict[str, Any], axis: Axis) -> str:
    """As in "knight's base attack 6 to 7"."""
    words = f"{axis.name} {value_name('', step['from'])} to {value_name(axis.path, step['to'])}"
    return f"{words}, with {point_name(step['held'])}" if step["held"] else words
