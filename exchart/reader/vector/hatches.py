"""Hatches and textures that a file draws stroke by stroke or dot by dot."""

import math
from collections.abc import Iterator, Sequence
from itertools import compress, groupby

import numpy as np
from numpy.typing import NDArray

from exchart.core.rects import Rect
from exchart.core.styles import Style
from exchart.reader.scene import Shape, boxes_of
from exchart.reader.vector.fills import SAME_SIDE, WHITE

# Points between the level or upright lines of a hatch. Gridlines are further apart.
WIDEST_HATCH = 6
MOST_PIECES = 10_000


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
    # A few squares may be a legend's keys. Many are markers, which lie on each other.
    bars = bars if sum(bool(one.symbol) for one in bars) < 30 else [one for one in bars if not one.symbol]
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
    inner = box.grown(-slack)
    return np.asarray(np.all(np.any((ends < inner[:2]) | (ends > inner[2:]), axis=2), axis=1))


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
