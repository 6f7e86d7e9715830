"""The ends of bars and boxes, measured on the full-size picture."""

from collections.abc import Sequence
from dataclasses import astuple, replace

import numpy as np

from exchart.core.record import Floats
from exchart.core.words import Role, Word
from exchart.reader.raster.bars.bodies import Bar
from exchart.reader.raster.colours import FLAT
from exchart.reader.raster.edges import Profiles, edges_in, profiles_at
from exchart.reader.raster.legend import Key
from exchart.reader.raster.network.channels import INSET
from exchart.reader.raster.network.layout import Layout

# In heights of its names, how far a frame may lie from the legend's entries.
PADDING = 3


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


def end_at_legend(layout: Layout, words: Sequence[Word], keys: Sequence[Key], bars: list[Bar]) -> bool:
    """Whether a bar runs up to the legend's frame: the edge at its end goes on along the whole legend, and no more."""
    names = [word.corners() for word in words if word.role == Role.LEGEND]
    if not (keys and names):
        return False
    size, along = keys[0].size, int(layout.horizontal)
    spots = np.vstack([*names, *(np.add(key.at, [(-size, 0), (size, 0)]) for key in keys)])
    (first, last), (low, high) = np.sort(spots, axis=0)[[0, -1]].T[:: -1 if along else 1]

    def share_edged(start: float, stop: float, level: float) -> float:
        grid = np.dstack(np.meshgrid(np.linspace(start, stop, 40), level + np.linspace(-2.5, 2.5, 11)))
        return float((np.ptp(layout.colours(grid[..., :: -1 if along else 1]), axis=0).max(axis=1) > FLAT).mean())

    for bar in (one for one in bars if first - size < one.place + one.width / 2 and one.place - one.width / 2 < last):
        for level, gap in ((bar.high, low - bar.high), (bar.low, bar.low - high)):
            if -0.5 * size < gap < PADDING * size and share_edged(first, last, level) > 0.9:
                # A gridline runs on beyond the legend.
                ends = (first - 4 * size, first - 1.5 * size), (last + 1.5 * size, last + 4 * size)
                inside = layout.plot[1 - along] + size < level < layout.plot[3 - along] - size
                if inside and min(share_edged(*end, level) for end in ends) < 0.9:
                    return True
    return False
