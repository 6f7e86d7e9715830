"""Scattered markers."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, point
from exchart.core.words import Word
from exchart.reader.calibrate import calibrate
from exchart.reader.channels import SAME_SERIES, Heat
from exchart.reader.labels import likeness, pair_up
from exchart.reader.layout import Layout, UnreadableError
from exchart.reader.legend import away_from, legend_of
from exchart.reader.maps import distances, peaks, sample
from exchart.reader.rulings import straight_ruling
from exchart.reader.series import marker_looks, series_of, unlikeness
from exchart.reader.tracers.frames import PRECISION
from exchart.reader.wanted import Wanted

# Heights of a peak: one that is clearly a marker, one that is taken for one, and one that is when a template needs it.
CLEAR, LIKELY, POSSIBLE = 0.45, 0.3, 0.08
# Pixels that a marker may lie outside the plot area.
OVERHANG = 8
# Pixels within which two peaks may lie on one large marker.
ONE_MARKER = 10
# The likeness from which a key, perhaps misread, names a template's series.
SAME_NAME = 0.6


def trace_scatter(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Chart:
    x, y = (calibrate(straight_ruling(layout, words, along, wrapped=False)) for along in (0, 1))
    for calibration in (x, y):
        if calibration.axis is None:
            raise UnreadableError(calibration.doubts[0])
    assert x.axis
    along, keys = x.axis, legend_of(layout, words)
    places, heights = peaks(layout.heat[Heat.POINT], POSSIBLE)
    inside = ((places > np.subtract(layout.plot[:2], OVERHANG)) & (places < np.add(layout.plot[2:], OVERHANG))).all(
        axis=1
    )
    usable = inside & away_from(keys, places) & (sample(layout.heat[Heat.TEXT], places) < 0.5)
    count = max(int((heights[usable] > LIKELY).sum()), sum(wanted.counts))
    places, heights = places[usable][:count], heights[usable][:count]
    if not len(places):
        raise UnreadableError("no markers were found")
    (looks, contrasts), doubts = marker_looks(layout, places), x.doubts + y.doubts
    names = [key.name for key in keys]
    # A template's only series is the whole chart, unless it is one of several in the legend.
    lone = len(wanted.series) == 1 and (len(keys) < 2 or likeness(wanted.series, names).max() < SAME_NAME)
    if 0 < sum(wanted.counts) < len(places) and not wanted.xs and (lone or len(wanted.series) >= len(keys)):
        doubts += (f"the chart seems to have {len(places)} markers, and the template has {sum(wanted.counts)}",)
        kept = np.sort(np.argsort(-merits(places, heights, contrasts))[: sum(wanted.counts)])
        places, heights, looks = places[kept], heights[kept], looks[kept]
    if not keys and not wanted.series:
        # With nothing to say how many series there are, shades of one colour are taken for one.
        looks = layout.looks(places)
    if lone:
        centres, names = np.median(looks, axis=0)[None], names if len(names) == 1 else [""]
    else:
        samples = marker_looks(layout, np.array([key.at for key in keys]))[0] if keys else looks[:0]
        names, centres = series_of(keys, samples, looks, len(wanted.series), least=3)
    apart = np.sort(unlikeness(looks, centres), axis=1)
    owners = owners_of(unlikeness(looks, centres), names, wanted)
    marks = []
    for at, height, own, swollen in zip(places, heights, apart, too_large(layout, places, owners), strict=True):
        doubt = "the marker is faint or partly hidden" if height < CLEAR else ""
        doubt = "the marker could belong to another series" if len(own) > 1 and own[1] - own[0] < 1 else doubt
        doubt = "the marker looks like none of the series" if keys and own[0] > 3 * SAME_SERIES else doubt
        doubt = "the marker is larger than the others, and may hide one" if swollen else doubt
        marks.append(Mark(at=point(at), uncertainty=PRECISION + max(x.miss, y.miss), doubt=doubt))
    series = [
        Series(
            name=name,
            marks=tuple(
                sorted((marks[i] for i in np.flatnonzero(owners == index)), key=lambda mark: along.value_at(mark.at))
            ),
        )
        for index, name in enumerate(names)
    ]
    return Chart(kind="scatter", x=x.axis, y=y.axis, series=tuple(series), reasons=doubts)


def merits(places: Floats, heights: Floats, contrasts: Floats) -> Floats:
    """How likely each peak, highest first, is a marker of its own: no tick's stroke, and no part of a large marker."""
    shadowed = np.tril(distances(places, places) < ONE_MARKER, -1).any(axis=1)
    return np.asarray(heights + np.minimum(3 * contrasts / (contrasts.max() + 1), 1) - 0.6 * shadowed)


def owners_of(unlike: Floats, names: list[str], wanted: Wanted) -> NDArray[np.intp]:
    """Each marker's series: the one most like it, within the numbers that a template gives for them."""
    named = pair_up(1 - likeness(wanted.series, names), 1 - SAME_NAME)
    if sum(wanted.counts) != len(unlike) or not wanted.counts or len(named) < len(wanted.series):
        return np.asarray(unlike.argmin(axis=1))
    seats = np.repeat([named[index] for index in range(len(named))], wanted.counts)
    return np.asarray(seats[list(pair_up(np.sqrt(unlike[:, seats])).values())])


def too_large(layout: Layout, places: Floats, owners: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Whether each marker's blot of ink is more than the markers found in it account for."""
    left, top, right, bottom = map(int, layout.plot)
    ground = np.median(layout.picture[top:bottom:8, left:right:8], axis=(0, 1))
    ink = cv2.bitwise_not(cv2.inRange(layout.picture, ground - 60, ground + 60))
    # Without gridlines.
    _, blots, boxes, _ = cv2.connectedComponentsWithStats(
        cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))
    )
    xs, ys = places.astype(int).T
    own = blots[ys.clip(0, len(blots) - 1), xs.clip(0, blots.shape[1] - 1)]
    areas = boxes[own, 4] * (own > 0)
    usual = np.array([np.median(areas[owners == owner]) for owner in range(owners.max() + 1) if owner in owners])
    expected = usual[np.searchsorted(np.unique(owners), owners)]
    return np.asarray((expected > 0) & (areas > 1.15 * np.bincount(own, expected)[own] + 12))
