"""Error bars, and the whiskers of boxes: the ends that a ridge of whisker joins to each mark."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats
from exchart.reader.channels import EMBEDDING, STRIDE, Heat
from exchart.reader.labels import pair_up
from exchart.reader.layout import Layout
from exchart.reader.maps import distances, peaks, sample
from exchart.reader.tracers.outlines import edges_in, profiles_at

# The heights of a ridge that is a whisker, of a peak that may be an end, and of one that clearly is.
RIDGE, POSSIBLE, CLEAR = 0.25, 0.12, 0.45
# Pixels: how far an end may lie beside its mark, the longest gap in a ridge, and the shortest whisker.
BESIDE, GAP, SHORTEST = 3.0, 8, 1.5
WAYS = np.array([-1, 1])


@dataclass(frozen=True)
class Whiskers:
    """For each mark, towards lesser and towards greater pixels."""

    # Where each ends along its axis, or nan.
    ends: Floats
    # The heights of the ends' peaks.
    heights: Floats
    # How far a ridge runs from the mark, be it the mark's own or another's.
    reaches: Floats


def whiskers_from(layout: Layout, origins: Floats, along: int, mirrored: bool) -> Whiskers:
    """Those that start at `origins` (marks x 2 ways x 2) and run along the picture's axis `along`.

    Where several overlap on one line, each end goes to one mark: by colour, by order, and by having a twin as far on
    the mark's other side, if whiskers may be `mirrored`.
    """
    reaches = reaches_from(layout, origins, along)
    ends, heights = candidates(layout, origins, reaches, along)
    found, own = np.full(reaches.shape, np.nan), np.zeros(reaches.shape)
    marks = np.flatnonzero((reaches > 0).any(axis=1) | (distances(origins[:, 0], ends) < GAP).any(axis=1))
    offsets = ends - origins[marks, :, None]
    lengths, aside = offsets[..., along] * WAYS[:, None], abs(offsets[..., 1 - along])
    joined = (aside < BESIDE) & (lengths > SHORTEST) & (lengths < reaches[marks, :, None] + GAP / 2)
    rows = np.argwhere(joined)
    mark, way, end = rows.T
    length = lengths[mark, way, end]
    tints = (layout.looks(places)[:, EMBEDDING:] for places in (origins[marks[mark], way], ends[end]))
    costs = np.full(joined.shape, np.inf)
    costs[joined] = (
        0.3 * (length / length.max(initial=1)) ** 2
        + 0.1 * aside[joined]
        + 0.15 * np.linalg.norm(np.subtract(*tints), axis=1)
        - 1.5 * np.minimum(heights[end], CLEAR)
    )
    if mirrored:
        twins = np.where(joined[mark, 1 - way], abs(lengths[mark, 1 - way] - length[:, None]), np.inf)
        costs[joined] -= np.exp(-((twins.min(axis=1, initial=np.inf) / 1.5) ** 2))
    for row, column in pair_up(costs.reshape(2 * len(marks), len(ends)), 2).items():
        place = marks[row // 2], row % 2
        found[place], own[place] = ends[column, along], heights[column]
    return Whiskers(found, own, reaches)


def reaches_from(layout: Layout, origins: Floats, along: int) -> Floats:
    def ridge(starts: Floats, ways: NDArray[np.intp], steps: Floats) -> NDArray[np.bool_]:
        grid = np.repeat(starts[:, None, None], len(steps), axis=1).repeat(3, axis=2)
        grid[..., along] += (ways[:, None] * steps)[..., None]
        grid[..., 1 - along] += (-1.5, 0, 1.5)
        return np.asarray(sample(layout.heat[Heat.WHISKER], grid).max(axis=2) > RIDGE)

    starts, ways = origins.reshape(-1, 2), np.tile(WAYS, len(origins))
    # The ridge of a whisker that runs the other way spills over the mark by a little.
    begun, reaches = ridge(starts, ways, np.arange(4, 2 + GAP, STRIDE)).any(axis=1), np.zeros(len(starts))
    steps = np.arange(4, layout.picture.shape[1 - along], STRIDE)
    for index, on in zip(np.flatnonzero(begun), ridge(starts[begun], ways[begun], steps), strict=True):
        reaches[index] = steps[on][np.argmax(np.diff(steps[on], append=np.inf) > GAP)]
    return reaches.reshape(-1, 2)


def candidates(layout: Layout, origins: Floats, reaches: Floats, along: int) -> tuple[Floats, Floats]:
    """The network's ends, and the places where a long ridge stops with neither an end nor a mark."""
    ends, heights = peaks(layout.heat[Heat.END], POSSIBLE)
    stops = origins.copy()
    stops[..., along] += WAYS * (reaches - STRIDE)
    for stop in stops[reaches > GAP]:
        if distances(stop, np.vstack([ends, origins.reshape(-1, 2)])).min() > 0.75 * GAP:
            ends, heights = np.vstack([ends, stop]), np.append(heights, POSSIBLE)
    return ends, heights


def sharp_ends(layout: Layout, origins: Floats, ends: Floats, along: int) -> Floats:
    """The middle of each cap or else the tip of the line, on the full-size picture."""
    there, sharp = np.isfinite(ends), ends.copy()
    if there.any():
        guesses = origins[there]
        lengths, guesses[:, along] = ends[there] - guesses[:, along], ends[there]
        room = np.where(lengths[:, None] * WAYS < 0, abs(lengths[:, None]) - 2, np.inf)
        asides = np.tile(np.arange(-3.5, 4, 0.5), (len(guesses), 1))
        sharp[there] = edges_in(profiles_at(layout, guesses, along, asides, room, trim=0)).levels
    return sharp
