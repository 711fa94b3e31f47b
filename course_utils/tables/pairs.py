"""From a grid and two chosen columns to a training set."""

import numpy as np

from course_utils.tables.column import Column
from course_utils.tables.grid import Grid, only
from course_utils.tables.layout import find_column
from course_utils.tables.options import Options
from course_utils.tables.problems import TableError, listed, quote
from course_utils.tables.result import Table
from course_utils.tables.rows import SUMMARY, sort_rows
from course_utils.tables.spelling import is_number
from course_utils.tables.summaries import find_summaries, telling_labels
from course_utils.tables.values import read_values


def read_pairs(grid: Grid, x: str | int, y: str | int, options: Options) -> Table:
    """The two columns' numbers, from every row that is an example."""
    xs, ys = (
        Column(grid.layout.label(at), grid.columns[at], options.missing)
        for at in (find_column(grid.layout, x), find_column(grid.layout, y))
    )
    labels = telling_labels(grid, xs, ys)
    kept, reasons = sort_rows(grid, xs, ys, labels)
    if not kept.any():
        raise TableError(
            f"No row has a number in both {quote(xs.label)} and {quote(ys.label)}. "
            "Choose two columns that are filled in on the same rows."
        )
    x_values, x_notes = read_values(xs, kept, grid, ys, options.decimal)
    y_values, y_notes = read_values(ys, kept, grid, xs, options.decimal)
    summaries = find_summaries(grid, labels, (x_values, y_values), kept)
    reasons[SUMMARY] = summaries | reasons.get(SUMMARY, False)
    kept &= ~summaries
    notes = [*grid.notes, *x_notes, *y_notes]
    first = grid.row_number(0)
    guessed = options.header_row is None and not (isinstance(x, str) or isinstance(y, str))
    if guessed and is_number(xs.label) and is_number(ys.label):
        notes.append(f"Row {first - 1} was read as column names. If it is data, add header_row=0.")
    if short := (grid.short[kept[grid.short]] + first).tolist():
        notes.append(
            f"Rows with fewer cells than the header were read from the left: {listed(short)}. "
            "Check that their numbers are in the right columns."
        )
    left_out = {
        reason: tuple((np.flatnonzero(rows) + first).tolist())
        for reason, rows in reasons.items()
        if rows.any()
    }
    return Table(
        only(x_values, kept),
        only(y_values, kept),
        xs.label,
        ys.label,
        left_out,
        tuple(dict.fromkeys(notes)),
    )
