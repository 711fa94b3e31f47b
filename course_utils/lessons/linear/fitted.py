"""How a trained line shows itself: the line, its residuals and the cost curve."""

from collections.abc import Sequence
from html import escape

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from course_utils.display.style import BLUE, GREY, VERMILION, panels, render, styled
from course_utils.lessons.linear.examples import Examples
from course_utils.lessons.linear.plots import MOST_DRAWN
from course_utils.regression import Vector, predict

_LONGEST_LABEL = 34


def _shown(x: Vector, residuals: Vector) -> NDArray[np.intp]:
    """Which examples to draw. A sample keeps the extremes, which are what a reader looks for."""
    if len(x) <= MOST_DRAWN:
        return np.arange(len(x))
    sample = np.random.default_rng(0).choice(len(x), MOST_DRAWN, replace=False)
    return np.union1d(sample, [x.argmin(), x.argmax(), residuals.argmin(), residuals.argmax()])


def _label(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


@styled()
def fitted_figure(data: Examples, w: float, b: float, costs: Sequence[float]) -> Figure:
    """Three panels: the line among the examples, what it misses, and how the cost fell."""
    residuals = data.y - predict(data.x, w, b)
    shown = _shown(data.x, residuals)
    size, opacity = (5, 0.9) if len(shown) <= 200 else (2.5, 0.35)
    figure, (fit, misses, curve) = panels(3, height=280)
    for axes, heights in ((fit, data.y), (misses, residuals)):
        axes.plot(data.x[shown], heights[shown], "o", color=BLUE, ms=size, mew=0, alpha=opacity)
        axes.set_xlabel(_label(data.x_label))
        axes.locator_params(axis="x", nbins=3)
    ends = np.array([data.x.min(), data.x.max()])
    fit.plot(ends, predict(ends, w, b), color=VERMILION)
    fit.set_ylabel(_label(data.y_label))
    misses.axhline(0, color=GREY, linewidth=1)
    misses.set_ylabel("y − prediction")
    curve.plot(costs, "o-", color=VERMILION, markersize=3)
    curve.set(xlabel="step", ylabel="cost J")
    curve.set_ylim(bottom=0)
    curve.xaxis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))
    for axes, title in ((fit, "The line"), (misses, "Residuals"), (curve, "Cost curve")):
        axes.set_title(title)
        # Long tick labels would push the axis label off the panel, so they share a power of ten.
        axes.ticklabel_format(axis="y", scilimits=(-2, 4))
        axes.yaxis.get_offset_text().set(horizontalalignment="right", x=-0.05)
    return figure


@styled()
def fitted_html(data: Examples, w: float, b: float, costs: Sequence[float], caption: str) -> str:
    """The figure, with the line's numbers under it."""
    alt = (
        f"{data.y_label} against {data.x_label} with the trained line, the residuals, and the "
        f"cost over {len(costs) - 1} steps."
    )
    if len(data.x) > MOST_DRAWN:
        caption += f". The picture shows about {MOST_DRAWN:,} of them."
    picture = render(fitted_figure(data, w, b, costs), alt)
    return f"<div>{picture._repr_html_()}<p>{escape(caption)}</p></div>"
