"""One look of the networks at a panel, with all that gestures on it share."""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats, Point
from exchart.core.rects import Rect
from exchart.core.words import Word
from exchart.reader.raster.legend import Key, legend_of
from exchart.reader.raster.lines.curves import curves_of
from exchart.reader.raster.lines.names import Curve
from exchart.reader.raster.markers.detection import POSSIBLE, markers_of
from exchart.reader.raster.markers.glyphs import Glyphs, glyphs_near
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample
from exchart.reader.read import reference_of
from exchart.reader.scene import box_of
from exchart.reader.verify import Reference

# Pixels across the window whose median is the ground under a stroke.
GROUND_WINDOW = 15
# One search serves for markers up to this many times larger or smaller.
SIZE_STEP = 1.3


@dataclass(frozen=True, eq=False)
class Seen:
    """All is in the layout's pixels."""

    layout: Layout
    words: tuple[Word, ...]
    _searches: dict[float, Glyphs] = field(default_factory=dict)

    @cached_property
    def area(self) -> Rect:
        return Rect(*map(float, self.layout.plot))

    @cached_property
    def keys(self) -> list[Key]:
        return legend_of(self.layout, self.words)

    @cached_property
    def reference(self) -> Reference:
        return reference_of(self.layout, self.words)

    @cached_property
    def markers(self) -> Glyphs:
        return markers_of(self.layout, self.words, POSSIBLE)

    @cached_property
    def curves(self) -> list[Curve]:
        return [one for one in curves_of(self.layout, self.words, self.keys, 0) if len(one.points) > 1]

    @cached_property
    def strokes(self) -> Floats:
        """Height x width x 3: what thin ink adds to the ground round it, which may be shaded."""
        picture = self.layout.picture
        return np.asarray(picture.astype(np.float32) - cv2.medianBlur(picture, GROUND_WINDOW))

    @cached_property
    def plotted(self) -> Floats:
        """For each of the network's cells, 1 where it has ink that is no text, legend, frame or gridline."""
        reference, (height, width) = self.reference, self.layout.heat.shape[1:]
        pixels = (np.dstack(np.meshgrid(np.arange(width), np.arange(height))) + 0.5) * STRIDE
        return reference.at(cv2.dilate(reference.ink.astype(np.uint8), np.ones((3, 3))), reference.cells(pixels))

    @cached_property
    def unwritten(self) -> Floats:
        """The same, for all of the plot that is no text or legend, since a level curve looks like a gridline."""
        cells, em = np.zeros(self.plotted.shape, np.float32), self.layout.em
        texts = [box_of(corners).grown(0.15 * em) for corners in self.reference.texts]
        entries = [entry.grown(-0.25 * em) for entry in self.reference.entries]
        for index, box in enumerate([self.area.grown(-0.35 * em), *texts, *entries]):
            left, top, right, bottom = (max(round(side / STRIDE), 0) for side in box)
            cells[top:bottom, left:right] = index == 0
        return cells

    def ridge_of(self, pixels: NDArray[np.floating | np.bool_], where: Floats) -> Floats:
        """The strokes that cover these pixels, as the network would have drawn them."""
        blurred = cv2.GaussianBlur(pixels.astype(np.float32), (0, 0), 1.6)
        cells = cv2.resize(blurred, where.shape[::-1], interpolation=cv2.INTER_AREA)
        return np.asarray(np.tanh(2.5 * cells) * where, np.float32)

    def glyphs(self, size: float) -> Glyphs:
        """All over the plot, whatever the main network made of them."""
        own = next((one for one in self._searches if max(one / size, size / one) < SIZE_STEP), size)
        if own not in self._searches:
            left, top, right, bottom = self.area
            self._searches[own] = glyphs_near(
                self.layout, np.mgrid[left:right:own, top:bottom:own].reshape(2, -1).T, own
            )
        return self._searches[own]

    def heat_near(self, heat: Heat, at: Point, reach: float = 3) -> float:
        return float(sample(self.layout.heat[heat], _around(at, reach)).max())

    def ink_near(self, at: Point, reach: float) -> tuple[Floats, Floats]:
        """The pixel of the nearest stroke, and what that adds to its ground."""
        spots = _around(at, reach)
        inks = sample(self.strokes, spots, stride=1)
        best = (np.linalg.norm(inks, axis=1) / (1 + np.hypot(*(spots - at).T) / reach)).argmax()
        return spots[best], inks[best]


def _around(at: Point, reach: float) -> Floats:
    steps = np.linspace(-reach, reach, 2 * int(min(reach, 30)) + 3)
    return np.asarray(np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2) + at)
