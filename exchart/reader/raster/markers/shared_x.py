"""Markers that share their x, as in a time course. Their order and the lines between them tell what looks cannot."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats, Indices
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.raster.markers.glyphs import Glyphs
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample

# In markers' sizes: how far apart in x those of one column may be, and how far from another one may hide.
ONE_COLUMN, HIDING = 0.35, 0.9
# The lines' heat along a leg that is drawn, and what such a leg is worth in distance between looks.
DRAWN, LEG_WORTH = 0.4, 2.0
# Where series were measured together: the share of columns that have several, and of markers that may seem to clash.
SHARED, CLASHING = 0.4, 0.22


def columns_of(markers: Glyphs) -> list[Indices]:
    """The markers at each x, from the left."""
    order, xs = np.argsort(markers.centres[:, 0]), np.sort(markers.centres[:, 0])
    starts, reach = [0], ONE_COLUMN * np.median(markers.sizes)
    for index, x in enumerate(xs):
        if x - xs[starts[-1]] > reach:
            starts.append(index)
    return np.split(order, starts[1:])


def clashes(columns: list[Indices], owners: Indices) -> float:
    """The share of markers whose series has another at the same column."""
    return 1 - sum(len(set(owners[column])) for column in columns) / sum(map(len, columns))


def in_step(columns: list[Indices], owners: Indices) -> bool:
    """Whether several series were measured at the same x, each once."""
    shared = np.mean([len(set(owners[column])) > 1 for column in columns])
    return bool(shared > SHARED and clashes(columns, owners) < CLASHING)


def drawn(layout: Layout, starts: Floats, ends: Floats) -> Floats:
    """How clearly a line joins each of the starts to each of the ends."""
    shares = np.linspace(0.2, 0.8, 9)[:, None]
    legs = starts[:, None, None] * (1 - shares) + ends[None, :, None] * shares
    return np.asarray(np.percentile(sample(layout.heat[Heat.LINE], legs), 35, axis=2))


def lines_of_looks(columns: list[Indices], owners: Indices, count: int) -> Indices:
    """Each series once for every line that it is: lines may differ only in their dashes or their labels."""
    seen = np.array([np.bincount(owners[column], minlength=count) for column in columns]).T
    lines = [int(np.percentile(own[own > 0], 40, method="lower")) if (own > 0).sum() > 2 else 1 for own in seen]
    return np.repeat(np.arange(count), lines)


def linked(layout: Layout, markers: Glyphs, columns: list[Indices], unlike: Floats) -> Indices:
    """Each marker's series, if a line goes from column to column through one marker of each."""
    owners, last = unlike.argmin(axis=1), np.full(unlike.shape[1], -1)
    # From the right, where time courses have drawn apart.
    for column in columns[::-1]:
        here, before = markers.centres[column], markers.centres[last]
        legs = drawn(layout, here, before) - 1e-3 * abs(here[:, None, 1] - before[:, 1])
        # A start is neither helped nor hindered.
        costs = np.sqrt(unlike[column]) - LEG_WORTH * np.where(last < 0, DRAWN, legs)
        # A steep rise puts several markers of one series at one column.
        for marker, series in pair_up(costs, costs.min(axis=1).max() + LEG_WORTH).items():
            if costs[marker, series] < costs[marker].min() + LEG_WORTH / 2:
                owners[column[marker]], last[series] = series, column[marker]
    return np.asarray(owners)


def hidden(layout: Layout, markers: Glyphs, owners: Indices, bulging: NDArray[np.bool_]) -> dict[int, list[int]]:
    """For each marker that hides those of other series, which they are. Series must share their x to show it."""
    columns, found = columns_of(markers), defaultdict(list)
    if in_step(columns, owners):
        for series in np.unique(owners).tolist():
            for index in covers(layout, markers, columns, np.flatnonzero(owners == series), bulging):
                found[index].append(series)
    return found


def covers(
    layout: Layout, markers: Glyphs, columns: list[Indices], own: Indices, bulging: NDArray[np.bool_]
) -> list[int]:
    """The markers of other series under which this one has its own, at columns where none of it is seen."""
    centres, size = markers.centres, float(np.median(markers.sizes))
    own = own[np.argsort(centres[own, 0])]
    xs, lacking = centres[own, 0], [column for column in columns if not np.isin(column, own).any()]
    if len(own) < 3 or sum(xs[0] < centres[column[0], 0] < xs[-1] for column in lacking) > 0.5 * len(own):
        return []
    found: list[int] = []
    places = centres[[column[0] for column in columns], 0]
    # Only a smooth series that is seen at most columns says where its next marker lies.
    smooth = len(own) > 2 * len(lacking) and np.median(abs(np.diff(centres[own, 1], 2))) < 2 * size
    for column in sorted(lacking, key=lambda column: abs(centres[column[0], 0] - xs).min()):
        known = centres[[*own, *found]]
        known, here = known[np.argsort(known[:, 0])], centres[column]
        after = int(np.searchsorted(known[:, 0], here[0, 0]))
        beside = known[max(after - 1, 0) : after + 1]
        if abs(beside[:, 0] - here[0, 0]).min() < ONE_COLUMN * size:
            continue
        low, high = sorted([beside[0, 0], here[0, 0]])
        # Beyond the last that is seen, a series goes on column by column.
        if len(beside) == 1 and ((places > low + ONE_COLUMN * size) & (places < high - ONE_COLUMN * size)).any():
            continue
        (x, y), (next_x, next_y) = known[max(min(after - 1, len(known) - 2), 0) :][:2]
        expected = y + (next_y - y) * (here[:, 0] - x) / max(next_x - x, 1)
        near = smooth & (abs(expected - here[:, 1]) < HIDING * size)
        legs = drawn(layout, here, beside).min(axis=1) + DRAWN * (near | bulging[column])
        if legs.max() >= DRAWN:
            found.append(int(column[legs.argmax()]))
    return found
