"""What was read, drawn on the picture: the marks of each series, the doubtful ones, and the calibration."""

import math
import unicodedata

from PIL import Image

from exchart.core import digits
from exchart.core.axes import Axis, Polar
from exchart.core.chart import Chart, Mark, Series
from exchart.core.dates import iso_date
from exchart.core.layouts import series_names
from exchart.core.record import Move, Point
from exchart.formats.canvas import SERIES_COLOURS, Canvas, Colour
from exchart.formats.images import ImageInput, Picture, load_picture
from exchart.formats.sources import source_picture

_CALIBRATION: Colour = (40, 50, 70)
_DOUBT: Colour = (225, 20, 40)
# Dots on more marks than this would hide the curve that they trace.
_MANY_MARKS = 80


def draw_overlay(chart: Chart, image: ImageInput | None = None) -> Image.Image:
    """Draw on this picture, or on the chart's source file."""
    picture = source_picture(chart.source) if image is None else load_picture(image)
    if (size := chart.source.size) and size != picture.size:
        # A chart holds a very large picture in its shrunk form.
        picture = Picture(picture.pixels, size, round(size[0] / picture.pixels.shape[1]) or 1)
    canvas = Canvas(picture)
    colours = [SERIES_COLOURS[i % len(SERIES_COLOURS)] for i in range(len(chart.series))]
    if chart.polar:
        for spoke in chart.polar.spokes:
            canvas.line([chart.polar.centre, spoke], _CALIBRATION, 1, halo=False)
    marks = [mark for series in chart.series for mark in series.marks]
    for axis in (chart.x, chart.y, chart.y2, chart.polar and chart.polar.radial):
        if axis:
            _draw_axis(canvas, axis, marks, chart.polar)
    for series, colour in zip(chart.series, colours, strict=True):
        _draw_series(canvas, chart, series, colour)
    # Dots come last, so that no other series' line runs over them.
    for series, colour in zip(chart.series, colours, strict=True):
        if chart.kind != "bar" and (chart.kind != "line" or len(series.marks) <= _MANY_MARKS):
            for mark in series.marks:
                canvas.dot(mark.at, colour)
    doubtful = [mark for mark in marks if mark.doubt]
    for mark in doubtful:
        canvas.ring(mark.at, _DOUBT)
    names = [_printable(name) or f"series {i}" for i, name in enumerate(series_names(chart), 1)]
    key = [(f"{chart.kind or 'no'} chart: {chart.status}", _CALIBRATION), *zip(names, colours, strict=True)]
    return canvas.finish([*key, (f"{len(doubtful)} to check (ringed)", _DOUBT)] if doubtful else key)


def _draw_axis(canvas: Canvas, axis: Axis, marks: list[Mark], polar: Polar | None) -> None:
    """Each tick with the value that the axis gives there, to be compared with the label printed beside it."""
    ticks = [tick.at for tick in axis.ticks] or ([] if axis.scale == "category" else [axis.start, axis.end])
    inwards = (axis.start[1] - axis.end[1], axis.end[0] - axis.start[0])
    if sum(inwards[i] * (mark.at[i] - axis.start[i]) for mark in marks for i in (0, 1)) < 0 and not polar:
        inwards = (-inwards[0], -inwards[1])
    if axis.scale != "category":
        canvas.line([axis.start, axis.end], _CALIBRATION, 1.5, halo=False)
    for at in ticks:
        canvas.dash(at, inwards, 12, _CALIBRATION)
        if axis.scale != "category":
            canvas.tag(at, inwards, _tick_text(axis, (polar or axis).value_at(at) or 0), _CALIBRATION)


def _tick_text(axis: Axis, value: float) -> str:
    if axis.scale == "date":
        return iso_date(value)
    figure = digits.rounded(value, axis.per_pixel(value)) or 0
    return f"{figure:,.10g}"


def _draw_series(canvas: Canvas, chart: Chart, series: Series, colour: Colour) -> None:
    path = [mark.at for mark in series.marks]
    if chart.kind in ("line", "radar") and len(path) > 1:
        canvas.line([*path, path[0]] if chart.kind == "radar" else path, colour, 1.5, halo=False)
    for mark in series.marks:
        if chart.kind == "pie" and chart.polar:
            _draw_wedge(canvas, mark, mark.apex or chart.polar.centre, colour, chart.value(series, mark) or 0)
        elif chart.kind == "bar":
            canvas.dash(mark.at, _across(chart, series), 24, colour, 4)
            if mark.base:
                canvas.line([mark.base, mark.at], colour, 1, halo=False)
        for error in filter(None, (mark.x_error, mark.y_error)):
            canvas.line([error.low or mark.at, error.high or mark.at], colour, 1)


def _across(chart: Chart, series: Series) -> Point:
    """The direction of a bar's end."""
    if axis := chart.value_axis(series):
        return axis.start[1] - axis.end[1], axis.end[0] - axis.start[0]
    return (0, 1) if chart.horizontal else (1, 0)


def _draw_wedge(canvas: Canvas, mark: Mark, apex: Point, colour: Colour, percent: float) -> None:
    first = mark.base or mark.at
    canvas.line([first, apex, mark.at], colour)
    # The tag sits inside the rim, half way round the wedge.
    middle = Move.of(zoom=0.98, turn=math.pi * percent / 100, source=apex, target=apex)(first)
    canvas.tag(middle, (apex[0] - middle[0], apex[1] - middle[1]), f"{percent:.1f}%", colour)


def _printable(name: str) -> str:
    """Pillow's own font has little beyond ASCII."""
    return " ".join(unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().split())[:40]
