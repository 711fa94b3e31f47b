"""Feature scaling, there and back. These are also the solutions of lesson 06."""

import numpy as np

from course_utils.regression import Vector, predict


def scale_feature(x: Vector) -> tuple[Vector, float, float]:
    """x with mean 0 and spread 1, and the mean and spread that it had."""
    mean = float(np.mean(x))
    spread = float(np.std(x))
    return (x - mean) / spread, mean, spread


def predict_new(x_new: Vector, w_z: float, b_z: float, mean: float, spread: float) -> Vector:
    """Predictions for unscaled inputs, from a line that was trained on scaled ones."""
    z_new = (x_new - mean) / spread
    return predict(z_new, w_z, b_z)


def unscale(w_z: float, b_z: float, mean: float, spread: float) -> tuple[float, float]:
    """The w and b that draw the same line in the data's own units."""
    return w_z / spread, b_z - w_z * mean / spread
