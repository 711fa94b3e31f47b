"""Where the table is among a file's first rows: its header, and its columns of values."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import mode

from course_utils.tables.cells import PADDING, POINT, Kind, kind_of, shape_of, spelling_of
from course_utils.tables.grid import Cells, Grid, has_names, is_for_remarks

HEAD_ROWS = 500  # The table must start within these.
_COMMENT = re.compile(r"\s*(?:#|//)[#/]*\s").match  # "#1" can name a row of data.
_YEAR = re.compile(r"\W*(?:1[89]|20)\d\d\W*").fullmatch
_UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|\W+|[kcmµ]?m[²³23]?|[km]?g|lbs?|ft|in|sq\.? ?ft|m?s|min|h|°\w|usd|eur|gbp"
    r"|units?|years|days|hours|k?m/[sh]|m?l|\d.*"
).fullmatch


class _Row:
    def __init__(self, cells: Cells) -> None:
        self.cells, self.is_comment = cells, bool(cells and _COMMENT(cells[0]))
        kinds = enumerate(map(kind_of, map(shape_of, cells)))
        self.kinds = {at: kind for at, kind in kinds if kind != Kind.MISSING}
        self.texts = {at for at, kind in self.kinds.items() if kind == Kind.TEXT or self.is_comment}
        self.values = frozenset(pair for pair in self.kinds.items() if pair[0] not in self.texts)

    def names(self, usual: dict[int, Kind]) -> set[int]:
        """The columns in which it differs from a usual row. A date above numbers is their name."""
        unlike = {at for at, kind in self.kinds.items() if kind not in (usual.get(at), Kind.NUMBER)}
        return (unlike | self.texts) & usual.keys()

    def filled(self, usual: dict[int, Kind]) -> int:
        return len(self.kinds.keys() & usual.keys() - self.names(usual))

    def may_name(self, usual: dict[int, Kind]) -> bool:
        return len(self.names(usual)) >= max(1, self.filled(usual))


def find_grid(head: Sequence[Cells], wanted: Cells, header_row: int | None) -> Grid | None:
    """The table in these first rows, if there is one. A row with the wanted names is its header."""
    rows = list(map(_Row, head))
    counts = Counter(row.values for row in rows if row.values)
    if not counts or (header_row or 0) > len(rows):
        return None
    usual: dict[int, Kind] = dict(max(counts, key=lambda values: counts[values] * len(values)))
    start = _first_data_row(rows, usual)
    if header_row is None:
        header_row = 1 + _header(rows, start, usual, wanted)
    names = [""] * mode(len(row.cells) for row in rows[start:] if row.values)
    if header_row:
        start, names = header_row, _names(head[header_row - 1], len(names))
    while not header_row and start and rows[start - 1].values & usual.items():  # Rows with a gap.
        start -= 1
    values = Counter(at for row in rows[start:] for at, _ in row.values)
    texts = Counter(at for row in rows[start:] if row.values for at in row.texts)
    numeric = sorted(at for at in values if values[at] >= texts[at] and at < len(names))
    if not numeric or len(names) < 2:
        return None
    return Grid(head[start:], start, names, numeric, _labelling(rows[start:], names, numeric))


def _first_data_row(rows: Sequence[_Row], usual: dict[int, Kind]) -> int:
    data = [at for at, row in enumerate(rows) if 2 * row.filled(usual) > len(usual)]
    headers = [
        at for at, row in enumerate(rows) if row.names(usual) == usual.keys() and not row.is_comment
    ]
    # A later header shows a few rows to be details, such as a weather station's position.
    for at in headers:
        if 0 < (above := bisect(data, at)) <= min(3, len(data) / 3):
            is_apart = not all(row.kinds for row in rows[data[above - 1] : at])
            if is_apart or at == headers[0]:
                return data[above]
    return data[0]


def _header(rows: Sequence[_Row], first: int, usual: dict[int, Kind], wanted: Cells) -> int:
    """The index of the row of names, or -1."""

    def fitness(at: int) -> tuple[int, bool, bool, int, int]:
        row = rows[at]
        are_units = 2 * sum(bool(_UNIT(row.cells[i].strip())) for i in row.kinds) > len(row.kinds)
        width = min(len(row.kinds), len(rows[first].cells))
        return len(row.names(usual)), not row.is_comment, not are_units, width, at

    # One cell alone is a title.
    above = [at for at in range(first) if any(rows[at].kinds) and rows[at].may_name(usual)]
    best = max(above, key=fitness, default=-1)
    if (best < 0 or 2 * fitness(best)[0] <= len(usual)) and _are_names(rows[first:], usual):
        best = first
    if not wanted or (best >= 0 and has_names(rows[best].cells, wanted)):
        return best
    # A name such as 1990 could be any cell, so it counts only at the table's top.
    top = rows[: first + 1] if all(map(spelling_of, wanted)) else rows
    exact = [at for at, row in enumerate(top) if has_names(row.cells, wanted)]
    return max((at for at in exact if at <= first), default=min(exact, default=best))


def _are_names(rows: Sequence[_Row], usual: dict[int, Kind]) -> bool:
    """Whether the first row is a header despite its numbers: "id,2019,2020", or pandas' ",0,1"."""
    cells = [cell.strip(PADDING) for cell in rows[0].cells]
    years = years_above([row.cells for row in rows], sorted(at for at, _ in rows[0].values))
    return bool(
        any(usual[at] == Kind.NUMBER for at in rows[0].names(usual))
        or (cells[2:] and cells == ["", *map(str, range(len(cells) - 1))])
        or (years[1:] and all(0 < abs(b - a) <= 30 for a, b in pairwise(years)))
    )


def _labelling(rows: Sequence[_Row], names: Cells, numeric: list[int]) -> list[int]:
    """The first column in use, the first of dates, and the first of words. Never a comment."""
    kinds = {pair for row in rows for pair in row.kinds.items()}
    used = sorted(at for at, _ in kinds if at < len(names) and not is_for_remarks(names[at]))
    dates = [at for at in used if (at, Kind.DATE) in kinds and at in numeric]
    return sorted({*used[:1], *dates[:1], *[at for at in used if at not in numeric][:1]})


def years_above(rows: Sequence[Cells], columns: Sequence[int]) -> list[int]:
    """The first row's cells in these columns, if all are years and few of those under them are."""
    years = [at < len(row) and bool(_YEAR(row[at])) for row in rows for at in columns]
    first, under = years[: len(columns)], years[len(columns) :]
    is_header = all(first) and 4 * sum(under) < len(under)
    return [int(re.sub(r"\D", "", rows[0][at])) for at in columns] if is_header else []


def _names(header: Cells, width: int) -> list[str]:
    """Without the # that makes a comment of a header."""
    names = [" ".join(name.strip('"\ufeff\u200b').replace(POINT, ".").split()) for name in header]
    if names[:1] == ["#"] and len(names) > width:
        return names[1:]
    return [re.sub(r"^#+ *(?=\w)(?!of )", "", name) for name in names[:1]] + names[1:]
