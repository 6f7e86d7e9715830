"""A vertex is where its legs meet, and those can be measured along their whole length on the full-size picture."""

import numpy as np

from exchart.core.record import Floats
from exchart.reader.layout import Layout
from exchart.reader.tracers.strokes import offsets

SAMPLES = 24
# Pixels by which these are usually off: a vertex's x, its y, and a measured leg.
X_MISS, Y_MISS, LEG_MISS = 0.3, 0.4, 0.1
# Pixels: the room left for a marker, and how far a straight leg's middle wavers.
MARKER, WAVER = 6, 0.22


def on_legs(layout: Layout, points: Floats) -> Floats:
    """The y of each vertex, moved to suit those of its legs that are clear and straight."""
    weights = np.tile(np.diag([X_MISS**-2, Y_MISS**-2]), (len(points), 1, 1))
    pulls = np.zeros((len(points), 2))
    for index, leg in enumerate(np.diff(points, axis=0)):
        if (length := float(np.linalg.norm(leg))) < 3 * MARKER:
            continue
        shares, normal = np.linspace(MARKER / length, 1 - MARKER / length, SAMPLES), leg[::-1] * [-1, 1] / length
        shifts = offsets(layout, points[index] + shares[:, None] * leg, np.tile(normal, (SAMPLES, 1)))
        seen = np.isfinite(shifts)
        if seen.sum() < SAMPLES / 3 or np.ptp(shares[seen]) < 0.5 * np.ptp(shares):
            continue
        for _ in range(2):
            fit = np.polyfit(shares[seen], shifts[seen], 1)
            misses = abs(np.polyval(fit, shares) - shifts)
            waver, seen = np.nanpercentile(misses, 75), misses <= max(np.nanpercentile(misses, 80), WAVER)
        for end in (0, 1) if waver < WAVER else ():
            weights[index + end] += np.outer(normal, normal) / LEG_MISS**2
            pulls[index + end] += normal * np.polyval(fit, end) / LEG_MISS**2
    return np.asarray(points + np.linalg.solve(weights, pulls[..., None])[..., 0] * [0, 1])
