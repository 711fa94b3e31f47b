"""Diagnose a training run from its data and its learning rate."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_utils.convergence import Curvature, curvature
from course_utils.lessons.linear.vectors import as_examples
from course_utils.regression import Vector

_ARRIVED = 1e-3  # The share of the distance to the minimum that may be left.
_TOO_MANY_STEPS = 10_000


@dataclass(frozen=True)
class Diagnosis:
    """What is wrong with a run, most important first, and an α that works on the same data."""

    # From: missing-values, uphill, diverging, overshooting, crawling, unscaled. Empty if healthy.
    findings: tuple[str, ...]
    headline: str
    paragraphs: tuple[str, ...]
    alpha: float | None


def diagnose(x: Any, y: Any, alpha: float, num_iters: int, costs: Any = None) -> Diagnosis:
    """The diagnosis of `num_iters` steps with this α, or of the run that recorded `costs`."""
    if missing := _missing_values(x=x, y=y):
        return Diagnosis(("missing-values",), "The data has missing values", (missing,), None)
    data = as_examples(x, y)
    if not isinstance(alpha, int | float | np.number) or not 0 < alpha < math.inf:
        raise ValueError(f"alpha must be a positive number, such as 0.01, and it is {alpha!r}.")
    history = np.asarray([] if costs is None else costs, float).ravel()
    steps = num_iters if costs is None else len(history)
    if not isinstance(steps, int | np.integer) or steps < 1:
        raise ValueError("A run needs at least one step. For a list of costs, write costs=...")
    bowl = curvature(data.x)
    if not 0 < bowl.gentlest <= bowl.steepest < math.inf:
        raise ValueError("x is too large or too small to square. Change its unit first.")
    good = _round_down(bowl.overshoot)
    found = {**_pace(bowl, float(alpha), int(steps), history), **_scale(bowl, good, data.x)}
    slow = ", but slow until x is scaled" if "unscaled" in found else ""
    advice = f"On this data α = {good:g} is safe{slow}."
    headline = next(iter(found.values()))[0] if found else "This run is healthy"
    texts = [text for _, text in found.values()] or ["The cost falls at every step, and settles."]
    if not found:
        return Diagnosis((), headline, tuple(texts), float(alpha))
    return Diagnosis(tuple(found), headline, (*texts, advice), good)


def _missing_values(**columns: Any) -> str:
    for name, values in columns.items():
        try:
            bad = np.flatnonzero(~np.isfinite(np.asarray(values, float)))
        except (TypeError, ValueError):
            continue  # `as_examples` says what is wrong with it.
        if len(bad) and np.ndim(values):
            return (
                f"`{name}` has NaN or infinity in {len(bad)} of its places, first at position "
                f"{bad[0]}. One is enough to turn every cost into NaN, and no α can help. "
                "Remove those examples from both x and y."
            )
    return ""


def _round_down(value: float) -> float:
    power = math.floor(math.log10(value * (1 + 1e-9)))
    return float(f"{math.floor(value * (1 + 1e-9) / 10.0**power)}e{power}")


def _needed(bowl: Curvature, alpha: float) -> float:
    """The steps that the slowest direction of the bowl needs."""
    # Each step leaves |1 − αλ| of the distance. log1p keeps a tiny αλ from vanishing beside the 1.
    gains = (min(alpha * bend, 2 - alpha * bend) for bend in (bowl.gentlest, bowl.steepest))
    gain = max(min(gains), 1e-300)
    return 1 if gain >= 1 else math.ceil(math.log(_ARRIVED) / math.log1p(-gain))


def _pace(bowl: Curvature, alpha: float, steps: int, costs: Vector) -> dict[str, tuple[str, str]]:
    limit = f"the limit for this data, {bowl.limit:.3g}"
    if alpha >= bowl.limit:
        text = (
            f"α = {alpha:g} is not under {limit}. Each step jumps the valley and lands no lower "
            "than it began. Past the limit the cost grows until it is inf, and then nan."
        )
        return {"diverging": ("This run diverges", text)}
    rises = np.diff(costs) > 1e-9 * np.max(np.abs(costs), initial=0)
    if rises.any() or not np.isfinite(costs).all():
        text = (
            f"α = {alpha:g} is under {limit}, so a right descent lowers the cost at every step. "
            "These costs do not fall. Use `check` on the functions that made them."
        )
        return {"uphill": ("The fault is in the code, not in α", text)}
    found = {}
    if (needed := _needed(bowl, alpha)) > steps:
        text = (
            f"With α = {alpha:g} it can take about {needed:,.0f} steps to cover 99.9% of the way "
            f"to the minimum, and this run has {steps:,}."
        )
        found["crawling"] = ("This run is crawling", text)
    if alpha > bowl.overshoot * (1 + 1e-9):
        text = (
            f"α = {alpha:g} is over half of {limit}. Each step jumps the valley but lands lower, "
            "so the path zigzags and still converges."
        )
        found = {"overshooting": ("This run overshoots, but converges", text), **found}
    return found


def _scale(bowl: Curvature, good: float, x: Vector) -> dict[str, tuple[str, str]]:
    if _needed(bowl, good) <= _TOO_MANY_STEPS:
        return {}
    text = (
        f"x is not scaled: its mean is {np.mean(x):.4g} and its spread is {np.std(x):.4g}. That "
        "makes the valley so long and narrow that every safe α is slow. Subtract the mean and "
        "divide by the spread, and α = 0.5 will get there in a few dozen steps."
    )
    return {"unscaled": ("The input is not scaled", text)}
