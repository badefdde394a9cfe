"""Whole percentile fights: against exact odds, and over scenarios drawn by lot."""

import re
from fractions import Fraction
from pathlib import Path
from random import Random

import icepool
import pytest

import sim
from sim import content, simpy_clock
from sim.batch.notice import COMPILED
from sim.engine import clock
from sim.loading.scenario import blueprint_of
from sim.render.narration import tell

FIGHTS = 200_000 if COMPILED else 1_500
BLOWS = 80
DUELLISTS = {
    "a": {"hp": 9, "strength": 70, "dexterity": 44, "speed": 45, "physical_defence": 2},
    "b": {"hp": 8, "strength": 58, "dexterity": 80, "speed": 70, "physical_defence": 1},
}


def felling_times(own, foe, dodge_use):
    """The chance that its 1d8 katana fells the foe in each segment, were it left alone."""
    es = (foe["strength"] + foe["dexterity"] + foe["speed"]) // 6
    total = icepool.d100 + own["strength"] - 50
    hits = (total > 50) & (icepool.d100 > es) if dodge_use == "chance" else total > 50 + es
    blow = hits.if_else((icepool.d8 - foe["physical_defence"]).clip(0, None), 0)
    dealt, before, times = icepool.Die([0]), Fraction(0), {}
    for count in range(1, BLOWS + 1):
        dealt = (dealt + blow).clip(0, foe["hp"])
        felled = dealt.probability(foe["hp"])
        times[count * 4 * 50 // own["speed"]] = float(felled - before)
        before = felled
    return times


@pytest.mark.parametrize("dodge_use", ["chance", "difficulty"])
def test_a_duel_agrees_with_the_exact_odds(dodge_use):
    a, b = DUELLISTS.values()
    # A tie of initiative goes to b, whose bonus is higher.
    first = float((icepool.d100 + a["speed"] > icepool.d100 + b["speed"]).probability(True))
    mine, theirs = felling_times(a, b, dodge_use), felling_times(b, a, dodge_use)
    pairs = [(s, t, mine[s] * theirs[t]) for s in mine for t in theirs]
    wins = sum(chance * (first if s == t else s < t) for s, t, chance in pairs)
    length = sum(chance * min(s, t) for s, t, chance in pairs)
    spread = sum(chance * (min(s, t) - length) ** 2 for s, t, chance in pairs)
    duel = {
        "ruleset": "percentile",
        "rules": {"dodge_use": dodge_use},
        "field": {"distance": "1 square"},
        "fighters": {
            side: {"side": side, "melee": "katana (1d8)", **own} for side, own in DUELLISTS.items()
        },
    }
    summary = sim.run(duel, FIGHTS, seed=2026, workers=1).to_dict()
    assert abs(summary["sides"]["a"]["win_rate"] - wins) < 4 * (wins * (1 - wins) / FIGHTS) ** 0.5
    assert abs(summary["segments"]["mean"] - length) < 4 * (spread / FIGHTS) ** 0.5


TECHNIQUES = {
    "storm": {"spell": True, "segments": 2, "range": "9 m", "radius": "3 m", "damage": "2d6"},
    "haste": {"target": "ally", "segments": 1, "radius": "3 m", "modifiers": {"speed": 35}},
    "curse": {
        "test": "T[BC+BI] diff.30", "segments": 1, "range": "12 m", "rounds": 2,
        "modifiers": {"speed": -70, "movement": -7}, "damage_each_round": "1d6",
    },
    "shock": {"test": "T[ES] diff.40", "segments": 1, "conditions": ["stunned"], "recharge": "1d3"},
}  # fmt: skip
ORDERS = (
    "flee if hp < 40%", "withdraw if threatened and hp < 60%", "impose presence if round = 1",
    "walk away and shoot if distance < 3", "step away if foe.attacking",
    "ready attack if round = 2",
)  # fmt: skip
MAP = ["A..,#...", ".*.,+.?B", "...,#-??", "C.%%...."]


def sheet_of(lot, side, may_be_late):
    names = [*TECHNIQUES, *content.table("percentile/techniques")]
    known = lot.sample(names, lot.randint(0, 3))
    sheet = {
        "side": side,
        "from": lot.choice(list(content.table("percentile/roster"))),
        "count": lot.randint(1, 2),
        "speed": lot.choice([20, 47, 50, 63, 240]),
        "movement": lot.choice([0, 5, 12, 14, 30]),
        "arrives": lot.choice([0, 5]) * may_be_late,
        "gear": lot.choice([[], [], ["torch"]]),
        "techniques": {name: lot.choice([1, "at will"]) for name in known},
    }
    if lot.random() < 0.5:
        uses = [lot.choice(["", "walk and "]) + name for name in known]
        sheet["tactics"] = [*lot.sample(ORDERS, 2), *uses, "attack", "approach"]
    return sheet


def scenario_of(number):
    lot = Random(number)
    sides = "ABC"[: lot.choice([2, 2, 3])]
    rulings = content.table("rulings")
    keys = [*content.table("percentile/rulings"), "effect_timing", "target_gone", "spoiled_spell"]
    field = {"distance": f"{lot.randint(1, 12)} squares", "escape": "30 m"}
    if mapped := lot.random() < 0.5:
        rows = [row if "C" in sides else row.replace("C", ".") for row in MAP]
        field = {"map": rows, "legend": {"%": "bog"}}
    return {
        "ruleset": "percentile",
        "rules": {"max_rounds": 6, **{key: lot.choice(rulings[key]["choices"]) for key in keys}},
        "field": {**field, "cost": lot.choice([1, 3])},
        "sides": {side: {"start": side} for side in sides if mapped},
        "techniques": TECHNIQUES,
        "fighters": {
            f"{side}{n}": sheet_of(lot, side, n > 0)
            for side in sides
            for n in range(lot.randint(1, 2))
        },
    }


def story(fight, number, play=clock.play, recording=True):
    fight.recording = recording
    play(fight, number)
    return fight.fingerprint(), fight.events


@pytest.mark.parametrize("number", range(300 if COMPILED else 20))
def test_generated_fights_agree_on_both_clocks_stand_alone_and_can_be_told(number):
    loaded = sim.load(scenario_of(number))
    stored = blueprint_of(sim.load(loaded.to_dict()))
    used, quiet = blueprint_of(loaded).build(5), blueprint_of(loaded).build(5)
    for fight in range(3):
        marks, events = story(used, fight)
        assert (marks, events) == story(stored.build(5), fight, simpy_clock.play)
        assert marks == story(quiet, fight, recording=False)[0]
        told = "\n".join(tell(event, "percentile") for event in events)
        assert not re.search(r"\b(d20|AC|DC)\b", told)


def test_the_roster_duels():
    names = list(content.table("percentile/roster"))
    for one, other in zip(names, names[1:] + names[:1], strict=True):
        assert sim.duel(one, other, ruleset="percentile", fights=5, seed=1).to_dict()["draws"] == 0


def test_the_shipped_scenario_is_a_contest():
    path = Path(__file__).parents[2] / "scenarios/percentile_patrol.toml"
    sides = sim.run(path, 2_000 if COMPILED else 40, seed=1, workers=1).to_dict()["sides"]
    assert all(0.15 < side["win_rate"] < 0.85 for side in sides.values())
