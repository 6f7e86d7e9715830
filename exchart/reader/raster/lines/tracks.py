"""Tracks: runs of line ink from left to right, taken one at a time until no ink is left.

A track is the row of cells at which it enters each column, and NaN beyond its ends. Within a column it may go any way
up or down, so it follows a step's riser or a steep flank, and it may share ink with the tracks before it.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats, Indices
from exchart.reader.raster.appearance import unlikeness
from exchart.reader.raster.network.channels import EMBEDDING, SAME_SERIES, STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import runs_of

MOST_TRACKS = 24
# In cells: the new ink that makes a track, how close two tracks are where they meet, and the widest gap in one.
SHORTEST, TOUCHING, LEAP = 9, 2, 10
# What a cell costs a track, against 1 for a column of its own ink: blank, inked by another, or beside the crest.
BLANK, SHARED, OFF_CREST = 0.6, 0.02, 0.5


def ridge_of(layout: Layout) -> Floats:
    """The lines in and around the plot, with a usual crest at 1."""
    left, top, right, bottom = (max(round(side / STRIDE), 0) for side in np.add(layout.plot, (-8, -8, 8, 8)))
    ridge = np.zeros_like(layout.heat[Heat.LINE])
    ridge[top:bottom, left:right] = layout.heat[Heat.LINE, top:bottom, left:right]
    return ridge / np.float32(np.percentile(ridge[ridge > 0.3], 85) if ridge.max() > 0.3 else 1)


def tracks_of(layout: Layout, ridge: Floats) -> list[Floats]:
    inked, crest = ridge > 0.05, crest_of(ridge)
    looks, blank = layout.appearance[inked], (1 - ridge / 0.55).clip(0)
    upright = crest_of(ridge, (1,))
    near_crest = (ridge / np.maximum(cv2.dilate(ridge, np.ones((1, 5), np.uint8)), 0.05)) ** 2
    free, untried, tracks = np.ones_like(ridge), crest & (ridge > 0.45), []
    for _ in range(MOST_TRACKS):
        if untried.sum() < SHORTEST:
            break
        look = commonest(layout.appearance[untried])
        tinted, alike = np.zeros((2, *ridge.shape), np.float32)
        tinted[inked] = np.exp(-((unlikeness(looks[:, EMBEDDING:], look[:, EMBEDDING:])[:, 0] / 2.5) ** 2))
        alike[inked] = np.exp(-unlikeness(looks, look)[:, 0] / (2 * SAME_SERIES))
        # Hue is the surer sign: the embedding may drift along a black line.
        own = ridge * free * (0.55 * tinted + 0.7 * alike - 0.25).clip(0)
        climbs = 0.06 * own * upright - SHARED - OFF_CREST * (1 - near_crest) - 0.5 * BLANK * blank
        track = best_track(own - SHARED - BLANK * blank - 0.05 * (1 - ridge), climbs)
        track = unbroken(track, ridge, own)
        taken = band_of(track, ridge.shape)
        if (taken & crest & (free > 0) & (ridge > 0.3)).sum() >= SHORTEST and (taken & untried).any():
            tracks.append(track)
            free[taken] = 0
        else:
            taken = alike > min(0.4, 0.9 * alike[untried].max())
        untried &= ~taken
    return tracks


def commonest(looks: Floats) -> Floats:
    looks = looks[:: 1 + len(looks) // 200]
    alike = np.exp(-unlikeness(looks, looks))
    return np.asarray(np.average(looks, axis=0, weights=alike[alike.sum(axis=1).argmax()])[None])


def crest_of(ridge: Floats, ways: tuple[int, ...] = (0, 1)) -> NDArray[np.bool_]:
    """The cells that top the ridge, looking down the picture (0) or across it (1)."""
    crest = np.zeros(ridge.shape, bool)
    for way in ways:
        before, after, far_before, far_after = (np.roll(ridge, by, way) for by in (1, -1, 2, -2))
        crest |= (ridge > before) & (ridge >= after) & (far_before + far_after < 1.6 * ridge)
    return crest


def best_track(gains: Floats, climbs: Floats) -> Floats:
    """The track with the largest sum of `gains` where it leaves each column and `climbs` over the rows it passes."""
    rows, columns = (np.flatnonzero((gains > 0).any(axis=way)) for way in (1, 0))
    track = np.full(gains.shape[1] + 1, np.nan)
    if not len(rows):
        return track
    window = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    gains, passed = gains[window].T.copy(), (np.cumsum(climbs[window], axis=0) - climbs[window] / 2).T.copy()
    totals = np.zeros((len(gains) + 1, gains.shape[1]), np.float32)
    for column, (gain, sums) in enumerate(zip(gains, passed, strict=True)):
        before = np.maximum(totals[column], 0)
        down, up = np.maximum.accumulate(before - sums) + sums, np.maximum.accumulate((before + sums)[::-1])[::-1]
        totals[column + 1] = np.maximum(down, up - sums) + gain
    last, row = (int(index) for index in np.unravel_index(totals.argmax(), totals.shape))
    every = np.arange(gains.shape[1])
    track[columns[0] + last] = row
    for column in range(last - 1, -1, -1):
        row = int(
            (np.maximum(totals[column], 0) + np.sign(row - every) * (passed[column, row] - passed[column])).argmax()
        )
        track[columns[0] + column] = row
        if totals[column, row] <= 0:
            break
    return track + rows[0]


def unbroken(track: Floats, ridge: Floats, own: Floats) -> Floats:
    """The best part of a track between its leaps over blank paper."""
    xs, ys = cells_of(track).T
    leaps = [run for run in runs_of(ridge[ys, xs] < 0.15) if run[1] - run[0] > LEAP]
    if not leaps:
        return track
    parts = np.concatenate([[0], *leaps, [len(xs)]]).reshape(-1, 2)
    start, stop = max(parts, key=lambda part: own[ys[slice(*part)], xs[slice(*part)]].sum())
    part = np.full_like(track, np.nan)
    if start < stop:
        part[xs[start] : xs[stop - 1] + 2] = track[xs[start] : xs[stop - 1] + 2]
        part[[xs[start], xs[stop - 1] + 1]] = ys[[start, stop - 1]]
    return part


def cells_of(track: Floats) -> Indices:
    """The x and y of every cell that a track passes, in order."""
    columns = np.flatnonzero(np.isfinite(track[:-1] + track[1:]))
    rises = (track[columns + 1] - track[columns]).astype(int)
    counts = abs(rises) + 1
    steps = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    rows = np.repeat(track[columns], counts).astype(int) + steps * np.repeat(np.sign(rises), counts)
    return np.column_stack([np.repeat(columns, counts), rows])


def band_of(track: Floats, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """The cells of a track's ridge."""
    band, (xs, ys) = np.zeros(shape, np.uint8), cells_of(track).T
    band[ys, xs] = 1
    return np.asarray(cv2.dilate(band, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)), iterations=TOUCHING) > 0)


def meeting(ridge: Floats, first: Floats, second: Floats) -> NDArray[np.bool_]:
    """The columns in which two tracks touch, or lie close on one blot of ink."""
    (top, bottom), (other_top, other_bottom) = (
        (np.minimum(track[:-1], track[1:]), np.maximum(track[:-1], track[1:])) for track in (first, second)
    )
    lower, upper = np.maximum(top, other_top), np.minimum(bottom, other_bottom)
    between = ridge[np.nan_to_num((lower + upper) / 2).astype(int), np.arange(len(top))]
    return np.asarray(lower - upper <= np.where(between > 0.6, 3 * TOUCHING, TOUCHING))
