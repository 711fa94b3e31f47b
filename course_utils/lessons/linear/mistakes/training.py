"""Mistakes around the descent: the stopping rule, and scaling there and back."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils.convergence import train
from course_utils.lessons.linear.mistakes.declare import Mistake, T, Test, acts_like
from course_utils.lessons.linear.scaling import predict_new
from course_utils.regression import gradient_descent, predict

STOP = frozenset({"has_converged"})
SCALE = frozenset({"scale_feature"})
NEW = frozenset({"predict_new"})
UNSCALE = frozenset({"unscale"})


def _scaling(z: Callable[..., Any], spread: Callable[[Any], Any] = np.std) -> Callable[..., Any]:
    return lambda x: (z(x, np.mean(x), spread(x)), np.mean(x), spread(x))


def _standard(x: Any, mean: Any, spread: Any) -> Any:
    return (x - mean) / spread


def _scales_like(*ways: Callable[..., Any]) -> Test:
    """Fits an answer that scales x, or a new input, so: (x, mean, spread) -> z."""

    def predicting(z: Callable[..., Any]) -> Callable[..., Any]:
        return lambda x, w, b, mean, spread: predict(z(x, mean, spread), w, b)

    scales, predicts = acts_like(*map(_scaling, ways)), acts_like(*map(predicting, ways))
    return lambda evidence: scales(evidence) if evidence.spec.name in SCALE else predicts(evidence)


def _one_step_late(x: Any, y: Any, alpha: float, tolerance: float, max_iters: int) -> Any:
    steps = len(train(x, y, alpha, tolerance, max_iters)[2])
    return gradient_descent(x, y, 0.0, 0.0, alpha, min(steps + 1, max_iters))


MISTAKES = (
    Mistake(
        id="signed-slopes",
        title="A negative slope counts as small",
        message="A steep negative slope passes your test, or cancels a positive one. What matters "
        "is the length of the gradient, which is never negative.",
        section="When to stop",
        exercises=STOP,
        fits=acts_like(
            lambda dw, db, tolerance: dw < tolerance and db < tolerance,
            lambda dw, db, tolerance: dw + db < tolerance,
            lambda dw, db, tolerance: abs(dw + db) < tolerance,
        ),
    ),
    Mistake(
        id="one-slope-only",
        title="One small slope is enough",
        message="Your rule stops as soon as one slope is small, but the other parameter may still "
        "have far to go. Both slopes go into the length.",
        section="When to stop",
        exercises=STOP,
        fits=acts_like(
            lambda dw, db, tolerance: abs(dw) < tolerance,
            lambda dw, db, tolerance: abs(db) < tolerance,
            lambda dw, db, tolerance: min(abs(dw), abs(db)) < tolerance,
        ),
    ),
    Mistake(
        id="not-the-length",
        title="That is not the gradient's length",
        message="Your rule looks at each slope's size, or at their sum. That would work in "
        "practice, but this exercise asks for the length, by Pythagoras: (3, 4) has length 5.",
        section="When to stop",
        exercises=STOP,
        fits=acts_like(
            lambda dw, db, tolerance: max(abs(dw), abs(db)) < tolerance,
            lambda dw, db, tolerance: abs(dw) + abs(db) < tolerance,
        ),
    ),
    Mistake(
        id="missing-root",
        title="The square root is left out",
        message="You compare the square of the length with the tolerance. The square of a small "
        "number is far smaller, so the descent would stop much too soon.",
        section="When to stop",
        exercises=STOP,
        fits=acts_like(lambda dw, db, tolerance: dw**2 + db**2 < tolerance),
    ),
    Mistake(
        id="reversed-test",
        title="The test is the wrong way round",
        message="Your function says True while the gradient is long, and False once it is short. "
        "Converged means that the length is under the tolerance.",
        section="When to stop",
        exercises=STOP,
        fits=acts_like(lambda dw, db, tolerance: np.hypot(dw, db) > tolerance),
    ),
    Mistake(
        id="returns-the-length",
        title="The length is returned, not the decision",
        message="Your length is right. It still has to be compared with the tolerance, so that "
        "the function returns True or False.",
        section="When to stop",
        exercises=STOP,
        fits=acts_like(lambda dw, db, tolerance: np.hypot(dw, db)),
    ),
    Mistake(
        id="never-false",
        title="Nothing is returned for a long gradient",
        message="Your function says True at the right times. Otherwise it reaches no `return`, and "
        "gives back `None` where it should say False.",
        section="When to stop",
        exercises=STOP,
        fits=lambda evidence: all(
            call.results == [None] and not call.wanted[0] for call in evidence.wrong
        ),
    ),
    Mistake(
        id="stops-at-once",
        title="The loop ends before its first step",
        message="w and b are still 0, and there are no costs. Either the test is the wrong way "
        "round, or `has_converged` has no brackets and arguments after it, which counts as True.",
        section="Your training loop",
        exercises=T,
        fits=acts_like(lambda *arguments: (0.0, 0.0, [])),
    ),
    Mistake(
        id="never-stops",
        title="The loop ignores the stopping rule",
        message="Every step is right, but the loop always runs to `max_iters`. "
        "Test the gradient on each pass, and leave the loop with `break` once it is short enough.",
        section="Your training loop",
        exercises=T,
        fits=acts_like(lambda x, y, alpha, _, most: gradient_descent(x, y, 0.0, 0.0, alpha, most)),
    ),
    Mistake(
        id="stops-one-late",
        title="The loop stops one step late",
        message="The gradient was already short enough, and one more step was taken. "
        "Test the gradient straight after measuring it, before the update.",
        section="Your training loop",
        exercises=T,
        fits=acts_like(_one_step_late),
    ),
    Mistake(
        id="scaling-brackets",
        title="Only the mean is divided by the spread",
        message="Python divides before it subtracts, so `x - mean / spread` leaves x as large as "
        "it was. The subtraction needs brackets.",
        section="Scale the feature",
        exercises=SCALE | NEW,
        fits=_scales_like(lambda x, mean, spread: x - mean / spread),
    ),
    Mistake(
        id="half-scaled",
        title="Only half of the scaling is done",
        message="Scaling has two parts: subtract the mean, then divide by the spread. "
        "Your numbers show one of them without the other.",
        section="Scale the feature",
        exercises=SCALE | NEW,
        fits=_scales_like(lambda x, mean, spread: x - mean, lambda x, mean, spread: x / spread),
    ),
    Mistake(
        id="other-spread",
        title="Another measure of spread",
        message="Your spread is the variance, the range, or the kind of standard deviation that "
        "divides by m − 1. This course uses the one that `np.std` gives by default.",
        section="Scale the feature",
        exercises=SCALE,
        fits=acts_like(
            *(_scaling(_standard, s) for s in (np.var, np.ptp, lambda x: np.std(x, ddof=1)))
        ),
    ),
    Mistake(
        id="figures-after-scaling",
        title="The mean and spread are those of the scaled values",
        message="You return a mean of 0 and a spread of 1, measured after scaling. To scale a new "
        "input later, you need the mean and spread that x had before.",
        section="Scale the feature",
        exercises=SCALE,
        fits=acts_like(lambda x: (_standard(x, np.mean(x), np.std(x)), 0.0, 1.0)),
    ),
    Mistake(
        id="new-input-not-scaled",
        title="The new input is not scaled",
        message="w and b were learned on scaled inputs, and you hand them a raw one. "
        "Scale the new input first, exactly as the training inputs were scaled.",
        section="A house it has not seen",
        exercises=NEW,
        fits=acts_like(lambda x, w, b, mean, spread: predict(x, w, b)),
    ),
    Mistake(
        id="scaled-with-own-figures",
        title="The new inputs are scaled with their own mean or spread",
        message="A house's price now depends on which other houses you ask about. The line only "
        "knows the training set's scale, so use the mean and spread that are passed in.",
        section="A house it has not seen",
        exercises=NEW,
        fits=acts_like(
            lambda x, w, b, mean, spread: predict_new(x, w, b, x.mean(), x.std()),
            lambda x, w, b, mean, spread: predict_new(x, w, b, x.mean(), spread),
            lambda x, w, b, mean, spread: predict_new(x, w, b, mean, x.std()),
        ),
    ),
    Mistake(
        id="intercept-not-unscaled",
        title="b is still the height at the mean",
        message="The slope is right, but b is unchanged. The scaled b is the prediction at the "
        "mean x; the b in the data's units is the prediction at x = 0.",
        section="Back to square feet",
        exercises=UNSCALE,
        fits=acts_like(lambda w, b, mean, spread: (w / spread, b)),
    ),
    Mistake(
        id="unscaled-with-old-slope",
        title="b is moved with the wrong slope",
        message="The slope is right, but the shift in b is not. Going from the mean back to x = 0, "
        "the line falls by the mean times the slope per unit of x, divided by the spread "
        "just once.",
        section="Back to square feet",
        exercises=UNSCALE,
        fits=acts_like(
            lambda w, b, mean, spread: (w / spread, b - w * mean),
            lambda w, b, mean, spread: (w / spread, b - w * mean / spread**2),
        ),
    ),
    Mistake(
        id="unscaled-wrong-way",
        title="The conversion goes the wrong way",
        message="You multiply by the spread where you should divide, or add the shift where you "
        "should subtract it. Put (x − mean) / spread into the scaled line and multiply it out.",
        section="Back to square feet",
        exercises=UNSCALE,
        fits=acts_like(
            lambda w, b, mean, spread: (w / spread, b + w * mean / spread),
            lambda w, b, mean, spread: (w * spread, b + w * mean),
            lambda w, b, mean, spread: (w * spread, b - w * mean * spread),
            lambda w, b, mean, spread: (w * spread, b - w * mean / spread),
            lambda w, b, mean, spread: (w * spread, b * spread + mean),
        ),
    ),
)
