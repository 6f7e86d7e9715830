"""How many series a set of markers forms, where nothing says so."""

from itertools import combinations

import numpy as np

from exchart.core.record import Floats, Indices
from exchart.reader.raster.appearance import groups_of, unlikeness
from exchart.reader.raster.markers.glyphs import Glyphs
from exchart.reader.raster.markers.shared_x import clashes, columns_of, in_step

# Squared distances between looks: the spread of one group, and the least between two series.
TIGHT, DISTINCT = 1.2, 3.4
# Two series lie this many of their standard deviations apart. The halves of one lie about 3.
CLEAR_GAP = 4.5


def natural_groups(looks: Floats) -> Floats:
    """Tight groups, joined again wherever no clear gap parts them."""
    least = 2 if len(looks) < 12 else max(3, len(looks) // 25)
    centres = groups_of(looks, least=least, reach=TIGHT)
    # A series whose markers were drawn by hand, or lie on lines, forms no tight group.
    if len(strays := looks[unlikeness(looks, centres).min(axis=1) > 2 * DISTINCT]) >= least:
        loose = groups_of(strays, least=least, reach=DISTINCT)
        centres = np.vstack([centres, loose[(unlikeness(strays, loose) < DISTINCT).sum(axis=0) >= least]])
    while len(centres) > 1:
        owners = unlikeness(looks, centres).argmin(axis=1)
        groups = [looks[owners == index] for index in range(len(centres))]
        clearness, first, second = min(
            (gap(groups[i], groups[j]), i, j) for i, j in combinations(range(len(groups)), 2)
        )
        if clearness >= 1:
            break
        centres[first] = np.median(np.vstack([groups[first], groups[second], centres[first]]), axis=0)
        centres = np.delete(centres, second, axis=0)
    return centres


def gap(first: Floats, second: Floats) -> float:
    """From 1, two groups of looks are different series."""
    if min(len(first), len(second)) < 2:
        return 0
    way = np.median(second, axis=0) - np.median(first, axis=0)
    length = float(np.linalg.norm(way)) + 1e-9
    strays = np.concatenate([(own - np.median(own, axis=0)) @ way / length for own in (first, second)])
    return min(length / DISTINCT**0.5, length / (CLEAR_GAP * 1.25 * abs(strays).mean() + 1e-9))


def by_columns(markers: Glyphs, looks: Floats, groups: Floats, joined: bool) -> Floats:
    """Where series share their x, the markers at each say how many they are, if their looks agree."""
    columns = columns_of(markers)
    count = int(np.percentile([len(column) for column in columns], 80, method="lower"))
    if len(columns) < 5 or count < 2 or count == len(groups):
        return groups
    counted = groups_of(looks, count, reach=2 * TIGHT)
    before, after = (unlikeness(looks, centres).argmin(axis=1) for centres in (groups, counted))
    if count > len(groups):
        better = clashes(columns, after) < 0.4 * clashes(columns, before)
    else:
        better = joined and clashes(columns, after) < clashes(columns, before) + 0.03
    return counted if better and in_step(columns, after) else groups


def shaded_by_size(sizes: Floats, owners: Indices) -> bool:
    """Whether the groups follow one another in size, as where a bubble's colour repeats its value."""
    return bool(np.count_nonzero(np.diff(owners[np.argsort(sizes)])) < len(set(owners)))
