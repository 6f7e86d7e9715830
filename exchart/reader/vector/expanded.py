"""Strokes that a file gives as filled outlines, as Office and drawing programs do, turned back into strokes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from exchart.core.record import Floats
from exchart.core.rects import Rect
from exchart.core.styles import Style
from exchart.reader.polylines import (
    area_of,
    distances_to,
    is_rectilinear,
    is_straight,
    length_of,
    nearest_on,
    ring,
    without_repeats,
)
from exchart.reader.scene import STRAIGHT, Shape

# Points: the widest line.
WIDEST = 4
# The sine of half the angle under which a corner is sharp.
SHARP = 0.7


def as_strokes(shapes: list[Shape], zoom: float) -> list[Shape]:
    """A thin rectangle stays, since it may be a very short bar."""
    done: list[Shape] = []
    for shape in shapes:
        if done and done[-1].order == shape.order and (rim := _rim(done[-1], shape, WIDEST * zoom)):
            done[-1] = rim
        else:
            done.append(shape)
    return [part for shape in done for part in (centrelines(shape, WIDEST * zoom) if _is_ink(shape) else [shape])]


def _is_ink(shape: Shape) -> bool:
    """Filled with one opaque colour, and neither a marker nor a rectangle."""
    # A rectangle with round ends is a stroke with its caps.
    square = shape.is_rectangle and (len(shape.points) < 9 or shape.size < 4 * min(shape.box.width, shape.box.height))
    if shape.symbol or square or not (fill := shape.style.fill):
        return False
    return fill[3] == 255 and shape.style.stroke in (None, fill) and not shape.style.pattern


def _rim(one: Shape, other: Shape, widest: float) -> Shape | None:
    """The stroke between an outline and the hole that it has, if that is as wide all round."""
    if not (one.style.fill and one.style == other.style and one.closed and other.closed):
        return None
    outer, inner = sorted((one, other), key=lambda shape: -shape.size)
    margins = [(a - b) * way for a, b, way in zip(inner.box, outer.box, (1, 1, -1, -1), strict=True)]
    if not (0.05 < min(margins) < widest and max(margins) < 3 * min(margins) + 0.3):
        return None
    points = inner.points if inner.symbol or inner.is_rectangle else outer.points
    box = Rect(*((a + b) / 2 for a, b in zip(inner.box, outer.box, strict=True)))
    points = (points - points.min(axis=0)) / np.ptp(points, axis=0).clip(1e-9) * (box.width, box.height) + box[:2]
    style = Style(stroke=one.style.fill, width=round(min(margins), 1))
    marked = inner if inner.symbol else outer
    return replace(
        marked,
        points=points,
        vertices=points,
        box=box,
        style=style,
        is_rectangle=inner.is_rectangle or outer.is_rectangle,
    )


def centrelines(shape: Shape, widest: float) -> list[Shape]:
    """The shape itself where it is not as thin and as even as a stroke."""
    outline = without_repeats(ring(shape.points), 0.02)[:-1]
    if len(outline) < 4:
        return [shape]
    area, half = abs(area_of(outline)), length_of(outline, closed=True) / 2
    # Its width and length are those of the rectangle with its area and perimeter.
    width = (half - max(half**2 - 4 * area, 0) ** 0.5) / 2
    if not (0 < width < widest and half > 2.8 * width):
        return [shape]
    if frame := _as_frame(shape, outline, area):
        return [frame]
    square = is_rectilinear(ring(outline), STRAIGHT / 2)
    if shape.is_rectangle:
        width, reach = min(shape.box.width, shape.box.height), abs(shape.box.width - shape.box.height) / 2
        lines = [shape.box.centre + np.outer((-reach, reach), (1, 0) if shape.box.width > width else (0, 1))]
    else:
        lines = list(_arms(outline, width)) if square else _spine(outline, width)
    style = Style(stroke=shape.style.fill, width=round(width, 1))
    strokes = [Shape.through(line, style, shape.order) for line in lines]
    for stroke in strokes:
        stroke.clip, stroke.uncertainty = (
            shape.clip,
            shape.uncertainty if square or shape.is_rectangle else max(shape.uncertainty, width / 4),
        )
    return strokes or [shape]


def _as_frame(shape: Shape, outline: Floats, area: float) -> Shape | None:
    """A rectangle's stroke may be one outline, which goes round its outside and, through a seam, round its inside."""
    box = shape.box
    sides = box.width + box.height
    width = (sides - max(sides**2 - 4 * area, 0) ** 0.5) / 4
    depths = np.hstack([outline - box[:2], box[2:] - outline])
    if min(box.width, box.height) < 3 * width or depths.min(axis=1).max() > 1.1 * width:
        return None
    inner = abs(depths - width) < 0.1 * width
    # The seam takes the place of one inner corner.
    if sum((inner[:, across] & inner[:, down]).any() for across in (0, 2) for down in (1, 3)) < 3:
        return None
    style = Style(stroke=shape.style.fill, width=round(width, 1))
    return replace(Shape.rectangle(box.grown(-width / 2), style, shape.order), clip=shape.clip, uncertainty=width / 10)


def _arms(outline: Floats, width: float) -> Iterator[Floats]:
    """Of an axis with its ticks, or an error bar with its caps: each long edge, moved inwards, once."""
    starts, legs = outline, np.diff(ring(outline), axis=0)
    lengths, seen = np.hypot(*legs.T), set()
    inwards = legs[:, ::-1] * (-1, 1) / lengths[:, None] * np.sign(area_of(outline)) * width / 2
    for index in np.argsort(-lengths)[: int((lengths > 1.3 * width).sum())].tolist():
        arm = np.array([starts[index], starts[index] + legs[index]]) + inwards[index]
        if (key := tuple(np.round(arm.mean(axis=0) / width).tolist())) not in seen:
            seen.add(key)
            yield arm


def _spine(outline: Floats, width: float) -> list[Floats]:
    """The line between the outline's two sides, if they keep their distance."""
    first = int(np.hypot(*(outline - outline.mean(axis=0)).T).argmax())
    last = int(np.hypot(*(outline - outline[first]).T).argmax())
    for ends in ((int(outline[:, 0].argmin()), int(outline[:, 0].argmax())), (first, last)):
        turned, cut = ring(np.roll(outline, -ends[0], axis=0)), (ends[1] - ends[0]) % len(outline)
        side, other = turned[: cut + 1], turned[cut:]
        if min(len(side), len(other)) < 2 or len(side) * len(other) > 2e7:
            continue
        steps = np.append(0, np.cumsum(np.hypot(*np.diff(side, axis=0).T)))
        probes = np.column_stack([np.interp(np.linspace(0.25, 0.75, 15) * steps[-1], steps, one) for one in side.T])
        if np.quantile(abs(np.hypot(*(nearest_on(other, probes) - probes).T) / width - 1), 0.8) > 0.3:
            continue
        # Round its caps the two sides are not opposite each other.
        inset = min(1.3 * width, 0.4 * steps[-1])
        places = np.array([inset, *steps[(steps > inset) & (steps < steps[-1] - inset)], steps[-1] - inset])
        side = np.column_stack([np.interp(places, steps, one) for one in side.T])
        middle = without_repeats(_between(side, other, width), 0.25 * width)
        if len(middle) > 1:
            return [_extended(middle[[0, -1]] if is_straight(middle, 0.2 * width) else middle, outline, width)]
    return []


def _between(side: Floats, other: Floats, width: float) -> Floats:
    """Half way from each point of one side to the other. At a sharp peak the two sides turn far apart."""
    across = nearest_on(other, side) - side
    gaps = np.hypot(*across.T)[:, None]
    before, after = (_units(np.roll(side, step, axis=0) - side) for step in (1, -1))
    # The sine of half the angle between the two legs.
    sines = np.hypot(*(before - after).T)[:, None] / 2
    sharp = sines < SHARP
    sharp[[0, -1]] = False
    inner = sharp & (((before + after) * across).sum(axis=1, keepdims=True) < 0)
    # A mitred tip is as far from the line as the inner corner is, and a rounded one half a width.
    middle = side + np.where(~sharp & (gaps > 1.3 * width), _units(across) * width / 2, across / 2)
    peaks = side - _units(before + after) * width / 2 / sines.clip(0.06)
    within = distances_to(other, peaks)[:, None] < 0.8 * width
    return np.asarray(np.where(inner & within, peaks, middle))


def _units(ways: Floats) -> Floats:
    return np.asarray(ways / np.hypot(*ways.T)[:, None].clip(1e-9))


def _extended(line: Floats, outline: Floats, width: float) -> Floats:
    """Out to the middle of each cap: a round one reaches half a width beyond the line's end."""
    line = line.copy()
    for end, before in ((0, 1), (-1, -2)):
        way = (line[end] - line[before]) / np.hypot(*(line[end] - line[before]))
        near = outline[np.hypot(*(outline - line[end]).T) < 2.2 * width]
        if len(near):
            line[end] += way * (((near - line[end]) @ way).max() - width / 2 * (len(near) > 3))
    return line
