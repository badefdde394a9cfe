"""How far each gait goes, and for how long a creature can keep it up."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.core.rules import NEVER

STEP: Final = 0
WALK: Final = 1
TROT: Final = 2
RUN: Final = 3
SPRINT: Final = 4
GAITS: Final = ("step", "walk", "trot", "run", "sprint")

# The tables are by gait. Distances are in half speeds.
HALF_SPEEDS: Final = [0, 1, 4, 9, 16]

# Times are in rounds.
MINUTE: Final = 10
HOUR: Final = 60 * MINUTE
# Past its limit: the first check's DC, what each try adds to it, and the time that one buys.
FIRST_DC: Final = [0, 12, 10, 20, 20]
DC_A_TRY: Final = [0, 2, 1, 1, 1]
TIME_BOUGHT: Final = [0, HOUR, 15 * MINUTE, 10 * MINUTE, 1]
REST: Final = [0, 8 * HOUR, 8 * HOUR, HOUR, 10 * MINUTE]


def gait_distance(gait: i64, speed: i64, extra_halves: i64, quarter_steps: bool) -> i64:
    """Squares covered by a whole action, for a base speed in squares."""
    if gait == STEP:
        if quarter_steps or speed < 4:
            return speed // 4
        return max(speed // 6, 1)
    halves: i64 = HALF_SPEEDS[gait]
    return max((halves + extra_halves) * speed // 2, min(speed, 1))


def rounds_at_ease(gait: i64, bonus: i64) -> i64:
    """How long a gait can be kept up with no check, for a Constitution bonus."""
    if gait == SPRINT:
        return bonus + 1
    if gait == RUN:
        return (10 + bonus * (10 if bonus > 0 else 2)) * MINUTE
    return HOUR + bonus * 15 * MINUTE if gait == TROT else 8 * HOUR


class Wind:
    """How much one creature has done of one gait since it last rested from it."""

    def __init__(self, gait: i64, rounds: i64) -> None:
        self.gait = gait
        self.at_ease = rounds
        self.reset()

    def reset(self) -> None:
        self.segments: i64 = 0
        self.rounds_allowed: i64 = self.at_ease
        self.tries: i64 = 0
        self.spent: bool = False
        self.rested_at: i64 = 0

    def is_spent(self, segment: i64) -> bool:
        return self.spent and segment < self.rested_at


class Stamina:
    def __init__(self, bonus: i64, tireless: bool) -> None:
        self.winds = [
            Wind(gait, NEVER // 1000 if tireless else rounds_at_ease(gait, bonus))
            for gait in range(len(GAITS))
        ]
        self.can_sprint = bonus >= 0

    def reset(self) -> None:
        for wind in self.winds:
            wind.reset()
