"""Error bars on dark gridlines. The network loses them, but the line is thicker there, or has a colour or a cap."""

import cv2
import numpy as np

from exchart.core.record import Floats
from exchart.reader.raster.error_bars.arms import arms_of
from exchart.reader.raster.error_bars.ends import with_ends
from exchart.reader.raster.error_bars.whiskers import WAYS
from exchart.reader.raster.groups.columns import Columns
from exchart.reader.raster.groups.dots import NO_DOTS
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.tracing import Tracing

# Pixels between samples, and those across a line.
STEP = 0.5
ASIDES = np.arange(-2, 2.1, STEP)
# Pixels over which the dots of a dotted gridline are evened out, and the shortest arm beyond a marker's rim.
DOTS, SHORTEST = 5, 3
# Levels of 255: by how much a gridline that misleads the network is darker than the ground, and by how much an error
# bar then changes it.
DARK, CHANGED = 55, 30
MOST_MARKS = 150
OVERLAPPING = "its error bar lies on a gridline, and its end is not clear"


def with_ruled_errors(layout: Layout, tracing: Tracing, along: int) -> Tracing:
    """Those of markers, where most of them stand on dark gridlines that run `along` this axis of the picture."""
    marks = tracing.marks
    if not 1 < len(marks) <= MOST_MARKS:
        return tracing
    places, levels = np.array([mark.at for mark in marks]).T[:: 1 if along else -1]
    course = np.arange(layout.plot[along], layout.plot[along + 2], STEP)
    if 2 * sum(_is_ruled(layout, _strip(layout, place, course[::7], along)) for place in places[:12]) <= len(
        places[:12]
    ):
        return tracing
    rim = (tracing.marker or 0.7 * layout.em) / 2 + 1
    arms = arms_of(
        Columns(layout, 1 - along, NO_DOTS), places, np.column_stack([levels] * 2), np.full(len(marks), 2 * layout.em)
    )
    lengths = np.array([[arm.length if arm.capped and arm.length > rim else np.nan for arm in pair] for pair in arms])
    for index in np.flatnonzero(np.isnan(lengths).any(axis=1)):
        changes = _changes(_strip(layout, places[index], course, along))
        own = [_length(changes, way * (course - levels[index]), rim) for way in WAYS]
        lengths[index] = np.where(np.isnan(lengths[index]), own, lengths[index])
    if 2 * np.isfinite(lengths).any(axis=1).sum() <= len(marks):
        return tracing
    ends = levels[:, None] + WAYS * lengths
    passed = (abs(places[:, None] - places) < rim) & (levels > ends[:, :1] - rim) & (levels < ends[:, 1:] + rim)
    unclear = (passed.sum(axis=1) > 1) | (
        np.isfinite(lengths).sum(axis=1) < np.median(np.isfinite(lengths).sum(axis=1))
    )
    rows = zip(ends, (OVERLAPPING * own for own in unclear.tolist()), strict=True)
    series = (one.but(marks=tuple(with_ends(mark, along, *next(rows)) for mark in one.marks)) for one in tracing.series)
    return tracing.but(series=tuple(series))


def _strip(layout: Layout, place: float, course: Floats, along: int) -> Floats:
    """Levels x asides x colours."""
    return layout.colours(np.dstack(np.meshgrid(place + ASIDES, course))[..., :: 1 if along else -1])


def _is_ruled(layout: Layout, strip: Floats) -> bool:
    """Whether both ends of it have a dark line, dotted or not."""
    ink = abs(strip - layout.ground).max(axis=(1, 2))
    return all(np.percentile(own, 60) > DARK for own in np.array_split(ink, 5)[::4])


def _changes(strip: Floats) -> Floats:
    """By how much each level differs from the bare gridline."""
    evened = np.asarray(cv2.blur(strip, (1, int(DOTS / STEP) | 1)))
    return np.asarray(np.sort(abs(evened - np.median(evened, axis=0)).max(axis=2), axis=1)[:, -3:].mean(axis=1))


def _length(changes: Floats, ahead: Floats, rim: float) -> float:
    """How far the change lasts from a marker's rim, or nan."""
    order = np.argsort(ahead)
    changes, ahead = (own[order][ahead[order] > rim + DOTS / 2] for own in (changes, ahead))
    if len(changes) < 2 * DOTS / STEP or (near := changes[: int(SHORTEST / STEP)].min()) < CHANGED:
        return np.nan
    # The legs of a line leave its marker too, and add to the change there.
    lasting = changes[: int(np.append(changes > CHANGED / 2 + near / 6, False).argmin())]
    return float(ahead[np.flatnonzero(lasting > np.median(lasting) / 2)[-1]])
