"""What the network saw. Every later stage works in its pixels, where the chart is level and of a handy size."""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Kind
from exchart.core.record import Floats, Move, Pixels
from exchart.core.words import Word
from exchart.formats.warp import paper_colour
from exchart.reader.raster.colours import chroma_of, tint
from exchart.reader.raster.network.channels import KINDS, STRIDE, UNREAD, Heat
from exchart.reader.raster.network.maps import sample
from exchart.reader.raster.network.weights import FIRST, Weights


@dataclass(frozen=True, eq=False)
class Layout:
    # The picture as it was given, the way from its pixels to ours, and the picture in ours.
    image: Pixels
    move: Move
    picture: Pixels
    kind: Kind | None
    horizontal: bool
    kind_confidence: float
    heat: Floats
    # Height x width x channels. Places of one series lie close together in it.
    embedding: Floats
    # Found, but not yet read.
    words: tuple[Word, ...]
    # The axes that a person has set, in our pixels. They replace those that would be found.
    frame: Chart | None = None
    # Of each of `KINDS`, and then of each of `UNREAD`.
    chances: Floats = field(default_factory=lambda: np.zeros(len(KINDS) + len(UNREAD)))
    # A PDF's text layer, letter by letter, in the pixels of `image`.
    letters: tuple[Word, ...] = ()
    # For the networks that later stages run. 0 is every core.
    threads: int = 0
    weights: Weights = FIRST
    # The lines that were read beyond doubt, in the pixels of `image`. All looks at one picture share them.
    sure_lines: list[Word] = field(default_factory=list)

    def chance_of(self, *kinds: Kind) -> float:
        return float(sum(chance for (kind, _), chance in zip(KINDS, self.chances, strict=False) if kind in kinds))

    @property
    def unread(self) -> str:
        """What the picture is, if that is a kind of chart that is not read."""
        best = int(self.chances.argmax()) - len(KINDS)
        return UNREAD[best] if best >= 0 and self.kind is None else ""

    def given(self, name: str) -> Axis | None:
        """The `x`, `y` or `radial` axis, if it was set."""
        owner = self.frame and (self.frame.polar if name == "radial" else self.frame)
        return getattr(owner, name, None)

    @cached_property
    def panels(self) -> list[NDArray[np.bool_]]:
        """The cells of each plot area, largest first, without stray patches."""
        area = self.heat[Heat.PLOT]
        _, labels, boxes, _ = cv2.connectedComponentsWithStats((area >= 0.5 * area.max()).astype(np.uint8))
        sizes = boxes[1:, 4]
        panels = [labels == index + 1 for index in np.argsort(-sizes) if sizes[index] > 0.25 * sizes.max()]
        if not (self.frame and self.frame.x and self.frame.y):
            return panels
        # Axes that a person has set span part of the plot, and say which of several is meant.
        x, y, given = self.frame.x, self.frame.y, np.zeros(area.shape, bool)
        (left, right), (top, bottom) = (
            (np.sort(ends) / STRIDE).clip(0).astype(int) for ends in ([x.start[0], x.end[0]], [y.start[1], y.end[1]])
        )
        given[top : bottom + 1, left : right + 1] = True
        meant = [panel for panel in panels if (panel & given).sum() > 0.1 * min(panel.sum(), given.sum())]
        return [np.any([given, *meant], axis=0)] if given.any() else panels

    @cached_property
    def plot(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of the plot area."""
        area = np.any(self.panels, axis=0)
        xs, ys = (np.flatnonzero(profile >= 0.5 * profile.max()) for profile in (area.sum(axis=0), area.sum(axis=1)))
        return xs[0] * STRIDE, ys[0] * STRIDE, (xs[-1] + 1) * STRIDE, (ys[-1] + 1) * STRIDE

    @cached_property
    def em(self) -> float:
        """The usual height of its text."""
        return float(np.median([word.height for word in self.words] or [12]))

    @cached_property
    def paper(self) -> Floats:
        """The colour around the chart."""
        return paper_colour(self.picture)

    @cached_property
    def ground(self) -> Floats:
        """The plot area's own colour."""
        left, top, right, bottom = map(int, self.plot)
        return np.asarray(np.median(self.picture[top:bottom:8, left:right:8], axis=(0, 1)))

    @cached_property
    def chroma(self) -> Floats:
        return chroma_of(self.picture, self.paper)

    @cached_property
    def appearance(self) -> Floats:
        """Each cell's embedding and tint."""
        cells = np.asarray(cv2.resize(self.chroma, self.heat.shape[:0:-1], interpolation=cv2.INTER_AREA), np.float32)
        return np.dstack([self.embedding, tint(cells)])

    def colours(self, pixels: ArrayLike) -> Floats:
        """The full-size picture's colours at these pixels of ours."""
        return sample(self.image, self.move.inverse.many(pixels), stride=1)

    def looks(self, pixels: ArrayLike) -> Floats:
        """The appearance at these pixels."""
        cells = (np.asarray(pixels) // STRIDE).astype(int)
        height, width, _ = self.embedding.shape
        return np.asarray(self.appearance[cells[..., 1].clip(0, height - 1), cells[..., 0].clip(0, width - 1)])
