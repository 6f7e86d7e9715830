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
# A blot with so many times the ink of the lightest is more than one marker.
HEAVIER = 1.1
# In their sizes: markers that lie nearer to each other leave no waist that would show a third.
OVERLAP = 0.7


def outliers_among(layout: Layout, dots: Dots) -> tuple[Floats, Floats, Floats, NDArray[np.bool_]]:
    """Their places, levels and radii, and which may hide another.

    The roundest blot shows the shape of one, for a picture may be stretched.
    """
    way, markers = np.eye(2)[1 - int(layout.horizontal)], dots.glyphs
    touching = (distances(markers.centres, markers.centres) < 1.3 * markers.sizes).sum(axis=1)
    blots = np.full((len(markers), 4), np.nan)
    for index in np.flatnonzero((touching == 1) & markers.circles).tolist():
        blots[index] = blot_at(layout, markers.centres[index], markers.sizes[index], way)
    shape, lightest = (np.fmin.reduce(own, initial=np.inf) for own in (blots[:, 1] / blots[:, 2], blots[:, 3]))
    # On one line, a third easily lies unseen between two that overlap.
    overlapping = (distances(markers.centres, markers.centres) < OVERLAP * markers.sizes).sum(axis=1) > 1
    rows = []
    for index, (middle, length, width, ink) in enumerate(blots):
        apart = length - width * max(shape, 1)
        two = apart > max(LONGER * layout.move.zoom, LONGER_SHARE * width)
        unsure = dots.crowded[index] or overlapping[index] or ink > HEAVIER * lightest
        for shift in (middle - apart / 2, middle + apart / 2) if two else [0]:
            rows.append((*(markers.centres[index] + shift * way), markers.sizes[index] / 2, unsure))
    xs, ys, radii, flags = np.reshape(rows, (-1, 4)).T
    return (ys, xs, radii, flags > 0) if layout.horizontal else (xs, ys, radii, flags > 0)


def blot_at(layout: Layout, centre: Floats, size: float, way: Floats) -> Floats:
    """How far along the `way` its middle lies, its length, its width and its ink. All nan if it touches other ink."""
    alongs, asides = (np.arange(-reach, reach, STEP) for reach in (size + 2, size / 2 + 3))
    colours = layout.colours(centre + alongs[:, None, None] * way + asides[:, None] * way[::-1])
    ink = np.linalg.norm(colours - np.median(colours[:, [0, -1]], axis=(0, 1)), axis=2)
    boxes = cv2.connectedComponentsWithStats((ink >= 0.4 * ink.max()).astype(np.uint8))[2][1:]
    left, top, width, length, _ = boxes[boxes[:, 4].argmax()]
    whole = min(left, top) > 0 and left + width < len(asides) and top + length < len(alongs)
    own = ink[max(top - 3, 0) : top + length + 3, max(left - 3, 0) : left + width + 3].sum() / ink.max()
    return np.where(whole, [alongs[top] + STEP * (length - 1) / 2, STEP * length, STEP * width, own], np.nan)
