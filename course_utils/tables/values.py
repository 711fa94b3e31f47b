"""The numbers of one column, with a note on anything in them that the learner should check."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from course_utils.regression import Vector
from course_utils.tables.column import SAMPLE, Column, Group
from course_utils.tables.decimal_mark import Verdict, decide_mark
from course_utils.tables.grid import Grid, Mask, may_contain
from course_utils.tables.problems import AmbiguousColumn, TableError, quote

_PLACEHOLDERS = (-99.9, -99.99, -999, -999.9, -999.99, -9999, -9999.9, -99999)


def read_values(
    column: Column, rows: Mask, grid: Grid, partner: Column, decimal: str | None
) -> tuple[Vector, list[str]]:
    """A value for every row, of which only those in `rows` mean anything, and the notes."""
    notes = []
    if column.plain is not None and _plain_is_certain(column, grid, partner, decimal):
        values = column.plain
    else:
        groups = column.groups(rows)
        verdict = decide_mark(groups, grid, partner, decimal)
        values = np.zeros(len(rows))
        for group in groups:
            values[group.rows] = group.values(verdict.mark)
        notes = [note for note in (verdict.note, _one_unit(groups, values, grid)) if note]
        if np.isinf(values).any():
            index = int(np.argmax(np.isinf(values)))
            raise TableError(
                f"Row {grid.row_number(index)} of column {quote(column.label)} has "
                f"{quote(column.text(index))}, which is too large for a computer's numbers."
            )
    lowest = int(np.argmin(values))
    if values[lowest] in _PLACEHOLDERS and _stands_apart(values, values[lowest]):
        notes.append(
            f"Column {quote(column.label)} has {column.text(lowest)}, which was read as a number. "
            f'If it stands for a missing value, add missing=["{column.text(lowest)}"].'
        )
    return values, notes


def _stands_apart(values: Vector, lowest: float) -> bool:
    return not np.any((values > lowest) & (values < 0.9 * lowest))


def _plain_is_certain(column: Column, grid: Grid, partner: Column, decimal: str | None) -> bool:
    """Whether the points are decimal points, judged without a look at every cell's shape."""
    sample = Column(column.label, column.cells[:SAMPLE])
    groups = sample.groups(sample.is_number)
    if not any("." in group.shape for group in groups):
        return not may_contain(column.cells, r"\.")
    with suppress(AmbiguousColumn):
        return decide_mark(groups, grid, partner, decimal) == Verdict(".")
    return False


def _one_unit(groups: Sequence[Group], values: Vector, grid: Grid) -> str:
    """Refuse 900k beside 1.2M, or 85% beside 0.85. Returns a note if a unit was dropped."""
    marked = [group for group in groups if group.spelling.unit]
    if not marked:
        return ""
    first = marked[0]
    unit = first.spelling.unit
    for group in groups:
        if group.spelling.unit == unit:
            continue
        sizes = np.abs(values[group.rows])
        harmless = (
            first.spelling.is_money
            or (sizes == 0).all()
            or (unit == "%" and ((sizes > 1) | (sizes == 0)).all())
        )
        if group.spelling.unit or not harmless:
            raise TableError(
                f"Column {quote(first.column.label)} mixes units: row "
                f"{grid.row_number(first.rows[0])} has {quote(first.example)} and row "
                f"{grid.row_number(group.rows[0])} has {quote(group.example)}. Write the whole "
                "column in one unit."
            )
    if unit == "%" or first.spelling.is_money:
        return ""
    return (
        f"In column {quote(first.column.label)}, the unit was dropped: {quote(first.example)} "
        f"was read as {values[first.rows[0]]:.15g}."
    )
