"""The bands of a stack. In every column they lie in one order, so their borders are the best cuts of its looks."""

import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats, Indices
from exchart.reader.raster.network.channels import SAME_SERIES, STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample, summit

# Pixels at each end of the stack.
RIM = 5
# How many cells of the wrong look a border accepts in order to lie on a ridge.
ON_RIDGE = 3


def stacking(owners: Indices, inner: NDArray[np.bool_], count: int) -> Indices:
    """The bands from the bottom up, by which lies under which in the columns that they share."""
    rows, own = np.arange(len(owners))[:, None], np.array([inner & (owners == band) for band in range(count)])
    sizes = own.sum(axis=1)
    depths = (own * rows).sum(axis=1) / np.maximum(sizes, 1)
    under = (np.sign(depths[:, None] - depths) * np.minimum(sizes[:, None], sizes)).sum(axis=2)
    # Bands that never meet are ordered through those that meet both.
    before = under > 0.02 * np.minimum(sizes.sum(axis=1)[:, None], sizes.sum(axis=1))
    return np.argsort(-(np.linalg.matrix_power(before + np.eye(count), count) > 0).sum(axis=1), kind="stable")


def borders_of(unlike: Floats, body: Floats, line: Floats) -> tuple[Floats, float]:
    """The y pixel of the stack's foot and of each band's top in every column, and the share that fits badly."""
    filled = np.maximum(body, line).clip(0, 1)
    bands = np.sqrt(unlike / SAME_SERIES).clip(max=1.5).transpose(2, 0, 1) * body + 1.5 * (1 - filled)
    blank = 2 * body + 0.3 * line
    # Each layer's cost from the bottom of the picture up to each row.
    sums = np.pad(np.cumsum(np.array([blank, *bands, blank])[:, ::-1], axis=1), ((0, 0), (1, 0), (0, 0)))
    drawn = np.pad((line[:-1] + line[1:])[::-1] / 2, ((1, 1), (0, 0)))
    best, starts = sums[0], []
    for own in sums[1:]:
        starts.append(best - own - ON_RIDGE * drawn)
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
    # At its two ends the stack has an outline, or fades, so its borders are carried on from a little way in.
    inner, columns = xs.clip(xs[0] + RIM, xs[-1] - RIM), (np.arange(rows.shape[1]) + 0.5) * STRIDE
    borders = np.array([2 * np.interp(inner, columns, row) - np.interp(2 * inner - xs, columns, row) for row in rows])
    for border in borders:
        for _ in range(2):
            before, at, after = (
                sample(layout.heat[Heat.LINE], np.column_stack([xs, border + way * STRIDE])) for way in (-1, 0, 1)
            )
            border += STRIDE * summit(before, at, after) * (at > 0.3)
    return np.asarray(np.minimum.accumulate(borders, axis=0))
