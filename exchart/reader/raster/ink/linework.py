"""Level and upright lines that dots may lie on. Where a dot hides an end, a line says between what bounds that is."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from exchart.core.record import Floats, Pixels
from exchart.core.styles import Colour
from exchart.reader.raster.ink.strokes import Closeup, run_round

# Pixels: the thickest line, and the shortest stretch of one that counts.
THICKEST, SHORTEST = 6.5, 2.5
# A line's strength is the share of the ground's light that it takes away. Dark grounds count as so much lighter.
DIM = 40
# The strength of the faintest line, and the share of its own strength that a line keeps all along.
FAINTEST, KEPT = 0.16, 0.55
# So many runs of ink are looked at, the longest and darkest first.
MOST_RUNS = 700


class Line(NamedTuple):
    level: float
    # It is seen from the first of these to the second.
    seen: tuple[float, float]
    # It may run on so far, under dots and under ink as dark as itself.
    reach: tuple[float, float]
    width: float
    strength: float
    colour: Colour
    # Whether it runs right across the plot, as an axis or a gridline does.
    ruled: bool

    @property
    def length(self) -> float:
        return self.seen[1] - self.seen[0]

    def halves(self, middle: float) -> tuple[float, float]:
        """The least and the most of half its length, if this is its middle. The least is more where it is not."""
        return max(middle - self.seen[0], self.seen[1] - middle), min(middle - self.reach[0], self.reach[1] - middle)


@dataclass(frozen=True, eq=False)
class Linework:
    """The lines that run one way, `along` x or y. Places are in the network's pixels."""

    closeup: Closeup
    along: int
    # 1 in the cells of the closeup that dots cover.
    dotted: Pixels
    dot_size: float

    @cached_property
    def pixels(self) -> Pixels:
        own = 255 - self.closeup.pixels if self.closeup.layout.ground.mean() < 110 else self.closeup.pixels
        return np.asarray(cv2.transpose(own) if self.along else own, np.uint8)

    @cached_property
    def covered(self) -> np.ndarray:
        return np.asarray((cv2.transpose(self.dotted) if self.along else self.dotted) > 0)

    @cached_property
    def strengths(self) -> Floats:
        brush = np.ones((int(THICKEST * self.closeup.zoom) | 1, 1), np.uint8)
        ground = cv2.morphologyEx(self.pixels, cv2.MORPH_CLOSE, brush)
        lost, light = (
            cv2.max(red, cv2.max(green, blue))
            for red, green, blue in map(cv2.split, (cv2.subtract(ground, self.pixels), ground))
        )
        return np.asarray(lost / (light + np.float32(DIM)), np.float32)

    def cell(self, place: float, way: int) -> int:
        """Along the lines (`way` 0) or across them."""
        cell = int((place - self.closeup.corner[way ^ self.along]) * self.closeup.zoom)
        return min(max(cell, 0), self.covered.shape[1 - way] - 1)

    def place(self, cell: float, way: int) -> float:
        return float(cell / self.closeup.zoom + self.closeup.corner[way ^ self.along])

    def shares(self, level: float, first: float, last: float, like: Line) -> tuple[float, float]:
        """Of this stretch, how much shows a line `like` that one, and how much is bare."""
        row, (low, high) = self.cell(level, 1), sorted((self.cell(first, 0), self.cell(last, 0)))
        rows, columns = np.s_[max(row - self.closeup.zoom, 0) : row + self.closeup.zoom + 1], np.s_[low : high + 1]
        seen = self.strengths[rows, columns].max(axis=0) > 0.7 * KEPT * like.strength
        hidden = self.covered[row, columns] | _is_as_dark(self.pixels[row, columns], like.colour, like.strength)
        return float((seen & ~self.covered[row, columns]).mean()), float((~seen & ~hidden).mean())

    @cached_property
    def lines(self) -> list[Line]:
        zoom, strengths = self.closeup.zoom, self.strengths
        smooth = cv2.blur(strengths, (3, 3))
        crests = (strengths > FAINTEST) & (smooth > 0.85 * cv2.dilate(smooth, np.ones((2 * zoom + 1, 1), np.uint8)))
        # The flank of a dot is thin too, but a line that lies over dots is longer than any of them.
        long, thick = (np.ones(shape, np.uint8) for shape in ((1, self._cells(1.3)), (self._cells(0.6), 1)))
        dots = cv2.dilate(cv2.erode((strengths > 2 * FAINTEST).astype(np.uint8), thick), long)
        clear = ~self.covered | ((cv2.morphologyEx(crests.astype(np.uint8), cv2.MORPH_OPEN, long) > 0) & (dots == 0))
        flips = np.diff(crests & clear, axis=1, prepend=False, append=False)
        (rows, _), (starts, stops) = (one.reshape(-1, 2).T for one in np.nonzero(flips))
        rows, starts, stops = (one[stops - starts >= SHORTEST * zoom] for one in (rows, starts, stops))
        merits = np.minimum(stops - starts, 30 * zoom) * smooth[rows, (starts + stops) // 2] ** 2
        free, found = np.ones(len(rows), bool), list[Line]()
        for index in np.argsort(-merits).tolist():
            if free[index] and len(found) < MOST_RUNS:
                found.append(line := self._line(rows[index], starts[index], stops[index], clear[rows[index]]))
                beside = abs(rows + 0.5 - (line.level - self.place(0, 1)) * zoom) <= line.width * zoom / 2 + 1
                free &= ~(beside & (stops > self.cell(line.seen[0], 0)) & (starts < self.cell(line.seen[1], 0)))
        return found

    def _cells(self, dots: float) -> int:
        return int(dots * self.dot_size * self.closeup.zoom) | 1

    def _is_crossed(self, row: int, clear: slice, passed: np.ndarray) -> np.ndarray:
        """The short gaps in a row that other ink fills: a paler line that lies on top, or a dot that was missed."""
        reach = int(THICKEST * self.closeup.zoom) // 2 + 1
        ground = np.median(self.pixels.take([row - reach, row + reach], axis=0, mode="clip")[:, clear], axis=1).min(
            axis=0
        )
        gaps = cv2.morphologyEx(passed[None].astype(np.uint8), cv2.MORPH_CLOSE, np.ones((1, 8 * reach + 1), np.uint8))
        return np.asarray((gaps[0] > 0) & ((ground - self.pixels[row]).max(axis=1) > DIM))

    def _line(self, row: int, start: int, stop: int, clear: np.ndarray) -> Line:
        zoom, own = self.closeup.zoom, self.strengths[row]
        reach = int(THICKEST * zoom) // 2 + 1
        top = max(row - reach, 0)
        profile = np.median(self.strengths[top : row + reach + 1, start:stop], axis=1)
        first, last = run_round(profile > 0.3 * profile[row - top], row - top)
        strength, weights = float(profile[row - top]), profile[first:last] + 1e-6
        red, green, blue = np.median(self.pixels[row, start:stop], axis=0).astype(int).tolist()
        colour = (red, green, blue, 255)
        seen = own > KEPT * strength
        dark = _is_as_dark(self.pixels[row], colour, strength)
        passed = seen | dark | self.covered[row]
        low, high = run_round(passed | self._is_crossed(row, np.s_[start:stop], passed), middle := (start + stop) // 2)
        shown = low + np.flatnonzero((seen & dark & clear)[low:high])
        margin = max(len(own) // 16, 1)
        return Line(
            self.place(top + first + 0.5 + np.average(np.arange(last - first), weights=weights), 1),
            (self.place(shown.min(initial=middle), 0), self.place(shown.max(initial=middle) + 1, 0)),
            (self.place(low, 0), self.place(high, 0)),
            float(weights.sum() / profile[first:last].max() / zoom),
            strength,
            colour,
            bool(min(seen[:margin].mean(), seen[-margin:].mean()) > 0.25),
        )


def _is_as_dark(pixels: Pixels, colour: Colour, strength: float) -> np.ndarray:
    return np.asarray((pixels <= np.add(colour[:3], 100 * strength)).all(axis=1))


def linework_of(closeup: Closeup, centres: Floats, radii: Floats) -> tuple[Linework, Linework]:
    """Along x and along y, with dots at these places."""
    dotted, bits = np.zeros(closeup.pixels.shape[:2], np.uint8), 3
    cells = ((centres - closeup.corner) * closeup.zoom - 0.5) * 2**bits
    for centre, radius in zip(cells.round().astype(int).tolist(), radii * closeup.zoom * 2**bits, strict=True):
        cv2.circle(dotted, centre, int(radius), 1, -1, shift=bits)
    size = 2 * float(np.median(radii)) if len(radii) else 0
    return Linework(closeup, 0, dotted, size), Linework(closeup, 1, dotted, size)
