"""What is drawn in a plot and is no data: fits, reference lines, shading, brackets, arrows and the backings of labels."""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np

from exchart.core.chart import Guide
from exchart.core.record import Floats, Point, point
from exchart.core.rects import Rect
from exchart.core.styles import is_white
from exchart.reader.interpret.looks import is_grey, same_colour
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.polylines import distances, distances_to, is_rectilinear, is_straight, length_of
from exchart.reader.scene import STRAIGHT, Shape, Text

FIT = re.compile(r"\bfit(s|ted|ting)?\b|trend|regress|^(linear|poly|expon|log|power)\b.*\(|^y ?=|\b[Rr][²2] ?=", re.I)
# In sizes of the text: how near a label its pointer begins, and the largest arrowhead.
NEAR_LABEL, LARGEST_HEAD = 1.3, 1.6

# A label, and the place that a line or an arrow from it points at.
Pointer = tuple[Text, Point]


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


def claim_pointers(
    plot: Plot, markers: Sequence[Trace] = (), arrows_only: bool = False, slanted_only: bool = False
) -> list[Pointer]:
    """Arrows, and short straight lines that lead away from a label."""
    em, pointers = plot.em, []
    texts = [text for text in plot.texts_within(2) if len(text.text) > 1 or text.text.isalpha()]
    shapes = [one for one in plot.free if one.symbol[:3] in ("", "tri", "dia")]
    strokes = [one for one in shapes if not one.closed and len(one.vertices) <= 4 and one.size > 0.2 * em]
    heads = [
        one for one in shapes if 3 <= len(one.vertices) <= 5 and one.size < LARGEST_HEAD * em and not one.is_rectangle
    ]
    heads = [one for one in heads if one.symbol or not is_rectilinear(one.points, STRAIGHT)]
    if len(strokes) > 400:
        return []
    for stroke in (one for one in strokes if one not in heads or one.size > em):
        ends = stroke.points[[0, -1]].tolist()
        own = [
            one
            for one in heads[:300]
            if one is not stroke and abs(one.order - stroke.order) < 3 and _is_head(one, stroke, heads)
        ]
        tail, tip = sorted(ends, key=lambda end: -math.dist(end, own[0].centre)) if own else (None, None)
        label = min(texts, key=lambda text: min(_gap(text, end) for end in ([tail] if tail else ends)), default=None)
        near = label is not None and min(_gap(label, end) for end in ([tail] if tail else ends)) < NEAR_LABEL * em
        if not own:
            thin = is_straight(stroke.points, 1 if stroke.uncertainty < 0.2 else 0.5 * em) and stroke.size < 0.45 * max(
                plot.area[2] - plot.area[0], plot.area.height
            )
            level = min(stroke.box.width, stroke.box.height) < STRAIGHT and (slanted_only or stroke.size > 4 * em)
            if arrows_only or level or not (label and near and thin) or _has_markers(stroke, markers):
                continue
            tip = max(ends, key=lambda end: _gap(label, end))
        plot.claim([stroke, *own])
        pointers += [(label, point(tip))] if label and near and tip else []
    for arrow in (one for one in plot.free if not one.symbol and _is_arrow(one, em)):
        ends = arrow.points[
            np.argsort(arrow.points @ np.linalg.svd(arrow.points - arrow.points.mean(axis=0))[2][0])[[0, -1]]
        ]
        label = min(texts, key=lambda text: min(_gap(text, end) for end in ends), default=None)
        plot.claim([arrow])
        if label and min(_gap(label, end) for end in ends) < 2 * NEAR_LABEL * em:
            pointers.append((label, point(max(ends, key=lambda end: _gap(label, end)))))
    return pointers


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


def claim_shading(plot: Plot) -> None:
    """Rectangles from one side of the plot to the other."""
    area = plot.area
    for shape in (one for one in plot.free if one.is_rectangle and not one.symbol):
        if shape.box.width > 0.96 * area.width or shape.box.height > 0.96 * area.height:
            plot.claim([shape])


def claim_brackets(plot: Plot, along: int) -> None:
    """Over categories, what joins two of them with level and upright legs says that they differ."""
    strokes = [
        one for one in plot.free if len(one.points) <= 6 and not one.symbol and is_rectilinear(one.points, STRAIGHT)
    ]
    strokes = [one for one in strokes if not one.closed or min(one.box.width, one.box.height) < 0.3 * plot.em]
    texts = plot.texts_within(4)
    for stroke in strokes:
        bent = (
            len(stroke.points) == 4 and stroke.points[0, along] != stroke.points[-1, along] == stroke.points[-2, along]
        )
        bent = (
            bent
            and (stroke.points[0] - stroke.points[1])[1 - along] * (stroke.points[3] - stroke.points[2])[1 - along] > 0
        )
        long = stroke.box[along + 2] - stroke.box[along] > max(plot.em, stroke.box[3 - along] - stroke.box[1 - along])
        flat = min(stroke.box.width, stroke.box.height) < 0.3 * plot.em
        starred = any(
            text.box.gap(stroke.box) < 1.5 * plot.em and stroke.box[along] < text.centre[along] < stroke.box[along + 2]
            for text in texts
        )
        if bent or (long and starred and (flat or len(stroke.points) == 3) and stroke.size < 0.97 * plot.area.width):
            plot.claim(
                [
                    stroke,
                    *(
                        leg
                        for leg in strokes
                        if len(leg.points) <= 4
                        and leg.box.gap(stroke.box) < 1
                        and leg.size < stroke.size
                        and _is_leg(leg, along)
                    ),
                ]
            )


def _is_leg(stroke: Shape, along: int) -> bool:
    return stroke.box[along + 2] - stroke.box[along] < stroke.box[3 - along] - stroke.box[1 - along]


def without_signs(plot: Plot, traces: list[Trace]) -> list[Trace]:
    """Without asterisks, the markers that pick out a point of a line, and a lone key among bars."""
    courses = [trace.course for trace in traces if trace.course is not None and not trace.look.marker]
    solid = any(trace.kind in ("bar", "box") for trace in traces)
    texts = plot.texts_within(1)

    def is_sign(trace: Trace) -> bool:
        if trace.kind != "scatter" or (trace.name and not (solid and len(trace.points) == 1)) or len(traces) < 2:
            return False
        others = [one for one in traces if one is not trace]
        if trace.look.symbol in ("star", "asterisk") and is_grey(trace.look.colour):
            return solid or all(one.kind == "line" or one.name for one in others)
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


def split_guides(plot: Plot, traces: list[Trace]) -> tuple[list[Trace], list[Trace]]:
    """The series that are data, and the lines that are fits or references, which the plot then keeps."""
    data, guides = [], []
    bent = [one for one in traces if one.kind != "line" or one.look.marker or not is_straight(one.points, 1)]
    for trace in traces:
        bare = trace.kind == "line" and not trace.look.marker
        if role := bare and next(
            _roles(plot, trace, [one for one in traces if one is not trace], [one for one in bent if one is not trace]),
            None,
        ):
            short = (
                np.ptp(trace.points, axis=0).max() < 0.6 * min(plot.area.width, plot.area.height)
                and not trace.look.line.dashes
            )  # type: ignore[union-attr]
            if short and role == "reference" and not all(side.axis for side in plot.sides):
                plot.doubts.append("the short lines among the marks may be means or medians, and were not read")
            if role == "fit" and not trace.name and not _follows_marks(trace, traces):
                plot.doubts.append("a curve that misses the marks was taken for a fit, and was not read")
            points = trace.points[np.unique(np.linspace(0, len(trace.points) - 1, 200).astype(int))]
            plot.guides.append(Guide(role=role, name=trace.name, points=tuple(map(point, points))))
            guides.append(trace)
        else:
            data.append(trace)
    return data, guides


def _roles(plot: Plot, line: Trace, others: list[Trace], bent: list[Trace]) -> Iterator[str]:
    area, (width, height) = plot.area, np.ptp(line.points, axis=0)
    straight = is_straight(line.points, 0.5 + 2 * line.uncertainty)
    marked = [one for one in others if one.look.marker and one.kind == "scatter" and len(one.points) > 2]
    if line.name and FIT.search(line.name) and (marked or bent):
        yield "fit"
    if straight and min(width, height) < STRAIGHT:
        across = width > 0.97 * area.width or height > 0.5 * area.height
        kin = not across and height < width and any(one.look.line == line.look.line for one in bent)
        if (
            others
            and not kin
            and (across or not line.name)
            and (bent or not line.name)
            and (len(line.points) < 4 or across)
        ):
            yield "reference"
        if not others and height > width:
            yield "reference"
    if straight and others and not line.name and height > 0.9 * area.height and width < 0.03 * area.width:
        yield "reference"
    cornered = 2 < len(line.points) < 6 and is_rectilinear(line.points, STRAIGHT) and not straight
    if cornered and not line.name and others and not any(is_rectilinear(one.points, STRAIGHT) for one in others):
        yield "reference"
    if line.is_closed and marked:
        yield "reference"
    if (
        straight
        and min(width, height) > STRAIGHT
        and not line.name
        and bent
        and (marked or any(one.name for one in others) or (width > 0.9 * area.width > 0 and height > 0.9 * area.height))
    ):
        yield "fit" if marked else "reference"
    if (
        marked
        and not line.name
        and (
            (_is_smooth(line) and any(len(one.points) > 4 for one in marked))
            or any(_runs_through(line, one) for one in marked)
        )
    ):
        yield "fit"
    if not line.name and any(one.kind == "histogram" for one in others) and _is_smooth(line):
        yield "fit"


def _runs_through(line: Trace, cloud: Trace) -> bool:
    """Whether the markers lie to both sides of it, or on it."""
    course = line.points[np.argsort(line.points[:, 0], kind="stable")]
    off = cloud.points[:, 1] - np.interp(cloud.points[:, 0], *course.T)
    return len(off) > 4 and (0.15 < (off > 0).mean() < 0.85 or float(np.median(abs(off))) < cloud.look.size)


def _follows_marks(fit: Trace, traces: Sequence[Trace]) -> bool:
    """A straight line may be a reference, and those round a fit may be its interval."""
    clouds = [one for one in traces if one.kind in ("scatter", "histogram")]
    curves = [one for one in traces if one.kind == "line" and same_colour(one.look.colour, fit.look.colour)]
    return is_straight(fit.points, 1) or any(_runs_through(curve, cloud) for curve in curves for cloud in clouds)


def _is_smooth(line: Trace) -> bool:
    legs = np.diff(line.points, axis=0)
    turns = abs(np.diff(np.unwrap(np.arctan2(legs[:, 1], legs[:, 0]))))
    return len(legs) > 7 and float(np.quantile(turns, 0.9)) < 0.3 and length_of(line.points) > 0
