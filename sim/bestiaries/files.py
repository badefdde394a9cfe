"""Opening a bestiary of any kind, and giving each of its creatures a name of its own."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from sim.bestiaries import delimited, limits, nested
from sim.bestiaries.entry import Entry
from sim.bestiaries.gathering import gather
from sim.bestiaries.names import spelling
from sim.bestiaries.records import Found, Record, tidy
from sim.bestiaries.sheets import read_sheet
from sim.errors import InputError, located
from sim.limits import BESTIARY_BYTES
from sim.textfile import read_text

LONGEST_LABEL = 30


@dataclass
class Listed:
    """A record of a file, under the name that finds it and no other."""

    record: Record
    file: Path
    name: str

    def entry(self) -> Found:
        return gather(self.record, self.name, f"{self.file}, {self.record.place}")


def read_entries(path: Path) -> list[Entry]:
    """Those of a file's rows that are not broken."""
    entries: list[Entry] = []
    for listed in read_files([path]):
        with suppress(InputError):
            entries.append(listed.entry())
    return entries


def read_files(paths: list[Path]) -> list[Listed]:
    return told_apart([listed for path in paths for listed in read_file(path)], len(paths) > 1)


def read_file(path: Path) -> list[Listed]:
    with located(file=str(path)):
        records = list(islice(records_in(path), limits.ROWS + 1))
        if len(records) > limits.ROWS:
            raise InputError(f"this is over the limit of {limits.ROWS:,} creatures. Split it.")
    return [Listed(record, path, record.name) for record in records]


def records_in(path: Path) -> Iterable[Record]:
    text = read_text(path, BESTIARY_BYTES)
    if path.suffix.lower() in (".yml", ".yaml"):
        return nested.read_yaml(text)
    if path.suffix.lower() == ".json":
        return nested.read_json(text)
    lines = text.split("\n")
    return read_sheet(delimited.read_rows(lines, delimited.delimiter_of(lines)[0]))


def told_apart(creatures: list[Listed], by_file: bool) -> list[Listed]:
    """Those that share a name get their form, book or file after it, and a number if need be."""
    shared = Counter(spelling(listed.name) for listed in creatures)
    taken = set(shared)
    numbers: Counter[str] = Counter()
    for listed in creatures:
        name = listed.name
        if name and shared[spelling(name)] > 1:
            label = (listed.file.stem if by_file else label_of(listed.record))[:LONGEST_LABEL]
            stem = spelling(f"{name} {label}")
            while spelling(listed.name) in taken:
                numbers[stem] += 1
                number = "" if label and numbers[stem] == 1 else numbers[stem]
                listed.name = f"{name} ({f'{label} {number}'.strip()})"
            taken.add(spelling(listed.name))
    return creatures


def label_of(record: Record) -> str:
    with suppress(InputError):
        cells = {column.field: value for column, value in record.values()}
        return tidy(cells.get("form", "")) or tidy(cells.get("source", ""))
    return ""
