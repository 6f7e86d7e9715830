"""Finding bars and their segments. `place` runs along the categories and `level` along the values."""

from dataclasses import dataclass
from itertools import compress, pairwise

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from exchart.core.record import Floats, Indices, Point, point
from exchart.reader.raster.colours import FLAT, colour_steps
from exchart.reader.raster.legend import Key, away_from
from exchart.reader.raster.network.channels import INSET, STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import crests

# The height of a ridge that is an edge, and the mean of the mask between two edges that makes a body of it.
EDGE, FAIR_PART = 0.35, 0.2
# Cells. A notch or a spike that a whisker makes in a body's end is no wider.
SEAM = 4
# Pixels by which a body may stop short of its edge.
FADING = 14


@dataclass(frozen=True)
class Bar:
    place: float
    width: float
    low: float
    high: float

    @property
    def length(self) -> float:
        return self.high - self.low

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2


def pixel(layout: Layout, place: float, level: float) -> Point:
    return point((level, place) if layout.horizontal else (place, level))


def spots(layout: Layout, bar: Bar) -> list[Point]:
    """Places all over a bar, so that a printed value or a hatch does not decide its colour."""
    length, width = max(bar.length - 2 * INSET, 0), max(bar.width - 2 * INSET, 0)
    shares = (-0.45, -0.2, 0, 0.2, 0.45)
    return [pixel(layout, bar.place + a * width, bar.middle + b * length) for a in shares for b in shares]


def find_pieces(layout: Layout, keys: list[Key]) -> list[Bar]:
    """The bodies in the plot, each cut wherever it has an edge or changes colour."""
    body, edge = filled(layout).T if layout.horizontal else filled(layout), upright(layout, Heat.EDGE)
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(solid(body, edge), connectivity=4)
    bars = []
    for label in range(1, count):
        x, y, width, height, _ = boxes[label]
        mask = labels[y : y + height, x : x + width] == label
        runs = even_runs(mask, any_width=layout.kind == "histogram")
        for first, last in (run for even in runs for run in one_colour(layout, mask, x, y, *even)):
            rows = np.flatnonzero(mask[:, first:last].mean(axis=1) >= 0.5) + y
            if len(rows):
                bars += bars_between(
                    layout, edge[:, x + first : x + last].mean(axis=1), rows[0], rows[-1] + 1, x + first, x + last
                )
    clear = away_from(keys, np.reshape([pixel(layout, bar.place, bar.middle) for bar in bars], (-1, 2)))
    return [bar for bar in compress(bars, clear) if is_inside(layout, bar) and is_bounded(layout, bar)]


def filled(layout: Layout) -> Floats:
    """The bodies, whose heat fades in a large pale bar: a flat rectangle is one if a fair part of it looks like one."""
    body = layout.heat[Heat.BODY].copy()
    for x, y, width, height in flat_rectangles(layout):
        if min(width, height) > 2 * FADING:
            cells = body[y // STRIDE + 1 : (y + height) // STRIDE, x // STRIDE + 1 : (x + width) // STRIDE]
            cells[:] = 1 if cells.mean() > FAIR_PART else cells
    return np.asarray(body)


def flat_rectangles(layout: Layout) -> Indices:
    """The left, top, width and height of each rectangle of one colour in the picture."""
    changes = cv2.morphologyEx(layout.picture, cv2.MORPH_GRADIENT, np.ones((3, 3)))
    flat = cv2.inRange(changes, np.zeros(3), np.full(3, float(FLAT)))
    patches = cv2.connectedComponentsWithStats(flat, connectivity=4)[2][1:]
    return np.asarray(patches[patches[:, 4] > 0.9 * patches[:, 2] * patches[:, 3], :4])


def solid(body: Floats, edge: Floats) -> NDArray[np.uint8]:
    """The bodies without their holes: what lies between two edges is one bar if a fair part of it looks like one."""
    ridges, mask = edge > EDGE, body > 0.5
    stretches = np.cumsum(ridges, axis=0)
    closed = (stretches > 0) & (stretches < stretches[-1]) & ~ridges
    labels = stretches + np.arange(body.shape[1]) * (len(body) + 1)
    _, own = np.unique(labels[closed], return_inverse=True)
    mask[closed] |= (np.bincount(own, body[closed]) / np.bincount(own))[own] > FAIR_PART
    return mask.astype(np.uint8)


def upright(layout: Layout, heat: Heat) -> Floats:
    """A heat map as levels x places."""
    return np.asarray(layout.heat[heat].T if layout.horizontal else layout.heat[heat])


def profile_of(layout: Layout, heat: Heat, bar: Bar) -> Floats:
    """A heat map's mean over a bar's width, for each cell along the values."""
    half = max(bar.width / 2 - INSET, STRIDE / 2)
    first, last = max(round((bar.place - half) / STRIDE), 0), round((bar.place + half) / STRIDE)
    return np.asarray(upright(layout, heat)[:, first : max(last, first + 1)].mean(axis=1))


def edge_at(layout: Layout, bar: Bar, level: float) -> float:
    """How clearly an edge crosses the whole bar here."""
    cell = int(level / STRIDE)
    return float(profile_of(layout, Heat.EDGE, bar)[max(cell - 1, 0) : cell + 2].max(initial=0))


def even_runs(mask: Floats, any_width: bool) -> list[tuple[int, int]]:
    """The columns of each bar in a patch that may hold neighbours of other lengths."""
    ends = np.column_stack([mask.argmax(axis=0), mask[::-1].argmax(axis=0)])
    if len(ends) > 2 * SEAM and not any_width:
        ends = np.median(
            sliding_window_view(np.pad(ends, ((SEAM, SEAM), (0, 0)), "edge"), 2 * SEAM + 1, axis=0), axis=2
        )
    cuts = [0, *(np.flatnonzero(abs(np.diff(ends, axis=0)).max(axis=1, initial=0) > 2) + 1), len(ends)]
    runs = list(pairwise(cuts))
    least = 2 if any_width else 0.6 * max(last - first for first, last in runs)
    wide = [(first, last) for first, last in runs if last - first >= least]
    return wide if len(wide) > 1 and sum(last - first for first, last in wide) > 0.7 * len(ends) else [(0, len(ends))]


def bars_between(layout: Layout, profile: Floats, top: int, bottom: int, left: int, right: int) -> list[Bar]:
    """A body's two ends lie on the edges nearest to it, and any edge or change of colour in it parts two segments."""
    indices, heights = crests(profile, 0.15)
    levels = (indices + 0.5) * STRIDE
    place, width = (left + right) / 2 * STRIDE, (right - left) * STRIDE + 2 * INSET
    body = Bar(place, width, top * STRIDE - INSET, bottom * STRIDE + INSET)
    ends = [end_of(layout, body, way, levels, heights) for way in (-1, 1)]
    cuts = [*ends, *levels[(heights > 0.8 * EDGE) & (levels > ends[0] + 2) & (levels < ends[1] - 2)]]
    grid = np.dstack(np.meshgrid(np.linspace(left + 0.5, right - 0.5, 7) * STRIDE, np.arange(ends[0] + 1, ends[1])))
    colours = np.median(layout.colours(grid[..., :: -1 if layout.horizontal else 1]), axis=1) if len(grid) else grid
    for level in ends[0] + 1 + np.append(colour_steps(colours, 6), colour_steps(colours, 15)):
        if abs(np.subtract(cuts, level)).min() > 4:
            cuts.append(level)
    return [Bar(place, width, low, high) for low, high in pairwise(sorted(cuts))]


def end_of(layout: Layout, body: Bar, way: int, levels: Floats, heights: Floats) -> float:
    """The edge at which a body ends. It may spill past that along a whisker, or fade short of it in a hatch or dots."""
    guess = body.high if way > 0 else body.low
    beyond = (levels - guess) * way
    if abs(beyond).min(initial=np.inf) < 2 * STRIDE:
        return float(levels[abs(beyond).argmin()])
    spill = (-beyond[(beyond < 0) & (beyond > -body.length / 2) & (heights > EDGE)]).min(initial=np.inf)
    if np.isfinite(spill) and is_plain(layout, body, guess - way * spill / 2, guess + way * 2 * INSET):
        return guess - way * float(spill)
    short = beyond[beyond > 0].min(initial=np.inf)
    if short < FADING or (
        np.isfinite(short) and is_plain(layout, body, guess - way * FADING, guess + way * (short - 4))
    ):
        return guess + way * float(short)
    return guess


def is_plain(layout: Layout, bar: Bar, first: float, last: float) -> bool:
    """Whether one colour runs between these levels, but for what covers a small part of the bar's width."""
    grid = np.dstack(np.meshgrid(bar.place + bar.width * np.linspace(-0.4, 0.4, 8), np.linspace(first, last, 12)))
    colours = np.median(layout.colours(grid[..., :: -1 if layout.horizontal else 1]), axis=1)
    return bool(np.ptp(colours, axis=0).max() < FLAT)


def is_bounded(layout: Layout, bar: Bar) -> bool:
    """A patch of bare ground may pass for a white bar, but has neither two clear ends nor two sides to be seen."""
    if min(edge_at(layout, bar, level) for level in (bar.low, bar.high)) > 1.5 * EDGE:
        return True
    places = bar.place + np.add.outer([-bar.width / 2, bar.width / 2], np.arange(-4, 4.1, 0.5)).ravel()
    grid = np.dstack(np.meshgrid(places, np.linspace(bar.low, bar.high, 13)[1:-1]))
    sides = np.median(layout.colours(grid[..., :: -1 if layout.horizontal else 1]), axis=0).reshape(2, -1, 3)
    return bool(np.ptp(sides, axis=1).max(axis=1).min() > FLAT)


def is_inside(layout: Layout, bar: Bar) -> bool:
    left, top, right, bottom = layout.plot
    x, y = pixel(layout, bar.place, bar.middle)
    return left - 6 < x < right + 6 and top - 6 < y < bottom + 6


def one_colour(layout: Layout, mask: Floats, x: int, y: int, first: int, last: int) -> list[tuple[int, int]]:
    """A run of columns of the patch at cell (x, y), parted where neighbours of one length differ in colour."""
    rows = np.flatnonzero(mask[:, first:last].mean(axis=1) >= 0.5)
    if not len(rows):
        return []
    # Every row counts, for a few might keep in step with a hatch, which then looks like stripes of colour.
    places, levels = np.arange((x + first) * STRIDE, (x + last) * STRIDE), (y + 0.5 + rows) * STRIDE
    grid = np.dstack(np.meshgrid(places, levels))[..., :: -1 if layout.horizontal else 1]
    colours = layout.colours(grid)
    medians, means = np.median(colours, axis=0), colours.mean(axis=0)
    # Where a hatch is about half ink, the median leaps between ink and paper, and the mean does not.
    steps = [at for at in colour_steps(medians, 4) if step_in(means, int(at), 10) > 0.4 * step_in(medians, int(at), 4)]
    cuts = first + np.round(np.array(steps) / STRIDE).astype(int)
    return [run for run in zip([first, *(cuts + 1)], [*(cuts - 1), last], strict=True) if run[0] < run[1]]


def step_in(colours: Floats, at: int, reach: int) -> float:
    return float(abs(colours[max(at - reach, 0) : at].mean(axis=0) - colours[at + 1 :][:reach].mean(axis=0)).max())
