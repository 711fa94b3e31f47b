"""What the text of one cell is: a number, a date, a duration, a missing value or just text."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from course_utils.regression import Vector

_SPACES = " \u00a0\u2007\u2009\u202f"
# All that nobody can see, quotes that the splitter left, and Excel's ="123" and '123.
PADDING = _SPACES + "\t\r\n\x1a\u3000\u200b\u200e\u200f\ufeff\"'="
# A workbook's real numbers carry this padding in front. Their point is certain, so they are never
# in doubt, and say nothing of how typed text is written.
STORED = "\u200b"
MINUSES = "-−–‐‑－"
_GROUPERS = _SPACES + "'’"

_MISSING = re.compile(
    r"(?i)[\W_]*|-?nan|#?n[./ ]?a\.?|<na>|nat|null|none|nil|missing|unknown|n[./]?d\.?|k\.? ?a\.?"
    r"|\\n|#\D+[!?]|#nv|#div/\d!|err:\d+"
)
_NUMBER = re.compile(
    # The point of Rs.500 belongs to the Rs, and 12.– is a round price, not a negative one.
    rf"(?s)(?P<before>[^0-9]*?)(?P<digits>(?:(?<![^\W\d])[.,])?[0-9](?:[0-9.,{_GROUPERS}]*[0-9])?)"
    rf"(?P<exponent>\.?[eE][-+−]?[0-9]+)?(?:[.,][{MINUSES}]{{1,2}}|\.)?(?P<after>.*)"
)
CURRENCY = re.compile(
    r"[A-Z]{0,3}[$¢-¥฿\u20a0-\u20c0￥]|(?:Rs|Rp|Fr|[kK]r|SFr)\.?|R|RM|zł|Kč|Ft|"
    r"USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|RUB|TRY|KRW"
)
_UNIT = re.compile(r"[%‰℃℉㎡]|°?(?:[^\W\d]|[$€£])(?:[^\W\d]|[$€£/.]){0,11}(?:(?<=m)[0-9])?|°")
# Thousands in threes, or in India's twos before the last three.
_GROUPED = r"[1-9][0-9]{0,2}(?P<g>[^0-9])(?:(?:[0-9]{3}(?P=g))*|(?:[0-9]{2}(?P=g))*)[0-9]{3}"
_WITH_MARK = {
    mark: re.compile(rf"(?:[0-9]*|{_GROUPED.replace('^0-9', '^0-9' + mark)})(?:[{mark}][0-9]+)?")
    for mark in ".,"
}

DURATION = re.compile(
    r"(?i)(?:(?P<d>\d+) days?,? )?(?:(?P<clock>\d+(?::\d\d){1,2}(?:[.,]\d+)?) ?(?P<half>[ap]m)?|"
    r"(?=\d)(?:(?P<h>\d+) ?h(?:rs?|ours?)? ?)?(?:(?P<m>\d+) ?(?:m|mins?|minutes?|(?(h)$|(?!))) ?)?"
    r"(?:(?P<s>\d+) ?s(?:ecs?)?)?)"
)
_CLOCK = re.compile(
    r"(?i)(?:T|\b)(\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\b\.?)?)"
    r" ?(?:Z|UTC|(?-i:[A-Z]{1,3}T))? ?([-+]\d\d:?(?:\d\d)?)?"
)
_MONTHS = (
    "january february march april may june july august september october november december",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
)
_ENGLISH = {"mrz": "mar"} | {
    name[:length]: english[:3]
    for language in _MONTHS
    for name, english in zip(language.split(), _MONTHS[0].split(), strict=True)
    for length in (3, 4, None)
}
_FILLERS = re.compile(
    r"^(?:mon|tue|wed|thu|fri|sat|sun)(?:\w*day|r?s?)\b|\b(?:of|at|de)\b"
    r"|(?<=\d)(?:st|nd|rd|th|er|[年月日년월일])"
)
_DAY = re.compile(
    r"\d{4}(?:-\d\d?){1,2}|\d\d?-(?:\d\d?-(?:\d\d)?|\d\d)\d\d|\d{4}-q\d|q\d-\d{4}"
    rf"|(?:\d{{1,4}}-)?(?:{'|'.join(set(_ENGLISH.values()))})(?:-\d{{1,4}}){{0,2}}"
)


@dataclass(frozen=True)
class Spelling:
    """How a cell writes a number."""

    digits: slice  # Of the cell in UTF-8.
    negative: bool
    unit: str  # "$", "%", "kg" or "".
    mark: str  # The decimal mark, if it can be read with only one.
    doubt: str  # For 6,514 and 6.514, whose value depends on the mark: the sign that it has.
    stored: bool

    def values(self, cells: NDArray[np.uint8], mark: str) -> Vector:
        """The numbers in these rows of bytes, all written so. `mark` settles any doubt."""
        mark = self.mark or mark
        text = cells[:, self.digits].tobytes().decode().replace("−", "-")
        for separator in (_GROUPERS + ".,").replace(mark, ""):
            text = text.replace(separator, "")
        plain = text.replace(mark, ".").encode()
        sizes = np.frombuffer(plain, f"S{len(plain) // len(cells)}").astype(np.float64)
        return -sizes if self.negative else sizes

    def value(self, text: str, mark: str) -> float:
        return float(self.values(np.frombuffer(text.encode(), np.uint8)[None], mark)[0])


@lru_cache(maxsize=4096)
def spelling_of(text: str) -> Spelling | None:
    """How the cell writes a number, or None if it is not one."""
    parts = _NUMBER.fullmatch(text) if len(text.strip()) <= 400 else None
    if parts is None:
        return None
    before, digits, exponent, after = parts.groups()
    if (feet := after.strip(_SPACES)) in ("'", '"') and feet not in before:
        return None
    before, after = (re.sub(f"[{PADDING}]", "", side) for side in (before, after))
    if bracketed := before.count("(") == after.count(")") == 1:
        before, after = before.replace("(", ""), after.replace(")", "")
    minuses = bracketed + sum(char in MINUSES for char in before + after)
    before, unit = before.strip(MINUSES + "+"), after.strip(MINUSES)
    marks = [mark for mark, form in _WITH_MARK.items() if form.fullmatch(digits)]
    if not marks or minuses > 1 or not (before in ("", "%") or CURRENCY.fullmatch(before)):
        return None
    # 5- and 5- € are negative, but 5-star is not.
    if unit not in ("", "%") and not (CURRENCY.fullmatch(unit) or _UNIT.fullmatch(after)):
        return None
    doubt = next((mark for mark in ".," if mark in digits and len(marks) == 2), "")
    if (stored := text.startswith(STORED)) or (doubt and exponent):
        marks, doubt = ["." if stored else doubt], ""
    ends = parts.start("digits"), max(parts.end("digits"), parts.end("exponent"))
    span, mark = slice(*(len(text[:end].encode()) for end in ends)), "" if marks[1:] else marks[0]
    return Spelling(span, bool(minuses), before + unit, mark, doubt, stored)


@lru_cache(maxsize=4096)
def _plain_day(text: str) -> str:
    if re.fullmatch(r"-?[\d\s,']*\.?[\d\s,']*[-.,]*", text):  # 2024.1 and 1,2,24 are no dates.
        return ""
    parts = re.findall(r"q\d|\d+|[^\W\d]+|[^\w\s,./'-]", _FILLERS.sub(" ", text.lower()))
    day = "-".join(_ENGLISH.get(part, part) for part in parts)
    return day if _DAY.fullmatch(day) else ""


def split_date(text: str) -> tuple[str, str]:
    """A date's day, like "5-jan-2024" or "31-01-24", and its time. The day is "" if it is none."""
    text = text.strip(PADDING)
    if clock := _CLOCK.search(text):
        return _plain_day(text.replace(clock[0], " ")), clock[1] + (clock[2] or "")
    return _plain_day(text), ""


@lru_cache(maxsize=4096)
def kind_of(text: str) -> str:
    """One of "missing", "date", "number", "duration" and "text"."""
    if _MISSING.fullmatch(text.strip(PADDING)):
        return "missing"
    if len(text) < 60 and split_date(text)[0]:
        return "date"
    if spelling_of(text):
        return "number"
    return "duration" if DURATION.fullmatch(text.strip(PADDING)) else "text"


def is_value(text: str) -> bool:
    return kind_of(text) not in ("missing", "text")
