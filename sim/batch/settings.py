"""How a batch is to be played, checked."""

import os
import secrets
from dataclasses import dataclass

from sim import limits
from sim.batch.chunks import CLOCKS
from sim.batch.pools import Pool
from sim.batch.precision import parse_precision
from sim.errors import InputError, located, quoted, suggest, whole_number

DEFAULT_FIGHTS = 10_000
PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Settings:
    # With a precision, the most fights to play.
    fights: int
    seed: int
    clock: str = "batch"
    workers: int | None = None
    precision: float | None = None
    cluster: Pool | None = None


def checked_seed(seed: int | None) -> int:
    with located("--seed"):
        return secrets.randbelow(10**9) if seed is None else whole_number(seed, 0, limits.SEED)


def checked_settings(
    fights: int | None,
    seed: int | None,
    clock: str,
    workers: int | None,
    precision: str | float | None,
) -> Settings:
    if clock not in CLOCKS:
        raise InputError(
            f"there is no clock {quoted(clock)}. {suggest(str(clock), CLOCKS)}", "--clock"
        )
    with located("-n (fights)"):
        usual = DEFAULT_FIGHTS if precision is None else limits.FIGHTS
        count = usual if fights is None else whole_number(fights, 1, limits.FIGHTS)
    with located("--workers"):
        processes = None if workers is None else whole_number(workers, 1, limits.WORKERS)
    with located("--precision"):
        wanted = None if precision is None else parse_precision(precision)
    return Settings(count, checked_seed(seed), clock, processes, wanted)
