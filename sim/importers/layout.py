"""What a sheet's header says of the rows under it."""

from collections import Counter
from dataclasses import replace
from itertools import chain, zip_longest

from sim.errors import InputError, quoted
from sim.importers import limits
from sim.importers.headers import (
    IGNORED,
    LISTS,
    NUMBERED,
    Column,
    column_of,
    language_of,
    words_in,
)
from sim.importers.records import Values, tidy

# Hit dice may stand for the hit points.
NEEDED = {"name": ("name",), "hp": ("hp", "hd"), "ac": ("ac",)}
WANTED = "A sheet needs a row of headers with at least Name, HP and AC (or Nom, PV and CA)."
TOO_WIDE = f"there are more columns than the limit of {limits.COLUMNS}. Remove some."
# The d20pfsrd sheet has these, most of them 0 or 1, beside its speeds. Elsewhere they may matter.
FLAGS = ("fly", "climb", "swim", "burrow", "speed_land", "mr")
FOR_RANGED = {
    "attack_bonus": "ranged_bonus",
    "damage": "ranged_damage",
    "critical": "ranged_critical",
}


class Layout:
    def __init__(self, headers: list[str]) -> None:
        if any(headers[limits.COLUMNS :]):
            raise InputError(TOO_WIDE)
        columns = [column_of(tidy(header)) for header in headers[: limits.COLUMNS]]
        columns = with_attacks_placed(without_flags(with_corner(columns)))
        check_columns(columns)
        self.columns = [
            column if column.header else Column(f"column {number}")
            for number, column in enumerate(columns, start=1)
        ]
        self.language = language_of(columns)
        names = [place for place, column in enumerate(columns) if column.field == "name"]
        self.named_at = min(names, key=lambda place: columns[place].gives_way)

    def only_adds(self, cells: list[str]) -> bool:
        """Whether a row holds more attacks or abilities of the creature above, and no figures."""
        fields = {column.field for column, cell in self.values(cells) if tidy(cell)} - {"name"}
        return bool(fields - {""}) and fields <= {*NUMBERED, *LISTS, IGNORED, ""}

    def values(self, cells: list[str]) -> Values:
        width = len(self.columns)
        values = list(zip(self.columns, chain(cells, [""] * width), strict=False))
        beyond = enumerate(cells[width:], start=width + 1)
        return values + [(Column(f"column {number}"), cell) for number, cell in beyond if cell]


def stacked(upper: list[str], lower: list[str]) -> list[str]:
    """Two rows of headers as one: "Saves" over "Fort", or "Speed" over "(m)"."""

    def one(above: str, below: str) -> str:
        both = f"{above} {below}".strip()
        meant = [both, below] if column_of(below).field else [both, above]
        return next((header for header in meant if column_of(header).field), both)

    return [one(*pair) for pair in zip_longest(upper, lower, fillvalue="")]


def with_corner(columns: list[Column]) -> list[Column]:
    """A table's corner is often blank: above its names, or above the numbers of its rows."""
    first = next((place for place, column in enumerate(columns) if column.header), 0)
    if not first:
        return columns
    named = any(column.field == "name" for column in columns)
    corner = Column(f"column {first}", IGNORED if named else "name")
    return [*columns[: first - 1], corner, *columns[first:]]


def without_flags(columns: list[Column]) -> list[Column]:
    if not any(column.header.lower() == "speed_land" for column in columns):
        return columns
    return [replace(own, field=IGNORED) if own.header.lower() in FLAGS else own for own in columns]


def with_attacks_placed(columns: list[Column]) -> list[Column]:
    """In "Melee, Damage, Ranged, Damage", each Damage belongs to the attack before it."""
    placed: list[Column] = []
    seen: Counter[tuple[str, ...]] = Counter()
    fields = {column.field for column in columns}
    only_ranged, after_ranged = "ranged" in fields and "melee" not in fields, False
    for column in columns:
        words = [word for word in words_in(column.header) if not word.isdecimal()]
        repeats = seen[column.field, *words]
        if column.field in ("melee", "ranged"):
            after_ranged = column.field == "ranged"
        if column.field in FOR_RANGED and (only_ranged or (after_ranged and repeats)):
            column = replace(column, field=FOR_RANGED[column.field])
        if column.field in NUMBERED:
            seen[column.field, *words] += 1
            column = replace(column, number=max(column.number, seen[column.field, *words]))
        placed.append(column)
    return placed


def missing_from(columns: list[Column]) -> list[str]:
    fields = {column.field for column in columns}
    return [name for name, any_of in NEEDED.items() if not fields & set(any_of)]


def check_columns(columns: list[Column]) -> None:
    if missing := missing_from(columns):
        unknown = [quoted(own.header) for own in columns if own.header and not own.field]
        listed = f" These are not understood: {', '.join(unknown[:12])}." * bool(unknown)
        raise InputError(f"there is no column for {' or '.join(missing)}. {WANTED}{listed}")
