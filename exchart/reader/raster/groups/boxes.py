"""Outlined boxes, found by their lines. Dots and violins keep the network from seeing them."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from exchart.core.chart import Box, Mark
from exchart.reader.raster.bars.bodies import Bar, pixel
from exchart.reader.raster.bars.box_plots import CLEAR, median_of
from exchart.reader.raster.error_bars.arms import Arm, arms_of
from exchart.reader.raster.groups.columns import BESIDE, Columns, Rung

# Pixels: half of the narrowest box.
NARROWEST = 2.5
# The share of a side that may be bare, and the share that must show between the dots.
BARE, SHOWN = 0.12, 0.15
# No column with more rungs is looked into: it is hatched.
MOST_RUNGS = 14


@dataclass(frozen=True)
class Outlined:
    body: Bar
    # None where no line crosses it.
    median: float | None
    whiskers: tuple[Arm, Arm] = (Arm(), Arm())

    @property
    def is_whiskered(self) -> bool:
        return all(arm.least for arm in self.whiskers)


def outlined_in(columns: Columns) -> list[Outlined]:
    """The rectangles of the usual width, each with the arms that leave its two ends."""
    found: list[Outlined] = []
    for place in columns.middles[:200]:
        if (one := _rectangle(columns, place)) and not any(overlap(one.body, other.body) for other in found):
            found.append(one)
    widths = np.array([one.body.width for one in found])
    alike = abs(widths[:, None] - widths) < 2 * BESIDE + 0.15 * widths
    if not (
        found := [found[index] for index in np.flatnonzero(alike[(alike @ widths**0.5).argmax()])] if found else []
    ):
        return []
    places, widths, *ends = np.array([(one.body.place, one.body.width, one.body.low, one.body.high) for one in found]).T
    arms = arms_of(columns, places, np.transpose(ends), widths / 2 + BESIDE, dashed=True)
    if not any(arm.capped for pair in arms for arm in pair):
        # Dashes end at caps. What lies beyond a gap is then an outlier, or a violin's tip.
        arms = arms_of(columns, places, np.transpose(ends), 0 * widths)
    return [replace(one, whiskers=own) for one, own in zip(found, arms, strict=True)]


def overlap(one: Bar, other: Bar) -> bool:
    return abs(one.place - other.place) < (one.width + other.width) / 2 - 2 * BESIDE


def _rectangle(columns: Columns, place: float) -> Outlined | None:
    rungs = [rung for rung in columns.rungs_at(place) if rung.most > NARROWEST]
    pairs = sorted(combinations(rungs[:MOST_RUNGS], 2), key=lambda pair: pair[0].level - pair[1].level)
    for first, last in pairs:
        least, pen = max(first.least, last.least), min(first.line, last.line, key=lambda line: line.width)
        if least > NARROWEST and first.may_reach(least) and last.may_reach(least):
            sides = {abs(line.level - place) for line in columns.stems if line.reach[0] < last.level}
            most = min(first.most, last.most) + BESIDE
            for half in sorted(one for one in sides if least - BESIDE < one < most)[:4]:
                if has_sides(columns, place, half, first, last.level):
                    body = _to_its_corners(columns, Bar(place, 2 * half, first.level, last.level))
                    thick = max(first.line, last.line, key=lambda line: line.width)
                    return Outlined(body, _median(rungs, body, thick.level if thick.width > 1.4 * pen.width else None))
    return None


def has_sides(columns: Columns, place: float, half: float, rung: Rung, level: float) -> bool:
    shown, bare = np.transpose([columns.span(place + way * half, rung.level, level, rung.line) for way in (-1, 1)])
    return bool(bare.max() < BARE and shown.mean() > SHOWN)


def _to_its_corners(columns: Columns, body: Bar) -> Bar:
    """Dots may hide one of its ends. Both its sides then run on to there."""
    sides = [
        [
            line
            for line in columns.stems_at(body.place + way * body.width / 2)
            if line.reach[0] < body.middle < line.reach[1]
        ]
        for way in (-1, 1)
    ]
    if not all(sides):
        return body
    (left, *_), (right, *_) = sides
    low, high = (np.add(left.seen, right.seen) / 2).tolist()
    alike = abs(np.subtract(left.seen, right.seen)) < 2 * BESIDE
    return replace(
        body,
        low=low if alike[0] and low < body.low - 2 * BESIDE else body.low,
        high=high if alike[1] and high > body.high + 2 * BESIDE else body.high,
    )


def _median(rungs: list[Rung], box: Bar, thick_end: float | None) -> float | None:
    """The longest line across the box. Where there is none, it may lie on a quartile and thicken that."""
    inner = [one for one in rungs if box.low < one.level < box.high and one.most > 0.4 * box.width]
    return max(inner, key=lambda one: one.line.length * one.line.width).level if inner else thick_end


def are_boxes(found: list[Outlined]) -> bool:
    whiskered = sum(one.is_whiskered for one in found)
    return 2 * whiskered > len(found) and (
        2 * sum(one.median is not None for one in found) >= len(found) or whiskered > 2
    )


def box_mark(columns: Columns, box: Outlined, whiskered: bool) -> Mark:
    layout, body = columns.layout, box.body
    median, clearness = median_of(layout, body) if box.median is None else (box.median, CLEAR)
    median, samples = float(np.clip(median, body.low, body.high)), columns.dots_near(body.place, body.width)
    ends, doubt = [], "the median is not clear" * bool(clearness < CLEAR)
    for arm, side, way in zip(box.whiskers, (body.low, body.high), (-1, 1), strict=True):
        # A whisker ends at a sample, which may hide that end.
        lengths = way * (samples - side)
        own = lengths[(lengths > arm.least - BESIDE) & (lengths < max(arm.most, columns.dots.size))]
        length = arm.length if arm.is_clear else float(own.max(initial=arm.least)) * whiskered
        ends.append(pixel(layout, body.place, side + way * length) if length or whiskered else None)
        doubt = doubt or "one of the box's whiskers was not found" * bool(whiskered and not length)
        doubt = doubt or "a whisker's end is hidden" * bool(length and not (arm.is_clear or len(own)))
    q1, q3 = (pixel(layout, body.place, level) for level in (body.low, body.high))
    first, last = (pixel(layout, body.place + way * body.width / 2, median) for way in (-1, 1))
    at = pixel(layout, body.place, median)
    return Mark(at=at, box=Box(low=ends[0], q1=q1, q3=q3, high=ends[1]), edges=(first, last), doubt=doubt)
