"""Mutate whole scenarios, load them and play a few fights. Anything but an InputError is a fault.

nice python benchmarks/fuzz.py --seconds 120     # of CPU; exits 1 if it finds a fault
python benchmarks/fuzz.py --case 1234            # one case again, with its traceback
"""

import argparse
import copy
import json
import random
import sys
import tempfile
import time
import tomllib
import traceback
from collections import Counter
from pathlib import Path

import yaml

import sim
from sim import content
from sim.render.sheets import scenario_document
from sim.render.terminal import as_plain_text
from sim.scenario.changes import as_toml
from sim.scenario.rulesets import RULESETS, ruleset_named
from sim.scenario.shapes import shape_of

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests/support"))
from generated import CONDITIONS, ORDERS, scenario_of  # noqa: E402

FILES = [*sorted(ROOT.glob("scenarios/*.toml")), *sorted(ROOT.glob("benchmarks/*.toml"))]
SHIPPED = [tomllib.loads(path.read_text(encoding="utf-8")) for path in FILES]
NUMBERS = [0, 0, 1, 1, 2, 3, 7, 20, 100, 1000, -1, -100, -1000, 100_000]
TEXTS = [
    "0 m", "1,5 m", "30 m", "200 squares", "10000 squares", "1d1", "1000d1000", "1d4-9", "-1d6",
    "at will", "Ogre", "Mage", "[red]x", "\x1b[2J", "a.b", "İß", "club -1000 (0)",
    "50 claws +1000 (1000d1000/2-20/x10)", "bite +5 (grab)", "sabre", "T[] diff.0",
]  # fmt: skip
ODDITIES = [
    None, True, "", " ", [], {}, [[]], [None], {"": {}}, 1.5, float("nan"), 2**63, "\ud800", "\0",
    "²", "x" * 1001, "(" * 999, {"from": 1}, [0, 0],
]  # fmt: skip
SIGNS = [*"\"'[]{}=.,:#&*!%-+/\\()\n\t 09d", "\xa0", "\u201c", "\u201d", '"""', " if ", " and "]
SLOW_SECONDS = 5


def places_in(value, shape, path=()):
    """Every value as (holder, key, shape, path), with the keys that are not written."""
    if isinstance(value, dict):
        keys = dict.fromkeys([*value, *([] if shape.entry else shape.keys)])
    else:
        keys = range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key, shape.at(key), (*path, str(key))
        if isinstance(value, list) or key in value:
            yield from places_in(value[key], shape.at(key), (*path, str(key)))


def places_of(keys):
    ruleset = keys.get("ruleset") if keys.get("ruleset") in RULESETS else "house"
    return list(places_in(keys, shape_of(ruleset_named(ruleset).schema)))


def values_by_key():
    tables = [content.table(name) for name in ("spells", "powers", "items", "terrain", "roster")]
    seen = {}
    for keys in [*SHIPPED, *map(scenario_of, range(20)), *tables]:
        for holder, key, _, _ in places_of(keys):
            if isinstance(holder, dict) and key in holder:
                seen.setdefault(key, []).append(holder[key])
    return seen


SEEN = values_by_key()


def garbled(lots, text):
    at, other = lots.randint(0, len(text)), lots.randint(0, len(text))
    patch = lots.choice([lots.choice(SIGNS), "", text[other : other + 12], text[at:][:9].upper()])
    return text[:at] + patch + text[at + lots.choice([0, 1, 1, 9]) :]


def value_for(lots, key, shape, names):
    """Mostly of the right kind, so that it gets past the schema and into a fight."""
    if lots.random() < 0.12:
        return lots.choice([*ODDITIES, *TEXTS, *NUMBERS])
    if key in ("from", "mount", "master", "summons") and not shape.entry:
        return lots.choice(names)
    if key == "tactics" or isinstance(key, int):
        line = lots.choice(ORDERS) + lots.choice(["", f" {lots.choice(names)}"])
        line += lots.choice(["", f" if {lots.choice(CONDITIONS)}"])
        return [line, "attack", "approach"] if key == "tactics" else line
    if key in SEEN and lots.random() < 0.5:
        return lots.choice(SEEN[key])
    if shape.keys:
        own = lots.sample(sorted(shape.keys), min(2, len(shape.keys)))
        return {key: value_for(lots, key, shape.keys[key], names) for key in own}
    if shape.entry:
        entry = value_for(lots, "", shape.entry, names)
        return {lots.choice(shape.names.words or names): entry} if shape.names else [entry]
    kinds = {bool: [True, False], int: NUMBERS, str: shape.words or TEXTS}
    choices = [own for kind in kinds if kind in shape.kinds for own in kinds[kind]]
    return lots.choice(choices + shape.words or NUMBERS)


def mutated(lots):
    """A scenario's keys, and some changes as --set takes them."""
    keys = lots.choice(SHIPPED) if lots.random() < 0.65 else scenario_of(lots.getrandbits(32))
    keys, changes = copy.deepcopy(keys), []
    names = [*keys["fighters"], "Wolf"]
    if keys.get("ruleset", "house") in ("house", "d20") and lots.random() < 0.3:
        keys["ruleset"] = lots.choice(["d20", "rounds", "rounds"])
    ruling, listed = lots.choice(sorted(content.table("rulings").items()))
    chosen = lots.choice([*listed["choices"], *listed.get("between", [])])
    keys["rules"] = {**keys.get("rules", {}), ruling: chosen, "max_rounds": 6}
    for _ in range(lots.choice([1, 1, 2, 3])):
        holder, key, shape, path = lots.choice(places_of(keys))
        old = holder[key] if isinstance(holder, list) else holder.get(key)
        new = copy.deepcopy(value_for(lots, key, shape, names))
        if isinstance(old, str) and lots.random() < 0.4:
            new = garbled(lots, old)
        if lots.random() < 0.2:
            setting = f"{'.'.join(path)}={as_toml(new)}"
            changes.append(garbled(lots, setting) if lots.random() < 0.3 else setting)
        else:
            holder[key] = new
    return keys, changes


def saved(lots, keys, folder):
    suffix = lots.choice(["toml", "json", "yaml"])
    if suffix == "toml":
        text = lots.choice(FILES).read_text(encoding="utf-8")
    else:
        text = json.dumps(keys, indent=1) if suffix == "json" else yaml.safe_dump(keys)
    path = folder / f"case.{suffix}"
    encoding = lots.choice(["utf-8", "utf-16", "utf-16-be", "cp1252"])
    path.write_bytes(garbled(lots, text).encode(encoding, "replace"))
    return path


def try_case(number, folder):
    """Whether it loaded. What loads must play, be printed, and load again the same."""
    lots = random.Random(number)
    keys, changes = mutated(lots)
    source = saved(lots, keys, folder) if lots.random() < 0.15 else keys
    try:
        scenario = sim.load(source, set=changes)
    except sim.InputError as error:
        if len(str(error)) > 10_000:
            raise AssertionError("the message is too long to read") from error
        return False
    stored = json.loads(json.dumps(scenario.to_dict(), allow_nan=False))
    assert sim.load(stored).to_dict() == stored, "it does not load again the same"
    shown = [scenario_document(sim.check(scenario))]
    crowd = sum(sheet["count"] for sheet in stored["fighters"].values())
    if crowd <= 30 and not stored["processes"]:
        batch = sim.run(scenario, 3, seed=number, workers=1)
        shown += [batch._document(), batch.replay(0)._document()]
    # Printing takes longer than all the rest.
    if lots.random() < 0.25:
        printed = as_plain_text(lots.choice(shown))
        assert "\x1b" not in printed, "a control character reaches the terminal"
    return True


def hunt(first, seconds, folder):
    counts, faults, number = Counter(), {}, first
    while time.process_time() < seconds:
        started = time.process_time()
        try:
            counts["played" if try_case(number, folder) else "refused"] += 1
        except Exception as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{Path(last.filename).name}:{last.lineno}"
            if faults.setdefault(where, number) == number:
                print(f"case {number}: {where}: {ascii(error)[:200]}", flush=True)
        if (spent := time.process_time() - started) > SLOW_SECONDS:
            print(f"case {number}: slow, {spent:.0f} s", flush=True)
        number += 1
    print(f"cases {first} to {number - 1}: {dict(counts)}, {len(faults)} kinds of fault")
    return bool(faults)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seconds", type=float, default=45)
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    parser.add_argument("--case", type=int)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if asked.case is None:
            sys.exit(hunt(asked.first, asked.seconds, Path(scratch)))
        print(ascii(mutated(random.Random(asked.case))))
        print("played" if try_case(asked.case, Path(scratch)) else "refused")
