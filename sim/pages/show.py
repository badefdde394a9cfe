"""Fights that play on one clock: one, or two side by side."""

from itertools import pairwise
from typing import Any

from sim.engine.state.fight import SLOTS
from sim.pages.lanes import ticks_of
from sim.pages.stage import Stage
from sim.render.replay_frames import OPENING
from sim.results.replay import Replay

# The viewer passes over a longer stretch in which nothing happens.
LONGEST_LULL = 12


class Show:
    def __init__(self, title: str, replays: dict[str, Replay]) -> None:
        self.title = title
        self.stages = [Stage(caption, replay) for caption, replay in replays.items()]
        self.length = max(stage.length for stage in self.stages)
        self.ticks = ticks_of(self.length, self.stages[0].fight.rules.segments_per_round)
        self.parting = parting_of(*self.stages) if len(self.stages) == 2 else None
        # What the key must explain.
        lanes = [lane for stage in self.stages for lane in stage.lanes]
        self.pursuits = sorted({bar.pursuit for lane in lanes for bar in lane.bars})
        self.marks = {kind for lane in lanes for _, kind in lane.marks}

    def script(self) -> dict[str, Any]:
        return {
            "steps": self.steps(),
            "length": self.length,
            "stages": [stage.script() for stage in self.stages],
        }

    def steps(self) -> list[tuple[int, int]]:
        """Each moment with a frame, and the quiet segments between, in which actions fill."""
        steps = {frame.moment: frame.segment for stage in self.stages for frame in stage.frames}
        if all(stage.fight.rules.turn_every for stage in self.stages):
            return sorted(steps.items())
        for earlier, later in pairwise(sorted(set(steps.values()))):
            if later - earlier <= LONGEST_LULL:
                steps |= {quiet * SLOTS: quiet for quiet in range(earlier + 1, later)}
        return sorted(steps.items())


def parting_of(one: Stage, other: Stage) -> int | None:
    """The first moment at which the two fights differ, unless they do from the start."""
    courses = course_of(one), course_of(other)
    left: dict[str, object] = {}
    right: dict[str, object] = {}
    for moment in sorted(courses[0].keys() | courses[1].keys()):
        left, right = courses[0].get(moment, left), courses[1].get(moment, right)
        if any(left[name] != right[name] for name in left.keys() & right.keys()):
            return None if moment == OPENING else moment
    return None


def course_of(stage: Stage) -> dict[int, dict[str, object]]:
    """By moment and name. Hit points count as lost, since a change may give a fighter more."""
    return {
        frame.moment: {
            fighter.name: (fighter.sheet.body.hp - state.hp, state.x, state.y, state.status)
            for fighter, state in zip(stage.cast, frame.states, strict=True)
        }
        for frame in stage.frames
    }
