"""Shading, brackets, asterisks and the backings of labels."""

import re
from collections.abc import Sequence

import numpy as np

from exchart.core.styles import is_white
from exchart.reader.interpret.axes.spans import span_of
from exchart.reader.interpret.looks import is_grey
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.polylines import distances, distances_to, is_rectilinear, is_straight
from exchart.reader.scene import STRAIGHT, Shape, Text

_SIGNIFICANCE = re.compile(r"[*∗#†‡]|[pP] ?[<=≤]|[nN]\.?[sS]\.?$")


def claim_backings(plot: Plot) -> None:
    """The boxes behind labels. A blank patch without a label masks what lies under it."""
    texts = [text for text in plot.figure.scene.texts if text.box.gap(plot.area) < 0]
    for shape in (one for one in plot.free if _may_be_backing(one, plot.em)):
        style, box = shape.style, shape.box
        blank = not style.fill or min(style.fill[:3]) > 235
        held = [text for text in texts if box.grown(0.3 * text.size).holds(text.box) and text.order > shape.order - 3]
        snug = held and sum(
            text.box.grown(0.4 * text.size).share_in(box) * (text.width + text.size) * text.size for text in held
        )
        tight = snug and snug > 0.22 * box.width * box.height and box.bottom < plot.area.bottom - 1
        rounded = shape.is_curved and box.left > plot.area.left + 1
        opaque = style.fill and style.fill[3] == 255 and shape.is_rectangle
        if (blank or rounded) and tight and not style.pattern:
            plot.claim([shape])
        elif opaque and is_white(style.fill) and not style.pattern and (not style.stroke or is_white(style.stroke)):
            plot.claim([shape])
            if not held:
                plot.claim(one for one in plot.shapes if one.order < shape.order and box.holds(one.box))
                plot.masks.append(shape)


def _may_be_backing(shape: Shape, em: float) -> bool:
    if shape.closed:
        return not shape.symbol or (shape.is_rectangle and shape.size > em)
    on_sides = 2 < len(shape.points) < 30 and (abs(np.tile(shape.points, 2) - shape.box).min(axis=1) < 0.2 * em).all()
    return bool(on_sides) and is_rectilinear(shape.points, 0.3 * em)


def claim_shading(plot: Plot) -> None:
    """Rectangles from one side of the plot to the other."""
    area = plot.area
    for shape in (one for one in plot.free if one.is_rectangle and not one.symbol):
        if shape.box.width > 0.96 * area.width or shape.box.height > 0.96 * area.height:
            plot.claim([shape])


def claim_brackets(plot: Plot, along: int, categories: bool) -> None:
    """What joins two `categories`, or two curves, with level and upright legs says that they differ."""
    strokes = [one for one in plot.free if len(one.points) <= 6 and not one.symbol]
    strokes = [one for one in strokes if not one.closed or min(one.box.width, one.box.height) < 0.3 * plot.em]
    strokes = [one for one in strokes if is_rectilinear(one.points, STRAIGHT)]
    legs, texts = [one for one in strokes if len(one.points) <= 4 and _is_leg(one, along)], plot.texts_within(4)
    texts = [text for text in texts if categories or _SIGNIFICANCE.match(text.text)]
    strokes = [one for one in strokes if categories or one.size < 0.9 * plot.area.width]
    for stroke in (one for one in strokes if _is_bracket(one, along) or _is_starred(plot, one, along, texts)):
        plot.claim([stroke, *(leg for leg in legs if leg.box.gap(stroke.box) < 1 and leg.size < stroke.size)])


def _is_bracket(stroke: Shape, along: int) -> bool:
    if len(stroke.points) != 4:
        return False
    first, second, third, last = stroke.points
    return bool(first[along] != last[along] == third[along] and ((first - second) * (last - third))[1 - along] > 0)


def _is_starred(plot: Plot, stroke: Shape, along: int, texts: Sequence[Text]) -> bool:
    """Whether it is a line across categories with a text at it."""
    (low, high), depth = span_of(stroke.box, along), np.ptp(span_of(stroke.box, 1 - along))
    plain = (depth < 0.3 * plot.em or len(stroke.points) == 3) and stroke.size < 0.97 * plot.area.width
    near = (text for text in texts if text.box.gap(stroke.box) < 1.5 * plot.em)
    return bool(plain and high - low > max(plot.em, depth)) and any(low < text.centre[along] < high for text in near)


def _is_leg(stroke: Shape, along: int) -> bool:
    return stroke.box[along + 2] - stroke.box[along] < stroke.box[3 - along] - stroke.box[1 - along]


def without_signs(plot: Plot, traces: list[Trace]) -> list[Trace]:
    """Without asterisks, the markers that pick out a point of a line, and a lone key among bars."""
    courses = [trace.course for trace in traces if trace.course is not None and not trace.look.marker]
    solid = any(trace.is_solid for trace in traces)
    texts = plot.texts_within(1)

    def is_sign(trace: Trace) -> bool:
        if (
            trace.kind != "scatter"
            or trace.is_solid
            or (trace.name and not (solid and len(trace.points) == 1))
            or len(traces) < 2
        ):
            return False
        others = [one for one in traces if one is not trace]
        if trace.look.symbol in ("star", "asterisk") and is_grey(trace.look.colour):
            return solid or all(one.kind == "line" or one.name for one in others)
        # A dot on the tip of each bar is a part of its error bar.
        tips = [one.points for one in others if one.kind == "bar"]
        if tips and len(trace.points) < 500 and distances(trace.points, np.vstack(tips)).min(axis=1).max() < plot.slack:
            return True
        if len(trace.points) > 2:
            return len(trace.points) > 20 and trace.look.size < 0.3 * plot.em and is_straight(trace.points, 1.5)
        keyed = solid and all(
            any(0 < text.box.left - x < 2 * plot.em and abs(text.centre[1] - y) < plot.em / 2 for text in texts)
            for x, y in trace.points
        )
        return keyed or any(
            distances_to(course, trace.points).max() < 0.5 * trace.look.size for course in courses if len(course) > 1
        )

    return [trace for trace in traces if not is_sign(trace)]
