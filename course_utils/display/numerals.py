"""Numbers as a reader wants them: short to read, and round to choose from."""

import math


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


def rounded(value: float, digits: int) -> float:
    """The nearest number with so many significant digits."""
    return float(f"{value:.{digits}g}")


def round_below(value: float) -> float:
    """The largest of … 0.1, 0.5, 1, 5, 10 … that is at most this positive value."""
    power = 10.0 ** math.floor(math.log10(value))
    return rounded(5 * power if 5 * power <= value else power, 1)
