"""Radar charts: outlines with a corner on each spoke, and the names of the spokes."""

import math

import numpy as np

from exchart.core.axes import Polar
from exchart.core.chart import Chart
from exchart.core.record import Floats, heading, point
from exchart.core.rects import Rect, around
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.axes.radial import radial_axis
from exchart.reader.interpret.axes.rows import is_number
from exchart.reader.interpret.axes.slots import distinct
from exchart.reader.interpret.axes.webs import ON_SPOKE, Web, is_radial
from exchart.reader.interpret.captions import name_by_caption
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.keys import joined
from exchart.reader.interpret.looks import Look, is_grey, same_colour
from exchart.reader.interpret.names import name_by_legend
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.polylines import distances, without_repeats
from exchart.reader.scene import Shape


def radar_chart(plot: Plot, web: Web) -> Chart:
    rings, outlines = _rings_and_outlines(plot, web)
    if not outlines:
        raise UnreadableError("this seems to be a polar plot, whose angles were not read")
    axis, miss = radial_axis(plot, web, rings, np.vstack([one.points for one in outlines]))
    names = _spoke_names(plot, web)
    traces = name_by_legend(plot, _with_markers(plot, outlines))
    name_by_caption(plot, traces)
    plot.claim(one for one in plot.free if not one.closed and (len(one.points) == 2 or is_radial(one)))
    plot.claim(
        one
        for one in plot.free
        if one.is_rectangle and (one.size > web.radius or min((one.style.fill or (255,))[:3]) > 235)
    )
    plot.claim(one for one in plot.free if math.dist(one.centre, web.centre) < ON_SPOKE and one.size < 0.5 * plot.em)
    spokes = tuple(point(web.centre + web.radius * way) for way in heading(web.angles))
    polar = Polar(centre=point(web.centre), radius=web.radius, radial=axis, spokes=spokes)
    series = tuple(trace.series("radar", miss, plot.figure.scene.origin) for trace in traces)
    return Chart(kind="radar", polar=polar, categories=names, series=series)


def _rings_and_outlines(plot: Plot, web: Web) -> tuple[Floats, list[Trace]]:
    """The radii of the rings, and what has one corner on each spoke and is no ring."""
    rings, outlines, count = [], [], len(web.angles)
    for shape in [one for one in plot.free if one.size > 0.3 * plot.em]:
        reaches = np.hypot(*(shape.vertices - web.centre).T)
        corners = _corners(shape, web)
        even = distinct(reaches, ON_SPOKE + 0.004 * reaches.max())
        about = shape.box.holds(Rect(*web.centre, *web.centre)) or (len(shape.points) == 2 and not shape.closed)
        round_ = about and len(even) <= 1 + shape.closed and (len(even) == 1 or len(reaches) >= 2 * count)
        if round_ and (corners is None or is_grey(shape.style.colour) or len(reaches) != count):
            rings += even.tolist()
            plot.claim([shape])
        elif corners is not None:
            look = Look(
                line=shape.style._replace(fill=None) if shape.style.stroke else None,
                patch=shape.style if shape.style.fill else None,
            )
            outlines.append(
                Trace("radar", look, corners, shape.order, shape.uncertainty, categories=list(range(count)))
            )
            plot.claim([shape])
    return (distinct(np.array(rings), ON_SPOKE) if rings else np.empty(0)), _each_once(outlines)


def _corners(shape: Shape, web: Web) -> Floats | None:
    """In the order of the spokes. A corner at the centre is on every spoke, so they are matched in turn."""
    count = len(web.angles)
    points = shape.vertices if len(shape.vertices) in (count, count + 1) else without_repeats(shape.vertices, 1e-4)
    points = points[:-1] if len(points) == count + 1 and math.dist(points[0], points[-1]) < 1 else points
    own, ways = points - web.centre, heading(web.angles)
    if len(points) > 3 * count:
        # ggplot2 draws each side through many points.
        aside = abs(own[:, :1] * ways[:, 1] - own[:, 1:] * ways[:, 0]) + 1e3 * (own @ ways.T < 0)
        turning = aside.min(axis=0).max() < 0.2 and np.ptp(np.hypot(*own.T)) > ON_SPOKE
        return points[aside.argmin(axis=0)] if turning and not shape.is_curved and len(points) < 60 * count else None
    if len(points) != count:
        return None
    for order in (np.roll(np.arange(count)[::way], shift) for way in (1, -1) for shift in range(count)):
        if abs(ways * np.hypot(*own[order].T)[:, None] - own[order]).max() < ON_SPOKE:
            return points[order]
    return None


def _each_once(outlines: list[Trace]) -> list[Trace]:
    """A series may be drawn as a fill and as a line."""
    kept: list[Trace] = []
    for trace in outlines:
        if same := next((one for one in kept if abs(one.points - trace.points).max() < 1), None):
            same.look = Look(line=trace.look.line or same.look.line, patch=same.look.patch or trace.look.patch)
        else:
            kept.append(trace)
    return kept


def _with_markers(plot: Plot, traces: list[Trace]) -> list[Trace]:
    for trace in traces:
        own = [
            one
            for one in plot.free
            if one.symbol and distances(trace.points, one.centre).min() < ON_SPOKE + 0.2 * one.size
        ]
        line = trace.look.line
        own = [
            one
            for one in own
            if not line or same_colour(one.style.colour, line.stroke) or len(own) == len(trace.points)
        ]
        plot.claim(own)
        if own and any(key.look.marker for key in plot.keys):
            trace.look = Look.of_marker(own[0], line)
        elif (line and not any(key.look.solid for key in plot.keys)) or (
            line and not any(key.look.patch and same_colour(key.look.colour, trace.look.colour) for key in plot.keys)
        ):
            trace.look = Look(line)
    return traces


def _spoke_names(plot: Plot, web: Web) -> tuple[str, ...]:
    texts = [text for text in plot.figure.texts if 0.75 * web.radius < math.dist(text.centre, web.centre)]
    texts = [text for text in texts if web.box.grown(0.4 * web.radius + 2 * plot.em).gap(text.box) < 0]
    if not texts:
        return ("",) * len(web.angles)
    ends = web.centre + heading(web.angles) * (web.radius + 0.8 * plot.em)
    costs = np.array(
        [[max(text.box.gap(Rect(*end, *end)), 0) + 0.1 * math.dist(text.centre, end) for text in texts] for end in ends]
    )
    pairs = pair_up(costs + 3 * plot.em * np.array([is_number(text) for text in texts]), 0.4 * web.radius + 4 * plot.em)
    names = [[texts[pairs[index]]] if index in pairs else [] for index in range(len(ends))]
    for text in (text for index, text in enumerate(texts) if index not in pairs.values() and not is_number(text)):
        for lines in (lines for lines in names if lines and abs(lines[0].size / text.size - 1) < 0.05):
            box = around(line.box for line in lines)
            if (
                text.colour == lines[0].colour
                and box.gap(text.box) < 0.65 * text.size
                and box.common(text.box).width > 0
            ):
                lines.append(text)
                break
    plot.claim(line for lines in names for line in lines)
    return tuple(joined(sorted(lines, key=lambda line: line.centre[1])) for lines in names)
