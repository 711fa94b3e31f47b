"""One column's cells, sorted into numbers, missing values and text, and its numbers worked out.

A million cells have only a few shapes: 1,234.50 and 9,876.25 are both 9,999.99. Each shape is
examined once in Python, and Arrow converts all the cells that share it.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import SupportsInt

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from course_utils.regression import Vector
from course_utils.tables.grid import STORED, Cells, Mask, as_mask, from_raw, raw
from course_utils.tables.spelling import GROUPERS, PADDING, Spelling, is_missing, spell

SAMPLE = 500


@dataclass(frozen=True, eq=False)
class Column:
    """The cells under one name. What takes time is worked out when it is first needed."""

    label: str
    cells: Cells
    missing: Sequence[str] = ()  # Texts that count as missing, besides the usual ones.

    @cached_property
    def plain(self) -> Vector | None:
        """The values, if every cell is a finite number as Python would write it."""
        if self.missing:
            return None
        chunks = self.cells.chunks
        values = np.empty(len(self.cells))
        starts = accumulate(map(len, chunks), initial=0)

        def convert(chunk: pa.Array, start: int) -> None:
            values[start : start + len(chunk)] = chunk.cast(pa.float64()).to_numpy()

        try:
            self.cells[:SAMPLE].cast(pa.float64())  # Arrow is slow to fail on a million cells.
            with ThreadPoolExecutor(pa.cpu_count()) as pool:
                list(pool.map(convert, chunks, starts))
        except pa.ArrowInvalid:
            return None
        return values if np.isfinite(values).all() else None

    @cached_property
    def _shapes(self) -> tuple[NDArray[np.int32], list[str]]:
        """For each cell the index of its shape, and the shapes."""
        shaped = pa.chunked_array(map(_shapes_of, self.cells.chunks), pa.string())
        encoded = shaped.dictionary_encode().combine_chunks()
        return encoded.indices.to_numpy(), encoded.dictionary.to_pylist()

    @cached_property
    def joined(self) -> pa.Array:
        """The cells in one piece. Otherwise Arrow joins them again for each group that it takes."""
        return self.cells.combine_chunks()

    def where(self, test: Callable[[str], object]) -> Mask:
        """Which cells have a shape that passes the test."""
        codes, shapes = self._shapes
        return np.array([bool(test(shape)) for shape in shapes], np.bool_)[codes]

    @cached_property
    def is_missing(self) -> Mask:
        if self.plain is not None:
            return np.zeros(len(self.cells), np.bool_)
        found = self.where(is_missing)
        if self.missing:
            found |= as_mask(pc.is_in(pc.utf8_trim(self.cells, PADDING), pa.array(self.missing)))
        return found

    @cached_property
    def is_number(self) -> Mask:
        return ~self.is_missing if self.plain is not None else self.where(spell) & ~self.is_missing

    @property
    def is_text(self) -> Mask:
        return ~(self.is_number | self.is_missing)

    def text(self, index: SupportsInt) -> str:
        return str(self.cells[int(index)].as_py()).strip(PADDING)

    def groups(self, rows: Mask) -> list["Group"]:
        """The numbers among these rows, shape by shape, in the order of the file."""
        codes, shapes = self._shapes
        indices = np.flatnonzero(rows & self.is_number)
        indices = indices[np.argsort(codes[indices], kind="stable")]
        return [
            Group(self, same, spelling, shape)
            for same in np.split(indices, np.flatnonzero(np.diff(codes[indices])) + 1)
            if len(same) and (spelling := spell(shape := shapes[codes[same[0]]]))
        ]


@dataclass(frozen=True, eq=False)
class Group:
    """The cells of a column that write a number in the same way."""

    column: Column
    rows: NDArray[np.intp]
    spelling: Spelling
    shape: str

    @property
    def is_stored(self) -> bool:
        return self.shape.startswith(STORED)

    @property
    def example(self) -> str:
        return self.column.text(self.rows[0])

    def values(self, mark: str) -> Vector:
        """The numbers, with `mark` as the decimal mark where it matters."""
        spelling = self.spelling
        if self.is_stored or mark not in spelling.marks:
            mark = spelling.marks[0]
        digits = self.column.joined.take(self.rows)
        written = self.shape[spelling.start : spelling.stop]
        if written != self.shape:
            digits = pc.utf8_slice_codeunits(digits, spelling.start, spelling.stop)
        # The mark goes last, so that a new point is not then removed as a separator of thousands.
        changes = {**{old: "" for old in GROUPERS + ".," if old != mark}, "−": "-", mark: "."}
        for old, new in changes.items():
            if old in written and old != new:
                digits = pc.replace_substring(digits, old, new)
        values: Vector = digits.cast(pa.float64()).to_numpy()
        return -values if spelling.negative else values


def _shapes_of(chunk: pa.Array) -> pa.Array:
    """Every digit as 9, except a leading 0, which shows that 0,514 is not 514."""
    starts, chars = raw(chunk)
    digit = (chars >= ord("0")) & (chars <= ord("9"))
    leading = np.ones(len(chars) + 1, np.bool_)
    leading[1:] = ~digit
    leading[starts] = True
    hidden = digit & ~(leading[:-1] & (chars == ord("0")))
    return from_raw(starts, np.where(hidden, np.uint8(ord("9")), chars))
