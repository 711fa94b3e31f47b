"""A panel and its shapes as one picture, for places where no browser code runs."""

import io
from collections.abc import Iterable

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image

from course_utils.display.axes import Panel
from course_utils.display.pens import POINTS_PER_PIXEL
from course_utils.display.picture import Picture
from course_utils.display.shapes import Shape
from course_utils.display.style import DENSITY, PIXELS_PER_INCH, compact


def flatten(panel: Panel, shapes: Iterable[Shape], step: int) -> Picture:
    """The panel as the browser shows it at this step."""
    background = Image.open(io.BytesIO(panel.picture.png)).convert("RGBA")
    renderer = RendererAgg(background.width, background.height, PIXELS_PER_INCH * DENSITY)
    np.asarray(renderer.buffer_rgba())[:] = np.asarray(background)
    to_image = Affine2D().scale(DENSITY, -DENSITY).translate(0, background.height)
    area = Bbox(np.sort(to_image.transform(Bbox.from_bounds(*panel.box).get_points()), axis=0))
    for shape in shapes:
        pen, strokes = shape.pen, shape.at(step)
        if shape.panel is not panel or not strokes.size:
            continue
        if pen.marker:
            strokes = strokes.reshape(-1, 1, 2) + pen.stamp
        codes = np.full(strokes.shape[:2], Path.LINETO)
        codes[:, 0] = Path.MOVETO
        context = renderer.new_gc()
        context.set_clip_rectangle(area)
        context.set_foreground(pen.colour)
        context.set_linewidth(pen.width * POINTS_PER_PIXEL)
        context.set_snap(False)
        context.set_dashes(0, [length * POINTS_PER_PIXEL for length in pen.dash] or None)
        path = Path(strokes.reshape(-1, 2), codes.ravel())
        renderer.draw_path(context, path, to_image, to_rgba(pen.fill) if pen.fill else None)
    return compact(Image.fromarray(np.asarray(renderer.buffer_rgba())), panel.picture.alt)
