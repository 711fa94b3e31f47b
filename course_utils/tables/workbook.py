"""From the bytes of an .xlsx workbook to a grid."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import Any

import openpyxl

from course_utils.tables.cells import POINT
from course_utils.tables.grid import Cells, Grid, has_names
from course_utils.tables.layout import HEAD_ROWS, find_grid
from course_utils.tables.options import TableError, TableOptions, quote, some_of, too_large

MOST_UNPACKED_BYTES = 100_000_000
MOST_CELLS = 5_000_000  # Empty ones too, which take no bytes.
_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')


def read_workbook(content: bytes, wanted: Cells, options: TableOptions) -> Grid:
    """The table on the chosen sheet, or on the first that has the wanted columns."""
    file = io.BytesIO(content)
    try:
        # zipfile never unpacks more than a member declares, so the declared sizes can be trusted.
        size = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
        if size > MOST_UNPACKED_BYTES:
            raise too_large(MOST_UNPACKED_BYTES, "bytes, unpacked")
        with (
            warnings.catch_warnings(action="ignore"),  # They are about parts that we never read.
            closing(openpyxl.load_workbook(file, True, data_only=True, keep_links=False)) as book,
        ):
            return _best_sheet(book.worksheets, wanted, options)
    except (TableError, MemoryError):
        raise
    except Exception as error:  # A damaged workbook can fail anywhere in zipfile, XML or openpyxl.
        raise TableError(
            "The file is not a table that can be read. It may be damaged, have a password, or be "
            "a document or an .xls, .ods or .numbers file. Save your table as .xlsx or CSV."
        ) from error


def _best_sheet(sheets: Sequence[Any], wanted: Cells, options: TableOptions) -> Grid:
    choice, titles = options.sheet, some_of([quote(sheet.title) for sheet in sheets], 30)
    grids = {}
    for at, sheet in enumerate(sheets):
        chosen = has_names([sheet.title], [choice]) if isinstance(choice, str) else choice == at
        if not (chosen or (choice is None and sheet.sheet_state == "visible")):
            continue
        head = list(islice(_rows(sheet), HEAD_ROWS + (options.header_row or 0)))
        width = max(map(len, head), default=0)  # A sheet does not store a row's last empty cells.
        head = [[*row, *[""] * (width - len(row))] for row in head]
        if grid := find_grid(head, wanted, options.header_row):
            grids[sheet] = grid
    if not grids:
        where = "" if choice is None else f" on a sheet {choice!r}"
        raise TableError(
            f"No table of numbers was found{where}. The sheets are {titles}. If the cells are "
            "formulas, open and save the workbook, which stores their results."
        )
    fitting = [sheet for sheet in grids if has_names(grids[sheet].names, wanted)] or list(grids)
    fitting.sort(key=lambda sheet: len(grids[sheet].numeric) < 2)  # A cover may have one number.
    sheet, names = fitting[0], [each.title for each in fitting]
    note = f"The sheet {quote(names[0])} was read. For another, "
    notes = [f"{note}{options.advise('sheet', other)}." for other in names[1:2]]
    grid = replace(grids[sheet], sheets=names, notes=notes)
    return grid.filled_with(islice(_rows(sheet, len(grid.names)), grid.start, None))


def _rows(sheet: Any, width: int = 1) -> Iterator[Cells]:
    sheet.reset_dimensions()  # Some programs write a wrong size, which would cut the table short.
    cells = 0
    for row in sheet.iter_rows():
        if (cells := cells + max(len(row), width)) > MOST_CELLS:
            raise too_large(MOST_CELLS, "cells on a sheet")
        texts = list(map(_text, row))
        while texts and not texts[-1]:
            texts.pop()
        yield texts


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value).removesuffix(" 00:00:00")
    if "%" in cell.number_format and "%" in _LITERALS.sub("", cell.number_format):
        return f"{value * 100:.15g}%".replace(".", POINT)  # Stored as 0.85, shown as 85%.
    return repr(value).replace(".", POINT)
