"""Mistakes in the formulas: the prediction, the cost and the gradient."""

import numpy as np

from course_utils.lessons.linear.mistakes.declare import (
    ANYWHERE,
    COSTS,
    GRADIENTS,
    IN_COST,
    IN_GRADIENT,
    LINES,
    SUMS,
    Mistake,
    like,
    predictions,
    sums,
    totals,
)

MISTAKES = (
    Mistake(
        id="missing-bias",
        title="The intercept is left out",
        message="Your numbers are those of a line through the origin, as if b were 0. "
        "Every prediction needs b as well as w.",
        section="A line as a model",
        exercises=LINES,
        fits=like(predictions(lambda x, w, b: w * x)),
    ),
    Mistake(
        id="swapped-parameters",
        title="w and b have changed places",
        message="Your numbers are those of a line with slope b and intercept w. "
        "Look at which one multiplies x, and at the order of the arguments in each call.",
        section="A line as a model",
        exercises=LINES,
        fits=like(predictions(lambda x, w, b: b * x + w)),
    ),
    Mistake(
        id="bias-inside-product",
        title="b is multiplied by w",
        message="Your line has the right slope, but its intercept is w times b. "
        "That happens when b is added to x before multiplying. Look at your brackets.",
        section="A line as a model",
        exercises=LINES,
        fits=like(predictions(lambda x, w, b: w * (x + b))),
    ),
    Mistake(
        id="bias-subtracted",
        title="b has the wrong sign",
        message="Your numbers are those of the line with intercept −b. Either b is subtracted, or "
        "a whole prediction is subtracted without brackets, so that the minus misses b.",
        section="A line as a model",
        exercises=LINES,
        fits=like(predictions(lambda x, w, b: w * x - b)),
    ),
    Mistake(
        id="missing-half",
        title="The ½ is left out",
        message="Your cost is exactly twice what it should be. That is what happens when the "
        "total is divided by m and not by 2m: you have the mean squared error, and J is half "
        "of it.",
        section="Why the half",
        exercises=COSTS,
        fits=like(totals(IN_COST, lambda terms, m, divisor: terms.sum() / m)),
    ),
    Mistake(
        id="not-averaged",
        title="A total is never divided by m",
        message="A total comes out m times too big, so it grows with the number of examples. "
        "The cost and both slopes are averages over the examples.",
        section="Why divide by m",
        exercises=SUMS,
        fits=like(
            totals(ANYWHERE, lambda terms, m, divisor: terms.sum() * m / divisor),
            totals(IN_COST, lambda terms, m, divisor: terms.sum()),
        ),
    ),
    Mistake(
        id="multiplied-by-m",
        title="A total is multiplied by m",
        message="A total is multiplied by m where it should be divided. Python works from left to "
        "right, so `1/2*m` means (1/2)·m. Put brackets round everything that you divide by.",
        section="Why divide by m",
        exercises=SUMS,
        fits=like(
            totals(ANYWHERE, lambda terms, m, divisor: terms.sum() * m * m / divisor),
            totals(IN_COST, lambda terms, m, divisor: terms.sum() * divisor),
        ),
    ),
    Mistake(
        id="averaged-twice",
        title="A total is divided by m twice",
        message="An average comes out m times too small. A mean has already divided by m, "
        "so use either a mean or a sum with a division.",
        section="Why divide by m",
        exercises=SUMS,
        fits=like(totals(ANYWHERE, lambda terms, m, divisor: terms.sum() / m / divisor)),
    ),
    Mistake(
        id="not-squared",
        title="The errors are not squared",
        message="Your cost adds up the errors with their signs, so misses above and below the "
        "line cancel, and it can even be negative. Each error is squared first: `**2`, not `*2`.",
        section="Why square",
        exercises=COSTS,
        fits=like(
            *(sums(IN_COST, term=lambda e, x, k=k: k * e) for k in (1, -1, 2, -2)),
        ),
    ),
    Mistake(
        id="absolute-error",
        title="Absolute errors in place of squares",
        message="Your cost adds up the sizes of the errors. That is a fair measure of fit, but it "
        "is not J, which squares each error so that a big miss counts for more.",
        section="Why square",
        exercises=COSTS,
        fits=like(*(sums(IN_COST, term=lambda e, x, k=k: k * np.abs(e)) for k in (1, 2))),
    ),
    Mistake(
        id="square-of-sum",
        title="Squared after adding up",
        message="You add up the errors and then square the total, so opposite errors have "
        "cancelled before the square can stop them. Square each error, and then add.",
        section="Why square",
        exercises=COSTS,
        fits=like(
            *(
                sums(IN_COST, term=lambda e, x: e, total=total)
                for total in (
                    lambda errors, m, divisor: errors.sum() ** 2 / divisor,
                    lambda errors, m, divisor: (errors.sum() / m) ** 2 / 2,
                    lambda errors, m, divisor: (errors.sum() / divisor) ** 2,
                )
            )
        ),
    ),
    Mistake(
        id="flipped-error",
        title="The error is the wrong way round",
        message="A slope has the right size and the opposite sign. That happens when the error is "
        "taken as target minus prediction. Squaring hid the order in the cost; here it matters.",
        section="The gradient",
        exercises=GRADIENTS,
        fits=like(sums(IN_GRADIENT, error=lambda f, y: y - f)),
    ),
    Mistake(
        id="missing-x-factor",
        title="The slope for w lacks its x",
        message="Your slope for w equals the slope for b. Changing w moves each prediction in "
        "proportion to its x, so each error must be weighted by its own x.",
        section="The gradient",
        exercises=GRADIENTS,
        fits=like(sums([("dj_dw",)], term=lambda e, x: e)),
    ),
    Mistake(
        id="x-factor-on-bias",
        title="The slope for b has an x in it",
        message="Your slope for b equals the slope for w. Changing b moves every prediction by "
        "the same amount, whatever its x, so only the slope for w is weighted by x.",
        section="The gradient",
        exercises=GRADIENTS,
        fits=like(sums([("dj_db",)], term=lambda e, x: e * x)),
    ),
    Mistake(
        id="extra-factor-two",
        title="A 2 too many",
        message="A slope is exactly twice what it should be. The square does bring a 2 into the "
        "slope, but the ½ in the cost cancels it.",
        section="The gradient",
        exercises=GRADIENTS,
        fits=like(totals(IN_GRADIENT, lambda terms, m, divisor: 2 * terms.sum() / m)),
    ),
    Mistake(
        id="extra-half",
        title="The ½ is still there",
        message="A slope is exactly half of what it should be. The cost divides by 2m, but in "
        "the slopes that 2 has been cancelled by the 2 from the square.",
        section="The gradient",
        exercises=GRADIENTS,
        fits=like(totals(IN_GRADIENT, lambda terms, m, divisor: terms.sum() / (2 * m))),
    ),
    Mistake(
        id="squared-error-gradient",
        title="Squared errors in the gradient",
        message="A slope is built from squared errors, which have lost their signs and so cannot "
        "say which way is downhill. The square belongs to the cost alone.",
        section="The gradient",
        exercises=GRADIENTS,
        fits=like(
            sums(IN_GRADIENT, error=lambda f, y: (f - y) ** 2),
            sums([("dj_dw",)], term=lambda e, x: (e * x) ** 2),
        ),
    ),
)
