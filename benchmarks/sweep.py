"""A 20 x 20 sweep of a duel at 10,000 fights a point, beside a plain batch of as many fights.

    .venv/bin/python benchmarks/sweep.py [--workers 2] [--size 20]

The batch plays the sweep's middle point, and its speed is scaled by the lengths of the two's
fights. Both are timed from the call to the result, once the workers have started. Run it on a quiet
machine. With `--workers 1` it counts CPU time, which a busy machine disturbs less.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import sim

MIRROR = Path(__file__).parent.parent / "tests/cases/mirror.toml"
HIT_POINTS = 45
FIGHTS = 10_000
TARGET = 0.7


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--size", type=int, default=20, help="values of each path")
    asked = parser.parse_args()
    clock = time.process_time if asked.workers == 1 else time.perf_counter
    options = {"seed": 1, "workers": asked.workers, "progress": False}

    def timed(play: Callable[[], sim.Result]) -> tuple[dict[str, Any], float]:
        started = clock()
        result = play()
        seconds = clock() - started
        return result.to_dict(), seconds

    first = HIT_POINTS - asked.size // 2
    vary = dict.fromkeys(("fighters.a.hp", "fighters.b.hp"), range(first, first + asked.size))
    fights = FIGHTS * asked.size**2
    warm = sim.sweep(MIRROR, 1_000, vary="fighters.a.hp=1..8", **options)
    if not warm.to_dict()["engine"]["compiled"]:
        sys.exit("The engine is not compiled: run this with .venv/bin/python, after bin/setup.")

    # Half of the batch comes before and half after, so that a slow spell hits both alike.
    batch, before = timed(lambda: sim.run(MIRROR, fights // 2, **options))
    sweep, seconds = timed(lambda: sim.sweep(MIRROR, FIGHTS, vary=vary, **options))
    _, after = timed(lambda: sim.run(MIRROR, fights // 2, **options))

    length = statistics.mean(point["segments"]["mean"] for point in sweep["points"])
    plain = fights / (before + after) * batch["segments"]["mean"] / length
    ratio = fights / seconds / plain
    print(f"plain batch, fights a second {plain:12,.0f}")
    print(f"sweep, fights a second       {fights / seconds:12,.0f}  ({seconds:.1f} s)")
    print(f"share (target: {TARGET:.0%})          {ratio:12.0%}")
    return 0 if ratio >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
