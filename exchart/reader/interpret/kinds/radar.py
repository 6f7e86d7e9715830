"""Radar charts: spokes from one centre, rings with numbers, and outlines with a corner on each spoke."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from exchart.core.axes import Axis, Polar
from exchart.core.chart import Chart
from exchart.core.numbers import parse_number
from exchart.core.record import Floats, heading, point
from exchart.core.rects import Rect, around
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.axes.rows import LABEL_UNITS, is_number
from exchart.reader.interpret.axes.scales import fit_scale
from exchart.reader.interpret.axes.slots import distinct
from exchart.reader.interpret.axes.ticks import Ruling
from exchart.reader.interpret.captions import name_by_caption
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.figure import Figure
from exchart.reader.interpret.labels import pair_up
from exchart.reader.interpret.legend import joined
from exchart.reader.interpret.looks import Look, is_grey, same_colour
from exchart.reader.interpret.names import name_by_legend
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.polylines import distances, without_repeats
from exchart.reader.scene import Shape, Text

# Pixels by which a corner may miss its spoke, or a ring its radius.
ON_SPOKE = 2.5


@dataclass(frozen=True)
class Web:
    centre: Floats
    radius: float
    # Of its spokes, clockwise from the top.
    angles: Floats

    @property
    def box(self) -> Rect:
        return Rect(*self.centre.tolist() * 2).grown(self.radius)


def find_webs(figure: Figure) -> list[Web]:
    em, ends = figure.scene.em, defaultdict(list)
    strokes = [one for one in figure.scene.shapes if not one.closed and one.size > 2 * em and not one.style.fill]
    for stroke in [one for one in strokes if len(one.points) <= 130][:3000]:
        legs = [stroke.points[[0, -1]]] if _is_radial(stroke) else []
        legs += [] if legs else [stroke.points[index : index + 2] for index in range(len(stroke.points) - 1)]
        for first, last in (*legs, *(leg[::-1] for leg in legs)):
            ends[stroke.style.colour].append((*first, *last))
    webs: list[Web] = []
    for own in (np.array(own) for own in ends.values() if 6 <= len(own) < 1500):
        meeting = distances(own[:, :2], own[:, :2]) < 2 * ON_SPOKE
        for index in np.flatnonzero(meeting.sum(axis=1) >= 3).tolist():
            if all(math.dist(own[index, :2], web.centre) > em for web in webs) and (web := _web(own[meeting[index]])):
                webs.append(web)
    return webs


def _is_radial(stroke: Shape) -> bool:
    """ggplot2 draws a straight spoke through many points."""
    legs = np.diff(stroke.points, axis=0)
    return bool(np.hypot(*legs.T).sum() < 1.001 * math.dist(stroke.points[0], stroke.points[-1]))


def _web(spokes: Floats) -> Web | None:
    centre = np.median(spokes[:, :2], axis=0)
    lengths = np.hypot(*(spokes[:, 2:] - centre).T)
    ways = spokes[abs(lengths - np.median(lengths)) < 0.03 * lengths, 2:] - centre
    angles = (
        distinct((np.arctan2(ways[:, 1], ways[:, 0]) + math.pi / 2 + 0.02) % math.tau, 0.02) - math.pi / 2 - 0.02
        if len(ways)
        else ways
    )
    if len(angles) < 3 or abs(np.diff(angles, append=angles[0] + math.tau) * len(angles) / math.tau - 1).max() > 0.06:
        return None
    return Web(centre, float(np.median(lengths)), angles)


def radar_chart(plot: Plot, web: Web) -> Chart:
    rings, outlines = _rings_and_outlines(plot, web)
    if not outlines:
        raise UnreadableError("this seems to be a polar plot, which is not read")
    axis, miss = _radial_axis(plot, web, rings, np.vstack([one.points for one in outlines]))
    names = _spoke_names(plot, web)
    traces = name_by_legend(plot, _with_markers(plot, outlines))
    name_by_caption(plot.figure.caption, traces)
    plot.claim(one for one in plot.free if not one.closed and (len(one.points) == 2 or _is_radial(one)))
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


def _radial_axis(plot: Plot, web: Web, rings: Floats, corners: Floats) -> tuple[Axis, float]:
    """Labels stand along one ray, each as far from its ring as the others."""
    numbers = [
        text
        for text in plot.figure.texts
        if is_number(text) and math.dist(text.centre, web.centre) < web.radius + 3 * plot.em
    ]
    options = []
    for labels, way in _rays(numbers, web):
        unit, reach = (
            labels[0].size / LABEL_UNITS,
            np.array([np.subtract(one.centre, web.centre) @ way for one in labels]),
        )
        for ruling, merit in _rulings(labels, reach, np.append(0, rings), web, way, unit):
            calibration = calibrate(ruling)
            if (axis := calibration.axis) and len(axis.ticks) >= 0.7 * len(labels):
                from_zero = abs(axis.start_value) < 2 * axis.per_pixel(0) if axis.scale == "linear" else False
                options.append(
                    (len(axis.ticks) + merit + 0.8 * from_zero - calibration.miss, calibration, labels, unit)
                )
    if max((len(option[2]) for option in options), default=0) < len(numbers) / 2 and (
        printed := _printed_scale(numbers, corners, web)
    ):
        plot.claim(numbers)
        return printed
    if not options:
        raise UnreadableError("the radial axis has no numbers that fit a scale")
    _, calibration, labels, unit = max(options, key=lambda option: option[0])
    assert calibration.axis
    plot.claim(labels)
    plot.doubts += calibration.doubts
    if sum(text not in labels for text in numbers) >= 2 * len(labels) and len(list(_rays(numbers, web))) > 2:
        plot.doubts.append("the spokes seem to have scales of their own")
    return calibration.axis, calibration.miss * unit


def _printed_scale(numbers: list[Text], corners: Floats, web: Web) -> tuple[Axis, float] | None:
    """From the values that are printed at the corners, if nearly all of those agree."""
    em, reaches = numbers[0].size, np.hypot(*(corners - web.centre).T)
    near = distances([text.centre for text in numbers], corners) < 4 * em
    read = np.array([number.value if (number := parse_number(text.text)) else np.nan for text in numbers])
    labels, owners = np.nonzero(near)
    fit = (
        fit_scale(reaches[owners], read[labels], "linear", tolerance=0.003 * web.radius, outward=True)
        if len(labels) < 1500
        else None
    )
    if fit is None or len(set(labels[np.isfinite(fit.values)].tolist())) < max(0.7 * len(corners), 4):
        return None
    end = point(web.centre + web.radius * heading(web.angles[0]))
    return Axis(
        start=point(web.centre), end=end, start_value=fit.value_at(0), end_value=fit.value_at(web.radius)
    ), fit.miss


def _rays(numbers: list[Text], web: Web) -> Iterator[tuple[list[Text], Floats]]:
    """Numbers in a line that leads away from the centre, from the inside out."""
    places, seen = np.array([text.centre for text in numbers]).reshape(-1, 2), set()
    for first, last in (
        (a, b) for a in places[:60] for b in places[:60] if math.dist(b, web.centre) > math.dist(a, web.centre) + 1
    ):
        way = (last - first) / math.dist(first, last)
        aside, em = (places - first) @ (way[1], -way[0]), numbers[0].size
        own = np.flatnonzero((abs(aside) < 0.9 * em) & ((places - web.centre) @ way > -1.5 * em))
        if abs((web.centre - first) @ (way[1], -way[0])) < 3.5 * em and tuple(own) not in seen and len(own) > 1:
            seen.add(tuple(own))
            labels = sorted((numbers[index] for index in own), key=lambda text: float(way @ text.centre))
            way = np.subtract(labels[-1].centre, labels[0].centre)
            yield labels, way / math.hypot(*way)


def _rulings(
    labels: list[Text], reach: Floats, rings: Floats, web: Web, way: Floats, unit: float
) -> Iterator[tuple[Ruling, float]]:
    """Each way to give the labels their rings, with how well that fits where they stand."""
    texts, em = tuple(label.text for label in labels), labels[0].size
    ruling = Ruling("radial", point(web.centre), point(way * unit), reach / unit, texts, np.ones(len(labels)))
    ruling = replace(ruling, second_texts=("",) * len(labels))
    yield ruling, -2
    # Between two spokes, the sides of a polygon are nearer than its corners.
    for shrink in (1, math.cos(math.pi / len(web.angles))):
        for shift in (shift for shift in reach[-1] - rings * shrink if abs(shift) < 2.5 * em):
            nearest = abs((reach - shift)[:, None] - rings * shrink).argmin(axis=1)
            miss = float(abs(reach - shift - rings[nearest] * shrink).mean()) / em
            if len(set(nearest.tolist())) == len(labels) and miss < 0.4:
                yield replace(ruling, places=rings[nearest] / unit), -miss - 0.4 * abs(shift) / em - 0.1 * (shrink < 1)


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
            if box.gap(text.box) < 0.65 * text.size and box.common(text.box).width > 0:
                lines.append(text)
                break
    plot.claim(line for lines in names for line in lines)
    return tuple(joined(sorted(lines, key=lambda line: line.centre[1])) for lines in names)
