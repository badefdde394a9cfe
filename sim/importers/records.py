"""A creature as found in a file. Its cells are gathered only when it is asked for."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field

from sim.errors import InputError
from sim.importers.entry import Entry
from sim.importers.headers import Column

Values = list[tuple[Column, str]]
# Stands for a formula that has no value.
UNCALCULATED = "=?"
# Zero-width spaces, soft hyphens and byte-order marks.
UNSEEN = dict.fromkeys((0x200B, 0x2060, 0xAD, 0xFEFF))


@dataclass
class Record:
    name: str
    # Such as "line 12".
    place: str
    # Raises InputError if the row is broken.
    values: Callable[[], Values]
    # The file's, if its headers settle it.
    language: str = ""


@dataclass
class Found(Entry):
    """An entry, and the rest of its row."""

    # Cells under headers that are not understood.
    unread: dict[str, str] = field(default_factory=dict)
    # Headers of cells that have no bearing on a fight.
    ignored: list[str] = field(default_factory=list)


def broken(name: str, place: str, problem: str) -> Record:
    def refuse() -> Values:
        raise InputError(problem)

    return Record(name, place, refuse)


def tidy(cell: str) -> str:
    """On one line, and without what spreadsheets add to keep a text from being a formula."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.translate(UNSEEN))
    cell = " ".join(cell.strip("\0").split())
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if cell[:1] == "'" and cell[1:2] in "+-=@0123456789" else cell
