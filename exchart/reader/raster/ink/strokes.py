"""Level and upright strokes: axes, error bars, their caps, and the lines that mark a mean."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from exchart.core.record import Floats, Move, Pixels
from exchart.core.rects import Rect
from exchart.core.styles import Colour
from exchart.formats.warp import paper_colour
from exchart.reader.raster.markers.glyphs import cut
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample

# Pixels: the thickest stroke, the shortest, and the most of its end that a dot may hide.
THICKEST, SHORTEST, HIDDEN_END = 5.5, 3, 8
# Levels of 255 by which a stroke is darker than both its sides.
FAINTEST = 28
# So many runs of ink are looked at, the longest and darkest first.
MOST_RUNS = 900
FEWEST_DASHES = 8


class Stroke(NamedTuple):
    """It runs from `low` to `high`, at `level` across that. Dots may lie on it."""

    level: float
    low: float
    high: float
    width: float
    colour: Colour
    # Levels by which it is darker than its sides, and the share of it that shows so.
    contrast: float
    shown: float

    @property
    def length(self) -> float:
        return self.high - self.low

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2


@dataclass(frozen=True, eq=False)
class Closeup:
    """Part of the picture, level, at up to twice the network's size. Places are given in the network's pixels."""

    layout: Layout
    area: Rect
    # Whether it is twice as large even where the picture has no such detail.
    enlarged: bool = False

    @cached_property
    def zoom(self) -> int:
        return 2 if self.enlarged or self.layout.move.zoom < 0.8 else 1

    @cached_property
    def corner(self) -> Floats:
        return np.floor(np.divide(self.area[:2], STRIDE)).clip(0) * STRIDE

    @cached_property
    def pixels(self) -> Pixels:
        size = (np.ceil(self.area[2:] - self.corner).clip(1) * self.zoom).astype(int)
        move = self.layout.move.then(Move.of(self.zoom, source=self.corner))
        return cut(self.layout.image, move, size, paper_colour(self.layout.picture))

    @cached_property
    def light(self) -> Pixels:
        """Low wherever there is ink of any colour, also on a dark ground."""
        red, green, blue = cv2.split(255 - self.pixels if self.layout.ground.mean() < 110 else self.pixels)
        return np.asarray(cv2.min(red, cv2.min(green, blue)), np.uint8)

    def light_at(self, places: Floats) -> Floats:
        return sample(self.light, (places - self.corner) * self.zoom, stride=1)

    @cached_property
    def text(self) -> Pixels:
        """1 where letters stand."""
        mask = np.zeros(self.light.shape, np.uint8)
        for word in self.layout.words:
            if word.width > 1.2 * word.height or sample(self.layout.heat[Heat.TEXT], word.centre) > 0.8:
                cv2.fillConvexPoly(mask, ((word.corners() - self.corner) * self.zoom).round().astype(np.int32), 1)
        return mask

    @cached_property
    def level(self) -> list[Stroke]:
        return _strokes(self, 0)

    @cached_property
    def upright(self) -> list[Stroke]:
        return _strokes(self, 1)

    def strokes(self, along: int) -> list[Stroke]:
        return self.upright if along else self.level


def _strokes(closeup: Closeup, along: int) -> list[Stroke]:
    """Longest first."""
    light, text, pixels = (one.swapaxes(0, along) for one in (closeup.light, closeup.text, closeup.pixels))
    zoom, light = closeup.zoom, np.ascontiguousarray(light)
    across = np.ones((int(THICKEST * zoom) | 1, 1), np.uint8)
    thin = cv2.morphologyEx(light, cv2.MORPH_BLACKHAT, across) * (1 - text)
    smooth = cv2.blur(thin, (3, 3))
    crest = (smooth > FAINTEST / 2) & (smooth > 0.85 * cv2.dilate(smooth, np.ones((2 * zoom + 1, 1), np.uint8)))
    flips = np.diff(crest & (thin > FAINTEST), axis=1, prepend=False, append=False)
    (rows, _), (starts, stops) = (one.reshape(-1, 2).T for one in np.nonzero(flips))
    rows, starts, stops = (one[stops - starts >= SHORTEST * zoom] for one in (rows, starts, stops))
    merits = (stops - starts) * np.sqrt(smooth[rows, (starts + stops) // 2].astype(float))
    free, found = np.ones(len(rows), bool), []
    for index in np.argsort(-merits)[:MOST_RUNS].tolist():
        if not free[index]:
            continue
        row, seen = rows[index], slice(starts[index], stops[index])
        top = max(row - len(across) // 2, 0)
        profile = np.median(thin[top : row + len(across) // 2 + 1, seen], axis=1)
        first, last = run_round(profile > 0.3 * profile[row - top], row - top)
        contrast, weights = float(profile[first:last].max()), profile[first:last] + 1e-6
        low, high = run_round(
            light[row] <= np.median(light[row, seen]) + 0.45 * contrast, sum((seen.start, seen.stop)) // 2
        )
        own = (
            free
            & (abs(rows - top - (first + last - 1) / 2) <= (last - first + 1) / 2)
            & (stops > low)
            & (starts < high)
        )
        own[index] = True
        free &= ~own
        start, stop = starts[own].min(), stops[own].max()
        low, high = (
            low if 0 < start - low < HIDDEN_END * zoom else start,
            high if 0 < high - stop < HIDDEN_END * zoom else stop,
        )
        level = top + first + 0.5 + np.average(np.arange(last - first), weights=weights)
        red, green, blue = np.median(pixels[row, seen], axis=0).astype(int).tolist()
        found.append(
            Stroke(
                float(level / zoom + closeup.corner[1 - along]),
                float(low / zoom + closeup.corner[along]),
                float(high / zoom + closeup.corner[along]),
                float(weights.sum() / (contrast + 1e-6) / zoom),
                (red, green, blue, 255),
                contrast,
                float((thin[row, low:high] > contrast / 2).mean()),
            )
        )
    return sorted(found, key=lambda stroke: -stroke.length)


def dashed_lines(strokes: list[Stroke], em: float) -> Iterator[Stroke]:
    """Each as one stroke, from its first dash to its last."""
    dashes = sorted((one for one in strokes if one.length < 2 * em), key=lambda one: one.level)
    for own in np.split(np.arange(len(dashes)), np.flatnonzero(np.diff([one.level for one in dashes]) > 0.5) + 1):
        line = sorted((dashes[index] for index in own), key=lambda one: one.low)
        if len(line) >= FEWEST_DASHES and np.median([two.low - one.high for one, two in pairwise(line)]) < em:
            yield line[len(line) // 2]._replace(low=line[0].low, high=line[-1].high)


def run_round(flags: np.ndarray, index: int) -> tuple[int, int]:
    """The start and the stop of the run of true values at this index."""
    before, after = ~flags[:index][::-1], ~flags[index + 1 :]
    return index - int(np.append(before, True).argmax()), index + 1 + int(np.append(after, True).argmax())
