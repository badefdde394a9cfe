"""Running a batch: playing its chunks, auditing them, and adding them up."""

import json
from array import array
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from multiprocessing import current_process
from typing import Any

from sim.batch import precision as stopping
from sim.batch.audit import Audit
from sim.batch.checkpoints import FightCheckpoints
from sim.batch.chunks import CLOCKS, Chunk, Job
from sim.batch.interrupts import uninterrupted
from sim.batch.notice import COMPILED, tell_if_interpreted
from sim.batch.pickling import pickled
from sim.batch.settings import Settings
from sim.batch.stamp import this_process
from sim.batch.summary import figures_of
from sim.batch.sums import Sums
from sim.batch.workers import play_chunks
from sim.loading.scenario import Scenario, blueprint_of
from sim.scenario.code import Code
from sim.version import VERSION

OnRows = Callable[["array[int]"], None]
# Told the fights done, and the fights to do.
OnProgress = Callable[[int, int], None]


def suited_to(code: Code, settings: Settings) -> Settings:
    """Processes need SimPy. Functions stay in this process, with their prints, unless asked."""
    clock = "simpy" if code.processes else settings.clock
    workers = settings.workers or (1 if code else None)
    # A worker of a `multiprocessing.Pool` may start none of its own.
    return replace(settings, clock=clock, workers=1 if current_process().daemon else workers)


class Runner:
    def __init__(
        self,
        scenario: Scenario,
        settings: Settings,
        on_rows: OnRows | None = None,
        on_progress: OnProgress | None = None,
        checkpoints: FightCheckpoints | None = None,
    ) -> None:
        self.checkpoints = checkpoints
        self.on_rows = on_rows
        self.on_progress = on_progress
        self.blueprint = blueprint_of(scenario)
        self.blueprint.check_playable()
        code = self.blueprint.code
        self.settings = settings = suited_to(code, settings)
        shared = pickled(code) if code and (settings.cluster or settings.workers != 1) else b""
        keys, keep_rows = json.dumps(scenario.to_dict()), bool(on_rows or checkpoints)
        self.job = Job(keys, settings.seed, settings.clock, keep_rows, shared)
        self.fight = self.blueprint.build(settings.seed)
        self.audit = Audit(self.blueprint.build(settings.seed), settings.clock, settings.seed, code)
        self.sums = Sums()
        self.pilot = Sums()
        # Seconds spent fighting and tallying, by process.
        self.busy: defaultdict[str, float] = defaultdict(float)

    def run(self) -> dict[str, Any]:
        """Play the batch, and give its summary."""
        tell_if_interpreted()
        most, precision = self.settings.fights, self.settings.precision
        if self.checkpoints:
            self.checkpoints.check_reaches(most)
        if precision is None:
            self.play_up_to(most)
            return self.summary()
        planned = min(self.plan_fights(precision), most)
        if self.checkpoints and self.checkpoints.is_asked_anew():
            self.checkpoints.check_reaches(planned, "--precision")
        self.play_up_to(planned)
        if not stopping.is_reached(self.sums.wins.values(), self.sums.fights, precision):
            # The pilot misleads this far about once in a thousand; no rate needs more than this.
            self.play_up_to(min(stopping.fights_for(0.5, precision), most))
        return self.summary()

    def plan_fights(self, precision: float) -> int:
        numbers = stopping.pilot_range(precision)[: self.settings.fights]
        job = replace(self.job, keep_rows=False)
        with closing(play_chunks(self.fight, job, numbers, [], self.settings)) as chunks:
            for chunk in chunks:
                self.pilot.add(chunk.sums)
                self.tell(self.pilot.fights, len(numbers))
        return stopping.fights_after_pilot(self.pilot.wins.values(), len(numbers), precision)

    def play_up_to(self, stop: int) -> None:
        numbers = range(self.sums.fights, stop)
        sample = self.audit.sample(numbers)
        for stretch, stored in (
            self.checkpoints.stretches(numbers) if self.checkpoints else [(numbers, None)]
        ):
            audited = [number for number in sample if number in stretch]
            if stored is None:
                self.play(stretch, audited, stop)
            else:
                self.take_stored(stored, audited)
                self.tell(self.sums.fights, stop)

    def play(self, numbers: range, audited: list[int], stop: int) -> None:
        with closing(play_chunks(self.fight, self.job, numbers, audited, self.settings)) as chunks:
            for chunk in chunks:
                self.audit.check(chunk.fingerprints)
                with uninterrupted():
                    self.take(chunk)
                self.tell(self.sums.fights, stop)
        if self.checkpoints:
            self.checkpoints.flush()

    def take(self, chunk: Chunk) -> None:
        self.sums.add(chunk.sums)
        self.busy[chunk.process] += chunk.seconds
        if self.on_rows:
            self.on_rows(chunk.rows)
        if self.checkpoints:
            self.checkpoints.add(chunk, self.seconds())

    def take_stored(self, sums: Sums, audited: list[int]) -> None:
        """The same fights are audited as in an unbroken run."""
        for number in audited:
            CLOCKS[self.settings.clock](self.fight, number)
            self.audit.check({number: self.fight.fingerprint()})
        with uninterrupted():
            self.sums.add(sums)

    def workers_seconds(self) -> list[float]:
        here = this_process()
        return [seconds for process, seconds in self.busy.items() if process != here]

    def seconds(self) -> float:
        """This process plays first, and then the workers side by side."""
        return self.busy.get(this_process(), 0.0) + max(self.workers_seconds(), default=0)

    def tell(self, done: int, total: int) -> None:
        if self.on_progress:
            self.on_progress(done, total)

    def summary(self) -> dict[str, Any]:
        spec, settings = self.blueprint.spec, self.settings
        summary = {
            "name": spec.name,
            "ruleset": spec.ruleset,
            "fights": self.sums.fights,
            "seed": settings.seed,
            **figures_of(self.blueprint, self.sums),
            "audit": {
                "fights": self.audit.agreed,
                "agreed": self.audit.agreed,
                "clock": self.audit.clock,
            },
            "engine": {
                "version": VERSION,
                "compiled": COMPILED,
                "clock": settings.clock,
                "workers": max(len(self.workers_seconds()), 1),
                "seconds": self.seconds()
                + (self.checkpoints.earlier_seconds if self.checkpoints else 0),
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
