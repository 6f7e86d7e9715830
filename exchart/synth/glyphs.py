"""Markers as journals print them: a shape, a fill and a size."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from exchart.core.record import Floats, heading
from exchart.synth.mpl.canvas import Canvas, Paint
from exchart.synth.spec import Colour

# Corners, and the direction of the first in degrees clockwise from three o'clock.
POLYGONS = {
    "circle": (20, 0),
    "square": (4, 45),
    "diamond": (4, 0),
    "up": (3, -90),
    "down": (3, 90),
    "left": (3, 180),
    "right": (3, 0),
    "pentagon": (5, -90),
    "star": (10, -90),
}
# The directions of their strokes.
CROSSES = {"cross": (45, 135), "plus": (0, 90), "asterisk": (0, 45, 90, 135)}
SHAPES = (*POLYGONS, *CROSSES)
FILLS = ("solid", "hollow", "half", "dotted", "crossed")


@dataclass(frozen=True)
class Glyph:
    shape: str
    fill: str
    # Pixels across.
    size: float
    colour: Colour
    stroke: float = 1
    # What a hollow marker is filled with; with None, lines show through it.
    ground: Colour | None = None
    # The outline of a solid marker, where it has another colour.
    rim: Colour | None = None
    opacity: float = 1
    # A triangle as tall as it is wide, around the middle of its box. Otherwise it is equilateral, around its centroid.
    boxed: bool = False


def outline_of(glyph: Glyph) -> Floats:
    count, first = POLYGONS[glyph.shape]
    corners = heading(math.radians(first) + np.arange(count) * math.tau / count)
    if count == 3 and glyph.boxed:
        corners = 2 * (corners - corners.min(axis=0)) / np.ptp(corners, axis=0) - 1
    elif glyph.shape == "star":
        corners = corners * np.tile([[1.25], [0.5]], (5, 1))
    else:
        corners = corners * {3: 1.2, 4: 1.3 if glyph.shape == "square" else 1.15}.get(count, 1)
    return corners * glyph.size / 2


def draw_glyph(canvas: Canvas, at: ArrayLike, glyph: Glyph) -> None:
    centre, pen = np.asarray(at, float), Paint(None, glyph.colour, glyph.stroke)
    if glyph.shape in CROSSES:
        for arm in heading(np.radians(CROSSES[glyph.shape])) * glyph.size * 0.55:
            canvas.line([centre - arm, centre + arm], pen)
        return
    outline = outline_of(glyph)
    if glyph.fill == "solid":
        canvas.polygon(centre + outline, Paint(glyph.colour, glyph.rim, glyph.stroke, glyph.opacity))
        return
    canvas.polygon(centre + outline, Paint(glyph.ground, glyph.colour, glyph.stroke))
    if glyph.fill == "half":
        canvas.polygon(centre + np.minimum(outline, [0, np.inf]), Paint(glyph.colour))
    elif glyph.fill == "dotted":
        canvas.marker(centre, "o", max(1.5, glyph.size / 5), Paint(glyph.colour))
    elif glyph.fill == "crossed":
        for arm in heading(np.radians(CROSSES["cross" if glyph.shape == "square" else "plus"])) * glyph.size * 0.45:
            canvas.line([centre - arm, centre + arm], pen)
