"""Bars that the network has missed, found by their series' colour where their group or stack has room for them."""

import numpy as np

from exchart.core.record import Floats
from exchart.reader.interpret.axes.categories import Slots
from exchart.reader.raster.bars.bodies import Bar, spots
from exchart.reader.raster.colours import FLAT
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import runs_of

# Pixels: the shortest run that shows a fill, and the widest gap that an outline or a gridline leaves in one.
SHORTEST, GAP = 4, 5


def in_empty_seats(layout: Layout, bars: list[Bar], members: list[list[int]], slots: Slots, foot: float) -> list[Bar]:
    """`members` are each series' bars."""
    found: list[Bar] = []
    for own in ([bars[index] for index in one] for one in members if len(one) > 1):
        places = np.array([bar.place for bar in own])
        owners = slots.nearest(places)
        colours = np.median(layout.colours([spots(layout, bar) for bar in own]), axis=1)
        colour, width = np.median(colours, axis=0), float(np.median([bar.width for bar in own]))
        # A hatch has no one colour, and the ground's would be found everywhere.
        if np.median(abs(colours - colour).max(axis=1)) > FLAT / 2 or abs(colour - layout.ground).max() < 2 * FLAT:
            continue
        for place in np.delete(slots.places, owners) + np.median(places - slots.places[owners]):
            column = [bar for bar in (*bars, *found) if abs(bar.place - place) < width / 2]
            found += _run_of(layout, Bar(float(place), width, foot, foot), colour, column)
    return found


def _run_of(layout: Layout, seat: Bar, colour: Floats, column: list[Bar]) -> list[Bar]:
    """The longest of this colour that is no bar yet, and stands on the axis or on another."""
    across = 1 - int(layout.horizontal)
    levels = np.arange(layout.plot[across] - GAP, layout.plot[across + 2] + GAP) + 0.5
    grid = np.dstack(np.meshgrid(seat.place + seat.width * np.linspace(-0.3, 0.3, 7), levels))
    filled = (abs(layout.colours(grid[..., :: 1 if across else -1]) - colour).max(axis=2) < FLAT).mean(axis=1) > 0.25
    for start, stop in runs_of(~filled):
        filled[start:stop] = start > 0 and stop < len(levels) and stop - start <= GAP
    for bar in column:
        filled &= abs(levels - bar.middle) > bar.length / 2
    ends = np.array([seat.low, *(end for bar in column for end in (bar.low, bar.high))])
    runs = (levels[0] - 0.5 + runs_of(filled)).tolist()
    runs = [run for run in runs if np.ptp(run) >= SHORTEST and abs(np.subtract.outer(run, ends)).min() < GAP]
    return [Bar(seat.place, seat.width, *run) for run in sorted(runs, key=np.ptp)[-1:]]
