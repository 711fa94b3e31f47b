"""Where the table is among a file's rows: its header, and its columns of values."""

import difflib
import re
import unicodedata
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise, takewhile, zip_longest
from numbers import Integral

from course_utils.tables.cells import CURRENCY, PADDING, kind_of, spelling_of
from course_utils.tables.options import TableError, listed, quote

Cells = Sequence[str]

HEAD_ROWS = 500  # The table must start within these.
_YEAR = re.compile(r"\W*((?:1[89]|20)\d\d)\W*")
is_for_remarks = re.compile(r"(?i)\b(?:not[ea]s?\b|comment|remark|memo\b|bemerk|komment)").search
_UNITS = re.compile(
    r"(?i)[(\[].*[)\]]|\W+|[kcmµ]?m[²³23]?|[km]?g|lbs?|ft|in|sq\.? ?ft|m?s|min|h|°\w|usd|eur|gbp"
    r"|units?|years|days|hours|k?m/[sh]|m?l"
)


@dataclass(frozen=True)
class Grid:
    """A file's cells as text. Every row is in the columns, so that each keeps its number."""

    head: Sequence[Cells]  # The first rows below the header.
    start: int  # The index of the first of those.
    names: Cells  # One for each column. Empty where the file gives none.
    numeric: Sequence[int]  # The columns that mostly hold numbers, dates or durations.
    delimiter: str = ""  # A workbook has none.
    sheets: Sequence[str] = ()  # Those with a table, this one first.
    notes: Sequence[str] = ()
    columns: Sequence[bytes] = ()  # Each cell ends in a NUL, and those above the data are empty.
    widths: Sequence[int] = ()  # How many cells each row had.

    def filled_from(self, rows: Iterable[Cells]) -> "Grid":
        """With all of the file's rows, in batches too small to wake the garbage collector."""
        rows, widths = islice(rows, self.start, None), array("i", [0] * self.start)
        columns = [[b"\0" * self.start] for _ in self.names]
        while batch := list(islice(rows, 256)):
            widths.fromlist(list(map(len, batch)))
            turned = zip_longest(*batch, [""] * len(columns), fillvalue="")
            for column, cells in zip(columns, turned, strict=False):
                column.append("\0".join(cells).encode(errors="replace"))
        return replace(self, columns=list(map(b"".join, columns)), widths=widths)

    def label(self, column: int) -> str:
        return self.names[column] or f"column {column}"

    def position(self, choice: object) -> int:
        """Of the column that a name or a position stands for."""
        labels = list(map(self.label, range(len(self.names))))
        problem = f"There is no column at position {choice!r}. Choose one by its name, in quotes."
        if isinstance(choice, str):
            found = [at for at, name in enumerate(labels) if name == choice.strip()]
            found = found or [at for at, name in enumerate(labels) if has_names([name], [choice])]
            if len(found) == 1:
                return found[0]
            problem = f"There is no column {quote(choice)}."
            if found:
                problem = f"{quote(choice)} is at positions {listed(found)}. Give one of those."
            elif close := difflib.get_close_matches(choice, labels, n=1):
                problem += f" Did you mean {quote(close[0])}?"
            elif not (choice.isascii() or "".join(labels).isascii()):
                problem += ' If the names look garbled, add its encoding, like encoding="cp1251".'
        elif isinstance(choice, Integral) and -len(labels) <= int(choice) < len(labels):
            return int(choice) % len(labels)
        if not any(self.names):
            problem += " The file has no row of names. If it has, add its number: header_row=1."
        columns = listed([f"{quote(name)} ({at})" for at, name in enumerate(labels)], 100)
        raise TableError(f"{problem} The columns, with their positions, are {columns}.")


def find_grid(rows: Sequence[Cells], wanted: Cells, header_row: int | None) -> Grid | None:
    """The table in these first rows, if there is one. A row with the wanted names is its header."""
    head = _Head(rows)
    start = head.first_data_row()
    if start is None or (header_row or 0) > len(rows):
        return None
    header = head.header(start, wanted) if header_row is None else header_row - 1
    if header >= 0:
        start, names = (
            header + 1,
            [" ".join(n.strip('"\ufeff\u200b').split()) for n in rows[header]],
        )
        names[:1] = [re.sub(r"^#+ *(?=\w)(?!of )", "", name) for name in names[:1]]
    else:
        start -= len(list(takewhile(bool, head.values[:start][::-1])))  # Rows with a gap.
        widths = Counter(len(rows[at]) for at in range(start, len(rows)) if head.values[at])
        names = [""] * widths.most_common(1)[0][0]
    numeric = sorted(column for column in head.numeric(start) if column < len(names))
    return Grid(rows[start:], start, names, numeric) if numeric and len(names) > 1 else None


class _Head:
    """For each of the first rows, the columns in which it has a value, and those with text."""

    def __init__(self, rows: Sequence[Cells]) -> None:
        kinds = [set(enumerate(map(kind_of, row))) for row in rows]
        count = Counter(pair for row in kinds for pair in row)
        # A date above numbers is their name, and among words it may be April, a person.
        others = {at: max(count[at, "number"], count[at, "text"] // 2) for at, _ in count}
        usual = dict.fromkeys(others, "number")
        usual |= {
            at: k for at, k in count if k in ("date", "duration") and count[at, k] > others[at]
        }
        self.rows, self.comments = rows, list(map(_is_comment, rows))
        self.values = [
            {at for at, _ in row & usual.items() if not self.comments[n]}
            for n, row in enumerate(kinds)
        ]
        self.texts = [
            {at for at, kind in row - usual.items() if kind != "missing"} for row in kinds
        ]

    def numeric(self, start: int) -> set[int]:
        """The columns that mostly hold values, from this row down."""
        rows = [at for at in range(start, len(self.rows)) if self.values[at]]
        values = Counter(column for at in rows for column in self.values[at])
        texts = Counter(column for at in rows for column in self.texts[at])
        return {column for column in values if values[column] >= texts[column]}

    def first_data_row(self) -> int | None:
        numeric = self.numeric(0)
        counts = {at: n for at, values in enumerate(self.values) if (n := len(values & numeric))}
        # "Year of survey, 2024" above the table has a number too, but fewer than a row of data.
        enough = min([2, *dict(Counter(counts.values()).most_common(1))])
        full = [at for at, n in counts.items() if n >= enough]
        full = [
            at for at in full if counts[at] > min(len(numeric) / 2, len(self.texts[at] & numeric))
        ]
        # A later header shows a few rows to be details, such as a weather station's position.
        headers = [
            at for at, row in enumerate(self.texts) if numeric <= row and not self.comments[at]
        ]
        for count, (above, below) in enumerate(pairwise(full[:4]), 1):
            headed = len(full) >= 3 * count and any(above < at < below for at in headers)
            if headed and (headers[0] > full[0] or not all(map(any, self.rows[above:below]))):
                return below
        return min(full or counts, default=None)

    def header(self, first: int, wanted: Cells) -> int:
        """The index of the row of names, or -1."""
        numeric = self.numeric(first)

        def fitness(at: int) -> tuple[int, bool, bool, int, int]:
            row, texts = self.rows[at], self.texts[at]
            words = texts | {i for i in self.values[at] if spelling_of(row[i])}
            named = sum(not _is_bare(row[i]) for i in words & numeric)
            units = sum(bool(_UNITS.fullmatch(row[i].strip())) for i in texts)
            width = min(len(texts), len(self.rows[first]))
            return named, not self.comments[at], 2 * units <= len(texts), width, at

        # One cell alone is a title.
        candidates = [at for at in range(first) if "".join(self.rows[at][1:]).strip()]
        named, *_, best = max(map(fitness, candidates), default=(0, -1))
        if 2 * named <= len(numeric) and self._names_columns(first, numeric):
            best = first
        elif not named:
            best = -1
        # A name such as 1990 could be any cell, so it counts only at the table's top.
        top = self.rows[: first + 1] if all(map(spelling_of, wanted)) else self.rows
        exact = [at for at, row in enumerate(top) if wanted and has_names(row, wanted)]
        if best in exact or not exact:
            return best
        return max((at for at in exact if at <= first), default=exact[0])

    def _names_columns(self, at: int, numeric: set[int]) -> bool:
        """Whether a row with numbers in it is a header all the same, like "id, 2019, 2020"."""
        row, values, below = self.rows[at], self.values[at], self.rows[at + 1 :]
        bare = {i for other in below[:3] for i in numeric if _is_bare(cell_at(other, i))}
        years = years_above(row, sorted(values), below)
        return bool(
            self.texts[at] & bare
            or (values <= bare and not any(_is_bare(row[i]) for i in values))
            or (row[2:] and [c.strip(PADDING) for c in row] == ["", *map(str, range(len(row) - 1))])
            or (years[1:] and all(0 < abs(b - a) <= 30 for a, b in pairwise(years)))
        )


def _is_comment(row: Cells) -> bool:
    marked = re.match(r"\s*(?:#|//)[#/]*( ?)", cell_at(row, 0))  # "#1" can name a row of data.
    return bool(
        marked and kind_of(row[0]) != "missing" and (marked[1] or not any(map(spelling_of, row)))
    )


def _is_bare(cell: str) -> bool:
    """Whether it is a number with no unit. An address such as "5 Oak" passes for one with."""
    found = spelling_of(cell)
    return bool(found and (found.unit in ("", "%") or CURRENCY.fullmatch(found.unit)))


def years_above(row: Cells, columns: Sequence[int], below: Sequence[Cells]) -> list[int]:
    """The row's cells in these columns, if all are years and few of those under them are."""
    years = [int(found[1]) for at in columns if (found := _YEAR.fullmatch(cell_at(row, at)))]
    under = [bool(_YEAR.fullmatch(cell_at(other, at))) for other in below for at in columns]
    return years if len(years) == len(columns) and 4 * sum(under) < len(under) else []


def cell_at(row: Cells, column: int) -> str:
    return row[column] if column < len(row) else ""


def has_names(row: Cells, wanted: Cells) -> bool:
    def key(name: str) -> list[str]:
        return unicodedata.normalize("NFKC", name).casefold().strip(PADDING).lstrip("#").split()

    return {"".join(key(name)) for name in wanted} <= {"".join(key(name)) for name in row}
