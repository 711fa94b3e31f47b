"""From the bytes of an .xlsx workbook to a grid."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import Any

import openpyxl

from course_utils.tables.grid import MOST_CELLS, STORED, Grid, columns_of
from course_utils.tables.layout import HEAD_ROWS, Layout, Row, find_column, find_layout
from course_utils.tables.options import Options
from course_utils.tables.problems import TableError, listed, quote

MOST_UNPACKED_BYTES = 250_000_000
_MOST_ROWS = 1_048_576  # Excel's own limit.
_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')


def read_workbook(content: bytes, wanted: Sequence[str], options: Options) -> Grid:
    """The table on the chosen sheet, or on the first that has the wanted columns."""
    try:
        _require_small(content)
        with warnings.catch_warnings():
            warnings.simplefilter(
                "ignore"
            )  # They are about styles and features that we never read.
            book = openpyxl.load_workbook(
                io.BytesIO(content), read_only=True, data_only=True, keep_links=False
            )
            with closing(book):
                return _read_sheets(book.worksheets, wanted, options)
    except (TableError, MemoryError):
        raise
    except Exception as error:  # A damaged workbook can fail anywhere in zipfile, XML or openpyxl.
        raise TableError(
            "The file is a zip archive, but not an .xlsx workbook that can be read: it may be "
            "damaged, or an .ods or .numbers file. Open it and save it again as .xlsx or CSV."
        ) from error


def _require_small(content: bytes) -> None:
    # zipfile never unpacks more than a member declares, so the declared sizes can be trusted.
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        size = sum(member.file_size for member in archive.infolist())
    if size > MOST_UNPACKED_BYTES:
        raise TableError(
            f"The workbook is too large: it unpacks to {size / 1e6:,.0f} MB, and the limit is "
            f"{MOST_UNPACKED_BYTES / 1e6:,.0f} MB. Save the sheet that you need as CSV."
        )


def _read_sheets(sheets: Sequence[Any], wanted: Sequence[str], options: Options) -> Grid:
    tables = []
    for sheet in _allowed(sheets, options.sheet):
        head = list(islice(_rows(sheet), HEAD_ROWS + (options.header_row or 0)))
        # A sheet does not store empty cells, so a short row is as wide as any other.
        width = max(map(len, head), default=0)
        head = [[*row, *[""] * (width - len(row))] for row in head]
        layout = find_layout(head, wanted, options.header_row)
        if layout and len(layout.names) > 1:
            tables.append((sheet, head, layout))
    if not tables:
        raise TableError(
            f"No table of numbers with two columns was found in the first {HEAD_ROWS} rows of "
            f"{_titles(_allowed(sheets, options.sheet))}. If the cells are formulas, open the "
            "workbook in a spreadsheet program and save it, so that their results are stored."
        )
    fitting = [table for table in tables if _has_columns(table[2], wanted)] or tables
    fitting.sort(key=lambda table: len(table[2].numeric) < 2)  # A cover sheet may have a number.
    sheet, head, layout = fitting[0]
    columns = columns_of(islice(_rows(sheet), layout.start, None), len(layout.names))
    titles = tuple(table[0].title for table in fitting)
    notes = (
        f"The sheet {quote(sheet.title)} was read. For another, add sheet= with one of "
        f"{_titles([table[0] for table in fitting[1:]])}.",
    )
    return Grid(
        layout, head[layout.start :], columns, notes=notes if titles[1:] else (), sheets=titles
    )


def _titles(sheets: Sequence[Any]) -> str:
    return listed([quote(sheet.title) for sheet in sheets], 30)


def _allowed(sheets: Sequence[Any], choice: str | int | None) -> list[Any]:
    if choice is None:
        return [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    chosen = [
        sheet
        for position, sheet in enumerate(sheets)
        if choice == position
        or (isinstance(choice, str) and choice.strip().casefold() == sheet.title.strip().casefold())
    ]
    if not chosen:
        raise TableError(f"There is no sheet {choice!r}. The sheets are {_titles(sheets)}.")
    return chosen


def _has_columns(layout: Layout, wanted: Sequence[str]) -> bool:
    try:
        for name in wanted:
            find_column(layout, name)
    except TableError:
        return False
    return True


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs write a wrong size, which would cut the table short.
    cells = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells += len(row)
        if number > _MOST_ROWS or cells > MOST_CELLS // 10:
            raise TableError(
                f"The sheet {quote(sheet.title)} is too large: the limit is {_MOST_ROWS:,} rows "
                f"and {MOST_CELLS // 10:,} cells. Copy the table to a new sheet, or save it as CSV."
            )
        texts = [_text(cell) for cell in row]
        while texts and not texts[-1]:
            texts.pop()
        yield texts


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value).lstrip(STORED)
    if "%" in cell.number_format and "%" in _LITERALS.sub("", cell.number_format):
        return f"{STORED}{value * 100:.15g}%"  # Stored as 0.85, shown and exported as 85%.
    return f"{STORED}{value!r}"
