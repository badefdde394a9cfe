"""The worksheets of an xlsx file, as rows of the texts that their cells show."""

import io
import re
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import to_excel

from sim.errors import InputError
from sim.importers import limits
from sim.importers.layout import TOO_WIDE
from sim.importers.records import UNCALCULATED
from sim.importers.sheets import Row, Tally
from sim.limits import BESTIARY_BYTES
from sim.notation.distance import parse_distance
from sim.textfile import read_bytes

DAMAGED = "this is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV."
LAST_ROW = 2**20
# openpyxl tells of neither when it streams a worksheet.
MERGED = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3})(\d{1,9}):[A-Z]{1,3}(\d{1,9})["']""")
NO_VALUE = re.compile(
    rb'c r="([A-Z]{1,3})(\d{1,9})"(?![^>]*t="str")[^>]*>'
    rb"<f[^>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>"
)
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def read_workbook(path: Path) -> list[tuple[str, list[Row]]]:
    """Each worksheet that is not hidden, by its name."""
    content = io.BytesIO(read_bytes(path, BESTIARY_BYTES))
    try:
        check_parts(ZipFile(content))
        with warnings.catch_warnings(action="ignore"):
            return list(worksheets(ExcelReader(content, True, data_only=True, keep_links=False)))
    except InputError:
        raise
    except Exception:
        # A damaged part can make zipfile or openpyxl raise nearly anything.
        raise InputError(DAMAGED) from None


def check_parts(archive: ZipFile) -> None:
    """What could fill the memory before openpyxl gave its first row."""
    parts = [own for own in archive.infolist() if own.filename.endswith((".xml", ".rels"))]
    if sum(own.file_size for own in archive.infolist()) > limits.UNZIPPED_BYTES:
        problem = f"unzipped, it is over the limit of {limits.UNZIPPED_BYTES:,} bytes. Split it."
        raise InputError(problem)
    for xml in map(archive.read, parts):
        # A document type can define entities that swell without end, and UTF-16 can hide one.
        if b"<!DOCTYPE" in xml.replace(b"\0", b""):
            raise InputError(DAMAGED)
        if b"sheetData" in xml:
            if max(map(len, xml.split(b"row>"))) > limits.ROW_XML_BYTES:
                raise InputError(f"a row is over the limit of {limits.ROW_XML_BYTES:,} bytes.")
        elif xml.count(b"<") + xml.count(b"=") > limits.XML_TAGS:
            raise InputError(f"a part is over the limit of {limits.XML_TAGS:,} tags. Split it.")


def worksheets(reader: Any) -> Iterator[tuple[str, list[Row]]]:
    reader.read()
    if len(reader.wb.worksheets) > limits.WORKSHEETS:
        raise InputError(f"it is over the limit of {limits.WORKSHEETS:,} sheets. Split it.")
    parts, tally = {own.name: link.target for own, link in reader.parser.find_sheets()}, Tally()
    for sheet in (own for own in reader.wb.worksheets if own.sheet_state == "visible"):
        rows, name = rows_of(sheet, tally), sheet.title[:40]
        xml = reader.archive.read(parts[sheet.title])
        for letters, number in NO_VALUE.findall(xml):
            put(rows.setdefault(int(number), []), letters, UNCALCULATED)
        fill_merged(rows, xml, tally)
        yield name, [Row(f"{name}, row {number}", rows[number]) for number in sorted(rows)]


def rows_of(sheet: Any, tally: Tally) -> dict[int, list[str]]:
    """Those that hold anything, by number."""
    rows = {}
    sheet.reset_dimensions()
    for number, cells in enumerate(islice(sheet.iter_rows(), LAST_ROW), 1):
        texts = [shown(cell) for cell in cells]
        while texts and not texts[-1]:
            texts.pop()
        if len(texts) > limits.COLUMNS:
            raise InputError(TOO_WIDE)
        if texts:
            tally.add(rows=1, cells=len(texts), characters=sum(map(len, texts)))
            rows[number] = texts
    return rows


def fill_merged(rows: dict[int, list[str]], xml: bytes, tally: Tally) -> None:
    """A cell merged over several rows, such as a CR, speaks for each of them."""
    numbers = sorted(rows)
    for letters, top, bottom in MERGED.findall(xml):
        below = numbers[bisect_right(numbers, int(top)) : bisect_right(numbers, int(bottom))]
        tally.add(cells=max(len(below), 1))
        column = column_index_from_string(letters.decode())
        for text in rows.get(int(top), [])[column - 1 : column]:
            for number in below:
                put(rows[number], letters, text)


def put(row: list[str], letters: bytes, text: str) -> None:
    column = column_index_from_string(letters.decode())
    if column <= limits.COLUMNS:
        row += [""] * (column - len(row))
        row[column - 1] = text


def shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date):
        # A spreadsheet makes a date of the CR 1/2. A 3 typed over that keeps the date's style.
        if value.year > 1904:
            return f"{value.day}-{MONTHS[value.month - 1]}"
        value = to_excel(value, cell.parent.parent.epoch)  # type: ignore[no-untyped-call]
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:.12g}{unit_of(cell.number_format)}"
    # A workbook writes a carriage return as _x000D_.
    return "" if value is None else str(value).replace("_x000D_", " ")


@lru_cache(maxsize=1024)
def unit_of(code: str) -> str:
    """The length that a format such as 0" m" shows after its number; a bare 30 would be feet."""
    visible = re.sub(r'["\\]|_.', "", code[:255].partition(";")[0])
    words = re.fullmatch(r"(?:General|[#0.,]+)\s*(\D+)", visible)
    if not words:
        return ""
    try:
        parse_distance(f"30 {words[1]}")
    except InputError:
        return ""
    return f" {words[1].strip()}"
