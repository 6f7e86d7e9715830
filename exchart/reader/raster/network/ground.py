"""A plot with a dark ground of its own, as older spreadsheets draw one, shown to the network as if it had none."""

import cv2
import numpy as np

from exchart.core.record import Pixels
from exchart.formats.warp import inked_on
from exchart.reader.raster.network.layout import Layout

# Levels of 255: how far a ground is from the paper before it hides pale marks, and how far its own pixels vary.
DARK, GRAIN = 35, 12
# The least share of a plot that its ground covers.
BARE = 0.4


def on_paper(layout: Layout) -> Pixels | None:
    """The full-size picture with the paper's colour for the ground's. None where the two are much the same."""
    if layout.kind in (None, "pie", "radar", "area") or abs(layout.ground - layout.paper).max() < DARK:
        return None
    corners = layout.move.inverse.many(np.reshape(layout.plot, (2, 2)) + np.array([[-4], [4]]))
    (left, top), (right, bottom) = corners.round().clip(0).astype(int)
    image = layout.image.copy()
    plot = image[top:bottom, left:right]
    bare = ~inked_on(plot, layout.ground, GRAIN)
    if not bare.size or bare.mean() < BARE:
        return None
    # The edges of marks are mixed with the ground, and get as much of the paper in its place.
    off = abs(plot - layout.ground.astype(np.float32)).max(axis=2)
    shares = 1 - off / np.maximum(cv2.dilate(off, np.ones((5, 5), np.uint8)), 2 * GRAIN)
    plot[:] = (plot + np.where(bare, 1, shares)[..., None] * (layout.paper - layout.ground)).clip(0, 255)
    return image
