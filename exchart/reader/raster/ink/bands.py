"""The shaded bands round lines."""

from collections.abc import Sequence

import cv2
import numpy as np

from exchart.core.record import Floats
from exchart.core.styles import Style
from exchart.reader.raster.lines.strokes import normals_of
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample
from exchart.reader.raster.shapes import DATA, ink_at, line, measured
from exchart.reader.raster.tracing import Tracing
from exchart.reader.scene import Shape

# Levels of 255 by which a band differs from the ground.
FAINTEST = 9
# Pixels from a line at which its band shows, and between the columns in which that is measured.
ASIDE, STEP = 4, 2
# The share of a line along which its band shows at both sides. A shaded period, other series and the fringes of a JPEG
# show along less.
LEAST_SHOWN = 0.55


def with_bands(layout: Layout, tracing: Tracing) -> tuple[Tracing, list[Shape]]:
    """Without the nameless lines that are only the edges of bands, and the bands in the colours of their lines."""
    if tracing.kind != "line":
        return tracing, []
    lines = [np.reshape([mark.at for mark in series.marks], (-1, 2)) for series in tracing.series]
    bands = bands_of(layout, lines)
    kept = (
        series
        for index, series in enumerate(tracing.series)
        if series.name or index in bands or not any(_is_edge(lines[index], band) for band in bands.values())
    )
    shapes = [
        line(np.vstack([band[:, :2], band[::-1, ::2]]), Style(fill=ink_at(layout, lines[index])), DATA, closed=True)
        for index, band in bands.items()
    ]
    return tracing.but(series=tuple(kept)), measured(layout, shapes)


def _is_edge(points: Floats, band: Floats) -> bool:
    """Whether a line keeps to the band, or to its edges."""
    x, y = points.T
    top, bottom = (np.interp(x, band[:, 0], band[:, side]) for side in (1, 2))
    return bool(len(x) and ((y > top - ASIDE) & (y < bottom + ASIDE)).mean() > 0.9)


def bands_of(layout: Layout, lines: Sequence[Floats]) -> dict[int, Floats]:
    """For each line that has one, by its index: rows of x, top and bottom."""
    courses = {i: _sampled(line) for i, line in enumerate(lines) if len(line) > 1 and np.ptp(line[:, 0]) > 8 * STEP}
    if not any(_is_shaded(layout.picture, layout.ground, course).mean() > LEAST_SHOWN for course in courses.values()):
        return {}
    # Without lines and gridlines.
    fills = np.asarray(cv2.medianBlur(layout.picture, 5), np.uint8)
    tints = {}
    for index, course in courses.items():
        if (shaded := _is_shaded(fills, layout.ground, course)).mean() > LEAST_SHOWN and not _is_blur(layout, course):
            beside = _density(sample(fills, _beside(course)[shaded], stride=1), layout.ground).reshape(-1, 3)
            # Where bands overlap they are darker.
            tints[index] = np.median(beside[beside.sum(axis=1) <= np.median(beside.sum(axis=1))], axis=0)
    bands = {index: _band(layout, fills, courses[index], tints, index) for index in tints}
    return {index: band for index, band in bands.items() if band is not None}


def _is_blur(layout: Layout, course: Floats) -> bool:
    """A thick line in a coarse picture fades into the ground. A band is as strong further out, somewhere at least."""
    steps = np.outer([0, 0.5, 1.25, 1.75], [-ASIDE, ASIDE])
    across = course[:, None, None] + normals_of(course)[:, None, None] * steps[..., None]
    core, flank, near, far = abs(sample(layout.picture, across, stride=1) - layout.ground).max(axis=3).min(axis=2).T
    even = (far > FAINTEST) & (far > 0.75 * near)
    return bool(np.median(flank) > 0.45 * np.median(core) and even.mean() < 0.1)


def _sampled(line: Floats) -> Floats:
    line = line[np.argsort(line[:, 0], kind="stable")]
    xs = np.linspace(line[0, 0], line[-1, 0], 2 + int(np.ptp(line[:, 0]) / STEP))
    return np.column_stack([xs, np.interp(xs, *line.T)])


def _beside(course: Floats) -> Floats:
    return course[:, None] + normals_of(course)[:, None] * np.array([[-ASIDE], [ASIDE]])


def _is_shaded(picture: np.ndarray, ground: Floats, course: Floats) -> np.ndarray:
    over, under = sample(picture, _beside(course), stride=1).swapaxes(0, 1)
    contrast = np.minimum(abs(over - ground).max(axis=1), abs(under - ground).max(axis=1))
    return np.asarray((contrast > FAINTEST) & (abs(over - under).max(axis=1) < 0.5 * contrast) & (contrast < 215))


def _density(colours: Floats, ground: Floats) -> Floats:
    """Translucent fills add up in this."""
    return np.asarray(abs(np.log((colours + 40) / (ground + 40))))


def _band(layout: Layout, fills: np.ndarray, course: Floats, tints: dict[int, Floats], index: int) -> Floats | None:
    own = tints[index]
    others = [one for one in tints.values() if one @ own < 0.97 * np.linalg.norm(one) * np.linalg.norm(own)][:2]
    ys = np.arange(layout.plot[1], layout.plot[3]) + 0.5
    inner = course[:, 0].clip(course[0, 0] + 1.5, course[-1, 0] - 1.5)
    columns = _density(sample(fills, np.dstack(np.meshgrid(inner, ys, indexing="ij")), stride=1), layout.ground)
    amounts = (columns @ np.linalg.pinv(np.array([own, *others]), rcond=0.05)[:, 0]).clip(0, 1)
    beyond = ys - course[:, 1:]
    reaches = []
    for way in (-1, 1):
        # The band ends at the first bare paper beyond its line, which has a share of the last pixels before that.
        stop = np.where((way * beyond > 1.5) & (amounts < 0.3), way * beyond, np.inf).min(axis=1)
        last = (way * beyond > stop[:, None] - 2.5) & (way * beyond < stop[:, None] + 1.5) & (way * beyond > 0)
        rim = abs(ys[0 if way < 0 else -1] - course[:, 1])
        reaches.append(np.where(np.isfinite(stop), (stop - 2.5).clip(0) + (amounts * last).sum(axis=1), rim))
    over, under = np.median(reaches, axis=1)
    # A shaded period runs to the plot's edges, and an area has no fill over its line.
    if max(over, under) > 5 * min(over, under) or over + under > 0.8 * len(ys):
        return None
    return np.column_stack([course[:, 0], course[:, 1] - reaches[0], course[:, 1] + reaches[1]])
