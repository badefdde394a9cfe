"""What a stored run is a run of, and whether another may carry it on."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from sim.batch import storage
from sim.batch.settings import PathLike, Settings
from sim.batch.stamp import engine_name, engine_stamp
from sim.batch.storage import Record
from sim.errors import InputError, quoted
from sim.loading.scenario import Scenario, blueprint_of, origin_of, portable_keys

# Runs that agree in these play the same fights, however many each plays.
IDENTITY = ("kind", "seed", "engine", "scenario", "question")
MOST_NAMED = 5
START_AGAIN = "Name a new folder, or put --overwrite in the place of --resume."


def plan_of(
    kind: str,
    scenario: Scenario,
    settings: Settings,
    fights: int | None,
    question: Record | None = None,
    functions: bool = False,
) -> Record:
    """`fights` is as it was asked: None leaves it to the precision, or to the study."""
    plan = {
        "kind": kind,
        "engine": engine_stamp(),
        "seed": settings.seed,
        "fights": fights,
        "precision": settings.precision,
        "question": question or {},
        "functions": functions or bool(blueprint_of(scenario).code),
        "origin": origin_of(scenario),
        "scenario": scenario.to_dict(),
    }
    if kind != "batch":
        plan["written"] = portable_keys(scenario)
    # As it will be read back.
    plan = json.loads(json.dumps(plan, default=str))
    return {"run": storage.checksum({key: plan[key] for key in IDENTITY})[:16], **plan}


def latest_record(folder: Path) -> Record | None:
    """Of the run that was begun last, if it can be read."""
    for home in (folder / storage.REPLACEMENT, folder):
        paths = [home / name for name in (storage.PLAN, storage.MANIFEST)]
        for path in filter(Path.is_file, paths):
            with suppress(storage.Damaged):
                return storage.read_record(path)
        if any(path.is_file() for path in paths):
            break
    return None


def asked_before(out: PathLike | None, resume: bool) -> Record:
    """The stored `seed`, `fights` and `precision`, which stand for any that are not given."""
    if resume and out is None:
        raise InputError("this carries on a stored run. Add --out DIR.", "--resume")
    with suppress(OSError, TypeError, ValueError):
        if resume and out is not None:
            return latest_record(Path(out)) or {}
    return {}


def check_resumable(stored: Record, plan: Record) -> None:
    if stored["functions"] or plan["functions"]:
        raise refused(
            "a scenario with Python functions cannot be resumed, "
            "for there is no telling whether they have changed."
        )
    if stored["kind"] != plan["kind"]:
        raise refused(f"this holds a run of {command_of(stored)}, not of {command_of(plan)}.")
    if stored["engine"] != plan["engine"]:
        old, new = engine_name(stored["engine"]), engine_name(plan["engine"])
        raise refused(f"this was played by another engine: {old}, and this is {new}.")
    if stored["seed"] != plan["seed"]:
        raise InputError(
            f"this was played with the seed {stored['seed']}, not {plan['seed']}. "
            "Leave --seed out, or name a new folder.",
            "--resume",
        )
    for key in ("scenario", "question"):
        if found := list(islice(differences(stored[key], plan[key]), MOST_NAMED + 1)):
            named = "; ".join([*found[:MOST_NAMED], *["and more"] * (len(found) > MOST_NAMED)])
            raise refused(f"this was played with another {key}: {named}.")


def check_no_fewer(stored: int, fights: int, place: str = "-n (fights)") -> None:
    if fights < stored:
        raise InputError(
            f"{stored:,} fights are already stored, and this asks for {fights:,}. "
            "Ask for as many or more, or name a new folder.",
            place,
        )


def refused(problem: str) -> InputError:
    return InputError(f"{problem} {START_AGAIN}", "--resume")


def command_of(plan: Record) -> str:
    return "`run` or `duel`" if plan["kind"] == "batch" else f"`{plan['kind']}`"


def differences(old: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    """Each by its dotted path, with the old value and the new."""
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if not (isinstance(old, dict) and isinstance(new, dict)):
        if old != new:
            yield f"{'.'.join(path)} was {shown(old)}, and is now {shown(new)}"
        return
    for key in {**old, **new}:
        yield from differences(old.get(key), new.get(key), (*path, str(key)))
    if path[-1:] in (("fighters",), ("vary",)) and old.keys() == new.keys():
        yield from differences(", ".join(old), ", ".join(new), (f"the order of {'.'.join(path)}",))


def shown(value: Any) -> str:
    return "not given" if value is None else quoted(value)
