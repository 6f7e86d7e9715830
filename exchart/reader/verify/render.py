"""A chart drawn again: the cells of its picture that it accounts for.

A chart does not say how wide its bars, markers and lines are, so those are measured where it has them.
"""

import cv2
import numpy as np

from exchart.core.chart import Chart, Series
from exchart.core.record import Floats, Pixels, heading
from exchart.reader.verify.reference import FILL, STROKE, Mask, Reference

# Cells by which ink may spill over what draws it, and the most that a marker reaches from its centre.
SPILL, LARGEST_MARKER = 2.5, 14
# A smoothed line leaves the straight leg between two values by up to this share of its length.
BOW = 0.04
_RAYS = heading(np.arange(16) * np.pi / 8 + 0.2)


def cells_of(reference: Reference, series: Series) -> Floats:
    return reference.cells(np.reshape([mark.at for mark in series.marks], (-1, 2)))


def rendered(reference: Reference, chart: Chart) -> Mask:
    canvas, width = np.zeros(reference.colours.shape[:2], np.uint8), bar_width(reference, chart)
    if chart.kind == "heatmap":
        canvas[:] = 1
    for series in (one for one in chart.series if one.marks):
        kind, points = chart.kind_of(series), cells_of(reference, series)
        if kind in ("bar", "histogram", "box"):
            for first, last in bodies_of(reference, chart, series):
                _bar(canvas, first, last, int(chart.horizontal), width)
        elif chart.polar and kind == "pie":
            tips = reference.cells([mark.apex or chart.polar.centre for mark in series.marks])
            _dots(canvas, tips, chart.polar.radius * reference.zoom + SPILL)
        elif kind != "heatmap":
            _points(canvas, reference, chart, series, points)
        _parts(canvas, reference, series, width)
    for guide in chart.guides:
        _line(canvas, reference.cells(guide.points), 2 * SPILL)
    return np.asarray(canvas > 0)


def bodies_of(reference: Reference, chart: Chart, series: Series) -> Floats:
    """Marks x 2 ends x 2: the middles of the two ends of each bar or box, its foot first."""
    axis, across = chart.value_axis(series), 1 - int(chart.horizontal)
    low, high = reference.area[across], reference.area[across + 2]
    zero = axis.pixel_of(0)[across] if axis and axis.scale == "linear" else np.inf if across else -np.inf
    foot = float(np.clip(zero, low, high))
    ends = [
        (mark.box.q1, mark.box.q3)
        if mark.box
        else (mark.base or ((mark.at[0], foot) if across else (foot, mark.at[1])), mark.at)
        for mark in series.marks
    ]
    return reference.cells(np.reshape(ends, (-1, 2, 2)))


def edges_at(reference: Reference, tips: Floats, along: int, asides: Floats) -> Mask:
    """Tips x asides: whether the colour changes there, across the axis of categories."""
    steps = asides[:, None, None] * np.eye(2)[along] + np.arange(-3, 4)[:, None] * np.eye(2)[1 - along]
    return np.asarray(np.ptp(reference.at(reference.colours, tips[:, None, None] + steps), axis=2).max(axis=2) > FILL)


def bar_width(reference: Reference, chart: Chart) -> float:
    """In cells: how far the ends of most bars or boxes run. 0 without any."""
    solid = [one for one in chart.series if one.marks and chart.kind_of(one) in ("bar", "histogram", "box")]
    if not solid:
        return 0
    along, tips = int(chart.horizontal), np.vstack([bodies_of(reference, chart, one)[:, 1] for one in solid])
    steps = np.diff(np.sort(tips[:, along]))
    room = np.median(steps[steps > 2]) if (steps > 2).any() else reference.colours.shape[1 - along]
    asides, tips = np.arange(room / 2 + 1), tips[:: len(tips) // 30 + 1]
    shown = [edges_at(reference, tips, along, way * asides).mean(axis=0) > 0.55 for way in (-1, 1)]
    # An error bar's stem hides the edge at the middle.
    return float(sum(np.append(side | (asides < SPILL), False).argmin() for side in shown))


def reach_of(reference: Reference, points: Floats) -> float:
    """How far from their centres most markers have ink all round."""
    radii = np.arange(1, LARGEST_MARKER)
    spots = points[:: len(points) // 60 + 1, None, None] + radii[:, None, None] * _RAYS
    inked = np.median((reference.at(reference.contrast, spots) > STROKE / 2).mean(axis=2), axis=0) > 0.28
    first = int(inked.argmax())
    return float(first + np.append(inked[first:], False).argmin())


def _points(canvas: Pixels, reference: Reference, chart: Chart, series: Series, points: Floats) -> None:
    kind, reach = chart.kind_of(series), reach_of(reference, points)
    if chart.form == "forest":
        # Its squares are of many sizes, and a pooled estimate is a diamond from end to end.
        reach = max(reach, reference.em * reference.zoom)
        for bar in (mark.x_error for mark in series.marks if mark.pooled):
            if bar and bar.low and bar.high:
                _line(canvas, reference.cells([bar.low, bar.high]), 1.5 * reach)
    if any(mark.radius for mark in series.marks):
        for mark, centre in zip(series.marks, points, strict=True):
            _dots(canvas, centre[None], (mark.radius or 0) * reference.zoom + SPILL)
    _dots(canvas, points, 1.15 * reach + SPILL)
    if kind != "scatter":
        _line(canvas, np.vstack([points, points[:1]]) if kind == "radar" else points, 2 * SPILL + 2, BOW)
    if kind == "radar":
        _fill(canvas, points)
    elif kind in ("area", "line"):
        bases = [mark.base or (mark.at[0], reference.area.bottom) for mark in series.marks]
        under = np.vstack([points, reference.cells(bases)[::-1]])
        filled = (reference.at(reference.contrast, (points + reference.cells(bases)) / 2) > FILL).mean() > 0.8
        if kind == "area" or filled:
            _fill(canvas, under)
        ends = [(bar.low, bar.high) for mark in series.marks if (bar := mark.y_error) and bar.low and bar.high]
        if len(ends) > 2 and is_band(reference, band := reference.cells(ends)):
            _fill(canvas, np.vstack([band[:, 0], band[::-1, 1]]))


def is_band(reference: Reference, ends: Floats) -> bool:
    """Whether the paper between neighbouring error bars is shaded."""
    between = (ends[1:] + ends[:-1]) / 2
    spots = between[:, :1] + np.array([[0.2], [0.8]]) * (between[:, 1:] - between[:, :1])
    return bool((reference.at(reference.contrast, spots) > FILL / 2).mean() > 0.6)


def _parts(canvas: Pixels, reference: Reference, series: Series, width: float) -> None:
    """Error bars, whiskers, outliers, samples and censoring ticks."""
    dots = [dot for mark in series.marks for dot in (*mark.samples, *(mark.box.outliers if mark.box else ()))]
    if dots := [*dots, *series.censored]:
        _dots(canvas, reference.cells(dots), reach_of(reference, reference.cells(dots)) + 2 * SPILL)
    cap = max(width, 0.8 * reference.em * reference.zoom) + 2 * SPILL
    for mark in (one for one in series.marks if one.x_error or one.y_error or one.box or one.samples):
        at = reference.cells(mark.at)
        ends = (end for bar in (mark.x_error, mark.y_error, mark.box) if bar for end in (bar.low, bar.high))
        for end in (reference.cells(end) for end in ends if end):
            _line(canvas, np.array([at, end]), 2 * SPILL)
            _bar(canvas, end, end, int(abs(end - at).argmin()), cap)
        if mark.samples and not width:
            spread = np.ptp(reference.cells(mark.samples), axis=0).min()
            _line(canvas, at + np.outer([-1, 1], [spread + cap, 0]), 2 * SPILL)


def _bar(canvas: Pixels, first: Floats, last: Floats, along: int, width: float) -> None:
    half = SPILL + np.eye(2)[along] * width / 2
    low, high = (_whole(corner).tolist() for corner in (np.minimum(first, last) - half, np.maximum(first, last) + half))
    cv2.rectangle(canvas, low, high, 1, -1)


def _dots(canvas: Pixels, centres: Floats, radius: float) -> None:
    for centre in _whole(centres).tolist():
        cv2.circle(canvas, centre, round(radius), 1, -1)


def _line(canvas: Pixels, points: Floats, width: float, bow: float = 0) -> None:
    cv2.polylines(canvas, [_whole(points)], False, 1, round(width))
    lengths = np.hypot(*np.diff(points, axis=0).T).clip(max=len(canvas))
    for leg in np.flatnonzero(2 * bow * lengths > 2).tolist():
        start, end = _whole(points[leg : leg + 2]).tolist()
        cv2.line(canvas, start, end, 1, round(width + 2 * bow * lengths[leg]))


def _fill(canvas: Pixels, outline: Floats) -> None:
    cv2.fillPoly(canvas, [_whole(outline)], 1)
    cv2.polylines(canvas, [_whole(outline)], True, 1, round(2 * SPILL))


def _whole(cells: Floats) -> np.ndarray:
    """A typed value may lie far off the picture."""
    return np.floor(cells).clip(-1e4, 1e4).astype(np.int32)
