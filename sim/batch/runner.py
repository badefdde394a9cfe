"""Running a batch: playing its chunks, auditing them, and adding them up."""

import json
import pickle
from array import array
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import Any

from sim.batch import precision as stopping
from sim.batch.audit import Audit
from sim.batch.chunks import Job
from sim.batch.notice import COMPILED, tell_if_interpreted
from sim.batch.settings import Settings
from sim.batch.summary import figures_of
from sim.batch.sums import Sums
from sim.batch.workers import play_chunks
from sim.errors import InputError
from sim.scenario.code import Code
from sim.scenario.scenario import Scenario, blueprint_of
from sim.version import VERSION

OnRows = Callable[["array[int]"], None]
# Told the fights done, and the fights to do.
OnProgress = Callable[[int, int], None]


def suited_to(code: Code, settings: Settings) -> Settings:
    """Processes need SimPy. Functions stay in this process, with their prints, unless asked."""
    clock = "simpy" if code.processes else settings.clock
    return replace(settings, clock=clock, workers=settings.workers or (1 if code else None))


def pickled(code: Code) -> bytes:
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(code))
    except (TypeError, pickle.PicklingError) as error:
        problem = f"the scenario's functions cannot be sent to workers ({error}). Use workers=1."
        raise InputError(problem, "--workers") from None


class Runner:
    def __init__(
        self,
        scenario: Scenario,
        settings: Settings,
        on_rows: OnRows | None = None,
        on_progress: OnProgress | None = None,
    ) -> None:
        self.on_rows = on_rows
        self.on_progress = on_progress
        self.blueprint = blueprint_of(scenario)
        self.blueprint.check_playable()
        code = self.blueprint.code
        self.settings = settings = suited_to(code, settings)
        shared = pickled(code) if code and settings.workers != 1 else b""
        self.job = Job(
            json.dumps(scenario.to_dict()), settings.seed, settings.clock, bool(on_rows), shared
        )
        self.fight = self.blueprint.build(settings.seed)
        self.audit = Audit(self.blueprint.build(settings.seed), settings.clock, settings.seed, code)
        self.sums = Sums()
        self.pilot = Sums()
        # Seconds spent fighting and tallying, by process.
        self.busy: defaultdict[int, float] = defaultdict(float)

    def run(self) -> dict[str, Any]:
        """Play the batch, and give its summary."""
        tell_if_interpreted()
        most, precision = self.settings.fights, self.settings.precision
        if precision is None:
            self.play_up_to(most)
            return self.summary()
        self.play_up_to(min(self.plan_fights(precision), most))
        if not stopping.is_reached(self.sums.wins.values(), self.sums.fights, precision):
            # The pilot misleads this far about once in a thousand; no rate needs more than this.
            self.play_up_to(min(stopping.fights_for(0.5, precision), most))
        return self.summary()

    def plan_fights(self, precision: float) -> int:
        numbers = stopping.pilot_range(precision)[: self.settings.fights]
        job = replace(self.job, keep_rows=False)
        with closing(play_chunks(self.fight, job, numbers, [], self.settings.workers)) as chunks:
            for chunk in chunks:
                self.pilot.add(chunk.sums)
                self.tell(self.pilot.fights, len(numbers))
        return stopping.fights_after_pilot(self.pilot.wins.values(), len(numbers), precision)

    def play_up_to(self, stop: int) -> None:
        numbers = range(self.sums.fights, stop)
        sample, workers = self.audit.sample(numbers), self.settings.workers
        with closing(play_chunks(self.fight, self.job, numbers, sample, workers)) as chunks:
            for chunk in chunks:
                self.audit.check(chunk.fingerprints)
                self.sums.add(chunk.sums)
                self.busy[chunk.process] += chunk.seconds
                if self.on_rows:
                    self.on_rows(chunk.rows)
                self.tell(self.sums.fights, stop)

    def tell(self, done: int, total: int) -> None:
        if self.on_progress:
            self.on_progress(done, total)

    def summary(self) -> dict[str, Any]:
        spec, settings = self.blueprint.spec, self.settings
        # This process plays first, and then the workers side by side.
        own, *workers = self.busy.values()
        summary = {
            "name": spec.name,
            "ruleset": spec.ruleset,
            "fights": self.sums.fights,
            "seed": settings.seed,
            **figures_of(self.blueprint, self.sums),
            "audit": {
                "fights": self.audit.fights,
                "agreed": self.audit.agreed,
                "clock": self.audit.clock,
            },
            "engine": {
                "version": VERSION,
                "compiled": COMPILED,
                "clock": settings.clock,
                "workers": max(len(workers), 1),
                "seconds": own + max(workers, default=0),
            },
        }
        if settings.precision is not None:
            reached = stopping.is_reached(
                self.sums.wins.values(), self.sums.fights, settings.precision
            )
            summary["precision"] = {
                "wanted": settings.precision,
                "reached": reached,
                "pilot_fights": self.pilot.fights,
            }
        return summary
