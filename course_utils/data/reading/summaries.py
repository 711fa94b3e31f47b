"""Rows that have numbers but are not examples: totals, averages and notes."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from course_utils.data.reading.column import Column
from course_utils.data.reading.grid import Grid, Mask, as_mask
from course_utils.regression import Vector

_TOTAL = (
    r"(?:(?:grand|sub|sous)[ -]?)?(?:totals?|totale|totaal|totalt|totaux|total g[ée]n[ée]ral|"
    r"total geral|sum|summe|suma|summa|soma|somme|gesamt(?:ergebnis|summe)?|insgesamt|"
    r"zwischensumme|razem|итого|всего|合計|合计|总计)"
)
_ONLY_TOTAL = re.compile(rf"\W*{_TOTAL}\W*(?:\(.*\))?", re.IGNORECASE)
_HAS_TOTAL = re.compile(rf"\b{_TOTAL}\b", re.IGNORECASE)
_NOTE = r"^\s*(?:# |// |©|(?:sources?|notes?|quelle|fonte|fuente)\s*:)"
_STATISTIC = re.compile(
    r"\b(?:average|avg|mean|median|min(?:imum)?|max(?:imum)?|count|std?\.? ?dev|std|sd|"
    r"standard|all|overall|mittelwert|durchschnitt|moyenne|m[eé]dia|promedio|gemiddelde)\b",
    re.IGNORECASE,
)
_MOST_SUMMARIES = 12


def _label_columns(grid: Grid) -> list[int]:
    """Where a row's label would be: the first column in use, and the first that has text."""
    used = [at for at in range(len(grid.columns)) if any(row[at:] and row[at] for row in grid.head)]
    return sorted({*used[:1], *[at for at in used if at not in grid.layout.numeric][:1]})


def _matching(grid: Grid, x: Column, y: Column, pattern: str) -> Iterator[tuple[int, str]]:
    """The rows whose label matches, unless so many do that it is an ordinary value."""
    for at in _label_columns(grid):
        cells = grid.columns[at]
        if any(cells is column.cells and column.plain is not None for column in (x, y)):
            continue
        found = np.flatnonzero(as_mask(pc.match_substring_regex(cells, pattern, ignore_case=True)))
        if len(found) <= max(2, len(cells) // 2):
            yield from zip(found, cells.take(found).to_pylist(), strict=True)


def find_labelled(grid: Grid, x: Column, y: Column) -> tuple[Mask, Mask]:
    """The rows that call themselves a note, and those that call themselves a total."""
    notes, totals = (np.zeros(len(x.cells), np.bool_) for _ in range(2))
    for index, label in _matching(grid, x, y, f"{_NOTE}|{_TOTAL}"):
        notes[index] |= bool(re.match(_NOTE, label, re.IGNORECASE))
        totals[index] |= bool(_ONLY_TOTAL.fullmatch(label))
    return notes, totals


def find_summaries(grid: Grid, x: Column, y: Column, values: Sequence[Vector], kept: Mask) -> Mask:
    """Rows whose numbers sum up others. A label alone is not enough: Max may be a person."""
    found = np.zeros(len(kept), np.bool_)
    data = np.flatnonzero(kept)

    def adds_up(index: int, rows: NDArray[np.intp]) -> list[bool]:
        return [
            bool(np.isclose(each[rows].sum(), each[index], rtol=1e-3, atol=0)) for each in values
        ]

    start = 0
    for index, label in sorted(_matching(grid, x, y, _TOTAL)):
        position = int(np.searchsorted(data, index))
        if not _HAS_TOTAL.search(label) or position <= start:
            continue
        if not kept[index] or any(adds_up(index, data[start:position])):
            found[index] = kept[index]
            start = position + int(kept[index])
    data = data[~found[data]] if found.any() else data
    labels = {index: " ".join(grid.row(index)) for index in data[-_MOST_SUMMARIES:]}
    end = len(data)
    while end > 2 and any(
        words.search(labels.get(data[end - 1], "")) for words in (_STATISTIC, _HAS_TOTAL)
    ):
        end -= 1
    for position in range(end, len(data)):
        if all(_is_statistic(each[data[position]], each[data[:end]]) for each in values):
            found[data[position]] = True
    # With no label, a few rows can add up by chance, as 1, 2, 3, 6 do.
    few = (
        3
        if len(_label_columns(grid)) > 1 or _label_columns(grid)[0] not in grid.layout.numeric
        else 5
    )
    if (
        len(data) > few
        and all(each[data[-1]] for each in values)
        and all(adds_up(data[-1], data[:-1]))
    ):
        found[data[-1]] = True
    return found


def _is_statistic(value: float, others: Vector) -> bool:
    rounded = (others.sum(), others.mean(), np.median(others), others.std(), others.std(ddof=1))
    digits = len(f"{value:.10f}".rstrip("0").partition(".")[2])
    return value in (others.min(), others.max(), len(others)) or bool(
        np.isclose(rounded, value, rtol=1e-9, atol=0.51 * 10.0**-digits).any()
    )
