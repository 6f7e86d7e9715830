"""Markers that run together, found by laying the shape of one on the ink of its colour until that is covered."""

import cv2
import numpy as np

from exchart.core.record import Floats, Move
from exchart.core.rects import Rect
from exchart.reader.pointing.seen import Seen
from exchart.reader.raster.markers.glyphs import Glyphs, cut
from exchart.reader.raster.network.channels import STRIDE

# Cells across a marker in the closeup, and the most cells of that.
_ACROSS, _MOST_CELLS = 15, 4e6
# Shares of a marker's ink: the most that may lie on bare paper, and the least that no other marker accounts for.
_ON_PAPER, _STICKS_OUT = 0.04, 0.14
# So many times as much of a hollow one must stick out, since the arcs of several add up to another.
_HOLLOW = 2.5
# The share of its outline that is an edge of its colour. Inside a mass, nothing says where a marker is.
_ON_EDGE = 0.2
# Of the ink's strength: how far a pixel of its colour may be from it. And how many times the ink is gone over.
_OFF, _ROUNDS = 0.2, 5


def fused_markers(seen: Seen, models: Glyphs, known: Glyphs, crowd: Rect) -> Floats:
    """The centres of those round a `crowd` that have the shape and colour of the `models`, and are not `known`."""
    layout, size = seen.layout, float(np.median(models.sizes))
    area = crowd.grown(2.5 * size)
    zoom = min(_ACROSS / size, np.sqrt(_MOST_CELLS / (area.width * area.height)))
    half = round(0.65 * size * zoom) + 1

    def closeup(corner: Floats, cells: Floats) -> Floats:
        move = layout.move.then(Move.of(zoom, source=corner))
        return np.asarray(cut(layout.image, move, cells.astype(int), layout.ground) - layout.ground, np.float32)

    # Lines and neighbours differ from one model to the next.
    model = np.median([closeup(at - (half + 0.5) / zoom, np.full(2, 2 * half + 1)) for at in models.centres], axis=0)
    strengths = np.linalg.norm(model, axis=2)
    ink = np.median(model[strengths >= 0.8 * strengths.max()], axis=0)
    strength, inks = (
        float(np.linalg.norm(ink)),
        closeup(np.array(area[:2]), np.multiply((area.width, area.height), zoom)),
    )
    own, stamp = (_has_colour(one, ink) for one in (inks, model))
    bare = (_norm(inks) < 0.35 * strength).astype(np.float32)
    outline = cv2.dilate(stamp, np.ones((5, 5))) - cv2.dilate(stamp, np.ones((3, 3)))
    if min(stamp.sum(), outline.sum()) < _ACROSS:
        return np.empty((0, 2))

    def share(plane: Floats, shape: Floats = stamp) -> Floats:
        return np.asarray(cv2.filter2D(plane, -1, shape / shape.sum()))

    is_solid = stamp[half, half]
    # A thin outline is never met exactly.
    astray = share(bare if is_solid else np.asarray(cv2.erode(bare, np.ones((3, 3))), np.float32))
    fits = (astray < _ON_PAPER) & (share(1 - own, outline) > _ON_EDGE)
    snug = 0.5 * share(own) + share(1 - own, outline) - 4 * astray
    # One that seems somewhat larger than the others is two.
    sizes = np.where(known.sizes < 1.5 * size, known.sizes.clip(0, size), known.sizes)
    left, found = own.copy(), np.empty((0, 2))
    for at, across in zip((known.centres - area[:2]) * zoom, sizes * zoom, strict=True):
        (x, y), radius = at.astype(int).tolist(), round(0.5 * across) + 1
        under = np.s_[max(y - radius, 0) : y + radius + 1, max(x - radius, 0) : x + radius + 1]
        # One of another colour accounts for none of this ink.
        if own[under].sum() > 0.3 * (1 - bare[under]).sum():
            cv2.circle(left, (x, y), radius, [0], -1)
    for _ in range(_ROUNDS):
        gains = share(left)
        merits = np.where(fits & (gains > _STICKS_OUT * (1 if is_solid else _HOLLOW)), gains + snug, 0)
        # The slope leaves one peak on a plateau.
        merits = merits * (1 + 1e-9 * np.arange(merits.size).reshape(merits.shape))
        peaks = (merits > 0) & (merits == cv2.dilate(merits, np.ones((2 * half + 1,) * 2)))
        if not peaks.any():
            break
        left[
            cv2.dilate(cv2.dilate(peaks.astype(np.uint8), stamp[::-1, ::-1].astype(np.uint8)), np.ones((3, 3))) > 0
        ] = 0
        found = np.vstack([found, (np.argwhere(peaks)[:, ::-1] + 0.5) / zoom + area[:2]])
    cells = (found / STRIDE).astype(int).clip(0, np.subtract(seen.unwritten.shape[::-1], 1))
    return found[seen.unwritten[*cells.T[::-1]] > 0]


def _has_colour(inks: Floats, ink: Floats) -> Floats:
    """A darker shade counts, since translucent markers add up."""
    along = inks @ (ink / (ink @ ink)).astype(np.float32)
    aside = _norm(inks - along[..., None] * ink.astype(np.float32))
    return np.asarray((along > 0.5) & (aside < _OFF * np.linalg.norm(ink)), np.float32)


def _norm(inks: Floats) -> Floats:
    return np.asarray(np.sqrt(cv2.transform(inks * inks, np.ones((1, 3)))))
