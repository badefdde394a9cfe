"""Record thousands of varied fights before a redesign, and check after each step that they hold.

    python benchmarks/playthroughs.py record FOLDER
    python benchmarks/playthroughs.py compare FOLDER [--ignore TYPE_OR_NAME ...]

A fight is the same if it has all the recorded events, in order, with all their recorded keys. Types
of event that the recording never saw are passed over, and so are keys that are new.
"""

import argparse
import gzip
import json
import random
import sys
import traceback
from multiprocessing import Pool
from pathlib import Path

import sim
from sim import content
from sim.engine import clock
from sim.loading.scenario import blueprint_of

ROOT = Path(__file__).parent.parent
FIGHTS = 3
SHOWN = 12


def generated_scenarios():
    sys.path[:0] = [str(ROOT / "tests/support"), str(ROOT / "tests/rulesets")]
    import test_percentile_fights
    import test_threshold

    import generated

    for number in range(800):
        keys = generated.scenario_of(number)
        if number % 4 == 0:
            sheets = json.loads(json.dumps(keys["fighters"]).replace("disengage", "withdraw"))
            keys |= {"ruleset": "rounds", "fighters": sheets}
        yield f"generated {number}", keys
    for number in range(60):
        yield f"percentile {number}", test_percentile_fights.scenario_of(number)
        yield f"threshold {number}", test_threshold.generated(number)


def shipped_scenarios():
    for path in sorted(ROOT.glob("scenarios/*.toml")):
        keys = sim.load(path).to_dict()
        for ruleset in ("house", "rounds") if "spells" in keys else [keys["ruleset"]]:
            yield f"{path.stem} in {ruleset}", {**keys, "ruleset": ruleset}
    lots, roster = random.Random(1), list(content.table("roster"))
    for number in range(200):
        sheets = {
            f"f{own}": {"side": "ab"[own % 2], "from": lots.choice(roster)} for own in range(4)
        }
        yield f"roster {number}", {"ruleset": ("house", "rounds")[number % 2], "fighters": sheets}


def play(keys):
    try:
        fight = blueprint_of(sim.load(keys)).build(7)
    except sim.InputError as error:
        return str(error)
    fight.recording, fights = True, []
    for number in range(FIGHTS):
        clock.play(fight, number)
        fights.append(fight.events)
    return fights


def record(file):
    names, scenarios = zip(*generated_scenarios(), *shipped_scenarios(), strict=True)
    with Pool() as pool:
        played = zip(names, scenarios, pool.map(play, scenarios), strict=True)
    cases = [case for case in played if isinstance(case[2], list)]
    file.write_bytes(gzip.compress(json.dumps(cases).encode(), 1))
    events = sum(len(fight) for case in cases for fight in case[2])
    print(f"{FIGHTS * len(cases):,} fights of {len(cases):,} scenarios, with {events:,} events")


def first_difference(job):
    (name, keys, recorded), types, ignored = job
    try:
        played = play(keys)
    except Exception:
        played = traceback.format_exc(-3)
    if isinstance(played, str):
        return f"{name}: {played}"

    def kept(events):
        told = [own for own in events if own["type"] in types]
        return [own for own in told if not any(word in own.values() for word in ignored)]

    for number, (old, new) in enumerate(zip(map(kept, recorded), map(kept, played), strict=True)):
        for place, (was, now) in enumerate(zip([*old, {"": 0}], [*new, {"": 0}], strict=False)):
            if any(now.get(key) != value for key, value in was.items()):
                before = "".join(f"      {own}\n" for own in old[max(place - 2, 0) : place])
                return f"{name}, fight {number}:\n{before}  was {was}\n  now {now}"
    return None


def compare(file, ignored, only):
    cases = json.loads(gzip.decompress(file.read_bytes()))
    types = {event["type"] for case in cases for fight in case[2] for event in fight}
    jobs = [(case, types, ignored) for case in cases if case[0].endswith(only)]
    with Pool() as pool:
        differences = list(filter(None, pool.map(first_difference, jobs, 8)))
    print(*differences[:SHOWN], f"{len(differences)} of {len(jobs):,} scenarios differ", sep="\n")
    return bool(differences)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("job", choices=["record", "compare"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--ignore", nargs="*", default=[])
    parser.add_argument("--only", default="", help="the scenarios whose names end so")
    options = parser.parse_args()
    recording = options.folder / "playthroughs.json.gz"
    if options.job == "compare":
        sys.exit(compare(recording, options.ignore, options.only))
    options.folder.mkdir(parents=True, exist_ok=True)
    record(recording)
