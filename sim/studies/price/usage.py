"""What `price` varies beyond the sheets: the actions, lines and mechanics that are in use."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sim.batch.chunks import CLOCKS
from sim.batch.lab import Lab
from sim.batch.outcomes import Outcome
from sim.loading.scenario import Scenario, blueprint_of
from sim.notation.text import fold
from sim.studies.phrases import path_name
from sim.studies.price.levers import Lever, Subject

# Recording is slow, so the actions in use are read from this many fights.
WATCHED = 200
# Of the time that a fighter usually spends on blows and spells.
LEAST_BUSY = 1 / 3
SURCHARGES = ("spell_damage", "spell_area", "spell_summon")
# For actions whose names in the table would not read well after "one segment off".
SHORT_NAMES = {
    "melee": "the swing",
    "melee_light": "the light swing",
    "natural": "the natural routine",
    "melee_against_unarmed": "the swing at the unarmed",
    "mounted_melee": "the mounted swing",
    "spell_damage": "spells that harm or heal",
    "spell_area": "area spells",
    "spell_summon": "summonings",
}
# The choice of a ruling that switches a mechanic off, and what to call the mechanic.
MECHANICS: dict[str, tuple[Any, str]] = {
    "opportunity_attacks": ("off", "opportunity attacks"),
    "guard_cap": (0, "critical defence"),
    "creature_cover": (False, "cover from creatures"),
    "defensive_casting": (False, "defensive casting"),
    "massive_damage": (False, "massive damage"),
    "concentration_test": (False, "concentration tests"),
    "situation_scale": (0, "modifiers for the situation"),
    "stances_count": (False, "modifiers for stances"),
}


def mechanic_levers(scenario: Scenario) -> Iterator[Lever]:
    blueprint = blueprint_of(scenario)
    for key, (off, name) in MECHANICS.items():
        if blueprint.ruleset.uses_ruling(key) and blueprint.spec.rules[key] != off:
            yield Lever(f"rules.{key}", "mechanic", f"without {name}", {f"rules.{key}": off})


def line_levers(subject: Subject, usual: Outcome) -> Iterator[tuple[Lever, bool]]:
    """Each line of a sheet's tactics, stated or default, left out; and whether it ever fired."""
    blueprint = blueprint_of(subject.scenario)
    texts, functions = blueprint.tactics[subject.name], blueprint.code.tactics.get(subject.name, {})
    lines = [functions.get(place, line) for place, line in enumerate(texts)]
    for place, line in enumerate(texts):
        rest = lines[:place] + lines[place + 1 :]
        lever = subject.lever("tactics", f'without "{line}"', rest, "tactic")
        fired = usual.sums.counts[subject.name, f"line {place}"].total > 0
        yield replace(lever, path=f"{lever.path}.{place}"), fired


def is_essential(lever: Lever, usual: Outcome, without: Outcome) -> bool:
    """Whether it is a line without which its fighter hardly fights. That is no price."""

    def busy(outcome: Outcome) -> float:
        attacking, casting, standing = (
            outcome.sums.counts[str(lever.fighter), key].total
            for key in ("attacking", "casting", "segments_standing")
        )
        return (attacking + casting) / max(standing, 1)

    return lever.kind == "tactic" and busy(without) < LEAST_BUSY * busy(usual)


def segment_levers(lab: Lab, fights: int) -> Iterator[Lever]:
    """A segment off each action that anyone declares; one more if it has only one."""
    keys = lab.scenario.to_dict()
    found: dict[tuple[str, int, str], set[str]] = {}
    for sheet, side, action, subject in declarations(lab, min(fights, WATCHED)):
        for timing in timings_of(lab.scenario, keys, sheet, action, subject):
            found.setdefault(timing, set()).add(side)
    for (path, segments, name), sides in sorted(found.items()):
        # With no segment at all it would be another kind of action; a surcharge can go, though.
        shorter = segments > 1 or path.removeprefix("durations.") in SURCHARGES
        label = f"one segment {'off' if shorter else 'more on'} {name}"
        used_by = tuple(side for side in lab.scenario.sides if side in sides)
        if segments:
            yield Lever(
                path, "segment", label, {path: segments + (-1 if shorter else 1)}, used_by=used_by
            )


def declarations(lab: Lab, fights: int) -> set[tuple[str, str, str, str]]:
    """Each sheet and its side, with an action that it declared and the spell or weapon used."""
    fight = blueprint_of(lab.scenario).build(lab.seed)
    fight.recording = True
    owners = {own.name: (own.sheet.name, own.side.name) for own in fight.fighters}
    found = set()
    for number in range(fights):
        CLOCKS[lab.settings.clock](fight, number)
        found |= {
            (*owners[str(event["actor"])], str(event["action"]), str(event.get("with", "")))
            for event in fight.events
            if event["type"] == "declare"
        }
    return found


def timings_of(
    scenario: Scenario, keys: dict[str, Any], sheet: str, action: str, subject: str
) -> list[tuple[str, int, str]]:
    """The paths that set an action's time, each with its segments and a name."""
    tables = {key: keys.get(key, {}) for key in ("actions", "techniques", "spells")}
    tables[f"fighters.{sheet}.attacks"] = keys["fighters"].get(sheet, {}).get("attacks", {})
    own = [
        (f"{table}.{name}.segments", entry["segments"], name)
        for table, entries in tables.items()
        for name, entry in entries.items()
        if fold(name) in (fold(action), fold(subject)) and "segments" in entry
    ]
    is_spell = "spells" in keys and action.startswith("spell_") and action[6].isdecimal()
    rows = [action, *SURCHARGES] if is_spell else [action]
    return own or [
        (f"durations.{row}", keys["durations"][row], action_name(row))
        for row in rows
        if row in keys["durations"] and blueprint_of(scenario).ruleset.uses_duration(row)
    ]


def action_name(action: str) -> str:
    return SHORT_NAMES.get(action) or path_name(f"durations.{action}")
