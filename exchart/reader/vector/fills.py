"""Bars and areas whose paint a file gives in several parts: a fill, a gradient and an outline."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import compress, groupby, takewhile

import numpy as np

from exchart.core.record import Pixels
from exchart.core.rects import Rect, around
from exchart.core.styles import Style
from exchart.formats.pdf.objects import Embedded
from exchart.formats.pdf.patterns import texture_of
from exchart.reader.polylines import area_of, is_rectilinear
from exchart.reader.scene import STRAIGHT, Part, Shape, boxes_of

# Pixels by which the sides of a fill and of its outline may differ.
SAME_SIDE = 1.2
# A picture with no more pixels than this, one way, is a gradient or a tile of a hatch.
SMALLEST_PICTURE = 40
# Points. A white rectangle that is larger both ways is a background.
LARGEST_LEGEND = 130
# Paths. R draws a box's median and whiskers between its fill and its outline.
BOX_PARTS = 6
WHITE = (255, 255, 255, 255)
_COVERED = {Part.KEY: 0.0, Part.TICK: 0.0, Part.NOTE: 0.6}


def with_outlines(shapes: list[Shape]) -> list[Shape]:
    """An outline or a hatch that is drawn over a fill of the same form becomes part of its style."""
    done: list[Shape] = []
    fills: dict[tuple[int, int], list[Shape]] = defaultdict(list)
    for shape in shapes:
        box, style = shape.box, shape.style
        if shape.symbol and (not shape.is_rectangle or (done and done[-1].style == style and style.fill)):
            done.append(shape)
            continue
        x, y = int(box.left // (4 * SAME_SIDE)), int(box.top // (4 * SAME_SIDE))
        framed = shape.closed or (len(shape.points) in (4, 5) and is_rectilinear(shape.points, STRAIGHT))
        near = (one for i in (-1, 0, 1) for j in (-1, 0, 1) for one in fills.get((x + i, y + j), ())[-3:])
        under = next((one for one in near if _is_under(one, shape)), None) if framed else None
        if under is None:
            done.append(shape)
            if style.fill:
                fills[x, y].append(shape)
            continue
        own = under.style
        if style.pattern:
            own = own._replace(
                pattern=style.pattern, fill=own.fill if style.fill and style.fill[3] < 255 else style.fill
            )
        if style.stroke:
            own = own._replace(stroke=style.stroke, width=style.width, dashes=style.dashes)
            # The one may be drawn just inside the other.
            if under.is_rectangle and not under.symbol:
                under.box = around((under.box, box))
                under.centre = under.box.centre
        under.style = own
    return done


def _is_under(under: Shape, over: Shape) -> bool:
    slack = (
        max(SAME_SIDE, 0.6 * over.style.width)
        if under.is_rectangle and (not under.symbol or 0 < over.order - under.order <= BOX_PARTS)
        else STRAIGHT
    )
    if any(abs(one - other) > slack for one, other in zip(under.box, over.box, strict=True)):
        return False
    if under.is_rectangle != (over.is_rectangle or not over.closed):
        return False
    if not under.is_rectangle and math.dist(under.points.mean(axis=0), over.points.mean(axis=0)) > 0.05 * under.size:
        return False
    if under.symbol and under.style == over.style:
        return False
    if over.style.pattern:
        return not under.style.pattern
    return (
        over.style.fill is None
        and under.style.stroke in (None, under.style.fill, over.style.stroke)
        and not over.style.dashes
    )


def with_strips_as_fills(shapes: list[Shape]) -> list[Shape]:
    """Windows' printer drivers fill a round or slanted outline with thin rectangles, and then draw the outline."""
    done: list[Shape] = []
    for shape in shapes:
        if shape.closed and not (shape.is_rectangle or shape.style.fill) and (strips := _strips_in(shape, done)):
            shape.style = shape.style._replace(fill=strips[0].style.fill)
            del done[-len(strips) :]
        done.append(shape)
    return done


def _strips_in(outline: Shape, before: list[Shape]) -> list[Shape]:
    """The last of those, if they are of one colour and fill it."""
    slack = outline.style.width + SAME_SIDE

    def is_strip(shape: Shape) -> bool:
        plain = shape.is_rectangle and not shape.style.stroke and shape.style == before[-1].style
        return plain and outline.box.grown(slack).holds(shape.box)

    strips = list(takewhile(is_strip, reversed(before)))
    covered = sum(strip.box.width * strip.box.height for strip in strips) > 0.8 * abs(area_of(outline.points))
    return strips if len(strips) > 2 and covered else []


def with_picture_fills(
    shapes: list[Shape], pictures: Sequence[Embedded], pixels: Callable[[], Pixels]
) -> tuple[list[Shape], list[Rect]]:
    """A gradient or a tiled picture becomes a rectangle of its colour. All pictures are given too."""
    added, places = [], []
    for clip, same in groupby(pictures, lambda picture: picture.clip):
        tiles = list(same)
        covered = len(tiles) > 1 and around(tile.rect for tile in tiles).grown(SAME_SIDE).holds(clip)
        for tile in tiles[: 1 if covered else None]:
            places.append(box := clip if covered else tile.rect.common(clip))
            if min(tile.size) <= SMALLEST_PICTURE or box.share_in(tile.rect) > 0.99 > tile.rect.share_in(box) + 0.02:
                added += _painted(box, tile.order, pixels())
    return sorted([*shapes, *added], key=lambda shape: shape.order) if added else shapes, places


def _painted(box: Rect, order: int, pixels: Pixels) -> list[Shape]:
    left, top, right, bottom = (max(round(side), 0) for side in box.grown(-min(3, box.width / 4, box.height / 4)))
    if not (own := pixels[top:bottom, left:right]).size:
        return []
    # An error bar may run up its middle.
    (red, green, blue), name = texture_of(
        own[:, : max(own.shape[1] * 2 // 5, 1)] if box.height > box.width else own[: max(len(own) * 2 // 5, 1)]
    )
    if min(red, green, blue) > 235:
        return []
    shape = Shape.rectangle(
        box, Style((red, green, blue, 255), pattern="picture" if name and own.min(axis=2).std() > 45 else ""), order
    )
    shape.uncertainty = 0.5
    return [shape]


def with_covers(shapes: list[Shape], zoom: float) -> list[Shape]:
    """What lies wholly under a later white rectangle is no key and no tick. It may be data under a legend.

    What a whole figure is pasted over is left out.
    """
    covers = [one for one in shapes if one.is_rectangle and one.style.fill == WHITE and one.size > 6 * zoom]
    covers = [one for one in covers if not one.symbol and not one.style.pattern and one.order > shapes[0].order][:300]
    boxes, orders = boxes_of(shapes) if covers else np.empty((0, 4)), np.array([shape.order for shape in shapes])
    gone = np.zeros(len(shapes), bool)
    for cover in covers:
        box = cover.shown
        under = (boxes[:, :2] > box[:2]).all(axis=1) & (boxes[:, 2:] < box[2:]).all(axis=1) & (orders < cover.order)
        for index in np.flatnonzero(under).tolist():
            shapes[index].odds = _COVERED
        gone |= under & (min(box.width, box.height) > LARGEST_LEGEND * zoom)
    return list(compress(shapes, ~gone))
