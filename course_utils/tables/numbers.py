"""A column's numbers, read with one decimal mark and one unit."""

import re

import numpy as np

from course_utils.regression import Vector
from course_utils.tables.cells import OTHER_MARK, number_in
from course_utils.tables.column import Column, Mask, Reading
from course_utils.tables.grid import Grid
from course_utils.tables.options import TableError, quote

_PLACEHOLDERS = -99.9, -99.99, -999, -999.9, -999.99, -9999, -9999.9, -99999


def read_numbers(column: Column, partner: Column, grid: Grid) -> Reading:
    if len(column.marks) == 2:
        raise _mixes(column, "decimal marks", *(column.spelled("mark", mark) for mark in ".,"))
    mark, notes = min(column.marks, default=column.options.decimal), []
    if not mark and any(form.doubt for form in column.spellings):
        mark, is_sure = _likely_mark(column, partner, grid)
        if not is_sure:
            at = column.spelled("doubt", ".", ",").argmax()
            means = {each: f"{number_in(column.text(at), each):.15g}" for each in ".,"}
            if not mark:
                raise column.ambiguous(at, "decimal", means)
            read = f"{quote(column.text(at))} was read as {means.pop(mark)}"
            notes += [f"In column {column.name}, {read}. {column.options.choose('decimal', means)}"]
    values = column.numbers(mark or ".")
    if np.isinf(values).any():
        raise column.unreadable(np.isinf(values).argmax(), "number that a computer can hold")
    if (low := values.min()) in _PLACEHOLDERS and not np.any((values > low) & (values < 0.9 * low)):
        text = column.text(values.argmin())
        advice = f"If it stands for a missing value, {column.options.add('missing', text)}."
        notes.append(f"Column {column.name} has {text}, which was read as a number. {advice}")
    if re.search(r"(?i)\b(?:date|datum|fecha)\b", column.label) and low > 20_000:
        notes.append(f"Column {column.name} has no dates but numbers, so it was read as those.")
    return Reading(values, column.label, notes + _one_unit(column, values))


def _likely_mark(column: Column, partner: Column, grid: Grid) -> tuple[str, bool]:
    """The mark that the file points to for cells such as 6,514, or "", and whether it is sure."""
    top = grid.filled_with(grid.head)
    others = [partner, *(top.column(at) for at in grid.numeric[:100])]
    elsewhere = {mark for other in others for mark in other.marks}
    sign, *mixed = {form.doubt for form in column.spellings} - {""}
    money = {form.unit for form in column.spellings if form.is_money}
    if mixed or len(elsewhere) == 2:
        return "", False
    if sign in elsewhere:
        return sign, True
    # Commas between cells go with decimal points. Decimal commas in such a file mean that it was
    # put together from several sources, so they say nothing sure of this column.
    if sign == "." and grid.delimiter == ",":
        return ("", False) if elsewhere or money or _hints(column, sign)[0] else (".", True)
    if elsewhere or any(any(_hints(each, sign)) for each in (column, *others)):
        return OTHER_MARK[sign], elsewhere == {"."}
    if sign == ",":
        return "." if money & {"$", "US$", "£", "¥", "₹"} else "", False
    return "" if grid.delimiter == ";" or money else ".", False


def _hints(column: Column, sign: str) -> tuple[bool, bool]:
    """Two hints of thousands beside values such as 896. Whoever wrote 1,200 for 1.2 would have
    written 896,000. And as decimals, the values would be dwarfed by the whole numbers."""
    whole = abs(column.only(column.spelled("doubt", "")).numbers(sign))
    if not len(whole) or whole.max() >= 1000 or np.median(whole) < 100:
        return False, False
    parts = abs(column.only(column.spelled("doubt", sign)).numbers(sign))
    is_padded = np.any(np.round(parts * 1000) % 10 == 0)
    return bool(is_padded), bool(len(parts) and np.median(whole) > 10 * np.median(parts))


def _one_unit(column: Column, values: Vector) -> list[str]:
    """Refuse 900k beside 1.2M, or 85% beside 0.85. Returns a note if a unit was dropped."""
    first = max(column.spellings, key=lambda form: form.unit)
    same = column.spelled("unit", first.unit)
    harmless = first.is_money | (values == 0) | (first.unit == "%" and abs(values) > 1)
    if (odd := ~same & ~(harmless & column.spelled("unit", ""))).any():
        raise _mixes(column, "units", same, odd)
    if first.unit in ("", "%") or first.is_money:
        return []
    read = f"{quote(column.text(same.argmax()))} was read as {values[same][0]:.15g}"
    return [f"In column {column.name}, the unit was dropped: {read}."]


def _mixes(column: Column, what: str, *ways: Mask) -> TableError:
    both = " and ".join(map(column.cite, sorted(way.argmax() for way in ways)))
    return TableError(f"Column {column.name} mixes {what}: {both}. Write them all in one way.")
