"""Dashed and dotted lines that a file gives dash by dash, as strokes or as their outlines."""

import math
from itertools import groupby, pairwise

import numpy as np

from exchart.core.record import Floats
from exchart.core.styles import Style, is_white
from exchart.reader.polylines import area_of, is_straight, length_of, turns_of, without_repeats
from exchart.reader.scene import Shape
from exchart.reader.vector.expanded import centrelines

# Points: the longest dash and gap, the largest dot of a dotted line, and the widest dash.
LONGEST_DASH, WIDEST_GAP, LARGEST_DOT, WIDEST_DASH = 16, 7, 1.7, 3.2
FEWEST_DASHES = 4


def with_dashed_paths(shapes: list[Shape], zoom: float) -> list[Shape]:
    """One filled path of many thin pieces that follow each other is a line, however sharply it bends."""
    done = []
    for _, path in groupby(shapes, lambda shape: shape.order):
        pieces = list(path)
        outlined = len(pieces) >= FEWEST_DASHES and pieces[0].style.fill and not pieces[0].style.stroke
        done += (outlined and _lines_of(pieces, zoom)) or pieces
    return done


def _lines_of(pieces: list[Shape], zoom: float) -> list[Shape]:
    # The letters of a word may be one path too, and they have holes.
    if (
        any(one.box.holds(other.box) or other.box.holds(one.box) for one, other in pairwise(pieces))
        and len(pieces) < 30
    ):
        return []
    sample = pieces[:: len(pieces) // 30 + 1]
    plain = [
        abs(turns_of(without_repeats(one.points, 0.02))).sum() < 2.5 * math.pi for one in sample if len(one.points) > 2
    ]
    if np.mean(plain or [0]) < 0.55 or np.median([one.size for one in sample]) > LONGEST_DASH * zoom:
        return []
    courses = [_course(piece, WIDEST_DASH * zoom) for piece in pieces]
    if np.mean([course is None for course in courses]) > 0.1:
        return []
    # The piece at an end may be shorter than the line is wide.
    width = _width(sample)
    own = _in_step(
        [one if length_of(one) > 1.2 * width else one.mean(axis=0)[None] for one in courses if one is not None]
    )
    gaps = np.array([after[0] - before[-1] for before, after in pairwise(own)])
    widths = np.hypot(*gaps.T)
    along = [_runs_along(before, after) for before, after in pairwise(own)]
    dots = all(len(course) == 1 for course in own)
    even = np.ptp(np.quantile(widths, [0.25, 0.75])) < 0.3 * np.median(widths) + 0.3
    if (
        np.median(widths) > (4.5 * sample[0].size if dots else WIDEST_GAP * zoom)
        or np.mean(along) < 0.6
        or not (even or not dots)
    ):
        return []
    style = _style(pieces[0], own, width)
    cuts = [0, *(np.flatnonzero(widths > max(WIDEST_GAP * zoom, 4 * np.median(widths))) + 1).tolist(), len(own)]
    return [
        _line(pieces[0], own[start:end], style, width / 4)
        for start, end in pairwise(cuts)
        if sum(map(len, own[start:end])) > 1
    ]


def _width(pieces: list[Shape]) -> float:
    halves = np.array([length_of(piece.points, closed=True) / 2 for piece in pieces])
    areas = np.array([abs(area_of(piece.points)) for piece in pieces])
    return float(np.median((halves - np.sqrt((halves**2 - 4 * areas).clip(0))) / 2))


def _course(outline: Shape, widest: float) -> Floats | None:
    """The middle of a dot, or the line along a dash."""
    middle = np.array([outline.box.centre])
    if outline.symbol in ("circle", "square") or not outline.closed:
        return middle if outline.size < widest else None
    legs = np.diff(outline.points, axis=0, append=outline.points[:1])
    way = legs[np.hypot(*legs.T).argmax()] / (np.hypot(*legs.T).max() or 1)
    length, width = np.ptp((outline.points - middle) @ np.array([way, way[::-1] * (1, -1)]).T, axis=0)
    if width * length > 1.35 * abs(area_of(outline.points)) and outline.size > widest / 2:
        lines = centrelines(outline, widest)
        if not lines[0].closed:
            return max(lines, key=lambda line: line.size).points
        return middle if outline.size < 2 * widest else None
    return None if width > widest else middle if length < 1.4 * width else middle + np.outer((-0.5, 0.5), way) * length


def _in_step(courses: list[Floats]) -> list[Floats]:
    """Each turned so that it begins near the end of the last."""
    done = [min(courses[0], courses[0][::-1], key=lambda own: math.dist(own[-1], courses[1].mean(axis=0)))]
    for course in courses[1:]:
        done.append(min(course, course[::-1], key=lambda own: math.dist(own[0], done[-1][-1])))
    return done


def _runs_along(before: Floats, after: Floats) -> bool:
    """Whether the gap between two dashes carries one of them on, as that between two ticks does not."""
    gap, legs = after[0] - before[-1], [leg[1] - leg[0] for leg in (before[-2:], after[:2]) if len(leg) > 1]
    return not legs or bool(max(leg @ gap / (math.hypot(*leg) or 1) for leg in legs) > 0.8 * math.hypot(*gap))


def _style(first: Shape, courses: list[Floats], width: float) -> Style:
    lengths = np.array([length_of(course) or width for course in courses])
    gap = float(np.median([math.dist(one[-1], other[0]) for one, other in pairwise(courses)]))
    gap -= width * all(len(course) == 1 for course in courses)
    short, long = np.quantile(lengths, [0.25, 0.75]).tolist()
    dashes = (long, gap, short, gap) if long > 2.2 * short and len(courses) > 3 else (float(np.median(lengths)), gap)
    return Style(
        stroke=first.style.colour, width=round(width, 1), dashes=tuple(round(max(one, 0.1), 1) for one in dashes)
    )


def _corner(before: Floats, after: Floats) -> Floats:
    """The vertex in the gap between two dashes, if they point at one."""
    if min(len(before), len(after)) > 1:
        (ax, ay), (bx, by), (gx, gy) = (
            (before[-1] - before[-2]).tolist(),
            (after[0] - after[1]).tolist(),
            (after[0] - before[-1]).tolist(),
        )
        cross, a, b = ax * by - ay * bx, math.hypot(ax, ay), math.hypot(bx, by)
        if abs(cross) > 0.2 * a * b:
            ahead, back = (gx * by - gy * bx) / cross, (gx * ay - gy * ax) / cross
            if min(ahead, back) > 0 and ahead * a + back * b < 1.5 * max(a, b, math.hypot(gx, gy)):
                return np.array([before[-1] + ahead * np.array([ax, ay])])
    return np.empty((0, 2))


def _line(first: Shape, courses: list[Floats], style: Style, uncertainty: float) -> Shape:
    corners = [_corner(before, after) for before, after in pairwise(courses)]
    points = without_repeats(
        np.vstack([part for pair in zip(courses, [*corners, np.empty((0, 2))], strict=True) for part in pair])
    )
    points = points[[0, -1]] if is_straight(points, 0.3 * style.width) else points
    line = Shape.through(points[:: -1 if points[0, 0] > points[-1, 0] and first.closed else 1], style, first.order)
    line.clip, line.uncertainty = first.clip, uncertainty
    return line


def with_dashes_joined(shapes: list[Shape], zoom: float) -> list[Shape]:
    """Dashes that are paths of their own are drawn one after the other, at even gaps."""
    done: list[Shape] = []
    run: list[Shape] = []
    courses: list[Floats] = []
    for shape in (*shapes, None):
        if shape and run and not shape.closed and is_white(shape.style.stroke) and not is_white(run[0].style.colour):
            # The gaps may be drawn too, in the colour of the paper.
            done.append(shape)
            continue
        course = _loose_course(shape, zoom) if shape else None
        if shape and course is not None and run and (turned := _next_dash(run[-1], courses, shape, course, zoom)):
            run.append(shape)
            courses[-1:] = turned
            continue
        if run:
            done += [_joined(run, courses)] if _is_dashed(run, courses) else run
        run, courses = ([shape], [course]) if shape and course is not None else ([], [])
        done += [shape] if shape and course is None else []
    return done


def _loose_course(shape: Shape, zoom: float) -> Floats | None:
    size = shape.size
    if not shape.closed:
        return shape.points if size < LONGEST_DASH * zoom and not shape.style.dashes else None
    if shape.style.stroke or size > (LARGEST_DOT if shape.symbol else LONGEST_DASH) * zoom:
        return None
    return _course(shape, LARGEST_DOT * zoom)


def _next_dash(last: Shape, courses: list[Floats], shape: Shape, course: Floats, zoom: float) -> list[Floats]:
    """The last course and this one, each the right way round, if the line goes on."""
    if shape.style.colour != last.style.colour or shape.box.gap(last.box) > WIDEST_GAP * zoom:
        return []
    lasts = [courses[-1], courses[-1][::-1]][: 2 if len(courses) == 1 else 1]
    pairs = ((before, own) for before in lasts for own in (course, course[::-1]))
    before, own = min(pairs, key=lambda pair: math.dist(pair[0][-1], pair[1][0]))
    width = math.dist(before[-1], own[0])
    even = len(courses) < 2 or 0.5 < width / (math.dist(courses[0][-1], courses[1][0]) or 1e-9) < 2
    return [before, own] if width < WIDEST_GAP * zoom and even and _runs_along(before, own) else []


def _is_dashed(run: list[Shape], courses: list[Floats]) -> bool:
    if len(run) < FEWEST_DASHES - (run[0].order == run[-1].order):
        return False
    # Small markers may crowd along a curve too, but at steps that differ.
    if all(len(course) == 1 for course in courses):
        steps = np.hypot(*np.diff(np.vstack(courses), axis=0).T)
        return len(run) >= 2 * FEWEST_DASHES and bool(
            np.ptp(np.quantile(steps, [0.1, 0.9])) < 0.15 * steps.mean() < 0.6 * run[0].size
        )
    return True


def _joined(run: list[Shape], courses: list[Floats]) -> Shape:
    style = _style(run[0], courses, run[0].style.width or _width(run[:20]))
    return _line(run[0], courses, style, max(shape.uncertainty for shape in run))
