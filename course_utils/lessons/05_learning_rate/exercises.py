"""Lesson 05: the learning rate, and when to stop."""

from course_utils.convergence import curvature, has_converged, steps_to_converge
from course_utils.engine.code import Code
from course_utils.engine.questions import (
    Choice,
    ChooseOne,
    Item,
    PredictThenRun,
    Sliders,
    Slip,
    Sort,
)
from course_utils.lessons.linear import datasets, mistakes
from course_utils.lessons.linear.examples import Examples
from course_utils.regression import (
    gradient_descent,
)

from . import stopping

TOLERANCE = 0.001
MYSTERY_RATES = {"A": 0.01, "B": 0.6, "C": 0.001, "D": 0.1}  # The curves to be matched.
_BUDGET = 500
_PATIENCE = 100_000


def _steps(data: Examples, alpha: float) -> int | None:
    return steps_to_converge(data.x, data.y, alpha, TOLERANCE, _PATIENCE)


def _progress(data: Examples, alpha: float) -> str:
    if not 0 < alpha < curvature(data.x).limit:
        return f"With α = {alpha:g} the descent never converges."
    steps = _steps(data, alpha)
    count = f"more than {_PATIENCE:,}" if steps is None else f"{steps:,}"
    return f"With α = {alpha:g} the descent needs {count} steps."


def _ten_times_smaller() -> str:
    return f"the descent converged in {_steps(datasets.two_houses(), 0.01):,} steps."


def _start_at_the_bottom() -> str:
    houses = datasets.two_houses()
    w, b, _ = gradient_descent(houses.x, houses.y, 200, 100, 0.5, 10)
    return f"after 10 steps, w = {w:g} and b = {b:g}."


def _diverges(data: Examples, alpha: float) -> bool:
    return alpha >= curvature(data.x).limit


def _overshoots(data: Examples, alpha: float) -> bool:
    return alpha > curvature(data.x).overshoot


_PAST_THE_LIMIT = "Each step lands higher up the far side than it began. Come back below the limit."

EXERCISES = (
    PredictThenRun(
        id="ten_times_smaller",
        title="Ten times smaller",
        section="Too small",
        prompt="With α = 0.1 the descent converges in 996 steps. What happens with α = 0.01?",
        choices=(
            Choice(
                "stuck",
                "It gets stuck before the minimum",
                "It can look stuck, but as long as there is a slope, every step gains a little.",
            ),
            Choice(
                "better",
                "It finds a clearly better line, because it is more careful",
                "The bowl has one bottom, and both runs stop equally near it.",
            ),
            Choice("slower", "It gets there too, in about 10,000 steps", right=True),
        ),
        experiment=_ten_times_smaller,
        hints=("The bowl has not changed.", "Each step is about a tenth as long."),
        why="A small α is safe, and you pay for it in time.",
    ),
    Sliders(
        id="overshoot_and_converge",
        title="Overshoot, and still arrive",
        section="Too large",
        prompt="These are the three points from lesson 03, whose bowl has limits of its own. "
        "Find an α that **overshoots and still converges**.",
        explorer="learning_rates",
        options=lambda: {
            "data": datasets.three_points(),
            "alpha": 0.01,
            "steps": 30,
            "rivals": (),
            "marked": False,
        },
        example={"alpha": 0.3},
        holds=lambda alpha: (
            _overshoots(datasets.three_points(), alpha)
            and not _diverges(datasets.three_points(), alpha)
        ),
        state=lambda alpha: _progress(datasets.three_points(), alpha),
        slips=(
            Slip(
                "alpha-diverges",
                "This α diverges",
                _PAST_THE_LIMIT,
                lambda alpha: _diverges(datasets.three_points(), alpha),
            ),
            Slip(
                "alpha-too-small",
                "This α does not overshoot",
                "The path stays on its own side of the valley. Raise α until it zigzags.",
                lambda alpha: not _overshoots(datasets.three_points(), alpha),
            ),
        ),
        hints=(
            "Raise α until the path zigzags across the valley.",
            "Try between 0.2 and 0.35.",
        ),
        why="Each jump crosses the valley but lands lower, so the zigzag dies away.",
    ),
    PredictThenRun(
        id="start_at_the_bottom",
        title="Starting at the bottom",
        section="Steps shrink by themselves",
        prompt="We start exactly at the minimum, w = 200 and b = 100, with a large α of 0.5. "
        "What do ten steps do?",
        choices=(
            Choice("nothing", "Nothing: w and b stay where they are", right=True),
            Choice(
                "bounce",
                "They bounce from side to side around the minimum",
                "To overshoot, a step needs some length, and α times a slope of 0 has none.",
            ),
            Choice(
                "half",
                "They move by 0.5 each time",
                "α is not the length of the step. It multiplies the slope.",
            ),
        ),
        experiment=_start_at_the_bottom,
        hints=("What is the slope at the bottom?", "Work out w − 0.5 × 0."),
        why="At the minimum the gradient is 0, so every step has length 0.",
    ),
    Sort(
        id="match_the_curves",
        title="Match each curve to its α",
        section="Reading a cost curve",
        prompt="The four runs above differ only in α. Which is which?",
        kinds={
            "α = 0.001": "the smallest steps of the four",
            "α = 0.01": "small steps, but not the smallest",
            "α = 0.1": "the largest steps that are still under the limit",
            "α = 0.6": "steps beyond the limit of 0.584",
        },
        items=tuple(
            Item(name.lower(), f"Curve {name}", f"α = {MYSTERY_RATES[name]:g}", why)
            for name, why in {
                "A": "This curve falls steadily, and another falls faster.",
                "B": "This cost goes up.",
                "C": "This cost falls, but only just.",
                "D": "This curve drops the fastest.",
            }.items()
        ),
        hints=("Only an α past the limit makes the cost rise.", "Rank the rest by speed."),
        why="A cost curve tells you how α is doing even when you cannot draw the bowl.",
    ),
    Sliders(
        id="within_the_budget",
        title="Converge within a budget",
        section="Choosing a learning rate",
        prompt=f"Now the 30 real houses. Find an α that converges in **at most {_BUDGET} steps**.",
        explorer="learning_rates",
        options=lambda: {
            "data": datasets.houses(30),
            "alpha": 0.001,
            "rivals": (),
            "marked": False,
        },
        example={"alpha": 0.3},
        holds=lambda alpha: (_steps(datasets.houses(30), alpha) or _PATIENCE) <= _BUDGET,
        state=lambda alpha: _progress(datasets.houses(30), alpha),
        slips=(
            Slip(
                "alpha-diverges",
                "This α diverges",
                _PAST_THE_LIMIT,
                lambda alpha: _diverges(datasets.houses(30), alpha),
            ),
            Slip(
                "alpha-near-limit",
                "This α is too near the limit",
                "The zigzag hardly dies away. A slightly smaller α is much faster.",
                lambda alpha: _overshoots(datasets.houses(30), alpha),
            ),
            Slip(
                "alpha-too-small",
                "This α is too cautious",
                "It is safe, but slow. Try about three times as much.",
                lambda alpha: not _overshoots(datasets.houses(30), alpha),
            ),
        ),
        hints=("Go up in steps of about 3×.", "Take the last one before it diverges."),
        why="A good α is not one exact value. Anything fairly near the limit does well.",
    ),
    ChooseOne(
        id="has_it_converged",
        title="Has it converged",
        section="When to stop",
        prompt="A friend's run, whose α you do not know, also moved w and b by less than "
        "0.000001 in its last step. What can you conclude about it?",
        choices=(
            Choice(
                "converged",
                "The descent has reached the minimum",
                "A tiny α also gives tiny moves, even halfway up the side of the bowl.",
            ),
            Choice(
                "alpha",
                "α is too small",
                "It may be. But a good α also gives tiny moves once the ground is flat.",
            ),
            Choice("unknown", "Not much, until you look at the gradient", right=True),
        ),
        hints=("A move is α times a slope.", "A product is small if either factor is."),
        why="A small move can mean a small slope or a small α. Only the first is convergence.",
    ),
    Code(
        id="has_converged",
        title="Write has_converged",
        section="When to stop",
        reference=has_converged,
        results=("converged",),
        probes=stopping.PROBES,
        mistakes=(*mistakes.PYTHON, *stopping.MISTAKES),
        returns="Return True if the gradient's length is under the tolerance, else False.",
        hints=(
            "Square both slopes and add them.",
            "`np.sqrt` of that total is the length.",
            "A comparison with `<` is already True or False, so you can return it.",
        ),
        why="This rule asks whether the ground is flat, so a tiny α cannot fool it.",
    ),
)
