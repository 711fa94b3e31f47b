"""Run a wrong answer once more, to draw what it does beside what the right one does."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from course_utils.display.picture import Picture
from course_utils.engine.code import Code
from course_utils.explorers.own_function import OwnFunction, numbers
from course_utils.lessons.linear import feedback
from course_utils.lessons.linear.examples import Examples
from course_utils.lessons.linear.probes import BY_HAND
from course_utils.regression import Vector

Function = Callable[..., Any]

_DATA = Examples(np.array(BY_HAND[0]["x"]), np.array(BY_HAND[0]["y"]))  # As in the feedback.
_X, _Y = _DATA.x, _DATA.y
_W = np.linspace(0, 3, 25)
_START, _ALPHA, _STEPS = (-1.0, 0.0), 0.06, 8


def _line(predict: Function) -> Any:
    return predict(_X, 2.0, 1.0)


def _parabola(compute_cost: Function) -> Any:
    return [compute_cost(_X, _Y, w, 1.0) for w in _W]


def _steps(gradient_step: Function) -> Any:
    path = [_START]
    for _ in range(_STEPS):
        path.append(gradient_step(_X, _Y, *path[-1], _ALPHA))
    return path


def _steps_by_gradient(compute_gradient: Function) -> Any:
    return _steps(
        lambda x, y, w, b, alpha: np.array([w, b]) - alpha * np.array(compute_gradient(x, y, w, b))
    )


def _descent(gradient_descent: Function) -> Any:
    ends = (gradient_descent(_X, _Y, *_START, _ALPHA, n)[:2] for n in range(1, _STEPS + 1))
    return [_START, *ends]


def _cost_curve(gradient_descent: Function) -> Any:
    return gradient_descent(_X, _Y, *_START, _ALPHA, _STEPS)[2]


_curves, _paths = feedback.two_curves, partial(feedback.two_paths, _DATA)

# For each exercise: what to measure and how to draw it. The first that shows a difference is used.
_VIEWS: dict[str, list[tuple[Function, Callable[[Vector, Vector], Picture]]]] = {
    "predict": [(_line, partial(_curves, "With w = 2 and b = 1", ("x", "prediction"), _X))],
    "compute_cost": [(_parabola, partial(_curves, "Three points, b = 1", ("w", "cost"), _W))],
    "compute_gradient": [(_steps_by_gradient, _paths)],
    "gradient_step": [(_steps, _paths)],
    "gradient_descent": [
        (_descent, _paths),
        (
            _cost_curve,
            partial(_curves, "The costs", ("step", "cost"), np.arange(1, _STEPS + 1, dtype=float)),
        ),
    ],
}


def side_by_side(exercise: Code, answer: object) -> Picture | None:
    """A picture of the difference, if the answer gives numbers and the difference is visible."""
    own = OwnFunction(exercise.id, answer)
    for measure, show in _VIEWS.get(exercise.id, ()):
        right = np.array(measure(exercise.spec.reference))
        theirs = own.attempt(lambda f, m=measure, shape=right.shape: numbers(m(f), shape, ""))  # type: ignore[misc]
        if theirs is not None and np.abs(theirs - right).max() > 0.01 * np.ptp(right):
            return show(right, theirs)
    return None
