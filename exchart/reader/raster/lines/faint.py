"""Straight lines that show only in places: a vertex may lie between two dashes, or be lost in a bar's hatch.

Such a line has nothing to offer at that knot, so every level is tried there, and its legs decide.
"""

import numpy as np

from exchart.core.record import Floats
from exchart.reader.polylines import distances
from exchart.reader.raster.lines.paths import BESIDE, Inks, Path, covered_by
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import peaks, sample, widened

# The share of its legs that a line inks, from which it needs no second search.
SOLID = 0.6
# What ink is worth once another line has it, and what blank paper costs, where a line's own full ink is worth 1.
TAKEN, BLANK = 0.2, 0.15
# A clear vertex is worth so many pixels of ink.
VERTEX_WORTH = 12
# The search takes time for each knot, and with more of them the legs are too short to have a direction.
MOST_STATIONS, SAMPLES = 60, 20


def retraced(layout: Layout, inks: Inks, paths: list[Path]) -> list[Path]:
    """The clearest line first, and then each of the others on the ink that is left."""
    xs = paths[0].points[:, 0]
    if len(xs) > MOST_STATIONS:
        return paths
    ridge, found = layout.heat[Heat.LINE], dict[int, Path]()
    # The root brings out a faint crest. The flank of another line must not pass for one.
    line = np.sqrt(ridge) * ridge / (widened(ridge, 3) + 1e-3)
    for index in np.argsort([-path.own.mean() for path in paths]).tolist():
        if paths[index].own.mean() > SOLID:
            found[index] = paths[index]
            continue
        taken = covered_by([path.points for path in found.values()], line.shape)
        worth = np.where(taken, TAKEN, 0.7 + 0.3 * inks.shares[index]).astype(np.float32)
        points = on_vertices(layout, best_levels(layout, line * worth, layout.heat[Heat.POINT] * worth, xs))
        legs = np.linspace(points[:-1], points[1:], SAMPLES)
        own, inked = (sample(ink, legs).mean(axis=0) for ink in (line * worth, ridge))
        found[index] = Path(points, own, inked, sample(layout.heat[Heat.POINT], points))
    return [found[index] for index in range(len(paths))]


def best_levels(layout: Layout, ink: Floats, vertices: Floats, xs: Floats) -> Floats:
    """The polyline through these x pixels that runs along most ink, by Viterbi's algorithm."""
    ys, shares = np.arange(layout.plot[1] - BESIDE, layout.plot[3] + BESIDE, STRIDE), np.linspace(0.03, 0.97, SAMPLES)
    levels = np.arange(len(ys), dtype=np.float32)
    rows = np.round(np.multiply.outer(1 - shares, levels)[:, :, None] + np.multiply.outer(shares, levels)[:, None])
    rows = (rows + len(ys) * np.arange(SAMPLES)[:, None, None]).astype(np.int32)
    marked = VERTEX_WORTH * sample(vertices, np.dstack(np.meshgrid(xs, ys, indexing="ij")))
    totals, choices = marked[0], []
    for left, right, gains in zip(xs, xs[1:], marked[1:], strict=False):
        columns = sample(ink, np.dstack(np.meshgrid(left + shares * (right - left), ys, indexing="ij")))
        lengths = np.hypot(right - left, ys[:, None] - ys)
        options = totals[:, None] + lengths * (columns.take(rows).mean(axis=0) - BLANK)
        choices.append(options.argmax(axis=0))
        totals = options.max(axis=0) + gains
    route = [int(totals.argmax())]
    for choice in reversed(choices):
        route.append(choice[route[-1]])
    return np.column_stack([xs, ys[route[::-1]]])


def on_vertices(layout: Layout, points: Floats) -> Floats:
    vertices, _ = peaks(layout.heat[Heat.POINT], 0.3)
    if not len(vertices):
        return points
    apart = distances(points, vertices)
    ys = np.where(apart.min(axis=1) < BESIDE, vertices[apart.argmin(axis=1), 1], points[:, 1])
    return np.column_stack([points[:, 0], ys])
