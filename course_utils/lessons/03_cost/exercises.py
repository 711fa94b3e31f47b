"""Lesson 03: the cost function."""

import numpy as np

from course_utils.engine.code import Code
from course_utils.engine.questions import (
    Choice,
    ChooseOne,
    ChooseSeveral,
    Number,
    PredictThenRun,
    Sliders,
    Slip,
)
from course_utils.lessons.linear import datasets, mistakes, probes, side_by_side
from course_utils.regression import (
    compute_cost,
    predict,
)


def _add_the_errors() -> str:
    points = datasets.three_points()
    a, b = (np.sum(predict(points.x, *line) - points.y) for line in ((1.5, 1), (-2, 8)))
    return f"the errors of line A add up to {a:g}, and those of line B to {b:g}."


def _copy_the_data() -> str:
    points = datasets.three_points()
    squares = (predict(points.x, 1.5, 1) - points.y) ** 2
    twice = np.tile(squares, 2)
    return (
        f"the total went from {squares.sum():g} to {twice.sum():g}, "
        f"and the mean from {squares.mean():g} to {twice.mean():g}."
    )


def _house_cost(w: float, b: float) -> float:
    houses = datasets.houses(30)
    return compute_cost(houses.x, houses.y, w, b)


EXERCISES = (
    PredictThenRun(
        id="add_the_errors",
        title="Add up the errors",
        section="Why square",
        prompt="We score each line above by adding up its three errors, signs included. "
        "Which total is nearer to 0?",
        choices=(
            Choice(
                "a",
                "Line A's",
                "Line A is the better line, but look at the signs of line B's errors.",
            ),
            Choice(
                "b",
                "Line B's",
                "Line B's errors do cancel, but so do line A's.",
            ),
            Choice("tie", "Neither: they tie", right=True),
        ),
        experiment=_add_the_errors,
        hints=("The errors are written in the picture.", "Line B's are +4, −1 and −3."),
        why="Misses above and below cancel, so a terrible line can get a perfect score.",
    ),
    ChooseSeveral(
        id="what_squaring_does",
        title="What squaring does",
        section="Why square",
        prompt="We add up squared errors. Which statements are true? Tick all that apply.",
        choices=(
            Choice(
                "no_cancelling",
                "Errors can no longer cancel",
                "No square is negative, so nothing can bring the total down.",
                right=True,
            ),
            Choice(
                "high_is_worse",
                "Predicting too high costs more than predicting too low",
                "Errors of +3 and −3 both square to 9.",
            ),
            Choice(
                "big_misses",
                "One miss of 4 costs more than four misses of 1",
                "Compare 4² with 1² + 1² + 1² + 1².",
                right=True,
            ),
            Choice(
                "always_larger",
                "Every error gets larger",
                "An error of 0.5 squares to 0.25. Small misses count for even less.",
            ),
        ),
        hints=("Try each statement with numbers.", "Square 3, −3, 4 and 0.5."),
        why="Squares ignore the direction of a miss, and weigh big misses most heavily.",
    ),
    PredictThenRun(
        id="copy_the_data",
        title="Twice the data",
        section="Why divide by m",
        prompt="We keep line A and list every example twice. What happens to the **total** of "
        "the squared errors, and to their **mean**?",
        choices=(
            Choice(
                "both_double",
                "Both double",
                "The total doubles, but the mean divides it by an m that has doubled too.",
            ),
            Choice("total_doubles", "The total doubles, and the mean stays", right=True),
            Choice(
                "mean_halves",
                "The total stays, and the mean halves",
                "Each copy brings its own squared error into the total.",
            ),
        ),
        experiment=_copy_the_data,
        hints=("There are now six squares to add.", "The mean is the total divided by six."),
        why="The line fits no worse than before. A total grows with the data all the same, "
        "and only the mean says how good the fit is.",
    ),
    ChooseOne(
        id="drop_the_half",
        title="Without the ½",
        section="Why the half",
        prompt="A friend leaves out the ½ and looks for the line with the lowest score. "
        "Compared with you, what do they find?",
        choices=(
            Choice(
                "steeper",
                "A line with twice the slope",
                "The ½ multiplies the score, not w. Both curves are lowest at the same w.",
            ),
            Choice(
                "identical",
                "The same line, with the same score",
                "It is the same line, but every one of their scores is twice yours.",
            ),
            Choice("same_line", "The same line, with twice the score", right=True),
        ),
        hints=("Find the lowest point of each curve.", "Compare its place, then its height."),
        why="Doubling every score changes no ranking, so the best line stays the best.",
    ),
    Number(
        id="cost_by_hand",
        title="A cost by hand",
        section="The cost function",
        prompt="The examples are (1, 1), (2, 6) and (3, 9). What is J for the line with "
        "w = 2 and b = 1?",
        label="J =",
        value=1.5,
        slips=(
            Slip(
                "missing-half",
                "The ½ is left out",
                "That is the mean squared error. J is half of it.",
                3,
            ),
            Slip(
                "not-averaged",
                "The total is not divided by m",
                "You halved the total of the squares. It is also divided by m = 3.",
                4.5,
            ),
            Slip(
                "not-averaged",
                "That is the total of the squares",
                "So far so good. Now divide by 2m.",
                9,
            ),
            Slip(
                "not-squared",
                "The errors are not squared",
                "A cost is never negative. Square each error before adding.",
                -1 / 6,
            ),
            Slip(
                "square-of-sum",
                "Squared after adding up",
                "The errors cancelled before you squared. Square each one, and then add.",
                1 / 6,
            ),
            Slip(
                "absolute-error",
                "Absolute errors in place of squares",
                "You added the sizes of the errors. J adds their squares.",
                5 / 6,
            ),
        ),
        hints=(
            "The predictions at x = 1, 2 and 3 are 3, 5 and 7.",
            "The errors are 2, −1 and −2. Square them, add, and divide by 2m.",
        ),
        why="The errors are 2, −1 and −2. Their squares add up to 9, and 9 / (2 × 3) = 1.5.",
    ),
    Code(
        id="compute_cost",
        title="Write compute_cost",
        section="The cost function",
        reference=compute_cost,
        results=("cost",),
        probes=probes.LINES,
        mistakes=mistakes.of(compute_cost),
        picture=side_by_side.parabola,
        returns="Return the cost J of the line with slope w and intercept b, as one number.",
        hints=(
            "Do what you did by hand: predictions, errors, squares, and then the average.",
            "`predict(x, w, b) - y` is the array of errors, and `**2` squares each one.",
            "`np.mean` adds up and divides by m. That leaves only the ½.",
        ),
        why="You can now give any line a score, on any data.",
    ),
    ChooseOne(
        id="same_ring",
        title="Two points on one ring",
        section="A map of every line",
        prompt="Two different points lie on the same ring of the map. What do they stand for?",
        choices=(
            Choice(
                "houses",
                "Two houses with the same price",
                "There are no houses on the map. Its axes are w and b.",
            ),
            Choice("lines", "Two different lines with the same cost", right=True),
            Choice(
                "predictions",
                "Two lines that make the same predictions",
                "A different w or b gives different predictions. They are only equally bad.",
            ),
            Choice(
                "parallel",
                "Two lines with the same slope",
                "Points with the same slope w lie straight above one another, not on a ring.",
            ),
        ),
        hints=("Read the labels on the map's axes.", "Drag along a ring, and watch J."),
        why="A point on the map is a line, and a ring joins the lines that fit equally well.",
    ),
    Sliders(
        id="cost_under_target",
        title="Get the cost down",
        section="A map of every line",
        prompt="Find a line for the 30 houses whose cost is **under 1,300**.",
        explorer="cost_map",
        options=lambda: {"data": datasets.houses(30), "w": 20, "b": 250, "marked": False},
        example={"w": 100, "b": 25},
        holds=lambda w, b: _house_cost(w, b) < 1300,
        state=lambda w, b: f"Your line has J = {_house_cost(w, b):,.0f}.",
        slips=(
            Slip(
                "swapped-parameters",
                "w and b have changed places",
                "With the two values the other way round, this would be a good line.",
                lambda w, b: _house_cost(b, w) < 1300,
            ),
            Slip(
                "wrong-sign",
                "The line slopes the wrong way",
                "Larger houses cost more, so w is positive.",
                lambda w, b: w < 0,
            ),
        ),
        hints=(
            "Head for the middle of the rings. The arrow keys make small moves.",
            "Along the valley, raising w must be paid for by lowering b. Try w near 100.",
        ),
        why="The lowest possible cost is about 1,282. It is not 0, because no straight line "
        "passes through all 30 houses.",
    ),
    Number(
        id="grid_size",
        title="The size of a grid",
        section="Why not try every line",
        prompt="A model has 6 parameters, and you try 10 values of each, in every "
        "combination. How many costs must you compute?",
        label="costs =",
        value=10**6,
        slips=(
            Slip(
                "grid-added",
                "That tries one parameter at a time",
                "Each value of one parameter must meet every combination of the others.",
                60,
            ),
            Slip(
                "grid-power-swapped",
                "That is 6 to the power 10",
                "Each of the 6 parameters multiplies the count by 10.",
                6**10,
            ),
        ),
        hints=("Two parameters make 10 × 10.", "Each further one multiplies by 10 again."),
        why="10⁶ is a million. With 100 parameters it would be 10¹⁰⁰, and real models have "
        "far more.",
    ),
)
