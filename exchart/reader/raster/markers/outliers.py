"""A box's outliers. They lie on one line, so two that nearly coincide make one blot, which is longer than wide."""

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats
from exchart.reader.polylines import distances
from exchart.reader.raster.groups.dots import Dots
from exchart.reader.raster.network.layout import Layout

# Pixels between samples.
STEP = 0.25
# By so many of the picture's own pixels, and this share of its width, a blot is longer than one round marker.
LONGER, LONGER_SHARE = 1.3, 0.12
# A blot that is longer by this share of that needs a look.
SUSPECT = 0.6


def outliers_among(layout: Layout, dots: Dots) -> tuple[Floats, Floats, Floats, NDArray[np.bool_]]:
    """Their places, levels and radii, and which may hide another.

    The roundest blot shows the shape of one, for a picture may be stretched.
    """
    way, markers = np.eye(2)[1 - int(layout.horizontal)], dots.glyphs
    touching = (distances(markers.centres, markers.centres) < 1.3 * markers.sizes).sum(axis=1)
    blots = np.full((len(markers), 3), np.nan)
    for index in np.flatnonzero((touching == 1) & markers.circles):
        blots[index] = blot_at(layout, markers.centres[index], markers.sizes[index], way)
    shape, rows = np.fmin.reduce(blots[:, 1] / blots[:, 2], initial=np.inf), []
    # Two that overlap are told apart. Where more do, another is often under them.
    crowded = dots.crowded & (touching > 2)
    for centre, size, (middle, length, width), hides in zip(markers.centres, markers.sizes, blots, crowded, strict=True):
        apart, least = length - width * max(shape, 1), max(LONGER * layout.move.zoom, LONGER_SHARE * width)
        shifts = (middle - apart / 2, middle + apart / 2) if apart > least else [0]
        rows += [(*(centre + shift * way), size / 2, hides or SUSPECT * least < apart <= least) for shift in shifts]
    xs, ys, radii, unsure = np.reshape(rows, (-1, 4)).T
    return (ys, xs, radii, unsure > 0) if layout.horizontal else (xs, ys, radii, unsure > 0)


def blot_at(layout: Layout, centre: Floats, size: float, way: Floats) -> Floats:
    """How far along the `way` its middle lies, its length and its width. They are nan if it touches other ink."""
    alongs, asides = (np.arange(-reach, reach, STEP) for reach in (size + 2, size / 2 + 3))
    colours = layout.colours(centre + alongs[:, None, None] * way + asides[:, None] * way[::-1])
    ink = np.linalg.norm(colours - np.median(colours[:, [0, -1]], axis=(0, 1)), axis=2)
    boxes = cv2.connectedComponentsWithStats((ink >= 0.4 * ink.max()).astype(np.uint8))[2][1:]
    left, top, width, length, _ = boxes[boxes[:, 4].argmax()]
    whole = min(left, top) > 0 and left + width < len(asides) and top + length < len(alongs)
    return np.where(whole, [alongs[top] + STEP * (length - 1) / 2, STEP * length, STEP * width], np.nan)
