"""Writing tables to CSV, xlsx and Parquet, so that a user's text is never taken for a formula."""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.errors import InputError
from sim.outfile import check_file_name, writing
from sim.render.wording import printable

if TYPE_CHECKING:
    import pandas as pd

EXPORT_TYPES = (".csv", ".xlsx", ".parquet")
# Excel's, less the row of headings.
SHEET_ROWS = 1_048_575
CELL_LETTERS = 32_767
# A spreadsheet keeps 15 digits of a number.
EXACT_BELOW = 10**15
FORMULA_STARTS = ("=", "+", "-", "@")
WIDEST_COLUMN = 60


def check_export(file: Path, rows: int = 0) -> None:
    check_file_name(file, EXPORT_TYPES, "--export")
    if file.suffix.lower() == ".xlsx" and rows > SHEET_ROWS:
        raise InputError(
            f"a sheet holds {SHEET_ROWS:,} rows, and this table has {rows:,}. "
            "Export it to .csv or .parquet.",
            "--export",
            str(file),
        )


def export_tables(
    file: Path, tables: "dict[str, pd.DataFrame]", about: Sequence[tuple[str, str]]
) -> None:
    """A workbook holds them all, and a sheet `about` them; other files hold the first."""
    check_export(file, max(map(len, tables.values())))
    first = next(iter(tables.values()))
    with writing(file, "--export") as draft:
        if draft.suffix == ".xlsx":
            write_workbook(draft, tables, about)
        elif draft.suffix == ".csv":
            # Excel reads accents right only after a byte order mark.
            with_texts(first, defused).to_csv(draft, index=False, encoding="utf-8-sig")
        else:
            with_texts(first, str).to_parquet(draft, index=False)


def as_text(value: object) -> str:
    plain = isinstance(value, list | dict | bool)
    return json.dumps(value, ensure_ascii=False) if plain else str(value)


def defused(value: object) -> str:
    """CSV has no types: an apostrophe is what makes a spreadsheet take a cell for text."""
    text = printable(as_text(value))
    risky = isinstance(value, str) and text.lstrip().startswith(FORMULA_STARTS)
    return f"'{text}" if risky else text


def with_texts(frame: "pd.DataFrame", written: Callable[[Any], str]) -> "pd.DataFrame":
    """With each heading, and each value of a column of texts or of mixed types, so written."""
    import pandas as pd

    def text_of(value: object) -> str:
        return as_text(value) if written is str else written(value)

    columns = {}
    for name, column in frame.items():
        values = column.cat.categories if column.dtype == "category" else column
        textual = pd.api.types.is_object_dtype(values) or pd.api.types.is_string_dtype(values)
        columns[written(name)] = column.map(text_of, na_action="ignore") if textual else column
    return pd.DataFrame(columns)


def write_workbook(
    file: Path, tables: "dict[str, pd.DataFrame]", about: Sequence[tuple[str, str]]
) -> None:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    for name, frame in tables.items():
        values = frame.astype(object).where(frame.notna(), None)
        first = values.head(200).to_numpy().tolist()
        add_sheet(book, name, list(frame), first, values.itertuples(index=False, name=None))
    add_sheet(book, "about", ["what", "value"], about, about)
    book.save(file)


def add_sheet(
    book: Any,
    name: str,
    headings: Sequence[object],
    first: Sequence[Sequence[object]],
    rows: Iterable[Sequence[object]],
) -> None:
    """The columns are as wide as the `first` rows need."""
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    sheet = book.create_sheet(name[:31])
    sheet.freeze_panes = "A2"
    for place, column in enumerate(zip(headings, *first, strict=True), 1):
        letters = max(len(value) if isinstance(value, str) else 9 for value in column)
        sheet.column_dimensions[get_column_letter(place)].width = min(letters + 2, WIDEST_COLUMN)
    head = [text_cell(sheet, heading) for heading in headings]
    for cell in head:
        cell.font = Font(bold=True)
    sheet.append(head)
    for row in rows:
        sheet.append([value if is_plain(value) else text_cell(sheet, value) for value in row])


def is_plain(value: object) -> bool:
    return value is None or (isinstance(value, int | float) and abs(value) < EXACT_BELOW)


def text_cell(sheet: Any, value: object) -> Any:
    from openpyxl.cell import WriteOnlyCell

    text = printable(as_text(value))[:CELL_LETTERS]
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"
    if text.startswith(FORMULA_STARTS):
        # It then stays text even after someone edits the cell.
        cell.quotePrefix = True
    return cell
