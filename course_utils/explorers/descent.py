"""Gradient descent a step at a time, on the line, the map and the cost curve."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils.display.numerals import short
from course_utils.display.overlay import Explorer, Scene
from course_utils.display.overlay_controls import Player
from course_utils.display.shapes import step_by_step, straight
from course_utils.explorers import tracks, views
from course_utils.explorers.arguments import (
    checked_alpha,
    checked_data,
    checked_number,
    checked_steps,
)
from course_utils.explorers.own_function import OwnFunction, Unusable, agrees, numbers
from course_utils.lessons.linear.examples import Examples
from course_utils.lessons.linear.landscape import Descent, Landscape

_TRACING_SECONDS = 0.2


def _trace(
    own: OwnFunction, data: Examples, w: float, b: float, alpha: float, reference: Descent
) -> dict[int, tuple[float, float, float]]:
    """The learner's w, b and last cost after as many different numbers of steps as time allows.

    Each is a call of its own from the start. One step at a time from the last result would hide
    mistakes that only show inside the loop, such as a gradient that is never worked out again.
    """
    found = {0: (w, b, float(reference.cost[0]))}
    last = len(tracks.drawable(reference).w) - 1  # Beyond it even a right answer overflows.

    def call(function: Callable[..., Any], count: int) -> None:
        returned = function(data.x, data.y, w, b, alpha, count)
        if not isinstance(returned, tuple | list) or len(returned) != 3:
            raise Unusable("did not return three things: w, b and the list of costs")
        new_w, new_b = numbers(returned[:2], (2,), "one number each for w and b")
        costs = numbers(returned[2], (count,), f"one cost for each step, {count} here")
        found[count] = new_w, new_b, costs[-1]

    def trace(function: Callable[..., Any]) -> None:
        # The first steps are the long ones, and after them the path can do with fewer points.
        doubling = [2**power for power in range(last.bit_length())]
        for count in dict.fromkeys([*range(1, min(last, 3) + 1), *doubling, last]):
            if count:
                call(function, count)
        deadline = time.monotonic() + _TRACING_SECONDS
        for count in [*range(25, last, 25), *range(1, last)]:
            if count not in found and time.monotonic() < deadline:
                call(function, count)

    own.attempt(trace)
    return dict(found)


def descent(
    data: Examples,
    alpha: float,
    *,
    w: float = 0,
    b: float = 0,
    steps: int = 100,
    gradient_descent: object = None,
) -> Explorer:
    """Step or play a descent. `gradient_descent` runs yours beside the reference."""
    data, alpha, steps = checked_data(data), checked_alpha(alpha), checked_steps(steps)
    w, b = checked_number("w", w), checked_number("b", b)
    land, own = Landscape.of(data), OwnFunction("gradient_descent", gradient_descent)
    run = land.run(w, b, alpha, steps)
    captions = [f"Step {step:,}: {tracks.position(run, step)}." for step in range(steps + 1)]
    words = tracks.divergence(land, alpha) or f"The learning rate α is {short(alpha)}."
    drawn = [(run, views.LINE, tracks.REFERENCE)]

    found = _trace(own, data, w, b, alpha, run)
    if len(found) > 1:
        known = sorted(found)
        traced = np.array([found[step] for step in known]).T
        # Between the steps that were traced, the picture joins the dots; the words never guess.
        own_run = Descent(*(np.interp(np.arange(steps + 1), known, values) for values in traced))
        drawn.append((own_run, views.OWN_LINE, tracks.OTHER))
        latest = 0
        for step in range(1, steps + 1):
            latest = step if step in found else latest
            when = "" if latest == step else f" at step {latest:,}"
            captions[step] += f" Yours{when}: {tracks.position(own_run, latest)}."
        same = all(
            agrees(found[step][:2], (run.w[step], run.b[step]))
            and agrees((found[step][2], run.cost[0]), (run.cost[step], run.cost[0]))
            for step in known
        )
        if not (same and own.notice):
            words += f" Your run {'matches' if same else 'differs from'} the reference."

    key = {"reference": views.LINE, "yours": views.OWN_LINE} if len(drawn) > 1 else None
    scatter = views.line_panel(data, "The line", key)
    track = tracks.track_for(land, [each for each, *_ in drawn], key)
    shapes = []
    for each, pen, look in drawn:
        lines = tracks.drawable(each)
        shapes += [
            step_by_step(straight(scatter, pen, lines.w, lines.b)),
            *track.shapes(each, look),
        ]
    shapes.sort(key=lambda shape: shape.plays == "each")  # No path may hide the other's head.
    scene = Scene(shapes, words, own.notice, captions)
    panels = [scatter, track.contours, track.curve]
    return Explorer("Gradient descent", panels, [Player(steps)], lambda _: scene)
