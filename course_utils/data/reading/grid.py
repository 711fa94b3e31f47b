"""A table's cells as text, whichever kind of file they came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import SupportsInt, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from course_utils.data.reading.layout import Layout, Row
from course_utils.data.reading.problems import TableError
from course_utils.regression import Vector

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


def as_mask(flags: Cells) -> Mask:
    """Arrow's booleans as NumPy's."""
    return np.array(flags.to_numpy(), dtype=np.bool_)
