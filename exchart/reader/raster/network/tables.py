"""Rows of numbers that have axes of their own, as the numbers at risk under a survival curve do, are no plot."""

from dataclasses import replace

import cv2
import numpy as np

from exchart.core.record import Floats
from exchart.core.rects import Rect
from exchart.core.words import Role, Word
from exchart.reader.raster.network.channels import STRIDE, Heat

# The least share of a table's cells that are the cores of text, and the most that look like marks.
TEXT_SHARE, MARK_SHARE = 0.01, 0.001
# In heights of the text, how far a table's labels reach to its left and under it.
LEFT, UNDER = 8, 3


def without_tables(heat: Floats, words: tuple[Word, ...]) -> tuple[Word, ...]:
    """Their areas are taken out of `heat`, and their text becomes notes."""
    count, _, boxes, _ = cv2.connectedComponentsWithStats((heat[Heat.PLOT] > 0.5).astype(np.uint8))
    largest = 1 + int(boxes[1:, 4].argmax()) if count > 2 else 0
    for x, y, width, height, _ in boxes[1:].tolist() if largest else ():
        own = heat[:, y : y + height, x : x + width]
        marks, text = (own[[Heat.LINE, Heat.BODY, Heat.MARKER]] > 0.5).any(axis=0), own[Heat.TEXT] > 0.5
        if 2 * height < min(boxes[largest, 3], width) and marks.mean() < MARK_SHARE and text.mean() > TEXT_SHARE:
            own[Heat.PLOT] = 0
            table = Rect(*np.multiply((x, y, x + width, y + height), STRIDE))
            words = tuple(replace(word, role=Role.OTHER) if _is_of(word, table) else word for word in words)
    return words


def _is_of(word: Word, table: Rect) -> bool:
    (x, y), size = word.centre, word.height
    return table.left - LEFT * size < x < table.right and table.top < y < table.bottom + UNDER * size
