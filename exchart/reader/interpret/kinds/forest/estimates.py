"""What a forest plot draws in its rows: a marker on an interval, or a diamond.

Its marks may lie far beyond the ends of its axis, and pass for keys beside their numbers, so they are taken from the
whole scene, whatever has claimed them.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from exchart.core.rects import Rect
from exchart.reader.interpret.axes.slots import distinct
from exchart.reader.interpret.figure import Rule
from exchart.reader.interpret.kinds.forest.columns import has_interval
from exchart.reader.interpret.plot import Plot
from exchart.reader.scene import Shape


@dataclass(frozen=True)
class Estimate:
    x: float
    y: float
    # Where its interval stops, if it has one, and whether an arrow or the plot's side cuts it off there.
    ends: tuple[float, float] | None
    cut: tuple[bool, bool]
    shapes: tuple[Shape, ...]
    is_diamond: bool = False


def find_estimates(plot: Plot) -> list[Estimate]:
    """From the top down. A row that has several gives them all."""
    figure, area, em, slack = plot.figure, plot.area, plot.em, plot.slack
    # A column of its numbers may have passed for an axis, and set the plot's height.
    if (labels := plot.sides[0].row) and labels.box.top > area.bottom:
        area = area._replace(bottom=max(area.bottom, labels.box.top - em))
    posts = [one for one in figure.rules[1].within(area.left, area.right, area.top, area.bottom) if not one.is_side]
    reach = min([area.top, *(one.low for one in posts if abs(one.high - area.bottom) < 2 * em)])
    room = Rect(area.left - 1.5 * area.width, reach - em, area.right + 1.5 * area.width, area.bottom + 0.3 * em)
    others = [one for one in figure.areas if one.share_in(area) < 0.5 and area.share_in(one) < 0.5]
    shapes = [
        one
        for one in figure.scene.shapes_in(room)
        if one.box.height < 2.5 * em and room.top < one.centre[1] < room.bottom
    ]
    shapes = [one for one in shapes if not any(other.gap(one.box) < min(area.gap(one.box), 3 * em) for other in others)]
    if len(shapes) > 3000:
        return []
    markers = [one for one in shapes if _is_marker(one, em) and not (_is_diamond(one, slack) and not one.symbol)]
    stems = _stems(plot, shapes)
    diamonds = [one for one in shapes if _is_diamond(one, slack) and one.box.width > 0.1 * em]
    if figure.scene.origin == "measured":
        markers += _unseen_markers(plot, stems, [*markers, *diamonds])
    levels = [one.centre[1] for one in (*markers, *diamonds)]
    found: list[Estimate] = []
    near = max(2 * slack, 0.4 * em * (figure.scene.origin == "measured"))
    for level in distinct(np.array(levels), near - 0.5 * slack).tolist() if levels else ():
        row = [one for one in shapes if abs(one.centre[1] - level) < 0.6 * em]
        own = [one for one in stems if abs(one.level - level) < near]
        heads, wide = ([one for one in group if abs(one.centre[1] - level) < near] for group in (markers, diamonds))
        found += _in_row(plot, level, heads, wide, own, row)
    return found


def _unseen_markers(plot: Plot, stems: list[Rule], seen: list[Shape]) -> list[Shape]:
    """In a picture, that of a light study is no thicker than its interval. Its printed numbers then stand in."""
    rows = (text.centre[1] for text in plot.figure.scene.texts if has_interval([text]))
    markers = []
    for level in (one for one in rows if all(abs(shape.centre[1] - one) > 0.5 * plot.em for shape in seen)):
        own = (one for one in stems if abs(one.level - level) < 0.3 * plot.em and one.length > 0.5 * plot.em)
        if stem := max(own, key=lambda one: one.length, default=None):
            box = Rect(*(stem.middle, stem.level) * 2).grown(1)
            markers.append(Shape.rectangle(box, stem.shape.style, symbol="square"))
            markers[-1].uncertainty = stem.shape.uncertainty
    return markers


def _is_marker(shape: Shape, em: float) -> bool:
    squarish = shape.is_rectangle and 0.6 < shape.box.width / (shape.box.height or 1e-9) < 1.6
    return bool(shape.symbol or squarish) and shape.size > 0.05 * em


def _is_diamond(shape: Shape, slack: float) -> bool:
    """Its tips are level with its middle. The estimate is at its top, which need not be half way between them."""
    if shape.symbol == "circle":
        return False
    if not shape.closed or not 4 <= len(shape.vertices) <= 6 or shape.is_rectangle or shape.box.height < 2 * slack:
        return False
    (x, y), box = shape.vertices.T, shape.box
    tips = abs(y[[x.argmin(), x.argmax()]] - box.centre[1]).max() < slack
    return bool(tips and abs(x[y.argmin()] - x[y.argmax()]) < 1.5 * slack)


def _stems(plot: Plot, shapes: list[Shape]) -> list[Rule]:
    """Level legs, also of a stroke that goes on into its arrowhead. Many of one length are gridlines."""
    stems = []
    for shape in (one for one in shapes if not one.symbol and len(one.points) <= 12):
        box = shape.box
        if box.height < (0.3 * plot.em if shape.is_rectangle else plot.slack) and box.width > 2 * box.height:
            stems.append(Rule(box.centre[1], box.left, box.right, shape))
        elif not shape.closed:
            legs = (sorted(leg) for leg in pairwise(shape.points.tolist()))
            stems += [
                Rule(a[1], a[0], b[0], shape) for a, b in legs if abs(a[1] - b[1]) < 0.3 * plot.slack < b[0] - a[0]
            ]
    counts = Counter((round(one.low), round(one.high)) for one in stems)
    wide = 0.95 * plot.area.width
    return [one for one in stems if one.length < wide or counts[round(one.low), round(one.high)] < 3]


def _in_row(
    plot: Plot, level: float, markers: list[Shape], diamonds: list[Shape], stems: list[Rule], row: list[Shape]
) -> Iterator[Estimate]:
    slack, found = plot.slack, list[Estimate]()

    def rank(marker: Shape) -> float:
        """In a picture, an arrowhead or a crossing of lines may pass for a marker, but seldom in the middle."""
        aside = min((abs(marker.centre[0] - one.middle) for one in stems), default=0)
        return aside if plot.figure.scene.origin == "measured" else marker.size

    # An arrowhead is a triangle too.
    for marker in sorted(markers, key=lambda one: (one.symbol.startswith("triangle"), rank(one))):
        box = marker.box.grown(slack)
        own = [one for one in stems if one.low < box.right and one.high > box.left and one.shape is not marker]
        if own and not any(marker in one.shapes for one in found):
            found.append(_on_stem(plot, marker, level, own, row))
    for diamond in (one for one in diamonds if not any(one in own.shapes and one.size < 2 * plot.em for own in found)):
        box, twins = diamond.box, [one for one in row if diamond.box.grown(2 * slack).holds(one.box)]
        if not any(diamond in one.shapes for one in found) and plot.area.common(box).width > -3 * plot.em:
            x = float(diamond.vertices[diamond.vertices[:, 1].argmin(), 0])
            # A prediction interval may run through it.
            through = [one.shape for one in stems if one.low < x < one.high]
            found.append(Estimate(x, level, (box.left, box.right), (False, False), (diamond, *twins, *through), True))
    inside = [one for one in markers if plot.area.common(one.box).width > 0]
    if not found and inside and np.ptp([one.centre[0] for one in inside]) < 2 * slack:
        found.append(Estimate(inside[0].centre[0], level, None, (False, False), tuple(inside)))
    return iter(found)


def _on_stem(plot: Plot, marker: Shape, level: float, stems: list[Rule], row: list[Shape]) -> Estimate:
    ends, x = (min(one.low for one in stems), max(one.high for one in stems)), marker.centre[0]
    near = Rect(ends[0], level, ends[1], level).grown(2 * plot.slack)
    parts = [one for one in row if one.size < 2.5 * plot.em and (one.box.gap(near) <= 0 or _is_cap(plot, one, ends))]

    def is_cut(end: float) -> bool:
        if plot.figure.scene.origin == "measured":
            # In a picture an arrowhead is a blot, where the interval reaches a side of the plot.
            blots = (one for one in parts if one.closed and one.box.gap(Rect(end, level, end, level)) < 0.5 * plot.em)
            return min(end - plot.area.left, plot.area.right - end) < 0.5 * plot.em and any(blots)
        clipped = any(one.shape.clip and not one.shape.clip.left - 1 < end < one.shape.clip.right + 1 for one in stems)
        beside = [one for one in parts if abs(one.centre[0] - x) > plot.slack] + [one.shape for one in stems]
        return clipped or any(_is_arrowhead(one, end, plot.em) for one in beside)

    # A dotted stem may stop short of its caps.
    caps = [one.centre[0] for one in parts if _is_cap(plot, one, ends) and one.box.height > 2 * plot.slack]
    low, high = min([ends[0], *caps]), max([ends[1], *caps])
    shapes = (marker, *parts, *(one.shape for one in stems))
    return Estimate(x, level, (low, high), (is_cut(ends[0]), is_cut(ends[1])), shapes)


def _is_cap(plot: Plot, shape: Shape, ends: tuple[float, float]) -> bool:
    upright = not shape.closed and shape.box.width < plot.slack
    return upright and min(abs(shape.centre[0] - end) for end in ends) < 0.4 * plot.em


def _is_arrowhead(shape: Shape, end: float, em: float) -> bool:
    """Whether it has a slanted leg at this end."""
    if shape.is_curved or len(shape.points) > 8 or shape.symbol[:3] not in ("", "tri"):
        return False
    legs, middles = abs(np.diff(shape.points, axis=0)), (shape.points[1:, 0] + shape.points[:-1, 0]) / 2
    return bool(((legs.min(axis=1) > 0.05 * em) & (abs(middles - end) < 0.8 * em)).any())
