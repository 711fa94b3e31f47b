"""Mistakes in Python's arithmetic: powers, division and rounding."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from course_utils.engine.evidence import Evidence
from course_utils.engine.values import Part, close
from course_utils.lessons.linear.mistakes.declare import (
    ANYWHERE,
    IN_COST,
    LINES,
    SUMS,
    Mistake,
    Rank,
    follows,
    moves,
    predictions,
    sums,
    totals,
)
from course_utils.lessons.linear.recipe import Recipe
from course_utils.regression import predict

_FLOORED = [
    *totals(
        ANYWHERE,
        lambda terms, m, divisor: terms.sum() // divisor,
        lambda terms, m, divisor: (1 // divisor) * terms.sum(),
        lambda terms, m, divisor: (terms // divisor).sum(),
    ),
    *totals(
        IN_COST,
        lambda terms, m, divisor: terms.sum() // m / 2,
        lambda terms, m, divisor: terms.sum() // 2 / m,
        lambda terms, m, divisor: (terms // 2).sum() / m,
        lambda terms, m, divisor: (1 // m) * terms.sum() / 2,
    ),
]
# With the totals left undivided, m is the ratio of a total to its mean.
_FLOORED_STEPS = [
    moves(step)[0].with_sums(("dj_dw", "dj_db"), total=lambda t, m, _: (t.sum(), m))
    for step in (
        lambda value, alpha, total, other: value - alpha * total[0] // total[1],
        lambda value, alpha, total, other: value - alpha // total[1] * total[0],
    )
]


def _floors(evidence: Evidence) -> bool:
    if not evidence.code.get("floor_divides"):
        return False
    recipes = _FLOORED if evidence.spec.name == "compute_gradient" else _FLOORED + _FLOORED_STEPS
    return follows(evidence, recipes, evidence.away_from_edges)


def _single(value: Any) -> Any:
    return np.asarray(value, np.float32).astype(float)


def _roundings(evidence: Evidence) -> list[Callable[[Any], Any]]:
    places = {0, *(int(n) for n in evidence.literals if n.is_integer() and 0 < n <= 12)}
    rounds = evidence.uses("round", "around", "rint")
    decimals = [lambda v, n=n: np.round(v, n) for n in places] if rounds else []
    return [*decimals, np.trunc, *([np.floor] if evidence.uses("floor") else [])]


def _rounded_on_the_way(cut: Callable[[Any], Any]) -> Iterator[Recipe]:
    yield from predictions(lambda x, w, b: cut(predict(x, w, b)))
    yield from sums(ANYWHERE, error=lambda f, y: cut(f - y))
    yield from totals(
        ANYWHERE,
        lambda terms, m, divisor: cut(terms.sum() / divisor),
        lambda terms, m, divisor: cut(terms.sum()) / divisor,
        lambda terms, m, divisor: cut(terms).sum() / divisor,
    )
    for recipe in moves(lambda value, alpha, own, other: cut(value - alpha * own)):
        yield recipe
        yield recipe.with_sums(("cost",), total=lambda t, m, divisor: cut(t.sum() / divisor))
    yield from moves(lambda value, alpha, own, other: value - cut(alpha * own))


def _is_rounding_of(got: Part | None, want: Part, floor: float) -> bool:
    """Whether each number is the right one, cut to some number of decimals or digits."""
    if got is None or got.shape != want.shape:
        return False
    scale = 10.0 ** np.arange(13).reshape(-1, *[1] * want.ndim)
    on_grid = np.abs(got * scale - np.round(got * scale)) <= 1e-15 * np.abs(got * scale)
    near = np.abs(got - want) * scale <= 1 + 1e-9
    decimals = (on_grid & near).reshape(13, -1).all(axis=1).any()
    single = np.array_equal(_single(got), got) and close(got, want, 1e6 * floor, 1e-3)
    return bool(decimals or single)


def _rounds(evidence: Evidence) -> bool:
    at_the_end = all(
        right or _is_rounding_of(got, want, call.floor)
        for call in evidence.calls
        for right, got, want in zip(call.agreeing, call.got, call.want, strict=True)
    )
    if at_the_end and not _yes_or_no(evidence):
        return True
    return evidence.spec.name in LINES and any(
        follows(evidence, _rounded_on_the_way(cut), evidence.away_from_edges)
        for cut in _roundings(evidence)
    )


def _yes_or_no(evidence: Evidence) -> bool:
    return isinstance(evidence.calls[0].wanted[0], bool)


MISTAKES = (
    Mistake(
        id="caret-power",
        title="^ is not a power in Python",
        message="In Python `^` is an operation on the bits of whole numbers, and it fails on "
        "decimals. A power is written with two stars: `3**2` is 9.",
        section="Arrays",
        exercises=None,
        fits=lambda evidence: evidence.crashed("TypeError", "for ^", "bitwise_xor"),
        rank=Rank.SEEN,
    ),
    Mistake(
        id="integer-division",
        title="// throws away the fraction",
        message="`//` divides and then rounds down to a whole number, so `1 // 2` is 0. "
        "Ordinary division is a single `/`.",
        section="Arrays",
        exercises=SUMS,
        fits=_floors,
    ),
    Mistake(
        id="rounded",
        title="A result is rounded",
        message="Your numbers are right only to a few digits. Look for `round`, `int`, or an "
        "array of whole numbers, which drops the fraction of whatever is stored in it. "
        "Keep every digit, and round only when you print.",
        section="Arrays",
        exercises=None,
        fits=_rounds,
        rank=Rank.LOOSE,
    ),
)
