"""Rows that have numbers but are not examples: totals, averages and notes."""

import math
import re
from collections.abc import Sequence
from itertools import islice, takewhile

import numpy as np
import pyarrow.compute as pc

from course_utils.regression import Vector
from course_utils.tables.column import Column
from course_utils.tables.grid import Grid, Mask, as_mask, may_contain, only

Labels = list[tuple[int, str]]  # Each with the index of its row.

_TOTAL = (
    r"(?:(?:grand|sub|sous)[ -]?)?(?:totals?|totale|totaal|totalt|totaux|total g[ée]n[ée]ral|"
    r"total geral|sum|summe|suma|summa|soma|somme|gesamt(?:ergebnis|summe)?|insgesamt|"
    r"zwischensumme|razem|итого|всего|合計|合计|总计)"
)
_ONLY_TOTAL = re.compile(rf"\W*{_TOTAL}\W*(?:\(.*\))?", re.IGNORECASE)
_HAS_TOTAL = re.compile(rf"\b{_TOTAL}\b", re.IGNORECASE)
_NOTE = r"(?:# |// |©|(?:sources?|notes?|quelle|fonte|fuente)\s*:)"
_STATISTIC = re.compile(
    r"\b(?:average|avg|mean|median|min(?:imum)?|max(?:imum)?|count|std?\.? ?dev|std|sd|"
    r"standard|all|overall|mittelwert|durchschnitt|moyenne|m[eé]dia|promedio|gemiddelde)\b",
    re.IGNORECASE,
)
_MOST_SUMMARIES = 14


def _label_columns(grid: Grid) -> list[int]:
    """Where a row's label would be: the first column in use, and the first that has text."""
    used = [at for at in range(len(grid.columns)) if any(row[at:] and row[at] for row in grid.head)]
    return sorted({*used[:1], *[at for at in used if at not in grid.layout.numeric][:1]})


def telling_labels(grid: Grid, x: Column, y: Column) -> Labels:
    """The labels that speak of a note or a total, unless they are too many to be special."""
    pattern = rf"^\s*{_NOTE}|(?:^|\PL){_TOTAL}(?:\PL|$)"
    labels: Labels = []
    for at in _label_columns(grid):
        cells = grid.columns[at]
        if any(cells is column.cells and column.plain is not None for column in (x, y)):
            continue
        if not may_contain(cells, f"{_NOTE}|{_TOTAL}"):
            continue
        found = np.flatnonzero(as_mask(pc.match_substring_regex(cells, pattern, ignore_case=True)))
        if 0 < len(found) <= max(2, len(cells) // 2):
            labels += zip(found.tolist(), cells.take(found).to_pylist(), strict=True)
    return sorted(labels)


def find_labelled(labels: Labels, length: int) -> tuple[Mask, Mask]:
    """The rows that call themselves a note, and those that call themselves just "Total"."""
    notes, totals = np.zeros((2, length), np.bool_)
    for index, label in labels:
        notes[index] |= bool(re.match(_NOTE, label.lstrip(), re.IGNORECASE))
        totals[index] |= bool(_ONLY_TOTAL.fullmatch(label))
    return notes, totals


def find_summaries(grid: Grid, labels: Labels, values: Sequence[Vector], kept: Mask) -> Mask:
    """Kept rows whose numbers sum up others. A label alone is not enough: Max may be a person."""
    found = np.zeros(len(kept), np.bool_)
    found[_subtotals(labels, values, kept)] = True
    rest = kept & ~found
    last, values = _last_rows(rest), [only(each, rest) for each in values]
    found[_statistics(grid, values, last)] = True
    # With no label to go by, a few small numbers can add up by chance, as 1, 2, 3, 6 do, and in
    # a series that doubles every row nearly does.
    if len(last) > 3 and _is_total(values, -1) and not _is_total(values, -2):
        found[last[-1]] |= len(last) > 5 or any(abs(each[-1]) > 20 for each in values)
    return found


def _last_rows(rows: Mask) -> list[int]:
    """The indices of the last few, which is where summaries stand."""
    backwards = (index for index in reversed(range(len(rows))) if rows[index])
    return sorted(islice(backwards, _MOST_SUMMARIES))


def _adds_up(total: float, value: float) -> bool:
    """Nearly, because a sheet adds up the values before it rounds them."""
    return value != 0 and math.isclose(total, value, rel_tol=2e-3)


def _is_total(values: Sequence[Vector], at: int) -> bool:
    return all(_adds_up(each[:at].sum(), each[at]) for each in values)


def _subtotals(labels: Labels, values: Sequence[Vector], kept: Mask) -> list[int]:
    """Rows such as "North total", if they add up the rows since the last such row."""
    if not labels:
        return []
    sums = [np.concatenate(([0], np.cumsum(np.where(kept, each, 0)))) for each in values]
    found, start = [], 0
    for index, label in labels:
        if not _HAS_TOTAL.search(label):
            continue
        if not kept[index]:
            start = index + 1
        elif any(
            _adds_up(upto[index] - upto[start], each[index])
            for upto, each in zip(sums, values, strict=True)
        ):
            found.append(index)
            start = index + 1
    return found


def _statistics(grid: Grid, values: Sequence[Vector], last: Sequence[int]) -> list[int]:
    """Last rows such as "Average", if their numbers are a statistic of the rows above."""

    def is_labelled(index: int) -> bool:
        text = " ".join(grid.row(index))
        return bool(_STATISTIC.search(text) or _HAS_TOTAL.search(text))

    count = len(list(takewhile(is_labelled, reversed(last[2:]))))
    return [
        last[at]
        for at in range(-count, 0)
        if all(_is_statistic(each[at], each[:-count]) for each in values)
    ]


def _is_statistic(value: float, others: Vector) -> bool:
    rounded = (others.sum(), others.mean(), np.median(others), others.std(), others.std(ddof=1))
    digits = len(f"{value:.10f}".rstrip("0").partition(".")[2])
    return value in (others.min(), others.max(), len(others)) or bool(
        np.isclose(rounded, value, rtol=1e-9, atol=0.51 * 10.0**-digits).any()
    )
