"""Bars: rectangles that stand on one line, or on each other."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from exchart.core.record import Floats
from exchart.core.styles import Style, colour_gap, is_white
from exchart.reader.interpret.axes.slots import distinct, nearest_of
from exchart.reader.interpret.axes.spans import span_of
from exchart.reader.interpret.looks import Look, paint_of
from exchart.reader.interpret.plot import Plot, Trace, pixel
from exchart.reader.polylines import is_rectilinear
from exchart.reader.scene import STRAIGHT, Part, Shape

# Pixels by which a bar's foot may miss what it stands on, besides the width of its outline.
ON_BASE = 1.0
# Pixels. A shorter bar shows no fill.
FLAT = 3


@dataclass(frozen=True)
class Bar:
    shape: Shape
    # Its two sides along the axis of categories, and where it starts and ends across that.
    low: float
    high: float
    foot: float
    tip: float
    stacked: bool = False
    # Its tip does not show.
    is_cut: bool = False
    # What is drawn of it beyond a break of the axis.
    rest: Shape | None = None

    @property
    def place(self) -> float:
        return (self.low + self.high) / 2

    @property
    def width(self) -> float:
        return self.high - self.low


@dataclass(frozen=True)
class Bars:
    # The axis of their categories: 1 where they are horizontal.
    along: int
    base: float
    bars: list[Bar]

    @property
    def width(self) -> float:
        return float(np.median([bar.width for bar in self.bars]))

    @property
    def hide_each_other(self) -> bool:
        """Whether two of one width rise from one place, which looks just like a stack."""
        own = [bar for bar in self.bars if not bar.stacked and abs(bar.tip - bar.foot) > FLAT]
        return len({(round(bar.low), round(bar.high), bar.tip > bar.foot) for bar in own}) < len(own)


def rectangles_in(plot: Plot) -> list[Shape]:
    """Also outlines that leave one side open. Small squares count only if they look like other rectangles."""
    shapes = [shape for shape in plot.free if (shape.is_rectangle or _is_open_bar(shape)) and shape.may_be(Part.DATA)]
    shapes = [one for one in shapes if one.symbol or one.shown.gap(plot.area) < 0.5 * plot.em]
    paints = {paint_of(shape.style) for shape in shapes if not shape.symbol}
    sides = {
        round(side) + step
        for step in (-1, 0, 1)
        for shape in shapes
        if not shape.symbol
        for side in (shape.box.width, shape.box.height)
    }
    return [
        one
        for one in shapes
        if not one.symbol or round(one.box.width) in sides or paint_of(one.style) in paints or one.size > 2 * plot.em
    ]


def _is_open_bar(shape: Shape) -> bool:
    if shape.closed or len(shape.points) not in (4, 5) or not is_rectilinear(shape.points, STRAIGHT):
        return False
    ends = abs(shape.points[0] - shape.points[-1])
    return bool(ends.min() < STRAIGHT < min(shape.box.width, shape.box.height))


def is_heat_map(plot: Plot) -> bool:
    """Cells of one size and many colours fill it."""
    cells = [shape for shape in plot.free if shape.is_rectangle and shape.style.fill and shape.size > 0.1 * plot.em]
    rows, columns = ({round(shape.box[side]) for shape in cells} for side in (3, 0))
    if len(cells) < 9 or len({shape.style.fill for shape in cells}) < 6 or min(len(rows), len(columns)) < 2:
        return False
    sizes = np.array([(shape.box.width, shape.box.height) for shape in cells])
    usual = np.median(sizes, axis=0)
    return bool(
        (abs(sizes - usual) < 0.1 * usual + 1).all(axis=1).sum() * usual.prod()
        > 0.6 * plot.area.width * plot.area.height
    )


def has_bars_without_scale(plot: Plot) -> bool:
    """Whether upright bars stand on an x axis of numbers, and nothing says how tall they are."""
    if plot.sides[1].axis or ((row := plot.sides[1].row) and len(row.labels) > 1):
        return False
    bars = [one.box for one in plot.free if one.is_rectangle and not one.symbol]
    feet = Counter((round(box.bottom), round(box.width / 3)) for box in bars)
    foot, count = feet.most_common(1)[0] if feet else ((0, 0), 0)
    return count > 3 and len({round(box.top) for box in bars if round(box.bottom) == foot[0]}) > 2


def find_bars(plot: Plot) -> Bars | None:
    shapes = rectangles_in(plot)
    options = [
        Bars(along, base, bars)
        for along in plot.ways
        for base in _bases(plot, shapes, along)
        if (bars := _standing(plot, shapes, along, base))
    ]
    options = [one for one in options if _are_bars(plot, one, shapes)]
    best = max(options, key=lambda one: len(one.bars) + 0.5 * (not plot.sides[one.along].axis), default=None)
    if best is None or all(bar.shape.symbol for bar in best.bars):
        return None
    if _is_shading(plot, best):
        plot.claim(bar.shape for bar in best.bars)
        return None
    # Lines that are drawn as rectangles may touch the axis too.
    if len(best.bars) < 8 and all(min(bar.width, abs(bar.tip - bar.foot)) < 0.2 * plot.em for bar in best.bars):
        return None
    best = replace(best, bars=[*best.bars, *_flat_ones(plot, best)])
    plot.claim(shape for bar in best.bars for shape in (bar.shape, bar.rest) if shape)
    plot.claim(stroke for bar in best.bars[:500] for stroke in _own_strokes(plot, bar))
    return replace(best, bars=_each_once(best.bars))


def _are_bars(plot: Plot, found: Bars, shapes: Sequence[Shape]) -> bool:
    """Most rectangles of their width stand, where markers and the parts of lines only happen to."""
    along, own = found.along, {shape for bar in found.bars for shape in (bar.shape, bar.rest) if shape}
    paints = {paint_of(shape.style) for shape in own}
    wide = [
        one
        for one in shapes
        if abs(one.box[along + 2] - one.box[along] - found.width) < 1 and paint_of(one.style) in paints
    ]
    lengths, axis = [abs(bar.tip - bar.foot) for bar in found.bars], plot.sides[1 - along].axis
    at_zero = axis and axis.scale == "linear" and abs(axis.pixel_of(0)[1 - along] - found.base) < 0.3 * plot.em
    at_side = abs(np.subtract(span_of(plot.area, 1 - along), found.base)).min() < 0.3 * plot.em
    varied = np.ptp(lengths) > 1.5 or max(lengths) > 2 * plot.em
    return bool(varied and (at_zero or at_side or np.ptp(lengths) > 1.5) and len(own) > 0.5 * len(wide))


def _is_shading(plot: Plot, found: Bars) -> bool:
    """Periods along a scale are all as tall, and pale, and lie behind other marks."""
    tips, fills = [bar.tip for bar in found.bars], [bar.shape.style.fill for bar in found.bars]
    pale = all(fill and (fill[3] < 130 or min(fill[:3]) > 175) for fill in fills)
    tall = abs(tips[0] - found.base) > 0.6 * np.ptp(span_of(plot.area, 1 - found.along))
    return bool(pale and tall and np.ptp(tips) < 1 and len(plot.free) > len(found.bars) and len(tips) < 12)


def _flat_ones(plot: Plot, found: Bars) -> Iterator[Bar]:
    """A bar of no length is only its outline: a stroke on the base, as wide as the others."""
    taken = {bar.shape for bar in found.bars}
    for rule in plot.figure.rules[found.along].at(found.base, 1.5, *span_of(plot.area.grown(2 * plot.em), found.along)):
        wide = abs(rule.length - found.width) < 0.05 * found.width + 1
        free = wide and not rule.is_side and rule.shape not in taken and rule.shape not in plot.figure.claimed
        if free and not any(abs(bar.place - rule.middle) < 0.5 * bar.width for bar in found.bars):
            taken.add(rule.shape)
            yield Bar(rule.shape, rule.low, rule.high, rule.level, rule.level)


def _own_strokes(plot: Plot, bar: Bar) -> Iterator[Shape]:
    """Its outline where that is drawn side by side, and the one stroke of a hatch that a short bar has room for."""
    box, short = bar.shape.shown, abs(bar.tip - bar.foot) < plot.em
    room = box.grown(2 + bar.shape.style.width)
    for shape in plot.figure.scene.shapes_in(room):
        if shape.symbol and shape.size < 0.13 * plot.em and bar.shape.style.pattern:
            yield shape
        if (
            not shape.symbol
            and 1 < len(shape.points) < 20
            and room.holds(shape.box)
            and (not shape.closed or min(shape.box.width, shape.box.height) < 0.2 * plot.em)
        ):
            middles, legs = (shape.points[1:] + shape.points[:-1]) / 2, abs(np.diff(shape.points, axis=0))
            along_side = np.tile(legs <= legs[:, ::-1], 2) & (abs(np.tile(middles, 2) - box) < 2)
            on_sides = along_side[legs.max(axis=1) > 0.4 * legs.max()].any(axis=1).all()
            if on_sides or (short and shape.size > 0.9 * bar.width and shape.style.stroke == bar.shape.style.stroke):
                yield shape


def _bases(plot: Plot, shapes: Sequence[Shape], along: int) -> list[float]:
    """Zero or, where that is not shown, the plot's side. Else any line that most bars begin on, such as 100%."""
    axis, (low, high) = plot.sides[1 - along].axis, span_of(plot.area, 1 - along)
    assert axis
    zero = axis.pixel_of(0)[1 - along] if axis.scale == "linear" else np.nan
    bases = [zero] if low - plot.em < zero < high + plot.em else []
    sides = [side for shape in shapes for side in set(span_of(shape.shown, 1 - along))]
    # Sides that were measured are level only to within their uncertainty.
    levels = distinct(np.array(sides), 0.05 + 0.7 * (plot.slack - 1)) if sides else np.empty(0)
    edges = Counter(levels[nearest_of(np.array(sides), levels)].tolist())
    common = [side for side, count in edges.most_common(2) if count > 1 or len(shapes) == 1]
    near = [side for side in common if bases and abs(side - zero) < 0.25 * plot.em]
    foot = low if along else high
    return (
        near + bases + [foot] * (not bases) + [one for one in common if edges[one] > 2 or abs(one - foot) < 2 * plot.em]
    )


def _standing(plot: Plot, shapes: Sequence[Shape], along: int, base: float) -> list[Bar]:
    (first, last), (start, end) = span_of(plot.area, 1 - along), span_of(plot.area, along)
    bars: list[Bar] = []
    rest: list[Bar] = []
    for shape in shapes:
        box = shape.shown
        (low, high), (near, far) = span_of(box, along), sorted(span_of(box, 1 - along), key=lambda e: abs(e - base))
        if _is_no_bar(plot, shape, along) or (high - low > 0.97 * (end - start) and len(shapes) > 1):
            continue
        beyond = min(near, far) < first - 1 <= base < first + 1 or max(near, far) > last + 1 >= base > last - 1
        if beyond:
            near, far = base, min((near, far), key=lambda side: abs(side - (first + last) / 2) > (last - first) / 2)
        hidden = abs(np.subtract(span_of(shape.box, 1 - along), far)).min() > 1 + shape.style.width
        bar = Bar(shape, low, high, near, far, is_cut=bool(hidden))
        (bars if abs(near - base) <= _slack(plot, shape) else rest).append(bar)
    bars = [_carried_on(bar, rest) for bar in bars] if (axis := plot.sides[1 - along].axis) and axis.beyond else bars
    tops = bars
    while tops and rest:
        ends = np.array([(bar.low, bar.high, bar.tip) for bar in tops])
        on = [
            bool((abs(ends - (one.low, one.high, one.foot)) <= 2 * _slack(plot, one.shape)).all(axis=1).any())
            for one in rest
        ]
        tops = [replace(bar, stacked=True) for bar, stands in zip(rest, on, strict=True) if stands]
        bars, rest = bars + tops, [bar for bar, stands in zip(rest, on, strict=True) if not stands]
    widths = np.array([bar.width for bar in bars if not bar.shape.symbol] or [0])
    usual = float(np.median(widths))
    # An error bar's stem may be a thin rectangle that reaches the axis, and a square marker may touch it.
    return [
        bar for bar in bars if bar.width > 0.2 * usual and (not bar.shape.symbol or abs(bar.width - widths).min() < 2)
    ]


def _carried_on(bar: Bar, others: list[Bar]) -> Bar:
    """A bar may be drawn again on the other side of a break."""
    for other in others:
        in_line = abs(other.low - bar.low) + abs(other.high - bar.high) < 2 and other.shape.style == bar.shape.style
        if in_line and (other.tip - bar.tip) * (bar.tip - bar.foot) > 0:
            return replace(bar, tip=other.tip, is_cut=other.is_cut, rest=other.shape)
    return bar


def _slack(plot: Plot, shape: Shape) -> float:
    return max(ON_BASE, 0.04 * plot.em) + 0.5 * shape.style.width + shape.uncertainty


def _is_no_bar(plot: Plot, shape: Shape, along: int) -> bool:
    """A shaded period reaches from side to side, and paler than the data. A label's backing is blank."""
    (low, high), (first, last) = span_of(shape.shown, 1 - along), span_of(plot.area, 1 - along)
    fill, stroke, pattern = paint_of(shape.style)
    if is_white(fill) and not stroke and not pattern:
        return True
    others = (one for one in plot.shapes if one.is_rectangle and one is not shape and one.style == shape.style)
    whole = low < first + 1 and high > last - 1
    pale = fill is not None and (fill[3] < 130 or min(fill[:3]) > 200)
    return whole and pale and all(abs(one.shown[3 - along] - one.shown[1 - along] - high + low) < 1 for one in others)


def _each_once(bars: list[Bar]) -> list[Bar]:
    """Of two that lie exactly on each other, the upper shows."""
    kept = {
        (round(bar.low), round(bar.high), round(bar.foot), round(bar.tip)): bar for bar in bars if bar.tip != bar.foot
    }
    return sorted([*kept.values(), *(bar for bar in bars if bar.tip == bar.foot)], key=lambda bar: bar.shape.order)


def traces_of(bars: Sequence[Bar], along: int) -> list[Trace]:
    """A series for each paint, in the order of drawing."""
    painted: dict[object, list[Bar]] = defaultdict(list)
    for bar in sorted(bars, key=lambda bar: abs(bar.tip - bar.foot) < FLAT):
        style, flat = bar.shape.style, abs(bar.tip - bar.foot) < FLAT
        like = [
            key
            for key, (first, *_) in painted.items()
            if (first.shape.style.fill == style.fill if style.fill else first.shape.style.stroke == style.stroke)
        ]
        if flat and not (style.fill and style.stroke):
            painted[like[0] if len(like) == 1 else style].append(bar)
        else:
            painted[_likeness(style, painted)].append(bar)
    traces = (trace_of(sorted(own, key=lambda bar: bar.place), along) for own in painted.values())
    return sorted(traces, key=lambda trace: trace.order)


def _likeness(style: Style, known: dict[object, list[Bar]]) -> object:
    """A short bar shows too few of its hatch's strokes to give their pitch."""
    fill, stroke, pattern = paint_of(style)
    angles = [name.split("/")[0] for name in pattern.split()]
    for key, (first, *_) in known.items():
        other = paint_of(first.shape.style)
        slack = 50 if pattern == "picture" else 14 if first.shape.uncertainty == 0.5 else 2
        alike = other[1] == stroke and bool(other[0]) == bool(fill) and colour_gap(other[0], fill) <= slack
        alike &= not (fill and other[0]) or other[0][3:] == fill[3:]
        alike &= [name.split("/")[0] for name in other[2].split()] == angles
        if alike and (pattern == other[2] or pattern.endswith("/") or other[2].endswith("/")):
            return key
    return fill, stroke, pattern


def trace_of(bars: Sequence[Bar], along: int) -> Trace:
    points: Floats = np.array([pixel(along, bar.place, bar.tip) for bar in bars])
    longest = max(bars, key=lambda bar: abs(bar.tip - bar.foot)).shape
    uncertainty = float(np.median([bar.shape.uncertainty for bar in bars]))
    trace = Trace("bar", Look(patch=longest.style), points, min(bar.shape.order for bar in bars), uncertainty)
    if all(abs(bar.tip - bar.foot) < FLAT for bar in bars) and not longest.style.fill:
        trace.look = Look()
    for index, bar in enumerate(bars):
        if bar.shape.doubts:
            trace.add(index, doubt=bar.shape.doubts[0])
        if bar.is_cut:
            trace.add(index, doubt="the bar runs past the end of its axis")
        if bar.stacked:
            trace.add(index, base=pixel(along, bar.place, bar.foot))
    return trace
