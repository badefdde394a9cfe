"""One fight, played on SimPy with everything recorded."""

from copy import deepcopy
from typing import TYPE_CHECKING, Any

from sim import timeline
from sim.batch.notice import tell_if_interpreted
from sim.reports.narration import narrate
from sim.scenario.scenario import Scenario, blueprint_of

if TYPE_CHECKING:
    import pandas as pd


class Replay:
    """A fight of a batch, event by event. `print` tells it.

    Attributes:
        fight: its number in the batch.
        seed: the batch's seed.
        winner: the winning side, or None for a draw.
        segments: its length.
        events: a dict for each event, with at least `segment`, `actor` and `type`.
    """

    def __init__(self, scenario: Scenario, seed: int, fight: int) -> None:
        tell_if_interpreted()
        blueprint_of(scenario).check_playable()
        played = blueprint_of(scenario).build(seed)
        played.recording = True
        timeline.play(played, fight)
        self.scenario = scenario
        self.fight = fight
        self.seed = seed
        self.winner: str | None = played.winner.name if played.winner else None
        self.segments: int = played.segment
        self.events: list[dict[str, Any]] = played.events

    @property
    def narration(self) -> str:
        """The fight in words, segment by segment, with its rolls."""
        return narrate(self.to_dict())

    @property
    def timeline(self) -> "pd.DataFrame":
        """A row for each action: actor, action, target, and its start and end in segments."""
        import pandas as pd

        rows: list[dict[str, Any]] = []
        under_way: dict[str, dict[str, Any]] = {}
        for event in self.events:
            actor, segment = event["actor"], event["segment"]
            timed = event["type"] == "declare" and event["segments"] > 0
            if (timed or event["type"] in ("wait", "fall", "leave")) and actor in under_way:
                under_way.pop(actor)["end"] = segment
            if event["type"] == "declare":
                row = {**event, "start": segment, "end": self.segments if timed else segment}
                rows.append(row)
                if timed:
                    under_way[actor] = row
        return pd.DataFrame(rows, columns=["actor", "action", "target", "start", "end"])

    def to_dict(self) -> dict[str, Any]:
        """What `segsim replay --json` prints."""
        return {
            "name": self.scenario.name,
            "ruleset": self.scenario.ruleset,
            "fight": self.fight,
            "seed": self.seed,
            "winner": self.winner,
            "segments": self.segments,
            "events": deepcopy(self.events),
            "not_simulated": self.scenario.not_simulated,
        }

    def __str__(self) -> str:
        return self.narration

    def __repr__(self) -> str:
        outcome = "a draw" if self.winner is None else f"{self.winner} wins"
        return f"<Replay of fight {self.fight}: {outcome} in segment {self.segments}>"
