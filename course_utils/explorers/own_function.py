"""Run a learner's function for an explorer, and say so when it gives nothing to draw."""

import reprlib
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from course_utils.engine.guard import OutOfTime, guarded
from course_utils.engine.reading import is_untouched
from course_utils.regression import Vector

T = TypeVar("T")

SECONDS = 3.0


class Unusable(Exception):
    """What the function returned cannot be drawn. The text goes on from "Your f"."""


class OwnFunction:
    """A function that the learner may have handed in. `notice` tells of its last failure."""

    def __init__(self, name: str, function: object) -> None:
        self.name, self.notice = name, ""
        self._function: Callable[..., Any] | None = None
        if is_untouched(function):
            self.notice = (
                f"Your {name} is not written yet, so this is the reference alone. "
                "Write it, then run its cell and this one again."
            )
        elif callable(function):
            self._function = function
        elif function is not None:
            self.notice = (
                f"{name} is {reprlib.repr(function)}, not a function, so this is the reference "
                f"alone. Hand in the name with no brackets after it: {name}={name}."
            )

    @property
    def runs(self) -> bool:
        return self._function is not None

    def attempt(self, work: Callable[[Callable[..., Any]], T]) -> T | None:
        """What `work(function)` returns, or None with the reason in `notice`."""
        function = self._function
        if function is None:
            return None

        def on_copies(*arguments: object) -> Any:
            return function(*(a.copy() if isinstance(a, np.ndarray) else a for a in arguments))

        try:
            result = guarded(lambda: work(on_copies), SECONDS)
        except OutOfTime:
            self._function = None  # Or every move of a slider would wait as long again.
            problem = (
                f"was stopped after {SECONDS:g} seconds. Look for a loop that never ends, "
                "or try fewer examples"
            )
        except Unusable as error:
            problem = str(error)
        except Exception as error:
            problem = f"raised {type(error).__name__}: {str(error)[:200].rstrip('.')}"
        else:
            self.notice = ""
            return result
        self.notice = f"Your {self.name} {problem}. The reference still works."
        return None


def numbers(returned: object, shape: tuple[int, ...], wanted: str) -> Vector:
    """What a function returned, as finite numbers of this shape."""
    if returned is None:
        raise Unusable(f"returned None instead of {wanted}. It may be missing a return")
    try:
        array = np.asarray(returned)
        if array.dtype.kind not in "iufO":
            raise TypeError
        array = array.astype(float)
    except (TypeError, ValueError):
        raise Unusable(f"returned {reprlib.repr(returned)} instead of {wanted}") from None
    if array.shape != shape:
        got = f"numbers of shape {array.shape}" if array.shape else "one number"
        raise Unusable(f"returned {got} instead of {wanted}")
    if not (np.abs(array) < 1e300).all():
        raise Unusable("returned NaN or infinity, which cannot be drawn")
    return array


def agrees(own: object, reference: object) -> bool:
    """Whether two results differ by no more than rounding."""
    expected = np.asarray(reference, dtype=float)
    slack = 1e-6 * np.abs(expected).max() + 1e-9
    return bool(np.abs(np.asarray(own, dtype=float) - expected).max() <= slack)


def comparison(own: object, reference: object) -> str:
    return "the same as the reference" if agrees(own, reference) else "unlike the reference"


def own_costs(own: OwnFunction, x: Vector, y: Vector, w: object, b: object) -> Vector | None:
    """The learner's compute_cost at each w and b."""
    lines = np.broadcast(np.asarray(w), np.asarray(b))
    costs = own.attempt(
        lambda cost: [numbers(cost(x, y, *map(float, line)), (), "one number") for line in lines]
    )
    return None if costs is None else np.reshape(costs, lines.shape)
