"""Lines over categories, and curves over a continuous x."""

from collections.abc import Sequence

import numpy as np

from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, point
from exchart.core.words import Role, Word
from exchart.reader.calibrate import calibrate
from exchart.reader.categories import given_slots
from exchart.reader.labels import labels_of
from exchart.reader.layout import Layout, UnreadableError
from exchart.reader.legend import legend_of
from exchart.reader.rulings import straight_ruling
from exchart.reader.series import names_beside
from exchart.reader.tracers.frames import PRECISION, value_axis
from exchart.reader.tracers.paths import (
    BESIDE,
    STRAY,
    Inks,
    Path,
    distinct,
    doubt_at,
    follow,
    inks_of,
    stray_ink,
    unexplained,
)
from exchart.reader.tracers.stations import CLEAR_VERTEX, Course, asked_stations, course_of, slots_of
from exchart.reader.wanted import Wanted

# Pixels between the samples of a curve that has no clear vertices.
CURVE_STEP = 4


def trace_lines(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Chart:
    keys, (left, top, _, bottom) = legend_of(layout, words), layout.plot
    course = course_of(layout, keys)
    y, calibration = value_axis(straight_ruling(layout, words, 1, wrapped=False), words, (left, bottom), (left, top))
    ruling = straight_ruling(layout, words, 0, wrapped=True)
    scale = calibrate(ruling)
    if slots := given_slots(ruling, layout.frame) or slots_of(ruling, scale.axis, course, wanted):
        x, stations, doubts = slots.axis(ruling), slots.places, calibration.doubts
    elif scale.axis:
        x, stations, doubts = scale.axis, asked_stations(scale.axis, course, wanted), calibration.doubts + scale.doubts
    else:
        raise UnreadableError(scale.doubts[0])
    beside = len(labels_of(words, Role.SERIES))
    inks = inks_of(layout, keys, len(wanted.series) or beside * (beside > 1))
    paths, straight = paths_through(layout, inks, stations, course)
    if scale.axis and not wanted.template and len(paths[0].points) > len(stations) and not course.marks(stations):
        # The line bends between the stations, and no markers say that it is only smoothed.
        slots, x, stations, doubts = None, scale.axis, np.empty(0), calibration.doubts + scale.doubts
    names, paths = distinct(inks.names, paths)
    spans = [present(path) for path in paths]
    ends = np.array([path.points[span.stop - 1] for path, span in zip(paths, spans, strict=True)])
    series = []
    for name, path, span in zip(names if keys else names_beside(words, ends), paths, spans, strict=True):
        if len(stations):
            kept = {int(abs(path.points[:, 0] - place).argmin()): slot for slot, place in enumerate(stations)}
        else:
            kept = {i: 0 for i in span if not straight or i in (span[0], span[-1]) or is_vertex(path, i)}
        marks = (
            Mark(
                at=point(path.points[i]),
                category=slot if slots else None,
                uncertainty=PRECISION + calibration.miss,
                doubt=doubt_at(path, i),
            )
            for i, slot in kept.items()
            if i in span
        )
        series.append(Series(name=name, marks=tuple(marks)))
    doubts += stray_ink(layout, [path.points[span] for path, span in zip(paths, spans, strict=True)])
    if slots and not wanted.template and course.share_on(slots.places) < 0.7:
        doubts += ("the lines seem to have points between the categories, which the table leaves out",)
    return Chart(kind="line", x=x, y=y, categories=slots.names if slots else (), series=tuple(series), reasons=doubts)


def paths_through(layout: Layout, inks: Inks, stations: Floats, course: Course) -> tuple[list[Path], bool]:
    """The paths, and whether they are straight between stations and vertices."""
    top, bottom = layout.plot[1] - 6, layout.plot[3] + 6

    def through(xs: Floats) -> list[Path]:
        return follow(
            layout, inks, np.column_stack([xs, np.full(len(xs), top)]), np.column_stack([xs, np.full(len(xs), bottom)])
        )

    corners = joined(joined(stations, course.columns, BESIDE), np.array([course.low, course.high]), 2 * BESIDE)
    for xs in (np.sort(stations), corners):
        paths = through(xs) if len(xs) > 1 else []
        if paths and unexplained(layout, [path.points for path in paths]) < STRAY:
            return paths, True
    samples = np.linspace(course.low, course.high, 2 + int((course.high - course.low) / CURVE_STEP))
    return through(joined(stations, samples, CURVE_STEP / 2)), False


def joined(first: Floats, second: Floats, apart: float) -> Floats:
    """All of the first places, and those of the second that are not close to one."""
    return np.sort([*first, *second[(abs(second[:, None] - first) > apart).all(axis=1)]])


def present(path: Path) -> range:
    """A series need not span the plot. It runs as far as its own ink, and on under other ink for a short way."""
    if path.own.max() < 0.12:
        return range(0)
    own = np.flatnonzero(path.own > 0.4 * path.own.max())
    first, last, xs = own[0], own[-1] + 1, path.points[:, 0]
    reach = 0.22 * np.ptp(xs)
    while first > 0 and path.inked[first - 1] > 0.18 and xs[own[0]] - xs[first] < reach:
        first -= 1
    while last < len(path.own) and path.inked[last] > 0.18 and xs[last] - xs[own[-1] + 1] < reach:
        last += 1
    return range(first, last + 1)


def is_vertex(path: Path, index: int) -> bool:
    """A clear marker or corner, or a point that lies more than a pixel off the line between its neighbours."""
    (x, y), (dx, dy) = path.points[[index, index + 1]] - path.points[index - 1]
    return bool(path.marked[index] > CLEAR_VERTEX or abs(x * dy - y * dx) > np.hypot(dx, dy))
