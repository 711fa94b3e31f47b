"""Exercises whose keys stay with you. No release has this file, nor a folder `held` beside it.

This example comes with First Descent, so write your own before it counts towards a grade.
"""

import numpy as np
from numpy.typing import NDArray

from course_utils.authoring import Code, Mistake, Probes, acts_like


def typical_error(quotes: NDArray[np.float64], fares: NDArray[np.float64]) -> float:
    return float(np.median(np.abs(quotes - fares)))


EXERCISES = (
    Code(
        id="typical_error",
        title="Write typical_error",
        section="The typical error",
        returns="Return the median size of the errors.",
        reference=typical_error,
        public_example={"quotes": [5, 8, 9], "fares": [4, 10, 6]},
        probes=Probes(
            by_hand=[{"quotes": [7, 12, 20], "fares": [8, 10, 29]}],
            fresh=lambda rng: [
                {"quotes": rng.uniform(4, 20, m), "fares": rng.uniform(9, 30, m)}
                for m in (7, 1, 4, 40)
            ],
        ),
        mistakes=[
            Mistake(
                id="mean-for-median",
                title="That is the mean",
                message="One large error pulls a mean up. Find the middle value instead.",
                misconception="Takes the mean and the median for the same thing.",
                fits=acts_like(lambda quotes, fares: np.mean(np.abs(quotes - fares))),
            ),
        ],
        hints=(),
        why="Half of the errors are smaller than the median, however large the worst one is.",
    ),
)
