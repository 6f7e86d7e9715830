"""Step curves, such as Kaplan and Meier's."""

import numpy as np

from exchart.core.record import Floats
from exchart.reader.polylines import distances
from exchart.reader.raster.lines.strokes import evenly
from exchart.reader.raster.network.maps import runs_of

# In pixels: the shortest tread of a step, the width of its riser in the ridge, and the lowest step.
TREAD, RISER, LOWEST_STEP = 4, 6, 1.2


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
