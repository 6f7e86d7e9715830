"""Box plots: upright or horizontal, alone or in groups."""

from collections.abc import Sequence
from dataclasses import astuple, replace

import numpy as np

from exchart.core.chart import Box, Mark, Series
from exchart.core.record import Floats
from exchart.core.words import Word
from exchart.reader.interpret.axes.categories import given_slots
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.kinds.dots.over_solids import CROWDED_OUTLIERS
from exchart.reader.interpret.labels import quoted
from exchart.reader.interpret.wanted import Wanted
from exchart.reader.raster.axes.axis_ticks import straight_ticks
from exchart.reader.raster.axes.tiers import lower_tier, with_tier, without_tier
from exchart.reader.raster.bars.bodies import Bar, find_pieces, pixel, profile_of
from exchart.reader.raster.bars.categories import categories_of
from exchart.reader.raster.bars.ends import across_bars
from exchart.reader.raster.bars.fills import THICKEST_CUT, fills_of
from exchart.reader.raster.bars.grouping import sort_into_series
from exchart.reader.raster.bars.widths import well_formed
from exchart.reader.raster.edges import edges_in
from exchart.reader.raster.error_bars.whiskers import sharp_ends, whiskers_from
from exchart.reader.raster.groups.dots import dots_of
from exchart.reader.raster.legend import Key, legend_of
from exchart.reader.raster.markers.outliers import outliers_among
from exchart.reader.raster.network.channels import INSET, STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import crests
from exchart.reader.raster.tracing import Tracing

# The heights of a ridge that may be a median, and of one that clearly is.
POSSIBLE, CLEAR = 0.08, 0.3
# Pixels that a box's outline may reach into it, and the RGB levels by which a clear stroke differs from its fill.
OUTLINE, STROKE = 3, 60


def trace_boxes(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Tracing:
    if not (boxes := boxes_in(layout, legend_of(layout, words))):
        raise UnreadableError("no boxes were found")
    swatches = [longer_half(layout, box) for box in boxes]
    return in_series(layout, words, wanted, boxes, swatches, marks_of(layout, words, boxes))


def boxes_in(layout: Layout, keys: list[Key]) -> list[Bar]:
    return joined(halves_of(layout, keys))


def in_series(
    layout: Layout, words: Sequence[Word], wanted: Wanted, boxes: list[Bar], swatches: list[Bar], marks: list[Mark]
) -> Tracing:
    """Boxes, or bars, by their categories and by the fills that show in their `swatches`."""
    along, keys, tiers = int(layout.horizontal), legend_of(layout, words), lower_tier(layout, words)
    words, kind = without_tier(words, tiers), layout.kind or "box"
    axis_ticks = straight_ticks(layout, words, along, wrapped=True)
    fills = fills_of(layout, swatches, keys, crossed=kind == "box")
    slots = given_slots(axis_ticks, layout.frame) or with_tier(
        categories_of(layout, words, boxes, fills, wanted), tiers
    )
    grouping = sort_into_series(boxes, fills, slots, keys, wanted, foot=0)
    series = tuple(
        Series(name=name, marks=tuple(marks[i] for i in own))
        for name, own in zip(grouping.names, grouping.members, strict=True)
    )
    counts = np.bincount(slots.nearest(np.array([box.place for box in boxes])), minlength=len(slots.names))
    lacking = [name for name, count in zip(slots.names, counts, strict=True) if count < counts.max()]
    doubts = (*grouping.doubts, f"a {kind} may be missing at {quoted(lacking)}" * bool(lacking))
    return Tracing(kind, series, slots, horizontal=bool(along)).doubted("series", *doubts)


def halves_of(layout: Layout, keys: list[Key]) -> list[Bar]:
    """A half may have no clear end, but then has the very sides of one that has."""
    pieces = find_pieces(layout, keys)
    clear = well_formed(layout, pieces)
    return clear + [
        piece
        for piece in pieces
        if any(abs(piece.place - one.place) + abs(piece.width - one.width) < 3 for one in clear)
    ]


def joined(pieces: list[Bar]) -> list[Bar]:
    """A median parts its box, and the halves may differ in colour."""
    boxes: list[Bar] = []
    for piece in sorted(pieces, key=lambda piece: piece.low):
        for index, box in enumerate(boxes):
            in_line = abs(box.place - piece.place) < min(box.width, piece.width) / 2
            if in_line and piece.low - box.high < THICKEST_CUT / 2:
                longer = max(box, piece, key=lambda one: one.length)
                boxes[index] = replace(longer, low=box.low, high=max(box.high, piece.high))
                break
        else:
            boxes.append(piece)
    return boxes


def median_of(layout: Layout, box: Bar) -> tuple[float, float]:
    """Its level, and how clear it is: as a stroke across the fill, and as a ridge, which may lie on a quartile."""
    levels = np.arange(box.low - STRIDE, box.high + STRIDE)
    ridge = profile_of(layout, Heat.MEDIAN, box)
    merits = np.interp(levels / STRIDE - 0.5, np.arange(len(ridge)), ridge)
    if (inner := abs(levels - box.middle) < box.length / 2 - OUTLINE).sum() > OUTLINE:
        grid = np.dstack(np.meshgrid(box.place + (box.width / 2 - INSET) * np.linspace(-0.9, 0.9, 24), levels[inner]))
        colours = layout.colours(grid[..., :: -1 if layout.horizontal else 1]).mean(axis=1)
        merits[inner] += 0.4 * np.tanh(abs(colours - np.median(colours, axis=0)).max(axis=1) / STROKE)
    indices, heights = crests(merits, POSSIBLE)
    return (float(levels[0] + indices[heights.argmax()]), float(heights.max())) if len(heights) else (box.middle, 0)


def longer_half(layout: Layout, box: Bar) -> Bar:
    """Where its fill shows."""
    median, _ = median_of(layout, box)
    return replace(box, high=median) if median > box.middle else replace(box, low=median)


def statistics_of(layout: Layout, boxes: list[Bar]) -> Floats:
    """Boxes x five levels, from least pixel to greatest. A whisker that was not found is nan."""
    places, widths, lows, highs = np.array([astuple(box) for box in boxes]).T
    medians, level = np.array([median_of(layout, box)[0] for box in boxes]), 1 - int(layout.horizontal)
    lines = np.column_stack([np.tile(places, 3), np.concatenate([lows, highs, medians])])
    # Medians are often heavier than the outline, so they are measured apart.
    sides = across_bars(layout, np.tile(places, 2), np.tile(widths, 2), np.append(lows, highs), lines)
    lows, highs = edges_in(sides).levels.reshape(2, -1)
    medians = edges_in(across_bars(layout, places, widths, medians, lines)).levels.clip(lows, highs)
    origins = np.dstack([np.column_stack([places, places]), np.column_stack([lows, highs])][:: 1 if level else -1])
    firsts, lasts = sharp_ends(layout, origins, whiskers_from(layout, origins, level, crowded=False).ends, level).T
    return np.column_stack([firsts, lows, medians, highs, lasts])


def short_of_outliers(statistics: Floats, boxes: list[Bar], places: Floats, levels: Floats, radii: Floats) -> Floats:
    """Where no samples are strewn over the boxes, a marker on a whisker is an outlier that touches its end."""
    columns = np.array([abs(places - box.place) < box.width / 2 for box in boxes])
    before, after = (columns & (way * (levels - statistics[:, [2 + way]]) > 2 * radii) for way in (-1, 1))
    if (columns & ~before & ~after).sum() > len(boxes):
        return statistics
    firsts = np.maximum(statistics[:, 0], np.where(before, levels + radii, -np.inf).max(axis=1, initial=-np.inf))
    lasts = np.minimum(statistics[:, 4], np.where(after, levels - radii, np.inf).min(axis=1, initial=np.inf))
    return np.column_stack([firsts, statistics[:, 1:4], lasts])


def marks_of(layout: Layout, words: Sequence[Word], boxes: list[Bar]) -> list[Mark]:
    """Each box's statistics in the order of their pixels, with the markers over it as its samples."""
    places, levels, radii, unsure = outliers_among(layout, dots_of(layout, words))
    statistics, marks = short_of_outliers(statistics_of(layout, boxes), boxes, places, levels, radii), []
    whiskered = np.isfinite(statistics[:, [0, -1]]).mean() > 0.5
    for box, own in zip(boxes, statistics, strict=True):
        over = abs(places - box.place) < box.width / 2
        low, q1, median, q3, high = (pixel(layout, box.place, level) for level in own)
        whiskers = {name: end for name, end in (("low", low), ("high", high)) if np.isfinite(end).all()}
        doubt = "one of the box's whiskers was not found" if whiskered and len(whiskers) < 2 else ""
        doubt = doubt or CROWDED_OUTLIERS * bool((unsure & over & ((levels < own[0]) | (levels > own[-1]))).any())
        first, last = (pixel(layout, box.place + way * box.width / 2, own[2]) for way in (-1, 1))
        marks.append(
            Mark(
                at=median,
                box=Box(q1=q1, q3=q3).but(**whiskers),
                edges=(first, last),
                samples=tuple(pixel(layout, *dot) for dot in zip(places[over], levels[over], strict=True)),
                radius=float(np.median(radii)) if len(radii) else None,
                doubt="the median is not clear" if median_of(layout, box)[1] < CLEAR else doubt,
            )
        )
    return marks
