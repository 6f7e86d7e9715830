"""What the network should say about a drawing."""

import math
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from exchart.core.chart import Chart
from exchart.core.record import Floats, Point, heading
from exchart.core.words import Role, Word
from exchart.reader.raster.network.channels import (
    CORE_HEIGHT,
    CORE_MARGIN,
    INSET,
    KINDS,
    STRIDE,
    TEXT_STRIDE,
    TEXT_UNIT,
    UNREAD,
    Heat,
)
from exchart.synth.drawing import NO_GROUP, Drawing, Shape

# In cells. Narrow, so that touching markers keep two peaks.
SIGMA = 1.0
# The vertices of a line with more of them than this cannot be seen unless they have markers.
MOST_VERTICES = 40
SPOTS_A_GROUP, SPOTS_A_KEY, SPOTS_A_WORD = 20, 4, 4


@dataclass(frozen=True)
class Targets:
    heat: NDArray[np.float32]
    kind: int
    # Whether the points' heat is to be learnt from this drawing.
    points_count: bool
    # Rows of x, y, group: places that the embedding should group.
    series: Floats
    # Rows of x, y, role, log height, direction (2), way to the anchor (2; nan without one).
    text: Floats


def targets_of(drawing: Drawing, rng: Generator) -> Targets:
    charts, (height, width) = (drawing.chart, *drawing.others), drawing.image.shape[:2]
    heat = np.zeros((len(Heat), height // STRIDE, width // STRIDE), np.float32)
    for chart in charts:
        draw_frame(heat, chart)
    for shape in drawing.shapes:
        draw_shape(heat, shape)
    pointed = [
        one for chart in charts for one in chart.series if chart.kind_of(one) in ("line", "scatter", "radar", "area")
    ]
    np.maximum(heat[Heat.POINT], heat[Heat.MARKER], out=heat[Heat.POINT])
    marked = {tuple(at) for shape in drawing.shapes if shape.kind == "markers" for at in shape.points.round()}
    bare = [one for one in pointed if tuple(np.round(one.marks[0].at)) not in marked]
    for mark in (mark for series in bare for mark in series.marks):
        draw_peak(heat[Heat.POINT], mark.at)
    for word in drawing.words:
        fill(heat[Heat.TEXT], core(word))
        # The ticks of a second or a top axis are known by their labels.
        if word.anchor and word.role in (Role.X_TICK, Role.Y_TICK):
            draw_tick(heat, word.role == Role.Y_TICK, word.anchor)
    dense = any(len(series.marks) > MOST_VERTICES for series in bare)
    series = np.empty((0, 3)) if drawing.others else series_spots(drawing, rng)
    return Targets(heat, kind_of(drawing), not dense, series, text_spots(drawing.words, rng))


def kind_of(drawing: Drawing) -> int:
    """Of the first panel. Dots over categories are one kind, whichever way they run."""
    chart = drawing.chart
    if drawing.unread:
        return len(KINDS) + UNREAD.index(drawing.unread)
    return KINDS.index((chart.kind, chart.horizontal and chart.kind != "scatter"))


def draw_tick(heat: Floats, upright: bool, at: Point, category: bool = False) -> None:
    # Across its axis, a tick without a stroke has no exact place.
    along, across = SIGMA * (1.4 if category else 1), 1.8 * SIGMA
    draw_peak(heat[Heat.Y_TICK if upright else Heat.X_TICK], at, (across, along) if upright else (along, across))


def draw_frame(heat: Floats, chart: Chart) -> None:
    if chart.x and chart.y:
        for axis in (chart.x, chart.y):
            for tick in axis.ticks:
                draw_tick(heat, axis is chart.y, tick.at, axis.scale == "category")
        start, across = np.array(chart.y.start), np.subtract(chart.x.end, chart.x.start)
        start -= across * chart.x.share_at(chart.y.start)
        up = np.subtract(chart.y.end, chart.y.start)
        fill(heat[Heat.PLOT], np.array([start, start + across, start + across + up, start + up]))
    elif chart.polar:
        draw_peak(heat[Heat.CENTRE], chart.polar.centre, (1.5 * SIGMA, 1.5 * SIGMA))
        for end in chart.polar.spokes:
            draw_peak(heat[Heat.SPOKE], end, (1.3 * SIGMA, 1.3 * SIGMA))
        for tick in chart.polar.radial.ticks if chart.polar.radial else ():
            draw_peak(heat[Heat.RADIAL_TICK], tick.at)
        turns = np.linspace(0, math.tau, 40)
        fill(heat[Heat.PLOT], chart.polar.centre + chart.polar.radius * heading(turns))


def draw_shape(heat: Floats, shape: Shape) -> None:
    points = shape.points
    if shape.kind == "key":
        draw_peak(heat[Heat.KEY], points[0], (1.6 * SIGMA, 1.3 * SIGMA))
    elif shape.kind == "markers":
        for at in points:
            draw_peak(heat[Heat.MARKER], at)
    elif shape.kind == "whisker":
        draw_ridge(heat[Heat.WHISKER], *points)
        draw_peak(heat[Heat.END], points[1])
    elif shape.kind == "median":
        draw_ridge(heat[Heat.MEDIAN], *(points + (points[::-1] - points) * min(INSET / math.dist(*points), 0.5)))
    elif shape.kind == "break":
        draw_peak(heat[Heat.BREAK], points[0], (2 * SIGMA, 2 * SIGMA))
    elif shape.kind == "plot":
        fill(heat[Heat.PLOT], points)
    elif shape.kind == "band":
        upper, lower = np.split(points, 2)
        inset = np.minimum((lower[::-1] - upper) / 2, [0, INSET])
        fill(heat[Heat.BODY], np.vstack([upper + inset, lower - inset[::-1]]))
    elif shape.kind == "stroke":
        for start, end in pairwise(points):
            draw_ridge(heat[Heat.LINE], start, end)
    elif shape.kind == "bar":
        centre, sides = points.mean(axis=0), np.array([points[1] - points[0], points[2] - points[1]])
        lengths = np.linalg.norm(sides, axis=1, keepdims=True) + 1e-6
        across, along = sides / lengths * np.maximum(lengths / 2 - INSET, STRIDE / 2)
        fill(heat[Heat.BODY], centre + np.array([-across - along, across - along, across + along, along - across]))
        for middle in (points[:2].mean(axis=0), points[2:].mean(axis=0)):
            draw_ridge(heat[Heat.EDGE], middle - across, middle + across)
    else:
        body = np.zeros_like(heat[0])
        fill(body, points)
        edges = np.zeros_like(body)
        last_rim = (len(points) - 1) // 2
        for start, end in (points[:2], points[last_rim : last_rim + 2]):
            draw_ridge(edges, start, end)
        np.maximum(heat[Heat.EDGE], edges, out=heat[Heat.EDGE])
        # The ridge falls to this at INSET from the edge.
        brink = math.exp(-0.5 * (INSET / STRIDE / SIGMA) ** 2)
        np.maximum(heat[Heat.BODY], body * (0.5 + (brink - edges) / brink).clip(0, 1), out=heat[Heat.BODY])


def window(plane: Floats, points: Floats, reach: float) -> tuple[Floats, Floats, Floats]:
    """The part of the plane around these pixels, and its cells' x and y in cells."""
    low = np.maximum(points.min(axis=0) / STRIDE - reach, 0).astype(int)
    high = np.maximum(points.max(axis=0) / STRIDE + reach + 1, 0).astype(int)
    part = plane[low[1] : high[1], low[0] : high[0]]
    ys, xs = (
        np.arange(size, dtype=np.float32) + np.float32(start + 0.5)
        for size, start in zip(part.shape, low[::-1], strict=True)
    )
    return part, xs[None], ys[:, None]


def draw_peak(plane: Floats, at: ArrayLike, sigma: tuple[float, float] = (SIGMA, SIGMA)) -> None:
    centre = np.asarray(at, float)
    part, xs, ys = window(plane, centre[None], 3 * max(sigma))
    x, y = centre / STRIDE
    np.maximum(part, np.exp(-0.5 * ((xs - x) / sigma[0]) ** 2) * np.exp(-0.5 * ((ys - y) / sigma[1]) ** 2), out=part)


def draw_ridge(plane: Floats, start: Floats, end: Floats) -> None:
    part, xs, ys = window(plane, np.array([start, end]), 3 * SIGMA)
    (x, y), (dx, dy) = (start / STRIDE).tolist(), ((end - start) / STRIDE).tolist()
    xs, ys = xs - x, ys - y
    share = ((xs * dx + ys * dy) / (dx * dx + dy * dy + 1e-6)).clip(0, 1)
    squared = np.minimum((xs - share * dx) ** 2 + (ys - share * dy) ** 2, 40)
    np.maximum(part, np.exp(squared * (-0.5 / SIGMA**2)), out=part)


def fill(plane: Floats, outline: Floats) -> None:
    """Each cell gets the share of it that the outline covers."""
    part, xs, ys = window(plane, outline, 1)
    if not part.size:
        return
    fine = 4 if part.size < 4000 else 2
    mask = np.zeros((part.shape[0] * fine, part.shape[1] * fine), np.uint8)
    corners = (outline / STRIDE - (xs[0, 0] - 0.5, ys[0, 0] - 0.5)) * fine - 0.5
    cv2.fillPoly(mask, [np.round(corners * 16).astype(np.int32)], 255, shift=4)
    np.maximum(part, cv2.resize(mask, part.shape[::-1], interpolation=cv2.INTER_AREA) / np.float32(255), out=part)


def core(word: Word) -> Floats:
    margin = min(CORE_MARGIN * word.height, word.width / 2 - 0.15 * word.height)
    return word.corners(-margin, -word.height * (1 - CORE_HEIGHT) / 2)


def text_spots(words: tuple[Word, ...], rng: Generator) -> Floats:
    rows = [np.empty((0, 8))]
    for word in words:
        first, second, _, fourth = core(word)
        spots = first + rng.random((SPOTS_A_WORD, 2)) @ np.array([second - first, fourth - first])
        spots = (spots // TEXT_STRIDE + 0.5) * TEXT_STRIDE
        way = np.arcsinh(((word.anchor or (np.nan, np.nan)) - spots) / TEXT_UNIT)
        same = [word.role, math.log(word.height / TEXT_UNIT), math.cos(word.angle), math.sin(word.angle)]
        rows.append(np.column_stack([spots, np.tile(same, (SPOTS_A_WORD, 1)), way]))
    return np.vstack(rows)


def series_spots(drawing: Drawing, rng: Generator) -> Floats:
    places: dict[int, list[Floats]] = {}
    rows = [np.empty((0, 3))]
    for shape in drawing.shapes:
        points = shape.points
        if shape.group == NO_GROUP:
            continue
        if shape.kind == "key":
            spots: Floats = points + rng.uniform(-1, 1, (SPOTS_A_KEY, 2))
            rows.append(np.column_stack([spots, np.full(SPOTS_A_KEY, shape.group)]))
            continue
        share = rng.random((SPOTS_A_GROUP, 1))
        if shape.kind == "stroke":
            index = rng.integers(len(points) - 1, size=SPOTS_A_GROUP)
            spots = points[index] + share * (points[index + 1] - points[index])
        elif shape.kind == "markers":
            spots = np.tile(points, (2, 1))[: 2 * SPOTS_A_GROUP]
        elif shape.kind == "band":
            index = rng.integers(len(points) // 2, size=SPOTS_A_GROUP)
            spots = points[index] + (0.2 + 0.6 * share) * (points[-1 - index] - points[index])
        elif shape.kind == "bar":
            spots = points[0] + rng.uniform(0.2, 0.8, (SPOTS_A_GROUP, 2)) @ np.array(
                [points[1] - points[0], points[3] - points[0]]
            )
        else:
            arc = (len(points) - 1) // 2
            index = rng.integers(1, arc - 1, size=SPOTS_A_GROUP)
            spots = points[1 + index] + (0.1 + 0.6 * share) * (points[-1 - index] - points[1 + index])
        places.setdefault(shape.group, []).append(spots)
    for group, parts in places.items():
        spots = rng.permutation(np.vstack(parts))[:SPOTS_A_GROUP]
        rows.append(np.column_stack([spots, np.full(len(spots), group)]))
    return np.vstack(rows)
