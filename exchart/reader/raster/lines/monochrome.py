"""Straight lines that look much the same, as in black and white: taken one at a time until no ink is left."""

from dataclasses import astuple
from itertools import combinations

import cv2
import numpy as np

from exchart.core.record import Floats, Indices
from exchart.reader.raster.appearance import unlikeness
from exchart.reader.raster.lines.crossings import look_of
from exchart.reader.raster.lines.names import Curve
from exchart.reader.raster.lines.paths import BESIDE, Inks, Path
from exchart.reader.raster.lines.straight import paths_through, present
from exchart.reader.raster.lines.strokes import evenly
from exchart.reader.raster.lines.tracks import MOST_TRACKS, SHORTEST, commonest, ridge_of
from exchart.reader.raster.lines.vertices import on_legs
from exchart.reader.raster.network.channels import SAME_SERIES, STRIDE
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import runs_of


def straight_curves(layout: Layout, knots: Floats) -> list[Curve]:
    ridge, paths = ridge_of(layout), list[Path]()
    free = ridge > 0.1
    while len(paths) < MOST_TRACKS and (left := free & (ridge > 0.6)).sum() > 3 * SHORTEST:
        alike = np.zeros_like(ridge)
        apart = unlikeness(layout.appearance[free], commonest(layout.appearance[left]))[:, 0]
        alike[free] = 0.6 + 0.4 * np.exp(-apart / (2 * SAME_SERIES))
        (path,) = paths_through(layout, Inks([""], alike[None]), np.sort(knots))
        if path.own.max() < 0.4:
            break
        paths.append(path)
        cells = cells_along(path.points[present(path)]).astype(np.int32)
        free &= cv2.polylines(np.zeros(ridge.shape, np.uint8), [cells], False, 1, thickness=4) == 0
    for i, j in combinations(range(len(paths)), 2):
        for start, stop in runs_of(abs(paths[i].points - paths[j].points)[:, 1] < 2 * BESIDE):
            if start > 0 and stop < len(knots):
                paths[i], paths[j] = parted(layout, paths[i], paths[j], start, stop - 1)
    lines = [path.points[span] for path in paths if (span := present(path))]
    return [Curve(on_legs(layout, line), look_of(layout, cells_along(line))) for line in lines]


def parted(layout: Layout, first: Path, second: Path, meet: int, part: int) -> tuple[Path, Path]:
    """Two paths that run together between these knots, each going on along the leg that is drawn as it came."""
    if min(path.inked[leg] for path in (first, second) for leg in (meet - 1, part)) < 0.4:
        return first, second
    before, after = (
        np.array([look_of(layout, cells_along(path.points[leg : leg + 2])) for path in (first, second)])
        for leg in (meet - 1, part)
    )
    apart = unlikeness(before, after)
    if apart[0, 1] + apart[1, 0] >= apart.trace():
        return first, second

    def spliced(head: Path, tail: Path) -> Path:
        cuts = (part + 1, part, part, part + 1)
        return Path(
            *(np.concatenate([a[:cut], b[cut:]]) for a, b, cut in zip(astuple(head), astuple(tail), cuts, strict=True))
        )

    return spliced(first, second), spliced(second, first)


def cells_along(line: Floats) -> Indices:
    cells = (evenly(line, 1) // STRIDE).astype(int)
    return np.asarray(cells[np.append(True, np.diff(cells, axis=0).any(axis=1))])
