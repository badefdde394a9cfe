"""Fights that play on one clock: one, or two side by side."""

from itertools import pairwise
from typing import Any

from sim.engine.state.fight import SLOTS
from sim.pages.lanes import ticks_of
from sim.pages.stage import Stage
from sim.render.turning_point import course_turns_at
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
    """The moment at which their course turns, as a comparison's table marks it."""
    told = [
        [(own.moment, event) for own in stage.frames for event in own.events]
        for stage in (one, other)
    ]
    place = course_turns_at(*([event for _, event in own] for own in told))
    return min((own[place][0] for own in told if place < len(own)), default=None)
