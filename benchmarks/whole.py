"""How many creatures of a bestiary are whole, and which gaps are commonest.

python benchmarks/whole.py FILE [--source BOOK] [--gaps PATTERN] [--fight PATTERN]
"""

import argparse
import re
from collections import Counter, defaultdict
from typing import Any

import sim


def fault_in_a_fight(file: Any, creature: dict[str, Any]) -> str:
    fighters = {side: {"side": side, "from": creature["name"]} for side in ("a", "b")}
    try:
        sim.run({"bestiary": file, "fighters": fighters}, fights=2, workers=1)
    except sim.InputError as error:
        return str(error)
    return ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--source", action="append", help="only the creatures of this book")
    parser.add_argument("--gaps", default="", help="list only the gaps that match this pattern")
    parser.add_argument("--top", type=int, default=30, help="how many gaps to list")
    parser.add_argument("--fight", help="those with this in their name or sheet fight their twins")
    options = parser.parse_args()
    creatures = sim.bestiary(options.file).to_dict()["creatures"]
    creatures = [own for own in creatures if own["source"] in (options.source or [own["source"]])]
    for source, count in Counter(own["source"] for own in creatures).most_common(10):
        whole = sum(own["whole"] for own in creatures if own["source"] == source)
        print(f"{source}: {whole} of {count} are whole ({whole / count:.1%})")
    holders = defaultdict(list)
    for creature in creatures:
        for gap in filter(re.compile(options.gaps).search, creature["gaps"]):
            holders[re.sub(r"\d+", "N", gap)].append((len(creature["gaps"]), creature["name"], gap))
    # A gap weighs most where it is one of few.
    ranked = sorted(holders.values(), key=lambda own: -sum(1 / gaps for gaps, _, _ in own))
    for own in ranked[: options.top]:
        print(f"{len(own):4} {own[0][2]}  [{min(own)[1]}]")
    for creature in creatures if options.fight else []:
        chosen = re.search(options.fight, f"{creature['name']} {creature['sheet']}")
        if chosen and (fault := fault_in_a_fight(options.file, creature)):
            print(f"{creature['name']} cannot fight: {fault}")


if __name__ == "__main__":
    main()
