"""What a chart is checked against: its picture, and the text that stands in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from exchart.core.record import Floats, Pixels, Point, point
from exchart.core.rects import Rect, around
from exchart.formats.warp import paper_colour

Mask = NDArray[np.bool_]

# Cells: the height of the text, and the longest side, of the copy in which ink is compared.
TEXT_CELLS, MOST_CELLS = 12, 700
# Levels of 255 by which a stroke differs from the ground, and a pale fill.
STROKE, FILL = 48, 14
# Cells across the thickest gridline.
THIN = 5
# In sizes of the text: from the middle of a key to its name.
LONGEST_KEY = 3
# A line that inks this share of a row, from end to end, is a gridline or the frame.
RULED = 0.3


@dataclass(frozen=True, eq=False)
class Reference:
    """Everything is in the pixels of `picture`, in which the plot is level."""

    picture: Pixels
    area: Rect
    # The size of its text.
    em: float
    # The four corners of each line of text.
    texts: Sequence[Floats] = ()
    # Each name in its legend, with the box round its key.
    keys: Sequence[tuple[str, Rect]] = ()

    @cached_property
    def window(self) -> Rect:
        """The plot, with room for marks on its edge."""
        whole = Rect(0, 0, *self.picture.shape[1::-1])
        left, top, right, bottom = map(round, self.area.grown(0.5 * self.em).common(whole))
        left, top = min(left, int(whole.right) - 1), min(top, int(whole.bottom) - 1)
        return Rect(left, top, max(right, left + 1), max(bottom, top + 1))

    @cached_property
    def zoom(self) -> float:
        """Cells to a pixel."""
        zoom = min(TEXT_CELLS / self.em, MOST_CELLS / max(self.window.width, self.window.height))
        return 1 if zoom > 0.7 else zoom

    @cached_property
    def colours(self) -> Pixels:
        """The window, in cells."""
        left, top, right, bottom = map(int, self.window)
        size = [max(round(side * self.zoom), 1) for side in (right - left, bottom - top)]
        return np.asarray(cv2.resize(self.picture[top:bottom, left:right], size, interpolation=cv2.INTER_AREA))

    def cells(self, pixels: ArrayLike) -> Floats:
        return (np.asarray(pixels, float) - self.window[:2]) * self.zoom

    def pixel(self, cell: ArrayLike) -> Point:
        return point(np.asarray(cell) / self.zoom + self.window[:2])

    def region(self, cells: Rect) -> tuple[Point, Point]:
        left, top, right, bottom = (np.divide(cells, self.zoom) + self.window[:2] * 2).tolist()
        return (left, top), (right, bottom)

    def at(self, plane: NDArray[np.generic], cells: Floats) -> Floats:
        """A plane's values in these cells, or at its edge beyond that."""
        columns, rows = (cells[..., way].clip(0, plane.shape[1 - way] - 1).astype(int) for way in (0, 1))
        return np.asarray(plane[rows, columns], np.float32)

    @cached_property
    def ground(self) -> Floats:
        """The paper, unless the plot has a background of its own, which then shows at most of its sides."""
        margin, paper = round((0.5 * self.em + 4) * self.zoom), paper_colour(self.picture)
        inner = self.colours[margin:-margin:4, margin:-margin:4]
        if not inner.size or (abs(inner - paper).max(axis=2) < FILL / 2).mean() > 0.15:
            return paper
        return np.asarray(np.median(np.vstack([inner[0], inner[0], inner[:, 0], inner[:, -1]]), axis=0))

    @cached_property
    def contrast(self) -> Pixels:
        """By how much each cell differs from the ground."""
        red, green, blue = cv2.split(cv2.absdiff(self.colours, np.append(self.ground, 0)))
        return np.asarray(cv2.max(red, cv2.max(green, blue)), np.uint8)

    @cached_property
    def tinted(self) -> Mask:
        """The cells that are no grey."""
        red, green, blue = cv2.split(self.colours)
        return np.asarray(cv2.max(red, cv2.max(green, blue)) - cv2.min(red, cv2.min(green, blue)) > 2 * FILL)

    @cached_property
    def entries(self) -> list[Rect]:
        """The room of each entry of the legend. The key of a line reaches as far from its name as towards it."""
        boxes, entries = [Rect(*corners.min(axis=0), *corners.max(axis=0)) for corners in self.texts], []
        for _, key in self.keys:
            room, (x, y) = key.grown(0.7 * self.em), key.centre
            beside = [box for box in boxes if box.top < y < box.bottom and 0 < box.gap(key) < LONGEST_KEY * self.em]
            if name := min(beside, key=key.gap, default=None):
                reach = min(abs(name.left - x), abs(name.right - x))
                room = around((room, name, room._replace(left=x - reach, right=x + reach)))
            entries.append(room)
        return entries

    @cached_property
    def ink(self) -> Mask:
        """The cells that something is drawn in which is no text, legend, frame or gridline."""
        strong = (self.contrast > STROKE).astype(np.uint8)
        ink = strong | opened((self.contrast > FILL).astype(np.uint8), THIN + 2, THIN + 2)
        for along in (0, 1):
            thin = strong & ~opened(strong, *((THIN, 1) if along else (1, THIN))) & 1
            rows = _ruled((thin & ~self.tinted).astype(np.uint8).swapaxes(0, along))
            ink.swapaxes(0, along)[rows] &= 1 - thin.swapaxes(0, along)[rows]
        for corners in self.texts:
            middle = corners.mean(axis=0)
            outwards = (corners - middle) / np.maximum(np.hypot(*(corners - middle).T), 1e-6)[:, None]
            outline = self.cells(corners + 0.3 * self.em * outwards).round().astype(np.int32)
            cv2.fillConvexPoly(ink, outline, 0)
            cv2.polylines(ink, [outline], True, 0, 4)
        for entry in self.entries:
            first, last = self.cells(np.reshape(entry, (2, 2))).astype(int).tolist()
            cv2.rectangle(ink, first, last, 0, -1)
        inside = np.zeros_like(ink)
        first, last = self.cells(np.reshape(self.area.grown(-0.35 * self.em), (2, 2))).astype(int).tolist()
        return np.asarray(cv2.bitwise_and(ink, cv2.rectangle(inside, first, last, 1, -1)) > 0)


def opened(mask: Pixels, width: int, height: int) -> Pixels:
    return np.asarray(cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((height, width), np.uint8)), np.uint8)


def _ruled(thin: Pixels) -> Mask:
    """The rows that have thin ink in nearly every stretch, and their neighbours."""
    stretches = cv2.resize(np.ascontiguousarray(thin, np.float32), (8, len(thin)), interpolation=cv2.INTER_AREA)
    # Bars may hide much of a gridline, but unlike a long error bar it shows at both sides of the plot.
    through = stretches[:, [0, -1]].min(axis=1) > 0
    rows = (through & (stretches.mean(axis=1) > RULED)) | ((stretches > RULED / 2).sum(axis=1) > 5)
    return np.asarray(np.convolve(rows, np.ones(3))[1:-1] > 0)
