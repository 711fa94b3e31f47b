"""Whether a column's decimal mark is a point or a comma: is 6,514 thousands, or six and a half?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from course_utils.tables.column import SAMPLE, Column, Group
from course_utils.tables.grid import Grid
from course_utils.tables.problems import AmbiguousColumn, TableError, quote

_OTHER = {".": ",", ",": "."}
_NAMES = {".": "point", ",": "comma"}
_POINT_CURRENCIES = ("$", "US$", "£", "¥", "₹")


@dataclass(frozen=True)
class Verdict:
    """The mark, and a note if it was likely rather than certain."""

    mark: str
    note: str = ""


def decide_mark(
    groups: Sequence[Group], grid: Grid, partner: Column, decimal: str | None
) -> Verdict:
    """The mark that the column shows, else the one given, else the one that the file shows."""
    typed = [group for group in groups if not group.is_stored]
    shown = _marks_shown(typed)
    if len(shown) == 2:
        point, comma = shown["."], shown[","]
        raise TableError(
            f"Column {quote(point.column.label)} mixes two ways of writing numbers: row "
            f"{grid.row_number(point.rows[0])} has {quote(point.example)} and row "
            f"{grid.row_number(comma.rows[0])} has {quote(comma.example)}. Use a decimal point "
            "or a decimal comma throughout."
        )
    doubtful = [group for group in typed if group.spelling.separator]
    if shown or not doubtful:
        return Verdict(next(iter(shown), "."))
    if decimal:
        return Verdict(decimal)
    if len({group.spelling.separator for group in doubtful}) == 1:
        verdict = _infer(doubtful, groups, grid, partner)
        if verdict:
            return verdict
    raise AmbiguousColumn(
        f"Column {quote(doubtful[0].column.label)} is ambiguous: {quote(doubtful[0].example)} in "
        f"row {grid.row_number(doubtful[0].rows[0])} can be read two ways, as its "
        f"{_NAMES[doubtful[0].spelling.separator]} may mark thousands or decimals, and the file "
        "does not settle it.",
        _reading(doubtful[0], "."),
        _reading(doubtful[0], ","),
    )


def _reading(group: Group, mark: str) -> str:
    return f"{group.values(mark)[0]:.15g}"


def _marks_shown(groups: Sequence[Group]) -> dict[str, Group]:
    """Each mark that some number can only be read with, and the first such number."""
    return {
        group.spelling.marks: group
        for group in reversed(groups)
        if len(group.spelling.marks) == 1 and not group.is_stored
    }


def _file_samples(grid: Grid, partner: Column) -> list[list[Group]]:
    """The first numbers of each column, as evidence of how the file writes them."""
    samples = [Column("", grid.columns[column][:SAMPLE]) for column in grid.layout.numeric[:100]]
    # The other chosen column is read in full anyway, unless it is plain.
    columns = samples if partner.plain is not None else [*samples, partner]
    return [column.groups(column.is_number) for column in columns]


def _infer(
    doubtful: Sequence[Group], groups: Sequence[Group], grid: Grid, partner: Column
) -> Verdict | None:
    first = doubtful[0]
    separator = first.spelling.separator

    def likely(mark: str) -> Verdict:
        return Verdict(
            mark,
            f"In column {quote(first.column.label)}, {quote(first.example)} was read as "
            f"{_reading(first, mark)}. If it means {_reading(first, _OTHER[mark])}, "
            f'add decimal="{_OTHER[mark]}".',
        )

    samples = _file_samples(grid, partner)
    elsewhere = {mark for sample in samples for mark in _marks_shown(sample)}
    if elsewhere == {separator}:
        return Verdict(separator)
    if len(elsewhere) == 2:
        return None
    # Commas between cells go with decimal points, so decimal commas in such a file mean that it
    # was put together from several sources, and they say nothing sure of this column.
    point_country = separator == "." and grid.delimiter == ","
    if elsewhere:
        if point_country:
            return None
        return likely(",") if separator == "." else Verdict(".")
    if point_country:
        padded, _ = _signs_of_thousands(groups, separator)
        return None if padded or first.spelling.is_money else Verdict(".")
    if any(any(_signs_of_thousands(column, separator)) for column in (groups, *samples)):
        return likely(_OTHER[separator])
    if separator == ",":
        return likely(".") if first.spelling.unit in _POINT_CURRENCIES else None
    return None if grid.delimiter == ";" or first.spelling.is_money else likely(".")


def _signs_of_thousands(groups: Sequence[Group], separator: str) -> tuple[bool, bool]:
    """Two signs of thousands in a column that also has values such as 896.

    Padded: whoever wrote 1,200 for 1.2 would have written 896,000. Dwarfed: as decimals, the
    values would be far smaller than the whole numbers among them.
    """
    whole = [group.values(".") for group in groups if not group.spelling.separator]
    doubtful = [
        group for group in groups if group.spelling.separator == separator and not group.is_stored
    ]
    if not whole or not doubtful:
        return False, False
    sizes = np.abs(np.concatenate(whole))
    if sizes.max() >= 1000 or np.median(sizes) < 100:
        return False, False
    decimals = np.abs(np.concatenate([group.values(separator) for group in doubtful]))
    padded = np.any(np.round(decimals * 1000) % 10 == 0)
    return bool(padded), bool(np.median(sizes) > 10 * np.median(decimals))
