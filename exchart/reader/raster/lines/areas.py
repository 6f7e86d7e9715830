"""Stacked areas. Each band's value is its own size."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from exchart.core.chart import Mark, Series
from exchart.core.record import Floats, Pixels, point
from exchart.core.words import Role, Word
from exchart.formats.warp import FAINTEST_INK
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.labels import labels_of
from exchart.reader.interpret.wanted import Wanted
from exchart.reader.raster.appearance import COLOUR_UNIT, key_looks, series_of, unlikeness
from exchart.reader.raster.legend import Key, legend_of
from exchart.reader.raster.lines.bands import RIM, borders_of, on_edges, stacking
from exchart.reader.raster.lines.lines import grid_of, trace_lines
from exchart.reader.raster.lines.paths import UNCLEAR_HERE, stray_ink
from exchart.reader.raster.lines.polylines import needed
from exchart.reader.raster.lines.x_grid import Course, course_of
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample, widened
from exchart.reader.raster.tracing import Tracing

# Without a legend, a band has this share of the filled area.
SMALLEST_BAND = 0.01
# The share of the stack that may look unlike the band that it was given to.
MISFIT = 0.12
# Pixels by which a border may waver.
WAVER = 2.5
# Levels of 255 within which a fill has its key's colour, and the cells from a border to the fills beside it.
SAME_FILL, BESIDE_BORDER = 14, 3
# The share of the borders on which the colours must agree.
MOSTLY = 0.8
# In heights of its name, the places at which a key's colour is taken.
AROUND_KEY = np.mgrid[-1:2, -1:2].reshape(2, -1).T * 0.15


def trace_areas(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Tracing:
    """A lone filled line is a line."""
    keys, body = legend_of(layout, words), stack_of(layout)
    colours = np.asarray(
        cv2.resize(cv2.blur(layout.picture, (3, 3)), body.shape[::-1], interpolation=cv2.INTER_AREA), np.uint8
    )
    looks = np.dstack([layout.appearance, colours / np.float32(COLOUR_UNIT)])
    inner = (body > 0.5) & (layout.heat[[Heat.LINE, Heat.TEXT]].max(axis=0) < 0.2)
    names, some = [""], looks[inner][:: 1 + int(inner.sum()) // 600]
    if len(some):
        samples = key_looks(layout, keys, flat=True) if keys else some[:0]
        names, centres = series_of(keys, samples, some, len(wanted.series), least=round(SMALLEST_BAND * len(some)))
    if len(names) < 2:
        return trace_lines(replace(layout, kind="line"), words, wanted)
    unlike = unlikeness(looks.reshape(-1, looks.shape[2]), centres).reshape(*body.shape, -1)
    order = stacking(unlike.argmin(axis=2), inner, len(centres))
    rows, misfit = borders_of(unlike[..., order], body, layout.heat[Heat.LINE])
    low, high = ends_of(layout, keys, colours)
    xs = np.linspace(low, high, 2 + int(high - low))
    borders = on_edges(layout, xs, rows)
    if (abs(borders[0] - (foot := np.median(borders[0]))) < WAVER).mean() > 0.9:
        borders[0] = foot
    corners = np.concatenate([corners_of(xs, border) for border in borders[1:]])
    grid = grid_of(layout, words, Course(low, high, corners, np.ones(len(corners))), wanted)
    slots, places = grid.slots, grid.knots
    straight = 1 < len(places) < len(xs) / 4 and is_straight(xs, borders, places)
    if grid.is_scale and not (len(places) and (wanted.template or straight)):
        slots, places = None, xs[np.any([needed(np.column_stack([xs, ys])) for ys in borders], axis=0)]
    ys = np.array([on_knots(xs, one, places) if straight else np.interp(places, xs, one) for one in borders])
    ys = np.minimum.accumulate(ys, axis=0)
    names = [names[band] for band in order] if keys else names_within(words, places, ys)
    ridge = widened(layout.heat[Heat.LINE], 3)
    unclear = (sample(ridge, np.dstack(np.broadcast_arrays(places, ys))) < 0.15) & (ys < ys[0] - 2 * WAVER)
    series = []
    for level, name in enumerate(names):
        marks = (
            Mark(
                at=point((x, ys[level + 1, i])),
                base=point((x, ys[level, i])),
                doubt=UNCLEAR_HERE if unclear[level + 1, i] else "",
            )
            for i, x in enumerate(places)
        )
        series.append(Series(name=name, marks=tuple(marks)))
    series += [Series(name=key.name) for key in keys if key.name not in names]
    doubts = ("part of the stack is unlike any band that was read",) * bool(misfit > MISFIT)
    doubts += stray_ink(layout, [np.column_stack([xs, border]) for border in borders])
    return Tracing("area", tuple(series), slots).doubted("unexplained ink", *doubts)


def as_stack_or_lines(layout: Layout, words: Sequence[Word]) -> Layout:
    """Where the lines are the borders of fills, the legend tells a stack more surely than the network does."""
    if (body := keyed_bands(layout, legend_of(layout, words))) is not None:
        heat = layout.heat.copy()
        heat[Heat.BODY] = np.maximum(heat[Heat.BODY], body) * body.any()
        layout = replace(layout, heat=heat)
    elif layout.kind == "area" or not is_stacked(layout):
        return layout
    stacked = body is None or body.any()
    return replace(layout, kind="area" if stacked else "line", kind_confidence=layout.chance_of("line", "area"))


def keyed_bands(layout: Layout, keys: list[Key]) -> Floats | None:
    """The cells of a stack, whose bands have the colours of their keys. None where the colours say nothing.

    There are none where translucent areas overlap: under all but the topmost line, their hues are mixed.
    """
    ridge = layout.heat[Heat.LINE] * (layout.heat[Heat.PLOT] > 0.3)
    rows, columns = np.nonzero(ridge > 0.6)
    lower = rows > (ridge > 0.6).argmax(axis=0)[columns] + BESIDE_BORDER
    if len(keys) < 2 or not lower.any():
        return None
    cells = cv2.medianBlur(cv2.resize(layout.picture, ridge.shape[::-1], interpolation=cv2.INTER_AREA), 3)
    inks = cells - np.float32(layout.paper)
    over, under = (inks[(rows + way * BESIDE_BORDER).clip(0, len(ridge) - 1), columns] for way in (-1, 1))
    if (abs(over - under).max(axis=1) > SAME_FILL).mean() < 0.6:
        return None
    patches = np.median(layout.colours([key.at + AROUND_KEY * key.size for key in keys]), axis=1) - layout.paper
    keyed = abs(under[:, None] - patches).max(axis=2).min(axis=1) < SAME_FILL
    if keyed.mean() > MOSTLY:
        filled = np.min([abs(inks - patch).max(axis=2) for patch in patches], axis=0) < SAME_FILL
        filled &= (abs(inks).max(axis=2) > SAME_FILL) & (np.cumsum(ridge > 0.2, axis=0) > 0)
        return np.asarray(cv2.morphologyEx(filled.astype(np.float32), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)))
    # A gradient keeps the hue of its key.
    hues = patches / (np.linalg.norm(patches, axis=1, keepdims=True) + 1)
    mixed = np.linalg.norm(np.cross(under[lower, None], hues), axis=2).min(axis=1) > SAME_FILL
    return np.zeros_like(ridge) if keyed[~lower].mean() > 0.5 and mixed.mean() > MOSTLY else None


def is_stacked(layout: Layout) -> bool:
    """Whether bands lie under most of the lines. Bars under a line would leave gaps, and have ends."""
    body, line, edge = layout.heat[[Heat.BODY, Heat.LINE, Heat.EDGE]] > 0.55
    columns = line.any(axis=0)
    return bool((body.sum(axis=0) > 5)[columns].sum() > 0.6 * columns.sum() > 1.2 * edge.any(axis=0).sum())


def stack_of(layout: Layout) -> Floats:
    """How surely each cell lies in a band. A white or stippled one is known by the borders over and under it."""
    body, line = layout.heat[[Heat.BODY, Heat.LINE]] * (layout.heat[Heat.PLOT] > 0.3)
    inked = np.maximum(body, line) > 0.5
    between = (np.cumsum(inked, axis=0) > 0) & (np.cumsum(inked[::-1], axis=0)[::-1] > 0)
    return np.asarray(np.maximum(body, between * (1 - 2 * line).clip(0)))


def ends_of(layout: Layout, keys: list[Key], colours: Pixels) -> tuple[float, float]:
    """The x pixels between which there are bands under lines. Either alone may stray beyond the stack."""
    course, (body, line) = course_of(layout, keys), layout.heat[[Heat.BODY, Heat.LINE]] > 0.4
    inked = abs(colours - layout.paper).max(axis=2) > 2 * FAINTEST_INK
    columns = np.flatnonzero((body.sum(axis=0) > 2) & line.any(axis=0) & (body & inked).any(axis=0))
    if len(columns) < 2:
        return course.low, course.high
    low, high = (columns[[0, -1]] + 0.5) * STRIDE
    return course.low if abs(course.low - low) < RIM else low, course.high if abs(course.high - high) < RIM else high


def corners_of(xs: Floats, border: Floats) -> Floats:
    outline = np.column_stack([xs, border]).astype(np.float32)
    return np.asarray(cv2.approxPolyDP(outline, WAVER, closed=False)[:, 0, 0], float)


def on_knots(xs: Floats, border: Floats, knots: Floats) -> Floats:
    """The heights of the straight legs that fit a border best. Its own corners are rounded."""
    legs = np.column_stack([np.interp(xs, knots, own) for own in np.eye(len(knots))])
    start = np.interp(knots, xs, border)
    return np.asarray(start + np.linalg.lstsq(legs, border - legs @ start)[0])


def is_straight(xs: Floats, borders: Floats, knots: Floats) -> bool:
    misses = [abs(ys - np.interp(xs, knots, np.interp(knots, xs, ys))) for ys in borders]
    return bool(np.percentile(misses, 95) < WAVER)


def names_within(words: Sequence[Word], xs: Floats, borders: Floats) -> list[str]:
    """For each band from the bottom, the label that stands in it or beside its end."""
    labels, middles = labels_of(words, Role.SERIES, Role.LEGEND), (borders[:-1] + borders[1:]) / 2
    apart = [[abs(np.interp(label.centre[0], xs, middle) - label.centre[1]) for middle in middles] for label in labels]
    names = {level: labels[label].text for label, level in pair_up(np.reshape(apart, (-1, len(middles)))).items()}
    return [names.get(level, "") for level in range(len(middles))]
