"""Groups that are drawn as dots, with or without a line that sums them up."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.core.chart import Mark, Series
from exchart.core.record import Floats, point
from exchart.core.words import Word
from exchart.reader.raster.groups.boxes import Outlined
from exchart.reader.raster.groups.columns import Columns
from exchart.reader.raster.groups.dots import Dots
from exchart.reader.raster.groups.found import (
    CROWDED,
    JITTER,
    Categories,
    Groups,
    as_kind,
)
from exchart.reader.raster.groups.mean_lines import MeanLine, mean_lines_in, summing_shapes
from exchart.reader.raster.markers.series import series_among
from exchart.reader.raster.shapes import measured
from exchart.reader.raster.tracing import Tracing


def as_dot_plot(
    columns: Columns, words: Sequence[Word], categories: Categories, outlined: list[Outlined]
) -> Groups | None:
    layout, dots, along, count = columns.layout, columns.dots, columns.along, len(categories.places)
    crossbars = [one for one in outlined if one.median is not None]
    crossbars = crossbars if len(crossbars) >= count else []
    means = mean_lines_in(columns, categories.pitch)
    lined = [one for one in means if one.is_drawn and one.rung.least > 0.8 * dots.size]
    if layout.kind == "line":
        # The level leg of a line runs from one label to the next, and ends at markers.
        lined = [one for one in lined if abs(categories.places - one.place).min() < 0.1 * categories.pitch]
        lined = [
            one for one in lined if one.rung.most - one.rung.least < dots.size / 2 and one.rung.least > 1.5 * dots.size
        ]
        lined = [one for one in lined if len(columns.dots_near(one.place, one.rung.least)) > 3]
    # The markers of several series have a cap near each, and so more rungs than dots.
    rungs = sum(len(columns.rungs_at(one.place)) for one in lined)
    summed_up = bool(crossbars) or (len(lined) >= 0.6 * count and rungs < min(len(dots), 4.5 * len(lined)))
    if not summed_up and (layout.kind != "scatter" or _are_plain_points(dots, categories)):
        return None
    layout = replace(as_kind(layout, "scatter"), horizontal=False) if summed_up else replace(layout, horizontal=False)
    names, unlike = series_among(layout, words, dots.glyphs)
    owners = _by_their_lines(dots, along, unlike, lined) if summed_up else unlike.argmin(axis=1)
    if not (summed_up or categories.scaled or len(dots) > 1.3 * count * len(names) or len(names) == count):
        return None
    marks = [Mark(at=point(at), doubt=CROWDED * bool(own)) for at, own in zip(dots.centres, dots.crowded, strict=True)]
    series = tuple(
        Series(name=name, marks=tuple(marks[index] for index in np.flatnonzero(owners == number)))
        for number, name in enumerate(names)
        if name or number in owners
    )
    tracing = Tracing("scatter", series, marker=dots.size, words=tuple(words))
    return Groups(layout, tracing, measured(layout, list(summing_shapes(columns, means, crossbars))))


def _are_plain_points(dots: Dots, categories: Categories) -> bool:
    """Over a scale, only jitter shows that they are groups."""
    off = abs(dots.centres[:, categories.along, None] - categories.places).min(axis=1)
    return categories.scaled and not (np.median(off) > 1 and np.percentile(off, 97) < JITTER * categories.pitch)


def _by_their_lines(dots: Dots, along: int, unlike: Floats, means: list[MeanLine]) -> np.ndarray:
    """Each dot's series, which is that of most dots round its mean line."""
    owners = unlike.argmin(axis=1)
    apart = abs(dots.centres[:, along, None] - [one.place for one in means])
    for index, mean in enumerate(means):
        own = (apart.argmin(axis=1) == index) & (apart[:, index] < 1.5 * mean.rung.least + dots.size)
        owners[own] = np.bincount(owners[own], minlength=1).argmax()
    return np.asarray(owners)
