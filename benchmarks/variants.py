"""What one more variant costs a study, in milliseconds: from its changes to a built engine."""

import time
from pathlib import Path
from statistics import median

import sim
from sim.batch.lab import Lab
from sim.batch.settings import Settings
from sim.batch.trials import built

ROOT = Path(__file__).parent.parent
CASES = (
    ("tests/cases/mirror.toml", "fighters.{}.hp"),
    ("tests/cases/mirror.toml", "fighters.{}.attack_bonus"),
    ("tests/cases/mirror.toml", "durations.melee"),
    ("scenarios/party.toml", "fighters.{}.hp"),
    ("scenarios/party.toml", "fighters.{}.attack_bonus"),
)


def cost(lab: Lab, path: str, value: int) -> float:
    started = time.perf_counter()
    built(lab.variant({path: value}), lab.seed)
    return 1000 * (time.perf_counter() - started)


for file, key in CASES:
    scenario = sim.load(ROOT / file)
    path, lab = (
        key.format(next(iter(scenario.to_dict()["fighters"]))),
        Lab(scenario, Settings(1, 1)),
    )
    print(f"{file:26} {path:32} {median(cost(lab, path, n) for n in range(1, 200)):.2f}")
