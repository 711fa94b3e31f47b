"""What the text of one cell says: a number, and how it is written, or that a value is missing."""

import re
from dataclasses import dataclass
from functools import lru_cache

_SPACES = " \u00a0\u2007\u2009\u202f"
BLANKS = _SPACES + "\t\r\n\0\x1a\u3000\u200b\u200e\u200f\ufeff"  # All that nobody can see.
PADDING = BLANKS + "\"'="  # And quotes that the splitter left, or Excel's ="123" and '123.
GROUPERS = _SPACES + "'’"
_MINUSES = "-−–‐‑－"

_MISSING = re.compile(
    r"[\W_]*|-?nan|#?n[./ ]?a\.?|<na>|null|none|nil|missing|unknown|n[./]?d\.?|k\.? ?a\.?"
    r"|\\n|#\D+[!?]|#nv|#div/\d!|err:\d+",
    re.IGNORECASE,
)
_PARTS = re.compile(
    r"(?P<before>[^0-9]*?)"
    # The point of Rs.500 belongs to the Rs.
    rf"(?P<digits>(?:(?<![^\W\d])[.,])?[0-9](?:[0-9.,{GROUPERS}]*[0-9])?)"
    r"(?P<exponent>\.?[eE][-+−]?[0-9]+)?"
    rf"(?:[.,][{_MINUSES}]{{1,2}}|\.)?"  # 12.– is a round price, not a negative one.
    r"(?P<after>.*)",
    re.DOTALL,
)
_CURRENCY = re.compile(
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
_LONGEST = 400


@dataclass(frozen=True)
class Spelling:
    """Where a cell's digits are, and what stands round them."""

    start: int
    stop: int
    negative: bool
    unit: str  # "$", "%", "kg" or "".
    marks: str  # The decimal marks that it can be read with: ".", "," or both.
    separator: str  # For 6,514 and 6.514, whose value depends on the mark: the one that it has.

    @property
    def is_money(self) -> bool:
        return bool(_CURRENCY.fullmatch(self.unit))


def is_missing(text: str) -> bool:
    """Whether the cell is empty, or one of the usual ways to say that there is no value."""
    return not text or bool(_MISSING.fullmatch(text.strip(PADDING)))


def is_number(text: str) -> bool:
    """Whether the cell has a spelling. Quick for the plain numbers that fill most tables."""
    plain = text.isascii() and text.removeprefix("-").replace(".", "", 1).isdigit()
    return plain or (bool(text) and spell(text) is not None)


@lru_cache(maxsize=4096)
def spell(text: str) -> Spelling | None:
    """How the cell writes a number, or None if it is not one."""
    parts = _PARTS.fullmatch(text) if len(text.strip()) <= _LONGEST else None
    if parts is None:
        return None
    digits = parts["digits"]
    marks = "".join(mark for mark, form in _WITH_MARK.items() if form.fullmatch(digits))
    separator = next((mark for mark in ".," if mark in digits and len(marks) == 2), "")
    if separator and parts["exponent"]:
        marks, separator = separator, ""
    around = _sign_and_unit(parts["before"], parts["after"])
    if not marks or around is None:
        return None
    return Spelling(
        parts.start("digits"),
        max(parts.end("digits"), parts.end("exponent")),
        *around,
        marks,
        separator,
    )


def _sign_and_unit(before: str, after: str) -> tuple[bool, str] | None:
    # Marks of feet and inches, as in 5', are a unit and not padding.
    if after.strip(_SPACES) in ("'", '"') and after.strip(_SPACES) not in before:
        return None
    before, after = (re.sub(f"[{PADDING}]", "", side) for side in (before, after))
    bracketed = before.count("(") == after.count(")") == 1
    if bracketed:
        before, after = before.replace("(", ""), after.replace(")", "")
    minuses = sum(char in _MINUSES for char in before + after)
    before, after = before.strip(_MINUSES + "+"), after.strip(_MINUSES)
    if minuses + bracketed > 1:
        return None
    if before and not (_CURRENCY.fullmatch(before) or before == "%"):
        return None
    if after and not (_CURRENCY.fullmatch(after) or _UNIT.fullmatch(after)):
        return None
    return bool(minuses or bracketed), before + after
