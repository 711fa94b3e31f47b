"""A table's cells as text, whichever kind of file they came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import SupportsInt, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from course_utils.regression import Vector
from course_utils.tables.layout import Layout, Row
from course_utils.tables.problems import TableError

Mask = NDArray[np.bool_]
Cells: TypeAlias = pa.ChunkedArray

MOST_CELLS = 200_000_000
# A workbook's real numbers carry this in front, an invisible mark that reads as padding. Their
# point is certain, so they are never in doubt and say nothing of how typed text is written.
STORED = "\u200b"
_BATCH_CELLS = 200_000


@dataclass(frozen=True, eq=False)
class Grid:
    """The rows below the header, empty ones included, so that each keeps its number."""

    layout: Layout
    head: Sequence[Row]  # The first of those rows.
    columns: Sequence[Cells]
    delimiter: str = ""  # A workbook has none.
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    short: NDArray[np.intp] = field(default_factory=lambda: np.empty(0, np.intp))

    def row_number(self, index: SupportsInt) -> int:
        """As a spreadsheet would number it."""
        return self.layout.start + int(index) + 1

    def row(self, index: SupportsInt) -> list[str]:
        return [column[int(index)].as_py() for column in self.columns]


def columns_of(rows: Iterable[Row], width: int) -> list[Cells]:
    """Rows of any length as `width` columns, a batch at a time to keep memory low."""
    rows = iter(rows)
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    count = 0
    while batch := list(islice(rows, max(100, _BATCH_CELLS // width))):
        count += len(batch) * width
        if count > MOST_CELLS:
            raise TableError(
                f"The table has more than {MOST_CELLS:,} cells, which is the limit. "
                "Save only the columns that you need."
            )
        for column, chunk in enumerate(chunks):
            cells = [row[column] if column < len(row) else "" for row in batch]
            chunk.append(pa.array(cells, pa.string()))
    return [pa.chunked_array(chunk, pa.string()) for chunk in chunks]


def only(values: Vector, rows: Mask) -> Vector:
    """values[rows], without the copy when that is all of them."""
    return values if rows.all() else values[rows]


def raw(chunk: pa.Array) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """Where each cell starts, and the bytes of all the cells end to end."""
    _, offsets, data = chunk.buffers()
    starts = np.frombuffer(offsets, np.int32, len(chunk) + 1, 4 * chunk.offset)
    return starts, np.frombuffer(data or b"", np.uint8, starts[-1])


def from_raw(starts: NDArray[np.int32], chars: NDArray[np.uint8]) -> pa.Array:
    """The opposite of raw."""
    buffers = [None, pa.py_buffer(starts), pa.py_buffer(chars)]
    return pa.Array.from_buffers(pa.string(), len(starts) - 1, buffers)


def may_contain(cells: Cells, pattern: str) -> bool:
    """Whether the cells, run together, match in any case. Far quicker than asking each one."""
    joined = [from_raw(starts[[0, -1]], chars) for starts, chars in map(raw, cells.chunks)]
    found = pc.match_substring_regex(
        pa.chunked_array(joined, pa.string()), pattern, ignore_case=True
    )
    return bool(pc.any(found).as_py())


def as_mask(flags: Cells) -> Mask:
    """Arrow's booleans as NumPy's."""
    return np.array(flags.to_numpy(), dtype=np.bool_)
