"""The lists of actions and rulings, as data and as the terminal shows them."""

import json
from copy import deepcopy
from itertools import groupby
from typing import Any

from sim import content
from sim.render.document import Block, heading, labelled, table, text
from sim.scenario.rulings import resolve_durations


def list_actions() -> dict[str, dict[str, Any]]:
    durations = resolve_durations({}, content.table("rulings")["segments_per_round"]["default"])
    return {
        action: {**deepcopy(row), "segments": durations.get(action), "simulated": True}
        for action, row in content.table("actions").items()
    }


def list_rulings() -> dict[str, dict[str, Any]]:
    return deepcopy(content.table("rulings"))


def render_actions(actions: dict[str, dict[str, Any]]) -> list[Block]:
    rows = [
        (action, row["name"], segments_of(row), "yes" if row["provokes"] else "", blows_of(row))
        for action, row in actions.items()
    ]
    return [
        heading("Actions", "each id is a key of [durations]; blows are at base attack 0, 7 and 14"),
        table(("id", "action", "segments", "provokes", "blows"), rows, numeric=(2,)),
        heading("Notes"),
        labelled([(action, row["note"]) for action, row in actions.items() if "note" in row]),
    ]


def segments_of(row: dict[str, Any]) -> str:
    if row["segments"] is None:
        return "its own"
    return f"+{row['segments']}" if row["type"] == "surcharge" else str(row["segments"])


def blows_of(row: dict[str, Any]) -> str:
    hands = zip(row.get("blows", ()), row.get("off_hand", (0, 0, 0)), strict=False)
    return "/".join(f"{main}+{off}" if off else str(main) for main, off in hands)


def render_rulings(rulings: dict[str, dict[str, Any]]) -> list[Block]:
    parts: list[Block] = [text("Each ruling is a key of [rules]. Its default comes first.")]
    for topic, keys in groupby(rulings, key=lambda key: rulings[key]["topic"]):
        rows = ((key, f"{choices_of(rulings[key])}\n{rulings[key]['reason']}") for key in keys)
        parts += [heading(topic), labelled(rows)]
    return parts


def choices_of(ruling: dict[str, Any]) -> str:
    choices = [json.dumps(choice) for choice in ruling["choices"]]
    if "between" in ruling:
        choices.append("any from {} to {}".format(*ruling["between"]))
    if "rising" in ruling:
        choices.append("any three rising from {} to {}".format(*ruling["rising"]))
    return " | ".join(choices)
