"""Lines that a file gives in pieces: leg by leg, or dash by dash."""

import math
from dataclasses import replace

import numpy as np

from exchart.core.record import Floats
from exchart.core.styles import Style
from exchart.reader.polylines import length_of, without_repeats
from exchart.reader.scene import STRAIGHT, Shape, box_of
from exchart.reader.vector.symbols import outline_of

# Points: the longest dash and gap, and the largest dot of a dotted line.
LONGEST_DASH, WIDEST_GAP, LARGEST_DOT = 16, 7, 1.7
FEWEST_DASHES = 4
# So many other shapes, such as a marker, may be drawn between two legs of a line.
BETWEEN = 4


def chained(shapes: list[Shape], zoom: float) -> list[Shape]:
    return _dashed(_joined(shapes, zoom), zoom)


def _joined(shapes: list[Shape], zoom: float) -> list[Shape]:
    """A piece that begins where the last of its style ended carries that on."""
    chains: list[list[Shape]] = []
    last: dict[Style, tuple[int, list[Shape]]] = {}
    for index, shape in enumerate(shapes):
        if shape.closed:
            chains.append([shape])
            continue
        style = shape.style._replace(width=round(shape.style.width / zoom * 2))
        when, chain = last.get(style, (-BETWEEN - 2, []))
        if index - when > BETWEEN + 1 or not _carries_on(chain, shape):
            chains.append(chain := [shape])
        last[style] = index, chain
    return [chain[0] if len(chain) == 1 else _as_one(chain, zoom) for chain in chains]


def _carries_on(chain: list[Shape], piece: Shape) -> bool:
    """Adds the piece if it does, turned round if need be."""
    last, slack = chain[-1], max(0.15, 4 * piece.uncertainty if piece.uncertainty > 0.2 else 0)
    for flip_last, flip in ((False, False), (False, True), (True, True), (True, False))[: 4 if len(chain) == 1 else 2]:
        if math.dist(last.points[0 if flip_last else -1], piece.points[-1 if flip else 0]) <= slack:
            # Level and upright strokes that merely touch are ticks, error bars and frames.
            if (flip or flip_last) and (_is_rule(last) or _is_rule(piece)) and len(chain) == 1:
                return False
            chain[-1:] = [_flipped(last) if flip_last else last, _flipped(piece) if flip else piece]
            return True
    return False


def _is_rule(stroke: Shape) -> bool:
    return min(stroke.box.width, stroke.box.height) < STRAIGHT


def _flipped(stroke: Shape) -> Shape:
    return replace(stroke, points=stroke.points[::-1], vertices=stroke.vertices[::-1])


def _as_one(chain: list[Shape], zoom: float) -> Shape:
    points = np.vstack([chain[0].points, *(piece.points[1:] for piece in chain[1:])])
    vertices = np.vstack([chain[0].vertices, *(piece.vertices[1:] for piece in chain[1:])])
    line = replace(chain[0], points=points, vertices=vertices, box=box_of(points), centre=box_of(points).centre)
    if len(points) > 3 and math.dist(points[0], points[-1]) < 0.15:
        line.points, line.vertices, line.closed = points[:-1], vertices[:-1], True
        line.symbol, line.is_rectangle, (dx, dy) = outline_of(line.points, zoom)
        line.centre = line.centre[0] + dx, line.centre[1] + dy
    return line


def _dashed(shapes: list[Shape], zoom: float) -> list[Shape]:
    done: list[Shape] = []
    run: list[Shape] = []
    courses: list[Floats] = []
    for shape in (*shapes, None):
        course = shape and _course(shape, zoom)
        if shape and course is not None and run and (turned := _next_dash(run, courses, shape, course, zoom)):
            run.append(shape)
            courses[-1:] = turned
            continue
        done += [_dashed_line(run, courses)] if _is_dashed(run, courses) else run
        run, courses = ([shape], [course]) if shape and course is not None else ([], [])
        done += [shape] if shape and course is None else []
    return done


def _course(shape: Shape, zoom: float) -> Floats | None:
    """The points of what could be a dash or a dot."""
    size = shape.size
    if not shape.closed:
        return shape.points if size < LONGEST_DASH * zoom and not shape.style.dashes else None
    if shape.style.stroke or (shape.symbol and size >= LARGEST_DOT * zoom):
        return None
    if size < LARGEST_DOT * zoom:
        return np.array([shape.box.centre])
    (left, top, right, bottom), (x, y) = shape.box, shape.box.centre
    if not shape.is_rectangle or size > LONGEST_DASH * zoom or min(right - left, bottom - top) > LARGEST_DOT * zoom:
        return None
    return np.array([(left, y), (right, y)] if right - left == size else [(x, top), (x, bottom)])


def _next_dash(run: list[Shape], courses: list[Floats], shape: Shape, course: Floats, zoom: float) -> list[Floats]:
    """The last course and this one, each the right way round, if the gap between them runs along both."""
    if shape.style.colour != run[-1].style.colour or (shape.closed != run[-1].closed and shape.order != run[-1].order):
        if shape.style.colour != run[-1].style.colour or shape.uncertainty + run[-1].uncertainty < 0.1:
            return []
    lasts = [courses[-1], courses[-1][::-1]][: 2 if len(courses) == 1 else 1]
    pairs = ((last, own) for last in lasts for own in (course, course[::-1]))
    last, own = min(pairs, key=lambda pair: math.dist(pair[0][-1], pair[1][0]))
    gap = own[0] - last[-1]
    if not 0 < (width := math.hypot(*gap)) < WIDEST_GAP * zoom:
        return []
    if len(courses) > 1 and not 0.5 < width / (math.dist(courses[0][-1], courses[1][0]) or 1e-9) < 2:
        return []
    legs = [leg[1] - leg[0] for leg in (last[-2:], own[:2]) if len(leg) > 1]
    return [last, own] if not legs or max(leg @ gap / (math.hypot(*leg) or 1) for leg in legs) > 0.8 * width else []


def _is_dashed(run: list[Shape], courses: list[Floats]) -> bool:
    if len(run) < FEWEST_DASHES - (len({shape.order for shape in run}) == 1):
        return False
    # Small markers may crowd along a curve too, but each in a path of its own and at steps that differ.
    if all(len(course) == 1 for course in courses):
        steps = np.hypot(*np.diff(np.vstack(courses), axis=0).T)
        return bool(np.ptp(np.quantile(steps, [0.1, 0.9])) < 0.15 * steps.mean() < 0.6 * run[0].size)
    return True


def _dashed_line(run: list[Shape], courses: list[Floats]) -> Shape:
    first = run[0]
    dash = max(float(np.median([length_of(course) for course in courses])), 0.1)
    gap = float(np.median([math.dist(one[-1], other[0]) for one, other in zip(courses, courses[1:], strict=False)]))
    width = first.style.width or min(first.box.width, first.box.height)
    style = Style(stroke=first.style.colour, width=width, dashes=(round(dash, 1), round(gap, 1)))
    line = Shape.through(without_repeats(np.vstack(courses)), style, first.order)
    line.clip, line.uncertainty = first.clip, max(shape.uncertainty for shape in run)
    return line
