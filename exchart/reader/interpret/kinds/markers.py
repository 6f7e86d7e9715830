"""Markers and bubbles: small shapes that look alike are one series."""

from collections import Counter, defaultdict

import numpy as np

from exchart.reader.interpret.looks import Look, paint_of
from exchart.reader.interpret.plot import Plot, Trace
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
        elif shape.closed and 0.4 < shape.box.width / (shape.box.height or 1e-9) < 2.5 and shape.size < 2 * plot.em:
            others[len(shape.points), round(shape.box.width / 2), round(shape.box.height / 2), shape.style].append(shape)
    groups: dict[object, list[Shape]] = defaultdict(list)
    for own in (*alike.values(), *(own for own in others.values() if len(own) > 1)):
        groups[own[0].symbol or len(own[0].points), paint_of(own[0].style)] += own
    if len(groups) > max(MOST_LOOKS, len(plot.keys) + 2):
        plot.doubts.append("the markers have many colours, whose meaning is not read")
        shapes, groups = [shape for own in groups.values() for shape in own], defaultdict(list)
        for shape in shapes:
            groups[shape.symbol].append(shape)
    plot.claim(shape for own in groups.values() for shape in own)
    return sorted((trace for own in groups.values() for trace in _traces(plot, own)), key=lambda trace: trace.order)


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
        parts = [[shape for shape, own in zip(shapes, owners, strict=True) if own == one] for one in set(owners.tolist())]
        return [_trace(part, part[0].size) for part in parts]
    return [_trace(shapes, float(np.median(sizes)))]


def _trace(shapes: list[Shape], size: float) -> Trace:
    first, points = shapes[0], centres_of(shapes)
    counts = Counter(map(tuple, points.round(1).tolist())) if 2 < len(points) < 5000 else {}
    if set(counts.values()) == {2} and len(counts) > 1:
        # The whole series is drawn twice.
        points = points[np.sort(np.unique(points.round(1), axis=0, return_index=True)[1])]
    uncertainty = float(np.median([shape.uncertainty for shape in shapes[:99]]))
    look = Look(marker=first.style, symbol=first.symbol or "other", size=size)
    return Trace("scatter", look, points, first.order, uncertainty)
