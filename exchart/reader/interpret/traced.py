"""The series of shapes that a front end has already told apart, each by its `appearance`."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark, Series
from exchart.core.issues import noted
from exchart.core.record import point
from exchart.reader.interpret.axes.calibrate import Calibration, calibrate
from exchart.reader.interpret.axes.ticks import UNSEEN_TICK, AxisTicks
from exchart.reader.interpret.labels import quoted
from exchart.reader.interpret.looks import Look
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.located import Located
from exchart.reader.scene import Shape, centres_of

# Pixels by which the foot of a stack of areas may waver, and still be level.
WAVER = 15


def traced_series(plot: Plot) -> list[Trace]:
    """Of markers, lines and areas."""
    alike: dict[str, list[Shape]] = defaultdict(list)
    for shape in plot.free:
        if shape.style.appearance and (shape.symbol or not shape.is_rectangle):
            alike[shape.style.appearance].append(shape)
    plot.claim(shape for shapes in alike.values() for shape in shapes)
    traces = [_markers(shapes) if shapes[0].symbol else _line(plot, shapes[0]) for shapes in alike.values()]
    if lowest := next((trace for trace in traces if trace.kind == "area"), None):
        _stand(plot, lowest)
    return traces


def name_traced(plot: Plot, traces: list[Trace]) -> None:
    if located := plot.figure.scene.located:
        for trace in traces:
            style = trace.look.solid or trace.look.line
            trace.name = trace.name or located.names.get(style.appearance if style else "", "")


def _markers(shapes: list[Shape]) -> Trace:
    first, sizes = shapes[0], [shape.size for shape in shapes]
    look = Look(marker=first.style, symbol=first.symbol, size=float(np.median(sizes)))
    trace, graded = Trace("scatter", look, centres_of(shapes), first.order, first.uncertainty), np.ptp(sizes) > 1e-3
    for index, shape in enumerate(shapes):
        if graded:
            trace.add(index, radius=shape.size / 2)
        if shape.doubts:
            trace.add(index, doubt=shape.doubts[0])
    return trace


def _line(plot: Plot, shape: Shape) -> Trace:
    """An area runs along its top, and then back along its foot."""
    filled = shape.style.fill is not None
    points = shape.points[: len(shape.points) // 2] if filled else shape.points
    look = Look(patch=shape.style) if filled else Look(line=shape.style)
    trace = Trace("area" if filled else "line", look, points, shape.order, shape.uncertainty, course=points)
    for index, doubt in shape.doubts.items():
        trace.add(index, doubt=doubt)
    for index, base in enumerate(shape.points[: len(points) - 1 : -1].tolist() if filled else ()):
        trace.add(index, base=tuple(base))
    return trace


def _stand(plot: Plot, area: Trace) -> None:
    """A stack with a level foot stands on zero, though the axis may begin above that."""
    foot, axis = np.array([fields["base"][1] for fields in area.more.values()]), plot.sides[1].axis
    zero = axis.pixel_of(0)[1] if axis and axis.scale == "linear" else np.inf
    if np.ptp(np.percentile(foot, [10, 90])) <= WAVER and np.median(foot) <= zero + WAVER / 3:
        for fields in area.more.values():
            del fields["base"]


def traced_pie(plot: Plot, located: Located) -> Chart:
    """A wedge runs from its first edge over its tip to its last, and is drawn in the order of its name."""
    assert located.polar
    marks = []
    for wedge in plot.free:
        base, apex, at = map(point, wedge.points)
        pulled = apex != located.polar.centre
        mark = Mark(at=at, base=base, category=wedge.order, uncertainty=wedge.uncertainty * (1 + 2 * pulled))
        marks.append(mark.but(apex=apex) if pulled else mark)
    plot.claim(plot.shapes)
    return Chart(kind="pie", polar=located.polar, categories=located.rim, series=(Series(marks=tuple(marks)),))


def traced_radar(plot: Plot, located: Located) -> Chart:
    assert located.polar
    polar, calibration = located.polar, _radial_scale(located.ticks[0])
    # Labels that fit no scale may be printed values, which then give one.
    radial = calibration.axis or Axis(start=polar.centre, end=polar.spokes[0], start_value=0, end_value=1)
    traces = traced_series(plot)
    name_traced(plot, traces)
    for trace in traces:
        trace.kind, trace.categories = "radar", list(range(len(trace.points)))
    return Chart(
        kind="radar",
        polar=polar.but(radial=radial),
        categories=located.rim,
        series=tuple(trace.series("radar", calibration.miss, "measured") for trace in traces),
        issues=noted("axis", *calibration.doubts) if calibration.axis else (),
    )


def _radial_scale(ticks: AxisTicks) -> Calibration:
    """A lone label on a ring is measured from 0 at the centre."""
    if len(ticks.texts) == 1 and ticks.weights[0] > UNSEEN_TICK and not ticks.given:
        places, texts = np.append(0, ticks.places), ("0", *ticks.texts)
        if axis := calibrate(replace(ticks, places=places, texts=texts, weights=np.ones(2), second_texts=())).axis:
            doubt = f"one ring has a label ({quoted(ticks.texts)}), so the centre was taken as 0"
            return Calibration(axis.but(ticks=axis.ticks[1:]), (doubt,))
    return calibrate(ticks)
