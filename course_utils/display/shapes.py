"""The shapes that move over a panel, worked out as positions on the screen."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from course_utils.display.axes import Panel
from course_utils.display.pens import Pen, Pixels, with_marker

_FAR = 2000  # Pixels. A renderer takes very long over a dashed line that is miles long.
_FOOTPRINTS = 30


@dataclass(frozen=True, eq=False)
class Shape:
    """Strokes of equally many points each: an array of (strokes, points, 2).

    In a shape that plays, there is a stroke for each step. With "each" only that step's is drawn.
    With "trail" every stroke is one point, and those up to the step are joined or stamped. A
    shape that runs out of strokes stays as it is.
    """

    panel: Panel
    pen: Pen
    strokes: Pixels
    plays: Literal["each", "trail"] | None = None

    def at(self, step: int) -> Pixels:
        """The strokes to draw at this step."""
        if self.plays == "trail":
            return self.strokes[: step + 1].reshape(1, -1, 2)
        return self.strokes[: step + 1][-1:] if self.plays else self.strokes

    @cached_property
    def for_browser(self) -> dict[str, Any]:
        # Whole tenths of a pixel in one string: far cheaper to send than lists of floats.
        tenths = np.rint(self.strokes * 10).astype(int).ravel().tolist()
        return {
            "pen": self.pen.svg,
            "stamp": self.pen.svg_stamp,
            "plays": self.plays,
            "points": self.strokes.shape[1],
            "tenths": str(tenths),
        }


def _shape(panel: Panel, pen: Pen, strokes: Pixels) -> Shape:
    """Without the strokes that overflowed, and with far points drawn in along their direction."""
    if strokes.size and not np.abs(strokes).max() <= _FAR:
        strokes = strokes[np.isfinite(strokes).all(axis=(1, 2))]
        middle = np.add(panel.box[:2], np.divide(panel.box[2:], 2))
        reach = np.abs(strokes - middle).max(axis=-1, keepdims=True)
        strokes = middle + (strokes - middle) * (_FAR / np.maximum(reach, _FAR))
    return Shape(panel, pen, strokes)


def marks(panel: Panel, pen: Pen, x: ArrayLike, y: ArrayLike) -> Shape:
    """The pen's marker at each point."""
    return _shape(panel, pen, panel.pixels(x, y).reshape(-1, 1, 2))


def held_marks(panel: Panel, pen: Pen, x: ArrayLike, y: ArrayLike) -> list[Shape]:
    """Marks that never vanish: one above or below the panel waits at the edge, and points there."""
    points = panel.pixels(x, y).reshape(-1, 1, 2)
    down, top, height = points[:, 0, 1], panel.box[1], panel.box[3]
    above, below = down < top, down > top + height
    held = panel.inside(points, pen.size / 2 + 1)
    sides = (pen, ~(above | below)), (with_marker(pen, "^"), above), (with_marker(pen, "v"), below)
    return [Shape(panel, each, held[here]) for each, here in sides if here.any()]


def curve(panel: Panel, pen: Pen, x: ArrayLike, y: ArrayLike) -> Shape:
    """One stroke through the points."""
    return _shape(panel, pen, panel.pixels(x, y).reshape(1, -1, 2))


def segments(
    panel: Panel, pen: Pen, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike
) -> Shape:
    """A straight stroke from each (x0, y0) to its (x1, y1)."""
    ends = np.broadcast_arrays(panel.pixels(x0, y0), panel.pixels(x1, y1))
    return _shape(panel, pen, np.stack(ends, axis=-2).reshape(-1, 2, 2))


def band(panel: Panel, pen: Pen, x: tuple[float, float], y: tuple[float, float]) -> Shape:
    """The rectangle between two x and two y."""
    return curve(panel, pen, np.take(x, [0, 1, 1, 0, 0]), np.take(y, [0, 0, 1, 1, 0]))


def straight(panel: Panel, pen: Pen, slope: ArrayLike, intercept: ArrayLike) -> Shape:
    """A line across the panel, for each slope and intercept."""
    slope, intercept = np.atleast_1d(slope, intercept)
    low, high = panel.y_limits
    below, above = low - 3 * (high - low), high + 3 * (high - low)
    with np.errstate(all="ignore"):
        # A very steep line is cut short along itself, so that it still crosses where it should.
        inside = np.sort([(below - intercept) / slope, (above - intercept) / slope], axis=0)
        x = np.clip(np.where(slope == 0, [[-np.inf], [np.inf]], inside), *panel.x_limits)
        y = np.clip(slope * x + intercept, below, above)
    return segments(panel, pen, x[0], y[0], x[1], y[1])


def squares_on(sides: Shape, pen: Pen) -> Shape:
    """A square on each upright segment, towards the middle of the panel."""
    start, end = sides.strokes[:, 0], sides.strokes[:, 1]
    left, _, width, _ = sides.panel.box
    inwards = np.where(start[:, :1] > left + width / 2, -1, 1)
    across = np.abs(end - start)[:, ::-1] * inwards
    corners = np.stack([start, end, end + across, start + across, start], axis=1)
    # All go round the same way, or two that overlap would cancel and leave a hole.
    backwards = (end - start)[:, 1] * across[:, 0] > 0
    corners[backwards] = corners[backwards, ::-1]
    return Shape(sides.panel, pen, corners)


def arrow(panel: Panel, pen: Pen, start: tuple[float, float], end: tuple[float, float]) -> Shape:
    """An arrow whose head shrinks with it, so that no step looks longer than it is.

    One that is too long for the panel ends at its edge.
    """
    tail, tip = panel.inside(panel.pixels(*np.transpose([start, end])), 6)
    back = (tail - tip) * (9 / max(float(np.hypot(*(tail - tip))), 12))
    side = 0.6 * back[::-1] * [1, -1]
    strokes = [[tail, tip], [tip + back + side, tip], [tip + back - side, tip]]
    return Shape(panel, pen, np.array(strokes))


def step_by_step(shape: Shape) -> Shape:
    """The shape's n-th stroke at the n-th step."""
    return replace(shape, plays="each")


def trail(panel: Panel, pen: Pen, x: ArrayLike, y: ArrayLike) -> Shape:
    """A path that reaches its n-th point at the n-th step, and ends once it is far outside."""
    points = panel.pixels(x, y)
    far = np.flatnonzero(~(np.abs(points).max(axis=1) <= _FAR))
    if not len(far) or far[0] == 0:
        return replace(marks(panel, pen, x, y), plays="trail")
    last, leap = points[far[0] - 1], points[far[0]] - points[far[0] - 1]
    # Shortened, but still enough to clear the panel from the far side of it.
    end = last + leap * min(1, 3 * _FAR / np.abs(leap).max())
    return Shape(panel, pen, np.vstack([points[: far[0]], end])[:, None], "trail")


def head(path: Shape, pen: Pen) -> Shape:
    """A marker at the front of a trail."""
    return replace(path, pen=pen, plays="each")


def footprints(path: Shape, pen: Pen) -> Shape:
    """A marker at each of a trail's first steps, which shows how long they are."""
    return replace(path, pen=pen, strokes=path.strokes[:_FOOTPRINTS])
