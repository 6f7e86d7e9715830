"""From a file's paths to shapes: one for each unbroken stretch, with its curves followed."""

import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats, Indices
from exchart.core.rects import Rect
from exchart.core.styles import Style
from exchart.formats.pdf.objects import CURVE, MOVE, Paths
from exchart.reader.polylines import clipped, ring
from exchart.reader.scene import Shape
from exchart.reader.vector.symbols import Outline, outline_of

# Pixels by which a curve may leave the legs that stand for it.
FLATNESS = 0.05
# Pixels. A curve as short as this is part of a marker or a letter, and needs few legs.
SHORT_CURVE = 25
# Pixels between the ends of a stretch that is closed.
CLOSED = 0.02


def contours_of(paths: Paths, zoom: float) -> list[Shape]:
    """Whatever can be is done for all points at once, since a plot may have a million."""
    if not len(paths.starts):
        return []
    points, counts = _flattened(paths)
    is_first = paths.kinds == MOVE
    is_first[paths.starts] = True
    firsts, stops = np.flatnonzero(is_first), np.cumsum(counts)
    is_vertex = np.zeros(len(points), bool)
    is_vertex[stops[counts > 0] - 1] = True
    starts = stops[firsts] - 1
    ends, owners = np.append(starts[1:], len(points)), np.searchsorted(paths.starts, firsts, "right") - 1
    boxes = np.hstack([np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)])
    meets = (abs(points[starts] - points[ends - 1]).max(axis=1) < CLOSED) & (ends - starts > 3)
    closed = meets | (np.logical_or.reduceat(paths.closes, firsts) & (ends - starts > 3))
    curved = ~np.logical_and.reduceat(is_vertex, starts)
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    likes = _likeness(points, starts, ends, boxes, closed)
    origins = _own_origins(paths.origins[owners], centres, boxes)
    known: dict[int, Outline] = {}
    shapes = []
    columns = (starts, ends - meets, boxes, centres, origins, closed, curved, likes, owners, paths.orders[owners])
    rows = zip(*(column.tolist() for column in (*columns, paths.rounding[owners])), strict=True)
    for start, end, sides, centre, origin, shut, bent, like, owner, order, rounding in rows:
        style, clip, box, own = paths.styles[owner], paths.clips[owner], Rect._make(sides), points[start:end]
        if end - start < 2 or sides[0] > clip[2] or sides[2] < clip[0] or sides[1] > clip[3] or sides[3] < clip[1]:
            continue
        shut = shut or (style.fill is not None and end - start > 2)
        if not shut:
            if not style.stroke:
                continue
            style = style._replace(fill=None, pattern="") if style.fill else style
        shape = Shape(own, shut, style, box, order, own[is_vertex[start:end]] if bent else own)
        shape.centre, shape.clip, shape.uncertainty = (centre[0], centre[1]), clip, rounding / 2
        if shut:
            outline = known.get(like) or known.setdefault(like, outline_of(own, zoom))
            shape.symbol, shape.is_rectangle, (dx, dy), rim = outline
            shape.style = Style(stroke=style.colour, width=rim) if rim else style
            shape.centre = (origin[0], origin[1]) if origin[2] and shape.symbol else (centre[0] + dx, centre[1] + dy)
        elif shape.size < 0.1 * style.width and style.stroke:
            shape = _dot(shape, Style(style.stroke), style.width)
        inside = sides[0] >= clip[0] and sides[1] >= clip[1] and sides[2] <= clip[2] and sides[3] <= clip[3]
        if inside or _shows(shape, clip):
            shapes.append(shape)
    return shapes


def _shows(shape: Shape, clip: Rect) -> bool:
    """A marker whose middle is clipped away marks a place outside the plot."""
    if shape.symbol:
        return clip.grown(1).holds(Rect(*shape.centre * 2))
    course = ring(shape.points) if shape.closed else shape.points
    return bool(shape.style.fill or clipped(course, np.array(clip[:2]) - 1, np.array(clip[2:]) + 1))


def _flattened(paths: Paths) -> tuple[Floats, Indices]:
    """The points along all paths, and how many of them each point of the file became."""
    given, on_curves = paths.points, np.flatnonzero(paths.kinds == CURVE)
    lasts = on_curves[2::3]
    counts = np.ones(len(given), np.intp)
    counts[on_curves] = 0
    a, b, c, d = (given[lasts - back] for back in (3, 2, 1, 0))
    bend = np.maximum(np.hypot(*(a - 2 * b + c).T), np.hypot(*(b - 2 * c + d).T))
    chord, length = d - a, np.hypot(*(d - a).T)
    aside = np.maximum(*(abs((one - a)[:, 0] * chord[:, 1] - (one - a)[:, 1] * chord[:, 0]) for one in (b, c)))
    # An even number has a point at the middle, where half a circle is widest.
    legs = 2 * np.ceil(np.sqrt(0.75 * bend / FLATNESS) / 2).astype(np.intp)
    legs = legs.clip(1, np.where(length > SHORT_CURVE, 64, np.where(bend < 0.3 * length, 2, 4)))
    counts[lasts] = legs = np.where((aside <= FLATNESS * length) & (bend < 3 * length + FLATNESS), 1, legs)
    points, stops = np.repeat(given, counts, axis=0), np.cumsum(counts)[lasts]
    for count in np.unique(legs[legs > 1]).tolist():
        own = np.flatnonzero(legs == count)
        controls = a[own], b[own], c[own], d[own]
        for step in range(1, count):
            t, s = step / count, 1 - step / count
            weights = s**3, 3 * s * s * t, 3 * s * t * t, t**3
            points[stops[own] - count - 1 + step] = sum(w * one for w, one in zip(weights, controls, strict=True))
    return points, counts


def _likeness(points: Floats, starts: Indices, ends: Indices, boxes: Floats, closed: NDArray[np.bool_]) -> Indices:
    """A number that is the same for stretches of one size and form, so that each form is looked at once."""
    means = np.add.reduceat(points, starts) / (ends - starts)[:, None]
    squares = np.add.reduceat(points**2, starts) / (ends - starts)[:, None] - means**2
    lengths = [boxes[:, 2:] - boxes[:, :2], means - boxes[:, :2], points[starts] - boxes[:, :2], abs(squares) ** 0.5]
    facts = np.column_stack([np.round(np.hstack(lengths) * 8), ends - starts, closed]).clip(-1e9, 1e9)
    return np.asarray(np.nan_to_num(facts).astype(np.int64) @ 1_000_003 ** np.arange(facts.shape[1]))


def _own_origins(origins: Floats, centres: Floats, boxes: Floats) -> Floats:
    """Each with whether it is near the middle: a marker that is stamped is drawn about the place that it marks."""
    near = (abs(origins - centres) <= 0.2 * (boxes[:, 2:] - boxes[:, :2])).all(axis=1)
    return np.column_stack([origins, near])


def _dot(stroke: Shape, style: Style, width: float) -> Shape:
    """A stroke of no length shows as its own cap."""
    dot = Shape.rectangle(Rect(*stroke.centre * 2).grown(width / 2), style, stroke.order, "circle")
    dot.clip, dot.uncertainty = stroke.clip, stroke.uncertainty
    return dot
