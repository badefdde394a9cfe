"""The two scenarios of a comparison: what differs, what to call it, and how to ask for it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sim.errors import InputError
from sim.loading.scenario import Scenario, file_of, origin_of
from sim.notation.text import joined
from sim.scenario.changes import as_settings, parse_changes
from sim.studies.phrases import changes_name

# What `command` calls a second scenario that no file and changes can give.
NO_SECOND_FILE = "after.json"
# Keys that have no bearing on a fight.
LABELS = ("name", "expect")


def check_sides_meet(before: Scenario, after: Scenario) -> None:
    if not set(before.sides) & set(after.sides):
        raise InputError(
            f"its sides ({', '.join(after.sides)}) are none of the first scenario's "
            f"({', '.join(before.sides)}). Give the side to follow the same name in both.",
            "fighters",
            str(file_of(after) or ""),
        )


def differences(before: Scenario, after: Scenario) -> list[dict[str, Any]]:
    """Each key whose value differs, once defaults and `from` are filled in."""
    old, new = (
        {key: value for key, value in own.to_dict().items() if key not in LABELS}
        for own in (before, after)
    )
    return list(differing(old, new, ()))


def differing(old: Any, new: Any, trail: tuple[str, ...]) -> Iterator[dict[str, Any]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from differing(old.get(key), new.get(key), (*trail, key))
    elif old != new:
        yield {"path": ".".join(trail), "before": old, "after": new}


def further_changes(before: Scenario, after: Scenario) -> dict[str, Any] | None:
    """The second scenario's changes beyond the first's. None if it lacks some of those."""
    old, new = (parse_changes(origin_of(own)["changes"]) for own in (before, after))
    if old.keys() - new.keys():
        return None
    return {path: value for path, value in new.items() if path not in old or old[path] != value}


def second_arguments(before: Scenario, after: Scenario) -> list[str]:
    """The command's words for a second scenario that was given whole."""
    file, changes = origin_of(after)["file"], further_changes(before, after)
    if not file or changes is None or not origin_of(before)["file"]:
        return [NO_SECOND_FILE]
    same_file = file == origin_of(before)["file"]
    return [*([] if same_file and changes else [file]), *change_arguments(changes)]


def change_arguments(changes: dict[str, Any]) -> list[str]:
    return [word for setting in as_settings(changes) for word in ("--change", setting)]


def name_of_changes(before: Scenario, after: Scenario, changes: dict[str, Any]) -> str:
    """To open the headline."""
    if list(changes) == ["ruleset"]:
        return f"The {after.ruleset} rules in place of {before.ruleset}"
    return changes_name(changes)


def name_of_second(before: Scenario, after: Scenario) -> str:
    old_file, new_file = (origin_of(own)["file"] for own in (before, after))
    changes = further_changes(before, after) or {}
    if old_file == new_file and changes:
        return name_of_changes(before, after, changes)
    old, new = Path(old_file).name, Path(new_file).name
    if old == new:
        old, new = old_file, new_file
    if not old or not new or old == new:
        return "The second scenario in place of the first"
    if changes:
        return f"{new}, with {joined(as_settings(changes))}, in place of {old}"
    return f"{new} in place of {old}"


def notes_of(before: Scenario, after: Scenario) -> list[str]:
    """What is not simulated, marked where it holds for only one of the two."""
    old, new = before.not_simulated, after.not_simulated
    marks = {(True, True): "", (True, False): " (before)", (False, True): " (after)"}
    return [f"{note}{marks[note in old, note in new]}" for note in dict.fromkeys(old + new)]
