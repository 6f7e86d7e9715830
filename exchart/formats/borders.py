"""The border that a scanner, a viewer or a slide leaves around a picture, and which would be taken for its paper."""

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Pixels

# Levels of 255: within which a border or a paper is of one colour, and by which the two differ at least.
_NOISE, _CONTRAST = 30, 80
# Pixels of the border's blurred edge, which would remain as a frame.
_BLUR = 2
# A border is looked for in a copy of about this many pixels a side.
_COARSE = 300
# A sheet fills this share of the rectangle around it, though skewing may have cut its corners. A pie fills 0.79.
_RECTANGULAR = 0.9
# Shares of the sheet's rim. Labels that stand on a dark ground beside a light plot put more of that ground in it.
_LEAST_PAPER, _MOST_BORDER = 0.6, 0.15


def without_border(image: Pixels) -> Pixels:
    """The picture with any empty border in the colour of the sheet inside it. No pixel changes its place."""
    step = max(1, max(image.shape[:2]) // _COARSE)
    coarse = _smooth(np.ascontiguousarray(image[::step, ::step]))
    # The outermost pixels may be a frame or an axis, which is the chart's own.
    sides = (coarse[:5], coarse[-5:], coarse[:, :5], coarse[:, -5:])
    for border in np.unique([np.median(side, axis=(0, 1)) for side in sides], axis=0):
        if (paper := _paper_within(coarse, border)) is not None:
            sheet = _inside(image, _outline(_smooth(image), border), _BLUR)
            return np.where(sheet[..., None] > 0, image, paper.astype(np.uint8))
    return image


def _paper_within(image: Pixels, border: NDArray[np.floating]) -> NDArray[np.floating] | None:
    """The sheet's colour, if all that is not of the border's colour lies on one sheet."""
    outline = _outline(image, border)
    if len(outline) < 4 or cv2.contourArea(outline) < _RECTANGULAR * np.prod(cv2.minAreaRect(outline)[1]):
        return None
    sheet = _inside(image, outline, 1)
    # Only where it meets the border, which a sheet may have on any of its sides.
    rim = image[sheet > _inside(image, outline, 4)]
    if not len(rim):
        return None
    paper = np.median(rim, axis=0)
    of_paper, of_border = (np.mean(abs(rim - colour).max(axis=1) <= _NOISE) for colour in (paper, border))
    distinct = abs(paper - border).mean() > _CONTRAST
    # An axis or a filled area along the picture's edge is no border: a sheet is mostly paper.
    blank = np.mean(abs(image[sheet > 0] - paper).max(axis=1) <= _NOISE)
    return paper if distinct and of_paper > _LEAST_PAPER and of_border < _MOST_BORDER and blank > 0.25 else None


def _smooth(image: Pixels) -> Pixels:
    """Without a scanner's specks."""
    return np.asarray(cv2.medianBlur(image, 3), np.uint8)


def _outline(image: Pixels, border: NDArray[np.floating]) -> NDArray[np.int32]:
    """The corners of the convex shape around all that is not of the border's colour."""
    others = cv2.bitwise_not(cv2.inRange(image, border - _NOISE, border + _NOISE))
    contours, _ = cv2.findContours(others, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return np.asarray(cv2.convexHull(np.vstack(contours)) if contours else [], np.int32)


def _inside(image: Pixels, outline: NDArray[np.int32], depth: int) -> NDArray[np.uint8]:
    """1 where a pixel lies at least so far within the outline."""
    filled = cv2.fillConvexPoly(np.zeros(image.shape[:2], np.uint8), outline, (1,))
    return np.asarray(cv2.erode(filled, np.ones((2 * depth + 1,) * 2, np.uint8)), np.uint8)
