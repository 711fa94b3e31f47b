"""Mistakes in being a function: what goes in, what comes out, and whether it ends."""

from collections.abc import Callable, Iterator
from itertools import combinations, permutations, product
from typing import Any

from course_utils.engine.evidence import Call, Evidence
from course_utils.engine.values import close
from course_utils.lessons.linear.mistakes.declare import (
    ANYWHERE,
    STEPS,
    SUMS,
    D,
    Mistake,
    Rank,
    follows,
    moves,
    predictions,
    totals,
)
from course_utils.lessons.linear.recipe import Recipe

_ORDINARY = {-2, -1, -0.5, 0, 0.5, 1, 2}  # Literals that right answers have too.
_LONG = 10_000  # A typed-in number of steps that takes a while.


def _never_ends(evidence: Evidence) -> bool:
    looping = evidence.calls[-1].record.get("late") == "looping"
    return looping and max(evidence.literals, default=0) < _LONG


def _returns_nothing(evidence: Evidence) -> bool:
    if all(call.record.get("value", ...) is None for call in evidence.calls):
        return True
    # A helper's None goes on to cause an error, or lands among the results.
    spread = evidence.crashed("TypeError", "NoneType") or all(
        "None" in repr(call.results or "") for call in evidence.calls
    )
    return spread and bool(evidence.code.get("never_return"))


def _fixed_lines(values: list[float]) -> Iterator[Recipe]:
    """Recipes that predict with one of these numbers for w, for b or for both."""
    for w0, b0 in permutations([None, *values[:6]], 2):
        yield from predictions(
            lambda x, w, b, w0=w0, b0=b0: (w if w0 is None else w0) * x + (b if b0 is None else b0)
        )


def _reads_the_notebook(evidence: Evidence) -> bool:
    variables = evidence.observation.get("variables", {})
    if "stand_ins" in evidence.observation or (variables and evidence.ignored >= {"x", "y"}):
        return True
    # Inside a loop w and b keep changing, so no one value for a variable could have mended it.
    numbers = [value for value in variables.values() if value is not None]
    return evidence.spec.name in STEPS and follows(evidence, _fixed_lines(numbers))


def _in_another_order(evidence: Evidence) -> bool:
    return any(
        all(
            close(call.got[i], want, call.floor)
            for call in evidence.calls
            for i, want in zip(order, call.want, strict=True)
        )
        for order in list(permutations(range(len(evidence.spec.results))))[1:]
    )


def _with_m(k: int) -> list[Recipe]:
    def first_k(terms: Any) -> Any:
        return terms[k - 1] + terms[: k - 1].sum()  # IndexError with too few, as in `range(k)`.

    return totals(
        ANYWHERE,
        lambda terms, m, divisor: terms.sum() * m / divisor / k,
        lambda terms, m, divisor: first_k(terms) * m / divisor / k,
        lambda terms, m, divisor: first_k(terms) / divisor,
    )


def _with_arguments(evidence: Evidence, fixed: dict[str, float]) -> Callable[..., Any]:
    names = list(evidence.calls[0].probe)
    return lambda *given: evidence.spec.reference(
        *(fixed.get(name, value) for name, value in zip(names, given, strict=True))
    )


def _fixings(evidence: Evidence) -> Iterator[dict[str, float]]:
    """Ways to put typed-in numbers in place of one argument, or of two that are ignored."""
    probe = evidence.calls[0].probe
    starts = {"w", "b"} if evidence.spec.name in STEPS else set()  # That mistake has its own name.
    names = [name for name in probe if isinstance(probe[name], float) and name not in starts]
    yield from ({name: value} for name in names for value in evidence.literals)
    for pair in combinations(evidence.ignored.intersection(names), 2):
        for values in product(evidence.literals, repeat=2):
            yield dict(zip(pair, values, strict=True))


def _fixed_step_count(evidence: Evidence) -> bool:
    def length(costs: Any) -> Any:
        return costs.get("length") if isinstance(costs, dict) else costs and len(costs)

    histories = [call.results[2] for call in evidence.calls if call.results]
    lengths = {length(costs) for costs in histories if isinstance(costs, list | dict)}
    if len(lengths) != 1 or (count := lengths.pop()) not in evidence.literals or count > 10 * _LONG:
        return False
    typical = evidence.calls[0]
    w, b, _ = evidence.spec.reference(*typical.given[:5], count)
    ends = zip(typical.got, (w, b), strict=False)
    return all(got is not None and got.ndim == 0 and abs(got - end) < 1e-6 for got, end in ends)


def _has_a_typed_in_value(evidence: Evidence) -> bool:
    typed = [value for value in evidence.literals if value not in _ORDINARY]
    data = {name for name, value in evidence.calls[0].probe.items() if isinstance(value, list)}
    numbers = all(got is not None and got.size for got in evidence.calls[0].got)
    if typed and numbers and (evidence.ignored >= (data or set(evidence.calls[0].probe))):
        return True
    if _fixed_length(evidence):
        return True
    if any(evidence.acts_like(_with_arguments(evidence, fixed)) for fixed in _fixings(evidence)):
        return True
    if evidence.spec.name in D and _fixed_step_count(evidence):
        return True
    if evidence.spec.name not in SUMS:
        return False
    # m can be typed as m or 2m, and Python works out 1/m or 1/(2*m) while compiling.
    sizes = {k for c in evidence.literals if c > 0 for k in (c, c / 2, 1 / c, 0.5 / c)}
    whole = {round(k) for k in sizes if 1.5 < k < 1e6 and abs(k - round(k)) < 1e-9}
    rates = (moves(lambda value, alpha, own, other, c=c: value - c * own) for c in typed)
    return any(follows(evidence, _with_m(k)) for k in whole) or any(
        follows(evidence, recipes) for recipes in rates
    )


def _fixed_length(evidence: Evidence) -> bool:
    """Whether an answer with one result for each example always gives the same number of them."""
    answered = [call for call in evidence.calls if not call.crash]
    if len(evidence.spec.results) > 1 or any(c.want[0].ndim != 1 for c in answered):
        return False
    return any(
        any(call.m != k for call in answered)
        and all(call.m < k or _first_are_right(call, k) for call in answered)
        and all(call.m < k for call in evidence.calls if call.crash)
        for k in map(int, evidence.literals)
        if k > 1 and any(call.m >= k for call in answered)
    )


def _first_are_right(call: Call, k: int) -> bool:
    got = call.got[0]
    return (
        got is not None
        and got.ndim == 1
        and close(got[:k], call.want[0][:k], call.floor)
        and not got[k:].any()
    )


MISTAKES = (
    Mistake(
        id="infinite-loop",
        title="A loop never ends",
        message="Your function was still going round, so it was stopped. A `while` loop ends only "
        "when its condition changes: check that every pass moves it closer to the end.",
        section="Totals and means",
        exercises=None,
        fits=_never_ends,
        rank=Rank.SEEN,
    ),
    Mistake(
        id="no-return",
        title="Nothing is returned",
        message="A function gave back `None`, which is what Python does when it reaches no "
        "`return`. `print` only shows a value on the screen; `return` hands it to the caller.",
        section="Writing a function",
        exercises=None,
        fits=_returns_nothing,
        rank=Rank.SEEN,
    ),
    Mistake(
        id="mutates-input",
        title="The caller's data is changed",
        message="Your function writes into an array that it was given, so whoever called it loses "
        "their data. `x[i] = …`, `x *= …` and `y -= …` all do that. Put results in a new array.",
        section="Writing a function",
        exercises=None,
        fits=lambda evidence: any("changed" in call.record for call in evidence.calls),
        rank=Rank.SEEN,
    ),
    Mistake(
        id="global-variable",
        title="A notebook variable is used in place of an argument",
        message="Your function reads a variable from elsewhere in the notebook, so it works for "
        "that one value only. Take everything from the arguments.",
        section="Writing a function",
        exercises=None,
        fits=_reads_the_notebook,
        rank=Rank.SEEN,
    ),
    Mistake(
        id="swapped-return",
        title="The results are in the wrong order",
        message="All the values are right, but they come back in the wrong places. "
        "Compare the order after `return` with the order in the exercise.",
        section="Writing a function",
        exercises=None,
        fits=_in_another_order,
    ),
    Mistake(
        id="hard-coded",
        title="A number is typed in",
        message="Your function has a fixed number where it needs one that comes from its "
        "arguments, so it can be right for one input only. Every check uses fresh numbers, "
        "and different numbers of examples.",
        section="Writing a function",
        exercises=None,
        fits=_has_a_typed_in_value,
        rank=Rank.LOOSE,
    ),
)
