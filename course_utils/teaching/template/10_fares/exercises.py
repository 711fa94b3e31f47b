"""Exercises with feedback at once. Students get this file, so put nothing secret in it."""

import numpy as np
from numpy.typing import NDArray

from course_utils.authoring import Code, Mistake, Number, Probes, Slip, acts_like


def worst_error(quotes: NDArray[np.float64], fares: NDArray[np.float64]) -> float:
    return float(np.max(np.abs(quotes - fares)))


EXERCISES = (
    Number(
        id="error_of_a_quote",
        title="The error of one quote",
        section="The worst error",
        prompt="The firm quotes 11 for a ride, and the fare comes to 15. What is the error?",
        label="error =",
        value=-4,
        slips=(Slip("added", "The two were added", "An error is a difference.", 26),),
        hints=("Start from the quote, and take away the fare.",),
        why="11 − 15 = −4. The sign says that the quote was too low.",
    ),
    Code(
        id="worst_error",
        title="Write worst_error",
        section="The worst error",
        returns="Return the largest size of any error.",
        reference=worst_error,
        probes=Probes(
            by_hand=[{"quotes": [5, 8, 9], "fares": [4, 11, 9]}],
            fresh=lambda rng: [
                {"quotes": rng.uniform(4, 20, m), "fares": rng.uniform(9, 30, m)}
                for m in (6, 1, 2, 40)
            ],
        ),
        mistakes=[
            Mistake(
                id="sign-kept",
                title="Quotes that are too low are missed",
                message="Their errors are negative, so they are never the largest. "
                "Take the size of each error first.",
                misconception="Takes the largest error for the error of the largest size.",
                fits=acts_like(lambda quotes, fares: np.max(quotes - fares)),
            ),
        ],
        hints=("`np.abs` gives the size of each element.", "`np.max` gives the largest."),
        why="Sizes come first, so that an error in either direction can be the worst.",
    ),
)
