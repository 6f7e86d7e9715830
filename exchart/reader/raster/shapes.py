"""From what a tracer has found to the shapes of a scene. Those of one series share their `appearance`."""

from collections.abc import Iterator
from types import MappingProxyType

import numpy as np

from exchart.core.chart import Mark, Series
from exchart.core.record import Floats, Point
from exchart.core.rects import Rect
from exchart.core.styles import Colour, Style
from exchart.core.words import Word
from exchart.reader.raster.colours import marker_colours
from exchart.reader.raster.ink.strokes import Stroke
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.tracing import Tracing
from exchart.reader.scene import BLACK, Part, Shape, Text, box_of

# By how much a mark is off, 19 times in 20: in the network's pixels, and in the picture's own, to which tools round.
FOUND_TO, DRAWN_TO = 0.6, 0.35
_NO_PART = dict.fromkeys(Part, 0.0)
DATA = MappingProxyType(_NO_PART | {Part.DATA: 1.0})
ERROR_BAR = MappingProxyType(_NO_PART | {Part.ERROR_BAR: 1.0, Part.NOTE: 0.5})
# It is data if it fits the marks, and else a note.
OFFERED = MappingProxyType(_NO_PART | {Part.DATA: 0.5, Part.ERROR_BAR: 0.5, Part.NOTE: 0.5})


def shapes_of(layout: Layout, tracing: Tracing) -> list[Shape]:
    shapes = []
    for order, series in enumerate(tracing.series):
        for shape in _series_shapes(layout, tracing, series, str(order)) if series.marks else ():
            shape.order = order
            shapes.append(shape)
    return measured(layout, shapes)


def measured(layout: Layout, shapes: list[Shape]) -> list[Shape]:
    for shape in shapes:
        shape.uncertainty = FOUND_TO + DRAWN_TO * layout.move.zoom
    return shapes


def text_of(word: Word) -> Text:
    return Text(word.text, word.centre, word.width, word.height, word.angle)


def colour_of(levels: Floats) -> Colour:
    red, green, blue = np.median(np.reshape(levels, (-1, 3)), axis=0).astype(int).tolist()
    return red, green, blue, 255


def ink_at(layout: Layout, places: Floats) -> Colour:
    some = layout.move.inverse.many(places[:: len(places) // 12 + 1])
    return colour_of(marker_colours(layout.image, some, layout.move.zoom))


def marker(centre: Point, size: float, style: Style, odds: MappingProxyType[Part, float] = DATA) -> Shape:
    shape = Shape.rectangle(Rect(*centre, *centre).grown(size / 2), style, symbol="circle")
    shape.odds = odds
    return shape


def line(
    points: Floats | list[Point], style: Style, odds: MappingProxyType[Part, float], closed: bool = False
) -> Shape:
    shape = Shape.through(np.asarray(points, float), style, closed=closed)
    shape.odds = odds
    return shape


def stroke_shape(stroke: Stroke, along: int) -> Shape:
    ends = np.array([(stroke.low, stroke.level), (stroke.high, stroke.level)])
    return line(ends[:, :: -1 if along else 1], Style(stroke=stroke.colour, width=stroke.width), OFFERED)


def _series_shapes(layout: Layout, tracing: Tracing, series: Series, appearance: str) -> Iterator[Shape]:
    kind, marks = tracing.kind_of(series), series.marks
    points = np.array([mark.at for mark in marks])
    doubts = {index: mark.doubt for index, mark in enumerate(marks) if mark.doubt}
    if kind in ("bar", "histogram", "box", "area", "pie"):
        far = np.array([mark.base or (mark.box.q1 if mark.box else mark.at) for mark in marks])
        style = Style(fill=colour_of(layout.colours((points + far) / 2)), appearance=appearance)
    else:
        colour = ink_at(layout, points)
        style = Style(colour if kind == "scatter" else None, colour, 1, appearance=appearance)
    pen = Style(stroke=style.colour, width=1)
    if kind in ("line", "radar", "area"):
        bases = [mark.base or mark.at for mark in marks[::-1]] if kind == "area" else []
        shape = line(np.vstack([points, *bases]), style, DATA, closed=kind != "line")
        shape.doubts = doubts
        yield shape
    for mark in marks:
        if kind not in ("line", "radar", "area"):
            shape = _mark_shape(tracing, mark, style)
            shape.doubts = {0: mark.doubt} if mark.doubt else shape.doubts
            yield shape
        yield from _parts(mark, pen)
        yield from (marker(dot, 2 * (mark.radius or 1), Style(fill=BLACK), OFFERED) for dot in mark.samples)


def _mark_shape(tracing: Tracing, mark: Mark, style: Style) -> Shape:
    if tracing.polar:
        return line([mark.base or mark.at, mark.apex or tracing.polar.centre, mark.at], style, DATA, closed=True)
    if not mark.edges:
        return marker(mark.at, 2 * mark.radius if mark.radius else tracing.marker, style)
    across, ends = 1 - int(tracing.horizontal), (mark.box.q1, mark.box.q3) if mark.box else (mark.base or mark.at,)
    corners = np.array([*mark.edges, *ends])
    corners[:2, across] = corners[2 if mark.box else 0, across]
    shape = Shape.rectangle(box_of(corners), style)
    shape.odds = DATA
    return shape


def _parts(mark: Mark, pen: Style) -> Iterator[Shape]:
    """Its error bars, or a box's median and whiskers."""
    for bar in (mark.x_error, mark.y_error):
        yield from (line([mark.at, end], pen, ERROR_BAR) for end in ((bar.low, bar.high) if bar else ()) if end)
    if (box := mark.box) and mark.edges:
        yield line(list(mark.edges), pen, ERROR_BAR)
        yield from (line([side, end], pen, ERROR_BAR) for side, end in ((box.q1, box.low), (box.q3, box.high)) if end)
