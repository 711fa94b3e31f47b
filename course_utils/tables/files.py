"""From a file's bytes to a grid. The content decides the format, not the name."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np

from course_utils.tables.cells import is_value, kind_of, spelling_of
from course_utils.tables.layout import HEAD_ROWS, Cells, Grid, cell_at, find_grid, is_for_remarks
from course_utils.tables.options import TableError, TableOptions, quote, too_large

MOST_BYTES = 100_000_000
MOST_CELLS = 20_000_000
# A table has too few words to tell one code page from another. Digits are the same in them all.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_DOCUMENT = re.compile(r'(?s)\s*(?:\{\s*"|\[\s*[\[{]|<[!?]|<html|%PDF|\{\\rtf)|.{,999}[\x01-\x08]')
_SEP_LINE = re.compile(r'(?i)"?sep=(.)"?[,;\t ]*(?=\r|\n)')
_SPLIT_NUMBER = re.compile(r"(?:^|\0)\D*[1-9]\d{0,2}\0\d{3}(?:\.\d+)?\0")


def read_grid(content: bytes, wanted: Cells, options: TableOptions) -> Grid:
    """The table in a file's content. Names of wanted columns help to find its header."""
    if not content or content.isspace():
        raise TableError("The file is empty. Save or download it again.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from course_utils.tables.workbook import read_workbook

        return read_workbook(content, wanted, options)
    text, given = _decode(content, options.encoding), options.delimiter
    if declared := _SEP_LINE.match(text):
        text, given = text[declared.end() :], given or declared[1]
    # Spaces also stand between thousands and between words, so they are tried last.
    grids = list(_grids(text, given or "\t;|,", wanted, options.header_row))
    grids = grids or list(_grids(text, given or " ", wanted, options.header_row))
    if not grids or _DOCUMENT.match(text):
        raise TableError(
            "The file is not a table of numbers: two columns or more, saved as CSV or .xlsx, with "
            f"data in the first {HEAD_ROWS} rows. It begins {quote(text.lstrip()[:60])}."
        )
    grid = max(grids, key=_fitness)
    lines = max(text.count("\n"), text.count("\r")) + (text[-1] not in "\r\n")
    if lines * len(grid.names) > MOST_CELLS:
        raise too_large(MOST_CELLS, "cells")
    with suppress(csv.Error):  # The closer look meets it again, and explains it.
        grid = grid.filled_from(_split(text, grid.delimiter))
        if len(grid.widths) == lines and np.max(grid.widths) <= len(grid.names):
            return grid
    return replace(grid, notes=_check_rows(text, grid))


def _decode(content: bytes, encoding: str | None) -> str:
    import chardet

    found = (
        encoding
        or chardet.detect(content, max_bytes=10**6, include_encodings=_ENCODINGS)["encoding"]
    )
    # UTF-8 is ASCII too, and the first accent may be far down.
    text = content.decode("utf-8" if found in (None, "ascii") else found, "replace")
    return text.removeprefix("\ufeff").replace("\0", " ")


def _split(text: str, delimiter: str) -> Iterator[Cells]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _grids(text: str, delimiters: str, wanted: Cells, header_row: int | None) -> Iterator[Grid]:
    """The first rows as each delimiter splits them, unless the numbers are strays in prose."""
    for delimiter in filter(text.__contains__, delimiters):
        head: list[Cells] = []
        with suppress(csv.Error):  # Reading the whole file meets it again, and explains it.
            head.extend(islice(_split(text[:2_000_000], delimiter), HEAD_ROWS + (header_row or 0)))
        if grid := find_grid(head, wanted, header_row):
            rows = [row for row in grid.head if any(row)]
            counts = [sum(is_value(cell_at(row, at)) for at in grid.numeric) for row in rows]
            even = sum(
                n > 0 and len(row) == len(grid.names) for n, row in zip(counts, rows, strict=True)
            )
            is_even = 2 * even > len(rows) and (grid.numeric[1:] or delimiter != " ")
            if is_even or (delimiter != " " and 10 * sum(n > 1 for n in counts) >= len(rows)):
                yield replace(grid, delimiter=delimiter)


def _fitness(grid: Grid) -> tuple[float, bool]:
    """The right delimiter leaves the most text as values, under a header of the same width."""
    rows = [row for row in grid.head if len(row) > 1]
    cells = (cell_at(row, at) for row in rows for at in grid.numeric)
    fits = any(grid.names) and 2 * sum(len(row) == len(grid.names) for row in rows) > len(rows)
    return sum(map(len, filter(is_value, cells))) * (8 if fits else 1), any(grid.names)


def _check_rows(text: str, grid: Grid) -> list[str]:
    """Refuse a row that has swallowed others, or whose extra cells may have pushed a number aside.
    Returns a note if that is in doubt."""
    width, delimiter = len(grid.names), grid.delimiter

    def is_split(row: Cells) -> bool:
        return delimiter == "," and bool(_SPLIT_NUMBER.search("\0".join(row)))

    def is_data(line: str) -> bool:
        cells = line.split(delimiter)
        full = sum(kind_of(cell) != "text" for cell in cells) >= len(grid.numeric)
        return full and len(cells) >= width and any(map(is_value, cells))

    data = [row for row in grid.head if any(map(is_value, row))]
    even = [row for row in data if len(row) <= width]
    all_split = not even and width > 2 and all(map(is_split, data))
    mostly_long = 2 * sum(bool("".join(row[width:]).strip()) for row in data) > len(data)
    mostly_long |= all_split and bool(is_for_remarks(grid.names[-1]))
    # A number that was pushed into an empty column does not make that a column of numbers.
    filled = [at for at in grid.numeric if any(is_value(cell_at(row, at)) for row in even)]
    last, number = (filled or grid.numeric)[-1], grid.start
    try:
        for number, row in enumerate(
            islice(_split(text, delimiter), grid.start, None), grid.start + 1
        ):
            line = delimiter.join(row)
            if (lines := line.splitlines())[1:] and sum(map(is_data, lines)) > 1:
                raise csv.Error
            if len(row) <= width or line.startswith("#"):
                continue
            pushed = any(map(spelling_of, row[last + 1 :][: len(row) - width]))
            pushed = pushed and sum(map(is_value, row)) >= len(grid.numeric[:2])
            if mostly_long or pushed or (even and not row[-1] and is_split(row)):
                raise TableError(
                    f"Row {number} has {len(row)} cells, but the table has {width} columns, so its "
                    f"numbers may be in the wrong ones: {quote(line)}. Either a value has "
                    f'{delimiter!r} in it and needs "quotes" round it, or a column has no name.'
                )
    except csv.Error:
        raise TableError(
            f'A quotation mark (") in or just after row {number} is never closed, so the rows '
            "below it run together. Remove it, or add the closing one."
        ) from None
    return ['Every row has an extra comma. If it is in a number, write it as "1,200".'] * all_split
