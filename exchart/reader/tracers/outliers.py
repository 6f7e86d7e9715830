"""A box's outliers. They lie on one line, so two that nearly coincide make one blot, which is longer than wide."""

import cv2
import numpy as np

from exchart.core.record import Floats
from exchart.reader.glyphs import Glyphs
from exchart.reader.layout import Layout
from exchart.reader.maps import distances

# Pixels between samples.
STEP = 0.25
# By so many of the picture's own pixels, and this share of its width, a blot is longer than one round marker.
LONGER, LONGER_SHARE = 1.3, 0.12


def outliers_among(layout: Layout, markers: Glyphs) -> tuple[Floats, Floats, Floats]:
    """Their places, levels and radii."""
    way = np.eye(2)[1 - int(layout.horizontal)]
    alone = (distances(markers.centres, markers.centres) < 1.3 * markers.sizes).sum(axis=1) == 1
    rows = [
        (*(centre + shift * way)[:: -1 if layout.horizontal else 1], size / 2)
        for centre, size, plain in zip(markers.centres, markers.sizes, alone & (markers.circles > 0.5), strict=True)
        for shift in (shifts_in_blot(layout, centre, size, way) if plain else [0])
    ]
    places, levels, radii = np.reshape(rows, (-1, 3)).T
    return places, levels, radii


def shifts_in_blot(layout: Layout, centre: Floats, size: float, way: Floats) -> list[float]:
    """How far along the `way` from its centre a blot's one or two markers lie."""
    alongs, asides = (np.arange(-reach, reach, STEP) for reach in (size + 2, size / 2 + 3))
    colours = layout.colours(centre + alongs[:, None, None] * way + asides[:, None] * way[::-1])
    ink = np.linalg.norm(colours - np.median(colours[:, [0, -1]], axis=(0, 1)), axis=2)
    boxes = cv2.connectedComponentsWithStats((ink > 0.4 * ink.max()).astype(np.uint8))[2][1:]
    if not len(boxes):
        return [0]
    left, top, width, length, _ = boxes[boxes[:, 4].argmax()]
    # What reaches the window's edge touches a whisker, or a gridline.
    whole = min(left, top) > 0 and left + width < len(asides) and top + length < len(alongs)
    if not whole or length - width < max(LONGER * layout.move.zoom / STEP, LONGER_SHARE * width):
        return [0]
    return [alongs[top] + STEP * (shift - 0.5) for shift in (width / 2, length - width / 2)]
