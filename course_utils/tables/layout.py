"""Where the table is among a file's first rows: its header and its columns of numbers."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from numbers import Integral

from course_utils.tables.problems import TableError, listed, quote
from course_utils.tables.spelling import BLANKS, PADDING, is_missing, is_number, spell

Row = Sequence[str]

HEAD_ROWS = 500  # The table must start within these.
_UNITS = re.compile(
    r"[(\[].*[)\]]|\W+|[kcmµ]?m[²³23]?|[km]?g|lbs?|ft|in|sq\.? ?ft|m?s|min|h|°\w|usd|eur|gbp|units?"
    r"|years|days|hours|k?m/[sh]|m?l",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Layout:
    """Rows are counted from 0 here."""

    names: tuple[str, ...]  # One for each column. Empty where the file gives none.
    has_header: bool
    start: int  # The first row below the header.
    numeric: tuple[int, ...]  # The columns that mostly hold numbers.

    def label(self, column: int) -> str:
        return self.names[column] or f"column {column}"


def find_layout(
    head: Sequence[Row], wanted: Sequence[str] = (), header_row: int | None = None
) -> Layout | None:
    """The table in these rows, if there is one. A row with the wanted names is its header."""
    if header_row:
        header: int | None = header_row - 1
    else:
        first = _first_data_row(head)
        if first is None:
            return None
        if header_row == 0:
            return _layout(head, None, _top(head, first))
        header = _guess_header(head, first)
        if wanted and (header is None or not _has_names(head[header], wanted)):
            # A name such as 1990 could be any cell, so it counts only at the table's top.
            last = first if all(map(spell, wanted)) else len(head) - 1
            named = [at for at, row in enumerate(head[: last + 1]) if _has_names(row, wanted)]
            header = max((at for at in named if at <= first), default=named[0] if named else header)
        if header is None:
            return _layout(head, None, _top(head, first))
    assert header is not None
    return _layout(head, head[header], header + 1) if header < len(head) else None


def _layout(head: Sequence[Row], header: Row | None, start: int) -> Layout:
    body = head[start:]
    if header is None:
        names = ("",) * Counter(len(row) for row in body if _numbers(row)).most_common(1)[0][0]
    else:
        names = tuple(" ".join(name.strip(BLANKS + '"').split()) for name in header)
        names = (re.sub(r"^#+ *(?=\w)(?!of )", "", names[0]), *names[1:]) if names else ()
    numeric = tuple(column for column in _numeric_columns(body) if column < len(names))
    return Layout(names, header is not None, start, numeric)


def _is_comment(row: Row) -> bool:
    first = row[0].lstrip() if row else ""
    if not first.startswith(("#", "//")) or is_missing(first):
        return False
    return first.lstrip("#/").startswith(" ") or not _numbers(row)  # "#1" can name a row of data.


def _numbers(row: Row) -> set[int]:
    return {column for column, cell in enumerate(row) if is_number(cell)}


def _texts(row: Row) -> set[int]:
    return {
        column for column, cell in enumerate(row) if not is_number(cell) and not is_missing(cell)
    }


def _numeric_columns(rows: Sequence[Row]) -> list[int]:
    numbers: Counter[int] = Counter()
    texts: Counter[int] = Counter()
    for row in rows:
        if not _is_comment(row) and (found := _numbers(row)):
            numbers.update(found)
            if len(found) < len(row):
                texts.update(_texts(row))
    return sorted(column for column in numbers if numbers[column] >= texts[column])


def _first_data_row(head: Sequence[Row]) -> int | None:
    numeric = set(_numeric_columns(head))
    counts = {
        at: len(_numbers(row) & numeric) for at, row in enumerate(head) if not _is_comment(row)
    }
    counts = {at: count for at, count in counts.items() if count}
    if not counts:
        return None
    # "Year of survey, 2024" above the table has a number too, but fewer than a row of data has.
    enough = min(2, Counter(counts.values()).most_common(1)[0][0])
    rows = [
        at
        for at, count in counts.items()
        if count >= enough and (2 * count > len(numeric) or count > len(_texts(head[at]) & numeric))
    ]
    return _below_details(head, rows, numeric) if rows else min(counts)


def _below_details(head: Sequence[Row], rows: Sequence[int], numeric: set[int]) -> int:
    """The first of these rows of numbers, passing over a few that a later header shows to be
    details of the export, such as a weather station's latitude and longitude."""

    def is_header(row: Row) -> bool:
        return not _is_comment(row) and numeric <= _texts(row)

    headed = any(map(is_header, head[: rows[0]]))
    for count, (above, below) in enumerate(pairwise(rows[:4]), 1):
        gap = head[above + 1 : below]
        apart = not headed or not all(map(any, gap))
        if apart and any(map(is_header, gap)) and len(rows) >= 3 * count:
            return below
    return rows[0]


def _top(head: Sequence[Row], first: int) -> int:
    """With no header, rows with a gap just above the first full one are part of the table."""
    while first and _numbers(head[first - 1]) and not _is_comment(head[first - 1]):
        first -= 1
    return first


def _guess_header(head: Sequence[Row], first: int) -> int | None:
    numeric = set(_numeric_columns(head[first:]))

    def fitness(at: int) -> tuple[int, bool, bool, int, int]:
        row = head[at]
        texts = _texts(row)
        named = sum(
            not _is_plain_number(row[i]) and not is_missing(row[i]) for i in numeric if i < len(row)
        )
        units = sum(bool(_UNITS.fullmatch(row[i].strip())) for i in texts)
        return (
            named,
            not _is_comment(row),
            2 * units <= len(texts),
            min(len(texts), len(head[first])),
            at,
        )

    # One cell alone is a title.
    candidates = [at for at in range(first) if any(cell.strip() for cell in head[at][1:])]
    best = max(candidates, key=fitness, default=None)
    named = 0 if best is None else fitness(best)[0]
    if 2 * named <= len(numeric) and _names_columns(head[first], head[first + 1 :], numeric):
        return first
    return best if named else None


def _is_plain_number(cell: str) -> bool:
    spelling = spell(cell)
    return spelling is not None and (spelling.unit in ("", "%") or spelling.is_money)


def _names_columns(row: Row, below: Sequence[Row], numeric: set[int]) -> bool:
    """Whether a row with numbers in it is a header all the same, like "id, 2019, 2020"."""
    # Addresses such as "5 Oak Rd" pass for numbers with a unit, so only bare ones count.
    bare = {
        at for other in below[:3] for at in _numbers(other) & numeric if _is_plain_number(other[at])
    }
    with_unit = {at for at in _numbers(row) if not _is_plain_number(row[at])}
    if _texts(row) & bare or (with_unit == _numbers(row) and with_unit <= bare):
        return True
    cells = [cell.strip(BLANKS) for cell in row]
    if len(cells) > 2 and cells == ["", *map(str, range(len(cells) - 1))]:  # From pandas.
        return True

    def year(cells: Row, column: int) -> int:
        found = column < len(cells) and re.fullmatch(r"(1[89]|20)\d\d", cells[column].strip(BLANKS))
        return int(found[0]) if found else 0

    years = [year(row, column) for column in sorted(_numbers(row))]
    if len(years) < 2 or not all(years):
        return False
    under = [bool(year(other, column)) for other in below for column in _numbers(row)]
    return all(0 < abs(b - a) <= 30 for a, b in pairwise(years)) and 4 * sum(under) < len(under)


def _key(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold().strip(PADDING).lstrip("#")
    return "".join(plain.split())


def _has_names(row: Row, wanted: Sequence[str]) -> bool:
    return set(map(_key, wanted)) <= set(map(_key, row))


def find_column(layout: Layout, choice: object) -> int:
    """The position of the column that a name or a position stands for."""
    names = layout.names
    if isinstance(choice, Integral) and not isinstance(choice, bool):
        position = int(choice)
        if -len(names) <= position < len(names):
            return position % len(names)
        advice = f' For the column named {position}, write "{position}" in quotes.'
        raise TableError(
            f"There is no column at position {position}: positions count from 0 to "
            f"{len(names) - 1}.{advice * (str(position) in names)} {describe_columns(layout)}"
        )
    if not isinstance(choice, str):
        raise TableError(
            f'Choose a column by its name, like "price", or its position, like 0, not {choice!r}.'
        )
    labels = [layout.label(column) for column in range(len(names))]
    matches = [column for column, name in enumerate(labels) if name == choice.strip()] or [
        column for column, name in enumerate(labels) if _key(name) == _key(choice)
    ]
    if len(matches) > 1:
        raise TableError(
            f"{len(matches)} columns are named {quote(choice)}, at positions {listed(matches)}. "
            "Give the position of the one you mean in place of its name."
        )
    if not matches:
        close = difflib.get_close_matches(choice, names, n=1)
        advice = f" Did you mean {quote(close[0])}?" if close else ""
        if not choice.isascii() and not "".join(names).isascii():
            advice += ' If the names look garbled, give the encoding, such as encoding="cp1251".'
        raise TableError(f"There is no column {quote(choice)}. {describe_columns(layout)}{advice}")
    return matches[0]


def describe_columns(layout: Layout) -> str:
    """The columns that there are, for a message."""
    if not layout.has_header:
        return (
            f"The file has {len(layout.names)} columns and no row of names, so choose them by "
            "position: x=0, y=1. If it does have one, give its number, such as header_row=1."
        )
    columns = [f"{quote(name)} ({column})" for column, name in enumerate(layout.names) if name]
    return f"The columns, with their positions, are {listed(columns, 100)}."
