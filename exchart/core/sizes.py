"""What a bubble's radius stands for."""

import math
from bisect import bisect
from itertools import pairwise

from exchart.core.plotted import Plotted

# Pairs of a radius in pixels and the size that it stands for, smallest first.
Sizes = tuple[tuple[float, float], ...]


def size_scale(chart: Plotted) -> Sizes:
    """The legend's sizes. Without a legend the largest bubble is 1, and without bubbles there are none."""
    largest = max((mark.radius or 0 for series in chart.series for mark in series.marks), default=0)
    if not largest:
        return ()
    sizes = tuple(sorted(dict(chart.sizes).items())) or ((largest, 1.0),)
    return sizes if len(sizes) > 1 else ((0.0, 0.0), *sizes)


def size_of(radius: float, scale: Sizes) -> float:
    """By area, from the two nearest keys, since a tool may give its smallest value a bubble that can be seen."""
    upper = min(max(bisect(scale, radius, key=lambda pair: pair[0]), 1), len(scale) - 1)
    (r0, size0), (r1, size1) = scale[upper - 1], scale[upper]
    size = size0 + (size1 - size0) * ((radius - r0) / (r1 - r0)) * ((radius + r0) / (r1 + r0))
    return size if min(size0, size1) < 0 else max(size, 0)


def radius_of(size: float, scale: Sizes) -> float | None:
    """None for a size that no bubble has."""
    (r0, size0), (r1, size1) = next((keys for keys in pairwise(scale) if size <= keys[1][1]), scale[-2:])
    area = r0**2 + (r1**2 - r0**2) * (size - size0) / (size1 - size0) if size0 != size1 else 0
    return math.sqrt(area) if area > 0 else None
