"""Caveats: the few things that change how a headline must be read."""

import re
from collections.abc import Collection, Mapping
from textwrap import shorten
from typing import Any

from sim.notation.gaps import is_gap
from sim.notation.text import joined
from sim.render.wording import abilities_in, counted, figure_with_interval

MOST_FIGHTERS = 4
MOST_GAPS = 3
GAP_LETTERS = 70
WORRYING_DRAWS = 0.05
NOBODY = "which nobody wins within rules.max_rounds"
# Of the notes on no fighter, those that say that something which was asked for did nothing.
IDLE = re.compile(r"^(?:rules|durations|abilities)\.|^--vary|^wins_by |^arrives |there is no map")
# What a study adds to a note that holds for only some of its variants.
QUALIFIER = re.compile(r" \((?:before|after|at [\d,]+ of the points)\)$")


def gaps_among(notes: list[str], fighters: Collection[str]) -> list[str]:
    """A line for each fighter that lacks something which could matter, its spells first."""
    gaps: dict[str, list[str]] = {}
    idle = []
    for note in notes:
        owner, gap = owner_and_gap(note, fighters)
        if owner and is_gap(QUALIFIER.sub("", gap)):
            gaps.setdefault(owner, []).append(gap)
        elif not owner and IDLE.search(note):
            idle.append(f"{note.rstrip('.')}.")
    ranked = sorted(gaps.items(), key=lambda own: (-any(map(is_of_spells, own[1])), -len(own[1])))
    lines = [f"Not simulated, for {owner}: {listed(own)}." for owner, own in ranked[:MOST_FIGHTERS]]
    if rest := len(ranked) - len(lines):
        lines.append(f"So are some attacks or powers of {counted(rest, 'other fighter')}.")
    return lines + idle[:MOST_GAPS]


def owner_and_gap(note: str, fighters: Collection[str]) -> tuple[str, str]:
    """A name may itself hold a colon, and `verify` puts a file's name before it."""
    parts = note.split(": ")
    for first in range(len(parts) - 1):
        for stop in range(len(parts) - 1, first, -1):
            if (owner := ": ".join(parts[first:stop])) in fighters:
                return owner, ": ".join(parts[stop:])
    return "", note


def is_of_spells(gap: str) -> bool:
    return gap.startswith("its spells")


def listed(gaps: list[str]) -> str:
    briefs = [
        "its spells" if is_of_spells(gap) else shorten(gap, GAP_LETTERS, placeholder="…")
        for gap in sorted(gaps, key=lambda gap: not is_of_spells(gap))
    ]
    more = [f"and {len(briefs) - MOST_GAPS} more"] * (len(briefs) > MOST_GAPS)
    return "; ".join(briefs[:MOST_GAPS] + more)


def of_draws(draws: Mapping[str, Any]) -> list[str]:
    """From a `rate`, with its `low` and `high`."""
    if draws["rate"] <= WORRYING_DRAWS:
        return []
    share = figure_with_interval(draws["rate"], draws["low"], draws["high"], percent=True)
    return [f"{share} of the fights are draws, {NOBODY}."]


def of_draws_changed(draws: Mapping[str, Any]) -> list[str]:
    """From their rates `before` and `after` a change."""
    if max(draws["before"], draws["after"]) <= WORRYING_DRAWS:
        return []
    rates = f"{draws['before']:.1%} before and {draws['after']:.1%} after"
    return [f"Many fights are draws, {NOBODY}: {rates}."]


def of_worst_draws(rates: list[float], noun: str) -> list[str]:
    """From their rates at each of a study's points or duels."""
    many = [rate for rate in rates if rate > WORRYING_DRAWS]
    where = f"{len(many):,} of {counted(len(rates), noun)}"
    return [f"In {where}, many fights are draws, {NOBODY}: up to {max(many):.0%}."] if many else []


def untouched(changes: list[str], fights: int) -> list[str]:
    """Of changes after which the same dice gave the very same fights."""
    if not changes:
        return []
    return [
        f"Changing {joined(changes, 'or')} touched none of {counted(fights, 'fight')}. Nothing "
        "here uses it, so this says nothing of what it does where it is used."
    ]


def never_fired(summary: dict[str, Any], own: Collection[str]) -> list[str]:
    """Of the abilities that the scenario itself defines, those that no fighter ever had work."""
    uses: dict[str, float] = {}
    for _, ability, figures in abilities_in(summary):
        uses[ability.lower()] = uses.get(ability.lower(), 0) + figures["uses"]["mean"]
    idle = [name for name in own if uses.get(name.lower()) == 0]
    if not idle:
        return []
    shown = idle[:MOST_GAPS] + [f"{len(idle) - MOST_GAPS} more"] * (len(idle) > MOST_GAPS)
    what = "The ability" if len(idle) == 1 else "The abilities"
    return [f"{what} {joined(shown)} never fired, in {counted(summary['fights'], 'fight')}."]
