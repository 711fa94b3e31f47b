"""Lesson 06: training from start to finish, and the closing quiz."""

from course_utils.convergence import train
from course_utils.engine.code import Code
from course_utils.engine.questions import (
    Choice,
    ChooseOne,
    ChooseSeveral,
    Item,
    Number,
    PredictThenRun,
    Slip,
    Sort,
)
from course_utils.lessons.linear import datasets, mistakes, scaling
from course_utils.regression import (
    compute_cost,
    gradient_descent,
)

from . import there_and_back, training_loop


def _train_on_square_feet() -> str:
    houses = datasets.houses_in_square_feet()
    _, _, costs = gradient_descent(houses.x, houses.y, 0, 0, 0.1, 3)
    start = compute_cost(houses.x, houses.y, 0, 0)
    return f"in three steps the cost went from {start:,.0f} to {costs[-1]:.0e}."


EXERCISES = (
    Code(
        id="train",
        title="Write train",
        section="Your training loop",
        reference=train,
        results=("w", "b", "costs"),
        probes=training_loop.PROBES,
        mistakes=(*mistakes.of(train), *training_loop.MISTAKES),
        returns="Descend from w = b = 0. Return w, b and a list of the cost after each step.",
        hints=(
            "Start as in `gradient_descent`, but set `w` and `b` to 0 yourself.",
            "Begin each pass with `compute_gradient`, and `break` if `has_converged`.",
            "After that test, update both parameters and `append` the new cost.",
        ),
        why="This loop stops by itself when it has arrived, and gives up if it never does.",
    ),
    PredictThenRun(
        id="raw_square_feet",
        title="The same α, in square feet",
        section="Scale the feature",
        prompt="α = 0.1 worked with areas in thousands of square feet. We keep it, and give "
        "the areas in square feet: 1,500 in place of 1.5. What happens?",
        choices=(
            Choice(
                "same",
                "It converges as before, to a w 1,000 times smaller",
                "That is where the minimum is, but the bowl around it is now far steeper.",
            ),
            Choice(
                "slower",
                "It converges, but 1,000 times more slowly",
                "A larger x makes the slope for w larger, and so the steps longer.",
            ),
            Choice("diverges", "The cost explodes", right=True),
        ),
        experiment=_train_on_square_feet,
        hints=("Where does x appear in ∂J/∂w?", "The step in w is then multiplied by x again."),
        why="The first step in w is 1,000 times longer, and w matters 1,000 times more.",
    ),
    Code(
        id="scale_feature",
        title="Write scale_feature",
        section="Scale the feature",
        reference=scaling.scale_feature,
        results=("z", "mean", "spread"),
        probes=there_and_back.PROBES,
        mistakes=(*mistakes.PYTHON, *there_and_back.IN_SCALE_FEATURE),
        returns="Return the scaled array z, then the mean of x, then the spread of x.",
        hints=(
            "Store `np.mean(x)` and `np.std(x)` first.",
            "Subtract the mean, then divide by the spread. The subtraction needs brackets.",
            "Return three things, with commas between.",
        ),
        why="Whatever the unit of x was, z has mean 0 and spread 1.",
    ),
    Code(
        id="predict_new",
        title="Write predict_new",
        section="A house it has not seen",
        reference=scaling.predict_new,
        results=("predictions",),
        probes=there_and_back.PROBES,
        mistakes=(*mistakes.PYTHON, *there_and_back.IN_PREDICT_NEW),
        returns="Return predictions for the unscaled array x_new. The line was trained on z.",
        hints=(
            "The line expects z, so turn `x_new` into z first.",
            "Use the `mean` and `spread` that are passed in. Compute no new ones.",
            "Then predict from that z, as you always have.",
        ),
        why="The training mean and spread are part of the model, as much as w and b are.",
    ),
    Code(
        id="unscale",
        title="Write unscale",
        section="Back to square feet",
        reference=scaling.unscale,
        results=("w", "b"),
        probes=there_and_back.PROBES,
        mistakes=(*mistakes.PYTHON, *there_and_back.IN_UNSCALE),
        returns="Return the slope and the intercept of the same line in the data's own units.",
        hints=(
            "Multiply out `w_z * (x - mean) / spread + b_z`.",
            "Whatever multiplies x is the new slope.",
            "What is left is the new intercept: `b_z`, less the new slope times the mean.",
        ),
        why="It is the same line, now in numbers that an estate agent could use.",
    ),
    ChooseOne(
        id="why_hold_back",
        title="Which cost to report",
        section="Is the model any good",
        prompt="Model A has a cost of 200 on its training set and 4,000 on held-back houses. "
        "Model B has 1,550 and 1,780. Which should price next week's houses?",
        choices=(
            Choice(
                "a",
                "A, because it has the lowest cost of all",
                "That cost is for houses whose prices it was shown. Next week's are new.",
            ),
            Choice("b", "B, because it does better on the held-back houses", right=True),
            Choice(
                "neither",
                "Neither, because a cost above 0 means that training failed",
                "Real prices scatter, so even the best line has a cost above 0.",
            ),
        ),
        hints=("Which houses are most like next week's?", "Neither model has seen those."),
        why="A low training cost shows that a model fits the past. Only new data shows more.",
    ),
    ChooseOne(
        id="read_the_residuals",
        title="Read the residuals",
        section="Is the model any good",
        prompt="The descent for Seattle's temperatures has converged, and its residuals form "
        "an arch. What would help?",
        choices=(
            Choice(
                "steps",
                "More steps, or a better α",
                "It has converged: this is already the best of all straight lines.",
            ),
            Choice("model", "A model that can bend", right=True),
            Choice(
                "data",
                "More measurements from the same year",
                "They would trace the same arch, and a line would miss it in the same way.",
            ),
            Choice(
                "scaling",
                "Scaling the feature",
                "Scaling changes how fast the best line is found, not which line it is.",
            ),
        ),
        hints=("Could any straight line follow these dots?", "Training only picks w and b."),
        why="A pattern in the residuals is something that the model cannot express.",
    ),
    Sort(
        id="quiz_symptoms",
        title="Find the cause",
        section="Reading a cost curve",
        prompt="Each of these runs fits a line with right code. What is the likeliest cause?",
        kinds={
            "α is too large": "that each step lands higher than it began",
            "α is too small": "that the steps are right, but too short",
            "a missing value": "that a NaN in the data spoils every sum",
            "nothing is wrong": "that the descent has found the best line",
        },
        items=(
            Item(
                "creeps",
                "After 1,000 steps the cost is still falling, along an almost straight line.",
                "α is too small",
                "The cost is going the right way.",
            ),
            Item(
                "nan",
                "The cost is nan (not a number) even before the first step.",
                "a missing value",
                "α has not been used yet.",
            ),
            Item(
                "level",
                "The cost levels off at 1,550, and the gradient's length is 0.0001.",
                "nothing is wrong",
                "The ground is flat, and real data never gives a cost of 0.",
            ),
            Item(
                "grows",
                "The cost goes 900, 2,500, 7,000, and much later becomes nan.",
                "α is too large",
                "The first costs are ordinary numbers, and they grow.",
            ),
        ),
        hints=("Does the cost fall, rise or stay?", "Notice when the nan first appears."),
        why="Most training troubles can be read from the costs and the gradient.",
    ),
    Number(
        id="quiz_one_step",
        title="One whole step",
        section="One step",
        prompt="There is one example, (2, 10). From w = 3 and b = 1, take one step with "
        "α = 0.1. What is the new **b**?",
        label="b =",
        value=1.3,
        slips=(
            Slip(
                "gradient-ascent",
                "The step goes uphill",
                "The prediction is too low, so b should rise. Check both minus signs.",
                0.7,
            ),
            Slip(
                "x-factor-on-bias",
                "The step for b is doubled",
                "The slope for b is the mean error, with no x and no 2.",
                1.6,
            ),
            Slip(
                "sequential-update",
                "w was updated first",
                "Both slopes are measured at the old w and b.",
                1.18,
            ),
            Slip("extra-half", "The ½ is still there", "The gradient divides by m.", 1.15),
        ),
        hints=("The prediction is 7.", "The error, −3, is also the slope for b."),
        why="The error is 7 − 10 = −3, so b becomes 1 − 0.1 × (−3) = 1.3.",
    ),
    ChooseSeveral(
        id="quiz_true_or_false",
        title="The whole course",
        section="Your training loop",
        prompt="Which statements are true? Tick all that apply.",
        choices=(
            Choice(
                "supervised",
                "Pricing houses from past sales is supervised learning",
                "Each past sale comes with its right answer.",
                right=True,
            ),
            Choice(
                "mse",
                "J is the mean squared error",
                "J is half of it, so that the 2 cancels in the gradient.",
            ),
            Choice(
                "overshoot",
                "A descent that overshoots can still converge",
                "It does whenever α is under the limit.",
                right=True,
            ),
            Choice(
                "faster",
                "Under the limit, a larger α always converges sooner",
                "Near the limit the zigzag hardly dies away, and the run is slow again.",
            ),
            Choice(
                "parameters",
                "Training changes w and b, and leaves the data alone",
                "The data fixes the bowl, and training moves across it.",
                right=True,
            ),
        ),
        hints=("Two of them are nearly true.", "Remember the ½, and α = 0.583 in lesson 05."),
        why="Data, a model, a cost and a descent: much larger models are trained this way too.",
    ),
)
