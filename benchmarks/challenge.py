"""The challenge rating that each creature of a bestiary plays at, in plain Pathfinder rounds.

    python benchmarks/challenge.py FILE [--source BOOK] [--every N]

It duels plain monsters, whose figures are those of Pathfinder's table of statistics by CR (Paizo,
Open Game License), from 60 ft. It plays at the CR of the one against which it has an even chance.
"""

import argparse
from collections.abc import Callable
from functools import cache
from typing import Any

import sim
from sim.batch.intervals import wilson

# From CR 1/2 to 20: hit points, AC, the high attack and damage, the good and the poor save.
PLAIN = [
    (10, 11, 1, 4, 3, 0), (15, 12, 2, 7, 4, 1), (20, 14, 4, 10, 5, 1), (30, 15, 6, 13, 6, 2),
    (40, 17, 8, 16, 7, 3), (55, 18, 10, 20, 8, 4), (70, 19, 12, 25, 9, 5), (85, 20, 13, 30, 10, 6),
    (100, 21, 15, 35, 11, 7), (115, 23, 17, 40, 12, 8), (130, 24, 18, 45, 13, 9),
    (145, 25, 19, 50, 14, 10), (160, 27, 21, 55, 15, 11), (180, 28, 22, 60, 16, 12),
    (200, 29, 23, 65, 17, 12), (220, 30, 24, 70, 18, 13), (240, 31, 26, 80, 19, 14),
    (270, 32, 27, 90, 20, 15), (300, 33, 28, 100, 20, 16), (330, 34, 29, 110, 21, 16),
    (370, 36, 30, 120, 22, 17),
]  # fmt: skip
FIGHTS = 40
FAR_OFF = 3


def plain_monster(cr: int) -> dict[str, Any]:
    """Half its damage is in each of two slams. It also throws, so no flier wins for nothing."""
    hp, ac, attack, damage, good, poor = PLAIN[cr]
    dice = max(damage // 14, 1)
    each = f"{dice}d6{round(damage / 2 - 3.5 * dice):+}"
    return {
        "side": "b", "type": "monstrous humanoid", "hp": hp, "ac": ac, "touch_ac": 11,
        "hit_dice": max(cr * 4 // 3, 1), "bab": cr, "cmb": attack, "cmd": ac + 1,
        "fortitude": good, "reflex": poor, "will": (good + poor) // 2,
        "melee": f"2 slams {attack:+} ({each})", "ranged": f"javelin {attack - 4:+} ({each})",
        "strikes_as": ["magic"] * (cr >= 5),
    }  # fmt: skip


def share_won(sheet: dict[str, Any], cr: int) -> float:
    """A draw is half a win."""
    scenario = {
        "ruleset": "rounds",
        "rules": {"max_rounds": 30},
        "field": {"distance": "60 ft"},
        "fighters": {"it": {**sheet, "side": "a"}, "plain": plain_monster(cr)},
    }
    sides = sim.run(scenario, fights=FIGHTS, seed=1, workers=1).to_dict()["sides"]
    return float(0.5 + (sides["a"]["win_rate"] - sides["b"]["win_rate"]) / 2)


def even_point(share: Callable[[int], float]) -> float:
    low, high = 0, len(PLAIN) - 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if share(middle) >= 0.5 else (low, middle)
    above, below = share(low), share(high)
    return (
        low + min(max((above - 0.5) / (above - below), 0), 1)
        if above > below
        else low + (below >= 0.5)
    )


def played_at(creature: dict[str, Any]) -> float | None:
    sheet = {key: own for key, own in creature["sheet"].items() if key != "lacks"}
    # One of these lets a published line print more blows than its base attack gives.
    sheet["not_simulated"] = creature["derived"]
    try:
        return even_point(cache(lambda cr: share_won(sheet, cr)))
    except sim.InputError as error:
        print(f"{creature['name']} cannot fight: {error}")
        return None


def report(title: str, offsets: list[tuple[float, str]]) -> None:
    print(f"{title}: {len(offsets)}")
    for words, way in (("below", -1), ("above", 1)):
        far = sorted(
            (own for own in offsets if way * own[0] > FAR_OFF), key=lambda own: -way * own[0]
        )
        share = len(far) / len(offsets)
        low, high = wilson(share, len(offsets))
        print(f"  over {FAR_OFF} CR {words} their rating: {share:.1%} ({low:.1%} to {high:.1%})")
        print("   ", "; ".join(f"{name} {by:+.0f}" for by, name in far[:12]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--source", action="append", help="only the creatures of this book")
    parser.add_argument("--every", type=int, default=1, help="only one creature in so many")
    options = parser.parse_args()
    creatures = sim.bestiary(options.file, cr="1..20").to_dict()["creatures"]
    creatures = [own for own in creatures if own["source"] in (options.source or [own["source"]])]
    groups: dict[str, list[tuple[float, str]]] = {}
    for creature in creatures[:: options.every]:
        if (rating := played_at(creature)) is not None:
            kind = "casters" if "caster_level" in creature["sheet"] else "others"
            groups.setdefault(kind, []).append((rating - creature["cr"], creature["name"]))
    for title, offsets in groups.items():
        report(title, offsets)


if __name__ == "__main__":
    main()
