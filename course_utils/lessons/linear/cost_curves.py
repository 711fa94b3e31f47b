"""Which descent could have recorded a list of costs?

From any start, the cost of a right descent after t steps is the lowest cost, plus some amount of
(1 − αλ)^2t for each of the bowl's two λ. So a list can be tested without knowing where it began.
"""

import numpy as np

from course_utils.convergence import Curvature
from course_utils.regression import Vector

_HUGE = 1e150  # Soon after this a cost overflows, and its digits say no more.


def rounding(costs: Vector) -> Vector:
    """How far each cost may be off: by a computer's rounding, or by `round` before it was kept."""
    kept = (places for places in range(9) if np.array_equal(costs, costs.round(places)))
    return np.asarray(2e-6 * np.abs(costs) + 1e-9 * abs(costs[0]) + 10.0 ** -next(kept, 18))


def could_record(
    bowl: Curvature, lowest: float, alpha: float, costs: Vector, every: int = 1
) -> bool:
    """Whether a right descent on this bowl, from some start, has these costs `every` so often."""
    count = int(np.cumprod(np.abs(costs) < _HUGE).sum())
    if count < len(costs) and bowl.converges(alpha):
        return False
    if count == 0:
        return True
    slack, steps = rounding(costs[:count]), every * np.arange(count)[:, None]
    shrinks = np.abs(1 - alpha * np.array([bowl.gentlest, bowl.steepest]))
    # A part that grows is counted back from the end, so that it cannot overflow.
    parts = shrinks ** (2.0 * (steps - np.where(shrinks > 1, steps[-1], 0))) / slack[:, None]
    parts /= parts.max(axis=0)
    above = (costs[:count] - lowest) / slack
    for used in parts, parts[:, :1], parts[:, 1:]:
        amounts = np.maximum(np.linalg.lstsq(used, above)[0], 0)
        if np.abs(used @ amounts - above).max() <= 1:
            return True
    return False
