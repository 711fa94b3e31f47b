"""The hidden asserts of every code exercise."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from course_utils import convergence, regression
from course_utils.engine.spec import Spec
from course_utils.engine.values import Probe
from course_utils.lessons.linear import probes, scaling, warm_up
from course_utils.lessons.linear.probes import signed


def _picking(
    by_hand: Sequence[Probe],
    fresh: Callable[[Generator], Sequence[Probe]],
    reference: Callable[..., Any],
    results: tuple[str, ...],
    *earlier: Spec,
) -> Spec:
    """A Spec that takes its own arguments out of probes that several exercises share."""
    own = partial(probes.only, list(inspect.signature(reference).parameters))
    return Spec(reference, results, own(by_hand), lambda rng: own(fresh(rng)), earlier)


_on_lines = partial(_picking, probes.BY_HAND, probes.descents)

PREDICT = _on_lines(regression.predict, ("predictions",))
COST = _on_lines(regression.compute_cost, ("cost",), PREDICT)
GRADIENT = _on_lines(regression.compute_gradient, ("dj_dw", "dj_db"), PREDICT)
STEP = _on_lines(regression.gradient_step, ("w", "b"), PREDICT, GRADIENT)
DESCENT = _on_lines(regression.gradient_descent, ("w", "b", "costs"), PREDICT, COST, GRADIENT, STEP)

CENTRE = Spec(
    warm_up.centre,
    ("centred",),
    by_hand=({"x": [1.0, 2.0, 6.0]}, {"x": [4.0, 10.0]}),
    fresh=lambda rng: [{"x": rng.uniform(-3, 9, m).tolist()} for m in (4, 1, 2, 7, 30)],
)


def _gradients(rng: Generator) -> list[Probe]:
    """Just inside and outside the circle, and far from it, in every direction."""
    made: list[Probe] = []
    for length in (1.15, 0.9, 30.0, 0.05):
        for eighth in range(8):
            tolerance = 10 ** rng.uniform(-4, -2)
            angle = (eighth + rng.uniform(-0.02, 0.02)) * np.pi / 4
            dj_dw, dj_db = length * tolerance * np.array([np.cos(angle), np.sin(angle)])
            made.append({"dj_dw": float(dj_dw), "dj_db": float(dj_db), "tolerance": tolerance})
    return made


CONVERGED = Spec(
    convergence.has_converged,
    ("converged",),
    by_hand=tuple(
        {"dj_dw": dj_dw, "dj_db": dj_db, "tolerance": tolerance}
        for dj_dw, dj_db, tolerance in [
            (-3.0, 4.0, 4.5),
            (-3.0, 4.0, 6.0),
            (-3.0, -4.0, 1.0),
            (0.0, 4.0, 1.0),
            (4.0, 0.0, 1.0),
        ]
    ),
    fresh=_gradients,
)


def _trainings(rng: Generator) -> list[Probe]:
    """Runs that use up their steps, then runs that converge first."""
    runs = [probe for probe in probes.descents(rng) if len(probe["x"]) > 1]
    return [
        {
            **probes.only(("x", "y", "alpha"), [probe])[0],
            "tolerance": 10 ** rng.uniform(-3, -1) if probe["num_iters"] > 20 else 1e-9,
            "max_iters": probe["num_iters"],
        }
        for probe in runs
    ]


TRAIN = Spec(
    convergence.train,
    ("w", "b", "costs"),
    by_hand=(
        {"x": [-1.0, 1.0], "y": [0.0, 8.0], "alpha": 0.5, "tolerance": 2.0, "max_iters": 4},
        {"x": [1.0, 2.0], "y": [3.0, 5.0], "alpha": 0.1, "tolerance": 0.01, "max_iters": 2},
    ),
    fresh=_trainings,
)


def _scalings(rng: Generator) -> list[Probe]:
    """Every argument of the three scaling functions."""
    made: list[Probe] = []
    for m, size in ((4, 1000.0), (2, 1.0), (3, 0.01), (9, -20.0), (40, 300.0)):
        x = (size * (1 + (np.arange(m) + rng.uniform(0.2, 0.8, m)) / m)).tolist()
        line = {"w_z": signed(rng, 20, 90), "b_z": signed(rng, 100, 300)}
        figures = {
            "mean": size * rng.uniform(0.5, 0.9),
            "spread": abs(size) * rng.uniform(0.4, 0.8),
        }
        made.append({"x": x[::-1], "x_new": x, **line, **figures})
    return made


_on_scalings = partial(
    _picking,
    [{"x": [2.0, 8.0], "x_new": [4.0, 12.0], "w_z": 6.0, "b_z": 20.0, "mean": 6.0, "spread": 2.0}],
    _scalings,
)

SCALE = _on_scalings(scaling.scale_feature, ("z", "mean", "spread"))
PREDICT_NEW = _on_scalings(scaling.predict_new, ("predictions",))
UNSCALE = _on_scalings(scaling.unscale, ("w", "b"))
