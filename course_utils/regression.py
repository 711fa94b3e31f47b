"""Linear regression by gradient descent: the whole idea of the course in five functions.

They are the solutions that a learner is shown, the oracle of the hidden asserts and the default
engine of the explorers.
"""

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]


def predict(x: Vector, w: float, b: float) -> Vector:
    """The height of the line wx + b at every x."""
    return w * x + b


def compute_cost(x: Vector, y: Vector, w: float, b: float) -> float:
    """Half the mean squared error of the line wx + b."""
    errors = predict(x, w, b) - y
    return float(np.mean(errors**2) / 2)


def compute_gradient(x: Vector, y: Vector, w: float, b: float) -> tuple[float, float]:
    """The slope of the cost along w, and its slope along b."""
    errors = predict(x, w, b) - y
    dj_dw = float(np.mean(errors * x))
    dj_db = float(np.mean(errors))
    return dj_dw, dj_db


def gradient_step(x: Vector, y: Vector, w: float, b: float, alpha: float) -> tuple[float, float]:
    """The new w and b after one step downhill."""
    dj_dw, dj_db = compute_gradient(x, y, w, b)  # Both slopes first, then both updates.
    return w - alpha * dj_dw, b - alpha * dj_db


def gradient_descent(
    x: Vector, y: Vector, w: float, b: float, alpha: float, num_iters: int
) -> tuple[float, float, list[float]]:
    """The w and b after num_iters steps, and the cost after each step."""
    costs = []
    for _ in range(num_iters):
        w, b = gradient_step(x, y, w, b, alpha)
        costs.append(compute_cost(x, y, w, b))
    return w, b, costs
