"""The curve that has the colour of a legend's key, among the curves of its other keys."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from exchart.core.record import Floats
from exchart.core.rects import Rect
from exchart.reader.pointing.curves import INKED, found_curve, line_of, readers_own, with_lines
from exchart.reader.pointing.found import Found
from exchart.reader.pointing.seen import Seen
from exchart.reader.raster.lines.names import Curve
from exchart.reader.raster.lines.tracks import SHORTEST, best_track

# Levels of 255: by which a pixel may miss a key's colour, and what it counts against it to be no more than paper.
_OFF, _PALE = 36, 45
# Of its key's strength: the palest pixel of a thin line, and the darkest.
_WEAKEST, _STRONGEST = 0.45, 1.25
# What a cell costs a track, against 1 for a column of its own ink: bare paper, and any way up or down.
_BARE, _CLIMB = 0.2, 0.02


class Swatch(NamedTuple):
    # What it adds to the ground.
    ink: Floats
    # Long, low and of one thickness, so that it has no marker.
    is_line: bool


def swatch_of(seen: Seen, key: Rect) -> Swatch:
    spots = np.dstack(np.meshgrid(np.linspace(key.left, key.right, 48), np.linspace(key.top, key.bottom, 30)))
    inks = seen.layout.colours(spots) - seen.layout.ground
    strength = np.linalg.norm(inks, axis=2)
    heights = (strength >= 0.5 * strength.max()).mean(axis=0)
    is_even = heights.max() < min(1.4 * np.median(heights[heights > 0]), 0.45)
    is_long = np.ptp(np.flatnonzero(heights)) > 0.6 * len(heights)
    return Swatch(np.median(inks[strength >= 0.8 * strength.max()], axis=0), bool(is_even and is_long))


def curve_of(seen: Seen, ink: Floats, others: Sequence[Floats]) -> Found | None:
    """None if another key has that colour too. Where other curves cover it, it runs on under them."""
    if min(np.linalg.norm(ink - other) for other in (*others, np.zeros(3))) < _OFF:
        return None
    inks = np.subtract(seen.layout.picture, seen.layout.ground, dtype=np.float32)
    inked = cv2.transform(abs(inks), np.ones((1, 3))) > _OFF / 2
    own, rivals = np.full((2, *inked.shape), np.inf)
    own[inked] = _misfit(pixels := inks[inked], ink)
    rivals[inked] = np.min([_misfit(pixels, other) for other in others], axis=0, initial=np.inf)
    ridge, cover = (seen.ridge_of(one, seen.unwritten) for one in ((own < _OFF) & (own < rivals), rivals < 2 * _OFF))
    bare = _BARE * (1 - np.maximum(ridge, cover) / 0.55).clip(0) * seen.unwritten
    track = best_track(ridge - bare - _CLIMB, -bare - _CLIMB - _BARE * (1 - ridge / 0.55).clip(0))
    known = np.flatnonzero(np.isfinite(track[:-1]))
    if (ridge[track[known].astype(int), known] > INKED).sum() < SHORTEST:
        return None
    layout = with_lines(seen.layout, ridge)
    return found_curve(seen, readers_own(seen, Curve(line_of(layout, ridge, track), np.empty(0))), layout)


def _misfit(pixels: Floats, ink: Floats) -> Floats:
    """How far each pixel is from a shade of this ink."""
    along = pixels @ ink / (ink @ ink)
    shade = along.clip(_WEAKEST, _STRONGEST)
    apart = np.linalg.norm(pixels - np.outer(shade, ink), axis=1)
    return np.where(along > _WEAKEST, apart + _PALE * abs(1 - shade), np.inf)
