"""From a track's cells to a curve's points: to a fraction of a pixel, with its peaks and steps."""

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats
from exchart.reader.channels import STRIDE
from exchart.reader.layout import Layout
from exchart.reader.maps import distances, runs_of, sample, summit
from exchart.reader.tracers.spikes import OVERHANG, with_tips
from exchart.reader.tracers.strokes import evenly, normals_of, offsets
from exchart.reader.tracers.tracks import cells_of

# Pixels between the points of a smooth stretch, and by which a polyline through the points may miss the curve.
CURVE_STEP, TOLERANCE = 4, 0.3
# In pixels: the shortest tread of a step, the width of its riser in the ridge, and the lowest step.
TREAD, RISER, LOWEST_STEP = 4, 6, 1.2


def polyline_of(layout: Layout, ridge: Floats, track: Floats, others: NDArray[np.bool_]) -> Floats:
    """About a point to a pixel. `others` are the cells of the other tracks."""
    points = evenly((cells_of(track) + 0.5) * STRIDE, 1)
    for _ in range(2):
        points = on_crest(ridge, smoothed(points, 5))
    points = trimmed(ridge, points)
    normals = normals_of(points)
    shifts = offsets(layout, points, normals)
    if (seen := np.isfinite(shifts)).mean() > 0.3:
        shifts = smoothed(np.interp(np.arange(len(points)), np.flatnonzero(seen), shifts[seen])[:, None], 3)
        points = points + normals * shifts * (np.convolve(seen, np.ones(9))[4:-4, None] > 0)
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


def as_steps(points: Floats) -> Floats | None:
    """Both corners of each step, if this is a step curve. One that only falls or rises may have tiny steps too."""
    xs = np.arange(points[0, 0], points[-1, 0], 0.5)
    if len(xs) < 8 * TREAD:
        return None
    ys = np.interp(xs, *points.T)
    level = np.ptp(np.lib.stride_tricks.sliding_window_view(np.pad(ys, 3, "edge"), 7), axis=1) < 0.4
    treads = np.array([run for run in runs_of(level) if run[1] - run[0] >= TREAD and np.ptp(ys[slice(*run)]) < 1.5])
    if len(treads) < 2:
        return None
    heights = np.array([np.median(ys[start:stop]) for start, stop in treads])
    rises, sudden = abs(np.diff(heights)), (treads[1:, 0] - treads[:-1, 1]) / 2 <= RISER + 3
    travel = abs(np.diff(ys[::8])).sum()
    risers, one_way = rises[sudden & (rises > 2 * LOWEST_STEP)], travel < 1.1 * np.ptp(ys) + 0.02 * len(xs)
    if not (len(risers) > 1 and risers.sum() > 0.75 * travel) and not (len(risers) > 2 and one_way):
        return None
    levels = [(0, ys[0])] * int(treads[0, 0] > 0)
    for index, ((start, stop), height) in enumerate(zip(treads, heights, strict=True)):
        levels += [(start, height), (stop - 1, height)]
        if index == len(rises) or not sudden[index]:
            end = len(xs) if index == len(rises) else treads[index + 1, 0]
            levels += [(at, ys[at]) for at in range(stop + 4, end - 3, 4)]
    levels += [(len(xs) - 1, points[-1, 1])] * int(treads[-1, 1] < len(xs))
    corners, before = [(xs[0], levels[0][1])], levels[0][0]
    for at, height in levels:
        if abs(height - (last := corners[-1][1])) > LOWEST_STEP:
            x = xs[before] + 0.5 * ((ys[before : at + 1] - height) / (last - height)).clip(0, 1).sum() - 0.25
            corners += [(max(x, corners[-1][0]), last), (max(x, corners[-1][0]), height)]
        before = at
    steps = np.array([*corners, (max(points[-1, 0], corners[-1][0]), corners[-1][1])])
    return steps if np.percentile(distances(points[::3], evenly(steps, 2)).min(axis=1), 97) < RISER / 2 else None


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
