"""Which rows are examples, and why each of the others is left out."""

import re

import numpy as np
import pyarrow.compute as pc

from course_utils.tables.column import Column
from course_utils.tables.grid import Grid, Mask, as_mask
from course_utils.tables.problems import TableError, listed, quote
from course_utils.tables.spelling import PADDING
from course_utils.tables.summaries import Labels, find_labelled

MISSING = "a missing value"
TEXT = "text in place of a number"
NOTE = "a note"
SUMMARY = "a total or other summary"
OTHER_TABLE = "part of another table"

_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d+|\d+:\d\d|\d{4}-\d\d$|\d+[- ][^\W\d]{3,9}[- ]\d+")


def sort_rows(grid: Grid, x: Column, y: Column, labels: Labels) -> tuple[Mask, dict[str, Mask]]:
    """The rows with a number in both columns, and the rest by reason. Empty rows are in neither."""
    usable = x.is_number & y.is_number
    if len(usable) and usable.all() and not labels:
        return usable, {}
    for column in (x, y):
        _require_numbers(column, grid)
    blank = _blank(grid, x.is_missing & y.is_missing)
    other = np.zeros_like(usable)
    other[_end_of_table(grid, x, y, usable, blank) :] = True
    notes, totals = find_labelled(labels, len(usable))
    reasons: dict[str, Mask] = {}
    rest = ~blank
    for reason, rows in (
        (OTHER_TABLE, other),
        (NOTE, notes),
        (SUMMARY, totals),
        (TEXT, x.is_text | y.is_text),
        (MISSING, ~usable),
    ):
        reasons[reason] = rows & rest
        rest &= ~rows
    for column, partner in ((x, y), (y, x)):
        _require_no_garbled(column, reasons[TEXT] & column.is_text & partner.is_number, rest, grid)
    return rest, reasons


def _require_numbers(column: Column, grid: Grid) -> None:
    texts = np.flatnonzero(column.is_text)
    numbers = np.count_nonzero(column.is_number)
    # A few lines of notes can outnumber the rows of a short table.
    if numbers and (len(texts) <= numbers or len(texts) <= 10):
        return
    if len(texts) == 0:
        formulas = (
            ""
            if grid.delimiter
            else " If it has formulas, open and save the workbook to store their results."
        )
        raise TableError(f"Column {quote(column.label)} has no values below its name.{formulas}")
    example = column.text(texts[0])
    found = f"row {grid.row_number(texts[0])} has {quote(example)}"
    if _DATE.match(example):
        raise TableError(
            f"Column {quote(column.label)} holds dates or times, not numbers: {found}. Add a "
            "column that counts them, such as the year or the days since the first date."
        )
    numeric = listed([quote(grid.layout.label(at)) for at in grid.layout.numeric], 30)
    raise TableError(
        f"Column {quote(column.label)} holds text, not numbers: {found}. The columns of numbers "
        f"are {numeric}."
    )


def _blank(grid: Grid, candidates: Mask) -> Mask:
    blank = candidates.copy()
    for cells in grid.columns:
        if blank.any():
            trimmed = pc.utf8_trim(cells.filter(blank), PADDING)
            blank[blank] = as_mask(pc.equal(pc.binary_length(trimmed), 0))
    return blank


def _end_of_table(grid: Grid, x: Column, y: Column, usable: Mask, blank: Mask) -> int:
    """Where a different header stands below the data. Our own header again is only a new page."""
    headings = np.flatnonzero(x.is_text & y.is_text)
    data = np.flatnonzero(usable) if len(headings) else headings
    names = {name.casefold() for name in grid.layout.names}
    blanks = np.flatnonzero(blank)
    for index, above in zip(headings, np.searchsorted(data, headings), strict=True):
        if not 0 < above < len(data):
            continue
        found = [column.text(index).casefold() for column in (x, y)]
        if found == [x.label.casefold(), y.label.casefold()] or found[0] == found[1]:
            continue
        if np.searchsorted(blanks, data[above - 1]) < np.searchsorted(blanks, index) or names & set(
            found
        ):
            return int(index)
    return len(usable)


def _require_no_garbled(column: Column, suspects: Mask, kept: Mask, grid: Grid) -> None:
    """Leaving out "<5" or "1.2.3" would lose a measurement, so the learner must decide."""
    if not suspects.any():
        return
    data = np.flatnonzero(kept)
    outside = np.ones(len(kept), np.bool_)
    if len(data):
        outside[data[0] : data[-1]] = False
    prose = column.where(re.compile(r"[^\W\d]{3}").search)
    garbled = suspects & column.where(re.compile(r"\d").search) & ~(prose & outside)
    if garbled.any():
        index = int(np.argmax(garbled))
        raise TableError(
            f"Row {grid.row_number(index)} of column {quote(column.label)} has "
            f"{quote(column.text(index))}, which cannot be read as a number. Correct it, or add "
            f"missing=[{quote(column.text(index))}] to leave out such rows."
        )
