"""A descent that runs but is wrong, and the same descent mended."""

from course_utils.regression import Vector, compute_cost
from course_utils.regression import compute_gradient as tested_gradient

BROKEN = """
costs = []
for _ in range(1, num_iters):
    slopes = tested_gradient(x, y, w, b)
    w -= alpha * slopes[0]
    slopes = tested_gradient(x, y, w, b)
    b -= alpha * slopes[1]
    costs.append(compute_cost(x, y, w, b))
return w, b, costs
"""


# The shared mistakes know a descent by the name of its reference.
def gradient_descent(
    x: Vector, y: Vector, w: float, b: float, alpha: float, num_iters: int
) -> tuple[float, float, list[float]]:
    """The w and b after num_iters steps, and the cost after each step."""
    costs = []
    for _ in range(num_iters):  # Counting from 1 made one step too few.
        slopes = tested_gradient(x, y, w, b)  # Once only, so that both come from the same point.
        w -= alpha * slopes[0]
        b -= alpha * slopes[1]
        costs.append(compute_cost(x, y, w, b))
    return w, b, costs
