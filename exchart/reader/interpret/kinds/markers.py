"""Markers and bubbles: small shapes that look alike are one series."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from exchart.core.styles import colour_gap
from exchart.reader.interpret.looks import Look, paint_of, same_colour
from exchart.reader.interpret.plot import Plot, Trace, part_of
from exchart.reader.polylines import distances
from exchart.reader.scene import Part, Shape, centres_of

# More looks than this, without a legend for them, are a scale of colours.
MOST_LOOKS = 14
# So many sizes of one marker are a scale of sizes.
FEWEST_SIZES = 4


def find_markers(plot: Plot) -> list[Trace]:
    alike: dict[object, list[Shape]] = defaultdict(list)
    others: dict[object, list[Shape]] = defaultdict(list)
    largest = 0.45 * min(plot.area.width, plot.area.height)
    for shape in plot.free:
        if shape.symbol and shape.box[2] - shape.box[0] < largest and shape.may_be(Part.DATA):
            alike[shape.symbol, shape.style].append(shape)
        elif (
            shape.closed
            and (shape.style.fill or shape.is_curved or shape.is_rectangle or len(shape.points) < 13)
            and 0.4 < shape.box.width / (shape.box.height or 1e-9) < 2.5
            and shape.size < 2 * plot.em
        ):
            others[len(shape.points), round(shape.box.width / 2), round(shape.box.height / 2), shape.style].append(
                shape
            )
    groups: dict[object, list[Shape]] = defaultdict(list)
    for own in (*alike.values(), *(own for own in others.values() if len(own) > 1)):
        if plot.figure.scene.is_blank(own[0].style) or (len(own) < 3 and own[0].size < 0.12 * plot.em):
            continue
        like = (key for key, (first, *_) in list(groups.items())[:MOST_LOOKS] if _are_alike(first, own[0]))
        groups[next(like, None) or (own[0].symbol, len(groups))] += own
    keys = len(plot.keys) + sum(map(len, plot.other_keys[:2]))
    # Each colour of a legend may come with each of its markers.
    looks = len({paint_of(own[0].style) for own in groups.values()}) if keys else len(groups)
    if motley := looks > max(2 if plot.figure.colour_bars else MOST_LOOKS, max(len(plot.keys), keys - 2) + 2):
        shapes, groups = [shape for own in groups.values() for shape in own], defaultdict(list)
        for shape in shapes:
            groups[shape.symbol].append(shape)
    plot.claim(shape for own in groups.values() for shape in own)
    traces = sorted((trace for own in groups.values() for trace in _traces(plot, own)), key=lambda trace: trace.order)
    traces = [one for index, one in enumerate(traces) if not any(_is_layer(under, one) for under in traces[:index])]
    return [replace(_without_ringed(trace, traces), is_motley=motley) for trace in traces]


def _without_ringed(trace: Trace, traces: list[Trace]) -> Trace:
    """Some points of a series may be set apart by a larger open marker round each."""
    for ring in traces:
        hollow = ring.look.marker and not ring.look.marker.fill and ring.look.size > 1.3 * trace.look.size
        if hollow and 2 < len(ring.points) < len(trace.points) < 2000:
            apart = distances(ring.points, trace.points)
            if apart.min(axis=1).max() < 0.1 * trace.look.size + 0.3:
                trace = part_of(trace, ~np.isin(np.arange(len(trace.points)), apart.argmin(axis=1)))
    return trace


def _are_alike(one: Shape, other: Shape) -> bool:
    if one.symbol != other.symbol or not (one.symbol or abs(one.size - other.size) < 1.5):
        return False
    paints = zip(paint_of(one.style)[:2], paint_of(other.style)[:2], strict=True)
    return all(
        bool(a) == bool(b) and colour_gap(a, b) < 6 and (not a or not b or abs(a[3] - b[3]) < 20) for a, b in paints
    )


def _is_layer(under: Trace, over: Trace) -> bool:
    """A marker's fill and its outline, or its cross, may be drawn for all points in turn."""
    lower, upper = under.look.marker, over.look.marker
    if len(under.points) != len(over.points) or len(over.points) < 3 or not (lower and upper):
        return False
    same = abs(under.points - over.points).max() < 0.15 * under.look.size and (
        upper.fill is None or same_colour(under.look.colour, over.look.colour)
    )
    if same and under.look.symbol != over.look.symbol:
        under.look = under.look._replace(symbol=" and ".join(sorted((under.look.symbol, over.look.symbol))))
    elif same:
        under.look = under.look._replace(marker=lower._replace(stroke=upper.stroke))
    return bool(same)


def _traces(plot: Plot, shapes: list[Shape]) -> list[Trace]:
    sizes = np.array([shape.box[2] - shape.box[0] for shape in shapes])
    classes = np.cumsum([0, *(np.diff(ordered := np.sort(sizes)) > 0.04 * ordered[1:] + 0.4)])
    varied = classes[-1] + 1 >= FEWEST_SIZES or (ordered[-1] > 1.6 * ordered[0] and classes[-1] < 1)
    if varied and ordered[-1] > 1.3 * ordered[0] and shapes[0].symbol == "circle":
        trace = _trace(shapes, float(np.median(sizes)))
        for index, size in enumerate(sizes.tolist()):
            trace.add(index, radius=size / 2)
        return [trace]
    # Two sizes are two series only where the legend has both.
    keyed = {round(key.look.size / 2) for key in plot.keys if key.look.marker == shapes[0].style}
    if classes[-1] and len(keyed) > 1:
        owners = classes[np.searchsorted(ordered, sizes)]
        parts = [
            [shape for shape, own in zip(shapes, owners, strict=True) if own == one] for one in set(owners.tolist())
        ]
        return [_trace(part, part[0].size) for part in parts]
    return [_trace(shapes, float(np.median(sizes)))]


def _trace(shapes: list[Shape], size: float) -> Trace:
    first, points = shapes[0], centres_of(shapes)
    counts = Counter(map(tuple, points.round(1).tolist())) if 2 < len(points) < 5000 else {}
    if set(counts.values()) == {2} and len(counts) > 1:
        # The whole series is drawn twice.
        once = np.sort(np.unique(points.round(1), axis=0, return_index=True)[1])
        points, shapes = points[once], [shapes[index] for index in once]
    uncertainty = float(np.median([shape.uncertainty for shape in shapes[:99]]))
    look = Look(marker=first.style, symbol=first.symbol or "other", size=size)
    return Trace("scatter", look, points, first.order, uncertainty, shapes=shapes)
