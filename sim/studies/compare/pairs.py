"""One fight played twice on the same dice, and where the two part."""

from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from sim.render.document import (
    Block,
    Document,
    Tone,
    heading,
    table,
    text,
)
from sim.render.narration import tell, worth_telling
from sim.render.turning_point import course_turns_at, shared_start
from sim.render.wording import counted
from sim.results.described import Described
from sim.results.replay import Replay

if TYPE_CHECKING:
    import pandas as pd


class Pair(Described):
    """A fight before and after a change. `print` sets the two side by side.

    Attributes:
        before, after: the two replays.
    """

    def __init__(self, before: Replay, after: Replay) -> None:
        self.before = before
        self.after = after

    @property
    def table(self) -> "pd.DataFrame":
        """A row for each line, from the first that differs: segment, before, after."""
        import pandas as pd

        return pd.DataFrame(self.to_dict()["lines"], columns=["segment", "before", "after"])

    def to_dict(self) -> dict[str, Any]:
        """What `segsim compare --fight K --json` prints under `pair`."""
        old, new = worth_telling(self.before.events), worth_telling(self.after.events)
        old_words = [(own["segment"], tell(own, self.before.scenario.ruleset)) for own in old]
        new_words = [(own["segment"], tell(own, self.after.scenario.ruleset)) for own in new]
        alike = shared_start(old_words, new_words)
        turn = max(course_turns_at(old, new), alike)
        # Until the course turns, the two have event for event.
        lines = [
            {"segment": segment, "before": one, "after": other}
            for (segment, one), (_, other) in zip(
                old_words[alike:turn], new_words[alike:turn], strict=True
            )
        ]
        rest = by_segment(old_words[turn:], new_words[turn:])
        return {
            "fight": self.before.fight,
            "before": {"winner": self.before.winner, "segments": self.before.segments},
            "after": {"winner": self.after.winner, "segments": self.after.segments},
            "events_alike": alike,
            "turning_line": len(lines) if rest else None,
            "lines": lines + rest,
        }

    def _document(self) -> Document:
        return Document(body=render_pair(self.to_dict()))

    def __repr__(self) -> str:
        pair = self.to_dict()
        return f"<Fight {pair['fight']}: {ending(pair['before'])}, then {ending(pair['after'])}>"


def by_segment(old: list[tuple[int, str]], new: list[tuple[int, str]]) -> list[dict[str, Any]]:
    """The two tellings in step: each segment starts on the same line of both."""
    segments: dict[int, tuple[list[str], list[str]]] = {}
    for column, words in enumerate((old, new)):
        for segment, line in words:
            segments.setdefault(segment, ([], []))[column].append(line)
    return [
        {"segment": segment, "before": one, "after": other}
        for segment in sorted(segments)
        for one, other in zip_longest(*segments[segment], fillvalue="")
    ]


def ending(end: dict[str, Any]) -> str:
    if end["winner"] is None:
        return f"a draw after {counted(end['segments'], 'segment')}"
    return f"side {end['winner']} wins in segment {end['segments']}"


def render_pair(pair: dict[str, Any], most: int | None = None) -> list[Block]:
    """With `most`: only the first line, and that many from just before the course turns."""
    title, lines, turn = f"Fight {pair['fight']}", pair["lines"], pair["turning_line"]
    if not lines:
        return [heading(title), text(f"The same, event for event: {ending(pair['after'])}.")]
    start = 0 if most is None else max((turn or 0) - 1, 0)
    shown = range(len(lines)) if most is None else {0, *range(len(lines))[start : start + most]}
    rows: list[tuple[object, ...]] = []
    for place, line in enumerate(lines):
        if place in shown:
            style: Tone = (
                "strong" if place == turn else "aside" if line["before"] == line["after"] else ""
            )
            segment = f"{'> ' if place == turn else ''}{line['segment']}"
            rows.append((segment, text(line["before"], style), text(line["after"], style)))
        elif place - 1 in shown:
            rows.append(("", "…", "…"))
    rows.append(("", *(text(ending(pair[when]), "strong") for when in ("before", "after"))))
    remark = "from the first event that differs"
    remark += "; only figures do" if turn is None else "; > is where its course turns"
    return [heading(title, remark), table(("segment", "before", "after"), rows, [0])]
