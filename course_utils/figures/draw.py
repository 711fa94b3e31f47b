"""The still pictures, as the lessons call them: `draw.two_lines()`."""

from course_utils.figures.lessons.cost import grid_search, two_lines, with_and_without_the_half
from course_utils.figures.lessons.labels import with_and_without_labels
from course_utils.figures.lessons.learning_rate import curves_to_match, shrinking_steps, three_rates
from course_utils.figures.lessons.model import (
    line_to_read,
    slope_and_intercept,
    targets_and_predictions,
)
from course_utils.figures.lessons.training import (
    before_and_after_scaling,
    good_and_bad_residuals,
    whole_process,
)

__all__ = [
    "before_and_after_scaling",
    "curves_to_match",
    "good_and_bad_residuals",
    "grid_search",
    "line_to_read",
    "shrinking_steps",
    "slope_and_intercept",
    "targets_and_predictions",
    "three_rates",
    "two_lines",
    "whole_process",
    "with_and_without_labels",
    "with_and_without_the_half",
]
