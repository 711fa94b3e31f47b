"""A descent as it plays: its path on the map, its cost curve, and words for what it does."""

from dataclasses import dataclass

import numpy as np

from course_utils.convergence import curvature
from course_utils.figures import plots
from course_utils.figures.landscape import Landscape, Run
from course_utils.figures.numerals import short
from course_utils.figures.panel import Panel, sketch
from course_utils.figures.pens import Pen
from course_utils.figures.shapes import Shape, marks, step_by_step, trail
from course_utils.regression import Vector
from course_utils.widgets.explorers import views


def _held(run: Run) -> tuple[Vector, Vector, Vector]:
    """w, b and cost, standing still from the step at which they grow too large to draw."""
    drawable = np.abs([run.w, run.b, run.cost]).max(axis=0) < 1e200
    last = np.maximum.accumulate(np.where(drawable, np.arange(len(drawable)), 0))
    return run.w[last], run.b[last], run.cost[last]


@dataclass(frozen=True)
class Track:
    """The map and the cost curve, on which runs are drawn."""

    contours: Panel
    curve: Panel
    log: bool

    def shapes(self, run: Run, path: Pen, head: Pen) -> list[Shape]:
        w, b, cost = _held(run)
        steps, heights = np.arange(len(cost)), plots.log_cost(cost) if self.log else cost
        return [
            trail(self.contours, path, w, b),
            trail(self.curve, path, steps, heights),
            step_by_step(marks(self.contours, head, w, b)),
            step_by_step(marks(self.curve, head, steps, heights)),
        ]


def lines_of(run: Run) -> tuple[Vector, Vector]:
    """The w and b to draw at each step."""
    return _held(run)[:2]


def cost_panel(
    steps: int, log_limits: tuple[float, float] | None, top: float, key: views.Key | None = None
) -> Panel:
    """Axes for the cost at each step: from 0 to `top`, or of equal ratios between two limits."""
    with sketch("The cost at each step", key) as plot:
        plot.axes.set(xlim=(-0.04 * steps, 1.04 * steps), xlabel="step")
        plot.axes.locator_params(axis="x", integer=True)
        if log_limits:
            plots.log_cost_axis(plot.axes, *log_limits)
        else:
            plot.axes.set(ylim=(-0.04 * top, 1.08 * top), ylabel="cost J")
        return plot.finish(f"The cost J against the step, from 0 to {steps:,}.")


def track_for(
    land: Landscape, runs: list[Run], map_key: views.Key | None, cost_key: views.Key | None
) -> Track:
    """A track that holds these runs, with a log scale if the cost of one climbs far."""
    start = float(runs[0].cost[0]) or 1.0
    top = max(start, *(float(_held(run)[2].max()) for run in runs))
    limits = (start / 1000, 2 * min(top, start * 1e12)) if top > 20 * start else None
    contours = views.map_panel(land, land.window(runs[0].w[0], runs[0].b[0]), "The path", map_key)
    return Track(contours, cost_panel(len(runs[0].w) - 1, limits, top, cost_key), bool(limits))


def position(run: Run, step: int) -> str:
    w, b, cost = run.w[step], run.b[step], run.cost[step]
    if not np.isfinite(cost):
        return "the numbers have grown too large for the computer to hold"
    return f"w = {short(w)}, b = {short(b)}, J = {short(cost)}"


def divergence(land: Landscape, alpha: float) -> str:
    """Why the run blows up, or nothing if α is under the limit."""
    limit = curvature(land.x).limit
    if alpha < limit:
        return ""
    return (
        f"α = {short(alpha)} diverges: it is not under the limit of {short(limit)} for these "
        "data, so each step jumps the valley and lands higher on the other side."
    )
