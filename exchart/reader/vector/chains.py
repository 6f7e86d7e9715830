"""Lines that a file gives leg by leg."""

import math
from dataclasses import replace

import numpy as np

from exchart.core.record import Floats
from exchart.core.styles import Style
from exchart.reader.polylines import without_repeats
from exchart.reader.scene import STRAIGHT, Shape, box_of
from exchart.reader.vector.symbols import outline_of

# So many other shapes, such as a marker, may be drawn between two legs of a line.
BETWEEN = 4


def chained(shapes: list[Shape], zoom: float) -> list[Shape]:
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
    if piece.order == chain[0].order and len(piece.points) > 20 and math.dist(piece.points[-1], chain[0].points[0]) < 1:
        # A long line may have been cut into pieces, which come last first.
        chain.insert(0, piece)
        return True
    last, slack = chain[-1], max(0.15, 4 * piece.uncertainty if piece.uncertainty > 0.2 else 0)
    for flip_last, flip in ((False, False), (False, True), (True, True), (True, False))[: 4 if len(chain) == 1 else 2]:
        if math.dist(last.points[0 if flip_last else -1], piece.points[-1 if flip else 0]) <= slack:
            # Strokes that merely touch are ticks, error bars and spokes. One that was an outline has no direction.
            if (flip or flip_last) and (slack <= 0.15 or (len(chain) == 1 and (_is_rule(last) or _is_rule(piece)))):
                return False
            chain[-1:] = [_flipped(last) if flip_last else last, _flipped(piece) if flip else piece]
            return True
    return False


def with_legs_joined(shapes: list[Shape], zoom: float) -> list[Shape]:
    """A stroke may have been turned into an outline for each leg, each of which laps over the last."""
    runs: list[list[Shape]] = []
    for shape in shapes:
        last = runs[-1][-1] if runs else None
        if last and _is_leg(shape, zoom) and _is_leg(last, zoom) and _laps(last, shape, zoom):
            runs[-1].append(shape)
        else:
            runs.append([shape])
    return [shape for run in runs for shape in ([_along(run)] if _is_line(run) else run)]


def _is_leg(shape: Shape, zoom: float) -> bool:
    if not shape.closed:
        return shape.uncertainty > 0.2 and not shape.style.dashes
    thin = min(shape.box[2] - shape.box[0], shape.box[3] - shape.box[1]) < (2 if shape.is_rectangle else 3.5) * zoom
    return thin and shape.style.stroke is None and len(shape.points) < 9 and shape.symbol in ("", "square")


def _laps(last: Shape, shape: Shape, zoom: float) -> bool:
    if shape.style.colour != last.style.colour or shape.order - last.order != 1 or shape.box.gap(last.box) > zoom:
        return False
    return shape.box.left > last.box.left - 1 and shape.box.left > last.box.right - 3 * zoom


def _is_line(run: list[Shape]) -> bool:
    return (len(run) > 4 and not all(shape.is_rectangle or shape.symbol for shape in run)) or (
        len(run) > 12 and not all(shape.symbol for shape in run)
    )


def _along(run: list[Shape]) -> Shape:
    width = float(np.median([min(one.box.width, one.box.height) if one.closed else one.style.width for one in run]))
    courses: list[Floats] = []
    for piece in run:
        box = piece.box.grown(-min(width, piece.box.width, piece.box.height) / 2)
        middle = [box[:2], box[2:]] if piece.is_rectangle else [box.centre]
        course = np.array(middle) if piece.closed else piece.points
        start = courses[-1][-1] if courses else course[course[:, 0].argmin()]
        courses.append(min(course, course[::-1], key=lambda own: math.dist(own[0], start)))
    style = Style(stroke=run[0].style.colour, width=round(width, 1))
    line = Shape.through(without_repeats(np.vstack(courses)), style, run[0].order)
    line.clip, line.uncertainty = run[0].clip, width / 2
    return line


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
        line.symbol, line.is_rectangle, (dx, dy), _ = outline_of(line.points, zoom)
        line.centre = line.centre[0] + dx, line.centre[1] + dy
    return line
