"""Lesson 04: the gradient, the step and the loop."""

from course_utils.engine.code import Code
from course_utils.engine.questions import (
    Choice,
    ChooseOne,
    ChooseSeveral,
    Number,
    PredictThenRun,
    Slip,
)
from course_utils.lessons.linear import datasets, mistakes, probes, side_by_side
from course_utils.regression import (
    compute_cost,
    compute_gradient,
    gradient_descent,
    gradient_step,
)


def _try_both_ways() -> str:
    houses = datasets.two_houses()
    left, here, right = (compute_cost(houses.x, houses.y, w, 100) for w in (290, 300, 310))
    return f"J is {here:,.0f} at w = 300, {left:,.0f} at w = 290 and {right:,.0f} at w = 310."


EXERCISES = (
    Number(
        id="slope_by_nudging",
        title="A slope by nudging",
        section="Measuring a slope",
        prompt="On some other data, J is 8 at w = 2, and 7.94 at w = 2.01. "
        "About what is the slope of J there?",
        label="slope =",
        value=-6,
        within=0.01,
        slips=(
            Slip(
                "rise-without-run",
                "That is only the change in J",
                "A slope also divides by the change in w.",
                -0.06,
            ),
            Slip(
                "run-over-rise",
                "The fraction is upside down",
                "The change in J goes on top, and the change in w below.",
                -1 / 6,
            ),
        ),
        hints=("Take new minus old, for J and for w.", "Divide −0.06 by 0.01."),
        why="(7.94 − 8) / 0.01 = −6. It is negative because J falls as w grows.",
    ),
    PredictThenRun(
        id="next_step_direction",
        title="Which way next",
        section="Which way is downhill",
        prompt="For our two houses, the slope of J at w = 300 is **+250**. "
        "What should we do to w to lower the cost?",
        choices=(
            Choice(
                "increase",
                "Increase it a little",
                "A positive slope says that J rises as w grows. That way is uphill.",
            ),
            Choice("decrease", "Decrease it a little", right=True),
            Choice(
                "unknown",
                "We cannot tell without knowing where the minimum is",
                "The sign of the slope is enough. That is what makes the method useful.",
            ),
        ),
        experiment=_try_both_ways,
        hints=("What does J do when w grows?", "You want the opposite of that."),
        why="Move against the sign of the slope: down for positive, up for negative.",
    ),
    Number(
        id="gradient_by_hand",
        title="A slope from the formula",
        section="The gradient",
        prompt="The examples are (1, 3) and (3, 7). At w = 1 and b = 0, what is ∂J/∂w?",
        label="∂J/∂w =",
        value=-7,
        slips=(
            Slip(
                "flipped-error",
                "The error is the wrong way round",
                "An error is the prediction minus the target.",
                7,
            ),
            Slip(
                "missing-x-factor",
                "That is the slope for b",
                "For w, each error is multiplied by its own x.",
                -3,
            ),
            Slip(
                "not-averaged",
                "That is twice the slope",
                "Either the total is not divided by m = 2, or the 2 from the square was kept.",
                -14,
            ),
            Slip(
                "extra-half",
                "The ½ is still there",
                "The gradient divides by m, not 2m.",
                -3.5,
            ),
        ),
        hints=("The errors are −2 and −4.", "Multiply each by its x, and take the mean."),
        why="(−2 × 1 − 4 × 3) / 2 = −7. The line is too low, and raising w will help.",
    ),
    Code(
        id="compute_gradient",
        title="Write compute_gradient",
        section="The gradient",
        reference=compute_gradient,
        results=("dj_dw", "dj_db"),
        probes=probes.LINES,
        mistakes=mistakes.of(compute_gradient),
        picture=side_by_side.gradient,
        returns="Return two numbers: dj_dw, then dj_db.",
        hints=(
            "Both slopes start from the same array of errors, prediction minus target.",
            "`errors * x` multiplies each error by its own x.",
            "Each slope is one `np.mean`. Return them with a comma between.",
        ),
        why="One pass over the data tells you which way is downhill for both parameters.",
    ),
    Number(
        id="step_by_hand",
        title="A step by hand",
        section="One step",
        prompt="Now w = 1, ∂J/∂w = −7 and α = 0.1. What is w after one step?",
        label="w =",
        value=1.7,
        slips=(
            Slip(
                "gradient-ascent",
                "The step goes uphill",
                "Subtracting a negative number makes w larger.",
                0.3,
            ),
            Slip("missing-learning-rate", "α is left out", "Scale the slope by α first.", 8),
            Slip(
                "start-ignored",
                "That is the size of the step",
                "The step is taken from the old w.",
                0.7,
            ),
        ),
        hints=("α times the slope is −0.7.", "Subtract that from the old w."),
        why="1 − 0.1 × (−7) = 1.7. The slope was negative, so w went up.",
    ),
    ChooseOne(
        id="both_at_once",
        title="Spot the simultaneous update",
        section="Both at once",
        prompt="In which order does gradient descent do its work?",
        choices=(
            Choice(
                "w_first",
                "Slope for w, update w, slope for b, update b",
                "The slope for b is then measured at the new w, which is a different point.",
            ),
            Choice(
                "b_first",
                "Slope for b, update b, slope for w, update w",
                "The slope for w is then measured at the new b, which is a different point.",
            ),
            Choice("together", "Slope for w, slope for b, update b, update w", right=True),
        ),
        hints=("Both slopes must be measured at the same point.", "What has moved by then?"),
        why="Once both slopes are stored, the order of the two updates makes no difference.",
    ),
    Code(
        id="gradient_step",
        title="Write gradient_step",
        section="Both at once",
        reference=gradient_step,
        results=("w", "b"),
        probes=probes.LINES,
        mistakes=mistakes.of(gradient_step),
        picture=side_by_side.step,
        returns="Return the new w and the new b after one step.",
        hints=(
            "Call your `compute_gradient` once, before changing anything.",
            "`dj_dw, dj_db = compute_gradient(x, y, w, b)` stores both slopes.",
            "Each new value is the old one minus `alpha` times its own slope.",
        ),
        why="Both slopes come from the same point, so the step goes straight downhill.",
    ),
    Code(
        id="gradient_descent",
        title="Write gradient_descent",
        section="The whole loop",
        reference=gradient_descent,
        results=("w", "b", "costs"),
        probes=probes.LINES,
        mistakes=mistakes.of(gradient_descent),
        picture=side_by_side.descent,
        returns="Take num_iters steps. Return w, b and a list of the cost after each step.",
        hints=(
            "Make an empty list, then loop with `for _ in range(num_iters):`.",
            "Inside the loop, store the result of `gradient_step` back into `w, b`.",
            "Still inside, `append` the new `compute_cost`. Return all three after the loop.",
        ),
        why="You have written a learning algorithm: it finds w and b from the data alone.",
    ),
    ChooseSeveral(
        id="what_convex_means",
        title="What the bowl promises",
        section="One valley or many",
        prompt="The squared error cost of a line is convex. What follows? Tick all that apply.",
        choices=(
            Choice(
                "global",
                "Every local minimum is a global minimum",
                "That is just what a bowl has and the bumpy curve lacks.",
                right=True,
            ),
            Choice(
                "zero",
                "The lowest cost is 0",
                "Only if a line passes through every example. Convexity is about shape.",
            ),
            Choice(
                "start",
                "Descents that converge reach the same cost, wherever they start",
                "There is no higher valley to be trapped in.",
                right=True,
            ),
            Choice(
                "single",
                "There is exactly one best line, whatever the data",
                "If all the x are equal, many lines tie, and the bottom is a level trough.",
            ),
        ),
        hints=("Think of the bowl's shape, not its height.", "Read the last paragraph again."),
        why="On a convex cost there is no wrong valley to end up in.",
    ),
)
