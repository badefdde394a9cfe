"""Question 3: from how far, and how surely, a warrior stops a spell."""

from bisect import bisect_left
from collections.abc import Iterator

import pandas as pd
from contests import Row
from duels import Changes, clear_rulings, sheet, win_rate
from shared import FRESH_SEED, Review, scenario

import sim

METRES_A_SQUARE = 1.5
FARTHEST_SQUARES = 64

# The segments that each adds to the time for the spell's level.
KINDS = {"plain": 0, "damage": 1, "blast": 2}
# A spell from each row of the table of casting times, and the level of those who first meet it.
SPELL_LEVELS = {0: 1, 1: 1, 4: 7, 7: 14}
MAGES = {
    1: {"bab": 0, "hp": 8, "ac": 16, "touch_ac": 12, "caster_level": 1, "casting_bonus": 4},
    7: {},
    14: {"bab": 7, "hp": 80, "ac": 22, "touch_ac": 15, "caster_level": 14, "casting_bonus": 7},
}
JAVELINS = {1: "javelin +5 (1d6+3)", 7: "javelin +15 (1d6+9)", 14: "javelin +29 (1d6+17)"}

FIRST_LINES = ("wait if segment = 0", "strike", "step and strike")
GAITS = ("walk", "trot", "run", "sprint")
WAYS = {
    **{gait: [gait] for gait in GAITS},
    "charge": ["charge"],
    **{f"{gait} and charge": ["charge", gait] for gait in GAITS[:3]},
}


def race(changes: Changes) -> sim.Scenario:
    return scenario("spell_race", changes)


def reach(review: Review, fight: sim.Scenario) -> float:
    """The most metres from which a blow lands in time: a matter of squares, and not of luck."""

    def too_far(squares: int) -> bool:
        moved = fight.with_changes({"field.distance": f"{squares} squares"})
        wins = sim.run(moved, 10, **review.options()).win_rates.set_index("side").wins
        return bool(wins["a"] == 0)

    return METRES_A_SQUARE * bisect_left(range(1, FARTHEST_SQUARES), True, key=too_far)


def reaches(review: Review) -> Iterator[Row]:
    sure = {"fighters.warrior.attack_bonus": 100, "fighters.warrior.damage_bonus": 100}
    # Fewer fights would save nothing here, so a quick run does fewer rows.
    for bab in (7,) if review.quick else (1, 7):
        for segments in (4,) if review.quick else range(1, 7):
            row: Row = {"bab": bab, "segments": segments}
            for way, lines in WAYS.items():
                warrior = {
                    "fighters.warrior.bab": bab,
                    "fighters.warrior.tactics": [*FIRST_LINES, *lines],
                }
                row[way] = reach(
                    review, race(sure | warrior | {"spells.marker.segments": segments})
                )
            yield row


def matched(spell_level: int, kind: str, changes: Changes | None = None) -> sim.Scenario:
    """A mage and a warrior of the spell's own level, 9 m apart."""
    level = SPELL_LEVELS[spell_level]
    fighter = sheet(f"weapons_{level}", "heavy")
    return race(
        {f"fighters.mage.{key}": value for key, value in MAGES[level].items()}
        | {f"fighters.warrior.{key}": fighter[key] for key in ("bab", "hp", "ac", "melee")}
        | {"spells.marker.level": spell_level, "durations.spell_damage": KINDS[kind]}
        | {"field.distance": "9 m", **(changes or {})}
    )


def cases(level: int) -> dict[str, Changes]:
    throws = {"fighters.warrior.ranged": JAVELINS[level], "fighters.warrior.tactics.1": "throw"}
    steps = {"fighters.mage.tactics": ["wait if segment = 0", "step away", "cast marker"]}
    return {
        "charge": {},
        "javelin": throws,
        "adjacent": {"field.distance": "1 square"},
        "adjacent, the mage steps away": {"field.distance": "1 square", **steps},
        "charge, the mage steps away": steps,
        "charge, the mage has a staff": {"fighters.mage.melee": "quarterstaff +2 (1d6)"},
        "charge, the warrior moves first": {"fighters.mage.initiative": -100},
    }


def chances(review: Review) -> Iterator[Row]:
    for spell_level, level in SPELL_LEVELS.items():
        for kind in ("damage",) if review.quick else KINDS:
            for case, changes in cases(level).items():
                fight = matched(spell_level, kind, changes)
                place = {"spell_level": spell_level, "kind": kind, "case": case}
                yield place | win_rate(review, fight, 2000, FRESH_SEED)
    slower = matched(1, "plain", {"durations.spell_1_3": 3})
    place = {"spell_level": 1, "kind": "plain", "case": "charge, mended"}
    yield place | win_rate(review, slower, 2000, FRESH_SEED)


def make(review: Review) -> None:
    review.save_table("spells_reach", pd.DataFrame(reaches(review)))
    review.save_table("spells_stopped", pd.DataFrame(chances(review)))
    findings = {
        "plain spell of level 1": matched(1, "plain"),
        "damage spell of level 1": matched(1, "damage"),
        "damage spell of level 4": matched(4, "damage"),
    }
    review.save_table("spells_rulings", clear_rulings(review, findings, 2000))
