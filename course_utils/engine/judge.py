"""Decide on an observation. The same code gives the verdict in a notebook and in class grading."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from course_utils.engine.crashes import in_plain_words
from course_utils.engine.evidence import Call, Evidence
from course_utils.engine.spec import Spec
from course_utils.engine.values import close
from course_utils.engine.verdict import Comparison, Example, Verdict
from course_utils.lessons.linear import mistakes

_ROLES = {"m": "the number of examples", "examples": "the data that it was given"}


def judge(spec: Spec, seed: int, observation: Mapping[str, Any]) -> Verdict:
    """The verdict on what `observe` recorded for `spec.task(seed)`."""
    try:
        with np.errstate(all="ignore"):
            return _judge(spec, seed, observation)
    except (LookupError, TypeError, AttributeError, ArithmeticError) as error:
        raise ValueError(f"This is not an observation of {spec.name}: {error!r}") from error


def _judge(spec: Spec, seed: int, observation: Mapping[str, Any]) -> Verdict:
    name = spec.name
    if observation.get("untouched"):
        return Verdict(
            "not_attempted",
            f"Replace the `...` in `{name}` with your code, run that cell, then run this one.",
        )
    if "not_callable" in observation:
        return Verdict(
            "failed",
            "You passed the result, not the function. The check calls your function itself, "
            f'so give it the name with no brackets after it: `check("{name}", {name})`.',
        )
    evidence = Evidence(spec, seed, observation)
    if any(call.record.get("borrowed") for call in evidence.calls):
        return Verdict(
            "failed", "This hands the work to the course's own solution. Write it yourself."
        )
    if not evidence.wrong:
        if evidence.complete:
            return Verdict("passed", f"`{name}` is right on all the test inputs.")
        return Verdict("failed", f"`{name}` took too long to be checked. Is it waiting or drawing?")
    return _blame_earlier(evidence, seed) or _explain(evidence)


def _blame_earlier(evidence: Evidence, seed: int) -> Verdict | None:
    observed = evidence.observation.get("earlier", {})
    for spec in (spec for spec in evidence.spec.earlier if spec.name in observed):
        verdict = _judge(spec, seed, observed[spec.name])
        calls = f"`{evidence.spec.name}` uses your `{spec.name}`"
        if verdict.status == "not_attempted":
            return Verdict("failed", f"{calls}, which is not written yet. Do that exercise first.")
        if verdict.status == "failed":
            headline = f"{calls}, and the fault is there. Go back to the exercise `{spec.name}`."
            return replace(verdict, headline=headline)
    return None


def _explain(evidence: Evidence) -> Verdict:
    causes = mistakes.causes(evidence)
    # A named mistake is clearest on the three-point example; an unknown one on the smallest.
    telling = [call for call in evidence.wrong if call.crash and not causes] or evidence.wrong
    shown = min(telling, key=lambda c: (not c.by_hand, -c.m if causes and c.by_hand else c.m))
    name = evidence.spec.name
    if shown.crash:
        headline = f"`{name}` stopped with an error."
    elif "late" in shown.record:
        headline = f"`{name}` did not finish in time."
    else:
        headline = f"`{name}` is not right yet."
    notes = tuple(_notes(evidence, shown, named=bool(causes)))
    return Verdict("failed", headline, causes, notes, shown.crash, _example(evidence.spec, shown))


def _notes(evidence: Evidence, shown: Call, *, named: bool) -> Iterator[str]:
    results = evidence.spec.results
    for variable, role in evidence.observation.get("stand_ins", {}).items():
        meant = _ROLES.get(role, f"the argument `{role}`")
        yield f"It uses `{variable}` where it needs {meant}."
    if 0 < len(evidence.always_right) < len(results):
        right = " and ".join(f"`{name}`" for name in evidence.always_right)
        yield f"Already right: {right}."
    if named:
        return
    if shown.crash and (words := in_plain_words(shown.crash)):
        yield words
    if "value" in shown.record and shown.results is None:
        yield f"It should return {len(results)} values, in this order: `{', '.join(results)}`."
    for name, got, want in zip(results, shown.got, shown.want, strict=True):
        if got is not None and got.ndim != want.ndim:
            form = "a flat list or array" if want.ndim else "a single number"
            yield f"`{name}` should be {form}, and yours has shape `{got.shape}`."
    if variables := evidence.observation.get("variables"):
        yield f"It reads `{'`, `'.join(variables)}` from elsewhere in the notebook. Is that meant?"
    if all(close(*pair, shown.floor, 1e-3) for pair in zip(shown.got, shown.want, strict=True)):
        yield "Your numbers are close, but not exact. Use the formula, and not an estimate."
    elif shown.results is not None:
        yield "Work through the example below by hand, and see where your code parts from it."


def _example(spec: Spec, call: Call) -> Example:
    rows: list[Comparison] = []
    if call.results is not None:
        columns = zip(spec.results, call.results, call.wanted, call.agreeing, strict=True)
        rows = [Comparison(*row) for row in columns]
    elif "value" in call.record:
        rows = [Comparison(", ".join(spec.results), call.record["value"], call.wanted, False)]
    return Example(dict(call.probe), tuple(rows))
