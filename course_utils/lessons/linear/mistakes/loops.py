"""Mistakes in going through the examples: loops, running totals and array shapes."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from course_utils.engine.evidence import Call, Evidence
from course_utils.engine.values import close
from course_utils.lessons.linear.mistakes.declare import (
    ANYWHERE,
    LINES,
    LOOPS,
    SUMS,
    Mistake,
    either,
    follows,
    like,
    predictions,
    recipe,
    sums,
    totals,
)
from course_utils.lessons.linear.recipe import Recipe, Step, onwards
from course_utils.regression import predict

FIRST, LAST = slice(1), slice(-1, None)
NOT_FIRST, NOT_LAST = slice(1, None), slice(-1)


def _counting(kept: slice) -> list[Recipe]:
    """Only some examples reach a total, which is divided by m or by how many did."""
    return totals(
        ANYWHERE,
        lambda terms, m, divisor: terms[kept].sum() / divisor,
        lambda terms, m, divisor: terms[kept].sum() / (len(terms[kept]) * divisor / m),
    )


def _predicting(kept: slice) -> list[Recipe]:
    """Only some examples get a prediction. The rest are absent, or keep their first value."""

    def filled(blank: Callable[[Any], Any]) -> Callable[..., Any]:
        def partly(x: Any, w: Any, b: Any) -> Any:
            f = blank(x)
            f[kept] = predict(x, w, b)[kept]
            return f

        return partly

    return [
        *predictions(filled(np.zeros_like), lambda x, w, b: predict(x, w, b)[kept]),
        *sums([("cost",)], predict=filled(np.ones_like)),
        *sums([("cost",)], predict=filled(np.copy)),
    ]


def _dividing_as_it_goes(terms: Any, divisor: float) -> Any:
    total = 0.0
    for term in terms:
        total = (total + term) / divisor
    return total


def _never_cleared(place: tuple[str, ...], carried: Callable[..., tuple[Any, Any]]) -> Recipe:
    """`carried(running total, steps so far, divisor)` gives the result, and what is kept."""

    def remembering() -> Callable[..., Any]:
        kept, steps = 0.0, 0

        def total(terms: Any, m: int, divisor: int) -> Any:
            nonlocal kept, steps
            steps += 1
            result, kept = carried(kept + terms.sum(), steps, divisor)
            return result

        return total

    def loop(r: Recipe, *start: Any) -> Iterator[Step]:
        for name in place:
            r = r.with_sums((name,), total=remembering())
        return onwards(r, *start)

    return recipe(loop=loop)[0]


def _carries_over(evidence: Evidence) -> bool:
    return not evidence.repeatable and bool(evidence.observation.get("remembers"))


def _runs_off_the_end(evidence: Evidence) -> bool:
    def by_one(call: Call) -> bool:
        wording = rf"index {call.m} is out of bounds for axis 0 with size {call.m}$"
        return call.crash is not None and re.match(wording, call.crash.text) is not None

    # A typed-in count larger than every m would run off the end in just the same way.
    largest = max(call.m for call in evidence.calls)
    return all(map(by_one, evidence.calls)) and max(evidence.literals, default=0) <= largest


def _has_spare_axes(evidence: Evidence) -> bool:
    """The right numbers, wrapped in a column; or predictions spread over an m by m table."""

    def fits(got: Any, want: Any, call: Call) -> bool:
        if got is None:
            return False
        if got.shape == (call.m, call.m) and want.shape == (call.m,):
            return any(close(row, want, call.floor) for row in (got[0], got[:, 0]))
        return got.size == want.size and close(got.reshape(want.shape), want, call.floor)

    shaped = any(
        got is not None and got.ndim > want.ndim
        for call in evidence.calls
        for got, want in zip(call.got, call.want, strict=True)
    )
    return shaped and all(
        fits(got, want, call)
        for call in evidence.calls
        for got, want in zip(call.got, call.want, strict=True)
    )


def _all_pairs() -> Iterator[Recipe]:
    """A column minus a row makes an m by m table, which is then added up in one of four ways."""
    tables = (lambda f, y: f.reshape(-1, 1) - y, lambda f, y: f - y.reshape(-1, 1))
    ways = (
        lambda terms, m, divisor: terms.sum() / divisor,
        lambda terms, m, divisor: terms.sum() / m / divisor,
        lambda terms, m, divisor: terms.sum(axis=0) / divisor,
        lambda terms, m, divisor: terms.sum(axis=-1) / divisor,
    )
    for way in ways:
        for table in tables:
            yield from sums(ANYWHERE, error=table, total=way)
        yield from sums([("dj_dw",)], term=lambda e, x: e.reshape(-1, 1) * x, total=way)


def _totals_all_pairs(evidence: Evidence) -> bool:
    # A product of two means gives the same numbers with no column in sight.
    possible = evidence.spec.name in SUMS and evidence.code.get("makes_columns")
    return bool(possible) and follows(evidence, _all_pairs())


_carried_between_steps = like(
    _never_cleared(place, carried)
    for place in ANYWHERE
    for carried in (
        lambda total, steps, divisor: (total / divisor, total),
        lambda total, steps, divisor: (total / divisor, total / divisor),
        lambda total, steps, divisor: (total / divisor / steps, total),
    )
)

MISTAKES = (
    Mistake(
        id="not-summed",
        title="The terms are never added up",
        message="There are m values where one number belongs, one for each example. "
        "They still have to be added up into a single total.",
        section="Totals and means",
        exercises=SUMS,
        fits=like(
            totals(
                ANYWHERE,
                lambda terms, m, divisor: terms / divisor,
                lambda terms, m, divisor: terms * m / divisor,
            )
        ),
    ),
    Mistake(
        id="return-in-loop",
        title="The function returns on the first pass of a loop",
        message="Only the first pass of a loop counts. `return` ends the function at once, so "
        "look at how far it is indented: it belongs after the loop, level with the `for`.",
        section="Writing a function",
        exercises=LINES,
        fits=like(
            _counting(FIRST),
            totals([("cost",)], lambda terms, m, divisor: terms[0]),
            _predicting(FIRST),
            predictions(lambda x, w, b: predict(x, w, b)[0]),
            recipe(count=lambda asked: 1),
            recipe(count=lambda asked: 1, history=lambda costs, asked: costs + [0] * (asked - 1)),
            recipe(count=lambda asked: 1, history=lambda costs, asked: []),
        ),
    ),
    Mistake(
        id="accumulator-overwritten",
        title="Only the last example counts",
        message="Each pass of your loop replaces what the earlier ones found. Start the total or "
        "list once, before the loop. Inside it, add to a total with `+=`, or to a list with "
        "`append`.",
        section="Totals and means",
        exercises=LINES,
        fits=like(
            _counting(LAST),
            _predicting(LAST),
            predictions(lambda x, w, b: predict(x, w, b)[-1]),
            sums([("cost",)], predict=lambda x, w, b: np.full(len(x), predict(x, w, b)[-1])),
        ),
    ),
    Mistake(
        id="accumulator-not-reset",
        title="A total is never reset",
        message="The first result is right, and later ones have earlier ones mixed in. A total or "
        "list is carried over from the last step or call. Start it afresh each time it is needed.",
        section="Totals and means",
        exercises=None,
        fits=either(
            _carries_over,
            lambda evidence: evidence.spec.name in LOOPS and _carried_between_steps(evidence),
        ),
    ),
    Mistake(
        id="off-by-one",
        title="The loop over the examples is one out",
        message="Your loop misses the first or the last example, or goes one past the end. "
        "Python numbers m examples from 0 to m − 1, which is just what `range(m)` gives.",
        section="The training set",
        exercises=LINES,
        fits=either(
            _runs_off_the_end,
            like(
                _counting(NOT_FIRST),
                _counting(NOT_LAST),
                _predicting(NOT_FIRST),
                _predicting(NOT_LAST),
                totals(ANYWHERE, lambda terms, m, divisor: (terms.sum() + terms[-1]) / divisor),
            ),
        ),
    ),
    Mistake(
        id="divide-in-loop",
        title="The total is divided on every pass",
        message="Early examples count for almost nothing, because the running total is divided "
        "again on each pass of the loop. Divide once, after the loop has finished.",
        section="Totals and means",
        exercises=SUMS,
        fits=like(
            totals(
                ANYWHERE,
                lambda terms, m, divisor: _dividing_as_it_goes(terms, divisor),
                lambda terms, m, divisor: _dividing_as_it_goes(terms, m) * m / divisor,
            ),
            totals([("cost",)], lambda terms, m, divisor: _dividing_as_it_goes(terms, 2) / m),
        ),
    ),
    Mistake(
        id="column-broadcast",
        title="A column where a flat array belongs",
        message="An array of shape (m, 1) has crept in where the shape should be (m,). When a "
        "column meets a flat array, NumPy pairs every value with every other. Print the shapes.",
        section="Shapes",
        exercises=None,
        fits=either(
            _has_spare_axes,
            _totals_all_pairs,
        ),
    ),
)
