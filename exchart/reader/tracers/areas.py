"""Stacked areas: in every column the bands lie in one order, so their borders are the best cuts of its colours."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, point
from exchart.core.words import Role, Word
from exchart.reader.channels import SAME_SERIES, STRIDE, Heat
from exchart.reader.labels import labels_of, pair_up
from exchart.reader.layout import Layout, UnreadableError
from exchart.reader.legend import legend_of
from exchart.reader.maps import sample, summit
from exchart.reader.series import COLOUR_UNIT, key_looks, series_of, unlikeness
from exchart.reader.tracers.lines import grid_of, trace_lines
from exchart.reader.tracers.polylines import needed
from exchart.reader.tracers.stations import course_of
from exchart.reader.wanted import Wanted

# Without a legend, a band has this share of the filled area.
SMALLEST_BAND = 0.01
# The share of the stack that may look unlike the band that it was given to.
MISFIT = 0.12


def trace_areas(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Chart:
    keys, body = legend_of(layout, words), layout.heat[Heat.BODY] * (layout.heat[Heat.PLOT] > 0.3)
    cells = cv2.resize(cv2.blur(layout.picture, (3, 3)), body.shape[::-1], interpolation=cv2.INTER_AREA)
    looks = np.dstack([layout.appearance, cells / np.float32(COLOUR_UNIT)])
    inner = (body > 0.5) & (layout.heat[[Heat.LINE, Heat.TEXT]].max(axis=0) < 0.2)
    if inner.sum() < 50:
        return trace_lines(replace(layout, kind="line"), words, wanted)
    some = looks[inner][:: 1 + int(inner.sum()) // 600]
    samples = key_looks(layout, keys, flat=True) if keys else some[:0]
    names, centres = series_of(keys, samples, some, len(wanted.series), least=round(SMALLEST_BAND * len(some)))
    if len(centres) < 2:
        return trace_lines(replace(layout, kind="line"), words, wanted)
    course = course_of(layout, keys)
    grid = grid_of(layout, words, course, wanted)
    unlike = unlikeness(looks.reshape(-1, looks.shape[2]), centres).reshape(*body.shape, -1)
    order = stacking(unlike.argmin(axis=2), inner, len(centres))
    rows, misfit = borders_of(unlike[..., order], body, layout.heat[Heat.LINE])
    xs = np.arange(course.low, course.high + 1, 1.0).clip(max=course.high)
    borders = on_edges(layout, xs, rows)
    if not np.ptp(borders, axis=0).any():
        raise UnreadableError("no bands were found")
    straight = len(grid.stations) > 1 and is_straight(xs, borders, grid.stations)
    chart = grid.chart if straight or wanted.template or not grid.continuous else grid.continuous
    at = (
        grid.stations
        if chart is grid.chart and len(grid.stations)
        else xs[np.any([needed(np.column_stack([xs, ys])) for ys in borders], axis=0)]
    )
    ys = np.array([np.interp(at, xs, border) for border in borders])
    assert chart.y
    zero = chart.y.pixel_of(0)[1] if chart.y.scale == "linear" else np.inf
    # A stack that does not float stands on zero, though the axis may begin above it.
    grounded = np.ptp(np.percentile(ys[0], [10, 90])) < 3 and np.median(ys[0]) < zero + 3
    names = names if keys else names_within(words, at, ys, order)
    series = []
    for level, band in enumerate(order):
        marks = (
            Mark(
                at=point((x, ys[level + 1, i])),
                base=None if grounded and not level else point((x, ys[level, i])),
                category=i if chart.categories else None,
                uncertainty=grid.uncertainty,
            )
            for i, x in enumerate(at)
        )
        series.append(Series(name=names[band], marks=tuple(marks)))
    doubts = ("part of the stack is unlike any band that was read",) * (misfit > MISFIT)
    return chart.but(kind="area", series=tuple(series), reasons=chart.reasons + doubts)


def stacking(owners: NDArray[np.intp], inner: NDArray[np.bool_], count: int) -> NDArray[np.intp]:
    """The bands from the bottom up, by which lies under which in the columns that they share."""
    rows, own = np.arange(len(owners))[:, None], np.array([inner & (owners == band) for band in range(count)])
    sizes = own.sum(axis=1)
    depths = (own * rows).sum(axis=1) / np.maximum(sizes, 1)
    under = (np.sign(depths[:, None] - depths) * np.minimum(sizes[:, None], sizes)).sum(axis=2)
    # Bands that never meet are ordered through those that meet both.
    before = under > 0.02 * np.minimum(sizes.sum(axis=1)[:, None], sizes.sum(axis=1))
    return np.argsort(-(np.linalg.matrix_power(before + np.eye(count), count) > 0).sum(axis=1), kind="stable")


def borders_of(unlike: Floats, body: Floats, line: Floats) -> tuple[Floats, float]:
    """The y pixel of the stack's foot and of each band's top in every column of cells, and the share that fits badly."""
    filled = np.maximum(body, line).clip(0, 1)
    bands = np.sqrt(unlike / SAME_SERIES).clip(max=1.5).transpose(2, 0, 1) * body + 1.5 * (1 - filled)
    blank = 2 * body + 0.3 * line
    # Each layer's cost from the bottom of the picture up to each row.
    sums = np.pad(np.cumsum(np.array([blank, *bands, blank])[:, ::-1], axis=1), ((0, 0), (1, 0), (0, 0)))
    drawn = np.pad((line[:-1] + line[1:])[::-1] / 2, ((1, 1), (0, 0)))
    best, starts = sums[0], []
    for own in sums[1:]:
        starts.append(best - own - 0.1 * drawn)
        best = np.minimum.accumulate(starts[-1], axis=0) + own
    rows, cuts = np.arange(len(best))[:, None], [np.full(body.shape[1], len(body))]
    for start in reversed(starts):
        cuts.append(np.where(rows <= cuts[-1], start, np.inf).argmin(axis=0))
    borders = len(body) - np.array(cuts[:0:-1])
    given = ((rows[None, :-1] < borders[:, None]).sum(axis=0) - 1).clip(0, len(bands) - 1)
    inner = (body > 0.5) & (line < 0.2)
    wrong = np.take_along_axis(unlike, given[..., None], axis=2)[..., 0] > unlike.min(axis=2) + SAME_SERIES
    return borders * float(STRIDE), float((wrong | (unlike.min(axis=2) > 6 * SAME_SERIES))[inner].mean())


def on_edges(layout: Layout, xs: Floats, rows: Floats) -> Floats:
    """The borders at these x, each moved onto the crest of its ridge."""
    borders = np.array(
        [np.interp(xs.clip(xs[0] + 2, xs[-1] - 2), (np.arange(len(row)) + 0.5) * STRIDE, row) for row in rows]
    )
    for border in borders:
        for _ in range(2):
            before, at, after = (
                sample(layout.heat[Heat.LINE], np.column_stack([xs, border + way * STRIDE])) for way in (-1, 0, 1)
            )
            border += STRIDE * summit(before, at, after) * (at > 0.3)
    return np.asarray(np.minimum.accumulate(borders, axis=0))


def is_straight(xs: Floats, borders: Floats, stations: Floats) -> bool:
    misses = [abs(ys - np.interp(xs, stations, np.interp(stations, xs, ys))) for ys in borders]
    return bool(np.percentile(misses, 95) < 2.5)


def names_within(words: Sequence[Word], xs: Floats, ys: Floats, order: NDArray[np.intp]) -> list[str]:
    """For each band, the label that stands in it or beside its end."""
    labels = labels_of(words, Role.SERIES, Role.LEGEND)
    middles = (ys[:-1] + ys[1:]) / 2
    apart = [[abs(np.interp(label.centre[0], xs, middle) - label.centre[1]) for middle in middles] for label in labels]
    names = {order[level]: labels[label].text for label, level in pair_up(np.reshape(apart, (-1, len(order)))).items()}
    return [names.get(band, "") for band in range(len(order))]
