"""A group's marks are symmetric about its middle: rungs, such as caps and mean lines, cross it, and stems run along it.

As for bars, a `place` is along the categories and a `level` along the values.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from exchart.core.record import Floats
from exchart.core.rects import Rect
from exchart.reader.raster.groups.dots import Dots, without_misread
from exchart.reader.raster.ink.linework import Line, Linework, linework_of
from exchart.reader.raster.ink.strokes import Closeup
from exchart.reader.raster.network.layout import Layout

# Pixels by which a rung's halves may differ, and by which a stem may stand beside the middle.
BESIDE = 1.6
# Lines that have less than this share of the strength of the chart's pen are gridlines, or join dots.
PALE = 0.42


class Rung(NamedTuple):
    line: Line
    # Of half its length. They differ where dots hide its ends.
    least: float
    most: float

    @property
    def level(self) -> float:
        return self.line.level

    def may_reach(self, half: float) -> bool:
        slack = BESIDE + 0.06 * half
        return self.least - slack < half < self.most + slack


@dataclass(frozen=True, eq=False)
class Columns:
    layout: Layout
    # The axis of the categories.
    along: int
    dots: Dots

    @cached_property
    def _linework(self) -> tuple[Linework, Linework]:
        closeup = Closeup(self.layout, Rect(*self.layout.plot).grown(4), enlarged=True)
        return linework_of(closeup, self.dots.centres, self.dots.radii)

    @property
    def across(self) -> Linework:
        return self._linework[self.along]

    @property
    def lengthwise(self) -> Linework:
        return self._linework[1 - self.along]

    @cached_property
    def _pen(self) -> float:
        lines = [line for work in self._linework for line in self._unwritten(work) if not line.ruled]
        return float(np.percentile([line.strength for line in lines if line.length > 5] or [0], 85))

    @cached_property
    def rungs(self) -> list[Line]:
        return [line for line in self._unwritten(self.across) if line.strength > PALE * self._pen and not line.ruled]

    @cached_property
    def stems(self) -> list[Line]:
        lines = self._unwritten(self.lengthwise)
        return [line for line in lines if line.strength > PALE * self._pen and not line.ruled]

    def _unwritten(self, work: Linework) -> list[Line]:
        words = without_misread([word for word in self.layout.words if word.width > 1.2 * word.height], self.dots)
        corners = np.reshape([word.corners(2, 2) for word in words], (-1, 4, 2))
        (firsts, tops), (lasts, bottoms) = (
            sides.T[:: -1 if work.along else 1] for sides in (corners.min(axis=1), corners.max(axis=1))
        )
        return [
            line
            for line in work.lines
            if not (
                (firsts < line.seen[0]) & (lasts > line.seen[1]) & (tops < line.level) & (bottoms > line.level)
            ).any()
        ]

    @cached_property
    def _rung_ends(self) -> Floats:
        return np.reshape([(*line.seen, *line.reach) for line in self.rungs], (-1, 4)).T

    def rungs_at(self, place: float) -> list[Rung]:
        """Those that have their middle here, in the order of their levels."""
        first, last, low, high = self._rung_ends
        least, most = np.maximum(place - first, last - place), np.minimum(place - low, high - place)
        centred = np.flatnonzero((least < most + BESIDE + 0.03 * most) & (most > BESIDE)).tolist()
        rungs = (Rung(self.rungs[index], float(least[index]), float(most[index])) for index in centred)
        return sorted(rungs, key=lambda rung: rung.level)

    def stems_at(self, place: float) -> list[Line]:
        return [line for line in self.stems if abs(line.level - place) < BESIDE]

    @cached_property
    def middles(self) -> list[float]:
        """The places that rungs are centred on, the surest first."""
        first, last, low, high = self._rung_ends
        lefts, rights = (low + last) / 2, (first + high) / 2
        options = np.append((lefts + rights) / 2, [line.level for line in self.stems])
        weights = np.sqrt(last - first) / (1 + (rights - lefts) / 3)
        votes = ((options[:, None] > lefts - BESIDE / 2) & (options[:, None] < rights + BESIDE / 2)) * weights
        merits = votes.sum(axis=1) * np.where(np.arange(len(options)) < len(first), 1, 1.5)
        middles: list[float] = []
        for index in np.argsort(-merits, kind="stable")[: int((merits > 0).sum())].tolist():
            if all(abs(options[index] - other) > 2 * BESIDE for other in middles):
                middles.append(float(options[index]))
        return middles

    def dots_near(self, place: float, half: float) -> Floats:
        """Their levels."""
        places, levels = self.dots.centres.T[:: -1 if self.along else 1]
        return np.asarray(levels[abs(places - place) < half])

    def span(self, place: float, first: float, last: float, like: Line) -> tuple[float, float]:
        """Between two levels, the share that shows a stem and the share that is bare."""
        return self.lengthwise.shares(place, first, last, like)
