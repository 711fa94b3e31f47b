"""Check what an explorer is given, and say what is wrong in a learner's words."""

from numbers import Integral, Real

import numpy as np

from course_utils.data.examples import Examples

MOST_STEPS = 10_000
_LARGEST = 1e30  # Squares of products of such numbers still fit in a float.


def checked_data(data: Examples) -> Examples:
    """The examples as arrays of floats, if one line fits them best."""
    if not isinstance(data, Examples):
        raise ValueError(
            f"data must be a data set such as datasets.houses(), not a {type(data).__name__}."
        )
    try:
        x, y = np.asarray(data.x, dtype=float), np.asarray(data.y, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"x and y must hold only numbers ({error}).") from None
    if x.ndim != 1 or x.shape != y.shape:
        raise ValueError(
            f"x and y must be flat and of equal length, but have shapes {x.shape} and {y.shape}."
        )
    if len(x) < 2:
        raise ValueError(f"A line needs at least 2 examples, and these data have {len(x)}.")
    for name, values in ("x", x), ("y", y):
        if not np.isfinite(values).all():
            raise ValueError(f"{name} holds NaN or infinity. Remove those examples first.")
        size = np.abs(values).max()
        if size > _LARGEST or 0 < size < 1 / _LARGEST:
            raise ValueError(f"{name} is too large or too small to draw. Change its unit.")
    if np.ptp(x) <= 1e-12 * np.abs(x).max():
        raise ValueError("Every x is the same, so no slope fits better than another.")
    return Examples(x, y, str(data.x_label), str(data.y_label))


def checked_number(name: str, value: object) -> float:
    if not isinstance(value, Real) or not abs(float(value)) <= _LARGEST:
        raise ValueError(f"{name} must be a number between −1e30 and 1e30, not {value!r}.")
    return float(value)


def checked_alpha(value: object, name: str = "alpha") -> float:
    alpha = checked_number(name, value)
    if alpha <= 0:
        raise ValueError(f"{name} must be above 0, or no step would go downhill. It is {value!r}.")
    return alpha


def checked_steps(value: object) -> int:
    if not isinstance(value, Integral) or not 1 <= int(value) <= MOST_STEPS:
        raise ValueError(f"steps must be a whole number from 1 to {MOST_STEPS:,}, not {value!r}.")
    return int(value)
