"""Bars that the network has missed, found by their series' colour where their group or stack has room for them."""

import numpy as np

from exchart.core.record import Floats
from exchart.reader.interpret.axes.categories import Slots
from exchart.reader.raster.bars.bodies import Bar, spots
from exchart.reader.raster.bars.grouping import Grouping
from exchart.reader.raster.colours import FLAT
from exchart.reader.raster.legend import Key
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import runs_of

# Pixels: the shortest run that shows a fill, and the widest gap that an outline or a gridline leaves in one.
SHORTEST, GAP = 4, 5


def in_empty_seats(
    layout: Layout, bars: list[Bar], grouping: Grouping, keys: list[Key], slots: Slots, foot: float
) -> list[Bar]:
    members = [[bars[index] for index in one] for one in grouping.members if len(one) > 1]
    sought = [(colour, _seats(own, slots, foot)) for own in members if (colour := _fill_of(layout, own)) is not None]
    # A key without any bars may be that of a pale segment in the stacks.
    named = {name for name, own in zip(grouping.names, grouping.members, strict=True) if own}
    stacks = [Bar(bar.place, bar.width, foot, foot) for bar in max(members, key=len, default=[])]
    sought += [(layout.colours(key.at), stacks) for key in keys if key.name not in named and len(named) > 1]
    found: list[Bar] = []
    # The ground's colour would be found everywhere.
    for colour, seats in (one for one in sought if abs(one[0] - layout.ground).max() > 1.5 * FLAT):
        for seat in seats:
            column = [bar for bar in (*bars, *found) if abs(bar.place - seat.place) < seat.width / 2]
            found += _run_of(layout, seat, colour, column)
    return found


def _fill_of(layout: Layout, bars: list[Bar]) -> Floats | None:
    """None for a hatch, which has no one colour."""
    colours = np.median(layout.colours([spots(layout, bar) for bar in bars]), axis=1)
    colour = np.median(colours, axis=0)
    return colour if np.median(abs(colours - colour).max(axis=1)) < FLAT / 2 else None


def _seats(bars: list[Bar], slots: Slots, foot: float) -> list[Bar]:
    """Where a series would have its bars in the categories in which it has none."""
    places, width = np.array([bar.place for bar in bars]), float(np.median([bar.width for bar in bars]))
    owners = slots.nearest(places)
    empty = np.delete(slots.places, owners) + np.median(places - slots.places[owners])
    return [Bar(place, width, foot, foot) for place in empty.tolist()]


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
