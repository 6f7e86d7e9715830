"""What was read, drawn on the picture: the marks of each series, the doubtful ones, and the calibration."""

import unicodedata

from PIL import Image

from exchart.core import digits
from exchart.core.axes import Axis, Polar
from exchart.core.chart import Chart, Mark
from exchart.core.dates import iso_date
from exchart.core.layouts import series_names
from exchart.formats.canvas import SERIES_COLOURS, Canvas, Colour
from exchart.formats.images import ImageInput, Picture, load_picture
from exchart.formats.overlay_marks import draw_dots, draw_shapes
from exchart.formats.sources import source_picture

_CALIBRATION: Colour = (40, 50, 70)
_GUIDE: Colour = (140, 140, 140)
_DOUBT: Colour = (225, 20, 40)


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
    for axis in (chart.x, chart.y, chart.y2, chart.y3, chart.colours, chart.polar and chart.polar.radial):
        if axis:
            _draw_axis(canvas, axis, marks, chart.polar)
    # Dots come last, so that no other series' line runs over them.
    for draw in (draw_shapes, draw_dots):
        for series, colour in zip(chart.series, colours, strict=True):
            draw(canvas, chart, series, colour)
    for guide in chart.guides:
        canvas.line(guide.points, _GUIDE, 1, halo=False)
    for (left, top), (right, bottom) in chart.unexplained:
        canvas.line([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], _DOUBT, 1.5, halo=False)
    doubtful = [mark for mark in marks if mark.doubt]
    for mark in doubtful:
        canvas.ring(mark.at, _DOUBT)
    names = [_printable(name) or f"series {i}" for i, name in enumerate(series_names(chart), 1)]
    names = [
        name + " (second axis)" * one.on_second_axis + " (third axis)" * one.on_third_axis
        for name, one in zip(names, chart.series, strict=True)
    ]
    panel = f"({letter}) " if (letter := _printable(chart.source.letter)) else ""
    key = [
        (f"{panel}{chart.form or chart.kind or 'no'} chart: {chart.status}", _CALIBRATION),
        *zip(names, colours, strict=True),
    ]
    key += [("fits and reference lines", _GUIDE)] * bool(chart.guides)
    key += [("not explained (boxed)", _DOUBT)] * bool(chart.unexplained)
    return canvas.finish([*key, (f"{len(doubtful)} to check (ringed)", _DOUBT)] if doubtful else key)


def _draw_axis(canvas: Canvas, axis: Axis, marks: list[Mark], polar: Polar | None) -> None:
    """Each tick with the value that the axis gives there, to be compared with the label printed beside it."""
    parts = axis.parts
    ends = [] if axis.scale == "category" else [end for part in parts for end in (part.start, part.end)]
    ticks = [tick.at for part in parts for tick in part.ticks] or ends
    inwards = (axis.start[1] - axis.end[1], axis.end[0] - axis.start[0])
    if sum(inwards[i] * (mark.at[i] - axis.start[i]) for mark in marks for i in (0, 1)) < 0 and not polar:
        inwards = (-inwards[0], -inwards[1])
    if ends:
        canvas.line(ends, _CALIBRATION, 1.5, halo=False)
    for part in parts:
        if part.break_at:
            canvas.dash(part.break_at, inwards, 28, _CALIBRATION, 5)
            canvas.tag(part.break_at, (-inwards[0], -inwards[1]), "break", _CALIBRATION)
    for at in ticks:
        canvas.dash(at, inwards, 12, _CALIBRATION)
        if axis.scale != "category":
            canvas.tag(at, inwards, _tick_text(axis, (polar or axis).value_at(at) or 0), _CALIBRATION, aside=True)


def _tick_text(axis: Axis, value: float) -> str:
    if axis.scale == "date":
        return iso_date(value)
    figure = digits.rounded(value, axis.per_pixel(value)) or 0
    # Four digits may be a year.
    return f"{figure:,.10g}" if abs(figure) >= 10_000 else f"{figure:.10g}"


def _printable(name: str) -> str:
    """Pillow's own font has little beyond ASCII."""
    return " ".join(unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().split())[:40]
