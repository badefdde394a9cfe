"""Opening a bestiary of any kind, and giving each of its creatures a name of its own."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from sim.errors import InputError, located
from sim.importers import collections, delimited, limits, nested
from sim.importers.blocks import read_blocks
from sim.importers.entry import Entry
from sim.importers.gathering import gather
from sim.importers.names import spelling
from sim.importers.records import Found, Record, broken, tidy
from sim.importers.sheets import read_sheet
from sim.limits import BESTIARY_BYTES, NAME_LENGTH
from sim.textfile import SHEET_ENCODINGS, read_text

KINDS = (
    "A bestiary is a sheet (CSV, TSV or xlsx) with columns for at least Name, HP and AC (or Nom, "
    "PV and CA), a YAML or JSON list with such keys, a text file of stat blocks, a Hero Lab "
    "portfolio, Combat Manager's XML, or Obsidian notes."
)
OTHER_KINDS = (
    ".xls",
    ".xlsb",
    ".ods",
    ".numbers",
    ".pdf",
    ".doc",
    ".docx",
    ".rtf",
    ".toml",
    ".html",
)
LONGEST_LABEL = 30


@dataclass
class Listed:
    """A record of a file, under the name that finds it and no other."""

    record: Record
    file: Path
    name: str

    def entry(self) -> Found:
        entry = gather(self.record, self.name, f"{self.file}, {self.record.place}")
        if not self.name:
            raise InputError("it has no name. Give it one.")
        if len(self.name) > NAME_LENGTH:
            raise InputError(f"its name is over the limit of {NAME_LENGTH} characters. Shorten it.")
        return entry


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
        if not records:
            raise InputError(f"no creature was found in it. {KINDS}")
        if not any(record.name for record in records):
            raise InputError(f"no creature in it has a name. {KINDS}", records[0].place)
    return [Listed(record, path, record.name[: NAME_LENGTH + 1]) for record in records]


def records_in(path: Path) -> Iterable[Record]:
    suffix = path.suffix.lower()
    if path.is_dir():
        return collections.read_vault(path)
    if suffix == ".por" and path.is_file():
        return collections.read_portfolio(path)
    if suffix in OTHER_KINDS:
        raise InputError(f"{suffix} files cannot be read. {KINDS}")
    if suffix in (".xlsx", ".xlsm") and path.is_file():
        return records_of_workbook(path)
    return records_of_file(read_text(path, BESTIARY_BYTES, SHEET_ENCODINGS), suffix)


def records_of_file(text: str, suffix: str) -> Iterable[Record]:
    if text.count("\n") > limits.LINES:
        raise InputError(f"this is over the limit of {limits.LINES:,} lines. Split it.")
    if collections.STAT_BLOCK.search(text):
        return collections.read_note(text, "its stat block")
    if suffix == ".xml":
        return collections.read_combat_manager(text)
    text = collections.without_player_notes(text)
    if "```" in text:
        # Copied from a chat or a README.
        text = re.sub(r"(?m)^```\w*$", "", text)
    if suffix in (".yml", ".yaml"):
        return nested.read_yaml(text.replace("\xa0", " "))
    if suffix == ".json":
        return nested.read_json(text)
    return records_of_text(text.split("\n"), is_sheet=suffix in (".csv", ".tsv"))


def records_of_text(lines: list[str], is_sheet: bool) -> Iterable[Record]:
    """A text file may hold a sheet or stat blocks, whatever its name."""
    delimiter, fields = delimited.delimiter_of(lines)
    sheet_error = None
    if fields > 1 or is_sheet:
        try:
            return list(read_sheet(delimited.read_rows(lines, delimiter)))
        except InputError as error:
            if fields > 1 and is_sheet:
                raise
            sheet_error = error
    records = list(islice(read_blocks(lines), limits.ROWS + 1))
    if sheet_error and not records:
        raise sheet_error
    return records


def records_of_workbook(path: Path) -> Iterator[Record]:
    """Those of every worksheet that has the columns. The others are named among the skipped."""
    from sim.importers.workbook import read_workbook

    passed_over, read = [], False
    for name, rows in read_workbook(path):
        try:
            with located(name):
                yield from read_sheet(rows) if rows else ()
            read = read or bool(rows)
        except InputError as error:
            passed_over.append(error)
    if passed_over and not read:
        raise max(passed_over, key=lambda error: ", row " in error.place)
    yield from (broken("", error.place, error.problem) for error in passed_over)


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
