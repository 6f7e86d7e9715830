"""The room between bars, which looks like a pale bar where gridlines or the plot's own ground frame it."""

import numpy as np

from exchart.reader.raster.bars.bodies import Bar, pixel, spots
from exchart.reader.raster.colours import FLAT
from exchart.reader.raster.network.layout import Layout

# An edge that shows along this share of the plot is a gridline or the plot's own.
RULED = 0.55


def without_bare_ground(layout: Layout, bars: list[Bar], foot: float) -> list[Bar]:
    """A bar of the ground's colour needs an outline of its own across its far end."""
    colours = np.median(layout.colours([spots(layout, bar) for bar in bars]), axis=1)
    bare = abs(colours - layout.ground).max(axis=1) < FLAT
    if bare.all():
        return bars
    return [bar for bar, is_bare in zip(bars, bare, strict=True) if not is_bare or _is_outlined(layout, bar, foot)]


def _is_outlined(layout: Layout, bar: Bar, foot: float) -> bool:
    along, level = int(layout.horizontal), max(bar.low, bar.high, key=lambda end: abs(end - foot))

    def edged(start: float, stop: float, count: int) -> float:
        grid = np.dstack(np.meshgrid(np.linspace(start, stop, count), level + np.linspace(-3, 3, 13)))
        changes = np.ptp(layout.colours(grid[..., :: -1 if along else 1]), axis=0).max(axis=1)
        return float((changes > 2 * FLAT).mean())

    if edged(bar.place - 0.3 * bar.width, bar.place + 0.3 * bar.width, 9) < 0.6:
        return False
    # A bar may end on a gridline too. Bare ground then lies beyond one of its sides, as it does beside no gap.
    beside = [pixel(layout, bar.place + way * (bar.width / 2 + 4), (bar.middle + level) / 2) for way in (-1, 1)]
    free = abs(layout.colours(beside) - layout.ground).max(axis=1).min() < FLAT
    inside = layout.plot[1 - along] + 4 < level < layout.plot[3 - along] - 4
    return bool(free and inside) or edged(layout.plot[along] + 3, layout.plot[along + 2] - 3, 100) < RULED
