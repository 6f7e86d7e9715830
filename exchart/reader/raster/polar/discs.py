"""The disc of a pie or a donut."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from exchart.core.record import Floats, heading
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.polylines import distances
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample

RAYS = heading(np.linspace(0, math.tau, 240, endpoint=False))


@dataclass(frozen=True)
class Disc:
    centre: Floats
    radius: float
    hole: float
    # The share of the rim that lies on this circle.
    roundness: float

    def ring(self, angles: Floats, inner: float, outer: float, count: int = 12) -> Floats:
        """Angles x radii x 2 pixels, between two shares of the way from the hole to the rim."""
        radii = self.hole + (self.radius - self.hole) * np.linspace(inner, outer, count)
        return np.asarray(self.centre + heading(angles)[..., None, :] * radii[:, None])


def find_disc(layout: Layout) -> Disc:
    solid = np.maximum(layout.heat[Heat.BODY], layout.heat[Heat.EDGE])
    if given := layout.frame and layout.frame.polar:
        return Disc(np.array(given.centre), given.radius, hole_of(solid, np.array(given.centre), given.radius), 1)
    closed = cv2.morphologyEx((solid > 0.5).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8))
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(closed)
    if count < 2 or boxes[1:, 4].max() < 100:
        raise UnreadableError("no wedges were found")
    cells = np.argwhere(labels == 1 + boxes[1:, 4].argmax())[:, ::-1].astype(np.float32)
    middle, reach = cv2.minEnclosingCircle(cells)
    centre, radius = (np.array(middle) + 0.5) * STRIDE, reach * STRIDE
    steps = np.arange(0, radius + 8)
    profiles = sample(layout.heat[Heat.BODY], centre + RAYS[:, None] * steps[:, None])
    hit = (profiles > 0.5).sum(axis=1) > 5
    last = (len(steps) - 1 - (profiles[hit, ::-1] > 0.5).argmax(axis=1)).clip(max=len(steps) - 2)
    inside, outside = (profiles[hit][np.arange(len(last)), last + i] for i in (0, 1))
    rim = centre + RAYS[hit] * (last + ((inside - 0.5) / np.maximum(inside - outside, 1e-3)).clip(0, 1))[:, None]
    if len(rim) < 30:
        raise UnreadableError("no wedges were found")
    # Of the circles through three points of the rim, the one with most of it; wedges that are pulled out are not.
    trios = [
        (np.array([0, gap, 2 * gap]) + start) % len(rim)
        for start in range(0, len(rim), 8)
        for gap in (len(rim) // 3, len(rim) // 6)
    ]
    centre, radius = max(
        (circle(rim[trio]) for trio in trios), key=lambda c: (abs(distances(rim, c[0]) - c[1]) < 1.2).sum()
    )
    on_circle = abs(distances(rim, centre)[:, 0] - radius) < 1.5
    centre, radius = circle(rim[on_circle])
    if not 0.3 < radius / (reach * STRIDE) < 1.5:
        raise UnreadableError("no round pie was found")
    return Disc(centre, radius, hole_of(solid, centre, radius), float(on_circle.mean()))


def hole_of(solid: Floats, centre: Floats, radius: float) -> float:
    filled = sample(solid, centre + RAYS[:, None] * np.arange(0, radius)[:, None]).mean(axis=0) > 0.5
    return float(filled.argmax())


def circle(points: Floats) -> tuple[Floats, float]:
    *centre, rest = np.linalg.lstsq(np.column_stack([2 * points, np.ones(len(points))]), np.square(points).sum(axis=1))[
        0
    ]
    return np.array(centre), math.sqrt(max(rest + np.dot(centre, centre), 1))
