"""Curves without markers, of any shape and any number to a look."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Mark, Series
from exchart.core.record import Floats, point
from exchart.core.sampling import marks_at
from exchart.core.words import Role, Word
from exchart.reader.interpret.labels import labels_of
from exchart.reader.raster.appearance import unlikeness
from exchart.reader.raster.legend import Key
from exchart.reader.raster.lines.crossings import alone, look_of, untangled
from exchart.reader.raster.lines.names import Curve, length_of, named
from exchart.reader.raster.lines.paths import HIDDEN_HERE, UNCLEAR_HERE
from exchart.reader.raster.lines.polylines import LAST, polyline_of, thinned
from exchart.reader.raster.lines.strokes import evenly, widest_gap
from exchart.reader.raster.lines.tracks import band_of, cells_of, ridge_of, tracks_of
from exchart.reader.raster.lines.turns import joined_at_turns, turns
from exchart.reader.raster.network.channels import EMBEDDING, SAME_SERIES, STRIDE
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import runs_of, sample

# Pixels by which an x that is asked for may lie beyond a curve's end.
BEYOND = 7
# Pixels for which a curve can be unseen, or run under another, without doubt about where it is.
UNSEEN, UNDER = 16, 60
# A nameless curve that is shorter than this share of the longest is a stray stroke, such as an arrow.
STUB = 0.15
PIXELS = Axis(start=(0, 0), end=(1, 0), start_value=0, end_value=1)


def curves_of(layout: Layout, words: Sequence[Word], keys: Sequence[Key], count: int) -> list[Curve]:
    """`count` is how many there are known to be, or 0."""
    ridge = ridge_of(layout)
    tracks = untangled(layout, ridge, tracks_of(layout, ridge))
    if not tracks:
        return []
    bands = np.array([band_of(track, ridge.shape) for track in tracks])
    pieces, looks = [], []
    for track, band in zip(tracks, bands, strict=True):
        pieces.append(polyline_of(layout, ridge, track, bands.sum(axis=0) > band))
        cells = cells_of(track)
        clear = cells[alone(ridge, track, tracks)[cells[:, 0]]]
        looks.append(look_of(layout, clear if len(clear) > 4 else cells))
    beside = len(labels_of(words, Role.SERIES))
    # The embedding tends to part the branches of one curve, since they lie over each other as series do.
    drawn = np.array(looks)[:, EMBEDDING:]
    lines = joined_at_turns(pieces, unlikeness(drawn, drawn) < 2 * SAME_SERIES, count or max(len(keys), beside))
    owners = [int(np.argmax([np.isin(piece[:, 1], line[:, 1]).sum() for piece in pieces])) for line in lines]
    curves = [Curve(line, looks[owner]) for line, owner in zip(lines, owners, strict=True)]
    longest = max(map(length_of, lines))
    curves = [curve for curve in curves if length_of(curve.points) > STUB * longest or len(curves) <= len(keys)]
    span = min(line[:, 0].min() for line in lines), max(line[:, 0].max() for line in lines)
    return named(layout, words, keys, [through_last_gap(layout, curve, *span) for curve in curves])


def through_last_gap(layout: Layout, curve: Curve, low: float, high: float) -> Curve:
    """A dashed curve may end in a gap. It then ends with the others, which run from `low` to `high`."""
    points = curve.points
    gap = widest_gap(layout, points)
    for x in (high, low):
        way = points[-1] - points[-LAST:][0]
        if abs(way[0]) > LAST / 4 and 0 < (steps := (x - points[-1, 0]) / way[0]) * np.hypot(*way) < 1.5 * gap:
            points = np.vstack([points, evenly(np.array([points[-1], points[-1] + steps * way]), 1)[1:]])
        points = points[::-1]
    return replace(curve, points=points)


def as_series(layout: Layout, curves: Sequence[Curve]) -> list[Series]:
    ridge, series = ridge_of(layout), []
    for curve in curves:
        marks: tuple[Mark, ...] = ()
        if len(curve.points):
            dense, points = evenly(curve.points, STRIDE), thinned(curve.points)
            others = [other for other in curves if other is not curve and len(other.points)]
            doubts = doubts_along(layout, ridge, dense, curve, others)
            # Both are in drawn order, so equal shares of their lengths are the same place.
            along = np.append(0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1)))
            nearest = np.round(along / max(along[-1], 1) * (len(dense) - 1)).astype(int)
            marks = tuple(Mark(at=point(at), doubt=doubts[i]) for at, i in zip(points, nearest, strict=True))
        series.append(Series(name=curve.name, marks=marks))
    return series


def doubts_along(layout: Layout, ridge: Floats, dense: Floats, curve: Curve, others: Sequence[Curve]) -> list[str]:
    """Why each of a curve's evenly spaced points needs a look, if it does."""
    doubts, looks = np.full(len(dense), "", object), layout.looks(dense)
    for other in others:
        drawn = np.zeros(ridge.shape, np.uint8)
        cv2.polylines(drawn, [(other.points // STRIDE).astype(np.int32)], False, 1, thickness=2)
        own, its = (np.linalg.norm(looks - one.look[: looks.shape[1]], axis=1) for one in (curve, other))
        alike = np.sum((curve.look - other.look)[EMBEDDING:] ** 2) < SAME_SERIES
        for start, stop in runs_of((sample(drawn, dense) > 0) & (alike | (its < own + 1))):
            # Curves that look the same may have changed places where they part again.
            parted = alike and start > 0 and stop < len(dense)
            if (stop - start) * STRIDE > (UNDER / 2 if parted else UNDER):
                doubts[start:stop] = HIDDEN_HERE
    for start, stop in runs_of(sample(ridge, dense) < 0.2):
        if (stop - start) * STRIDE > UNSEEN:
            doubts[start:stop] = UNCLEAR_HERE
    return list(doubts)


def at_knots(series: Series, knots: Floats, categories: bool) -> Series:
    """Where a curve passes these x pixels. Over categories it can pass each but once."""
    if len(series.marks) < 2:
        return series
    points = np.array([mark.at for mark in series.marks])
    within = knots.clip(points[:, 0].min(), points[:, 0].max())
    near = np.flatnonzero(abs(within - knots) < BEYOND)
    marks = []
    for mark in marks_at(series, PIXELS, np.unique(within[near])):
        for slot in near[abs(within[near] - mark.at[0]) < 1e-6]:
            at = float(knots[slot]), mark.at[1]
            marks.append(mark.but(at=at, x_stated=None, category=int(slot) if categories else None))
    once = {mark.category: mark for mark in marks}.values() if categories and turns(points) else marks
    return series.but(marks=tuple(once))
