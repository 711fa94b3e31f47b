"""One column's cells. A million of them have only a few shapes, and each is examined once."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import compress, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_utils.regression import Vector
from course_utils.tables import cells
from course_utils.tables.cells import PADDING, Kind, Spelling, kind_of, number_in, spelling_of
from course_utils.tables.options import AmbiguousColumn, TableError, TableOptions, quote

Mask = NDArray[np.bool_]
Rows = NDArray[np.int32]  # Their numbers in the file.
Index = int | np.integer


class Reading(NamedTuple):
    values: Vector
    label: str
    notes: list[str]  # What the learner should check.


@dataclass(frozen=True, eq=False)
class Column:
    at: int  # Its position in the table.
    label: str
    lines: bytes  # A line for each cell.
    rows: Rows
    options: TableOptions

    @property
    def name(self) -> str:
        return quote(self.label)

    def __iter__(self) -> Iterator[str]:
        return (line.decode().strip(PADDING) for line in io.BytesIO(self.lines))

    def text(self, at: Index) -> str:
        line = next(islice(io.BytesIO(self.lines), int(at), None))
        return line.decode().strip(PADDING).replace(cells.POINT, ".")

    def only(self, rows: Mask) -> "Column":
        if rows.all():
            return self
        lines = b"".join(compress(io.BytesIO(self.lines), rows.tobytes() if rows.any() else ()))
        return replace(self, lines=lines, rows=self.rows[rows])

    @cached_property
    def _plain(self) -> Vector | None:
        """The numbers, if every cell is like -12.5 and no point can be one between thousands."""
        in_doubt = b"." in self.lines and not re.search(rb"\.\d\d?\n|\.\d{4}", self.lines)
        if not (in_doubt or self.lines.translate(None, b"0123456789.e+-\n")):
            with suppress(ValueError):
                return _floats(self.lines)
        return None

    @cached_property
    def _shapes(self) -> dict[bytes, str]:
        if self._plain is not None:  # They differ only in length, so one stands for them all.
            return {b"": "9.9" if b"." in self.lines else "9"}
        distinct = set(io.BytesIO(self.lines.translate(cells.TO_SHAPE)))
        return {line: cells.shape_of(line[:-1].decode()) for line in distinct}

    def where(self, test: Callable[[str], object]) -> Mask:
        """Which cells have a shape that passes the test."""
        passing = {line for line, shape in self._shapes.items() if test(shape)}
        if len(passing) in (0, len(self._shapes)):
            return np.full(len(self.rows), bool(passing))
        shapes = io.BytesIO(self.lines.translate(cells.TO_SHAPE))
        return np.fromiter(map(passing.__contains__, shapes), np.bool_)

    def spelled(self, part: str, *values: str) -> Mask:
        """Which cells are numbers whose Spelling has one of these values for this part."""
        return self.where(lambda shape: getattr(spelling_of(shape), part, None) in values)

    @cached_property
    def _kinds(self) -> dict[Kind, Mask]:
        return {
            Kind.NUMBER: self.where(lambda shape: kind_of(shape) in (Kind.NUMBER, Kind.MEASURE)),
            Kind.DATE: self.where(lambda shape: kind_of(shape) == Kind.DATE),
            # 45 min is a number with a unit, unless it stands beside 1 h 05.
            Kind.DURATION: self.where(lambda shape: cells.DURATION(shape.strip(PADDING))),
        }

    @cached_property
    def kind(self) -> Kind:
        return max(self._kinds, key=lambda kind: np.count_nonzero(self._kinds[kind]))

    @cached_property
    def spellings(self) -> list[Spelling]:
        return [form for form in map(spelling_of, self._shapes.values()) if form]

    @property
    def marks(self) -> set[str]:
        """The decimal marks that some typed number can only be read with."""
        return {form.mark for form in self.spellings} - {""}

    def numbers(self, mark: str) -> Vector:
        """What `number_in` makes of each cell. With no unit or bracket, `float` alone will do."""
        if self._plain is not None:
            return self._plain
        if self.marks <= {mark}:
            with suppress(ValueError):
                other = cells.OTHER_MARK[mark].encode()
                return _floats(self.lines.replace(other, b"").replace(b",", b"."))
        return np.array([number_in(text, mark) for text in self])

    @cached_property
    def marked(self) -> dict[str, Mask]:
        """The cells that each of the learner's `missing` stands for: −999 also for -999.0."""
        marked, mark = {}, min(self.marks, default=self.options.decimal or ".")
        for text in self.options.missing:
            found = marked[text] = np.array(list(map(text.strip(PADDING).__eq__, self)), bool)
            if form := spelling_of(text):
                alike = self.spelled("unit", form.unit) if form.unit else self._kinds[Kind.NUMBER]
                found[alike] |= self.only(alike).numbers(mark) == number_in(text, mark)
        return marked

    @cached_property
    def is_missing(self) -> Mask:
        missing = self.where(lambda shape: kind_of(shape) == Kind.MISSING)
        return reduce(np.logical_or, self.marked.values(), missing)

    @property
    def is_value(self) -> Mask:
        return self._kinds[self.kind] & ~self.is_missing

    @property
    def is_text(self) -> Mask:
        return ~(self._kinds[self.kind] | self.is_missing)

    def cite(self, at: Index) -> str:
        return f"row {self.rows[at]} has {quote(self.text(at))}"

    def unreadable(self, at: Index, kind: str) -> TableError:
        return TableError(
            f"Row {self.rows[at]} of column {self.name} has {quote(self.text(at))}, which "
            f"cannot be read as a {kind}. Correct it, or "
            f"{self.options.add('missing', self.text(at))} to leave out such rows."
        )

    def ambiguous(self, at: Index, option: str, meanings: dict[str, str]) -> TableError:
        return AmbiguousColumn(
            f"Column {self.name} is ambiguous: {self.cite(at)}, which can be read two ways, "
            f"and the file does not settle it. {self.options.choose(option, meanings)}"
        )


def _floats(lines: bytes) -> Vector:
    return np.fromiter(map(float, io.BytesIO(lines)), float)
