"""A line with markers has a value only where it has a marker."""

import numpy as np

from exchart.core.chart import Series
from exchart.core.record import Floats
from exchart.reader.raster.lines.strokes import normals_of
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample, widened

# Pixels out to each side of a line, and along it from a vertex.
OUT, ALONG = np.linspace(-7, 7, 29), np.array([-1.5, 0, 1.5])
# How far a point may lie off the chord between its neighbours: in pixels, and as a share of it if the line is smoothed.
STRAIGHT, BOW = 1.0, 0.04
# How much broader than its line a marker is, at least.
BULGE = 1.35
# The height of the network's peak on a marker that it sees.
SEEN = 0.4


def with_gaps(layout: Layout, series: Series, asked: bool) -> Series:
    """Without the places that the line only passes. Where they are `asked` for, they stay, with a doubt."""
    points = np.array([mark.at for mark in series.marks])
    if len(points) < 4:
        return series
    off = abs(((points[1:-1] - points[:-2]) * normals_of(points, 1)[1:-1]).sum(axis=1))
    straight = np.pad(off < STRAIGHT + BOW * np.linalg.norm(points[2:] - points[:-2], axis=1), 1)
    if not straight.any() or np.median(np.diff(points[:, 0])) < np.ptp(OUT):
        return series
    bulges = bulges_of(layout, points)
    telling = bulges[np.isfinite(bulges)]
    usual = float(np.median(telling)) if len(telling) > 2 else 1
    bare = straight & (bulges > 0.5) & (bulges < min(BULGE, 1 + 0.3 * (usual - 1))) & (usual > BULGE + 0.25)
    # A thin rim or a small triangle hardly bulges.
    bare &= sample(widened(layout.heat[Heat.MARKER], 3), points) < SEEN
    if bare.mean() > 0.45:
        # Markers at every so many points only decorate a line.
        return series
    marks = (
        mark.but(doubt="the line has no marker here") if gap else mark
        for mark, gap in zip(series.marks, bare, strict=True)
        if asked or not gap
    )
    return series.but(marks=tuple(marks))


def bulges_of(layout: Layout, points: Floats) -> Floats:
    """How many times broader a polyline is at each of its points than along its legs."""
    legs = np.diff(points, axis=0)
    across = legs[:, ::-1] * [-1, 1] / (np.linalg.norm(legs, axis=1, keepdims=True) + 1e-9)
    middles = [points[:-1] + share * legs for share in (0.35, 0.5, 0.65)]
    # The line may have a fill on one side.
    grounds = np.array([np.median(layout.colours(middles[1] + out * across), axis=0) for out in OUT[[0, -1]]])
    plain = np.median([breadths(layout, middle, across, grounds) for middle in middles], axis=0)
    # Across a bend a line is broader than across a leg, and across a sharp one there is no telling.
    halfway = (np.vstack([across[:1], across]) + np.vstack([across, across[-1:]])) / 2
    cosines = np.linalg.norm(halfway, axis=1)
    own = breadths(layout, points, halfway / (cosines[:, None] + 1e-9), grounds) * cosines
    return np.where(cosines > 0.75, own / max(float(np.percentile(plain, 60)), 0.05), np.nan)


def breadths(layout: Layout, points: Floats, normals: Floats, grounds: Floats) -> Floats:
    """The ink across the line at each point, in pixels of full contrast."""
    spots = points[:, None, None] + normals[:, None, None] * OUT[:, None]
    colours = layout.colours(spots + (normals[:, ::-1] * [1, -1])[:, None, None] * ALONG[:, None, None])
    ink = np.minimum(*(np.linalg.norm(colours - ground, axis=3) for ground in grounds))
    return np.asarray(ink.sum(axis=2).max(axis=1) * (OUT[1] - OUT[0]) / 255)
