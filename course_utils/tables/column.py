"""One column's cells, sorted into values, missing values and text, and its numbers worked out.

A million cells have only a few shapes: 1,234.50 and 9,876.25 are both 9,999.99. Each shape is
examined once, and the cells that share it are converted together.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import compress, count
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from course_utils.regression import Vector
from course_utils.tables.cells import CURRENCY, DURATION, PADDING, Spelling, kind_of, spelling_of
from course_utils.tables.layout import Grid
from course_utils.tables.options import AmbiguousColumn, TableError, TableOptions, quote

Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
Alike = Sequence[tuple[Indices, Spelling]]  # Rows that write a number in the same way.

_NINES = bytes.maketrans(b"12345678", b"99999999")
_OTHER = {".": ",", ",": "."}


class Column:
    """A cell for each row of the grid, or for the first so many."""

    def __init__(self, grid: Grid, at: int, options: TableOptions, most: int | None = None) -> None:
        self.grid, self.at, self.options = grid, at, options
        self.label, self.name = grid.label(at), quote(grid.label(at))
        self._bytes = np.frombuffer(grid.columns[at], np.uint8)
        self._starts = np.append(0, np.flatnonzero(self._bytes == 0)[:most] + 1)
        # A leading 0 stays, since it shows that 0,514 is not 514.
        nines = grid.columns[at][: self._starts[-1] - 1].translate(_NINES).replace(b"90", b"99")
        codes: dict[bytes, int] = defaultdict(count().__next__)
        self._codes = np.fromiter(map(codes.__getitem__, nines.split(b"\0")), np.intp)
        self._shapes = [shape.decode() for shape in codes]

    def texts(self, rows: Mask) -> list[str]:
        cells = self.grid.columns[self.at].decode().split("\0")
        return [cell.strip(PADDING) for cell in compress(cells, rows.tolist())]

    def text(self, index: SupportsIndex) -> str:
        return self._cells(np.array([index])).tobytes().decode().strip(PADDING)

    def _cells(self, same: Indices) -> NDArray[np.uint8]:
        """A row of bytes for each of these cells, which are of one length."""
        length = self._starts[same[0] + 1] - self._starts[same[0]] - 1
        windows = np.lib.stride_tricks.sliding_window_view(self._bytes, length)
        return np.asarray(windows[self._starts[same]])

    def where(self, test: Callable[[str], object]) -> Mask:
        """Which cells have a shape that passes the test."""
        return np.array([bool(test(shape)) for shape in self._shapes], np.bool_)[self._codes]

    @cached_property
    def _kinds(self) -> dict[str, Mask]:
        kinds = np.array(list(map(kind_of, self._shapes)))
        masks = {kind: (kinds == kind)[self._codes] for kind in ("missing", "number", "date")}
        # 45 min is a number with a unit, unless it stands beside 1 h 05.
        return masks | {
            "duration": self.where(lambda s: s and DURATION.fullmatch(s.strip(PADDING)))
        }

    @cached_property
    def kind(self) -> str:
        return max(("number", "date", "duration"), key=lambda kind: self._kinds[kind].sum())

    @cached_property
    def marked(self) -> dict[str, Mask]:
        """The cells that each of the learner's `missing` stands for: −999 also for -999.0."""
        marked, mark = {}, self.options.decimal or "."
        for text in self.options.missing:
            plain, form = text.strip(PADDING), spelling_of(text)
            found = marked[text] = np.array(
                [cell == plain for cell in self.texts(self._codes >= 0)]
            )
            for rows, other in self._alike(self._kinds["number"]) if form else ():
                if form and form.unit in ("", other.unit):
                    found[rows] |= other.values(self._cells(rows), mark) == form.value(text, mark)
        return marked

    @cached_property
    def is_missing(self) -> Mask:
        return np.asarray(np.any([self._kinds["missing"], *self.marked.values()], axis=0))

    @property
    def is_value(self) -> Mask:
        return self._kinds[self.kind] & ~self.is_missing

    @property
    def is_text(self) -> Mask:
        return ~(self.is_value | self.is_missing)

    def cite(self, index: SupportsIndex) -> str:
        return f"row {int(index) + 1} has {quote(self.text(index))}"

    def unreadable(self, index: SupportsIndex, kind: str) -> TableError:
        text, advise = self.text(index), self.options.advise
        return TableError(
            f"Row {int(index) + 1} of column {self.name} has {quote(text)}, which cannot be read "
            f"as a {kind}. Correct it, or {advise('missing', [text])} to leave out such rows."
        )

    def otherwise(self, option: str, meanings: dict[str, str]) -> str:
        """How to choose among these values of an option, each with what it would mean."""
        advise = self.options.advise
        return " ".join(
            f"If it means {meanings[each]}, {advise(option, each)}." for each in meanings
        )

    def ambiguous(self, index: SupportsIndex, option: str, meanings: dict[str, str]) -> TableError:
        return AmbiguousColumn(
            f"Column {self.name} is ambiguous: {self.cite(index)}, which can be read two ways, and "
            f"the file does not settle it. {self.otherwise(option, meanings)}"
        )

    def _alike(self, rows: Mask) -> Alike:
        indices = np.flatnonzero(rows & self._kinds["number"])
        codes = self._codes[indices].astype(np.min_scalar_type(len(self._shapes)))  # Quick to sort.
        indices = indices[np.argsort(codes, kind="stable")]
        groups = np.split(indices, np.flatnonzero(np.diff(self._codes[indices])) + 1)
        forms = (spelling_of(self._shapes[self._codes[row]]) for same in groups for row in same[:1])
        return [(same, form) for same, form in zip(groups, forms, strict=False) if form]

    def numbers(self, rows: Mask, partner: "Column") -> tuple[Vector, list[str]]:
        """A number for each of these rows, and notes on what the learner should check."""
        groups = self._alike(rows)
        if len(shown := _marks_shown(groups)) == 2:
            raise self._mixes("decimal marks", *shown.values())
        mark, notes = next(iter(shown), self.options.decimal), []
        if not mark and (doubts := [(same[0], form) for same, form in groups if form.doubt]):
            at, form = doubts[0]
            means = {
                each: f"{form.values(self._cells(np.array([at])), each)[0]:.15g}" for each in ".,"
            }
            mark, certain = self._infer_mark(groups, form, partner)
            if not mark or any(other.doubt != form.doubt for _, other in doubts):
                raise self.ambiguous(at, "decimal", means)
            if not certain:
                read = (
                    f"In column {self.name}, {quote(self.text(at))} was read as {means.pop(mark)}."
                )
                notes.append(f"{read} {self.otherwise('decimal', means)}")
        values = np.zeros(len(rows))
        for same, form in groups:
            values[same] = form.values(self._cells(same), mark or ".")
        if np.isinf(values).any():
            raise self.unreadable(np.isinf(values).argmax(), "number that a computer can hold")
        lowest, text = values.min(), self.text(values.argmin())
        is_nines = lowest in (-99.9, -99.99, -999, -999.9, -999.99, -9999, -9999.9, -99999)
        if is_nines and not np.any((values > lowest) & (values < 0.9 * lowest)):
            advice = f"If it stands for a missing value, {self.options.advise('missing', [text])}."
            notes.append(f"Column {self.name} has {text}, which was read as a number. {advice}")
        if re.search(r"(?i)\b(?:date|datum|fecha)\b", self.label) and values[rows].min() > 20_000:
            notes.append(f"Column {self.name} has no dates but numbers, so it was read as those.")
        return values[rows], notes + self._one_unit(groups, values)

    def _infer_mark(self, groups: Alike, doubt: Spelling, partner: "Column") -> tuple[str, bool]:
        """The decimal mark that the rest of the file points to, or "", and whether it is sure."""
        grid, sign, is_money = self.grid, doubt.doubt, CURRENCY.fullmatch(doubt.unit)
        heads = (Column(grid, at, TableOptions(), grid.start + 500) for at in grid.numeric[:100])
        samples = {other: other._alike(other.is_value) for other in (partner, *heads)}
        elsewhere = {mark for sample in samples.values() for mark in _marks_shown(sample)}
        if sign in elsewhere:
            return sign * (len(elsewhere) == 1), True
        # Commas between cells go with decimal points. Decimal commas in such a file mean that it
        # was put together from several sources, so they say nothing sure of this column.
        if sign == "." and grid.delimiter == ",":
            return "" if elsewhere or is_money or self._hints(groups, sign)[0] else ".", True
        samples[self] = groups
        if elsewhere or any(any(other._hints(samples[other], sign)) for other in samples):
            return _OTHER[sign], elsewhere == {"."}
        if sign == ",":
            return "." * (doubt.unit in ("$", "US$", "£", "¥", "₹")), False
        return "" if grid.delimiter == ";" or is_money else ".", False

    def _hints(self, groups: Alike, sign: str) -> tuple[bool, bool]:
        """Two hints of thousands beside values such as 896. Whoever wrote 1,200 for 1.2 would have
        written 896,000. And as decimals, the values would be dwarfed by the whole numbers."""
        parts: dict[str, list[float]] = {"": [], ".": [], ",": []}
        for same, form in groups:
            parts[form.doubt] += list(abs(form.values(self._cells(same[:500]), sign)))
        whole, decimals = np.array(parts[""]), np.array(parts[sign])
        if not (len(whole) and len(decimals)) or whole.max() >= 1000 or np.median(whole) < 100:
            return False, False
        padded = np.any(np.round(decimals * 1000) % 10 == 0)
        return bool(padded), bool(np.median(whole) > 10 * np.median(decimals))

    def _one_unit(self, groups: Alike, values: Vector) -> list[str]:
        """Refuse 900k beside 1.2M, or 85% beside 0.85. Returns a note if a unit was dropped."""
        first, unit = next(((same[0], form.unit) for same, form in groups if form.unit), (0, ""))
        is_money = CURRENCY.fullmatch(unit)
        for same, form in (group for group in groups if group[1].unit != unit):
            harmless = (values[same] == 0) | ((abs(values[same]) > 1) & (unit == "%"))
            if form.unit or not (is_money or harmless.all()):
                raise self._mixes("units", first, same[0])
        read = f"{quote(self.text(first))} was read as {values[first]:.15g}"
        dropped = unit not in ("", "%") and not is_money
        return [f"In column {self.name}, the unit was dropped: {read}."] * dropped

    def _mixes(self, what: str, one: SupportsIndex, other: SupportsIndex) -> TableError:
        both = f"{self.cite(one)} and {self.cite(other)}"
        return TableError(f"Column {self.name} mixes {what}: {both}. Write them all in one way.")


def _marks_shown(groups: Alike) -> dict[str, int]:
    """Each mark that some typed number can only be read with, and the first such row."""
    return {form.mark: rows[0] for rows, form in reversed(groups) if form.mark and not form.stored}
