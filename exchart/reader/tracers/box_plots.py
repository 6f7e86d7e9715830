"""Box plots: upright or horizontal, alone or in groups."""

from collections.abc import Sequence
from dataclasses import astuple, replace

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Box, Chart, Mark, Series
from exchart.core.record import Floats
from exchart.core.words import Word
from exchart.reader.calibrate import calibrate
from exchart.reader.categories import given_slots
from exchart.reader.channels import STRIDE, Heat
from exchart.reader.layout import Layout, UnreadableError
from exchart.reader.legend import Key, away_from, legend_of
from exchart.reader.maps import crests, peaks, sample
from exchart.reader.rulings import straight_ruling
from exchart.reader.tiers import lower_tier, with_tier
from exchart.reader.tracers.bar_ends import across_bars
from exchart.reader.tracers.bodies import Bar, find_pieces, of_full_width, pixel, profile_of
from exchart.reader.tracers.fills import THICKEST_CUT, fills_of
from exchart.reader.tracers.frames import PRECISION
from exchart.reader.tracers.grouping import slots_of, sort_into_series
from exchart.reader.tracers.outlines import edges_in
from exchart.reader.tracers.whiskers import sharp_ends, whiskers_from
from exchart.reader.wanted import Wanted

# The heights of a ridge that may be a median, of one that clearly is, and of an outlier's peak.
POSSIBLE, CLEAR, OUTLIER = 0.08, 0.3, 0.25


def trace_boxes(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Chart:
    along, keys, tiers = int(layout.horizontal), legend_of(layout, words), lower_tier(layout, words)
    boxes = of_full_width(joined(find_pieces(layout, keys)))
    if not boxes:
        raise UnreadableError("no boxes were found")
    calibration = calibrate(straight_ruling(layout, words, 1 - along, wrapped=False))
    if not (axis := calibration.axis):
        raise UnreadableError(calibration.doubts[0])
    upper = [word for word in words if all(word is not tier.word for tier in tiers)]
    ruling, fills = straight_ruling(layout, upper, along, wrapped=True), fills_of(layout, boxes, keys)
    slots = given_slots(ruling, layout.frame) or with_tier(slots_of(ruling, boxes, fills.bars, wanted), tiers)
    grouping = sort_into_series(boxes, fills, slots, keys, wanted, foot=0)
    owners = slots.nearest(np.array([box.place for box in boxes]))
    marks = [
        mark.but(category=owner, uncertainty=PRECISION + calibration.miss)
        for mark, owner in zip(marks_of(layout, axis, boxes, keys), owners, strict=True)
    ]
    series = tuple(
        Series(name=name, marks=tuple(marks[i] for i in sorted(own, key=owners.__getitem__)))
        for name, own in zip(grouping.names, grouping.members, strict=True)
    )
    x, y = (slots.axis(ruling), axis)[:: -1 if along else 1]
    missing = (
        len(slots.names) * len(series) - sum(len(one.marks) for one in series)
        if len(boxes) > len(slots.names)
        else len(slots.names) - len(boxes)
    )
    reasons = calibration.doubts + grouping.doubts + (f"{missing} of the boxes seem to be missing",) * (missing > 0)
    return Chart(kind="box", x=x, y=y, horizontal=bool(along), categories=slots.names, series=series, reasons=reasons)


def joined(pieces: list[Bar]) -> list[Bar]:
    """A median parts its box, and the halves may differ in colour."""
    boxes: list[Bar] = []
    for piece in sorted(pieces, key=lambda piece: piece.low):
        for index, box in enumerate(boxes):
            if (
                abs(box.place - piece.place) < min(box.width, piece.width) / 2
                and piece.low - box.high < THICKEST_CUT / 2
            ):
                boxes[index] = replace(
                    max(box, piece, key=lambda one: one.length), low=box.low, high=max(box.high, piece.high)
                )
                break
        else:
            boxes.append(piece)
    return boxes


def marks_of(layout: Layout, axis: Axis, boxes: list[Bar], keys: list[Key]) -> list[Mark]:
    places, widths, lows, highs = np.array([astuple(box) for box in boxes]).T
    medians, heights = np.array([median_of(layout, box) for box in boxes]).T
    lines = np.column_stack([np.tile(places, 3), np.concatenate([lows, highs, medians])])
    # Medians are often heavier than the outline, so they are measured apart.
    quartiles, medians = (
        edges_in(
            across_bars(layout, np.resize(places, len(levels)), np.resize(widths, len(levels)), levels, lines)
        ).levels
        for levels in (np.append(lows, highs), medians)
    )
    quartiles, level = quartiles.reshape(2, -1).T, 1 - int(layout.horizontal)
    origins = np.array(
        [[pixel(layout, place, one) for one in pair] for place, pair in zip(places, quartiles, strict=True)]
    )
    ends = sharp_ends(layout, origins, whiskers_from(layout, origins, level, mirrored=False).ends, level)
    dots, marks, whiskered = outliers_of(layout, keys), [], np.isfinite(ends).mean() > 0.5
    for box, median, height, inner, outer in zip(boxes, medians, heights, quartiles, ends, strict=True):
        first, last = np.where(np.isnan(outer), inner, outer)
        beyond = dots[
            (abs(dots[:, 1 - level] - box.place) < box.width / 2)
            & (abs(dots[:, level] - (first + last) / 2) > (last - first) / 2 + 1)
        ]
        levels = (outer[0], *inner, outer[1])
        pixels = [None if np.isnan(one) else pixel(layout, box.place, one) for one in levels]
        rising = axis.value_at(pixel(layout, box.place, box.high)) > axis.value_at(pixel(layout, box.place, box.low))
        statistics = dict(zip(("low", "q1", "q3", "high"), pixels if rising else pixels[::-1], strict=True))
        outliers = sorted((pixel(layout, box.place, dot[level]) for dot in beyond), key=axis.value_at)
        doubt = "one of the box's whiskers was not found" if whiskered and None in pixels else ""
        doubt = "the median is not clear" if height < CLEAR else doubt
        at = pixel(layout, box.place, float(np.clip(median, *inner)))
        marks.append(Mark(at=at, box=Box.model_validate(statistics | {"outliers": outliers}), doubt=doubt))
    return marks


def median_of(layout: Layout, box: Bar) -> tuple[float, float]:
    """Its level, and the height of its ridge. It may lie on a quartile."""
    indices, heights = crests(profile_of(layout, Heat.MEDIAN, box), POSSIBLE)
    levels = (indices + 0.5) * STRIDE
    heights = heights * (abs(levels - box.middle) < box.length / 2 + STRIDE)
    return (float(levels[heights.argmax()]), float(heights.max())) if heights.any() else (box.middle, 0)


def outliers_of(layout: Layout, keys: list[Key]) -> Floats:
    """The markers in the plot. Those between a box's whiskers are its samples, which are not read."""
    dots, _ = peaks(layout.heat[Heat.MARKER], OUTLIER)
    inside = ((dots > np.subtract(layout.plot[:2], 4)) & (dots < np.add(layout.plot[2:], 4))).all(axis=1)
    return np.asarray(dots[inside & away_from(keys, dots) & (sample(layout.heat[Heat.TEXT], dots) < 0.5)])
