"""The solution of the code exercise in lesson 00."""

import numpy as np

from course_utils.regression import Vector


def centre(x: Vector) -> Vector:
    """How far each value lies above the mean of them all."""
    return x - np.mean(x)
