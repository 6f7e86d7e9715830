"""Lines that a file gives leg by leg."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np

from exchart.core.record import Floats
from exchart.core.styles import Style, is_white
from exchart.reader.polylines import length_of, without_repeats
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
    last, slack = chain[-1], max(0.15, 4 * piece.uncertainty if piece.uncertainty > 0.2 else 0)
    for flip_last, flip in ((False, False), (False, True), (True, True), (True, False))[: 4 if len(chain) == 1 else 2]:
        if math.dist(last.points[0 if flip_last else -1], piece.points[-1 if flip else 0]) <= slack:
            # Strokes that merely touch are ticks, error bars and spokes. One that was an outline has no direction.
            if (flip or flip_last) and (slack <= 0.15 or (len(chain) == 1 and (_is_rule(last) or _is_rule(piece)))):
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
        line.symbol, line.is_rectangle, (dx, dy), _ = outline_of(line.points, zoom)
        line.centre = line.centre[0] + dx, line.centre[1] + dy
    return line
