"""A table's cells as text, and the column that a name or a position stands for."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, zip_longest
from numbers import Integral

import numpy as np

from course_utils.tables.cells import ABSENT, PADDING
from course_utils.tables.column import Column, Mask
from course_utils.tables.options import TableError, TableOptions, quote, some_of

Cells = Sequence[str]
is_for_remarks = re.compile(r"(?i)\b(?:not[ea]s?\b|comment|remark|memo\b|bemerk|komment)").search


@dataclass(frozen=True)
class Grid:
    head: Sequence[Cells]  # The first rows below the header.
    start: int  # How many rows are above those.
    names: Cells  # One for each column. Empty where the file gives none.
    numeric: Sequence[int]  # The columns that mostly hold numbers, dates or durations.
    labelling: Sequence[int]  # Those in which a row may say that it is a total.
    delimiter: str = ""  # A workbook has none.
    sheets: Sequence[str] = ()  # Those with a table, this one first.
    notes: Sequence[str] = ()
    columns: Sequence[bytes] = ()  # A line for each cell.
    height: int = 0
    widest: int = 0  # The most cells that any row had.

    def filled_with(self, rows: Iterable[Cells]) -> "Grid":
        """With the rows below the header, in batches too small to wake the garbage collector."""
        rows, height, widest = iter(rows), 0, 0
        parts: list[list[bytes]] = [[] for _ in self.names]
        while batch := list(islice(rows, 256)):
            turned = list(zip_longest(*batch, [""] * len(parts), fillvalue=ABSENT))
            height, widest = height + len(batch), max(widest, len(turned))
            for part, cells in zip(parts, turned, strict=False):
                part.append(_lines(cells))
        return replace(self, columns=list(map(b"".join, parts)), height=height, widest=widest)

    @cached_property
    def labels(self) -> list[str]:
        return [name or f"column {at}" for at, name in enumerate(self.names)]

    def column(self, at: int, options: TableOptions | None = None) -> Column:
        rows = np.arange(self.start + 1, self.start + 1 + self.height, dtype=np.int32)
        return Column(at, self.labels[at], self.columns[at], rows, options or TableOptions())

    def short_rows(self) -> Mask:
        """Which rows of a text file end before the last column that has a name."""
        last = max((at for at, name in enumerate(self.names) if name), default=-1)
        if not self.delimiter or ABSENT.encode() not in self.columns[last]:
            return np.zeros(self.height, np.bool_)
        return self.column(last).where(ABSENT.__eq__)

    def position(self, choice: object) -> int:
        """Of the column that a name or a position stands for."""
        labels = self.labels
        problem = f"There is no column at position {choice!r}. Choose one by its name, in quotes."
        if isinstance(choice, Integral) and -len(labels) <= int(choice) < len(labels):
            return int(choice) % len(labels)
        if isinstance(choice, str):
            found = [at for at, name in enumerate(labels) if name == choice.strip()]
            found = found or [at for at, name in enumerate(labels) if has_names([name], [choice])]
            if len(found) == 1:
                return found[0]
            problem = f"There is no column {quote(choice)}."
            if found:
                problem = f"{quote(choice)} is at positions {some_of(found)}. Give one of those."
            elif close := difflib.get_close_matches(choice, labels, n=1):
                problem += f" Did you mean {quote(close[0])}?"
            if not (found or choice.isascii() or "".join(labels).isascii()):
                problem += ' If the names look garbled, add its encoding, like encoding="cp1251".'
        if not any(self.names):
            problem += " The file has no row of names. If it has, add its number: header_row=1."
        columns = some_of([f"{quote(name)} ({at})" for at, name in enumerate(labels)], 100)
        raise TableError(f"{problem} The columns, with their positions, are {columns}.")


def _lines(cells: Cells) -> bytes:
    lines = "\n".join(cells)
    if lines.count("\n") >= len(cells):  # A line end within a cell must not end it.
        lines = "\n".join(cell.replace("\n", "\r") for cell in cells)
    return lines.encode(errors="replace")


def has_names(row: Cells, wanted: Cells) -> bool:
    """Whether the row has all of these names, in any case and with any spacing."""

    def key(name: str) -> str:
        plain = unicodedata.normalize("NFKC", name).casefold().strip(PADDING)
        return "".join(plain.lstrip("#").split())

    return set(map(key, wanted)) <= set(map(key, row))
