"""The SimPy clock, which is the clock of record. Its unit of time is the segment.

Each fighter is a process that waits out its action. SimPy breaks ties by the order of
scheduling, so a fighter's place in the initiative order is put in the time itself: it acts
rank / SLOTS into a segment. SLOTS is a power of two, which keeps those times exact.
"""

from collections.abc import Callable, Generator
from typing import Any

import simpy

from sim.engine.fight import SLOTS, Fight
from sim.engine.fighter import Fighter
from sim.engine.rules import NEVER
from sim.engine.turn import begin_round, take_turn
from sim.errors import InputError
from sim.views import FightView

Process = Generator[simpy.Event, None, None]


class Timeline:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.env = simpy.Environment()
        self.ended = self.env.event()
        self.processes = {fighter: self.env.process(self.live(fighter)) for fighter in fight.order}
        self.env.process(self.count_rounds())
        for guest in fight.guests:
            self.env.process(self.host(guest))

    def host(self, guest: Any) -> Generator[simpy.Event, Any, None]:
        """Run one of the user's processes."""
        process = guest(self.env, FightView(self.fight, None, self.catch_up))
        if not isinstance(process, Generator):
            raise InputError(
                "a process must yield, as in `yield env.timeout(6)`. Add that.", "processes"
            )
        yield from process

    def catch_up(self) -> None:
        """Bring the fight to a process's time: before a segment's turns, or else after them."""
        segment, part = divmod(self.env.now, 1)
        if 0 < part * SLOTS <= len(self.fight.fighters):
            raise InputError(
                "a process woke among the turns of a segment. Wait whole or half segments.",
                "processes",
            )
        if not self.fight.over:
            self.fight.enter(int(segment), SLOTS - 1 if part else 0)

    def run(self, look: Callable[[], None] | None) -> None:
        try:
            while not self.fight.over and not self.ended.triggered:
                self.env.step()
                if look:
                    look()
        except Exception as copy:
            # SimPy raises a copy of a process's exception, which has lost all but its arguments.
            if isinstance(copy, RuntimeError) and "Invalid yield value" in str(copy):
                problem = "a process yields SimPy events. Write `yield env.timeout(3)`."
                raise InputError(problem, "processes") from None
            raise copy.__cause__ or copy from None

    def live(self, fighter: Fighter) -> Process:
        """A fighter's life: wait for its next turn, and take it."""
        while True:
            try:
                yield self.next_turn(fighter)
            except simpy.Interrupt:
                # A defence, a fall or a recovery has moved its turn.
                continue
            take_turn(self.fight, fighter, int(self.env.now))

    def next_turn(self, fighter: Fighter) -> simpy.Event:
        if fighter.due == NEVER or self.fight.over:
            return self.env.event()
        return self.env.timeout(int(fighter.due) + int(fighter.rank) / SLOTS - self.env.now)

    def count_rounds(self) -> Process:
        rules = self.fight.rules
        yield self.env.timeout(rules.segments_per_round)
        while int(self.env.now) <= rules.last_segment:
            begin_round(self.fight, int(self.env.now))
            yield self.env.timeout(rules.segments_per_round)
        self.ended.succeed()

    def interrupt(self, fighter: Fighter) -> None:
        self.processes[fighter].interrupt()


def play(fight: Fight, number: int, look: Callable[[], None] | None = None) -> None:
    """Play one fight to its end. `look` is called as it opens, and after each of SimPy's events."""
    fight.begin(number)
    if look:
        look()
    timeline = Timeline(fight)
    fight.on_reschedule = timeline.interrupt
    try:
        timeline.run(look)
    finally:
        fight.on_reschedule = None
    fight.finish()
