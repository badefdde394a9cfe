"""Fights a second on one core, beside a baseline, and peak memory against the number of fights.

    .venv/bin/python benchmarks/speed.py [--baseline SCRIPT]

SCRIPT takes a number of fights and prints fights a second; plain_duel.py is the default.
Run it on a quiet machine.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
MIRROR = HERE.parent / "tests/cases/mirror.toml"
GROUP = HERE / "four_a_side.toml"
DUNGEON = HERE / "dungeon.toml"
REPEATS = 5
TARGET = 2


def segsim(scenario: Path, fights: int, *options: str) -> tuple[dict[str, Any], float]:
    """A batch's summary, and its process's peak memory in megabytes."""
    # -P keeps the checkout's uncompiled source off the path.
    command = [sys.executable, "-P", "-m", "sim", "run", str(scenario), "-n", str(fights)]
    with subprocess.Popen(
        [*command, "--seed", "1", "--json", *options], stdout=subprocess.PIPE
    ) as process:
        assert process.stdout is not None
        summary = json.load(process.stdout)
        _, _, usage = os.wait4(process.pid, 0)
    if not summary["engine"]["compiled"]:
        sys.exit("The engine is not compiled: run this with .venv/bin/python, after bin/setup.")
    return summary, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def speed(scenario: Path, fights: int, workers: int = 1, clock: str = "batch") -> float:
    summary, _ = segsim(scenario, fights, "--workers", str(workers), "--clock", clock)
    return fights / float(summary["engine"]["seconds"])


def report(name: str, figures: list[float], style: str = ",.0f") -> None:
    low, middle, high = min(figures), statistics.median(figures), max(figures)
    print(f"{name:48}{middle:>10{style}}  ({low:{style}} to {high:{style}})")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, default=HERE / "plain_duel.py")
    baseline = [sys.executable, str(parser.parse_args().baseline), "100000"]

    print(f"Fights a second: the median of {REPEATS} runs, and their range")
    # Taken in turn, so that a slow spell of the machine hits both alike.
    pairs = [
        (float(subprocess.check_output(baseline)), speed(MIRROR, 500_000)) for _ in range(REPEATS)
    ]
    ratios = [ours / theirs for theirs, ours in pairs]
    report("baseline script", [theirs for theirs, _ in pairs])
    report("mirror duel", [ours for _, ours in pairs])
    report(f"  times the baseline (target: {TARGET})", ratios, ".2f")
    report("mirror duel, two workers", [speed(MIRROR, 1_500_000, 2) for _ in range(REPEATS)])
    report("mirror duel, on SimPy", [speed(MIRROR, 10_000, clock="simpy") for _ in range(REPEATS)])
    for ruleset in ("rounds", "percentile", "threshold"):
        duel = HERE / f"{ruleset}_duel.toml"
        slower = [speed(MIRROR, 200_000) / speed(duel, 200_000) for _ in range(REPEATS)]
        report(f"{ruleset} duel, times as slow (target: 2)", slower, ".2f")
    report("four a side", [speed(GROUP, 15_000) for _ in range(REPEATS)])
    report("party in a dungeon, 40 x 40", [speed(DUNGEON, 5_000) for _ in range(REPEATS)])

    print("Peak memory, in MB")
    for fights in (100_000, 5_000_000):
        _, megabytes = segsim(MIRROR, fights, "--workers", "1")
        print(f"mirror duel, {fights:>9,} fights{megabytes:29.1f}")
    return 0 if statistics.median(ratios) >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
