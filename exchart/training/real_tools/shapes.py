"""The ink of a chart's marks and keys. The file says where it lies, and the plan what each series looks like."""

import math
from collections.abc import Iterator

import numpy as np

from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, Point, heading
from exchart.reader.interpret.charts import Panel
from exchart.reader.polylines import contains, ring
from exchart.reader.scene import Scene
from exchart.synth.drawing import NO_GROUP, Shape
from exchart.synth.tools import plan as planned
from exchart.training.real_tools.agreement import plain

# In sizes of the text: how far a whisker must stand out of its mark to be seen, and how far a bar may miss its mark.
SHORTEST_WHISKER, OFF_MARK = 0.15, 0.12


class UnlabelledError(Exception):
    """Something that the plan has drawn was not found in the scene."""


def shapes_of(panel: Panel, scene: Scene, plan: planned.Plan) -> tuple[Shape, ...]:
    chart, groups = panel.chart, {plain(one.name): index for index, one in enumerate(plan.series)}
    keys = [
        Shape("key", groups.get(plain(key.name), NO_GROUP), np.array([key.sample.centre])) for key in panel.plot.keys
    ]
    if plan.has_legend and len({key.group for key in keys} - {NO_GROUP}) != len(plan.series):
        raise UnlabelledError("a key of its legend was not found")
    if chart.kind == "pie":
        marks = zip(chart.categories, chart.series[0].marks, strict=True)
        return (*keys, *(Shape("wedge", groups[plain(name)], _wedge(chart, mark, scene)) for name, mark in marks))
    own = [(series, groups.get(plain(series.name), 0)) for series in chart.series]
    return (*keys, *(shape for series, group in own for shape in _series(chart, series, group, scene, plan)))


def _series(chart: Chart, series: Series, group: int, scene: Scene, plan: planned.Plan) -> Iterator[Shape]:
    drawn, points = plan.series[group], np.array([mark.at for mark in series.marks])
    hidden = 0.0
    if drawn.shape in ("line", "step") or (drawn.shape == "area" and chart.kind == "line"):
        alike = sum((one.shape, one.colour, one.dash) == (drawn.shape, drawn.colour, drawn.dash) for one in plan.series)
        yield Shape("stroke", group if alike == 1 else NO_GROUP, ring(points) if chart.polar else points)
    if drawn.marker is not None and not drawn.is_filled:
        hidden = scene.em * plan.style.marker_size / plan.style.font_size / 2
        yield Shape("markers", group, points)
    if drawn.shape == "area" and chart.kind == "area":
        assert chart.y
        floor = chart.y.pixel_of(0)[1]
        lower = [mark.base or (mark.at[0], floor) for mark in series.marks]
        yield Shape("band", group, np.vstack([points, lower[::-1]]))
        yield Shape("stroke", NO_GROUP, points)
    for mark in series.marks:
        if drawn.shape == "bar":
            yield from _bar(chart, series, mark, group, scene)
        if mark.box:
            yield from _box(chart, mark, group, scene)
        ends = mark.y_error or mark.x_error
        yield from _whiskers(mark.at, (ends.low, ends.high) if ends else (), hidden + SHORTEST_WHISKER * scene.em)


def _whiskers(start: Point, ends: tuple[Point | None, ...], shortest: float) -> Iterator[Shape]:
    seen = (end for end in ends if end and math.dist(start, end) > shortest)
    return (Shape("whisker", NO_GROUP, np.array([start, end])) for end in seen)


def _bar(chart: Chart, series: Series, mark: Mark, group: int, scene: Scene) -> Iterator[Shape]:
    axis = chart.value_axis(series)
    assert axis
    foot = mark.base or axis.pixel_near(mark.at, 0 if axis.scale == "linear" else 1e-9 * axis.start_value)
    if math.dist(foot, mark.at) > OFF_MARK * scene.em:
        yield Shape("bar", group, _rectangle(scene, foot, mark.at, int(chart.horizontal)))


def _box(chart: Chart, mark: Mark, group: int, scene: Scene) -> Iterator[Shape]:
    assert mark.box
    box, corners = mark.box, _rectangle(scene, mark.box.q1, mark.box.q3, int(chart.horizontal))
    yield Shape("bar", group, corners)
    yield Shape("median", NO_GROUP, corners[:2] - corners[:2].mean(axis=0) + mark.at)
    yield Shape("markers", NO_GROUP, np.array(box.outliers).reshape(-1, 2))
    yield from _whiskers(box.q1, (box.low,), SHORTEST_WHISKER * scene.em)
    yield from _whiskers(box.q3, (box.high,), SHORTEST_WHISKER * scene.em)


def _rectangle(scene: Scene, foot: Point, tip: Point, along: int) -> Floats:
    """The corners of the one that ends at `tip` and starts nearest to `foot`, from that side on."""
    options = []
    for box in (shape.shown for shape in scene.shapes if shape.closed and len(shape.points) < 12):
        end, start = sorted(box[1 - along :: 2], key=lambda side: abs(side - tip[1 - along]))
        centred = max(abs(box.centre[along] - tip[along]), abs(end - tip[1 - along])) < OFF_MARK * scene.em
        if centred and (start - end) * (foot[1 - along] - tip[1 - along]) > 0:
            options.append((round(abs(start - foot[1 - along]) / scene.em, 1), *box[along::2], start))
    if not options:
        raise UnlabelledError("a bar's rectangle was not found")
    _, low, high, start = min(options)
    corners = np.array([(low, start), (high, start), (high, tip[1 - along]), (low, tip[1 - along])])
    return corners[:, ::-1] if along else corners


def _wedge(chart: Chart, mark: Mark, scene: Scene) -> Floats:
    assert chart.polar and mark.base
    apex, radius = np.array(mark.apex or chart.polar.centre), chart.polar.radius
    share, (x, y) = chart.polar.share_between(mark.base, mark.at, mark.apex), mark.base - apex
    arc = heading(math.atan2(y, x) + np.linspace(0, share * math.tau, 3 + int(120 * share)))
    inside = apex + 0.9 * radius * heading(math.atan2(y, x) + share * math.pi)
    filled = [one for one in scene.shapes if one.style.fill and not one.is_rectangle and contains(one.points, inside)]
    hole = np.hypot(*(max(filled, key=lambda one: one.size).points - apex).T).min() if filled else radius
    if hole > 0.85 * radius:
        raise UnlabelledError("a wedge's outline was not found")
    return np.asarray(apex + np.vstack([arc[:1] * hole, arc * radius, arc[::-1] * hole]))
