"""Lines that run straight from vertex to vertex."""

from collections.abc import Iterator, Sequence

import numpy as np

from exchart.core.chart import Mark, Series
from exchart.core.record import Floats, point
from exchart.core.words import Role, Word
from exchart.reader.interpret.labels import labels_of
from exchart.reader.raster.appearance import names_beside
from exchart.reader.raster.legend import Key
from exchart.reader.raster.lines.faint import retraced
from exchart.reader.raster.lines.paths import (
    BESIDE,
    STRAY,
    Inks,
    Path,
    distinct,
    doubt_at,
    follow,
    inks_of,
    unexplained,
)
from exchart.reader.raster.lines.strokes import evenly
from exchart.reader.raster.lines.tracks import ridge_of
from exchart.reader.raster.lines.vertices import on_legs
from exchart.reader.raster.lines.x_grid import CLEAR_VERTEX, Course
from exchart.reader.raster.network.channels import STRIDE
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample, widened

# The ridge's height a pixel and a half from its crest, and the share of a polyline that may be further from it.
FLANK, LOOSE = 0.72, 0.08
# The height of a faint ridge, and the mean along a path that needs no rival.
FAINT, CLEAR = 0.22, 0.36


def straight_series(
    layout: Layout,
    words: Sequence[Word],
    keys: list[Key],
    course: Course,
    knots: Floats,
    count: int,
) -> list[Series]:
    """A mark at each knot and vertex, or no series at all if such lines leave much ink unexplained."""
    beside = len(labels_of(words, Role.SERIES))
    inks = inks_of(layout, keys, count or beside * (beside > 1))
    corners = joined(joined(knots, course.columns, BESIDE), np.array([course.low, course.high]), 2 * BESIDE)
    if not (paths := best_of(layout, attempts(layout, inks, np.sort(knots), corners))):
        return []
    (names, paths), xs = needed(layout, *distinct(inks.names, paths)), paths[0].points[:, 0]
    spans = [present(path) for path in paths]
    ends = np.array([path.points[span.stop - 1] for path, span in zip(paths, spans, strict=True)])
    series = []
    for name, path, span in zip(names if keys else names_beside(words, ends), paths, spans, strict=True):
        kept = (i for i in span if i in (span[0], span[-1]) or xs[i] in knots or is_vertex(path, i))
        points = on_legs(layout, path.points)
        marks = (Mark(at=point(points[i]), doubt=doubt_at(path, i)) for i in kept)
        series.append(Series(name=name, marks=tuple(marks)))
    return series


def attempts(layout: Layout, inks: Inks, knots: Floats, corners: Floats) -> Iterator[list[Path]]:
    """The simplest first."""
    if len(knots) > 1:
        yield (plain := paths_through(layout, inks, knots))
        yield retraced(layout, inks, plain)
    if len(corners) > 1:
        yield paths_through(layout, inks, corners)


def best_of(layout: Layout, options: Iterator[list[Path]]) -> list[Path]:
    """The first whose lines are clear and account for the ink, or else those that leave least of the faint ink."""
    least, best = np.inf, []
    for paths in options:
        stray = unexplained(layout, [path.points for path in paths])
        cost = unexplained(layout, drawn(paths), FAINT) + (stray > STRAY)
        if stray < 2 * STRAY and cost < least - STRAY / 2:
            least, best = cost, paths
        if stray < STRAY and min(path.own.mean() for path in paths) > CLEAR:
            break
    return best


def needed(layout: Layout, names: list[str], paths: list[Path]) -> tuple[list[str], list[Path]]:
    """Without the faint nameless paths that add no ink: a line looks different over a bar and beside it."""
    for index in np.argsort([path.own.mean() for path in paths])[:-1]:
        if not names[index] and paths[index].own.mean() < CLEAR:
            others = paths[:index] + paths[index + 1 :]
            if unexplained(layout, [one.points for one in others]) < unexplained(layout, drawn(paths)) + STRAY:
                return needed(layout, names[:index] + names[index + 1 :], others)
    return names, paths


def drawn(paths: list[Path]) -> list[Floats]:
    return [path.points[span.start : span.stop] for path in paths if (span := present(path))]


def is_tight(layout: Layout, lines: Sequence[Floats]) -> bool:
    """Whether these polylines keep to the crest of the ridge, and leave none of it out."""
    ridge, dense = ridge_of(layout), np.vstack([evenly(line, STRIDE) for line in lines])
    # Between dashes the ridge is low, on its crest too.
    heights, crests = sample(ridge, dense), sample(widened(ridge, 3), dense)
    loose = np.where(crests > FLANK, heights < FLANK, heights < 0.5 * crests)
    return bool(loose.mean() < LOOSE and unexplained(layout, list(lines)) < STRAY / 3)


def paths_through(layout: Layout, inks: Inks, xs: Floats) -> list[Path]:
    top, bottom = (np.column_stack([xs, np.full(len(xs), y)]) for y in (layout.plot[1] - 6, layout.plot[3] + 6))
    return follow(layout, inks, top, bottom)


def joined(first: Floats, second: Floats, apart: float) -> Floats:
    """All of the first places, and those of the second that are not close to one."""
    return np.sort([*first, *second[(abs(second[:, None] - first) > apart).all(axis=1)]])


def present(path: Path) -> range:
    """A series need not span the plot. It runs as far as its own ink and vertices, and a short way under other ink."""
    if path.own.max() < 0.12:
        return range(0)
    own = np.flatnonzero(path.own > 0.4 * path.own.max())
    first, last, xs = own[0], own[-1] + 1, path.points[:, 0]
    reach = 0.22 * np.ptp(xs)
    faint = (path.own > 0.6 * path.inked) & (path.own > 0.08) & (np.minimum(path.marked[:-1], path.marked[1:]) > 0.3)
    while first > 0 and (faint[first - 1] or (path.inked[first - 1] > 0.18 and xs[own[0]] - xs[first] < reach)):
        first -= 1
    while last < len(path.own) and (faint[last] or (path.inked[last] > 0.18 and xs[last] - xs[own[-1] + 1] < reach)):
        last += 1
    return range(first, last + 1)


def is_vertex(path: Path, index: int) -> bool:
    """A clear marker or corner, or a point that lies more than a pixel off the line between its neighbours."""
    (x, y), (dx, dy) = path.points[[index, index + 1]] - path.points[index - 1]
    return bool(path.marked[index] > CLEAR_VERTEX or abs(x * dy - y * dx) > np.hypot(dx, dy))
