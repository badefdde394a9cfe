"""A matrix's notes on what is not simulated, cut down to what a terminal can hold."""

from collections import Counter
from typing import Any

from sim.render.wording import counted

# Up to so many are printed whole.
MOST_NOTES = 20
MOST_SHARED = 5
MOST_OUTLIERS = 5


def condensed_notes(summary: dict[str, Any]) -> list[str]:
    """Those of no entrant, the commonest, and all of the outliers', which they may explain."""
    notes: list[str] = summary["not_simulated"]
    if len(notes) <= MOST_NOTES:
        return notes
    owned = {note: parts for note in notes if (parts := owner_and_gap(note, summary))}
    counts = Counter(gap for _, gap in owned.values())
    shared = {gap: count for gap, count in counts.most_common(MOST_SHARED) if count > 1}
    outliers = [own["name"] for own in summary["trend"]["outliers"]] if summary["trend"] else []
    rest = [note for note, (_, gap) in owned.items() if gap not in shared]
    telling = [note for note in rest if owned[note][0] in outliers[:MOST_OUTLIERS]]
    more = len(rest) - len(telling)
    return [
        *(note for note in notes if note not in owned),
        *(f"{count} entrants: {gap}" for gap, count in shared.items()),
        *telling,
        *[f"others: {counted(more, 'more note')}, which --json lists"] * (more > 0),
    ]


def owner_and_gap(note: str, summary: dict[str, Any]) -> tuple[str, str] | None:
    """A name may itself hold a colon, so the longest that fits is the owner."""
    owners = [name for name in summary["fighters"] if note.startswith(f"{name}: ")]
    if not owners:
        return None
    owner = max(owners, key=len)
    return owner, note.removeprefix(f"{owner}: ")
