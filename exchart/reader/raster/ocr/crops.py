"""A line of text, cut from the full-size picture as the recognisers take it."""

import math

import cv2
import numpy as np

from exchart.core.record import Move, Pixels
from exchart.core.words import Word
from exchart.formats.warp import warp
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.ocr.recogniser import CROP_HEIGHT, FRAME

# In font sizes: the margins of a crop over and under the line, and at its ends.
MARGIN, END_MARGIN = 0.14, 0.3
# In font sizes and in radians: by so much two looks may differ on the box of one line.
SAME_LINE, SAME_ANGLE = 0.15, 0.05


def patch_in(layout: Layout, word: Word) -> Pixels:
    return patch_of(layout.image, line_in(layout, word))


def line_in(layout: Layout, word: Word) -> Word:
    """In the full-size picture. One that an earlier look was sure of is cut as it was then, and so is not read anew."""
    own = word.moved(layout.move.inverse)
    slack = SAME_LINE * own.height

    def is_same(line: Word) -> bool:
        misses = math.dist(line.centre, own.centre), abs(line.width - own.width) / 2, abs(line.height - own.height)
        return max(misses) < slack and abs(line.angle - own.angle) < SAME_ANGLE

    return next(filter(is_same, layout.sure_lines), own)


def patch_of(image: Pixels, word: Word) -> Pixels:
    """The word from the full-size picture, level and of the recogniser's height."""
    around = word.corners(word.height, word.height)
    low, high = np.maximum(around.min(axis=0), 0).astype(int), np.maximum(around.max(axis=0) + 1, 0).astype(int)
    zoom = CROP_HEIGHT / (word.height * (1 + 2 * MARGIN))
    width = max(3, round((word.width + 2 * END_MARGIN * word.height) * zoom / FRAME)) * FRAME
    part = image[low[1] : high[1], low[0] : high[0]]
    if not part.size:
        return np.full((CROP_HEIGHT, width, 3), 255, np.uint8)
    return warp(part, Move.of(zoom, -word.angle, word.centre - low, (width / 2, CROP_HEIGHT / 2)), (width, CROP_HEIGHT))


def cleaned(patch: Pixels) -> Pixels:
    """Dark on light at full contrast, without the strokes, keys and neighbours that reach in from the edge."""
    grey = cv2.cvtColor(patch, cv2.COLOR_RGB2GRAY)
    darkest, paper, lightest = np.percentile(grey[::2, ::2], [2, 50, 98])
    ink = lightest if lightest - paper > paper - darkest else darkest
    crop = np.asarray((255 - 255 * (grey - paper) / (ink - paper or 1)).clip(0, 255), np.uint8)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats((crop < 190).astype(np.uint8))
    left, top, width, height, _ = boxes.T
    at_end = ((left == 0) | (left + width == crop.shape[1])) & (width < 0.3 * CROP_HEIGHT)
    at_side = ((top == 0) | (top + height == CROP_HEIGHT)) & (height < 0.2 * CROP_HEIGHT)
    crop[cv2.dilate((at_end | at_side)[labels].astype(np.uint8), np.ones((3, 3), np.uint8)) > 0] = 255
    return crop
