"""From the bytes of a CSV or TSV file to a grid."""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.csv

from course_utils.tables.grid import Cells, Grid, columns_of
from course_utils.tables.layout import HEAD_ROWS, Layout, Row, find_layout
from course_utils.tables.options import Options
from course_utils.tables.problems import TableError, quote
from course_utils.tables.spelling import is_missing, is_number

if TYPE_CHECKING:
    from _csv import Reader

# A table of numbers has too few words to tell one code page from another: given the choice,
# chardet takes most Western headers for Thai or Polish. Digits are the same in all of them.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_DELIMITERS = "\t;|,"
_SEP_LINE = re.compile(rb'"?sep=(.)"?[,;\t ]*(?:\r|\n)', re.IGNORECASE)


@dataclass(frozen=True)
class _Split:
    """The first rows of a file, as one delimiter divides them."""

    delimiter: str
    head: list[list[str]]
    line_counts: list[int]  # Lines before each row: a quoted cell can span several.
    layout: Layout


def read_delimited(content: bytes, wanted: Sequence[str], options: Options) -> Grid:
    """The table in a text file."""
    utf8 = _as_utf8(content, options.encoding)
    declared = _SEP_LINE.match(utf8)
    given = options.delimiter or (declared[1].decode("latin-1") if declared else "")
    # Spaces also stand between thousands and between words, so they are tried last.
    split = _best_split(utf8, given or _DELIMITERS, wanted, options)
    if split is None and not given:
        split = _best_split(utf8, " ", wanted, options)
    if split is None:
        raise TableError(
            f"No table of numbers was found in the first {HEAD_ROWS} rows. It needs at least two "
            "columns, with commas, semicolons or tabs between them, and rows of data below the "
            f"header. The file begins {quote(utf8[:200].decode(errors='replace'))}."
        )
    layout, short = split.layout, list[int]()
    columns = _even_columns(utf8, split)
    if columns is None:
        columns = columns_of(_checked_rows(utf8, split, short), len(layout.names))
    head = split.head[layout.start :]
    return Grid(layout, head, columns, split.delimiter, short=np.array(short, np.intp))


def _as_utf8(content: bytes, encoding: str | None) -> bytes:
    encoding = (
        encoding
        or chardet.detect(content, max_bytes=1_000_000, include_encodings=_ENCODINGS)["encoding"]
    )
    if encoding is None:
        raise TableError(
            "The file is not text and not an .xlsx workbook. Open it in a spreadsheet program and "
            'save it as CSV or .xlsx. If it is text, give its encoding, such as encoding="utf-8".'
        )
    if not codecs.lookup(encoding).name.startswith(("utf-8", "ascii")):
        content = content.decode(encoding, errors="replace").encode()
    return content.removeprefix(codecs.BOM_UTF8)


def _reader(utf8: bytes, delimiter: str) -> "Reader":
    lines = io.TextIOWrapper(io.BytesIO(utf8), "utf-8", errors="replace", newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _best_split(
    utf8: bytes, delimiters: str, wanted: Sequence[str], options: Options
) -> _Split | None:
    splits = []
    for delimiter in delimiters:
        if utf8.find(delimiter.encode(), 0, 1_000_000) < 0:
            continue
        reader, head, line_counts = _reader(utf8, delimiter), [], [0]
        with suppress(csv.Error):  # Reading the whole file meets it again, and explains it.
            for row in islice(reader, HEAD_ROWS + (options.header_row or 0)):
                head.append(row)
                line_counts.append(reader.line_num)
        if head and _SEP_LINE.match(utf8):
            head[0] = []
        layout = find_layout(head, wanted, options.header_row)
        if layout and len(layout.names) > 1 and layout.numeric:
            splits.append(_Split(delimiter, head, line_counts, layout))
    return max(splits, key=_fitness, default=None)


def _fitness(split: _Split) -> tuple[float, bool]:
    """The right delimiter leaves the most text as numbers, under a header of the same width."""
    layout = split.layout
    rows = [row for row in split.head[layout.start :] if len(row) > 1]
    length = sum(
        len(row[i]) for row in rows for i in layout.numeric if i < len(row) and is_number(row[i])
    )
    fits = layout.has_header and 2 * sum(len(row) == len(layout.names) for row in rows) > len(rows)
    return length * (8 if fits else 1), layout.has_header


def _even_columns(utf8: bytes, split: _Split) -> list[Cells] | None:
    """The columns at Arrow's speed, unless some row is uneven and needs a closer look."""
    if split.delimiter == " ":
        return None
    names = [str(column) for column in range(len(split.layout.names))]
    quoted = b'"' in utf8
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(utf8),
            pyarrow.csv.ReadOptions(
                column_names=names, skip_rows=split.line_counts[split.layout.start]
            ),
            pyarrow.csv.ParseOptions(
                delimiter=split.delimiter, newlines_in_values=quoted, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        return None
    if quoted and _count_lines(utf8) != split.line_counts[split.layout.start] + len(table):
        return None
    return list(table.columns)


def _count_lines(utf8: bytes) -> int:
    ends = utf8.count(b"\n")
    if b"\r" in utf8:
        ends += utf8.count(b"\r") - utf8.count(b"\r\n")
    return ends + (not utf8.endswith((b"\n", b"\r")))


def _checked_rows(utf8: bytes, split: _Split, short: list[int]) -> Iterator[Row]:
    """The rows below the header. Adds the index of each that has too few cells to `short`."""
    layout, width = split.layout, len(split.layout.names)
    named = max((column + 1 for column, name in enumerate(layout.names) if name), default=width)
    # When most rows run over, a shift would have put numbers in every column that it crossed.
    data = [row for row in split.head[layout.start :] if any(map(is_number, row))]
    mostly_long = 2 * sum(any(map(str.strip, row[width:])) for row in data) > len(data)
    reader = _reader(utf8, split.delimiter)
    number = layout.start
    try:
        rows = islice(reader, layout.start, None)
        line = split.line_counts[layout.start]
        for number, row in enumerate(rows, layout.start + 1):
            if reader.line_num > line + 1 and _swallows_rows(row, split):
                raise csv.Error
            line = reader.line_num
            if len(row) > width and (mostly_long or _is_shifted(row, layout)):
                raise TableError(
                    f"Row {number} has {len(row)} cells, but the table has {width} columns, so its "
                    f"numbers may be in the wrong ones: {quote(split.delimiter.join(row))}. Either "
                    f'a value has {split.delimiter!r} in it and needs "quotes" round it, or a '
                    "column has no name in the header. Correct the file and try again."
                )
            if len(row) < named:
                short.append(number - layout.start - 1)
            yield row
    except csv.Error:
        raise TableError(
            f'A quotation mark (") in or just after row {number} is never closed, so the rows '
            "below it run together. Remove it, or add the closing one."
        ) from None


def _swallows_rows(row: Row, split: _Split) -> bool:
    """Whether a row of several lines looks like several rows of the table."""

    def is_data(cells: Row) -> bool:
        values = sum(is_number(cell) or is_missing(cell) for cell in cells)
        full = len(cells) >= len(split.layout.names) and values >= len(split.layout.numeric)
        return full and any(map(is_number, cells))

    lines = split.delimiter.join(row).splitlines()
    return (
        sum(map(is_data, csv.reader(lines, delimiter=split.delimiter, quoting=csv.QUOTE_NONE))) > 1
    )


def _is_shifted(row: Row, layout: Layout) -> bool:
    """Whether a long row has a number pushed past the last column of numbers. Prose has not."""
    if row[0].lstrip().startswith("#"):
        return False
    pushed = row[layout.numeric[-1] + 1 :]
    extra = len(row) - len(layout.names)
    return any(map(is_number, pushed[:extra])) and sum(map(is_number, row)) >= min(
        2, len(layout.numeric)
    )
