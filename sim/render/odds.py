"""Exact odds as tables, with their outcomes gathered into few enough rows."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from sim.chances.answer import Answer, Distribution, Exact, Figure, Table
from sim.chances.inputs import Given, Trial
from sim.render.document import Block, Document, heading, labelled, table, text

MOST_ROWS = 24
BAR_LENGTH = 25
LONGEST_DENOMINATOR = 10**6
# In a long distribution, tails as thin as this are not told one outcome at a time.
THIN_TAIL = 0.0005
# Rounding each chance to a float leaves less than this unaccounted for.
ROUNDING = 1e-9


def percent(chance: Exact | float) -> str:
    """Nothing is rounded to impossible, or to certain."""
    if 0 < chance < 0.0001:
        return "<0.01%"
    if 0.9999 < chance < 1:
        return ">99.99%"
    return f"{decimal(100 * chance)}%"


def decimal(value: Exact | float) -> str:
    if abs(float(value)) >= 10**15 or 0 < abs(float(value)) < 0.01:
        return f"{float(value):.3g}"
    return f"{float(value):,.2f}".rstrip("0").rstrip(".")


def value_of(figure: Figure) -> str:
    if figure.value is None:
        return "-"
    if isinstance(figure.value, list):
        return ", ".join(map(str, figure.value))
    return percent(figure.value) if figure.is_chance else decimal(figure.value)


def with_fraction(figure: Figure) -> str:
    value = figure.value
    short = isinstance(value, Fraction) and 1 < value.denominator <= LONGEST_DENOMINATOR
    return f"{value_of(figure)}  ({value})" if short and figure.is_chance else value_of(figure)


def headline(trial: Trial, answer: Answer) -> str:
    return f"{trial.name}: {answer.figures[0].label} {value_of(answer.figures[0])}"


def written(value: object) -> str:
    """An input, as `--with` takes it."""
    return "-" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def describe_odds(trial: Trial, given: Given, answer: Answer) -> Document:
    parts: list[Block] = [
        labelled((figure.label, with_fraction(figure)) for figure in answer.figures),
        *(text(note, "aside") for note in answer.notes),
        heading("Distribution", answer.distribution.measure),
        render_distribution(answer.distribution),
    ]
    if answer.table:
        parts += [heading(answer.table.title), render_table(answer.table)]
    if trial.inputs:
        rows = [
            (own.name, written(own.default), as_given(given, own.name), own.meaning)
            for own in trial.inputs
        ]
        parts += [
            heading("Inputs", "--with NAME=VALUE"),
            table(("name", "default", "given", "meaning"), rows),
        ]
    return Document(f"{trial.name}  {trial.summary}", body=parts)


def as_given(given: Given, name: str) -> str:
    return written(given.written[name]) if name in given.written else ""


def render_table(figures: Table) -> Block:
    columns = [figure.label for figure in figures.rows[0]]
    rows = [[value_of(figure) for figure in row] for row in figures.rows]
    if not figures.key:
        return table(columns, rows, range(len(columns)))
    named = [[name, *row] for name, row in zip(figures.names, rows, strict=True)]
    return table([figures.key, *columns], named, range(1, len(columns) + 1))


def render_questions(listed: dict[str, Any]) -> list[Block]:
    return [
        text("Exact odds. Ask for a roll in quotes, or for a trial by its name."),
        heading("Rolls", 'segsim odds "2d6+3"'),
        labelled(listed["rolls"].items()),
        heading("Trials", "segsim odds climb --with bonus=8 --with surface=ledges"),
        labelled((name, trial["summary"]) for name, trial in listed["trials"].items()),
        text("\nEach answer ends with its inputs and their defaults."),
    ]


class Band(NamedTuple):
    """Some neighbouring outcomes."""

    label: str
    chance: float
    succeeds: bool = True


def is_numeric(distribution: Distribution) -> bool:
    return isinstance(next(iter(distribution.chances)), int)


def rest_of(distribution: Distribution) -> list[Band]:
    left = 1 - math.fsum(distribution.chances.values())
    return [Band(distribution.rest, left, False)] if distribution.rest and left > ROUNDING else []


def succeeds(distribution: Distribution, outcome: int) -> bool:
    return distribution.succeeds_from is None or outcome >= distribution.succeeds_from


def spacing_of(outcomes: Sequence[int]) -> int:
    return math.gcd(*(after - before for before, after in pairwise(outcomes))) or 1


def bulk_of(distribution: Distribution) -> tuple[int, int]:
    """The lowest and highest outcomes outside the thin tails."""
    outcomes = list(distribution.chances)
    sums = list(accumulate(map(float, distribution.chances.values())))
    thin = THIN_TAIL * sums[-1]
    low = next(own for own, so_far in zip(outcomes, sums, strict=True) if so_far > thin)
    high = next(
        own for own, so_far in zip(outcomes, sums, strict=True) if so_far >= sums[-1] - thin
    )
    return low, high


def gathered(distribution: Distribution) -> list[list[int]]:
    """The outcomes, in few enough runs to print. No run mixes successes with failures."""
    outcomes = list(distribution.chances)
    if len(outcomes) <= MOST_ROWS + 6:
        return [[outcome] for outcome in outcomes]
    (low, high), spacing = bulk_of(distribution), spacing_of(outcomes)
    widths = (spacing * digit * 10**power for power in range(20) for digit in (1, 2, 5))
    width = next(own for own in widths if (high - low) // own < MOST_ROWS)
    origin = outcomes[0] if distribution.succeeds_from is None else distribution.succeeds_from
    runs: dict[tuple[int, bool], list[int]] = {}
    for outcome in outcomes:
        place = (min(max(outcome, low), high) - origin) // width
        runs.setdefault((place, succeeds(distribution, outcome)), []).append(outcome)
    return list(runs.values())


def bands_of(distribution: Distribution) -> list[Band]:
    chances = distribution.chances
    if not is_numeric(distribution):
        return [Band(name, float(share)) for name, share in chances.items()]
    return [
        Band(
            f"{run[0]:,}" if len(run) == 1 else f"{run[0]:,} to {run[-1]:,}",
            # Each of these outcomes can happen, though a float may be too coarse to say so.
            max(math.fsum(chances[outcome] for outcome in run), math.ulp(0)),
            succeeds(distribution, run[0]),
        )
        for run in gathered(distribution)
    ]


def running_totals(bands: list[Band], upwards: bool) -> list[str]:
    """The last is certain, and no other is."""
    shares = [band.chance for band in (bands if upwards else bands[::-1])]
    sums = [percent(min(total, 1 - ROUNDING)) for total in accumulate(shares[:-1])] + ["100%"]
    return sums if upwards else sums[::-1]


def render_distribution(distribution: Distribution) -> Block:
    bands = bands_of(distribution) + rest_of(distribution)
    tallest = max(band.chance for band in bands)
    columns = {
        "outcome": [band.label for band in bands],
        "chance": [percent(band.chance) for band in bands],
    }
    if is_numeric(distribution):
        upwards = bool(distribution.rest)
        columns["this or less" if upwards else "this or more"] = running_totals(bands, upwards)
    bars = [
        text(("█" if band.succeeds else "░") * round(BAR_LENGTH * band.chance / tallest), "bar")
        for band in bands
    ]
    numeric = range(0 if is_numeric(distribution) else 1, len(columns))
    return table([*columns, ""], zip(*columns.values(), bars, strict=True), numeric)
