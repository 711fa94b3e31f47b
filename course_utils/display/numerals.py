"""Numbers as a reader wants them: short to read, and round to choose from."""

import math

Limits = tuple[float, float]  # The low end and the high end.


def short(value: float, digits: int = 4) -> str:
    """About `digits` significant digits, with a power of ten only when it saves reading."""
    if not math.isfinite(value):
        return "too large to hold"
    if value == 0:
        return "0"
    if not 1e-4 <= abs(value) < 1e7:
        mantissa, power = f"{value:.{digits - 1}e}".split("e")
        text = f"{float(mantissa):g}e{int(power)}"
    elif abs(value) >= 999.5:
        text = f"{value:,.0f}"
    else:
        text = f"{float(f'{value:.{digits}g}'):.{max(digits, 3)}g}"
    return text.replace("-", "−")


def tick_label(value: float, limits: Limits | None = None) -> str:
    """A tick's text, narrow enough for a fixed margin, and in one unit along a linear axis."""
    size = max(map(abs, limits or [value]))
    text = f"{value:g}"
    if value and not 1e-3 <= size < 1e9:
        mantissa, power = f"{value:.5e}".split("e")
        text = f"{float(mantissa):g}e{int(power)}"
    elif value and size >= 1e4:
        text = f"{value / 1e6:.9g}M" if size >= 1e6 else f"{value / 1e3:g}k"
    return text.replace("-", "−")


def widened(limits: Limits, share: float = 0.05) -> Limits:
    """Limits with a margin at each end, by default wide enough for a marker that stands there."""
    margin = share * (limits[1] - limits[0])
    return limits[0] - margin, limits[1] + margin


def rounded(value: float, digits: int) -> float:
    """The nearest number with so many significant digits."""
    return float(f"{value:.{digits}g}")


def round_below(value: float) -> float:
    """The largest of … 0.1, 0.5, 1, 5, 10 … that is at most this positive value."""
    power = 10.0 ** math.floor(math.log10(value))
    return rounded(5 * power if 5 * power <= value else power, 1)
