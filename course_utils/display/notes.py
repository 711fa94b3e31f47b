"""Words written beside a point in a picture."""

from matplotlib.axes import Axes

from course_utils.display.style import INK


def note(axes: Axes, text: str, x: float, y: float, dx: int = 8, dy: int = 0) -> None:
    """Text that starts (dx, dy) points away from (x, y), and runs away from it."""
    axes.annotate(
        text,
        (x, y),
        (dx, dy),
        textcoords="offset points",
        color=INK,
        ha="center" if dx == 0 else "left" if dx > 0 else "right",
        va="center" if dy == 0 else "bottom" if dy > 0 else "top",
    )
