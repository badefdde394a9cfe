"""What a sweep found, in sentences."""

from typing import Any

from sim.batch.intervals import wilson, z_for
from sim.notation.text import joined
from sim.render.wording import counted, decimals_for, rate_with_interval
from sim.scenario.changes import as_settings
from sim.studies.phrases import change_name, difference_phrase, side_name, value_name
from sim.studies.sweep.features import Record
from sim.studies.sweep.grid import Axis, Grid

Summary = dict[str, Any]
# By whether a side is ahead at every point.
COURSES = {False: "stays below even,", None: "stays about even,", True: "stays above even,"}


def setting_of(values: dict[str, Any]) -> str:
    return ", ".join(as_settings(values))


def point_name(values: dict[str, Any]) -> str:
    return joined([change_name(path, value) for path, value in values.items()])


def wins_of(point: dict[str, Any], side: str) -> dict[str, Any]:
    """A side's figures at a point. A side that is not there wins nothing."""
    absent = {"wins": 0, "win_rate": 0.0, "low": 0.0, "high": 0.0}
    figures: dict[str, Any] = point["sides"].get(side, absent)
    return figures


def record_of(point: dict[str, Any], side: str) -> Record:
    decided = point["fights"] - point["draws"]
    return Record(wins_of(point, side)["wins"], decided, len(point["sides"]))


def has_draws(summary: Summary) -> bool:
    return any(point["draws"] for point in summary["points"])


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
        sure = any(None not in (own["low"], own["high"]) for own in crossings)
        who = "The fight is" if sure else "The fight may be"
        finding = f"{who} even for {side_name(summary['side'])} with {axis.name} {joined(places)}"
    else:
        finding = extremes(summary, grid)
    if not cliffs:
        return finding
    which = "A cliff" if len(cliffs) == 1 else f"The highest of {len(cliffs):,} cliffs"
    where = step_name(cliffs[0], grid.axis(cliffs[0]["path"]))
    return f"{finding}. {which} is at {where}: {difference_phrase(cliffs[0], summary['side'])}"


def crossing_place(crossing: dict[str, Any], axis: Axis, cliffs: list[dict[str, Any]]) -> str:
    """A curve that jumps, or that has no value between two whole numbers, is even nowhere."""
    ends = axis.position(crossing["from"]), axis.position(crossing["to"])
    is_bracketed = ends == (crossing["low"], crossing["high"])
    jumps = any(cliff["from"] == crossing["from"] for cliff in cliffs)
    if is_bracketed and (jumps or (axis.is_whole and ends[1] - ends[0] == 1)):
        start, end = value_name("", crossing["from"]), value_name(axis.path, crossing["to"])
        return f"between {start} and {end}"
    return f"near {' '.join(crossing_words(crossing, axis))}"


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
        return f"{opening} is always {best}{rival_course(summary)}"
    ahead = {record_of(point, side).is_ahead(z_for(len(points))) for point in points}
    course = COURSES[ahead.pop()] if len(ahead) == 1 else "runs"
    at_worst, at_best = (
        joined([value_name(path, value) for path, value in point["values"].items()])
        for point in (ranked[0], ranked[-1])
    )
    return f"{opening} {course} from {worst} at {at_worst} to {best} at {at_best}"


def rival_course(summary: Summary) -> str:
    """Where a side's wins stand still, another's may trade places with draws."""
    for rival in sides_of(summary)[1:]:
        rates = [wins_of(point, rival)["win_rate"] for point in summary["points"]]
        if min(rates) < max(rates):
            return f"; that of {side_name(rival)} runs from {min(rates):.1%} to {max(rates):.1%}"
    return ""


def crossing_words(crossing: dict[str, Any], axis: Axis) -> tuple[str, str]:
    """Its place and its interval, as in "12.4 m" and "(12 to 13.5)"."""
    low, high = crossing["low"], crossing["high"]
    if low is not None and high is not None:
        interval = f"{low:g} to {high:g}"
    elif high is not None:
        interval = f"{high:g} or less"
    else:
        interval = "anywhere" if low is None else f"{low:g} or more"
    at = f"{crossing['at']:.0f}" if axis.is_whole else f"{crossing['at']:.3g}"
    return f"{axis.prefix}{at}{axis.suffix}", f"({interval})"


def step_name(step: dict[str, Any], axis: Axis) -> str:
    """As in "knight's base attack 6 to 7"."""
    words = f"{axis.name} {value_name('', step['from'])} to {value_name(axis.path, step['to'])}"
    return f"{words}, with {point_name(step['held'])}" if step["held"] else words
