"""Lines and curves, with their pieces joined."""

import math
from collections import defaultdict

import numpy as np

from exchart.core.record import Floats
from exchart.core.styles import Style
from exchart.reader.interpret.looks import Look, is_grey
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.polylines import clipped, is_rectilinear, is_staircase, ring, without_repeats
from exchart.reader.scene import STRAIGHT, Part, Shape


def find_lines(plot: Plot, markers: list[Trace], rules: bool) -> list[Trace]:
    """The strokes that are left, with the pieces of a line joined. Level and upright ones count only with `rules`."""
    strokes = [one for one in plot.free if one.style.stroke and not one.symbol and one.may_be(Part.DATA)]
    strokes = [one for one in strokes if not one.closed or (not one.style.fill and not one.is_rectangle)]
    strokes = [one for one in strokes if not plot.figure.scene.is_blank(one.style)]
    plot.claim(frame := [one for one in strokes if _is_frame(one, plot)])
    strokes = [one for one in strokes if one not in frame]
    slanted = {
        one.order
        for one in strokes
        if len(one.points) > 12 or is_stepped(one) or not is_rectilinear(one.points, STRAIGHT)
    }
    strokes = [one for one in strokes if rules or one.order in slanted]
    for stroke in (one for one in strokes if len(one.points) == 2 and one.points[0, 0] > one.points[1, 0]):
        stroke.points = stroke.vertices = stroke.points[::-1]
    styled: dict[Style, list[Shape]] = defaultdict(list)
    for stroke in strokes:
        styled[next((one for one in styled if is_same_pen(one, stroke.style)), stroke.style)].append(stroke)
    size = max((trace.look.size for trace in markers), default=0)
    lines = []
    for own in styled.values():
        for pieces in _rejoined(_carried_on(own, size, plot), plot):
            parts = [
                part for piece in pieces for shown in shown_parts(piece) if len(part := _unmasked(shown, piece, plot))
            ]
            if parts and (math.hypot(*np.ptp(np.vstack(parts), axis=0)) > 1.5 * plot.em):
                plot.claim(pieces)
                lines.append(line_through(parts, pieces))
    return sorted(lines, key=lambda line: line.order)


def is_stepped(stroke: Shape) -> bool:
    """Whether it rises or falls in two steps or more."""
    legs = abs(np.diff(stroke.points, axis=0)) if len(stroke.points) > 4 and not stroke.closed else np.empty((0, 2))
    return bool(((legs > STRAIGHT).sum(axis=0) > 1).all()) and is_staircase(stroke.points, 1)


def _is_frame(stroke: Shape, plot: Plot) -> bool:
    """Whether it runs round the plot from corner to corner."""
    if not 2 < len(stroke.points) < 7 or not is_rectilinear(stroke.points, 0.2 * plot.em):
        return False
    # R's box stands off the ends of its axes.
    around = plot.area.share_in(stroke.box) > 0.97 and is_grey(stroke.style.colour)
    on_sides = abs(np.tile(stroke.points, 2) - (stroke.box if around else plot.area)) < 0.2 * plot.em
    return bool(on_sides[:, ::2].any(axis=1).all() and on_sides[:, 1::2].any(axis=1).all())


def is_same_pen(one: Style, other: Style) -> bool:
    if one.stroke != other.stroke or abs(one.width - other.width) > 0.1 * one.width + 0.1:
        return False
    lengths = zip(one.dashes, other.dashes, strict=False)
    return len(one.dashes) == len(other.dashes) and all(abs(a - b) < 0.1 * a + 0.3 for a, b in lengths)


def shown_parts(stroke: Shape) -> list[Floats]:
    points = without_repeats(ring(stroke.points) if stroke.closed else stroke.points)
    if stroke.clip is None or len(points) < 2:
        return [points]
    return clipped(points, np.array(stroke.clip[:2]) - 0.6, np.array(stroke.clip[2:]) + 0.6)


def _unmasked(points: Floats, stroke: Shape, plot: Plot) -> Floats:
    for mask in (one.box for one in plot.masks if one.order > stroke.order):
        points = points[~((points > np.add(mask[:2], 1)) & (points < np.subtract(mask[2:], 1))).all(axis=1)]
    return points


def _carried_on(strokes: list[Shape], marker: float, plot: Plot) -> list[list[Shape]]:
    """A line may stop round each marker, at a missing value, or at a label that is set into it."""
    lines: list[list[Shape]] = []
    for stroke in sorted(strokes, key=lambda one: (one.order, one.points[0, 0] * (one.uncertainty > 0.2))):
        options = [(gap, i) for i, line in enumerate(lines[-40:]) if (gap := _gap(line[-1], stroke, marker, plot))]
        if options:
            lines[-40:][min(options)[1]].append(stroke)
        else:
            lines.append([stroke])
    return lines


def _rejoined(lines: list[list[Shape]], plot: Plot) -> list[list[Shape]]:
    """Lines of one pen that follow each other are one if a key has that pen, or they leave the plot in between."""
    if not 1 < len(lines) < 60 or any(one.closed for line in lines for one in line):
        return lines
    pen = lines[0][0].style
    keyed = sum(bool(key.look.line and is_same_pen(key.look.line, pen)) for key in plot.keys) == 1
    done: list[list[Shape]] = []
    for line in sorted(lines, key=lambda line: line[0].points[0, 0]):
        start = line[0].points[0]
        before = [one for one in done if one[0].points[0, 0] < one[-1].points[-1, 0] < start[0] + 1]
        if len(before) == 1 and line[-1].points[-1, 0] >= start[0]:
            levels = np.array([before[0][-1].points[-1, 1], start[1]])
            outside = (levels < plot.area.top + 1).all() or (levels > plot.area.bottom + 1).all()
            curves = all(sum(len(one.points) for one in own) > 2 for own in (before[0], line))
            if outside or (keyed and curves):
                before[0] += line
                continue
        done.append(list(line))
    firsts = [line[0] for line in lines]
    return sorted(done, key=lambda line: firsts.index(line[0]))


def _gap(last: Shape, stroke: Shape, marker: float, plot: Plot) -> float:
    """0 where the stroke does not go on from the last."""
    end, start = last.points[-1], stroke.points[0]
    ways = [np.sign(one.points[-1, 0] - one.points[0, 0]) for one in (last, stroke)]
    gap, ahead = math.dist(end, start) + 1e-6, (start[0] - end[0]) * ways[0] > -1
    if stroke.closed or last.closed or ways[0] * ways[1] < 0 or not ahead:
        return 0
    if gap < 0.3 or (last.order == stroke.order and ways[0] and ways[1]):
        return gap
    if stroke.order - last.order < 6 and gap < 3.5 * marker:
        return gap
    leg, following = end - last.points[-2], stroke.points[1] - start
    straight = all((start - end) @ way > 0.9 * gap * math.hypot(*way) for way in (leg, following))
    return gap * (
        gap < 5 * plot.em
        and (straight or (stroke.order - last.order < 2 and min(len(last.points), len(stroke.points)) > 2))
    )


def line_through(parts: list[Floats], pieces: list[Shape]) -> Trace:
    first, course = pieces[0], without_repeats(np.vstack(parts))
    trace = Trace("line", Look(line=first.style), course, first.order, first.uncertainty, course=course)
    if any(piece.is_curved for piece in pieces):
        trace.knots = np.vstack([piece.vertices for piece in pieces])
    trace.is_closed, trace.pieces = first.closed, len(parts)
    return trace
