"""The model and its gradient for a table of features. These are the solutions of lesson 07."""

import numpy as np
from numpy.typing import NDArray

from course_utils.regression import Vector

Matrix = NDArray[np.float64]  # A row for each example, and a column for each feature.


def predict_table(X: Matrix, w: Vector, b: float) -> Vector:
    """One prediction for each row of X."""
    return X @ w + b


def gradient_table(X: Matrix, y: Vector, w: Vector, b: float) -> tuple[Vector, float]:
    """The slope of the cost along each weight, and its slope along b."""
    errors = predict_table(X, w, b) - y
    dj_dw = X.T @ errors / len(y)
    dj_db = float(np.mean(errors))
    return dj_dw, dj_db
