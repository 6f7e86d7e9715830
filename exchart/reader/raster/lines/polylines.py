"""From a track's cells to a curve's points: to a fraction of a pixel, with its peaks and steps."""

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats
from exchart.reader.raster.lines.spikes import OVERHANG, with_tips
from exchart.reader.raster.lines.steps import as_steps
from exchart.reader.raster.lines.strokes import ACROSS, FAINTEST, evenly, normals_of, offsets, sections
from exchart.reader.raster.lines.tracks import TOUCHING, cells_of
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import runs_of, sample, summit

# Pixels between the points of a smooth stretch, and by which a polyline through the points may miss the curve.
CURVE_STEP, TOLERANCE = 4, 0.3
# Pixels: the stretch that shows how a line ends, and the longest over which its ridge may have faded.
LAST, FADE = 28, 80
# Pixels: the least stretch on either side of a crossing that shows a curve's course.
FLANK = 14


def polyline_of(layout: Layout, ridge: Floats, track: Floats, others: NDArray[np.bool_]) -> Floats:
    """About a point to a pixel. `others` are the cells of the other tracks."""
    points = evenly((cells_of(track) + 0.5) * STRIDE, 1)
    for _ in range(2):
        points = on_crest(ridge, smoothed(points, 5))
    points = trimmed(ridge, points)
    for _ in range(2):
        points = to_its_end(layout, points, others)[::-1]
    normals = normals_of(points)
    shifts = offsets(layout, points, normals)
    if (seen := np.isfinite(shifts)).mean() > 0.3:
        shifts = smoothed(np.interp(np.arange(len(points)), np.flatnonzero(seen), shifts[seen])[:, None], 3)
        points = points + normals * shifts * (np.convolve(seen, np.ones(9))[4:-4, None] > 0)
    points = through_crossings(layout, points, others)
    # A track may go a little way round a turn, at either end. Between those it only runs on to the right.
    xs = points[:, 0]
    first, last = int(xs.argmin()) * (xs[0] > xs.min() + 1), int(xs.argmax()) if xs[-1] < xs.max() - 1 else len(xs) - 1
    if first >= last:
        return points
    body = points[first : last + 1]
    body[:, 0] = (np.maximum.accumulate(body[:, 0]) + np.minimum.accumulate(body[::-1, 0])[::-1]) / 2
    if (steps := as_steps(body)) is not None:
        return steps
    return np.vstack([points[:first], with_tips(layout, ridge, track, others, body), points[last + 1 :]])


def smoothed(points: Floats, width: int) -> Floats:
    padded = np.pad(points, ((width // 2, width // 2), (0, 0)), "reflect", reflect_type="odd")
    return np.asarray(np.lib.stride_tricks.sliding_window_view(padded, width, axis=0).mean(axis=2))


def on_crest(ridge: Floats, points: Floats) -> Floats:
    normals = normals_of(points, 3) * STRIDE
    before, at, after = (sample(ridge, points + way * normals) for way in (-1, 0, 1))
    return np.asarray(points + normals * (summit(before, at, after) * (at > 0.2))[:, None])


def through_crossings(layout: Layout, points: Floats, others: NDArray[np.bool_]) -> Floats:
    """Where curves cross, their ridges merge. A smooth one keeps the course of its flanks, if its ink does."""
    points = points.copy()
    near = np.convolve(sample(others.astype(np.float32), points) > 0, np.ones(FLANK), "same") > 0
    for start, stop in runs_of(near[: len(points)]):
        reach = max(FLANK, (stop - start) // 3)
        if start < reach or stop > len(points) - reach:
            continue
        flanks = np.vstack([points[start - reach : start], points[stop : stop + reach]])
        if (course := course_between(flanks, stop - start)) is None:
            continue
        # A curve that goes further off than ridges merge has a peak there.
        if np.linalg.norm(points[start:stop, None] - course, axis=2).min(axis=1).max() > 2 * TOUCHING * STRIDE:
            continue
        own, known = (sections(layout, line, normals_of(line))[:, len(ACROSS) // 2] for line in (course, flanks))
        least = max(0.5 * float(np.percentile(known, 80)), FAINTEST)
        if (own > least).mean() >= (known > least).mean() ** 2:
            points[start:stop] = course
    return points


def course_between(flanks: Floats, count: int) -> Floats | None:
    """So many points of the cubic that joins the first half of these points to the second, if one fits both."""
    first, last = flanks[[len(flanks) // 2 - 1, len(flanks) // 2]] @ [1, 1j]
    if abs(last - first) < count / 2:
        return None
    # The gap runs from 0 to 1 along the real axis.
    turned = (flanks @ [1, 1j] - first) / (last - first)
    cubic = np.polynomial.Polynomial.fit(turned.real, turned.imag, 3)
    if abs(cubic(turned.real) - turned.imag).max() * abs(last - first) > 2 * TOLERANCE:
        return None
    shares = np.linspace(0, 1, count + 2)[1:-1]
    course = first + (shares + 1j * cubic(shares)) * (last - first)
    return np.column_stack([course.real, course.imag])


def trimmed(ridge: Floats, points: Floats) -> Floats:
    """With each end where the line ends, which is short of where its ridge fades."""
    for _ in range(2):
        way = points[-1] - points[-8:][0]
        beyond = points[-1] + np.outer(np.arange(1, 9), way / (np.linalg.norm(way) + 1e-9))
        longer = np.vstack([points, beyond])
        heights = sample(ridge, longer[-24:])
        lit = heights > 0.5 * np.median(heights[:10])
        # A ridge that goes on is another line's.
        if not lit[-1] and lit.any() and len(points) > 24:
            points = longer[: len(longer) - int(lit[::-1].argmax()) - round(OVERHANG - 0.5)]
        points = points[::-1]
    return points


def to_its_end(layout: Layout, points: Floats, others: NDArray[np.bool_]) -> Floats:
    """Ending where its stroke does on the picture: the ridge may have faded before, or run on a little."""
    last = points[-LAST:]
    if len(points) < LAST or (length := np.linalg.norm(last[-1] - last[LAST // 2])) < LAST / 3:
        return points
    line = np.vstack([last, last[-1] + np.outer(np.arange(1, FADE), (last[-1] - last[LAST // 2]) / length)])
    ink = sections(layout, line, normals_of(line))[:, abs(ACROSS) <= 1.5].max(axis=1)
    drawn = ink > max(0.6 * float(np.percentile(ink[:LAST], 80)), FAINTEST)
    widest = np.diff(runs_of(~drawn[: LAST - 6])).max(initial=0) + 1
    # Ink that goes on and on, or out of the plot, is an axis or a rule.
    stop = next((start - 1 for start, end in runs_of(~drawn) if end > LAST and end - start > widest), 0)
    ahead, plot = line[LAST:stop], np.reshape(layout.plot, (2, 2))
    foreign = sample(np.maximum(layout.heat[Heat.TEXT], others), ahead).max(initial=0) > 0.5
    if foreign or stop < LAST - 6 * (widest == 1) or ((ahead < plot[0] + 1) | (ahead > plot[1] - 1)).any():
        return points
    return np.vstack([points[:-LAST], line[:stop]])


def thinned(points: Floats) -> Floats:
    """Even steps along x, and whatever else the shape needs. A step curve has only its corners already."""
    if not np.diff(points, axis=0).prod(axis=1).any():
        return points
    return points[needed(points)]


def needed(points: Floats) -> NDArray[np.bool_]:
    corners = cv2.approxPolyDP(points.astype(np.float32), TOLERANCE, closed=False)[:, 0] @ [1, 1j]
    kept = np.isin(points.astype(np.float32) @ [1, 1j], corners)
    kept[1:] |= np.diff(points[:, 0] // CURVE_STEP) != 0
    kept[[0, -1]] = True
    return kept
