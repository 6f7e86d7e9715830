"""How the overlay draws each kind of mark."""

import math

from exchart.core.chart import Box, Chart, Mark, Series
from exchart.core.record import Move, Point
from exchart.formats.canvas import Canvas, Colour

# Dots and stems on more marks than this would hide the curve that they trace.
_MANY_MARKS = 80
# A longer column of a heat map has no room for its values.
_MANY_CELLS = 16


def draw_shapes(canvas: Canvas, chart: Chart, series: Series, colour: Colour) -> None:
    kind, across, path = chart.kind_of(series), _across(chart, series), [mark.at for mark in series.marks]
    if series.banded:
        bars = [bar for mark in series.marks if (bar := mark.y_error or mark.x_error)]
        for side in ([bar.low for bar in bars if bar.low], [bar.high for bar in bars if bar.high]):
            canvas.line(side if len(side) > 1 else path[:1] * 2, colour, 0.8, halo=False)
    for tick in series.censored:
        canvas.dash(tick, (0, 1), 12, colour, 1.5)
    if kind in ("line", "radar", "area") and len(path) > 1:
        canvas.line([*path, path[0]] if kind == "radar" else path, colour, 1.5, halo=False)
    for mark in series.marks:
        if kind == "pie" and chart.polar:
            _draw_wedge(canvas, mark, mark.apex or chart.polar.centre, colour, chart.value(series, mark) or 0)
            continue
        if mark.base and len(path) <= _MANY_MARKS:
            canvas.line([mark.base, mark.at], colour, 1, halo=False)
        if mark.box:
            _draw_box(canvas, mark.box, across, colour)
        if mark.edges:
            canvas.line(mark.edges, colour, 3)
            for corner in mark.edges:
                canvas.dash(corner, (-across[1], across[0]), 12, colour, 1.5)
        elif kind in ("bar", "box", "histogram") or mark.samples:
            canvas.dash(mark.at, across, 24, colour, 4)
        if mark.radius:
            canvas.outline(mark.at, mark.radius, colour)
        for error in filter(None, () if series.banded else (mark.x_error, mark.y_error)):
            for end in filter(None, (error.low, error.high)):
                canvas.line([mark.at, end], colour, 1)
                canvas.dash(end, (mark.at[1] - end[1], end[0] - mark.at[0]), 10, colour)


def draw_dots(canvas: Canvas, chart: Chart, series: Series, colour: Colour) -> None:
    kind = chart.kind_of(series)
    curve = kind in ("line", "area") and (len(series.marks) > _MANY_MARKS or chart.form == "survival")
    for mark in series.marks:
        for sample in mark.samples:
            canvas.dot(sample, colour, 2.5)
        if not (curve or mark.samples or kind in ("bar", "box", "histogram")):
            canvas.dot(mark.at, colour)
        if kind == "heatmap" and (value := chart.value(series, mark)) is not None and len(series.marks) <= _MANY_CELLS:
            canvas.tag(mark.at, (0, 1), f"{value:.3g}", colour)


def _across(chart: Chart, series: Series) -> Point:
    """The direction of a bar's end."""
    if axis := chart.value_axis(series):
        return axis.start[1] - axis.end[1], axis.end[0] - axis.start[0]
    return (0, 1) if chart.horizontal else (1, 0)


def _draw_box(canvas: Canvas, box: Box, across: Point, colour: Colour) -> None:
    canvas.line([box.low or box.q1, box.high or box.q3], colour, 1, halo=False)
    for end, length in ((box.low, 12), (box.q1, 24), (box.q3, 24), (box.high, 12)):
        if end:
            canvas.dash(end, across, length, colour)
    for outlier in box.outliers:
        canvas.dot(outlier, colour, 2.5)


def _draw_wedge(canvas: Canvas, mark: Mark, apex: Point, colour: Colour, percent: float) -> None:
    first = mark.base or mark.at
    canvas.line([first, apex, mark.at], colour)
    # The tag sits inside the rim, half way round the wedge.
    middle = Move.of(zoom=0.98, turn=math.pi * percent / 100, source=apex, target=apex)(first)
    canvas.tag(middle, (apex[0] - middle[0], apex[1] - middle[1]), f"{percent:.1f}%", colour)
