"""Which track is which curve: at a crossing, across a gap, and under another's ink."""

from collections.abc import Sequence
from itertools import combinations, permutations, product

import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats, Indices
from exchart.reader.raster.lines.strokes import bend, has_ink, style_of
from exchart.reader.raster.lines.tracks import SHORTEST, TOUCHING, cells_of, meeting
from exchart.reader.raster.network.channels import STRIDE
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import runs_of

# In cells: the stretch that shows a track's heading, that which shows its look, and the widest gap in a curve.
HEADING, LOOK, GAP = 8, 60, 30
# Radians of bend that count as much as a slight difference in look.
BEND = 0.25
# Looks further apart than this belong to different curves.
UNLIKE = 14
# Curves that meet more often are noise on top of noise, where a heading says nothing.
MOST_MEETINGS = 12


def untangled(layout: Layout, ridge: Floats, tracks: list[Floats]) -> list[Floats]:
    tracks = bridged(layout, without_spurs(tracks, ridge))
    for _ in range(2 if len(tracks) > 2 else 1):
        pairs = {(i, j): runs_of(meeting(ridge, tracks[i], tracks[j])) for i, j in combinations(range(len(tracks)), 2)}
        starts = sorted({start for runs in pairs.values() if len(runs) <= MOST_MEETINGS for start, _ in runs})
        swaps = 0
        for start in starts:
            near = [(i, j) for i, j in pairs if abs(tracks[i][start] - tracks[j][start]) < LOOK]
            swaps += sum(crossed(layout, ridge, tracks, i, j, start) for i, j in near)
        if not swaps:
            break
    return run_on(carried_on(layout, tracks))


def without_spurs(tracks: list[Floats], ridge: Floats) -> list[Floats]:
    """A track that is never clear of the earlier ones for long is a spike of theirs, or the edge of their noise."""
    # Each column's unbroken runs of ink, numbered.
    blots = np.cumsum(ridge.T < 0.5).reshape(ridge.shape[::-1]).T
    kept: list[Floats] = []
    taken = np.zeros(blots.max() + 1, bool)
    for track in tracks:
        xs, ys = cells_of(track).T
        inked = ridge[ys, xs] >= 0.5
        clear = np.bincount(xs[inked], minlength=ridge.shape[1]) > 0
        clear[xs[inked & taken[blots[ys, xs]]]] = False
        if not kept or np.diff(runs_of(clear)).max(initial=0) > 0.6 * SHORTEST:
            kept.append(track)
            taken[blots[ys, xs][inked]] = True
    return kept


def crossed(layout: Layout, ridge: Floats, tracks: list[Floats], i: int, j: int, start: int) -> bool:
    """Swaps the tails of two tracks that meet from this column on, if each then goes on more as it came."""
    first, second = tracks[i], tracks[j]
    met = meeting(ridge, first, second)
    if not met[start] or (start and met[start - 1]):
        return False
    stop = start + int(np.append(met[start:], False).argmin())
    stretches = [
        [side_of(track, alone(ridge, track, tracks), *side) for track in (first, second)]
        for side in ((start, -1), (stop, 1))
    ]
    if not all(any(len(cells) for cells in side) for side in stretches):
        return False
    looks = [[look_of(layout, cells) if len(cells) else None for cells in side] for side in stretches]

    def cost(before: int, after: int) -> float:
        come, go, was, now = stretches[0][before], stretches[1][after], looks[0][before], looks[1][after]
        if was is None or now is None:
            return 0
        # A short stretch shows its look badly, and the heading before a long meeting says little.
        sure = min(len(come), len(go), LOOK) / LOOK
        turn = bend(come[:HEADING], go[:HEADING])
        return float(sure * np.sum((was - now) ** 2) + turn / BEND / (1 + (stop - start) / LOOK))

    if cost(0, 1) + cost(1, 0) >= cost(0, 0) + cost(1, 1):
        return False
    at = start + int(np.argmin(abs(first - second)[start : stop + 1]))
    at += stop - start == 1 and at == start
    first[at:], second[at:] = second[at:].copy(), first[at:].copy()
    return True


def alone(ridge: Floats, track: Floats, tracks: Sequence[Floats]) -> NDArray[np.bool_]:
    """The columns in which no other track touches this one."""
    met = [meeting(ridge, track, other) for other in tracks if other is not track]
    return np.asarray(~np.any([np.zeros(len(track) - 1, bool), *met], axis=0))


def side_of(track: Floats, clear: NDArray[np.bool_], column: int, way: int) -> Indices:
    """The clear cells before (-1) a column or from it on (1), nearest first, up to the next long meeting."""
    cells = cells_of(track)[::way]
    cells = cells[((cells[:, 0] >= column) == (way > 0)) & clear[cells[:, 0]]][: 2 * LOOK]
    breaks = np.flatnonzero(abs(np.diff(cells[:, 0])) > 1) + 1
    return cells[: breaks[breaks > HEADING].min(initial=len(cells))] if len(cells) > 2 else cells[:0]


def look_of(layout: Layout, cells: Indices) -> Floats:
    """The appearance and the style along these cells."""
    pixels = (cells + 0.5) * STRIDE
    parts = np.split(pixels, np.flatnonzero(abs(np.diff(cells, axis=0)).max(axis=1) > 1) + 1)
    smooth = [(part[:-2] + part[1:-1] + part[2:])[::2] / 3 for part in parts if len(part) > 4] or [pixels]
    return np.append(np.median(layout.looks(pixels), axis=0), style_of(layout, smooth))


def bridged(layout: Layout, tracks: list[Floats]) -> list[Floats]:
    """A track that begins where another ends, heading on as that one did, is the same curve."""
    cells = [cells_of(track) for track in tracks]
    joints = []
    for i, j in permutations(range(len(tracks)), 2):
        come, go = cells[i][::-1], cells[j]
        (across, down), shorter = go[0] - come[0], min(len(come), len(go))
        if not -HEADING < across < GAP or come[-1, 0] >= go[0, 0] or go[-1, 0] <= come[0, 0]:
            continue
        ahead = [
            across * (way[1] / (way[0] or 0.1)) for way in (come[0] - come[:HEADING][-1], go[:HEADING][-1] - go[0])
        ]
        miss = abs(down - np.clip(down, min(ahead), max(ahead))) / (2 * TOUCHING + 0.2 * abs(across))
        if miss < 1 and abs(down) < GAP:
            apart = np.sum((look_of(layout, come[:LOOK]) - look_of(layout, go[:LOOK])) ** 2) * min(shorter / LOOK, 1)
            joints += [(miss + apart / UNLIKE + across / GAP, i, j)] * bool(apart < UNLIKE or across < 2 * TOUCHING)
    if not joints:
        return tracks
    _, i, j = min(joints)
    whole = np.where(np.isfinite(tracks[i]), tracks[i], tracks[j])
    known = np.flatnonzero(np.isfinite(whole))
    whole = np.interp(np.arange(len(whole)), known, whole[known], np.nan, np.nan).round()
    return bridged(layout, [whole if index == i else track for index, track in enumerate(tracks) if index != j])


def carried_on(layout: Layout, tracks: list[Floats]) -> list[Floats]:
    """Near another curve, the ridge of a dotted one fades. It goes on to that one if the picture has ink there."""
    for track, way in product(tracks, (-1, 1)):
        last = cells_of(track)[::way][-HEADING - 4 :]
        across, down = last[-1] - last[0]
        end = np.flatnonzero(np.isfinite(track))[::way][-1]
        columns = np.arange(end, end + way * 2 * GAP, way)
        columns = columns[(columns >= 0) & (columns < len(track))]
        rows = np.round(track[end] + (columns - end) * down / (across or 0.1 * way))
        met = np.any([abs(other[columns] - rows) <= TOUCHING for other in tracks], axis=0) & (columns != end)
        count = int(met.argmax()) + 1
        if count > 4 and abs(rows[count - 1] - rows[0]) < 2 * GAP:
            ahead = (np.column_stack([columns, rows])[[0, count - 1]] + 0.5) * STRIDE
            if has_ink(layout, ahead, (last[[0, -1]] + 0.5) * STRIDE):
                track[columns[:count]] = rows[:count].clip(0, layout.heat.shape[1] - 1)
    return tracks


def run_on(tracks: list[Floats]) -> list[Floats]:
    """A track that ends on another goes on under it."""
    for track, other in [*permutations(tracks, 2)] * 2:
        known = np.flatnonzero(np.isfinite(track))
        for end, way in ((known[0], -1), (known[-1], 1)):
            # Where two ridges merge, the ink was all given to one of them.
            ahead = np.arange(end, end + 6 * way, way).clip(0, len(track) - 1)
            if (abs(other[ahead[:4]] - track[end]) <= TOUCHING + 1).any() and np.isfinite(other[ahead]).all():
                beyond = np.s_[end + 1 :] if way > 0 else np.s_[:end]
                track[beyond] = other[beyond]
    return tracks
