"""Following one colour round a centre: a radar's outline, a polar curve, or a pie's wedge."""

import math
from itertools import groupby

import numpy as np

from exchart.core.axes import Polar
from exchart.core.record import Floats, Pixels, Point, point

# Levels of 255: between its channels, from which ink is told from the grey web, and within which two colours are one.
_TINTED, _SAME = 35, 45
# Of the radius: ink that runs further than this along a ray is a fill, whose value is at its outer edge.
_THICKEST = 0.08
_STEPS_ROUND = 1440


class Rays:
    """Places are in the chart's pixels, `shrink` to each of the image's."""

    def __init__(self, image: Pixels, shrink: float, polar: Polar) -> None:
        self._image, self._shrink, self._centre, self._radius = image, shrink, np.array(polar.centre), polar.radius

    def tint_at(self, at: Point, reach: float) -> Floats | None:
        """The strongest colour within reach; None where all is grey."""
        steps = np.linspace(-reach, reach, 15)
        colours = self._colours(np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2) + at)
        strongest = colours[np.ptp(colours, axis=1).argmax()]
        return strongest if np.ptp(strongest) > _TINTED else None

    def crossing(self, towards: Point, colour: Floats) -> Point | None:
        """Where the ray leaves this colour for the last time. The middle of a line counts, and the edge of a fill."""
        way = (towards - self._centre) / max(math.dist(towards, self._centre), 1e-9)
        radii = np.arange(0, 1.05 * self._radius, self._shrink / 2)
        # A spoke may be drawn over the ink, which then shows only beside it.
        beside = np.outer((-1.5, 0, 1.5), (-way[1], way[0])) * self._shrink
        spots = self._centre + radii[:, None, None] * way + beside
        rays = abs(self._colours(spots) - colour).max(axis=2) < _SAME
        inked = rays[:, 1] if rays[:, 1].any() else rays.any(axis=1)
        if not (runs := [list(run) for found, run in groupby(range(len(radii)), inked.__getitem__) if found]):
            return None
        inner, outer = radii[runs[-1][0]], radii[runs[-1][-1]]
        return point(self._centre + way * (outer if outer - inner > _THICKEST * self._radius else (inner + outer) / 2))

    def wedge_at(self, at: Point) -> list[Point]:
        """The ends on the rim of the two edges between which the pie has this pixel's colour."""
        steps = np.linspace(-0.03, 0.03, 9) * self._radius
        colour = np.median(self._colours(np.dstack(np.meshgrid(steps, steps)) + at), axis=(0, 1))
        turns = math.atan2(*(at - self._centre)[::-1]) + np.arange(_STEPS_ROUND) * math.tau / _STEPS_ROUND
        rim = self._radius * np.column_stack([np.cos(turns), np.sin(turns)])
        # A label may cover some of these rings.
        rings = self._colours(self._centre + np.linspace(0.7, 0.95, 8)[:, None, None] * rim)
        others = np.flatnonzero((abs(rings - colour).max(axis=2) < _SAME / 2).mean(axis=0) < 0.3)
        return [point(self._centre + rim[index]) for index in others[[-1, 0]]] if len(others) and others[0] else []

    def _colours(self, spots: Floats) -> Floats:
        columns, rows = (
            (spots[..., i] / self._shrink).astype(int).clip(0, self._image.shape[1 - i] - 1) for i in (0, 1)
        )
        return np.asarray(self._image[rows, columns], float)
