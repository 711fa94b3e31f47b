"""The baseline: the two-panel matplotlib figure that most courses redraw at every slider move."""

import io

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from course_utils.lessons.linear.datasets import houses
from course_utils.regression import compute_cost, predict

_DATA = houses(30)
_SLOPES = np.linspace(0, 250, 100)
_COSTS = [compute_cost(_DATA.x, _DATA.y, w, 0) for w in _SLOPES]


def _draw(figure: Figure, w: float) -> None:
    x, y = _DATA.x, _DATA.y
    left, right = figure.subplots(1, 2)
    left.scatter(x, y, label="houses")
    left.plot(x, predict(x, w, 0), label="line")
    left.vlines(x, y, predict(x, w, 0), linewidth=1)
    left.set(title="The line", xlabel=_DATA.x_label, ylabel=_DATA.y_label)
    left.legend()
    right.plot(_SLOPES, _COSTS)
    right.plot(w, compute_cost(x, y, w, 0), "o")
    right.set(title="J(w)", xlabel="w", ylabel="cost J")


def show(w: float) -> None:
    """What `interact` calls in a notebook."""
    _draw(plt.figure(figsize=(9, 3.5), layout="tight"), w)
    plt.show()


def redraw(w: float = 100.0) -> bytes:
    """The same figure as a PNG, saved as a notebook's inline backend saves it."""
    figure, png = Figure(figsize=(9, 3.5), layout="tight"), io.BytesIO()
    _draw(figure, w)
    figure.savefig(png, format="png", bbox_inches="tight")
    return png.getvalue()
