"""Box plots: a box with a line across it, its whiskers, and the markers beyond those."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from exchart.core.chart import Box
from exchart.core.rects import around
from exchart.reader.interpret.axes.spans import span_of
from exchart.reader.interpret.figure import Rule
from exchart.reader.interpret.kinds.bars import rectangles_in
from exchart.reader.interpret.looks import Look, paint_of
from exchart.reader.interpret.plot import Plot, Trace, pixel
from exchart.reader.scene import Shape


@dataclass(frozen=True)
class _Body:
    shape: Shape
    place: float
    width: float
    # In order across the axis of categories: the ends of the box, and of the whiskers that it has.
    ends: tuple[float, float]
    median: float
    whiskers: tuple[float | None, float | None]
    parts: tuple[Shape, ...]


@dataclass(frozen=True)
class Boxes:
    along: int
    width: float
    traces: list[Trace]


def find_boxes(plot: Plot) -> Boxes | None:
    shapes = rectangles_in(plot) + [one for one in plot.free if one.closed and len(one.points) == 10 and not one.symbol]
    if not 0 < len(shapes) < 600:
        return None
    options = [(along, _bodies(plot, shapes, along)) for along in (0, 1) if plot.sides[1 - along].axis]
    along, bodies = max(options, key=lambda option: len(option[1]), default=(0, []))
    used = {part for body in bodies for part in body.parts}
    solid = [shape for shape in shapes if min(shape.box.width, shape.box.height) > 0.3 * plot.em]
    whiskered = sum(None not in body.whiskers for body in bodies)
    if not bodies or sum(shape in used for shape in solid) < 0.6 * len(solid) or whiskered < 0.3 * len(bodies):
        return None
    plot.claim(used)
    painted: dict[object, list[_Body]] = defaultdict(list)
    for body in sorted(bodies, key=lambda body: body.place):
        painted[paint_of(body.shape.style)].append(body)
    markers = [shape for shape in plot.free if shape.symbol]
    traces = [_trace(plot, own, markers, along) for own in painted.values()]
    return Boxes(along, float(np.median([body.width for body in bodies])), traces)


def _bodies(plot: Plot, shapes: list[Shape], along: int) -> list[_Body]:
    bodies: list[_Body] = []
    taken: set[Shape] = set()
    for shape in shapes:
        if shape not in taken and (body := _body(plot, shape, shapes, along)):
            bodies.append(body)
            taken.update(body.parts)
    return bodies


def _body(plot: Plot, shape: Shape, shapes: list[Shape], along: int) -> _Body | None:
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
    stems = [one for one in stems if not one.is_side and (one.shape is not shape or not shape.is_rectangle)]
    own = [
        [
            one
            for one in stems
            if one.low < first - 0.3 and first - slack < one.high and (one.high < last + slack or one.high - last > 0)
        ],
        [one for one in stems if one.high > last + 0.3 and one.low < last + slack],
    ]
    whiskers = min((one.low for one in own[0]), default=None), max((one.high for one in own[1]), default=None)
    # Two segments of a stacked bar with an error bar have none at their foot.
    if not any(whiskers) or (not across and None in whiskers):
        return None
    parts += [stem.shape for stem in stems if stem.high > first - slack and stem.low < last + slack]
    for end in (whiskers[0] or first, whiskers[1] or last):
        parts += [cap.shape for cap in figure.rules[along].at(end, slack, low, high) if centred(cap, 0, 1.2)]
    return _Body(shape, place, width, (first, last), median, whiskers, tuple(parts))


def _adjoins(one: Shape, other: Shape, along: int) -> bool:
    (first, last), (start, end) = (span_of(shape.box, 1 - along) for shape in (one, other))
    alike = abs(np.subtract(span_of(one.box, along), span_of(other.box, along))).max() < 1
    return bool(alike) and (abs(last - start) < 1) != (abs(first - end) < 1)


def _trace(plot: Plot, bodies: list[_Body], markers: list[Shape], along: int) -> Trace:
    points = np.array([pixel(along, body.place, body.median) for body in bodies])
    first = bodies[0].shape
    trace = Trace("box", Look(patch=first.style), points, first.order, first.uncertainty)
    for index, body in enumerate(bodies):
        low, high = (whisker or end for whisker, end in zip(body.whiskers, body.ends, strict=True))
        near = [one for one in markers if abs(one.centre[along] - body.place) < 0.5 * body.width]
        centred = [one for one in near if abs(one.centre[along] - body.place) < 1]
        beyond = [one for one in centred if not low - 0.3 <= one.centre[1 - along] <= high + 0.3]
        # One marker in the box is its mean. More are the samples themselves.
        plot.claim(near if len(near) - len(beyond) <= 1 else beyond)
        levels = [pixel(along, body.place, level) for level in (low, *body.ends, high)][:: 1 if along else -1]
        box = Box(low=levels[0], q1=levels[1], q3=levels[2], high=levels[3])
        trace.add(index, box=box.but(outliers=tuple(pixel(along, body.place, one.centre[1 - along]) for one in beyond)))
    return trace
