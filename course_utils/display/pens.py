"""How a moving shape looks, said once for the browser, the saved picture and the legend."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from numpy.typing import NDArray

from course_utils.display.style import PIXELS_PER_INCH

Pixels = NDArray[np.float64]  # Places on the screen: across, then down, on the last axis.

POINTS_PER_PIXEL = 72 / PIXELS_PER_INCH


@dataclass(frozen=True)
class Pen:
    """Sizes are in screen pixels. With a `marker`, the pen stamps points and joins none."""

    colour: str
    width: float = 2.5
    dash: tuple[float, ...] = ()
    fill: str | None = None  # Any colour may end in two hex digits of opacity.
    marker: str | None = None  # One of matplotlib's filled markers.
    size: float = 10

    @cached_property
    def stamp(self) -> Pixels:
        """The marker's closed outline around (0, 0), with y pointing down."""
        if self.marker == "o":
            turn = np.linspace(0, 2 * np.pi, 11 if self.size < 8 else 25)
            outline = np.column_stack([np.cos(turn), np.sin(turn)]) / 2
        else:
            style = MarkerStyle(self.marker or "none")
            outline = np.asarray(style.get_path().to_polygons(style.get_transform())[0])
        return np.asarray(outline * [self.size, -self.size])

    @cached_property
    def svg(self) -> dict[str, str]:
        """The attributes of an SVG path."""
        return {
            "stroke": self.colour,
            "stroke-width": f"{self.width:g}",
            "stroke-dasharray": " ".join(f"{length:g}" for length in self.dash) or "none",
            "fill": self.fill or "none",
        }

    @cached_property
    def svg_stamp(self) -> str:
        """The marker as relative SVG path commands, or nothing."""
        if not self.marker:
            return ""
        moves = np.diff(np.round(self.stamp, 2), axis=0, prepend=[[0, 0]])
        return "m" + " ".join(f"{move:.2f}" for move in moves.ravel()) + "z"

    def swatch(self) -> Line2D:
        """A sample for a matplotlib legend."""
        width = self.width * POINTS_PER_PIXEL
        line = Line2D([], [], color=self.colour, linewidth=width)
        if self.marker:
            line.set(linestyle="none", marker=self.marker, markeredgewidth=width)
            line.set(markersize=self.size * POINTS_PER_PIXEL)
            line.set(markerfacecolor=self.fill or "none")
        elif self.dash:
            line.set_dashes([length / self.width for length in self.dash])
        return line


@cache  # A pen works out its outline once.
def with_marker(pen: Pen, marker: str) -> Pen:
    return replace(pen, marker=marker)


def dot(colour: str, marker: str = "o", size: float = 12) -> Pen:
    """A solid marker with a white rim, which parts it from what lies beneath."""
    return Pen("#ffffff", 1.2, fill=colour, marker=marker, size=size)


def ring(colour: str, marker: str = "o", size: float = 14) -> Pen:
    """A hollow marker."""
    return Pen(colour, 2, marker=marker, size=size)
