"""The summary of a batch, as a designer reads it in the terminal."""

import math
from typing import Any

from rich.console import Group, RenderableType

from sim.render.formatters.base import formatter_of
from sim.render.terminal import caveat_lines, heading, not_simulated, table, text
from sim.render.wording import (
    abilities_in,
    counted,
    decimals_for,
    group_name,
    headline,
    members_of,
    rate_decimals,
    span,
)

BAR_WIDTH = 20
WORRYING_WASTE = 0.5
Figure = tuple[float, float | None, float | None]


def render_summary(summary: dict[str, Any]) -> RenderableType:
    groups = any(fighter["count"] > 1 for fighter in summary["fighters"].values())
    each = "a fight, for each group as a whole" if groups else "a fight"
    formatter = formatter_of(summary["ruleset"])
    return Group(
        text(summary["name"], "bold"),
        text(
            f"{summary['ruleset']} rules, seed {summary['seed']}. Ranges and ± are 95% intervals.",
            "dim",
        ),
        heading(f"{headline(summary)}."),
        *caveat_lines(summary["caveats"]),
        win_table(summary),
        text(length_line(summary)),
        *map(text, formatter.remarks(summary)),
        *(
            part
            for title, columns in formatter.tables.items()
            for part in (heading(title, each), fighter_table(summary, columns))
        ),
        heading("Where the segments went", "% of the time spent standing; steps take none"),
        time_table(summary),
        *abilities_part(summary, each),
        *tactics_part(summary, each),
        text(f"\n{engine_line(summary)}", "dim"),
        *(text(warning, "yellow") for warning in warnings_of(summary)),
        not_simulated(summary["not_simulated"]),
    )


def win_table(summary: dict[str, Any]) -> RenderableType:
    decimals, draws = rate_decimals(summary), summary["draw_rate"]
    outcomes = [
        (name, members_of(summary, name), side["win_rate"], side["low"], side["high"])
        for name, side in summary["sides"].items()
    ]
    outcomes.append(("draws", "", draws["rate"], draws["low"], draws["high"]))
    rows = [
        (
            name,
            members,
            f"{rate:.{decimals}%}",
            span(low, high, decimals, 100),
            text("█" * round(rate * BAR_WIDTH), "cyan"),
        )
        for name, members, rate, low, high in outcomes
    ]
    return table(("side", "fighters", "wins", "interval", ""), rows, numeric=(2, 3))


def length_line(summary: dict[str, Any]) -> str:
    length = summary["segments"]
    return (
        f"A fight lasts {column([(length['mean'], length['low'], length['high'])])[0]} segments "
        "on average."
    )


def column(figures: list[Figure], scale: float = 1) -> list[str]:
    """Each as "value ±margin", with the decimals that the margins call for."""
    margins = [
        None if low is None or high is None else scale * max(high - value, value - low)
        for value, low, high in figures
    ]
    decimals = decimals_for(margin for margin in margins if margin)
    cells = []
    for (value, _, _), margin in zip(figures, margins, strict=True):
        if margin is None or value == 0:
            cells.append(f"{scale * value:.{decimals}f}" if value else "0")
        else:
            shown = math.ceil(margin * 10**decimals) / 10**decimals
            cells.append(f"{scale * value:.{decimals}f} ±{shown:.{decimals}f}")
    return cells


def by_fighter(summary: dict[str, Any], columns: dict[str, list[str]]) -> RenderableType:
    names = [group_name(name, fighter["count"]) for name, fighter in summary["fighters"].items()]
    rows = zip(names, *columns.values(), strict=True)
    return table(("fighter", *columns), rows, numeric=range(1, len(columns) + 1))


def fighter_table(
    summary: dict[str, Any], wanted: tuple[tuple[str, str, bool], ...]
) -> RenderableType:
    fighters = summary["fighters"].values()
    columns = {
        title: column(
            [
                (own[key], own["intervals"][key]["low"], own["intervals"][key]["high"])
                for own in fighters
            ],
            100 if key == "survival" else 1,
        )
        for title, key, always in wanted
        if always or any(own[key] for own in fighters)
    }
    return by_fighter(summary, columns)


def time_table(summary: dict[str, Any]) -> RenderableType:
    times = [fighter["time"] for fighter in summary["fighters"].values()]
    columns = {
        pursuit: column(
            [(own[pursuit]["share"], own[pursuit]["low"], own[pursuit]["high"]) for own in times],
            100,
        )
        for pursuit in times[0]
    }
    return by_fighter(summary, columns)


def abilities_part(summary: dict[str, Any], each: str) -> list[RenderableType]:
    found = list(abilities_in(summary))
    if not found:
        return []
    uses, damage = (
        column([(own[key]["mean"], own[key]["low"], own[key]["high"]) for _, _, own in found])
        for key in ("uses", "damage")
    )
    names = [group_name(name, summary["fighters"][name]["count"]) for name, _, _ in found]
    rows = [
        (
            names[place] * (names[place] not in names[:place]),
            ability,
            uses[place] if own["uses"]["mean"] else "never",
            damage[place],
        )
        for place, (_, ability, own) in enumerate(found)
    ]
    columns = ("fighter", "ability", "uses", "damage")
    return [heading("Abilities", each), table(columns, rows, numeric=(2, 3))]


def tactics_part(summary: dict[str, Any], each: str) -> list[RenderableType]:
    """Only the lines that the designer wrote: default play has dozens, and most never fire."""
    names: list[str] = []
    lines: list[dict[str, Any]] = []
    for name, fighter in summary["fighters"].items():
        own = [] if fighter["default_play"] else fighter["tactics"]
        names += [group_name(name, fighter["count"]), *[""] * len(own)][: len(own)]
        lines += own
    if not lines:
        return []
    fired = column([(line["fired"], line["low"], line["high"]) for line in lines])
    rows = zip(names, (line["line"] for line in lines), fired, strict=True)
    title = heading("Your tactics", f"times that each line fired {each}")
    return [title, table(("fighter", "line", "fired"), rows, numeric=(2,))]


def engine_line(summary: dict[str, Any]) -> str:
    engine, audit = summary["engine"], summary["audit"]
    other = "SimPy" if audit["clock"] == "simpy" else "the batch clock"
    again = "when played again " if audit["clock"] == engine["clock"] else ""
    wanted = summary.get("precision", {}).get("wanted")
    aim = f", aiming at ±{100 * wanted:g} points" if wanted else ""
    return (
        f"Played {'compiled' if engine['compiled'] else 'interpreted'} in {engine['seconds']:.2f} "
        "s "
        f"by {counted(engine['workers'], 'worker')}{aim}.\n"
        f"Audit: {audit['agreed']} of {counted(audit['fights'], 'fight')} the same {again}on "
        f"{other}."
    )


def warnings_of(summary: dict[str, Any]) -> list[str]:
    warnings = []
    for name, fighter in summary["fighters"].items():
        if not fighter["segments_standing"] and not fighter["damage_taken"]:
            continue
        if fighter["tactics"] and not any(line["fired"] for line in fighter["tactics"]):
            warnings.append(f"{name} never acted: it fell first, or no line could be done.")
        elif fighter["tactics"] and fighter["time"]["wasted"]["share"] > WORRYING_WASTE:
            warnings.append(f"{name} wasted most of its time: replay a fight to see why.")
    precision = summary.get("precision")
    if precision and not precision["reached"]:
        warnings.append(
            f"The precision of {100 * precision['wanted']:g}% was not reached: "
            "allow more fights with -n."
        )
    return warnings
