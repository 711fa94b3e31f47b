"""Which rows are examples, and why each of the others is left out."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any

import numpy as np

from course_utils.regression import Vector
from course_utils.tables.cells import kind_of
from course_utils.tables.column import Column, Mask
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
            unlabelled = re.fullmatch(r"(?i)|year|jahr|année|año", label.text(grid.start))
            if unlabelled and years_above(grid.head[0], list(chosen), grid.head[1:]):
                self.leave_out("a second row of names", index == grid.start)
        self.leave_out(TEXT, x.is_text | y.is_text)
        self.leave_out(MISSING, ~usable)
        kept = index[self.kept]
        among = (index > min(kept[:1], default=0)) & (index < max(kept[-1:], default=0))
        for column, partner in ((x, y), (y, x)):
            # Leaving out "<5" or "1.2.3" would lose a measurement, so the learner must decide.
            suspects = self.reasons[TEXT] & column.is_text & partner.is_value
            suspects &= among | ~column.where(re.compile(r"[^\W\d]{3}").search)
            for at in index[suspects & column.where(re.compile(r"\d").search)]:
                raise column.unreadable(at, column.kind)
        if not len(kept):
            raise TableError(f"No row has a number in both {x.name} and {y.name}. Choose others.")

    def leave_out(self, reason: str, rows: Mask) -> None:
        rows = rows & self.kept & (reason in (ASKED, TEXT, MISSING) or ~self._keep)
        self.reasons[reason] = rows | self.reasons.get(reason, False)
        self.kept &= ~rows

    def _numbered(self, numbers: Sequence[int]) -> Mask:
        allowed = range(self.x.grid.start + 1, len(self.kept) + 1)
        for number in (number for number in numbers if number not in allowed):
            raise TableError(f"Row {number!r} is not a row of data: {allowed[0]} to {allowed[-1]}.")
        return np.isin(np.arange(len(self.kept)) + 1, numbers)

    def _end_of_table(self, usable: Mask) -> int:
        """Where a different header stands below the data. Our own again is only a new page."""
        x, y, data, gaps = self.x, self.y, np.flatnonzero(usable), np.cumsum(~self.kept)
        names = {name.casefold() for name in x.grid.names}
        for at in np.flatnonzero(x.is_text & y.is_text):
            above, found = data.searchsorted(at), (x.text(at).casefold(), y.text(at).casefold())
            other = found not in ((x.label.casefold(), y.label.casefold()), found[::-1])
            if (
                other
                and 0 < above < len(data)
                and (gaps[data[above - 1]] < gaps[at] or names & {*found})
            ):
                return int(at)
        return len(usable)

    def find_summaries(self, values: Sequence[Vector]) -> Mask:
        """The rows that a label such as "North total" or "Average" and the numbers both show to be
        summaries. One of the two is not enough: Max may be a person, and 1, 2, 3, 6 data."""
        rows, found = np.flatnonzero(self.kept), np.zeros_like(self.kept)
        for label in self.labels:
            named = (label.where(_says("|".join(_STATISTICS))) & ~self._keep)[rows]
            # These count among the kept rows: where the last summaries may begin, and each section.
            tail = len(rows) - len(list(takewhile(bool, named[:1:-1][:14])))
            totals = np.flatnonzero(label.where(_says(_TOTAL)))
            starts = np.append(0, rows.searchsorted(totals, "right"))
            repeats = Counter(map(label.text, rows[named]))
            for at in map(int, np.flatnonzero(named)):
                text, parts = label.text(rows[at]), [slice(end) for end in range(tail, at + 1)]
                is_total, is_round = _says(_TOTAL)(text), all(v[at] % 1 == 0 for v in values)
                if repeats[text] > 2 and (2 * repeats[text] > len(rows) if is_total else is_round):
                    continue  # It is a category, such as a rating of Average.
                section = slice(starts[totals.searchsorted(rows[at])], at)
                if is_total and section.start < at:
                    parts.append(section)
                if any(all(_sums_up(text, v[at], v[part]) for v in values) for part in parts):
                    found[rows[at]] = True
                elif (
                    is_total
                    and section.start + 1 < at
                    and any(_adds(v[at], v[section]) for v in values)
                ):
                    raise self._ask(
                        rows[at], f"is labelled {quote(text)}, but adds up only in part"
                    )
            words = label.is_text | (label.is_value & (label.kind == "date"))
            unlabelled = not (
                self._keep[rows[-1]] or any(each.text(rows[-1]) for each in self.labels)
            )
            # To the right of the numbers, an empty cell is more often just an empty cell.
            odd = label.at < max(self.x.at, self.y.at) or any(_adds(v[-1], v[:-1]) for v in values)
            if unlabelled and odd and len(rows) > 2 and words[rows[:-1]].all():
                raise self._ask(rows[-1], "has no label, though all the rows above it have one")
        return found

    def advice(self, option: str, index: int) -> str:
        return self.options.advise(
            option, [*map(int, getattr(self.options, option)), int(index) + 1]
        )

    def _ask(self, index: int, doubt: str) -> TableError:
        return TableError(
            f"Row {index + 1} {doubt}. Is it a total? If so, {self.advice('leave_out', index)}. If "
            f"it is an example, {self.advice('keep', index)}."
        )


def _label_columns(grid: Grid) -> list[int]:
    """The first in use, the first of dates, of text, and of text with no gap. Never a comment."""
    columns = {
        at: {kind_of(cell_at(row, at)) for row in grid.head} for at in range(len(grid.names))
    }
    used = [
        at for at in columns if columns[at] - {"missing"} and not is_for_remarks(grid.names[at])
    ]
    dates = [at for at in used if "date" in columns[at] and at in grid.numeric]
    words = [at for at in used if at not in grid.numeric]
    full = [at for at in words if "missing" not in columns[at]]
    return sorted({*used[:1], *dates[:1], *words[:1], *full[:1]})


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
