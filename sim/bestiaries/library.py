"""Finding a creature by name, in a bestiary file or else in the starter roster."""

from collections.abc import Iterable
from copy import deepcopy
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from sim import data
from sim.bestiaries import psrd
from sim.errors import InputError, quoted
from sim.notation.text import words_of

MOST_CANDIDATES = 8


class Library:
    def __init__(self, bestiary: Path | None = None, roster: str = "roster") -> None:
        self.roster = data.table(roster)
        self.bestiary = bestiary
        self.takes_bestiaries = roster == "roster"
        self.rows = psrd.read_rows(bestiary) if bestiary else []

    def find(self, name: str) -> tuple[str, dict[str, Any]]:
        """The name that finds only this creature, and its sheet as scenario keys."""
        rows = self.matching_rows(name)
        if len(rows) > 1:
            labels = ", ".join(quoted(row.full_name) for row in rows)
            raise InputError(f"the bestiary has several of {quoted(name)}. Name one: {labels}.")
        if rows:
            (row,) = rows
            unique = len(self.matching_rows(row.name)) == 1
            return row.name if unique else row.full_name, psrd.read_sheet(row)
        for known, sheet in self.roster.items():
            if same_words(known, name):
                return known, self.from_roster(sheet)
        raise InputError(f"there is no creature {quoted(name)}. {self.candidates(name)}")

    def from_roster(self, sheet: dict[str, Any]) -> dict[str, Any]:
        if self.bestiary is None:
            return deepcopy(sheet)
        note = f"it is not in {self.bestiary.name}, so the starter roster's sheet is used"
        return {**deepcopy(sheet), "not_simulated": [note]}

    def matching_rows(self, name: str) -> list[psrd.StatRow]:
        """Exact names; else "Dire Wolves" for "Wolf, Dire"; else "Gorilla" for "Ape, Gorilla"."""
        folded = name.strip().casefold()
        return (
            [row for row in self.rows if folded in (row.name.casefold(), row.full_name.casefold())]
            or [row for row in self.rows if same_words(row.name, name)]
            or [row for row in self.rows if same_words(row.name.rpartition(",")[2], name)]
        )

    def candidates(self, name: str) -> str:
        roster = list(self.roster)
        close = closest(name, [*(row.name for row in self.rows), *roster])
        if close:
            return f"Did you mean {' or '.join(map(quoted, close))}?"
        if not self.takes_bestiaries:
            return f"Use one of the starter roster: {', '.join(roster)}."
        elsewhere = f"one from {self.bestiary}" if self.bestiary else "give a bestiary file"
        return f"Use one of the starter roster ({', '.join(roster)}), or {elsewhere}."


def same_words(one: str, other: str) -> bool:
    return bool(words_of(one)) and sorted(words_of(one)) == sorted(words_of(other))


def closest(name: str, known: Iterable[str]) -> list[str]:
    by_folded = {other.casefold(): other for other in known}
    alike = get_close_matches(name.casefold(), by_folded, n=3, cutoff=0.7)
    words = set(words_of(name))
    containing = [other for other in by_folded if words and words <= set(words_of(other))]
    return [by_folded[other] for other in dict.fromkeys(alike + containing)][:MOST_CANDIDATES]
