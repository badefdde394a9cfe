"""The findings of `matrix` in words, and its terminal tables."""

import math
from dataclasses import replace
from typing import Any

from sim.importers.ratings import rating_text
from sim.notation.text import joined
from sim.render.document import (
    Block,
    Table,
    heading,
    labelled,
    table,
    text,
)
from sim.render.wording import counted, group_name, printable, rate_with_interval

Row = dict[str, Any]
# More entrants than this do not fit across a terminal.
MOST_IN_GRID = 12
MOST_LISTED = 5
BRIEF_LETTERS = 5
MEASURES = {"cr": "challenge rating", "price": "price"}


def is_whole(row: Row) -> bool:
    """A result of format 1 may not say."""
    return bool(row.get("whole", True))


def rating_words(row: Row, key: str = "rating") -> str:
    """As in "+212 (198 to 226)"."""
    return f"{row[key]:+z.0f} ({rating_span(row)})"


def rating_span(row: Row) -> str:
    return f"{math.floor(row['low'])} to {math.ceil(row['high'])}"


def cost_words(measure: str, cost: float | None) -> str:
    return "" if cost is None else rating_text(cost) if measure == "cr" else f"{cost:,}"


def measure_of(summary: dict[str, Any]) -> str | None:
    """What the entrants' worth is stated in, if anything."""
    rows = summary["fighters"].values()
    return next((key for key in MEASURES if any(own[key] is not None for own in rows)), None)


def headline_of(summary: dict[str, Any]) -> str:
    whole = {name: own for name, own in summary["fighters"].items() if is_whole(own)}
    if not any(own["wins"] for own in summary["matchups"]):
        return "Nobody wins a single duel: all are drawn"
    if len(whole) < 2:
        return f"{len(whole)} of {len(summary['fighters'])} are whole: too few to name a best"
    (name, first), (other, second), *rest = whole.items()
    among = f"{len(whole)}" + " that are whole" * (len(whole) < len(summary["fighters"]))
    finding = f"{name} rates highest of {among}, at {rating_words(first)}"
    if first["low"] <= second["high"]:
        finding += f", though not clear of {other}"
    if summary["cycles"]:
        return f"{finding}. In a cycle, each beats the next: {ring_words(summary['cycles'][0])}"
    duels = [own for own in summary["matchups"] if own["opponent"] in whole]
    unbeaten = all(own["beats"] for own in duels if own["fighter"] == name)
    return f"{finding}, and beats {'everyone' if rest else other}" if unbeaten else finding


def trend_words(summary: dict[str, Any]) -> str:
    """What the figure of ratings shows."""
    trend = summary["trend"]
    if not trend:
        return str(summary["headline"])
    measure, outliers = MEASURES[trend["measure"]], trend["outliers"]
    if not outliers:
        return f"Nobody is clearly out of line with its {measure}"
    first = outliers[0]
    return (
        f"{first['name']} is furthest from the line of rating against {measure}, by "
        f"{rating_words(first, 'gap')}"
    )


def render_matrix(summary: dict[str, Any]) -> list[Block]:
    distances = [own["distance"] for own in summary["distances"]]
    played = f"{summary['fights']:,} fights a pair at {joined(distances)}"
    parts: list[Block] = [heading("Ratings", played), ratings_table(summary)]
    if len(distances) > 1:
        parts += [heading("Ratings by distance"), distances_table(summary)]
    if len(summary["fighters"]) <= MOST_IN_GRID:
        parts += [heading("Matchups", "how often the row wins, in %"), grid_table(summary)]
    parts += [heading("Findings"), labelled(findings(summary))]
    if summary["skipped"]:
        reasons = [(own["name"], own["reason"]) for own in summary["skipped"]]
        more = len(reasons) - MOST_LISTED
        reasons[MOST_LISTED:] = [("", f"and {more:,} more, which --json lists")] * (more > 0)
        parts += [heading("Left out"), labelled(reasons)]
    return [*parts, text(f"\n{footnote_of(summary)}", "aside")]


def widest_margin(summary: dict[str, Any]) -> float:
    """Of any matchup, in points."""
    return math.ceil(max(500 * float(own["high"] - own["low"]) for own in summary["matchups"])) / 10


def footnote_of(summary: dict[str, Any]) -> str:
    shown = "" if len(summary["fighters"]) <= MOST_IN_GRID else " --plot draws them."
    if not all(is_whole(own) for own in summary["fighters"].values()):
        shown += " * marks a creature with gaps, which the headline and the findings pass over."
    return (
        "A lead of 400 in rating is odds of ten to one; a draw is half a win. Intervals and "
        "findings are corrected for the number of entrants and pairs. Every matchup is known to "
        f"within about {widest_margin(summary)} points.{shown}"
    )


def ratings_table(summary: dict[str, Any]) -> Table:
    measure, rows = measure_of(summary), []
    for place, (name, own) in enumerate(summary["fighters"].items(), 1):
        beaten = sum(cell["beats"] for cell in summary["matchups"] if cell["fighter"] == name)
        better = len(own["dominated_by"])
        cost = [cost_words(measure, own[measure])] if measure else []
        rating = (f"{own['rating']:+z.0f}", rating_span(own))
        marked = group_name(name, own["count"]) + " *" * (not is_whole(own))
        rows.append([place, marked, *cost, *rating, beaten, better or ""])
    cost = ["CR" if measure == "cr" else measure] if measure else []
    columns = ["", "entrant", *cost, "rating", "95% interval", "beats", "dominated by"]
    return table(columns, rows, [0, *range(2, len(columns))], "ratings")


def distances_table(summary: dict[str, Any]) -> Table:
    def cell(own: Row) -> str:
        return f"{own['rating']:+z.0f} ±{math.ceil(own['high'] - own['rating'])}"

    distances = summary["distances"]
    rows = (
        [name, *(cell(own["fighters"][name]) for own in distances)] for name in summary["ratings"]
    )
    columns = ["entrant", *(own["distance"] for own in distances)]
    return table(columns, rows, range(1, len(columns)), "distances")


def grid_table(summary: dict[str, Any]) -> Table:
    names = list(summary["ratings"])
    cells = {(own["fighter"], own["opponent"]): own for own in summary["matchups"]}

    def cell(name: str, other: str) -> object:
        own = cells.get((name, other))
        return text(percent(own["win_rate"]), "strong" if own["beats"] else "") if own else "·"

    rows = ([name, *(cell(name, other) for other in names)] for name in names)
    columns = ["", *(replace(text(name), brief=brief_name(name, names)) for name in names)]
    grid = table(columns, rows, range(1, len(columns)), "matchups")
    return replace(grid, overflow="continue")


def brief_name(name: str, names: list[str]) -> str:
    """As few of its first letters as tell it from the others."""
    lengths = range(BRIEF_LETTERS, len(name))
    alone = (n for n in lengths if sum(own[:n] == name[:n] for own in names) == 1)
    return printable(name[: next(alone, len(name))])


def percent(rate: float) -> str:
    """Only always is 100, and only never is 0."""
    return f"{min(max(100 * rate, 1), 99) if 0 < rate < 1 else 100 * rate:.0f}"


def findings(summary: dict[str, Any]) -> list[tuple[str, str]]:
    lines = [
        ("Nash mixture", nash_words(summary)),
        ("dominated", listed(dominated_words(summary))),
        ("cycles", listed(list(map(cycle_words, summary["cycles"])), summary["cycle_count"])),
    ]
    drawn = [own for own in summary["matchups"] if 2 * own["draws"] > fights_a_pair(summary)]
    if drawn:
        pairs = sorted(
            {" against ".join(sorted((own["fighter"], own["opponent"]))) for own in drawn}
        )
        lines.append(("mostly drawn", listed(pairs)))
    if trend := summary["trend"]:
        if trend["low"] is not None:
            lines.append(("trend", slope_words(trend)))
        lines.append(
            ("outliers", listed([outlier_words(summary, own) for own in trend["outliers"]]))
        )
    return lines


def fights_a_pair(summary: dict[str, Any]) -> int:
    return int(summary["fights"]) * len(summary["distances"])


def listed(lines: list[str], count: int | None = None) -> str:
    more = (count or len(lines)) - MOST_LISTED
    shown = lines[:MOST_LISTED] + [f"and {more:,} more"] * (more > 0)
    return "\n".join(shown) or "none that these fights can show"


def nash_words(summary: dict[str, Any]) -> str:
    shares = {name: own["nash"] for name, own in summary["fighters"].items() if own["nash"]["high"]}
    return "\n".join(
        f"{name} {rate_with_interval(own['share'], own['low'], own['high'], 0)}"
        for name, own in sorted(shares.items(), key=lambda item: -item[1]["share"])
    )


def dominated_words(summary: dict[str, Any]) -> list[str]:
    """From the best rated down, each with the weakest of those that dominate it."""
    return [
        f"{name}: by {better[-1]}" + f" and {counted(len(better) - 1, 'other')}" * (len(better) > 1)
        for name, own in summary["fighters"].items()
        if (better := own["dominated_by"])
    ]


def cycle_words(cycle: Row) -> str:
    rates = ", ".join(f"{percent(link['win_rate'])}%" for link in cycle["links"])
    return f"{ring_words(cycle)} ({rates})"


def ring_words(cycle: Row) -> str:
    """Published names hold commas, which would muddle a list."""
    return " > ".join([*cycle["fighters"], cycle["fighters"][0]])


def slope_words(trend: Row) -> str:
    times, step = (
        (1, "step of challenge rating") if trend["measure"] == "cr" else (100, "100 of price")
    )
    slope = {key: times * trend[key] for key in ("slope", "low", "high")}
    return f"{rating_words(slope, 'slope')} of rating for each {step}"


def outlier_words(summary: dict[str, Any], outlier: Row) -> str:
    measure, name = summary["trend"]["measure"], outlier["name"]
    cost = cost_words(measure, summary["fighters"][name][measure])
    verdict = "strong" if outlier["gap"] > 0 else "weak"
    stated = f"CR {cost}" if measure == "cr" else f"a price of {cost}"
    return f"{name} is {verdict} for {stated}, by {rating_words(outlier, 'gap')}"
