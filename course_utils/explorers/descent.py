"""Gradient descent a step at a time, on the line, the map and the cost curve."""

from collections.abc import Callable
from functools import partial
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
from course_utils.explorers.own_function import (
    OwnFunction,
    agrees,
    follows_changes,
    numbers,
)
from course_utils.lessons.linear.examples import Examples
from course_utils.lessons.linear.landscape import Descent, Landscape
from course_utils.regression import Vector

_Stand = tuple[float, float, float]  # w, b and the cost.

_MOST_WORK = 1_000_000  # Steps times examples, for a function that must be run anew for each step.


def _run_own(
    function: Callable[..., Any], data: Examples, alpha: float, start: _Stand, count: int
) -> tuple[_Stand, Vector]:
    """Where the learner's function stands after so many steps, and all its costs."""
    returned = function(data.x, data.y, *start[:2], alpha, count)
    wanted = f"three things: w, b and a list with one cost for each step, {count} here"
    w, b, costs = numbers(returned, wanted, (), (), (count,))
    return (float(w), float(b), float(costs[-1])), costs


def _trace(
    own: OwnFunction, data: Examples, alpha: float, start: _Stand, steps: int
) -> dict[int, _Stand]:
    """Where the learner's descent stands after each number of steps, as far as that is known."""
    found = {0: start}

    def trace(function: Callable[..., Any]) -> None:
        run = partial(_run_own, function, data, alpha)
        chain = [start, run(start, 1)[0]]
        found[1] = chain[1]
        while len(chain) <= steps and max(map(abs, chain[-1])) < 1e100:
            chain.append(run(chain[-1], 1)[0])
        last = len(chain) - 1
        end, costs = run(start, last)
        if agrees(end[:2], chain[-1][:2]) and agrees(costs, [cost for *_, cost in chain[1:]]):
            found.update(enumerate(chain))
            return
        # Single steps hide a mistake that only shows inside the loop, such as a gradient that is
        # never worked out again. So each point is a run of its own, the long early steps first.
        found[last], work = end, 0
        for count in dict.fromkeys([*(2**n for n in range(last.bit_length())), *range(1, last)]):
            if (work := work + count * max(len(data.x), 20)) > _MOST_WORK:
                break
            found[count] = run(start, count)[0]

    own.attempt(trace)
    return found


@follows_changes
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

    found = _trace(own, data, alpha, (w, b, float(run.cost[0])), steps)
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
            flown = step > known[-1] and not own.notice
            where = "too large to follow" if flown else tracks.position(own_run, latest)
            captions[step] += f" Yours{'' if flown else when}: {where}."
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
