"""The timeline of a fight: for each fighter, a bar an action, and marks for what befell."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from sim.render.events import BLOWS, DEFENCES, HARMS, Event
from sim.render.replay_frames import Frame, action_label
from sim.render.timeline import Timeline

MOST_TICKS = 12
# How the viewer draws the timeline's marks. Falls show as absences.
MARKS = {
    "hit": "hit", "miss": "miss", "opportunity attack": "opportunity", "parry or dodge": "defence",
    "critical defence": "defence", "guard spent": "defence",
}  # fmt: skip


class Stroke(NamedTuple):
    """What one fighter did to another in a turn: a hit, a miss, or a spell or cure."""

    actor: str
    target: str
    kind: str


class Bar(NamedTuple):
    label: str
    target: str
    pursuit: str
    start: float
    end: float


@dataclass
class Lane:
    bars: list[Bar] = field(default_factory=list)
    # Where each lies, and whether it is a hit, a miss, an opportunity attack or a defence.
    marks: set[tuple[float, str]] = field(default_factory=set)
    # The stretches that it spent on defences.
    delays: list[tuple[float, float]] = field(default_factory=list)
    # The stretches that it spent down or off the field: start, end, and which.
    absences: list[tuple[int, int, str]] = field(default_factory=list)


def stops_a_blow(event: Event) -> bool:
    return event["type"] == "guard" or (event["type"] in DEFENCES and event["won"])


def strokes_of(events: list[Event]) -> list[Stroke]:
    kinds: dict[tuple[str, str], str] = {}
    dodgers = {event["actor"] for event in events if event["type"] == "dodge" and event["won"]}
    for event in events:
        for target, kind in effects_of(event, dodgers):
            pair = event["actor"], target
            # One hit among the blows of a turn makes it a hit.
            if event["actor"] not in ("", target) and (kind == "hit" or kinds.get(pair) != "hit"):
                kinds[pair] = kind
    return [Stroke(*pair, kind) for pair, kind in kinds.items()]


def effects_of(event: Event, dodgers: set[str]) -> Iterator[tuple[str, str]]:
    if event["type"] in HARMS or (event["type"] == "manoeuvre" and event["won"]):
        yield event["target"], "hit"
    elif event["type"] == "test" and event["passed"] and event["target"] not in dodgers:
        yield event["target"], "spell"
    elif event["type"] in BLOWS:
        yield event["target"], "miss"
    elif event["type"] in ("heal", "first_aid"):
        yield event["target"], "spell"
    elif event["type"] == "spell":
        yield from ((target, "spell") for target in event["targets"])


def lanes_of(names: list[str], timeline: Timeline, frames: list[Frame], length: int) -> list[Lane]:
    lanes = {name: Lane(absences=absences_of(frames, n, length)) for n, name in enumerate(names)}
    for span in timeline.spans:
        start, end = timeline.bars[span.event]
        if end > start:
            label = action_label(span.action, span.using)
            lanes[span.actor].bars.append(Bar(label, span.target or "", span.pursuit, start, end))
    for label, name, at in timeline.marks():
        if label in MARKS:
            lanes[name].marks.add((at, MARKS[label]))
    for name, start, end in timeline.delays():
        lanes[name].delays.append((start, end))
    return list(lanes.values())


def absences_of(frames: list[Frame], place: int, length: int) -> list[tuple[int, int, str]]:
    changes: list[tuple[int, str]] = []
    for frame in frames:
        status = frame.states[place].status.replace("dead", "down")
        if not changes or changes[-1][1] != status:
            changes.append((frame.segment, status))
    ends = [start for start, _ in changes[1:]] + [length]
    return [
        (start, end, status)
        for (start, status), end in zip(changes, ends, strict=True)
        if status != "standing"
    ]


def ticks_of(length: int, segments_per_round: int) -> range:
    """Every segment or two of a short fight; in a longer one, whole rounds."""
    rounds = [segments_per_round * digit * 10**power for power in range(6) for digit in (1, 2, 5)]
    steps = [step for step in (1, 2) if segments_per_round % step == 0] + rounds
    # A figure at the very end would overhang the page.
    stop = length - length // 25
    return range(0, stop, next(step for step in steps if length <= step * MOST_TICKS))
