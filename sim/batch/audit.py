"""Proving, in every batch, that the other clock plays the same fights."""

from sim.batch.chunks import CLOCKS
from sim.engine.state.fight import Fight
from sim.errors import AuditError
from sim.scenario.code import Code

MOST_AUDITED = 50
FEWEST_AUDITED = 3
# Fewer fights are audited as they get bigger: about this many fighters in all.
AUDITED_FIGHTERS = 400
OUR_FAULT = "This is a fault in segsim: please report it, with the scenario and the seed."
USERS_FAULT = (
    "A tactics function or a process must play the same fight twice: have it roll with "
    "`fight.roll`, and remember nothing from one fight to the next."
)


class Audit:
    def __init__(self, fight: Fight, batch_clock: str, seed: int, code: Code) -> None:
        """`fight` must be an engine of its own, so that state left over from a fight shows too."""
        self.fight = fight
        self.seed = seed
        self.clock = "simpy" if batch_clock == "batch" or code.processes else "batch"
        self.cause = USERS_FAULT if code else OUR_FAULT
        # A disagreement stops the batch.
        self.agreed = 0

    def sample(self, numbers: range) -> list[int]:
        """Fights spread evenly over a range, so that they fall to every worker."""
        wanted = max(
            min(AUDITED_FIGHTERS // len(self.fight.fighters), MOST_AUDITED), FEWEST_AUDITED
        )
        wanted = min(wanted, len(numbers))
        return [numbers[index * len(numbers) // wanted] for index in range(wanted)]

    def check(self, fingerprints: dict[int, list[int]]) -> None:
        for number, fingerprint in fingerprints.items():
            CLOCKS[self.clock](self.fight, number)
            if self.fight.fingerprint() != fingerprint:
                raise AuditError(
                    f"fight {number} of seed {self.seed} went differently on the {self.clock} "
                    f"clock, so this batch cannot be trusted. {self.cause}"
                )
            self.agreed += 1
