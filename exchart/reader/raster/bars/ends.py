"""The ends of bars and boxes, measured on the full-size picture."""

from dataclasses import astuple, replace

import numpy as np

from exchart.core.record import Floats
from exchart.reader.raster.bars.bodies import Bar
from exchart.reader.raster.edges import Profiles, edges_in, profiles_at
from exchart.reader.raster.network.channels import INSET
from exchart.reader.raster.network.layout import Layout


def across_bars(layout: Layout, places: Floats, widths: Floats, levels: Floats, others: Floats) -> Profiles:
    """The picture across edges of bars. `others` are rows of place and level: edges that a profile stops short of."""
    ahead = np.where(abs(places[:, None] - others[:, 0]) < widths[:, None] / 2, others[:, 1] - levels[:, None], 0)
    room = np.column_stack([np.where(way * ahead > 1, way * ahead, np.inf).min(axis=1) for way in (-1, 1)])
    guesses = np.column_stack([places, levels])[:, :: -1 if layout.horizontal else 1]
    asides = np.maximum(widths / 2 - INSET - 1, 0.5)[:, None] * np.linspace(-1, 1, 16)
    return profiles_at(layout, guesses, 1 - int(layout.horizontal), asides, room - 1.5, trim=0.25)


def with_sharp_ends(layout: Layout, bars: list[Bar], foot: float) -> list[Bar]:
    """Each end but those on the axis, measured on the full-size picture."""
    places, widths, lows, highs = np.array([astuple(bar) for bar in bars]).T
    places, widths, levels = np.tile(places, 2), np.tile(widths, 2), np.append(lows, highs)
    feet, ends = abs(levels - foot) < 1.5, np.column_stack([places, levels])
    if feet.all():
        return bars
    tips = across_bars(layout, places[~feet], widths[~feet], levels[~feet], ends)
    edges = edges_in(tips)
    levels[~feet] = edges.levels
    # An outline that leaves the foot open is a border inside the bar, as on the web, and the value is at its far side.
    if feet.any() and (outline := np.median(tips.strokes)) < 0:
        closing = np.median(across_bars(layout, places[feet], widths[feet], levels[feet], ends).strokes)
        levels[~feet] += (closing > 0.3 * outline) * np.sign(edges.levels - foot) * edges.stroke / 2
    pairs = levels.reshape(2, -1).T.tolist()
    return [replace(bar, low=low, high=high) for bar, (low, high) in zip(bars, pairs, strict=True)]
