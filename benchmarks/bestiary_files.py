"""Time the loading of one creature from files of 3,000, or fuzz the readers of those files.

python benchmarks/bestiary_files.py
python benchmarks/bestiary_files.py --fuzz 120 [--seed 1]
"""

import argparse
import csv
import io
import json
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

import openpyxl
import yaml

import sim

CREATURES = 3_000
Creatures = list[dict[str, object]]
SPLINTERS = [*(bytes([mark]) for mark in b'\n\t\0"(),;:|-+/<>&*[{=9'), b" CR 1", b"AC 1", b"\xff"]


def creature(number: int) -> dict[str, object]:
    """As wide as the widest published sheet, with texts of its own as that has."""
    return {
        "Name": f"Marsh Beast {number}", "CR": 1 + number % 20, "Size": "Large", "Type": "animal",
        "AC": f"{12 + number % 9}, touch 11, flat-footed 11", "HP": f"{9 + number} (4d8+8)",
        "Fort": 5, "Ref": 4, "Will": 1, "Speed": "40 ft., swim 20 ft.",
        "Melee": f"bite +{number % 30} (1d8+4/19-20 plus grab), 2 claws +6 (1d4+{number % 7})",
        "Str": 18, "Dex": 12, "Con": 15, "Int": 2, "Wis": 12, "Cha": 6, "BAB": 3,
        "Feats": "Power Attack, Toughness", "Skills": f"Climb +8, Perception +{number % 40}",
        "Environment": f"the fens, {number} miles from any road " * 3,
        **{f"Other {n}": n for n in range(50)},
    }  # fmt: skip


def as_csv(creatures: Creatures) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([creatures[0], *(own.values() for own in creatures)])
    return text.getvalue().encode()


def as_xlsx(creatures: Creatures) -> bytes:
    book, content = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [creatures[0], *(own.values() for own in creatures)]:
        sheet.append(list(row))
    book.save(content)
    return content.getvalue()


def as_yaml(creatures: Creatures) -> bytes:
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return yaml.dump(creatures, Dumper=dumper, sort_keys=False).encode()


def as_blocks(creatures: Creatures) -> bytes:
    block = (
        "{Name} CR {CR}\nXP 400\nN {Size} {Type}\nInit +1; Senses scent\nDEFENSE\nAC {AC}\nhp "
        "{HP}\n"
        "Fort +{Fort}, Ref +{Ref}, Will +{Will}\nOFFENSE\nSpeed {Speed}\nMelee "
        "{Melee}\nSTATISTICS\n"
        "Str {Str}, Dex {Dex}, Con {Con}, Int {Int}, Wis {Wis}, Cha {Cha}\nBase Atk +{BAB}\n"
        "Feats {Feats}\nSkills {Skills}\nECOLOGY\nEnvironment {Environment}\n\n"
    )
    return "".join(block.format(**own) for own in creatures).encode()


WRITERS: dict[str, Callable[[Creatures], bytes]] = {
    "csv": as_csv,
    "xlsx": as_xlsx,
    "yml": as_yaml,
    "json": lambda creatures: json.dumps(creatures).encode(),
    "txt": as_blocks,
}


def measure(folder: Path) -> None:
    creatures, name = [creature(n) for n in range(CREATURES)], f"marsh beasts {CREATURES - 1}"
    sim.bestiary()
    print("file   reading, CPU s   whole command, s")
    for suffix, write in WRITERS.items():
        path = folder / f"beasts.{suffix}"
        path.write_bytes(write(creatures))
        cpu = time.process_time()
        assert len(sim.bestiary(path, name)) == 1
        cpu, wall = time.process_time() - cpu, time.perf_counter()
        subprocess.check_output([sys.executable, "-m", "sim", "bestiary", path, name])
        print(f"{suffix:5}  {cpu:14.2f}   {time.perf_counter() - wall:16.2f}")


def damaged(content: bytes, lots: random.Random) -> bytes:
    for _ in range(lots.randint(1, 6)):
        at, other, length = *lots.choices(range(len(content) + 1), k=2), lots.randint(0, 40)
        put = lots.choice([b"", lots.choice(SPLINTERS), content[other : other + length]])
        times = lots.choice([1, 1, 1, 2, 300])
        content = content[:at] + put * times + content[at + lots.choice([0, 1, length]) :]
    return content


def damaged_within(workbook: bytes, lots: random.Random) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(content, "w") as new:
        chosen = lots.choice([*old.namelist(), *["xl/worksheets/sheet1.xml"] * 9])
        for part in old.namelist():
            new.writestr(part, damaged(old.read(part), lots) if part == chosen else old.read(part))
    return content.getvalue()


def fuzz(folder: Path, seconds: float, seed: int) -> None:
    """Any error but an InputError ends it, and so does a file that takes over a second."""
    narrow = [dict(list(creature(number).items())[:22]) for number in range(3)]
    samples = {suffix: write(narrow) for suffix, write in WRITERS.items()}
    lots, files, refused = random.Random(seed), 0, 0
    end = time.process_time() + seconds
    while (start := time.process_time()) < end:
        suffix = lots.choice(list(samples))
        damage = damaged_within if suffix == "xlsx" and files % 4 else damaged
        path, files = folder / f"beasts.{suffix}", files + 1
        path.write_bytes(damage(samples[suffix], lots))
        try:
            json.dumps(sim.bestiary(path).to_dict(), allow_nan=False)
        except sim.InputError:
            refused += 1
        assert time.process_time() - start < 1, f"file {files} of seed {seed} is slow"
    print(f"{files:,} damaged files: {refused:,} refused, and the rest listed")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fuzz", type=float, metavar="SECONDS")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if options.fuzz:
            fuzz(Path(scratch), options.fuzz, options.seed)
        else:
            measure(Path(scratch))
