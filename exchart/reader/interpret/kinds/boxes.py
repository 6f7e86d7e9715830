"""Box plots: a box with a line across it, its whiskers, and the markers beyond those."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from exchart.core.chart import Box, ErrorBar
from exchart.core.rects import around
from exchart.reader.interpret.axes.spans import span_of
from exchart.reader.interpret.figure import Rule
from exchart.reader.interpret.kinds.bars import rectangles_in
from exchart.reader.interpret.looks import Look, paint_of
from exchart.reader.interpret.plot import Plot, Solids, Trace, pixel
from exchart.reader.scene import Shape

# Between two dashes, in sizes of the text.
WIDEST_GAP = 0.5


@dataclass(frozen=True)
class Body:
    shape: Shape
    place: float
    width: float
    # In order across the axis of categories: the ends of the box, and of the whiskers that it has.
    ends: tuple[float, float] | None
    median: float
    whiskers: tuple[float | None, float | None]
    parts: tuple[Shape, ...]


def find_boxes(plot: Plot) -> tuple[list[Body], int] | None:
    """With the axis of their categories."""
    shapes = rectangles_in(plot) + [one for one in plot.free if one.closed and len(one.points) == 10 and not one.symbol]
    # A small box may be as square as a marker.
    squares = [one for one in plot.free if one.symbol and one.is_rectangle and one not in shapes][:100]
    shapes += [one for one in squares if plot.form == "violin" or any(_is_box(plot, one, way) for way in plot.ways)]
    if not 0 < len(shapes) < 600:
        return None
    options = [(along, _bodies(plot, shapes, along)) for along in plot.ways]
    along, bodies = max(options, key=lambda option: len(option[1]), default=(0, []))
    used = {part for body in bodies for part in body.parts}
    solid = [shape for shape in shapes if min(shape.box.width, shape.box.height) > 0.3 * plot.em]
    # A bracket is an outline with one side open, as some bars are.
    solid = [one for one in solid if one in used or (one.closed and (not one.symbol or one.size > plot.em))]
    if not bodies or sum(shape in used for shape in solid) < 0.6 * len(solid) or _may_be_bars(plot, bodies):
        return None
    # A mean line may be drawn as a box without height.
    flat = all(body.ends and np.ptp(body.ends) < max(2 * plot.slack, 0.15 * plot.em) for body in bodies)
    return None if flat else ([*bodies, *_flat_ones(plot, bodies, along)], along)


def _is_box(plot: Plot, square: Shape, along: int) -> bool:
    """A line crosses it from side to side, and a stem ends at each of its ends, where an error bar runs through."""
    body = _body(plot, square, [], along)
    if not (body and body.ends and all(body.whiskers) and abs(body.parts[1].size - body.width) < 0.1 * body.width + 1):
        return False
    stems = plot.figure.rules[1 - along].at(body.place, 1, *body.ends)
    return not any(one.low < body.ends[1] - plot.slack and one.high > body.ends[0] + plot.slack for one in stems)


def _is_traced(plot: Plot) -> bool:
    """Whether its front end has found the quartiles in violins."""
    return plot.form == "violin" and bool(plot.figure.scene.located)


def _may_be_bars(plot: Plot, bodies: list[Body]) -> bool:
    """The lower cap of a bar's error bar passes for a median. Bars have a whisker at one end, and share the other."""
    if sum(None not in body.whiskers for body in bodies) >= 0.3 * len(bodies) or _is_traced(plot):
        return False
    ends = np.ravel([body.ends for body in bodies])
    narrow = all(body.parts[1].size < 0.95 * body.width for body in bodies)
    return narrow or bool((abs(ends[:, None] - ends) < 2 * plot.slack).sum(axis=1).max() > 0.5 * len(bodies))


def _flat_ones(plot: Plot, bodies: list[Body], along: int) -> list[Body]:
    """Where most values are one and the same, a box is only a line: as long as the other medians, and in their pen."""
    taken, width = {part for body in bodies for part in body.parts}, float(np.median([body.width for body in bodies]))
    free = [
        rule
        for rule in plot.figure.rules[along].within(*span_of(plot.area, 1 - along), *span_of(plot.area, along))
        if not (rule.is_side or rule.shape in taken or rule.shape in plot.figure.claimed)
    ]
    pens = {part.style.width for body in bodies for part in body.parts[1:2]}
    found: list[Body] = []
    for line in (one for one in free if abs(one.length - width) < 0.03 * width + 1 and one.shape.style.width in pens):
        if any(abs(body.place - line.middle) < 0.8 * width for body in (*bodies, *found)) or _is_in_a_box(
            plot, line, along
        ):
            continue
        stems = [
            stem
            for stem in plot.figure.rules[1 - along].at(line.middle, 1, line.level - 1, line.level + 1)
            if not (stem.is_side or stem.shape.symbol or stem.shape in plot.figure.claimed)
        ]
        low, high = min([line.level, *(one.low for one in stems)]), max([line.level, *(one.high for one in stems)])
        across = (one for one in free if abs(one.middle - line.middle) < 1 and low - 1 < one.level < high + 1)
        like = min(
            bodies, key=lambda body: (body.shape.style.colour != line.shape.style.colour, abs(body.place - line.middle))
        )
        parts = tuple(rule.shape for rule in (*across, *stems))
        found.append(Body(like.shape, line.middle, width, (line.level, line.level), line.level, (low, high), parts))
    return found


def _is_in_a_box(plot: Plot, line: Rule, along: int) -> bool:
    near = (one for one in plot.figure.scene.shapes_in(line.shape.box) if one.closed and one is not line.shape)
    alike = (one for one in near if abs(np.subtract(span_of(one.box, along), line[1:3])).max() < 0.1 * line.length)
    return any(np.ptp(span_of(one.box, 1 - along)) > 0.3 * plot.em for one in alike)


def boxes_of(plot: Plot, bodies: list[Body], along: int) -> Solids:
    plot.claim(part for body in bodies for part in body.parts)
    painted: dict[object, list[Body]] = defaultdict(list)
    for body in sorted(bodies, key=lambda body: body.place):
        painted[paint_of(body.shape.style)].append(body)
    markers = [shape for shape in plot.free if shape.symbol]
    # One marker in a box is its mean. Where boxes have more, all are samples.
    if np.mean([len(_among(body, markers, along)) for body in bodies]) > 1.5:
        markers = []
    whiskered = 2 * sum(any(body.whiskers) for body in bodies) > len(bodies)
    traces = [_trace(plot, own, markers, along, whiskered) for own in painted.values()]
    return Solids(along, float(np.median([body.width for body in bodies])), traces)


def _bodies(plot: Plot, shapes: list[Shape], along: int) -> list[Body]:
    bodies: list[Body] = []
    taken: set[Shape] = set()
    for shape in shapes:
        if shape not in taken and (body := _body(plot, shape, shapes, along)):
            bodies.append(body)
            taken.update(body.parts)
    # Of a few samples, all may be quartiles or outliers, so that a box among the others has no whiskers.
    sure = [body for body in bodies if any(body.whiskers) or _is_traced(plot)]
    return [one for one in bodies if one in sure or any(abs(one.width - body.width) < 1 for body in sure)]


def _body(plot: Plot, shape: Shape, shapes: list[Shape], along: int) -> Body | None:
    figure, (low, high), (first, last) = plot.figure, span_of(shape.box, along), span_of(shape.box, 1 - along)
    place, width, slack = (low + high) / 2, high - low, 1 + shape.style.width
    if width < 0.2 * plot.em:
        return None

    def centred(rule: Rule, shortest: float, longest: float) -> bool:
        free = rule.shape not in figure.claimed and rule.shape is not shape and not rule.is_side
        return (
            free and abs(rule.middle - place) < 0.1 * width + 1 and shortest * width < rule.length < longest * width + 2
        )

    across = [one for one in figure.rules[along].within(first - 0.5, last + 0.5, low, high) if centred(one, 0.4, 1.1)]
    parts = [shape, *(rule.shape for rule in across)]
    if across:
        # A dashed line is the mean, and one at the box's end may be its whisker's cap.
        line = min(across, key=lambda one: (bool(one.shape.style.dashes), -round(one.length), -one.shape.style.width))
        median = line.level
    elif half := next((one for one in shapes if one is not shape and _adjoins(one, shape, along)), None):
        median = min((first, last), key=lambda end: abs(np.subtract(span_of(half.box, 1 - along), end)).min())
        first, last = span_of(around((shape.box, half.box)), 1 - along)
        parts.append(half)
    else:
        return None
    stems = [one for one in figure.rules[1 - along].at(place, 0.1 * width + 1) if one.shape not in figure.claimed]
    # A whisker of no length shows as a dot.
    stems = [
        one
        for one in stems
        if not (one.is_side or one.shape.symbol) and (one.shape is not shape or not shape.is_rectangle)
    ]

    def caps_at(level: float) -> list[Shape]:
        return [cap.shape for cap in figure.rules[along].at(level, slack, low, high) if centred(cap, 0, 1.2)]

    own = [
        [
            one
            for one in stems
            if one.low < first - 0.3 and first - slack < one.high and (one.high < last + slack or one.high - last > 0)
        ],
        [one for one in stems if one.high > last + 0.3 and one.low < last + slack],
    ]
    for way, end, whisker in zip((-1, 1), (first, last), own, strict=True):
        whisker += _dashes(
            stems, way * max([way * end, *(way * _tip(one, way) for one in whisker)]), way, caps_at, plot.em
        )
    whiskers = min((one.low for one in own[0]), default=None), max((one.high for one in own[1]), default=None)
    # Two segments of a stacked bar with an error bar have none at their foot.
    if not across and None in whiskers:
        return None
    parts += [stem.shape for stem in stems if stem.high > first - slack and stem.low < last + slack]
    parts += [
        *(stem.shape for stem in (*own[0], *own[1])),
        *caps_at(whiskers[0] or first),
        *caps_at(whiskers[1] or last),
    ]
    return Body(shape, place, width, (first, last), median, whiskers, tuple(parts))


def _tip(stem: Rule, way: int) -> float:
    return stem.high if way > 0 else stem.low


def _dashes(stems: list[Rule], end: float, way: int, caps_at: Callable[[float], list[Shape]], em: float) -> list[Rule]:
    """The strokes that carry a dashed whisker on from this end, over its gaps, if they lead to a cap."""
    found: list[Rule] = []
    for stem in sorted(stems, key=lambda one: way * one.middle):
        if not caps_at(end) and 0 < way * (_tip(stem, -way) - end) < WIDEST_GAP * em:
            found, end = [*found, stem], _tip(stem, way)
    return found if caps_at(end) else []


def _adjoins(one: Shape, other: Shape, along: int) -> bool:
    (first, last), (start, end) = (span_of(shape.box, 1 - along) for shape in (one, other))
    alike = abs(np.subtract(span_of(one.box, along), span_of(other.box, along))).max() < 1
    return bool(alike) and (abs(last - start) < 1) != (abs(first - end) < 1)


def _reach(body: Body) -> tuple[float, float]:
    first, last = body.ends or (body.median, body.median)
    return body.whiskers[0] or first, body.whiskers[1] or last


def _among(body: Body, markers: list[Shape], along: int) -> list[Shape]:
    """Those between the ends of its whiskers."""
    low, high = _reach(body)
    near = (one for one in markers if abs(one.centre[along] - body.place) < 0.5 * body.width + one.size)
    return [one for one in near if low - 0.3 <= one.centre[1 - along] <= high + 0.3]


def _trace(plot: Plot, bodies: list[Body], markers: list[Shape], along: int, whiskered: bool) -> Trace:
    points = np.array([pixel(along, body.place, body.median) for body in bodies])
    first = bodies[0].shape
    trace = Trace("box", Look(patch=first.style), points, first.order, first.uncertainty)
    for index, body in enumerate(bodies):
        if body.shape.doubts:
            trace.add(index, doubt=body.shape.doubts[0])
        inside = _among(body, markers, along)
        near = [one for one in markers if abs(one.centre[along] - body.place) < 0.5 * body.width and one not in inside]
        beyond = [one for one in near if abs(one.centre[along] - body.place) < plot.slack]
        plot.claim([*beyond, *inside, *(near if len(near) - len(beyond) + len(inside) <= 1 else ())])
        order = 1 if along else -1
        low, high = (pixel(along, body.place, level) for level in _reach(body)[::order])
        if body.ends is None:
            trace.add(
                index, **{"x_error" if along else "y_error": ErrorBar(low=low, high=high) if low != high else None}
            )
            continue
        q1, q3 = (pixel(along, body.place, level) for level in body.ends[::order])
        box = Box(low=low, q1=q1, q3=q3, high=high) if whiskered or any(body.whiskers) else Box(q1=q1, q3=q3)
        beyond.sort(key=lambda one: order * one.centre[1 - along])
        trace.add(index, box=box.but(outliers=tuple(pixel(along, body.place, one.centre[1 - along]) for one in beyond)))
    return trace
