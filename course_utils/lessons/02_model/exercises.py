"""Lesson 02: the linear model and its notation."""

from course_utils.engine.code import Code
from course_utils.engine.questions import Choice, ChooseOne, Item, Number, Sliders, Slip, Sort
from course_utils.lessons.linear import datasets, mistakes, probes, side_by_side
from course_utils.regression import (
    predict,
)

EXERCISES = (
    ChooseOne(
        id="superscript",
        title="From maths to Python",
        section="The training set",
        prompt="How is x⁽²⁾ written in Python?",
        choices=(
            Choice(
                "power",
                "x**2",
                "That is x squared. A raised number in brackets picks out one example.",
            ),
            Choice(
                "two",
                "x[2]",
                "Python counts from 0, so `x[2]` is the third example, x⁽³⁾.",
            ),
            Choice("one", "x[1]", right=True),
            Choice(
                "call",
                "x(2)",
                "Round brackets call a function. An array takes square ones, and counts from 0.",
            ),
        ),
        hints=("x⁽²⁾ is the second example.", "The first example is `x[0]`."),
        why="x⁽²⁾ is the second example, and Python numbers that one 1.",
    ),
    Sliders(
        id="fit_a_line",
        title="Fit a line",
        section="A line as a model",
        prompt="Choose w and b so that the line passes through both houses, "
        "to within 5 (thousand dollars) of each.",
        explorer="line",
        options=lambda: {"data": datasets.two_houses(), "residuals": True},
        example={"w": 200, "b": 100},
        holds=lambda w, b: abs(w + b - 300) <= 5 and abs(2 * w + b - 500) <= 5,
        state=lambda w, b: (
            f"Your line predicts {w + b:g} and {2 * w + b:g}. The houses sold for 300 and 500."
        ),
        slips=(
            Slip(
                "swapped-parameters",
                "w and b have changed places",
                "You have the right two numbers. w is the rise for each unit of x, and b is "
                "the height at x = 0.",
                lambda w, b: abs(w - 100) <= 10 and abs(b - 200) <= 10,
            ),
            Slip(
                "intercept-at-first-point",
                "b is the first house's price",
                "b is the height at x = 0, and the first house is at x = 1.",
                lambda w, b: abs(w - 200) <= 10 and abs(b - 300) <= 10,
            ),
            Slip(
                "wrong-sign",
                "The line slopes the wrong way",
                "The price rises with the area, so w is positive.",
                lambda w, b: w < 0,
            ),
        ),
        hints=(
            "From the first house to the second, x goes up by 1. How far does y go up?",
            "With that slope, walk back from the first house to x = 0.",
        ),
        why="The price rises by 200 for one unit of area, so w = 200. "
        "One unit left of the first house the line is at 100, so b = 100.",
    ),
    ChooseOne(
        id="slope_in_words",
        title="What the slope says",
        section="A line as a model",
        prompt="x is in thousands of square feet, y is in thousands of dollars, and w = 200. "
        "What does the model say?",
        choices=(
            Choice(
                "per_foot",
                "Each extra square foot adds 200 dollars",
                right=True,
            ),
            Choice(
                "per_thousand",
                "Each extra 1,000 square feet adds 200 dollars",
                "One unit of x is 1,000 square feet, but one unit of y is 1,000 dollars too.",
            ),
            Choice(
                "level",
                "A house of 1,000 square feet costs 200,000 dollars",
                "That would be true only if b were 0. A slope tells you about a change.",
            ),
            Choice(
                "intercept",
                "A house with no area costs 200,000 dollars",
                "The height at x = 0 is the intercept b, not the slope.",
            ),
        ),
        hints=("w is units of y for each unit of x.", "Divide 200,000 dollars by 1,000 feet."),
        why="200,000 dollars for each 1,000 square feet is 200 dollars a square foot.",
    ),
    Number(
        id="predict_by_hand",
        title="A prediction by hand",
        section="Predictions and targets",
        prompt="With w = 200 and b = 100, what is ŷ for a house of 1,200 square feet? "
        "Answer in thousands of dollars.",
        label="ŷ =",
        value=340,
        slips=(
            Slip("missing-bias", "The intercept is left out", "That is wx alone.", 240),
            Slip(
                "swapped-parameters",
                "w and b have changed places",
                "It is w that multiplies x.",
                320,
            ),
            Slip(
                "wrong-units",
                "The area is in the wrong unit",
                "The model takes x in thousands of square feet.",
                240_100,
            ),
            Slip(
                "wrong-units",
                "That is the price in dollars",
                "Right price, but y is in thousands of dollars.",
                340_000,
            ),
        ),
        hints=("First turn 1,200 square feet into x.", "x = 1.2. Multiply by w, then add b."),
        why="200 × 1.2 + 100 = 340, which is 340,000 dollars.",
    ),
    Sort(
        id="name_the_parts",
        title="Name the parts",
        section="Predictions and targets",
        prompt="An ice-cream seller uses past days to fit a line that forecasts sales from "
        "the temperature. What is each of these?",
        kinds={
            "feature": "an input x",
            "target": "a true answer y, from the data",
            "prediction": "an output ŷ of the model",
            "parameter": "w or b, a number that training chooses",
        },
        items=(
            Item(
                "sold",
                "The 212 ice creams that were sold last Monday",
                "target",
                "It really happened, and it is the thing to be forecast.",
            ),
            Item(
                "slope",
                "The 9 extra sales that the line expects for each degree",
                "parameter",
                "It belongs to the line, not to any one day.",
            ),
            Item(
                "degrees",
                "Last Monday's 24 °C",
                "feature",
                "It is measured, and it is what the forecast is made from.",
            ),
            Item(
                "forecast",
                "The 230 sales that the line gives for last Monday",
                "prediction",
                "It comes from the line, for one particular day.",
            ),
        ),
        hints=("Which two are in the data?", "Which one is the same for every day?"),
        why="Features and targets are given. Parameters are chosen, and predictions follow.",
    ),
    Code(
        id="predict",
        title="Write predict",
        section="Predictions and targets",
        reference=predict,
        results=("predictions",),
        probes=probes.LINES,
        mistakes=mistakes.of(predict),
        picture=side_by_side.line,
        returns="Return the prediction for every value in the array x.",
        hints=(
            "For one house, the prediction is the slope times the area, plus the intercept.",
            "Arithmetic on an array is done to every element, so you need no loop. "
            "If you use one, `append` each prediction to a list.",
            "Return one expression that uses `w`, `x` and `b`, with one `*` and one `+`.",
        ),
        why="That is the whole model. The rest of the course is about choosing w and b.",
    ),
    ChooseOne(
        id="read_theta",
        title="Read θ₀ and θ₁ off a line",
        section="The older notation",
        prompt="The line above is h(x) = θ₀ + θ₁x. What are θ₀ and θ₁?",
        choices=(
            Choice(
                "0_1",
                "θ₀ = 0, θ₁ = 1",
                "The slope is right, but with θ₀ = 0 the line would pass through (0, 0).",
            ),
            Choice("half_1", "θ₀ = 0.5, θ₁ = 1", right=True),
            Choice(
                "1_half",
                "θ₀ = 1, θ₁ = 0.5",
                "The two are swapped. θ₀ stands alone, so it is the intercept.",
            ),
            Choice(
                "1_1",
                "θ₀ = 1, θ₁ = 1",
                "The slope is right, but this line would have height 1 at x = 0.",
            ),
        ),
        hints=("θ₀ is the height at x = 0.", "θ₁ is the rise from x = 0 to x = 1."),
        why="The line starts at height 0.5, and rises by 1 for each step to the right.",
    ),
    Number(
        id="predict_with_theta",
        title="Predict with θ",
        section="The older notation",
        prompt="A book gives θ₀ = −1 and θ₁ = 0.5. What is h(3)?",
        label="h(3) =",
        value=0.5,
        slips=(
            Slip(
                "swapped-parameters",
                "θ₀ and θ₁ have changed places",
                "θ₁ is the slope, so it is the one that multiplies x.",
                -2.5,
            ),
            Slip("missing-bias", "θ₀ is left out", "That is θ₁x alone.", 1.5),
            Slip("bias-subtracted", "θ₀ has lost its minus", "Adding −1 takes 1 away.", 2.5),
        ),
        hints=("θ₀ is b and θ₁ is w.", "Work out 0.5 × 3, then add −1."),
        why="−1 + 0.5 × 3 = 0.5. The letters change, and the line stays the same.",
    ),
)
