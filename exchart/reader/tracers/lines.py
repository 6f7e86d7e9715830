"""Lines over categories, and curves over a continuous x."""

from collections.abc import Sequence

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, point
from exchart.core.words import Role, Word
from exchart.reader.calibrate import Ruling, calibrate, straight_ruling
from exchart.reader.categories import Slots, asked_slots, even_slots
from exchart.reader.channels import STRIDE, Heat
from exchart.reader.labels import labels_of
from exchart.reader.layout import Layout, UnreadableError
from exchart.reader.maps import peaks
from exchart.reader.series import away_from, legend_of, names_beside
from exchart.reader.tracers.frames import PRECISION, value_axis
from exchart.reader.tracers.paths import BESIDE, Inks, Path, doubt_at, follow, inks_of, unexplained
from exchart.reader.wanted import Wanted

# Pixels between the samples of a curve that has no clear vertices.
CURVE_STEP = 4
# Straight legs between the vertices are the whole line when they leave less than this share of its ink.
STRAIGHT = 0.1


def trace_lines(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Chart:
    keys, (left, top, _, bottom) = legend_of(layout, words), layout.plot
    inked = np.flatnonzero((layout.heat[Heat.LINE] > 0.45).any(axis=0))
    if len(inked) < 4:
        raise UnreadableError("no line was found")
    low, high = (inked[0] + 1.2) * STRIDE, (inked[-1] - 0.2) * STRIDE
    y, calibration = value_axis(straight_ruling(layout, words, 1, wrapped=False), words, (left, bottom), (left, top))
    vertices, heights = peaks(layout.heat[Heat.POINT], 0.3)
    vertices, heights = (one[away_from(keys, vertices)] for one in (vertices, heights))
    ruling = straight_ruling(layout, words, 0, wrapped=True)
    scale = calibrate(ruling)
    slots = slots_of(ruling, scale.axis, vertices[:, 0], heights, low, high, wanted)
    if slots:
        x, stations = slots.axis(ruling), slots.places
    elif scale.axis:
        x, stations = (
            scale.axis,
            np.array([scale.axis.pixel_of(value)[0] for value in wanted.xs if value > 0 or scale.axis.scale != "log"]),
        )
    else:
        raise UnreadableError(scale.doubts[0])
    inks = inks_of(
        layout, keys, len(wanted.series) or (len(beside) if len(beside := labels_of(words, Role.SERIES)) > 1 else 0)
    )
    paths, xs, straight = paths_through(layout, inks, stations, vertices[:, 0], low, high)
    series, drawn = [], []
    for name, path in zip(inks.names, paths, strict=True):
        span = present(path)
        drawn.append(path.points[span])
        if len(stations):
            kept = {int(abs(xs - place).argmin()): slot for slot, place in enumerate(stations)}
        else:
            kept = {i: 0 for i in span if not straight or path.marked[i] > 0.12 or i in (span[0], span[-1])}
        marks = [
            Mark(
                at=point(path.points[i]),
                category=slot if slots else None,
                uncertainty=PRECISION + calibration.miss,
                doubt=doubt_at(path, i),
            )
            for i, slot in kept.items()
            if i in span
        ]
        series.append(Series(name=name, marks=tuple(marks)))
    if not keys:
        names = names_beside(words, np.array([path.points[-1] for path in paths]))
        series = [one.but(name=name) for one, name in zip(series, names, strict=True)]
    doubts = calibration.doubts + (() if slots else scale.doubts)
    if unexplained(layout, drawn) > STRAIGHT:
        doubts += ("part of a line belongs to no series that was read",)
    return Chart(kind="line", x=x, y=y, categories=slots.names if slots else (), series=tuple(series), reasons=doubts)


def slots_of(
    ruling: Ruling, axis: Axis | None, vertices: Floats, heights: Floats, low: float, high: float, wanted: Wanted
) -> Slots | None:
    """The categories, or None for a curve over a continuous x."""
    if wanted.counts:
        return None
    if asked := asked_slots(ruling, wanted.categories):
        return asked
    continuous = axis is not None and len(axis.ticks) >= 0.7 * len(ruling.texts)
    labelled = Slots(ruling.places, ruling.texts) if len(ruling.texts) > 1 else None
    even = (even_slots(ruling, parts, low, high) for parts in range(1, 13))
    options = [slots for slots in even if slots] or [slots for slots in [labelled] if slots]

    def merit(slots: Slots) -> float:
        """Each vertex on a slot speaks for it, and each slot without one against it."""
        near = abs(vertices - slots.places[:, None]) < 2.5
        return float(((near * heights).max(axis=1, initial=0) - 0.33).sum())

    slots = max(options, key=merit, default=None)
    if wanted.categories and not continuous and (not slots or len(slots.names) != len(wanted.categories)):
        return Slots(np.linspace(low, high, len(wanted.categories)), ("",) * len(wanted.categories))
    if not continuous or not slots:
        return slots
    on_slots = abs(vertices - slots.places[slots.nearest(vertices)]) < BESIDE
    return slots if slots is options[0] and heights[on_slots].sum() > 0.8 * heights.sum() else None


def paths_through(
    layout: Layout, inks: Inks, stations: Floats, vertices: Floats, low: float, high: float
) -> tuple[list[Path], Floats, bool]:
    """The paths, the x of their points, and whether they are straight between stations and vertices."""
    top, bottom = layout.plot[1] - 6, layout.plot[3] + 6

    def through(xs: Floats) -> list[Path]:
        return follow(
            layout, inks, np.column_stack([xs, np.full(len(xs), top)]), np.column_stack([xs, np.full(len(xs), bottom)])
        )

    ordered = np.sort(vertices)
    columns = [np.median(run) for run in np.split(ordered, np.flatnonzero(np.diff(ordered) > 2) + 1) if len(run)]
    for xs in (stations, joined(joined(stations, np.array(columns), BESIDE), np.array([low, high]), 2 * BESIDE)):
        paths = through(np.sort(xs)) if len(xs) > 1 else []
        if paths and unexplained(layout, [path.points for path in paths]) < STRAIGHT:
            return paths, np.sort(xs), True
    xs = joined(stations, np.linspace(low, high, 2 + int((high - low) / CURVE_STEP)), CURVE_STEP / 2)
    return through(xs), xs, False


def joined(first: Floats, second: Floats, apart: float) -> Floats:
    """All of the first places, and those of the second that are not close to one."""
    return np.sort([*first, *second[(abs(second[:, None] - first) > apart).all(axis=1)]])


def present(path: Path) -> range:
    """A series need not span the plot. It runs as far as its own ink, and on under other ink for a short way."""
    own = np.flatnonzero(path.own > 0.45 * path.own.max())
    if path.own.max() < 0.15:
        return range(0)
    first, last, xs = own[0], own[-1] + 1, path.points[:, 0]
    reach = 0.22 * np.ptp(xs)
    while first > 0 and path.inked[first - 1] > 0.3 and xs[own[0]] - xs[first] < reach:
        first -= 1
    while last < len(path.own) and path.inked[last] > 0.3 and xs[last] - xs[own[-1] + 1] < reach:
        last += 1
    return range(first, last + 1)
