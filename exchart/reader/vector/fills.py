"""Bars and areas whose paint a file gives in several parts: a fill, a hatch, a gradient and an outline."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import compress, groupby

import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Pixels
from exchart.core.rects import Rect, around
from exchart.core.styles import Style
from exchart.formats.pdf.objects import Embedded
from exchart.formats.pdf.patterns import texture_of
from exchart.reader.polylines import is_rectilinear
from exchart.reader.scene import STRAIGHT, Part, Shape, boxes_of

# Pixels by which the sides of a fill and of its outline may differ.
SAME_SIDE = 1.2
# A picture with no more pixels than this, one way, is a gradient or a tile of a hatch.
SMALLEST_PICTURE = 40
# Points between the level or upright lines of a hatch. Gridlines are further apart.
WIDEST_HATCH = 6
MOST_PIECES = 10_000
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
        if under.is_rectangle and (not under.symbol or over.order - under.order == 1)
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


def with_hatches(shapes: list[Shape], zoom: float) -> list[Shape]:
    """Parallel strokes that end on a rectangle's sides, or are clipped to it, are its hatch."""
    rectangles = [shape for shape in shapes if shape.is_rectangle and shape.size > zoom]
    boxes, used = boxes_of(rectangles), set()
    for angle, run in _parallel_runs(shapes) if 0 < len(rectangles) < 2000 else ():
        slack, shown = run[0].style.width + SAME_SIDE, np.array([stroke.shown for stroke in run])
        holds = (boxes[:, None, :2] <= shown[:, :2] + slack).all(axis=2) & (
            boxes[:, None, 2:] >= shown[:, 2:] - slack
        ).all(axis=2)
        is_dense = len(run) > 2 and 0.5 < np.median(np.abs(np.diff(shown[:, int(angle == 0)]))) < WIDEST_HATCH * zoom
        holding = np.flatnonzero(holds.any(axis=1)).tolist()
        for index in sorted(
            holding,
            key=lambda i: (
                -holds[i].sum() * (rectangles[i].size < 60 * zoom),
                rectangles[i].box.width * rectangles[i].box.height,
            ),
        ):
            bar, own = rectangles[index], [stroke for stroke in compress(run, holds[index]) if stroke not in used]
            own = list(compress(own, _end_on(own, bar.box, slack))) if own else own
            near = own and abs(bar.order - own[0].order) <= len(run) + (
                2000 if len(own) > 2 or angle % 90 or len(run) > 2 else 1
            )
            if near and _hatches(own, bar.box, angle, zoom, is_dense):
                names = {
                    *bar.style.pattern.split(),
                    f"{angle}°/{_pitch(own if len(own) > 1 else run[:2], angle, zoom)}",
                }
                bar.style = bar.style._replace(pattern=" ".join(sorted(names)), fill=bar.style.fill or WHITE)
                used |= set(own)
    return [shape for shape in shapes if shape not in used] if used else shapes


def with_textures(shapes: list[Shape], zoom: float) -> list[Shape]:
    """Stripes and dots that are drawn one by one, inside the rectangle that they fill, are its pattern."""
    bars = [
        one for one in shapes if one.is_rectangle and 2 * zoom < min(one.box[2] - one.box[0], one.box[3] - one.box[1])
    ]
    bars = [one for one in bars if not one.symbol or one.size > 8 * zoom]
    if not 0 < len(bars) < 500:
        return shapes
    pieces = [
        one
        for one in shapes
        if one.closed and one.style.fill and (one.size < 2.5 * zoom or not (one.is_rectangle or one.symbol))
    ]
    boxes, used = np.reshape([piece.shown for piece in pieces], (-1, 4)), set()
    for bar in bars if len(pieces) > 3 else ():
        room = bar.box.grown(SAME_SIDE)
        inside = np.flatnonzero((boxes[:, :2] >= room[:2]).all(axis=1) & (boxes[:, 2:] <= room[2:]).all(axis=1))
        own = [pieces[index] for index in inside[:MOST_PIECES].tolist()]
        if len(own) > 3 and (name := _texture(bar.box, own, zoom)):
            bar.style = bar.style._replace(pattern=name, fill=bar.style.fill or (255,) * 4)
            used.update(own)
    return [shape for shape in shapes if shape not in used] if used else shapes


def _texture(box: Rect, pieces: list[Shape], zoom: float) -> str:
    if min(box.width, box.height) > 60 * zoom or len({piece.style.colour for piece in pieces}) > 3:
        return ""
    boxes = np.array([piece.shown for piece in pieces])
    margins, (width, height) = abs(boxes - box), (boxes[:, 2:] - boxes[:, :2]).T
    if (margins.min(axis=0) > 3 * zoom).any():
        return ""
    colour = "#{:02x}{:02x}{:02x}".format(*pieces[len(pieces) // 2].style.colour)
    slanted = [one.closed and len(one.points) < 12 and not (one.is_rectangle or one.symbol) for one in pieces]
    if np.mean(slanted & (margins.min(axis=1) < SAME_SIDE)) > 0.5:
        longest = max(pieces, key=lambda piece: piece.size).points
        return f"{45 if np.cov(longest.T)[0, 1] > 0 else 135}°{colour}"
    places = [len(set(np.round((boxes[:, along] + boxes[:, along + 2]) / 2).tolist())) for along in (0, 1)]
    dotted = np.quantile(np.maximum(width, height), 0.9) < 2.5 * zoom and places[0] * places[1] < 5 * len(pieces) + 12
    return f"dots{colour}" if dotted and min(places) > 1 else ""


def _parallel_runs(shapes: Sequence[Shape]) -> Iterator[tuple[int, list[Shape]]]:
    def direction(shape: Shape) -> tuple[int, Style, Rect | None] | None:
        if shape.closed or len(shape.points) != 2:
            return None
        dx, dy = (shape.points[1] - shape.points[0]).tolist()
        return 15 * round(math.degrees(math.atan2(dy, dx)) / 15) % 180, shape.style, shape.clip

    return ((key[0], list(run)) for key, run in groupby(shapes, direction) if key)


def _steps(run: list[Shape], angle: int) -> list[float]:
    across = np.array([stroke.centre for stroke in run]) @ (
        -math.sin(math.radians(angle)),
        math.cos(math.radians(angle)),
    )
    return list(np.diff(np.sort(across)))


def _pitch(run: list[Shape], angle: int, zoom: float) -> str:
    """Empty where a single stroke does not show it."""
    return str(round(3 * math.log2(max(float(np.median(_steps(run, angle))) / zoom, 0.1)))) if len(run) > 1 else ""


def _end_on(strokes: list[Shape], box: Rect, slack: float) -> NDArray[np.bool_]:
    ends = np.array([stroke.points for stroke in strokes])
    return np.asarray(((ends < np.add(box[:2], slack)) | (ends > np.subtract(box[2:], slack))).any(axis=2).all(axis=1))


def _hatches(run: list[Shape], box: Rect, angle: int, zoom: float, is_dense: bool) -> bool:
    steps = _steps(run, angle)
    if angle % 90:
        return max(steps, default=0) < 3 * WIDEST_HATCH * zoom and (
            len(run) > 1 or box.width * box.height < 200 * zoom**2
        )
    across = box.height if angle == 0 else box.width
    if min(stroke.size for stroke in run) < box.width + box.height - across - 2 * SAME_SIDE:
        return False
    if len(run) == 1:
        return is_dense and across < 2 * WIDEST_HATCH * zoom
    dense = 0 < max(steps) < min(WIDEST_HATCH * zoom, 1.2 * min(steps))
    return dense and sum(steps) > across - 2.5 * max(steps) and min(box.width, box.height) < 60 * zoom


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
    """What lies wholly under a later white rectangle is no key and no tick. It may be data under a legend."""
    covers = [one for one in shapes if one.is_rectangle and one.style.fill == WHITE and one.size > 6 * zoom]
    covers = [one for one in covers if not one.symbol and not one.style.pattern and one.order > shapes[0].order][:300]
    boxes, orders = boxes_of(shapes) if covers else np.empty((0, 4)), np.array([shape.order for shape in shapes])
    for cover in covers:
        box = cover.shown
        under = (boxes[:, :2] > box[:2]).all(axis=1) & (boxes[:, 2:] < box[2:]).all(axis=1) & (orders < cover.order)
        for index in np.flatnonzero(under).tolist():
            shapes[index].odds = _COVERED
    return shapes
