"""One fight, for the plots and the viewer: where each event lies, and what is worth a mark."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from sim.engine.core.rules import Rules
from sim.render.events import BLOWS, DEFENCES, HARMS, Event
from sim.render.formatters.base import formatter_of
from sim.render.spans import Span
from sim.render.wording import counted

# After one of these, what follows is no longer the outcome of the last blow.
AFRESH = (*BLOWS, "declare", "wait", "opportunity", "guard")
MARK_OF_TYPE = {"guard": "guard spent", "fall": "falls", "leave": "leaves"}


def outcome_of(told: dict[str, Any], rules: Rules) -> str:
    which, segments = f"Fight {told['fight']} of seed {told['seed']}", told["segments"]
    if told["winner"] is None:
        return f"{which}: a draw, after {counted(segments, 'segment')}"
    when = (
        f"round {segments // rules.turn_every + 1}" if rules.turn_every else f"segment {segments}"
    )
    return f"{which}: side {told['winner']} wins in {when}"


class Timeline:
    def __init__(
        self, told: dict[str, Any], spans: list[Span], sides: dict[str, str], rules: Rules
    ) -> None:
        self.name: str = told["name"]
        self.outcome = outcome_of(told, rules)
        self.health_name = formatter_of(told["ruleset"]).health
        self.events: list[Event] = told["events"]
        self.spans = spans
        self.all_sides = list(dict.fromkeys(sides.values()))
        came = {
            event["actor"] for event in self.events if event["type"] in ("initiative", "arrive")
        }
        # The side of each fighter that set foot on the field.
        self.sides = {name: side for name, side in sides.items() if name in came}
        self.round_length: int = rules.segments_per_round
        self.in_turns = bool(rules.turn_every)
        # Where each event lies, and each action's bar, by the place of its declaration.
        self.places = [float(event["segment"]) for event in self.events]
        self.bars = {span.event: (float(span.start), float(span.end)) for span in spans}
        self.length = float(max(told["segments"], 1))
        if self.in_turns:
            self.spread_turns()

    def spread_turns(self) -> None:
        """All of a round happens in one segment. Share its width among its actions, in order."""
        for segment, own in groupby(enumerate(self.events), lambda pair: pair[1]["segment"]):
            events = list(own)
            timed = {place for place, event in events if place in self.bars and event["segments"]}
            width, done = self.round_length / max(len(timed), 1), 0
            for place, event in events:
                done += place in timed
                self.places[place] = segment + width * max(done - 0.5, 0)
                if place in timed:
                    end = segment + width * done
                    long = (
                        event["segments"] > self.round_length
                        or self.bars[place][1] > segment + self.round_length
                    )
                    self.bars[place] = (end - width, max(end, self.bars[place][1]) if long else end)
                elif place in self.bars:
                    self.bars[place] = (self.places[place], self.places[place])
            self.length = max(self.length, segment + width * done)

    def marks(self) -> Iterator[tuple[str, str, float]]:
        """What, whose, and where."""
        for place, event in enumerate(self.events):
            kind, actor, at = event["type"], event["actor"], self.places[place]
            if kind in BLOWS and event["target"] != actor:
                yield "hit" if self.lands(place) else "miss", actor, at
            elif kind == "opportunity":
                yield "opportunity attack", actor, at
            elif kind in DEFENCES and event["won"]:
                yield "critical defence" if event.get("guards") else "parry or dodge", actor, at
            elif kind in MARK_OF_TYPE:
                if kind == "guard" and self.events[place - 1]["type"] not in BLOWS:
                    # A guard stops a blow before it is rolled.
                    yield "miss", event["attacker"], at
                yield MARK_OF_TYPE[kind], actor, at

    def lands(self, place: int) -> bool:
        """Each ruleset has its own rolls and defences, so a blow is judged by what came of it."""
        blow = self.events[place]
        if "won" in blow:
            return bool(blow["won"])
        for later in range(place + 1, len(self.events)):
            event = self.events[later]
            if event["type"] in AFRESH or event["segment"] != blow["segment"]:
                break
            harmed = event["type"] in HARMS and event["actor"] == blow["actor"]
            if harmed or (event["type"] in ("effect", "save") and event["actor"] == blow["target"]):
                return True
        return False

    def health(self) -> dict[str, list[tuple[float, int]]]:
        """For each fighter, its hit points from each place on: none once it is out."""
        steps: dict[str, list[tuple[float, int]]] = {name: [] for name in self.sides}
        for event, at in zip(self.events, self.places, strict=True):
            kind = event["type"]
            if kind in ("initiative", "arrive"):
                steps[event["actor"]].append((at, event["hp"]))
            elif kind in ("fall", "leave") and event["actor"] in steps:
                steps[event["actor"]].append((at, 0))
            elif kind in (*HARMS, "heal") and event["target"] in steps:
                left = event["stamina" if kind == "wound" else "hp"]
                steps[event["target"]].append((at, max(left, 0)))
        return steps

    def changes(self) -> dict[tuple[str, float], int]:
        """The hit points gained or lost, by fighter and place."""
        left: dict[str, int] = {}
        changes: dict[tuple[str, float], int] = {}
        for event, at in zip(self.events, self.places, strict=True):
            kind, target = event["type"], event.get("target", "")
            if kind in ("initiative", "arrive"):
                left[event["actor"]] = event["hp"]
            elif kind in (*HARMS, "heal") and target in left:
                if kind == "wound":
                    change = event["stamina"] - left[target]
                else:
                    change = event["amount"] * (1 if kind == "heal" else -1)
                left[target] += change
                changes[target, at] = changes.get((target, at), 0) + change
        return changes

    def delays(self) -> Iterator[tuple[str, float, float]]:
        """Whose, from when and until when. One that comes during another follows it."""
        free: dict[str, float] = {}
        outs = [(e["actor"], e["segment"]) for e in self.events if e["type"] in ("fall", "leave")]
        for event in self.events:
            if event.get("delay"):
                name, now = event["actor"], event["segment"]
                start = max(now, free.get(name, 0))
                out = min(
                    (at for who, at in outs if who == name and at >= now), default=self.length
                )
                free[name] = min(start + event["delay"], out)
                if free[name] > start:
                    yield name, start, free[name]
