"""One worksheet's XML, a row at a time, into the texts that its cells show."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property, lru_cache
from xml.etree.ElementTree import Element, ParseError, fromstring

from sim.bestiaries import limits
from sim.bestiaries.layout import TOO_WIDE
from sim.bestiaries.records import UNCALCULATED
from sim.bestiaries.sheets import Row, Tally
from sim.errors import InputError
from sim.notation.distance import parse_distance

DAMAGED = "this is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV."
ROOT = re.compile(rb"<((\w+:)?(?:work|chart|dialog)sheet)\b[^>]*>")
ROW_NUMBER = re.compile(rb"""[^>]*? r=["'](\d{1,9})["']""")
ANY_VALUE = re.compile(rb"[/:][vtf]>")
MERGED = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3})(\d{1,9}):[A-Z]{1,3}(\d{1,9})["']""")
LAST_ROW = 2**20
BUILT_IN_DATES = {*range(14, 18), 22, *range(27, 37), *range(50, 59)}
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


@dataclass
class Lookups:
    """What a workbook keeps apart from its cells, and they refer to by number."""

    from_1904: bool
    strings: list[str] = field(default_factory=list)
    date_styles: set[str] = field(default_factory=set)
    # By style: the words that its format shows after a number.
    units: dict[str, str] = field(default_factory=dict)

    def shown(self, cell: Element) -> str:
        kind, last = cell.get("t"), cell[-1]
        if kind == "inlineStr":
            return text_of(last)
        value = last.text
        if not value or last.tag[-1] != "v":
            return UNCALCULATED if cell[0].tag.endswith("}f") and kind != "str" else ""
        if kind == "s":
            return self.strings[int(value)]
        if kind is None or kind == "n":
            style = cell.get("s", "")
            return self.number(value, style in self.date_styles) + self.units.get(style, "")
        if kind == "b":
            return "yes" if value == "1" else "no"
        has_day = kind == "d" and "-" in value[:5]
        return as_typed(date.fromisoformat(value[:10])) if has_day else value

    def number(self, value: str, is_date: bool) -> str:
        # A CR of 3 typed over one of 1/2 keeps the date's style, and is no date.
        if is_date and 1000 < float(value) < 100_000:
            epoch = date(1904, 1, 1) if self.from_1904 else date(1899, 12, 30)
            return as_typed(epoch + timedelta(int(float(value))))
        return value if value.isdecimal() else f"{float(value):.12g}"


class Worksheet:
    def __init__(self, xml: bytes, lookups: Lookups, tally: Tally) -> None:
        self.xml, self.lookups, self.tally = xml, lookups, tally
        root = ROOT.search(xml, 0, 10_000)
        if not root:
            raise InputError(DAMAGED)
        # A piece of the XML is parsed within the root, which declares its namespaces.
        self.opening, self.closing, self.prefix = root[0], b"</%s>" % root[1], root[2] or b""

    def rows(self, name: str) -> list[Row]:
        filled = dict(self.filled_rows())
        self.fill_merged(filled)
        return [Row(f"{name}, row {number}", cells) for number, cells in filled.items()]

    def filled_rows(self) -> Iterator[tuple[int, "RowCells"]]:
        opening, closing = b"<%srow" % self.prefix, b"</%srow>" % self.prefix
        at = number = seen = 0
        while (end := self.xml.find(closing, at)) >= 0:
            # Rows with no cells may close themselves.
            start = self.xml.rindex(opening, at, end)
            numbered = ROW_NUMBER.match(self.xml, start, end)
            number = int(numbered[1]) if numbered else number + self.xml.count(opening, at, end)
            at = end + len(closing)
            seen += 1
            if seen > LAST_ROW:
                raise InputError(DAMAGED)
            if ANY_VALUE.search(self.xml, start, end):
                self.tally.add(rows=1)
                yield number, RowCells(self, number, start, at)

    def fill_merged(self, filled: dict[int, "RowCells"]) -> None:
        """A cell merged over several rows, such as a CR, speaks for each of them."""
        numbers = sorted(filled)
        for merged in MERGED.finditer(self.xml, self.xml.rfind(b"sheetData")):
            first, last = (bisect_right(numbers, int(end)) for end in merged.group(2, 3))
            self.tally.add(cells=max(last - first, 1))
            column = column_number(merged[1].decode())
            if first < last and int(merged[2]) in filled and column <= limits.COLUMNS:
                text = filled[int(merged[2])].at(column - 1)
                for number in numbers[first:last]:
                    filled[number].merged[column] = text

    def texts(self, start: int, end: int) -> dict[int, str]:
        """Of the cells in a stretch of the XML, by the numbers of their columns."""
        texts, column = {}, 0
        if end - start > limits.ROW_XML_BYTES:
            raise InputError(f"a row is over the limit of {limits.ROW_XML_BYTES:,} bytes of XML.")
        root = parsed(self.opening + self.xml[start:end] + self.closing)
        try:
            piece = root[0]
            for cell in piece if piece.tag.endswith("row") else [piece]:
                address = cell.get("r")
                column = column_number(address.rstrip("0123456789")) if address else column + 1
                if len(cell) and (text := self.lookups.shown(cell)):
                    texts[column] = text
        except (LookupError, ValueError, OverflowError):
            raise InputError(DAMAGED) from None
        return texts


class RowCells:
    def __init__(self, sheet: Worksheet, number: int, start: int, end: int) -> None:
        self.sheet, self.number, self.start, self.end = sheet, number, start, end
        self.merged: dict[int, str] = {}

    @cached_property
    def own(self) -> dict[int, str]:
        texts = self.sheet.texts(self.start, self.end)
        self.sheet.tally.add(cells=len(texts))
        return texts

    @cached_property
    def whole(self) -> list[str]:
        texts = self.own | self.merged
        width = max(texts, default=0)
        if width > limits.COLUMNS:
            raise InputError(TOO_WIDE)
        self.sheet.tally.add(cells=width - len(self.own), characters=sum(map(len, texts.values())))
        return [texts.get(column, "") for column in range(1, width + 1)]

    def at(self, place: int) -> str:
        """One cell, without parsing the others if it can be found by its address."""
        xml, prefix = self.sheet.xml, self.sheet.prefix
        if place + 1 in self.merged:
            return self.merged[place + 1]
        address = b'<%sc r="%s%d"' % (prefix, column_letters(place + 1).encode(), self.number)
        start = xml.find(address, self.start, self.end)
        if start >= 0 and not xml.startswith(b"/>", xml.find(b">", start) - 1):
            closing = b"</%sc>" % prefix
            end = xml.find(closing, start, self.end) + len(closing)
            return self.sheet.texts(start, end).get(place + 1, "")
        return self.own.get(place + 1, "")


def parsed(xml: bytes) -> Element:
    # A document type can define entities that swell without end, and UTF-16 can hide one.
    if b"<!DOCTYPE" in xml or b"\0" in xml:
        raise InputError(DAMAGED)
    if xml.count(b"<") + xml.count(b"=") > limits.XML_TAGS:
        raise InputError(f"a part of it is over the limit of {limits.XML_TAGS:,} tags. Split it.")
    try:
        return fromstring(xml)
    except ParseError:
        raise InputError(DAMAGED) from None


def text_of(item: Element) -> str:
    """Its runs of text, without the guides to pronunciation."""
    if len(item) == 1 and item[0].tag.endswith("}t"):
        text = item[0].text or ""
    else:
        text = "".join(run.text or "" for run in item.findall("{*}t") + item.findall("{*}r/{*}t"))
    # A workbook writes a carriage return as _x000D_.
    return re.sub("_x00[01][0-9A-F]_", " ", text) if "_x00" in text else text


@lru_cache(maxsize=1024)
def column_number(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError(letters)
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def column_letters(number: int) -> str:
    rest, last = divmod(number - 1, 26)
    return (column_letters(rest) if rest else "") + chr(65 + last)


@lru_cache(maxsize=1024)
def is_date_format(number: int, code: str | None) -> bool:
    if code is None:
        return number in BUILT_IN_DATES
    return bool(re.search("[dy]|mmm", re.sub(r'"[^"]*"|\[[^]]*]|\\.', "", code[:255].lower())))


@lru_cache(maxsize=1024)
def unit_of(code: str) -> str:
    """The length that a format such as 0" m" shows after its number; a bare 30 would be feet."""
    shown = re.sub(r'["\\]|_.', "", code[:255].partition(";")[0])
    words = re.fullmatch(r"(?:General|[#0.,]+)\s*(\D+)", shown)
    if not words:
        return ""
    try:
        parse_distance(f"30 {words[1]}")
    except InputError:
        return ""
    return f" {words[1].strip()}"


def as_typed(day: date) -> str:
    """As a spreadsheet shows the date that it made of a fraction such as 1/2, and saves to CSV."""
    return f"{day.day}-{MONTHS[day.month - 1]}"
