"""Returned values as plain data, and when two of them agree."""

import numbers
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Probe = Mapping[str, Any]  # Arguments by name, in order. A list stands for an array.
Part = NDArray[np.float64]

TOLERANCE = 1e-9
_MOST_NUMBERS = 30_000


def plain(value: object, depth: int = 0) -> Any:
    """None, a truth value, a float, a list of these, or {"kind": ...} for anything else."""
    if hasattr(value, "__array__") and not isinstance(value, type):
        array = np.asarray(value)
        if array.size > _MOST_NUMBERS:
            return {"kind": f"{array.size} values", "length": len(array)}
        if array.dtype.kind in "fiu":
            return array.astype(float).tolist()
        value = array.tolist()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, numbers.Real):
        return float(min(max(value, -1e308), 1e308) if isinstance(value, int) else value)
    if isinstance(value, Sequence) and not isinstance(value, str | bytes) and depth < 3:
        if len(value) > _MOST_NUMBERS // 10**depth * 10:
            return {"kind": f"{len(value)} values", "length": len(value)}
        return [plain(item, depth + 1) for item in value]
    return {"kind": "text" if isinstance(value, str) else f"a {type(value).__name__}"}


def arguments(probe: Probe) -> list[Any]:
    """Fresh arguments for one call."""
    return [
        np.array(value, float) if isinstance(value, list) else value for value in probe.values()
    ]


def split(value: Any, count: int) -> list[Any] | None:
    """The `count` results in a returned value, or None if it holds another number of them."""
    if count == 1:
        return [value]
    return list(value) if isinstance(value, list | tuple) and len(value) == count else None


def as_part(value: Any) -> Part | None:
    """One result as an array, or None if it is not made of numbers."""
    try:
        part = np.asarray(value)
    except ValueError:
        return None
    return part.astype(float, copy=False) if part.dtype.kind in "fiub" else None


def noise(probe: Probe) -> float:
    """How far rounding alone can move a result that should be zero."""
    sizes = (np.max(np.abs(value)) for value in probe.values() if not isinstance(value, int))
    return 1e-12 * float(max(sizes, default=1.0))


def close(got: Part | None, want: Part, floor: float, tolerance: float = TOLERANCE) -> bool:
    """Whether a result has the right shape and the right numbers."""
    if got is None:
        return False
    if got.ndim == want.ndim == 0:
        return abs(float(got) - float(want)) <= tolerance * abs(float(want)) + floor
    # A lone number may stand for an array of one, as `np.squeeze` leaves it.
    if got.shape != want.shape and (got.shape, want.shape) != ((), (1,)):
        return False
    return bool((np.abs(got - want) <= tolerance * np.abs(want) + floor).all())


def agrees(value: Any, want: Any, count: int, floor: float) -> bool:
    """Whether a whole returned value is right."""
    results, wanted = split(value, count), split(want, count)
    if results is None or wanted is None:
        return False
    pairs = zip(results, wanted, strict=True)
    return all(close(as_part(got), np.asarray(right, float), floor) for got, right in pairs)
