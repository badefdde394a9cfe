"""The findings of `rulings` in words, and its terminal table."""

from typing import Any

from sim import content
from sim.render.document import Block, Table, Tone, heading, labelled, table, text
from sim.render.wording import counted, rate_with_interval
from sim.scenario.changes import as_typed
from sim.studies.phrases import (
    changes_name,
    difference_phrase,
    is_clear,
    point_decimals,
    points,
    points_span,
    side_name,
)
from sim.studies.screening import correction_note, untouched_note

Row = dict[str, Any]
SENTENCES_SHOWN = 3


def choice_of(row: Row) -> str:
    """As it would stand in [rules], but for the quotes."""
    return f"{row['key']} = {as_typed(row['value'])}"


def matters(row: Row) -> bool:
    return row["reverses"] or any(map(is_clear, row["sides"].values()))


def headline_of(summary: dict[str, Any]) -> str:
    rows, side = summary["rulings"], summary["side"]
    if not rows:
        return f"No other ruling alters any of {counted(summary['screen']['fights'], 'fight')}"
    if turning := [row for row in rows if row["reverses_change"]]:
        usual = points(summary["change"]["difference"], point_decimals([summary["change"]]))
        return (
            f"The ruling {choice_of(turning[0])} reverses the change, from {usual} to "
            f"{difference_phrase(turning[0]['change'], side)}{and_others(turning)}"
        )
    if overtaking := [row for row in rows if row["reverses_favourite"]]:
        return (
            f"The ruling {choice_of(overtaking[0])} reverses who is favoured: "
            f"{difference_phrase(overtaking[0]['sides'][side], side)}{and_others(overtaking)}"
        )
    if not is_clear(rows[0]["sides"][side]):
        # With draws or a third side, a ruling may move another's wins alone.
        moved = [(row, name) for row in rows for name, own in row["sides"].items() if is_clear(own)]
        row, side = max(
            moved,
            key=lambda own: abs(own[0]["sides"][own[1]]["difference"]),
            default=(rows[0], side),
        )
        rows = [row]
    effect = difference_phrase(rows[0]["sides"][side], side)
    if not is_clear(rows[0]["sides"][side]):
        return f"No ruling has a clear effect. The largest is {choice_of(rows[0])}: {effect}"
    verdict = " None is shown to reverse the change." if summary["change"] else ""
    verdict = verdict or " None is shown to reverse who is favoured." * bool(summary["favourite"])
    return f"The ruling that matters most is {choice_of(rows[0])}: {effect}.{verdict}".rstrip(".")


def and_others(rows: list[Row]) -> str:
    others = len(rows) - 1
    return f". So {'does 1 other' if others == 1 else f'do {others} others'}" if others else ""


def render_rulings(summary: dict[str, Any]) -> list[Block]:
    rows, side = summary["rulings"], summary["side"]
    parts: list[Block] = [heading("As it is ruled"), labelled(standing_of(summary))]
    if rows:
        effects = [(row, row["sides"][side], remark_of(row, side)) for row in rows]
        parts += [heading(f"Other rulings, for {side_name(side)}"), effects_table(effects)]
    if rows and summary["change"]:
        effects = [(row, row["change"], "reverses it" * row["reverses_change"]) for row in rows]
        parts += [heading("The change, under each of them"), effects_table(effects)]
    parts.append(text(footnote_of(summary), "aside"))
    if sentences := open_points(summary):
        parts += [heading("What to settle first"), labelled(sentences)]
    return parts


def standing_of(summary: dict[str, Any]) -> list[tuple[str, str]]:
    lines = [
        (name, rate_with_interval(own["win_rate"], own["low"], own["high"], 1))
        for name, own in summary["sides"].items()
    ]
    if (draws := summary.get("draw_rate")) and draws["rate"]:
        lines.append(("(draws)", rate_with_interval(draws["rate"], draws["low"], draws["high"], 1)))
    lines.append(("(favourite)", summary["favourite"] or "none is clear"))
    if summary["change"]:
        effect = difference_phrase(summary["change"], summary["side"])
        unsure = "" if is_clear(summary["change"]) else ", so it has no clear sign to reverse"
        lines.append(("(change)", f"{changes_name(summary['changes'])}: {effect}{unsure}"))
    return lines


def effects_table(effects: list[tuple[Row, Row, str]]) -> Table:
    """From each ruling's row, the figures to show of it, and a remark."""
    decimals = point_decimals(figures for _, figures, _ in effects)

    def cells(row: Row, figures: Row, remark: str) -> list[object]:
        words = (
            choice_of(row),
            f"{figures['after']:.{decimals}%}",
            points(figures["difference"], decimals),
            points_span(figures["low"], figures["high"], decimals),
            remark,
        )
        style: Tone = (
            "strong" if remark.startswith("reverses") else "" if is_clear(figures) else "aside"
        )
        return [text(own, style) for own in words]

    columns = ("ruling", "wins", "points", "95% interval", "")
    return table(columns, (cells(*effect) for effect in effects), (1, 2, 3), "rulings")


def remark_of(row: Row, side: str) -> str:
    if row["reverses_favourite"]:
        return "reverses"
    if row["may_reverse"]:
        return "may reverse"
    if is_clear(row["draw_rate"]):
        return f"{row['draw_rate']['after']:.1%} draws"
    moved = [name for name, own in row["sides"].items() if is_clear(own)]
    return f"moves {', '.join(moved)}" if moved and side not in moved else ""


def open_points(summary: dict[str, Any]) -> list[tuple[str, str]]:
    """Why the texts leave them open, for the rulings that reverse something and the largest."""
    rows, known = summary["rulings"], content.table("rulings")
    urgent = {row["key"]: row for row in rows if row["reverses"]}
    ranked = urgent | {row["key"]: row for row in rows if matters(row)}
    return [
        (key, f"{known.get(key, {}).get('reason', '')} In force: {as_typed(row['in_force'])}.")
        for key, row in list(ranked.items())[: max(SENTENCES_SHOWN, len(urgent))]
    ]


def footnote_of(summary: dict[str, Any]) -> str:
    notes = [correction_note(summary["comparisons"])]
    notes.append(untouched_note(len(summary["untouched"]), "other choice", summary["screen"]))
    return "\n" + " ".join(filter(None, notes))
