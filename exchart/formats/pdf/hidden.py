"""Letters that a page's text layer has, and its reader cannot see."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from exchart.core.rects import Rect
from exchart.formats.pdf.objects import CURVE, Objects, Paths, Setting

# The share of a letter that a patch must cover.
_COVERED = 0.7
# Points. A smaller patch hides no letter, so that markers need not be looked at.
_SMALLEST_PATCH = 2.5


def are_hidden(
    rects: Sequence[Rect], settings: Sequence[Setting], objects: Objects, covers: Sequence[Rect]
) -> NDArray[np.bool_]:
    """Whether each is clipped away, or lies under an opaque rectangle or under one of the `covers`."""
    boxes, orders = np.reshape(rects, (-1, 4)), np.array([one.order for one in settings])
    clips, centres = np.reshape([one.clip for one in settings], (-1, 4)), (boxes[:, :2] + boxes[:, 2:]) / 2
    hidden = ((centres < clips[:, :2] - 1) | (centres > clips[:, 2:] + 1)).any(axis=1)
    if not len(boxes):
        return np.asarray(hidden)
    areas = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
    for order, patch in (*_patches(objects.paths, orders.min()), *((np.inf, cover) for cover in covers)):
        common = (np.minimum(boxes[:, 2:], patch[2:]) - np.maximum(boxes[:, :2], patch[:2])).clip(0).prod(axis=1)
        hidden |= (orders < order) & (common > _COVERED * areas)
    return np.asarray(hidden)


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
