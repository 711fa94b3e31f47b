"""Which rows are examples, and why each of the others is left out."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import Any

import numpy as np

from course_utils.regression import Vector
from course_utils.tables.cells import kind_of
from course_utils.tables.column import Column, Indices, Mask
from course_utils.tables.layout import Grid, cell_at, is_for_remarks, years_above
from course_utils.tables.options import TableError, TableOptions, listed, quote

ASKED, SUMMARY = "as you asked", "a total or other summary"
TEXT, MISSING = "text in place of a number", "a missing value"

_TOTAL = (
    r"(?:(?:grand|sub|sous)[ -]?)?(?:totals?|totale|totaal|totalt|totaux|total g[ée]n[ée]ral|"
    r"total geral|sum|summe|suma|summa|soma|somme|gesamt(?:ergebnis|summe)?|insgesamt|"
    r"zwischensumme|razem|итого|всего|合計|合计|总计)"
)
_MEAN = "averages?|avg|mean|mittelwert|durchschnitt|moyenne|m[eé]dia|promedio|gemiddelde"
_STATISTICS: dict[str, Callable[[Vector], Any]] = {
    f"{_TOTAL}|all|overall": np.sum,
    f"{_TOTAL}|all|overall|{_MEAN}": np.mean,
    "median": np.median,
    "min|minimum": np.min,
    "max|maximum": np.max,
    "count": len,
    r"std?\.? ?dev|std|sd|standard": lambda values: [values.std(), values.std(ddof=1)],
}
_BARE_TOTAL = re.compile(rf"(?i)\W*{_TOTAL}\W*(?:\(.*\))?").fullmatch
_NOTE = re.compile(r"(?i)\s*(?:# |// |©|(?:sources?|notes?|quelle|fonte|fuente)\s*:)").match


def _says(words: str) -> Callable[[str], object]:
    """A test of whether a label begins or ends with one of these words."""
    return re.compile(rf"(?i)\W*(?:{words})\b|.*\b(?:{words})\W*(?:\(.*\))?$").match


def _special(column: Column, test: Callable[[str], object]) -> Mask:
    """The labels that pass the test, unless they are so many as to be ordinary."""
    found = column.where(test)
    return found if found.sum() <= max(2, (len(found) - column.grid.start) // 2) else found & False


class RowSorter:
    """`kept` are the examples, and `reasons` has the other rows. Empty rows are in neither."""

    def __init__(self, x: Column, y: Column, options: TableOptions) -> None:
        self.x, self.y, self.options, grid = x, y, options, x.grid
        chosen = {x.at: x, y.at: y}
        labels = [chosen.get(at) or Column(grid, at, TableOptions()) for at in _label_columns(grid)]
        self.labels = [label for label in labels if label.at not in chosen]

        index, usable = np.arange(len(grid.widths)), _values(x) & _values(y)
        self.kept = ~(x.is_missing & y.is_missing)
        for cells in grid.columns if not self.kept[grid.start :].all() else ():
            ends = np.frombuffer(cells.translate(None, b' \t\r\n\x1a\xc2\xa0"'), np.uint8) == 0
            self.kept |= np.diff(np.flatnonzero(ends), prepend=-1) > 1
        self.reasons: dict[str, Mask] = {}
        self._keep = self._numbered(options.keep)
        self.leave_out(ASKED, self._numbered(options.leave_out))
        self.leave_out("part of another table", index >= self._end_of_table(usable))
        for label in labels:
            self.leave_out("a note", _special(label, _NOTE))
            # To the right of the numbers, and above the last row, it may be a kind of eclipse.
            placed = (label.at <= max(chosen)) | (index >= index[usable].max(initial=0))
            self.leave_out(SUMMARY, _special(label, _BARE_TOTAL) & placed)
            if _is_second_header(label, x, y):
                self.leave_out("a second row of names", index == grid.start)
        self.leave_out(TEXT, x.is_text | y.is_text)
        self.leave_out(MISSING, ~usable)
        kept = index[self.kept]
        among = (index > min(kept[:1], default=0)) & (index < max(kept[-1:], default=0))
        for column, partner in ((x, y), (y, x)):
            # Leaving out "<5" or "1.2.3" would lose a measurement, so the learner must decide.
            garbled = self.reasons[TEXT] & column.is_text & partner.is_value
            garbled &= column.where(re.compile(r"\d").search)
            garbled &= among | ~column.where(re.compile(r"[^\W\d]{3}").search)
            if garbled.any():
                raise column.unreadable(garbled.argmax(), column.kind)
        if not len(kept):
            raise TableError(f"No row has a number in both {x.name} and {y.name}. Choose others.")

    def leave_out(self, reason: str, rows: Mask) -> None:
        rows = rows & self.kept & (reason in (ASKED, TEXT, MISSING) or ~self._keep)
        self.reasons[reason] = rows | self.reasons.get(reason, False)
        self.kept &= ~rows

    def _numbered(self, numbers: Sequence[int]) -> Mask:
        allowed = range(self.x.grid.start + 1, len(self.kept) + 1)
        if wrong := [number for number in numbers if number not in allowed]:
            raise TableError(f"There is no row {wrong[0]!r}, only {allowed[0]} to {allowed[-1]}.")
        return np.isin(np.arange(len(self.kept)) + 1, numbers)

    def _end_of_table(self, usable: Mask) -> int:
        """Where a different header stands below the data. Our own again is only a new page."""
        x, y, data, gaps = self.x, self.y, np.flatnonzero(usable), np.cumsum(~self.kept)
        names = {name.casefold() for name in x.grid.names}
        ours = x.label.casefold(), y.label.casefold()
        for at in np.flatnonzero(x.is_text & y.is_text):
            above, found = data.searchsorted(at), (x.text(at).casefold(), y.text(at).casefold())
            if found in (ours, found[::-1]) or not 0 < above < len(data):
                continue
            if gaps[data[above - 1]] < gaps[at] or names & {*found}:
                return int(at)
        return len(usable)

    def find_summaries(self, values: Sequence[Vector]) -> Mask:
        """The rows that a label such as "North total" or "Average" and the numbers both show to be
        summaries. One of the two is not enough: Max may be a person, and 1, 2, 3, 6 data."""
        rows, found = np.flatnonzero(self.kept), np.zeros_like(self.kept)
        for label in self.labels:
            found[list(self._summaries(label, rows, values))] = True
        last, above = rows[-1], rows[:-1]
        if len(above) > 1 and not (self._keep[last] or any(c.text(last) for c in self.labels)):
            adds_up = any(_adds(each[-1], each[:-1]) for each in values)
            for label in self.labels:
                words = ~label.is_missing & (label.is_text | (label.kind == "date"))
                # To the right of the numbers, an empty cell is more often just an empty cell.
                if words[above].all() and (adds_up or label.at < max(self.x.at, self.y.at)):
                    raise self._ask(last, "has no label, though all the rows above it have one")
        return found

    def _summaries(self, label: Column, rows: Indices, values: Sequence[Vector]) -> Iterator[int]:
        """A total may sum up its section, and the last rows all that is above them."""
        named = (label.where(_says("|".join(_STATISTICS))) & ~self._keep)[rows]
        if not named.any():
            return
        tail = len(rows) - len(list(takewhile(bool, named[:1:-1][:14])))
        totals = np.flatnonzero(label.where(_says(_TOTAL)))
        starts = np.append(0, rows.searchsorted(totals, "right"))
        repeats = Counter(map(label.text, rows[named]))
        for at, row in zip(np.flatnonzero(named).tolist(), rows[named], strict=True):
            text, section = label.text(row), slice(starts[totals.searchsorted(row)], at)
            is_total, is_round = _says(_TOTAL)(text), all(each[at] % 1 == 0 for each in values)
            if repeats[text] > 2 and (2 * repeats[text] > len(rows) if is_total else is_round):
                continue  # It is a category, such as a rating of Average.
            size = at - section.start if is_total else 0
            parts = [*map(slice, range(tail, at + 1)), *([section] if size else [])]
            if any(all(_sums_up(text, each[at], each[part]) for each in values) for part in parts):
                yield row
            elif size > 1 and any(_adds(each[at], each[section]) for each in values):
                raise self._ask(row, f"is labelled {quote(text)}, but adds up only in part")

    def advice(self, option: str, index: int) -> str:
        so_far = map(int, getattr(self.options, option))
        return self.options.advise(option, [*so_far, int(index) + 1])

    def _ask(self, index: int, doubt: str) -> TableError:
        return TableError(
            f"Row {index + 1} {doubt}. Is it a total? If so, {self.advice('leave_out', index)}. If "
            f"it is an example, {self.advice('keep', index)}."
        )


def _label_columns(grid: Grid) -> list[int]:
    """The first in use, the first of dates, of text, and of text with no gap. Never a comment."""
    kinds = [{kind_of(cell_at(row, at)) for row in grid.head} for at in range(len(grid.names))]
    named = [at for at, name in enumerate(grid.names) if not is_for_remarks(name)]
    used = [at for at in named if kinds[at] - {"missing"}]
    dates = [at for at in used if "date" in kinds[at] and at in grid.numeric]
    words = [at for at in used if at not in grid.numeric]
    full = [at for at in words if "missing" not in kinds[at]]
    return sorted({*used[:1], *dates[:1], *words[:1], *full[:1]})


def _is_second_header(label: Column, x: Column, y: Column) -> bool:
    """Whether the first row is like ",2020,2020": years, with no label or one that says so."""
    head, start = x.grid.head, x.grid.start
    # One year twice is enough, even above numbers that could be years.
    below = [()] if x.text(start) == y.text(start) and not label.text(start) else head[1:]
    unlabelled = re.fullmatch(r"(?i)|year|jahr|année|año", label.text(start))
    return bool(
        unlabelled and label.at < max(x.at, y.at) and years_above(head[0], [x.at, y.at], below)
    )


def _values(column: Column) -> Mask:
    """Which of its cells are values, if it is a column of values."""
    grid, texts, values = column.grid, column.is_text, column.is_value
    if values.any() and texts.sum() <= max(values.sum(), 10):  # Notes can outnumber a few rows.
        return values
    problem = f"holds text, not numbers: {column.cite(texts.argmax())}"
    if not texts.any():
        problem = "has no values" + ". If it has formulas, open and save it" * (not grid.delimiter)
    numeric = listed([quote(grid.label(at)) for at in grid.numeric], 30)
    raise TableError(f"Column {column.name} {problem}. The columns of numbers are {numeric}.")


def _adds(value: float, others: Vector) -> bool:
    """Nearly, because a sheet adds the values up before it rounds them."""
    return bool(value and np.isclose(others.sum(), value, rtol=2e-3, atol=0))


def _sums_up(label: str, value: float, others: Vector) -> bool:
    digits = len(f"{value:.10f}".rstrip("0").partition(".")[2])
    results = np.hstack([of(others) for words, of in _STATISTICS.items() if _says(words)(label)])
    rounded = np.isclose(results, value, rtol=1e-9, atol=0.51 * 10.0**-digits).any()
    return bool(rounded or (_says(_TOTAL)(label) and _adds(value, others)))
