"""Arrows and leader lines, each with its label and the place that it points at."""

import math
from collections.abc import Sequence

import numpy as np

from exchart.core.record import Floats, Point, point
from exchart.core.rects import Rect
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.polylines import distances, is_rectilinear, is_straight
from exchart.reader.scene import STRAIGHT, Shape, Text

# In sizes of the text: how near a label its pointer begins, and the largest arrowhead.
NEAR_LABEL, LARGEST_HEAD = 1.3, 1.6

# A label, and the place that a line or an arrow from it points at.
Pointer = tuple[Text, Point]


def claim_arrows(plot: Plot) -> list[Pointer]:
    """Strokes with a head, and filled outlines."""
    em, pointers = plot.em, []
    heads = [one for one in plot.free if one.symbol[:3] in ("", "tri", "dia") and _may_be_head(one, em)]
    for stroke in (one for one in _short_strokes(plot) if one not in heads or one.size > em):
        drawn_with = (one for one in heads[:300] if one is not stroke and abs(one.order - stroke.order) < 3)
        if own := [one for one in drawn_with if _is_head(one, stroke, heads)]:
            tip, tail = sorted(stroke.points[[0, -1]], key=lambda end: math.dist(end, own[0].centre))
            plot.claim([stroke, *own])
            pointers += [(label, point(tip))] if (label := _label_at(plot, [tail], NEAR_LABEL)) else []
    for arrow in (one for one in plot.free if not one.symbol and _is_arrow(one, em)):
        plot.claim([arrow])
        ends = arrow.points[np.argsort(_in_own_axes(arrow.points)[:, 0])[[0, -1]]]
        pointers += _pointer(plot, list(ends), 2 * NEAR_LABEL)
    return pointers


def claim_leaders(plot: Plot, markers: Sequence[Trace], slanted_only: bool = False) -> list[Pointer]:
    """Short straight lines that lead away from a label."""
    pointers = []
    for stroke in _short_strokes(plot):
        straight = is_straight(stroke.points, 1 if stroke.uncertainty < 0.2 else 0.5 * plot.em)
        level = min(stroke.box.width, stroke.box.height) < STRAIGHT
        longest = 0.45 * max(plot.area.width, plot.area.height)
        if level:
            longest = 0 if slanted_only else min(longest, 4 * plot.em)
        if straight and stroke.size < longest and not stroke.style.dashes and not _has_markers(stroke, markers):
            pointers += (own := _pointer(plot, list(stroke.points[[0, -1]]), NEAR_LABEL))
            plot.claim([stroke] if own else [])
    return pointers


def _short_strokes(plot: Plot) -> list[Shape]:
    """Those of few vertices. Where there are hundreds, none points at anything."""
    strokes = [one for one in plot.free if not one.closed and len(one.vertices) <= 4 and one.size > 0.2 * plot.em]
    return strokes if len(strokes) <= 400 else []


def _pointer(plot: Plot, ends: Sequence[Floats], reach: float) -> list[Pointer]:
    label = _label_at(plot, ends, reach)
    return [(label, point(max(ends, key=lambda end: _gap(label, end))))] if label else []


def _label_at(plot: Plot, places: Sequence[Floats], reach: float) -> Text | None:
    """The nearest, within so many sizes of the text."""
    texts = [text for text in plot.texts_within(2) if len(text.text) > 1 or text.text.isalpha()]
    gaps = {text: min(_gap(text, place) for place in places) for text in texts}
    return min((text for text in texts if gaps[text] < reach * plot.em), key=lambda text: gaps[text], default=None)


def _may_be_head(shape: Shape, em: float) -> bool:
    small = 3 <= len(shape.vertices) <= 5 and shape.size < LARGEST_HEAD * em and not shape.is_rectangle
    return small and bool(shape.symbol or not is_rectilinear(shape.points, STRAIGHT))


def _gap(text: Text, place: Sequence[float] | Floats) -> float:
    return text.box.gap(Rect(place[0], place[1], place[0], place[1]))


def _is_head(head: Shape, stroke: Shape, heads: list[Shape]) -> bool:
    """A triangle that is one of a series of markers is none."""
    touches = any(head.box.grown(0.3 * head.size).holds(Rect(*end, *end)) for end in stroke.points[[0, -1]].tolist())
    fellows = sum((one.symbol, one.style) == (head.symbol, head.style) for one in heads) if head.symbol else 1
    return (
        touches
        and stroke.style.stroke in (head.style.fill, head.style.stroke)
        and fellows < 3
        and head.size < stroke.size
    )


def _has_markers(stroke: Shape, markers: Sequence[Trace]) -> bool:
    """Whether it runs from one marker to another."""
    return any(
        (distances(stroke.points[[0, -1]], one.points).min(axis=1) < 1.8 * one.look.size).all() for one in markers
    )


def _is_arrow(shape: Shape, em: float) -> bool:
    """Whether it is the filled outline of one, with its shaft."""
    if not (shape.closed and 7 <= len(shape.vertices) <= 12 and shape.style.fill and shape.style.fill[3] == 255):
        return False
    length, width = np.ptp(_in_own_axes(shape.points), axis=0)
    return bool(width < LARGEST_HEAD * em and length > 1.5 * width)


def _in_own_axes(points: Floats) -> Floats:
    """Along their longest way, and across it."""
    centred = points - points.mean(axis=0)
    return np.asarray(centred @ np.linalg.svd(centred, full_matrices=False)[2].T)
