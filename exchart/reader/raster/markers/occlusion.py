"""Markers that all but hide another: beside the rest of their series, they bulge on one side."""

import numpy as np

from exchart.core.record import Floats, Indices, heading
from exchart.reader.raster.markers.glyphs import Glyphs
from exchart.reader.raster.network.layout import Layout

RAYS = heading(np.arange(24) * np.pi / 12)
# In markers' sizes: where along each ray the edge is sought.
RING = np.linspace(0.3, 0.9, 13)
# A line or an error bar that leaves a marker meets fewer rays than these.
ARC = 5
# So few markers do not show what is usual.
FEWEST = 4
# In multiples of how much the series' edges vary: a bulge that needs a look, and one that is a marker.
SUSPECT, SURE = 4.5, 6.5
# Pixels by which edges vary at least: a tool that draws on whole pixels makes some markers one wider.
SNAP = 0.24


def bulges_of(layout: Layout, markers: Glyphs, owners: Indices) -> tuple[Floats, Floats]:
    """How clearly each marker bulges, and the way to the centre of what lies under it."""
    clearness, ways = np.zeros(len(markers)), np.zeros((len(markers), 2))
    size = float(np.median(markers.sizes))
    first, second = neighbours(markers.centres, 1.7 * size)
    # A ray that runs into a marker which was found shows nothing.
    tips = markers.centres[first, None] + 0.7 * size * RAYS - markers.centres[second, None]
    blocked = np.zeros((len(markers), len(RAYS)), bool)
    np.logical_or.at(blocked, first, np.linalg.norm(tips, axis=2) < 0.8 * size)
    for series in np.flatnonzero(np.bincount(owners) >= FEWEST):
        own = owners == series
        size = float(np.median(markers.sizes[own]))
        reach, *beside = inked_reach(layout, markers.centres[own], size)
        excess = np.where(blocked[own], 0, reach - np.median(reach, axis=0))
        # A line that passes a marker goes on to both sides of it.
        rounded = excess - np.min(beside, axis=0)
        arcs = np.min([np.roll(rounded, turn - ARC // 2, axis=1) for turn in range(ARC)], axis=0)
        # Where the two are alike, the centre is put between them, and they bulge both ways.
        both = arcs + np.roll(arcs, len(RAYS) // 2, axis=1).clip(-0.02)
        depths = both.max(axis=1).clip(0)
        ways[own] = RAYS[(both + 0.1 * arcs).argmax(axis=1)] * size * depths[:, None]
        clearness[own] = depths / (np.median(abs(excess)) + max(0.01, SNAP * layout.move.zoom / size))
    return clearness, ways


def inked_reach(layout: Layout, centres: Floats, size: float) -> Floats:
    """How much of each ray is inked, in markers' sizes, and of the same ray a marker to its left and to its right."""
    sides = np.multiply.outer([0, -1, 1], RAYS[:, ::-1] * [-1, 1])[:, None, :, None]
    colours = layout.colours(centres[:, None, None] + (RAYS[:, None] * RING[:, None] + sides) * size)
    ink = np.linalg.norm(colours - np.median(colours[0, :, :, -1], axis=1)[:, None, None], axis=-1)
    return np.asarray((ink / (0.7 * np.median(ink[0].max(axis=2)) + 1)).clip(0, 1).mean(axis=-1) * np.ptp(RING))


def neighbours(places: Floats, reach: float) -> tuple[Indices, Indices]:
    """The indices of all pairs within reach, both ways round, without comparing each place with every other."""
    order, pairs = np.argsort(places[:, 0]), [np.empty((2, 0), np.intp)]
    for step in range(1, len(order)):
        apart = places[order[step:]] - places[order[:-step]]
        if apart[:, 0].min() > reach:
            break
        pairs.append(np.array([order[step:], order[:-step]])[:, np.hypot(*apart.T) < reach])
    first, second = np.hstack(pairs)
    return np.append(first, second), np.append(second, first)
