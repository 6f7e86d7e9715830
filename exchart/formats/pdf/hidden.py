"""Letters that a page's text layer has, and its reader cannot see."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats
from exchart.core.rects import Rect
from exchart.formats.pdf.objects import CURVE, Objects, Paths, Setting

# The share of a letter that a patch must cover.
_COVERED = 0.7
# Points. A smaller patch hides no letter, so that markers need not be looked at.
_SMALLEST_PATCH = 2.5
# Levels of 255 by which a letter may differ from its ground and not show, and the most grounds that are tried.
_SAME_COLOUR, _MOST_GROUNDS = 8, 5000


def are_hidden(
    rects: Sequence[Rect], settings: Sequence[Setting], objects: Objects, covers: Sequence[Rect]
) -> NDArray[np.bool_]:
    """Whether each is clipped away, is under an opaque rectangle or one of the `covers`, or blends in."""
    boxes, orders = np.reshape(rects, (-1, 4)), np.array([one.order for one in settings])
    clips, centres = np.reshape([one.clip for one in settings], (-1, 4)), (boxes[:, :2] + boxes[:, 2:]) / 2
    hidden = ((centres < clips[:, :2] - 1) | (centres > clips[:, 2:] + 1)).any(axis=1)
    if not len(boxes):
        return np.asarray(hidden)
    areas = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
    for order, patch in (*_patches(objects.paths, orders.min()), *((np.inf, cover) for cover in covers)):
        common = (np.minimum(boxes[:, 2:], patch[2:]) - np.maximum(boxes[:, :2], patch[:2])).clip(0).prod(axis=1)
        hidden |= (orders < order) & (common > _COVERED * areas)
    return np.asarray(hidden | _blend_in(centres, settings, objects))


def _blend_in(centres: Floats, settings: Sequence[Setting], objects: Objects) -> NDArray[np.bool_]:
    """White on the paper, and black on a black highlight."""
    paths, blending = objects.paths, np.zeros(len(centres), bool)
    boxes, inks = paths.boxes, np.array([(one.style.fill or (0, 0, 0))[:3] for one in settings])
    large = np.flatnonzero((boxes[:, 2:] - boxes[:, :2]).min(axis=1) > _SMALLEST_PATCH).tolist()
    filled = [index for index in large[:_MOST_GROUNDS] if paths.styles[index].fill]
    if len(large) > _MOST_GROUNDS:
        return blending
    plain = dict(_patches(paths, 0))
    grounds = [
        (int(paths.orders[i]), boxes[i], paths.styles[i].fill if paths.orders[i] in plain else None) for i in filled
    ]
    grounds += [(one.order, np.array(one.rect), None) for one in objects.pictures]
    orders = np.array([one.order for one in settings])
    blending[:] = (inks > 255 - _SAME_COLOUR).all(axis=1)
    for order, box, colour in sorted(grounds, key=lambda ground: ground[0]):
        on = (orders > order) & (centres > box[:2]).all(axis=1) & (centres < box[2:]).all(axis=1)
        blending[on] = abs(inks[on] - colour[:3]).max(axis=1) < _SAME_COLOUR if colour else False
    return np.asarray(blending & [one.drawn and not one.style.stroke for one in settings])


def _patches(paths: Paths, after: int) -> list[tuple[float, Rect]]:
    """Opaque rectangles, each with its place in the order of drawing."""
    patches, counts, boxes = [], np.diff(paths.starts, append=len(paths.points)), paths.boxes
    large = (boxes[:, 2:] - boxes[:, :2]).min(axis=1) > _SMALLEST_PATCH
    for index in np.flatnonzero(large & (counts >= 4) & (counts <= 6) & (paths.orders > after)).tolist():
        style, own = paths.styles[index], slice(paths.starts[index], paths.starts[index] + counts[index])
        if not (style.fill and style.fill[3] == 255) or (paths.kinds[own] == CURVE).any():
            continue
        (x, y), rect = paths.points[own].T, Rect(*boxes[index].tolist())
        if abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 > 0.95 * rect.width * rect.height:
            patches.append((float(paths.orders[index]), rect.common(paths.clips[index])))
    return patches
