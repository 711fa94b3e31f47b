"""Lesson 00: one tiny exercise of each kind."""

import numpy as np

from course_utils.engine.code import Code
from course_utils.engine.probes import Probes
from course_utils.engine.questions import (
    Choice,
    ChooseOne,
    ChooseSeveral,
    Item,
    Number,
    PredictThenRun,
    Sliders,
    Slip,
    Sort,
)
from course_utils.lessons.linear import mistakes
from course_utils.lessons.linear.examples import Examples
from course_utils.regression import (
    Vector,
)

_TWO_DOTS = Examples(np.array([0.0, 2.0]), np.array([1.0, 5.0]))


def centre(x: Vector) -> Vector:
    """How far each value lies above the mean of them all."""
    return x - np.mean(x)


EXERCISES = (
    ChooseOne(
        id="run_it_twice",
        title="Running a cell twice",
        section="Cells and the kernel",
        prompt="One cell says `n = 10` and the next says `n = n + 1`. "
        "You run the first once and the second twice. What is `n` now?",
        choices=(
            Choice(
                "eleven",
                "11",
                "That is what the page says from top to bottom. But the kernel remembers "
                "every run, and the second run started from 11.",
            ),
            Choice("twelve", "12", right=True),
            Choice(
                "ten",
                "10",
                "Cells do not have variables of their own. They all share one kernel, so the "
                "second cell changes the same `n`.",
            ),
        ),
        hints=("Follow the runs in the order they happened.", "After two runs, `n` is 11."),
        why="What counts is the order in which cells were run, not their order on the page.",
    ),
    PredictThenRun(
        id="array_times_two",
        title="An array times two",
        section="Arrays",
        prompt="What does `np.array([1, 2, 3]) * 2 + 1` give?",
        choices=(
            Choice(
                "repeated",
                "1, 2, 3, 1, 2, 3, 1",
                "A plain Python list repeats when you multiply it. An array does arithmetic.",
            ),
            Choice(
                "added_first",
                "3, 6, 9",
                "That multiplies by 2 + 1. As at school, multiplying comes before adding.",
            ),
            Choice("each", "3, 5, 7", right=True),
            Choice(
                "total", "13", "Nothing here adds the elements up. Three go in, three come out."
            ),
        ),
        experiment=lambda: f"NumPy gave `{np.array([1, 2, 3]) * 2 + 1}`.",
        hints=("Take the elements one at a time.", "The first becomes 1 × 2 + 1."),
        why="Each element is doubled and then has 1 added, all in one line and with no loop.",
    ),
    Number(
        id="mean_of_squares",
        title="A mean by hand",
        section="Totals and means",
        prompt="With `x = np.array([1, -2, 4])`, what is `np.mean(x**2)`?",
        label="mean =",
        value=7,
        slips=(
            Slip(
                "square-of-sum",
                "Squared after averaging",
                "That is `np.mean(x)**2`. Here the square is inside, so it comes first.",
                1,
            ),
            Slip("not-averaged", "That is the total", "A mean also divides by how many.", 21),
            Slip(
                "negative-square",
                "A square cannot be negative",
                "The square of −2 is (−2) × (−2), which is +4.",
                13 / 3,
            ),
        ),
        hints=("Square each element first.", "Add up 1, 4 and 16, and divide by how many."),
        why="(1 + 4 + 16) / 3 = 7. A mean of squares is at the heart of this course.",
    ),
    Sort(
        id="sort_shapes",
        title="One number or many",
        section="Shapes",
        prompt="`x` and `y` are flat arrays of three numbers each. What does each line give?",
        kinds={
            "one number": "that the elements are combined into one",
            "three numbers": "that each element gives one result",
            "a 3 by 3 table": "that every element is paired with every other",
        },
        items=(
            Item("product", "x * y", "three numbers", "`*` pairs up matching positions."),
            Item("total", "np.sum(x * y)", "one number", "Look at what is done last."),
            Item(
                "centred",
                "x - np.mean(x)",
                "three numbers",
                "The mean is one number, and it is taken from each element.",
            ),
            Item(
                "column",
                "x.reshape(3, 1) - y",
                "a 3 by 3 table",
                "Here a column meets a flat array.",
            ),
        ),
        hints=("Work from the inside out.", "Only `np.sum` and `np.mean` combine elements."),
        why="Knowing the shape that you expect is the quickest way to find a bug.",
    ),
    Code(
        id="centre",
        title="Write centre",
        section="Writing a function",
        reference=centre,
        results=("centred",),
        probes=Probes(
            by_hand=({"x": [1.0, 2.0, 6.0]}, {"x": [4.0, 10.0]}),
            fresh=lambda rng: [{"x": rng.uniform(-3, 9, m)} for m in (4, 1, 2, 7, 30)],
        ),
        mistakes=mistakes.PYTHON,
        returns="Return an array: each value of x minus the mean of x.",
        hints=(
            "`np.mean(x)` gives the mean as one number.",
            "Subtracting a number from an array subtracts it from every element.",
            "One line is enough. It begins with `return`.",
        ),
        why="A function that takes everything from its arguments works on any data.",
    ),
    Sliders(
        id="through_two_dots",
        title="A line through two dots",
        section="Pictures that move",
        prompt="Move the line until it passes through both dots, then press Check.",
        explorer="line",
        options=lambda: {"data": _TWO_DOTS},
        example={"w": 2, "b": 1},
        holds=lambda w, b: abs(b - 1) <= 0.15 and abs(2 * w + b - 5) <= 0.15,
        state=lambda w, b: (
            f"Your line has heights {b:g} and {2 * w + b:g} at the two dots, "
            "which are at heights 1 and 5."
        ),
        hints=(
            "Set b first: it is the height at x = 0.",
            "The line rises 4 while x goes up 2.",
        ),
        why="Two numbers, a slope and an intercept, fix a line.",
    ),
    ChooseSeveral(
        id="after_a_restart",
        title="What a restart keeps",
        section="Stopping and coming back",
        prompt="You save the notebook and restart the kernel. What is still there? "
        "Tick all that apply.",
        choices=(
            Choice(
                "code",
                "The code that you typed in the cells",
                "It is part of the notebook file, which a restart does not touch.",
                right=True,
            ),
            Choice(
                "variables",
                "The values of your variables",
                "They lived in the kernel's memory. Running their cells brings them back.",
            ),
            Choice(
                "answers",
                "Your answers to questions, and your scores",
                "They are written to a file each time that you check one.",
                right=True,
            ),
            Choice(
                "imports",
                "The import of NumPy",
                "A new kernel has imported nothing. That is why the first cell runs first.",
            ),
        ),
        hints=(
            "A restart empties memory, and leaves files alone.",
            "Two of the four are files.",
        ),
        why="Files stay and memory goes. After a restart, run the cells again from the top.",
    ),
)
