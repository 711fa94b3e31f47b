"""Dates as days since the first, and durations as minutes. Each comes with a unit and a note."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Any

import numpy as np

from course_utils.lessons.linear.days import Days, as_days, date_text
from course_utils.regression import Vector
from course_utils.tables.cells import DURATION, split_date
from course_utils.tables.column import Column, Mask
from course_utils.tables.options import TableError, quote

_NO_YEAR = datetime(104, 1, 1)  # A leap year that no file has.
_Y, _M, _D = r"(?P<y>(?:19|20)\d\d)", r"(?P<m>0[1-9]|1[0-2])", r"(?P<d>0[1-9]|[12]\d|3[01])"
# Numbers that may be dates: their form, its order, and a beginning that leaves no doubt.
_DISGUISES = (
    (rf"{_Y}{_M}{_D}(?:(?P<H>[01]\d|2[0-3])(?P<M>[0-5]\d)(?P<S>[0-5]\d)?)?", "ymd", ("1", "2")),
    (rf"(?P<m>0?[1-9]|1[0-2])\.{_Y}", "dmy", ("0",)),
    (r"(?P<d>[0-3]?\d)\.(?P<m>[01]?\d)\.", "dmy", ("",)),
    (rf"{_Y}\.?{_M}", "ymd", ()),
    (rf"{_D}{_M}{_Y}", "dmy", ()),
    (rf"{_M}{_D}{_Y}", "mdy", ()),
)
_FULL = "{y}-{m}-{d} {H}:{M}:{S}"
_UNWRITTEN = {"y": f"{_NO_YEAR.year:04}", "d": "01", "H": "00", "M": "00", "S": "00"}


def dates_in(column: Column, rows: Mask) -> Sequence[str]:
    """The cells as dates, if they are dates: 31/12/2024, but also 20241231 or 01.2024."""
    given, first = column.options.dates, column.text(rows.argmax())
    if column.kind != "number" or given == "none":
        return column.texts(rows) if column.kind == "date" else []
    for form, order, proofs in sorted(_DISGUISES, key=lambda each: each[1] != given):
        cells = column.texts(rows) if re.fullmatch(form, first) else []
        if cells and all(re.fullmatch(form, cell) for cell in cells):
            found = [match for cell in cells if (match := re.search(form, cell))]
            if given or any(match[0].startswith(proofs) for match in found):
                return [_FULL.format_map(_UNWRITTEN | match.groupdict("00")) for match in found]
            if len({match["m"] for match in found}) > 1:  # Unlike exchange rates near 1.2015.
                meanings = {order: "a date", "none": "a number"}
                raise column.ambiguous(rows.argmax(), "dates", meanings)
    return []


def _read_day(day: str, order: str) -> datetime | None:
    """A day from `split_date`, if it is one in this order."""
    from dateutil.parser import parse

    day = re.sub(r"q([1-4])", lambda quarter: str(3 * int(quarter[1]) - 2), day)
    if re.fullmatch(r"[a-z]+-\d\d", day) and order != "mdy":
        day = f"1-{day}"  # Jan-24 is how a spreadsheet writes January 2024.
    parts = day.split("-")
    if len(parts[0]) == 4 or not all(map(str.isdigit, parts)):
        order = "ymd" if len(parts[0]) == 4 else "dmy" if parts[0].isdigit() else "mdy"
    with suppress(ValueError, OverflowError):
        day_first, year_first = order == "dmy", order == "ymd"
        found = parse(day, default=_NO_YEAR, dayfirst=day_first, yearfirst=year_first)
        if found.year > date.today().year + 10 and str(found.year) not in day:
            found = found.replace(year=found.year - 100)  # 68 is 1968.
        # The parser would rather swap the day with another part than fail.
        if len(parts) < 3 or parts[order.index("d")].lstrip("0") == str(found.day):
            return found
    return None


def _read_clock(clock: str) -> timedelta | None:
    """A time from `split_date`, from midnight in UTC if it has an offset."""
    from dateutil.parser import parse

    for read in (datetime.fromisoformat, parse):  # The first is far quicker, for a long log.
        with suppress(ValueError, OverflowError):
            found = read(f"2000-01-01 {clock or '00:00'}")
            return found - datetime(2000, 1, 1, tzinfo=found.tzinfo and UTC)
    return None


def read_dates(texts: Sequence[str], column: Column, rows: Mask) -> tuple[Vector, str, str]:
    days, clocks = zip(*map(split_date, texts), strict=True)
    at, given = np.flatnonzero(rows), column.options.dates
    orders = [given] if given and given != "none" else _orders(texts[0], set(days))
    calendars = {order: {day: _read_day(day, order) for day in set(days)} for order in orders}
    order = min(orders, key=lambda each: list(calendars[each].values()).count(None))
    calendar, since = calendars[order], {clock: _read_clock(clock) for clock in set(clocks)}
    moments = []
    for index, day, clock in zip(at, days, clocks, strict=True):
        if (midnight := calendar[day]) is None or (later := since[clock]) is None:
            raise column.unreadable(index, "date")
        moments.append(midnight + later)
    fitting = [each for each in orders if None not in calendars[each].values()]
    if other := next((each for each in fitting if calendars[each] != calendar), None):
        day = next(day for day in days if calendars[other][day] != calendar[day])
        means = {o: re.sub(" 0?104$", "", f"{calendars[o][day]:%d %B %Y}") for o in (order, other)}
        raise column.ambiguous(at[days.index(day)], "dates", means)
    assumed = column.otherwise("dates", {"none": "a number"}) if column.kind == "number" else ""
    if min(moments).year <= _NO_YEAR.year:
        if np.any(abs(np.diff(as_days(moments))) > 183):
            found = column.cite(at[moments.index(min(moments))])
            raise TableError(f"Column {column.name} needs a year in each date, but {found}.")
        year = date.today().year
        year -= year % 4 * any((each.month, each.day) == (2, 29) for each in moments)
        moments = [each.replace(year=year) for each in moments]
        assumed = f"They have no year, so {year} was assumed."
    values, unit = as_days(moments, orders=fitting), f"days since {date_text(min(moments))}"
    first = quote(column.text(at[values.argmin()]))
    return values, unit, f"Column {column.name} was read as {unit}: {first} is 0. {assumed}".strip()


def count_days(given: Any, like: Days) -> Any:
    """Dates in any form, as days since the origin of `like`. Numbers stay as they are."""
    if isinstance(given, Days):
        return given + (given.origin - like.origin) / timedelta(days=1)
    if np.asarray(given).dtype.kind in "biuf":
        return given
    moments = []
    for value in np.ravel(given):
        day, clock = split_date(str(value))
        found = {_read_day(day, order) for order in like.orders} - {None}
        if (
            len(found) != 1
            or not (midnight := found.pop())
            or (later := _read_clock(clock)) is None
        ):
            raise TableError(f'{quote(str(value))} is no clear date. Write it as "2024-01-31".')
        year = like.origin.year if midnight.year == _NO_YEAR.year else midnight.year
        moments.append(midnight.replace(year=year) + later)
    return as_days(moments, like.origin)


def _orders(example: str, days: set[str]) -> list[str]:
    """The orders that a column may have. A year changes less often than a month or a day."""
    firsts, lasts = ({day.split("-")[at] for day in days} for at in (0, -1))
    if all(re.fullmatch(r"[a-z]+-\d\d?", day) for day in days):  # Jan 24, or Jan-24.
        return ["mdy"] if "-" not in example else ["dmy", "mdy"][: 1 + (len(lasts) >= len(firsts))]
    return ["dmy", "mdy", "ymd"][: 2 + (len(firsts) < len(lasts))]


def read_durations(column: Column, rows: Mask) -> tuple[Vector, str, str]:
    cells = column.texts(rows)
    found = {cell: match for cell in dict.fromkeys(cells) if (match := DURATION.fullmatch(cell))}
    short = {cell for cell in found if cell.count(":") == 1 and not found[cell]["half"]}
    at = next((at for at, cell in enumerate(cells) if cell in short), 0)
    form, meanings = column.options.durations, {"h:m": "hours and minutes"}
    # A clock has no hour 25, and 55:30 beside 1:40:00 has no hours.
    has_seconds = re.compile(r"(?:2[5-9]|[3-9]\d|\d{3,}):|.*:.*[:.,]").match
    if short and not (form or any(map(has_seconds, found))):
        meanings["m:s"] = "minutes and seconds"
        raise column.ambiguous(np.flatnonzero(rows)[at], "durations", meanings)

    def minutes(match: re.Match[str]) -> float:
        parts = [match[part] or "0" for part in "hms"]
        if clock := match["clock"]:
            parts = ["0"] if match[0] in short and form != "h:m" else []
            parts += clock.replace(",", ".").split(":")
        hours, minutes, seconds = map(float, [*parts, "0"][:3])
        if match["half"]:
            hours = hours % 12 + 12 * (match["half"].lower() == "pm")
        return (float(match["d"] or 0) * 24 + hours) * 60 + minutes + seconds / 60

    values = np.array(list(map({cell: minutes(found[cell]) for cell in found}.get, cells)))
    note = f"Column {column.name} was read as minutes: {quote(cells[at])} is {values[at]:.6g}."
    advice = column.otherwise("durations", meanings) if short and not form else ""
    return values, "minutes", f"{note} {advice}".strip()
