"""Rows of a text file that a missing quotation mark has run together, or pushed aside."""

import re
from collections.abc import Callable, Iterable

from course_utils.tables.cells import Kind, is_value, kind_of
from course_utils.tables.grid import Cells, Grid, is_for_remarks
from course_utils.tables.options import TableError, quote

_SPLIT_NUMBER = re.compile(r"(?:^|\0)\D*[1-9]\d{0,2}\0\d{3}(?:\.\d+)?(?:\0|$)").search


def check_rows(grid: Grid, rows: Iterable[Cells]) -> list[str]:
    """Refuse the first of these rows that is broken. Returns a note if all of them may be."""
    width, delimiter = len(grid.names), grid.delimiter
    data = [row for row in grid.head if _is_data(row, grid)]
    usual, is_shifted = min(map(len, data), default=width), _shift_test(grid, data)
    is_regular = grid.widest <= usual and not any(b"\r" in column for column in grid.columns)
    if is_regular and not is_for_remarks(grid.names[-1]):
        rows = grid.head  # The rest are like these.
    for number, row in enumerate(rows, grid.start + 1):
        line = delimiter.join(row)
        inner = (each.split(delimiter) for each in line.split("\n", 99))
        if "\n" in line and sum(len(each) >= width and _is_data(each, grid) for each in inner) > 1:
            raise TableError(
                f'A quotation mark (") in row {number} is never closed, so the rows below it run '
                "together. Remove it, or add the closing one."
            )
        if is_shifted(row) and _is_data(row, grid) and not line.startswith("#"):
            raise TableError(
                f"Row {number} has {len(row)} cells for the table's {width} columns, and its "
                f"numbers may be in the wrong ones: {quote(line)}. Either a value has "
                f'{delimiter!r} in it and needs "quotes" round it, or a column has no name.'
            )
    all_split = usual > width > 2 and all(_is_split(row, grid) for row in data)
    return ['Every row has an extra comma. If it is in a number, write it as "1,200".'] * all_split


def _shift_test(grid: Grid, data: list[Cells]) -> Callable[[Cells], bool]:
    """A test of whether a row's cells have been pushed to the right, given the first rows."""
    width = len(grid.names)
    fitting = [row for row in data if len(row) <= width]
    mostly_long = 2 * sum(bool("".join(row[width:]).strip()) for row in data) > len(data)
    # A number that was pushed into an empty column does not make that a column of numbers.
    filled = (at for row in fitting for at in grid.numeric if row[at:] and is_value(row[at]))
    last = max(filled, default=width - 1) if 2 * len(fitting) >= len(data) else width - 1
    # In French and German, Note is a school mark.
    are_marks = fitting and all(len(row) == width and is_value(row[-1]) for row in fitting)
    has_remarks = is_for_remarks(grid.names[-1]) and not are_marks

    def is_shifted(row: Cells) -> bool:
        if has_remarks and _is_split(row[width - 2 : width], grid):
            return True
        if len(row) <= width:
            return False
        is_pushed = Kind.NUMBER in map(kind_of, row[last + 1 :][: len(row) - width])
        return mostly_long or is_pushed or bool(fitting and not row[-1] and _is_split(row, grid))

    return is_shifted


def _is_data(row: Cells, grid: Grid) -> bool:
    return sum(map(is_value, row)) >= len(grid.numeric[:2])


def _is_split(cells: Cells, grid: Grid) -> bool:
    """Whether two of these cells could be one number, such as 1,200."""
    return grid.delimiter == "," and bool(_SPLIT_NUMBER("\0".join(cells)))
