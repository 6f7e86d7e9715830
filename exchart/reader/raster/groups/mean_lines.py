"""The lines that sum up groups of dots, and their error bars."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from exchart.core.styles import Style
from exchart.reader.raster.error_bars.arms import arms_of, lengths_of
from exchart.reader.raster.error_bars.whiskers import WAYS
from exchart.reader.raster.groups.boxes import Outlined
from exchart.reader.raster.groups.columns import BESIDE, Columns, Rung
from exchart.reader.raster.shapes import OFFERED, line
from exchart.reader.scene import Shape

# A mean line is at least so many times as long as its caps, unless it lies between them.
LONGER = 1.2


@dataclass(frozen=True)
class MeanLine:
    place: float
    rung: Rung
    # False for the caps of an error bar whose mean is a marker, or is not drawn.
    is_drawn: bool = True


def mean_lines_in(columns: Columns, pitch: float) -> list[MeanLine]:
    """In the order of their places. `pitch` is the step from one category to the next."""
    found = [one for place in columns.middles[:200] if (one := _mean_line(columns, place, pitch))]
    usual = float(np.percentile([one.rung.line.length for one in found] or [0], 75)) / 2
    kept: list[MeanLine] = []
    for one in found:
        if one.rung.most > 0.7 * usual and all(abs(one.place - other.place) > 1.4 * usual for other in kept):
            kept.append(one)
    return sorted(kept, key=lambda one: one.place)


def _mean_line(columns: Columns, place: float, pitch: float) -> MeanLine | None:
    """A bracket lies beyond the dots, where no average of theirs can be."""
    size = columns.dots.size
    rungs = [one for one in columns.rungs_at(place) if 0.6 * size < one.least < 0.55 * pitch]
    rungs = [one for one in rungs if one.line.length > 0.6 * one.least]

    def is_among(rung: Rung) -> bool:
        levels = columns.dots_near(place, max(rung.least + size, 0.2 * pitch))
        return bool(len(levels) and levels.min() - size < rung.level < levels.max() + size)

    if not (among := list(filter(is_among, rungs))):
        return None
    longest = max(among, key=lambda one: one.least)
    joined = [
        one
        for one in rungs
        if one is longest
        or (LONGER * one.most > longest.least and columns.span(place, one.level, longest.level, one.line)[1] < 0.2)
    ]
    alike = [one for one in joined if LONGER * one.least > longest.least]
    return MeanLine(place, alike[len(alike) // 2], is_drawn=len(alike) != 2)


def summing_shapes(columns: Columns, means: list[MeanLine], crossbars: list[Outlined]) -> Iterator[Shape]:
    """Each mean line and its stem. Without any, the stems among the dots, on which a marker may show the mean."""
    way = -1 if columns.along else 1

    def stroke(first: tuple[float, float], last: tuple[float, float], like: Rung | None = None) -> Shape:
        pen = Style(stroke=like.line.colour, width=like.line.width) if like else Style(stroke=(0, 0, 0, 255), width=1)
        return line(np.array([first, last])[:, ::way], pen, OFFERED)

    for box in crossbars:
        place, half, level = box.body.place, box.body.width / 2, box.median or box.body.middle
        yield stroke((place - half, level), (place + half, level))
        yield stroke((place, box.body.low), (place, box.body.high))
    if crossbars:
        return
    places, levels, halves = np.reshape([(one.place, one.rung.level, one.rung.least) for one in means], (-1, 3)).T
    lengths, _ = lengths_of(arms_of(columns, places, np.column_stack([levels, levels]), halves + BESIDE))
    for mean, ends in zip(means, levels[:, None] + WAYS * np.nan_to_num(lengths), strict=True):
        place, level, half = mean.place, mean.rung.level, mean.rung.least
        if mean.is_drawn:
            yield stroke((place - half, level), (place + half, level), mean.rung)
        if ends[1] > ends[0]:
            yield stroke((place, ends[0]), (place, ends[1]), mean.rung)
    for stem in () if means else columns.stems:
        if stem.length > columns.dots.size and len(columns.dots_near(stem.level, columns.dots.size)):
            yield stroke((stem.level, stem.seen[0]), (stem.level, stem.seen[1]))
