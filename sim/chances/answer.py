"""What every question of odds is answered with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

Exact = Fraction | int
# A longer fraction helps nobody, and Python refuses to print the very longest.
LONGEST_FRACTION = 10**500


@dataclass(frozen=True)
class Figure:
    key: str
    label: str
    # None for the time of something that never happens.
    value: Exact | list[int] | None
    is_chance: bool = False


def chance(key: str, label: str, value: Exact) -> Figure:
    return Figure(key, label, value, is_chance=True)


@dataclass(frozen=True)
class Distribution:
    """Numbers in rising order, or named outcomes. A float is an exact ratio, rounded once."""

    measure: str
    chances: Mapping[Any, Exact | float]
    # The outcomes from this one up are successes.
    succeeds_from: int | None = None
    # What the chances leave out, if they do not add up to 1.
    rest: str = ""


@dataclass(frozen=True)
class Table:
    """Figures to set side by side. Every row has the same keys."""

    title: str
    rows: Sequence[Sequence[Figure]]
    # What each row is about, under this key, when that is a word.
    key: str = ""
    names: Sequence[str] = ()


@dataclass(frozen=True)
class Answer:
    """The first figure is the one that was asked for."""

    figures: list[Figure]
    distribution: Distribution
    notes: list[str] = field(default_factory=list)
    table: Table | None = None

    def to_dict(self) -> dict[str, Any]:
        chances = self.distribution.chances
        return {
            **values_of(self.figures),
            "exact": {
                figure.key: str(figure.value)
                for figure in self.figures
                if isinstance(figure.value, Exact) and figure.value.denominator < LONGEST_FRACTION
            },
            "measure": self.distribution.measure,
            "distribution": [{"outcome": key, "chance": float(chances[key])} for key in chances],
            "table": rows_of(self.table) if self.table else [],
            "notes": list(self.notes),
        }


def values_of(figures: Sequence[Figure]) -> dict[str, Any]:
    return {
        own.key: float(own.value) if isinstance(own.value, Fraction) else own.value
        for own in figures
    }


def rows_of(table: Table) -> list[dict[str, Any]]:
    rows = [values_of(row) for row in table.rows]
    if not table.key:
        return rows
    return [{table.key: name, **row} for name, row in zip(table.names, rows, strict=True)]


def mean_of(chances: Mapping[int, Fraction]) -> Fraction:
    """Given that one of these outcomes comes up."""
    weighted = sum((outcome * share for outcome, share in chances.items()), Fraction(0))
    return weighted / sum(chances.values())


def in_order(chances: Mapping[int, Fraction]) -> dict[int, Fraction]:
    return {outcome: chances[outcome] for outcome in sorted(chances) if chances[outcome]}


def pass_or_fail(passes: Fraction, success: str, failure: str) -> Distribution:
    return Distribution("how it ends", {success: passes, failure: 1 - passes})
