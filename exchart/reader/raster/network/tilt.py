"""How far a scanned or photographed chart is turned."""

import math

import cv2
import numpy as np

from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import peaks

MOST_TILT = math.radians(8)
# Less than this moves a value by under half a pixel.
LEAST_TILT = math.radians(0.08)


def tilt_of(layout: Layout) -> float:
    """Radians clockwise. The rows of ticks say whether to look, and the long straight edges say how far."""
    leans = []
    for heat, along, sign in ((Heat.X_TICK, 0, 1), (Heat.Y_TICK, 1, -1)):
        ticks, _ = peaks(layout.heat[heat], 0.3)
        steps = (ticks[:40, None] - ticks[None, :40]).reshape(-1, 2)
        steps = steps[steps[:, along] > 60]
        leans += list(sign * np.arctan2(steps[:, 1 - along], steps[:, along]))
    if layout.kind in ("pie", "radar") or not leans or not LEAST_TILT < abs(rough := np.median(leans)) < MOST_TILT:
        return 0
    height, width = layout.picture.shape[:2]
    grey = cv2.cvtColor(layout.picture, cv2.COLOR_RGB2GRAY).astype(np.float32)
    edges = []
    for axis in (0, 1):
        slope = np.diff(grey, axis=axis)
        ys, xs = np.nonzero(abs(slope) > 6)
        edges.append((ys, -xs, slope[ys, xs]) if axis == 0 else (xs, ys, slope[ys, xs]))

    def sharpness(tilt: float) -> float:
        """Edges that line up add up."""
        total = 0.0
        for across, along, slope in edges:
            place = across + along * math.tan(tilt) + width + height
            whole, part = place.astype(int), place % 1
            size = 3 * (width + height)
            sums = np.bincount(whole, slope * (1 - part), size) + np.bincount(whole + 1, slope * part, size)
            total += float(np.square(np.convolve(sums, [1, 2, 1])).sum())
        return total

    tilt = max([0, *(rough + np.radians(np.arange(-0.75, 0.8, 0.125)))], key=sharpness)
    tilt = tilt and max(tilt + np.radians(np.arange(-0.08, 0.09, 0.02)), key=sharpness)
    return float(tilt) if abs(tilt) > LEAST_TILT else 0
