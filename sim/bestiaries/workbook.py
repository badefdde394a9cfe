"""The worksheets of an xlsx file, as rows of text.

openpyxl takes three seconds over 3,000 creatures, and when it streams it shows neither merged cells
nor formulas that were never calculated. So the XML is read here, and a row only when it is needed.
"""

import posixpath
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from sim.bestiaries import limits
from sim.bestiaries.sheets import Row, Tally
from sim.bestiaries.worksheet import (
    DAMAGED,
    Lookups,
    Worksheet,
    is_date_format,
    parsed,
    text_of,
    unit_of,
)
from sim.errors import InputError
from sim.limits import BESTIARY_BYTES

DAMAGE = (
    BadZipFile, zlib.error, ParseError, EOFError, OSError, LookupError, ValueError, RuntimeError,
    OverflowError,
)  # fmt: skip


def read_workbook(path: Path) -> list[tuple[str, list[Row]]]:
    """Each worksheet that is not hidden, by its name."""
    try:
        if path.stat().st_size > BESTIARY_BYTES:
            raise InputError(f"the file is over the limit of {BESTIARY_BYTES:,} bytes. Split it.")
        with ZipFile(path) as archive:
            return list(Workbook(archive).worksheets())
    except InputError:
        raise
    except DAMAGE:
        raise InputError(DAMAGED) from None


class Workbook:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.unzipped = 0

    def worksheets(self) -> Iterator[tuple[str, list[Row]]]:
        links = self.tree("xl/_rels/workbook.xml.rels")
        parts = {link.attrib["Id"]: part_name(link.attrib["Target"]) for link in links}
        by_kind = {own.attrib["Type"].rpartition("/")[2]: parts[own.attrib["Id"]] for own in links}
        book = self.tree("xl/workbook.xml")
        lookups, tally = self.lookups(book, by_kind), Tally()
        sheets = book.findall("{*}sheets/{*}sheet")
        if len(sheets) > limits.WORKSHEETS:
            raise InputError(f"it is over the limit of {limits.WORKSHEETS:,} sheets. Split it.")
        for sheet in sheets:
            if sheet.get("state", "visible") == "visible":
                (link,) = (value for key, value in sheet.items() if key.endswith("}id"))
                name = sheet.attrib["name"][:40]
                yield name, Worksheet(self.unzip(parts[link]), lookups, tally).rows(name)

    def lookups(self, book: Element, parts: dict[str, str]) -> Lookups:
        epochs = [settings.get("date1904") for settings in book.findall("{*}workbookPr")]
        lookups = Lookups(from_1904="1" in epochs or "true" in epochs)
        if "sharedStrings" in parts:
            lookups.strings = [text_of(item) for item in self.tree(parts["sharedStrings"])]
        if "styles" in parts:
            formats = formats_of(self.tree(parts["styles"]))
            lookups.date_styles = {own for own, form in formats.items() if is_date_format(*form)}
            lookups.units = {own: unit_of(code) for own, (_, code) in formats.items() if code}
        return lookups

    def tree(self, part: str) -> Element:
        return parsed(self.unzip(part))

    def unzip(self, part: str) -> bytes:
        member = self.archive.getinfo(part)
        self.unzipped += member.file_size
        if self.unzipped > limits.UNZIPPED_BYTES:
            raise InputError(
                f"unzipped, it is over the limit of {limits.UNZIPPED_BYTES:,} bytes. Split it."
            )
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError(DAMAGED)
        with self.archive.open(member) as file:
            # Asking for no more than it claims keeps a false size from filling memory.
            return file.read(member.file_size)


def formats_of(styles: Element) -> dict[str, tuple[int, str | None]]:
    """By the number of a style: that of its format, and the format's code unless it is built in."""
    codes = {form.get("numFmtId"): form.get("formatCode") for form in styles.findall("*/{*}numFmt")}
    forms = [style.get("numFmtId", "0") for style in styles.findall("{*}cellXfs/*")]
    return {str(number): (int(form), codes.get(form)) for number, form in enumerate(forms)}


def part_name(target: str) -> str:
    return posixpath.normpath(posixpath.join("/xl", target))[1:]
