"""Survey bestiary files: what loads, what is read whole, what fights, and where two files differ.

    python benchmarks/bestiaries.py FILE... [--every 10] [--examples 5]

Two files' creatures are paired by their ability scores and hit dice, which works across languages.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import sim
from sim.importers.creature import Creature
from sim.importers.entry import Entry
from sim.importers.files import read_entries
from sim.importers.meaning.body import ABILITIES
from sim.importers.meaning.cells import is_nothing
from sim.importers.reading import read_creature
from sim.notation.attacks import parse_attacks
from sim.notation.distance import parse_distance
from sim.notation.manoeuvres import parse_manoeuvre_score
from sim.notation.weapons import naming_of

FIGHTS = 20
LINES = ("melee", "ranged")
FIGURES = (
    "hp", "ac", "touch_ac", "flat_footed_ac", "fortitude", "reflex", "will", "initiative", "bab",
    "size", "type",
)  # fmt: skip
Read = list[tuple[Entry, Creature]]


def share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({part / max(whole, 1):.1%})"


def is_whole(entry: Entry, line: str) -> bool:
    """With the creature's other line out of the way."""
    others = dict.fromkeys(set(LINES) - {line}, "")
    try:
        return read_creature(replace(entry, cells=entry.cells | others)).attacks_whole
    except sim.InputError:
        return False


def load(path: Path) -> Read:
    entries = [own for own in read_entries(path) if own.cells.get("ac") and own.cells.get("hp")]
    read, lines, whole = [], 0, 0
    for entry in entries:
        try:
            creature = read_creature(entry)
            read.append((entry, creature))
        except sim.InputError as error:
            creature = None
            print(f"  skipped {entry.full_name}: {error}")
        for line in LINES:
            if not is_nothing(entry.cells.get(line, "")):
                lines += 1
                whole += bool(creature and creature.attacks_whole) or is_whole(entry, line)
    idle = sum(not creature.sheet.keys() & set(LINES) for _, creature in read)
    print(f"  load: {share(len(read), len(entries))}, of which {idle} have no simulated attack")
    print(f"  attack lines read whole: {share(whole, lines)}")
    return read


def fight(read: Read) -> int:
    """Each meets a ranger, who shoots and strikes. Gives the number that fail."""
    failed = 0
    for entry, creature in read:
        fighters = {"it": {"side": "a", **creature.sheet}, "foe": {"side": "b", "from": "Ranger"}}
        try:
            sim.run({"fighters": fighters}, FIGHTS, seed=1, workers=1)
        except Exception as error:
            failed += 1
            print(f"  {entry.full_name} cannot fight: {error!r}")
    print(f"  fight {FIGHTS} fights: {share(len(read) - failed, len(read))}")
    return failed


def by_scores(read: Read) -> dict[tuple[object, ...], tuple[Entry, Creature]]:
    """Those that their scores and hit dice tell apart."""
    groups = defaultdict(list)
    for entry, creature in read:
        groups[tuple(map(creature.sheet.get, (*ABILITIES, "hit_dice")))].append((entry, creature))
    return {scores: group[0] for scores, group in groups.items() if len(group) == 1}


def pairs_of(one: Read, other: Read) -> Iterator[tuple[str, Creature, Creature]]:
    theirs = by_scores(other)
    for scores, (entry, creature) in by_scores(one).items():
        if scores in theirs:
            yield entry.full_name, creature, theirs[scores][1]


def figures_of(creature: Creature) -> dict[str, object]:
    """What two readings are compared on, in a form that is the same in both languages."""
    sheet = creature.sheet
    figures = {key: sheet.get(key) for key in FIGURES} | {"cr": creature.cr}
    figures["size"] = sheet.get("size", "medium")
    for key in ("speed", "space", "reach"):
        figures[key] = parse_distance(sheet[key]) if key in sheet else None
    for key in ("cmb", "cmd"):
        score = parse_manoeuvre_score(sheet[key]) if key in sheet else None
        figures[key] = score and score.usual
        figures[f"{key} cases"] = score and (sorted(score.cases.items()), score.never)
    for key in LINES:
        way = parse_attacks(sheet[key])[0] if key in sheet else []
        figures[f"{key} weapons"] = sorted(naming_of(own).listed_as or "?" for own in way)
        figures[f"{key} figures"] = sorted(
            f"{own.count} at {own.bonus:+}{' touch' * own.touch} "
            f"({replace(own, extras=sorted({'grab', 'trip'} & set(own.extras))).in_brackets()})"
            for own in way
        )
    figures["immune"], figures["resist"] = sorted(sheet.get("immune", [])), sheet.get("resist")
    figures["feats"] = sorted(sheet.get("feats", []))
    return figures | {key: sheet.get(key) for key in ("dr", "regeneration", "fast_healing")}


def compare(one: Read, other: Read, examples: int) -> None:
    pairs = list(pairs_of(one, other))
    differing, unsaid = defaultdict(list), Counter()
    for name, first, second in pairs:
        theirs = figures_of(second)
        for key, value in figures_of(first).items():
            if value != theirs[key] and {repr(value), repr(theirs[key])} & {"None", "[]"}:
                unsaid[key] += 1
            elif value != theirs[key]:
                differing[key].append(f"{name}: {value} / {theirs[key]}")
    print(f"  {len(pairs)} creatures in both")
    print(f"  only one file gives: {', '.join(f'{key} {n}' for key, n in unsaid.items())}")
    for key, cases in differing.items():
        print(f"  {key} differs in {len(cases)}", *cases[:examples], sep="\n      ")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--every", type=int, default=1, help="fight every Nth creature; 0 for none")
    parser.add_argument("--examples", type=int, default=0, help="to print of each difference")
    options = parser.parse_args()
    read, failed = {}, 0
    for path in options.files:
        print(path.name)
        read[path] = load(path)
        failed += fight(read[path][:: options.every]) if options.every else 0
    for one, other in combinations(read, 2):
        print(f"{one.name} against {other.name}")
        compare(read[one], read[other], options.examples)
    return int(failed > 0)


if __name__ == "__main__":
    raise SystemExit(main())
