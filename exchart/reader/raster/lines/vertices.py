"""A vertex is where its legs meet, and those can be measured along their whole length on the full-size picture."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from exchart.core.record import Floats
from exchart.reader.polylines import distances
from exchart.reader.raster.lines.strokes import ACROSS, evenly, offsets
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample

SAMPLES = 24
# Pixels by which these are usually off: a vertex's x, its y, and a leg as its stroke and its ridge give it.
X_MISS, Y_MISS, LEG_MISS, RIDGE_MISS = 0.3, 0.4, 0.1, 0.15
# Pixels: the room left for a marker, and how far a straight leg's middle wavers.
MARKER, WAVER = 6, 0.22


def on_legs(layout: Layout, points: Floats) -> Floats:
    """The y of each vertex, moved to suit those of its legs that are clear and straight."""
    weights = np.tile(np.diag([X_MISS**-2, Y_MISS**-2]), (len(points), 1, 1))
    pulls = np.zeros((len(points), 2))
    for index, normal, shifts in measured_legs(points, partial(offsets, layout)):
        weights[index : index + 2] += np.outer(normal, normal) / LEG_MISS**2
        pulls[index : index + 2] += np.outer(shifts, normal) / LEG_MISS**2
    return np.asarray(points + np.linalg.solve(weights, pulls[..., None])[..., 0] * [0, 1])


def on_sides(layout: Layout, corners: Floats, centre: Floats, others: Sequence[Floats]) -> Floats:
    """The corners of a radar's polygon, each moved along its spoke to suit its sides where `others` leave them clear.

    A side parts two fills, so the network's ridge is measured, and not the stroke.
    """
    crossing = np.vstack([np.empty((0, 2)), *(evenly(np.vstack([one, one[:1]]), 2) for one in others)])

    def to_crest(points: Floats, normals: Floats) -> Floats:
        ridge = sample(layout.heat[Heat.LINE], points[:, None] + normals[:, None] * ACROSS[:, None]) ** 3
        clear = (distances(points, crossing).min(axis=1, initial=np.inf) > MARKER) & (ridge.max(axis=1) > 0.1)
        return np.where(clear, ridge @ ACROSS / (ridge.sum(axis=1) + 1e-9), np.nan)

    ways = (corners - centre) / (np.linalg.norm(corners - centre, axis=1, keepdims=True) + 1e-9)
    weights, pulls = np.full(len(corners), Y_MISS**-2), np.zeros(len(corners))
    for index, normal, shifts in measured_legs(np.vstack([corners, corners[:1]]), to_crest):
        ends = [index, (index + 1) % len(corners)]
        weights[ends] += (ways[ends] @ normal / RIDGE_MISS) ** 2
        pulls[ends] += ways[ends] @ normal * shifts / RIDGE_MISS**2
    return np.asarray(corners + ways * (pulls / weights)[:, None])


def measured_legs(points: Floats, measure: Callable[[Floats, Floats], Floats]) -> Iterator[tuple[int, Floats, Floats]]:
    """Each leg that is clear and straight: its index, its normal, and how far along that its two ends really lie."""
    for index, leg in enumerate(np.diff(points, axis=0)):
        if (length := float(np.linalg.norm(leg))) < 3 * MARKER:
            continue
        shares, normal = np.linspace(MARKER / length, 1 - MARKER / length, SAMPLES), leg[::-1] * [-1, 1] / length
        shifts = measure(points[index] + shares[:, None] * leg, np.tile(normal, (SAMPLES, 1)))
        seen = np.isfinite(shifts)
        if seen.sum() < SAMPLES / 3 or np.ptp(shares[seen]) < 0.5 * np.ptp(shares):
            continue
        for _ in range(2):
            fit = np.polyfit(shares[seen], shifts[seen], 1)
            misses = abs(np.polyval(fit, shares) - shifts)
            waver, seen = np.nanpercentile(misses, 75), misses <= np.maximum(np.nanpercentile(misses, 80), WAVER)
        if waver < WAVER:
            yield index, normal, np.polyval(fit, [0, 1])
