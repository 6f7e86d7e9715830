"""A sketch as a scene, and the chart that the interpreter makes of it.

The marks are where the renderer put them. Axes and legend are set out plainly round them, because the renderer knows
their scales and names exactly, and fonts, overlaps and similar colours could only mislead.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Chart
from exchart.core.record import Floats, Move, heading
from exchart.core.rects import Rect
from exchart.core.styles import Style
from exchart.hub.sources.scales import coordinate
from exchart.hub.sources.sketch import Look, Sketch, key_of
from exchart.hub.sources.skipping import NOT_EXACT, UnusableSourceError
from exchart.reader.interpret.charts import interpret
from exchart.reader.scene import BLACK, Part, Scene, Shape, Text, box_of

# The interpreter allows for a pixel or two of error, and these positions have none. A power of two keeps every digit.
ZOOM = 16
# The size of the scene's text, in its own pixels. It is small, so that no labels crowd.
EM = 3 * ZOOM
# Radians between the points of a wedge's rim.
RIM_STEP = 0.002
NO_FURNITURE = dict.fromkeys((Part.TICK, Part.GRIDLINE, Part.ERROR_BAR), 0.0)
PEN = Style(stroke=BLACK, width=1)


def interpreted(sketch: Sketch, x: Axis | None = None, y: Axis | None = None) -> Chart:
    """Its series are named as `series_label` says."""
    charts = [panel.chart for panel in interpret(scene_of(sketch, x, y))]
    if len(charts) != 1 or charts[0].status == "failed":
        raise UnusableSourceError(NOT_EXACT)
    return charts[0].moved(Move.of(zoom=1 / ZOOM))


def series_label(sketch: Sketch, look: Look) -> str:
    """Stands in for the name, which may be a number or hold TeX."""
    return f"key {number}" if (number := _key_number(sketch, look)) else ""


def scene_of(sketch: Sketch, x: Axis | None, y: Axis | None) -> Scene:
    """An axis of categories keeps its ticks, and any other gets numbers at its quarters."""
    items: list[Shape | Text] = [replace(shape, odds=NO_FURNITURE) for shape in _marks(sketch)]
    area = box_of(np.vstack([shape.points for shape in items if isinstance(shape, Shape)]))
    if x and y:
        area = _area(area, x, y, sketch.horizontal)
        items = [*_axis(x, area), *_axis(y, area), *items, *_legend(sketch, area)]
    items = [replace(item, order=10 * order) for order, item in enumerate(items)]
    size = math.ceil(area.right + 20 * EM), math.ceil(area.bottom + 20 * EM)
    return Scene(
        size,
        [item for item in items if isinstance(item, Text)] or [Text("", (0, 0), 0, EM)],
        [item for item in items if isinstance(item, Shape)],
    )


def _key_number(sketch: Sketch, look: Look) -> int:
    return sketch.keys.index(key) + 1 if (key := key_of(look, sketch.keys)) else 0


def _paint(sketch: Sketch, look: Look) -> Style:
    """A colour for each key of the legend, none of them grey or pale."""
    green, blue = divmod(97 * _key_number(sketch, look) % 23**2, 23)
    colour = (210, 7 * green, 7 * blue, 255)
    return Style(fill=None if sketch.lines else colour, stroke=colour)


def _marks(sketch: Sketch) -> Iterator[Shape]:
    paints = {look: _paint(sketch, look) for look in sketch.looks}
    for bar in sketch.bars:
        yield Shape.rectangle(Rect(*bar.top_left, *bar.bottom_right).scaled(ZOOM), paints[bar.look])
    for line in sketch.lines:
        points, paint = ZOOM * line.points, paints[line.look]
        yield Shape.through(points, paint) if len(points) > 1 else _dot(points[0], paint)
    for run in () if sketch.lines else sketch.markers:
        yield from (_dot(at, paints[run.look]) for at in ZOOM * run.points)
    for wedge in sketch.wedges:
        angles = np.linspace(wedge.first, wedge.last, math.ceil((wedge.last - wedge.first) / RIM_STEP) + 1)
        outline = np.vstack([wedge.apex, wedge.apex + wedge.radius * heading(angles)])
        yield Shape.through(ZOOM * outline, paints[wedge.look], closed=True)


def _dot(at: Floats, paint: Style) -> Shape:
    x, y = at.tolist()
    return replace(Shape.rectangle(Rect(x, y, x, y).grown(EM / 4), paint, symbol="circle"), centre=(x, y))


def _area(marks: Rect, x: Axis, y: Axis, horizontal: bool) -> Rect:
    """With room beside the marks, so that none of them reaches across it as a reference line does."""
    corners = ZOOM * np.array([(x.start[0], y.start[1]), (x.end[0], y.end[1])])
    area = box_of(np.vstack([corners, marks[:2], marks[2:]]))
    room = np.array([0, 0.05 * area.height] if horizontal else [0.05 * area.width, 0])
    return box_of(np.array([area[:2] - room, area[2:] + room]))


def _axis(axis: Axis, area: Rect) -> Iterator[Shape | Text]:
    along = coordinate(axis)
    corner, outward = np.array([area.left, area.bottom]), np.array([(0, EM), (-EM, 0)])[along]
    yield Shape.through(np.array([corner, area[:2] if along else area[2:]]), PEN)
    ticks = [(axis.pixel_at(share), f"{axis.value_of_share(share):.12g}") for share in (0, 0.25, 0.5, 0.75, 1)]
    for at, text in [(tick.at, tick.text) for tick in axis.ticks] if axis.scale == "category" else ticks:
        foot = np.where(np.arange(2) == along, ZOOM * np.array(at), corner)
        yield Shape.through(np.array([foot, foot + outward / 2]), PEN)
        yield Text(text, tuple(foot + 1.4 * outward), EM, EM)


def _legend(sketch: Sketch, area: Rect) -> Iterator[Shape | Text]:
    keyed = {_key_number(sketch, look): look for look in sketch.looks}
    for row, look in enumerate(keyed[number] for number in sorted(keyed) if number):
        left, level, paint = area.right + 8 * EM, area.top + 2 * EM * row, _paint(sketch, look)
        if sketch.lines:
            yield Shape.through(np.array([(left - 2 * EM, level), (left, level)]), paint)
        elif sketch.bars:
            yield Shape.rectangle(Rect(left - 2 * EM, level - EM / 2, left, level + EM / 2), paint)
        else:
            yield _dot(np.array([left - EM / 2, level]), paint)
        yield Text(series_label(sketch, look), (left + 2 * EM, level), 3 * EM, EM)
