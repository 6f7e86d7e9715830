"""A chart's bars or boxes have one width, which shows the slivers, halves and pairs among them, and those missed."""

from dataclasses import replace
from itertools import compress

import cv2
import numpy as np

from exchart.reader.raster.bars.bodies import EDGE, Bar, edge_at, is_inside, profile_of, upright
from exchart.reader.raster.network.channels import INSET, STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import peaks

# Pixels by which a width, or an end, may be off.
SLACK = 4


def well_formed(layout: Layout, bars: list[Bar]) -> list[Bar]:
    """Without slivers, and blots with no straight end: a gap between bars, a thick whisker, a letter, a photograph."""
    if not bars:
        return bars
    widths, lengths = np.array([(bar.width, bar.length) for bar in bars]).T
    ends = np.array([[edge_at(layout, bar, level) for level in (bar.low, bar.high)] for bar in bars])
    weights = (ends.min(axis=1) + 0.01) * np.sqrt(widths * (lengths + 20))
    usual = float(np.percentile(widths, 50, weights=weights, method="inverted_cdf"))
    # A printed value may pass for one more segment, but has no far end.
    printed = np.array([mean_over(layout, Heat.TEXT, bar) > 0.15 for bar in bars]) & (ends.min(axis=1) < EDGE)
    bars = list(compress(bars, (ends.max(axis=1) >= 0.3 * ends.max()) & ~printed))
    bars = rejoined(bars, usual)
    if weights[abs(widths - usual) < SLACK].sum() > 0.6 * weights.sum():
        bars = [part for bar in bars for part in parted(bar, usual)]
    return [bar for bar in bars if bar.width > 0.55 * usual]


def mean_over(layout: Layout, heat: Heat, bar: Bar) -> float:
    cells = profile_of(layout, heat, bar)[max(int(bar.low / STRIDE), 0) : int(bar.high / STRIDE) + 1]
    return float(cells.sum() / max(len(cells), 1))


def by_their_ends(layout: Layout, bars: list[Bar], foot: float) -> list[Bar]:
    """Bars whose bodies were not seen, being very short or sparsely dotted: an end and a foot where no other stands."""
    width, edge = float(np.median([bar.width for bar in bars])), upright(layout, Heat.EDGE)
    ends = cv2.blur(np.ascontiguousarray(edge), (max(round((width - 2 * INSET) / STRIDE), 1), 1))
    spots, _ = peaks(np.asarray(ends, np.float32), 0.7 * EDGE)
    taken = np.array([(bar.place, bar.width) for bar in bars])
    found: list[Bar] = []
    for place, level in spots[abs(spots[:, 1] - foot) > INSET].tolist():
        bar = Bar(place, width, *sorted((level, foot)))
        free = (abs(taken[:, 0] - place) > 0.42 * (taken[:, 1] + width)).all()
        # Where a gridline crosses a gap between groups, there is nothing of a body at all.
        bodily = bar.length < 3 * SLACK or mean_over(layout, Heat.BODY, bar) > 0.05
        if free and bodily and is_inside(layout, bar) and edge_at(layout, bar, foot) > EDGE / 2:
            taken, found = np.vstack([taken, (place, width)]), [*found, bar]
    return found


def rejoined(bars: list[Bar], usual: float) -> list[Bar]:
    """A whisker may part a bar lengthwise. Pieces with the same ends that together are no wider than a bar are one."""
    whole: list[Bar] = []
    for bar in sorted(bars, key=lambda bar: bar.place):
        for index, other in enumerate(whole if bar.width < usual - SLACK else ()):
            left, right = other.place - other.width / 2, bar.place + bar.width / 2
            if right - left < usual + SLACK and max(abs(other.low - bar.low), abs(other.high - bar.high)) < SLACK:
                whole[index] = replace(
                    max(other, bar, key=lambda one: one.width), place=(left + right) / 2, width=right - left
                )
                break
        else:
            whole.append(bar)
    return whole


def parted(bar: Bar, usual: float) -> list[Bar]:
    """Neighbours that touch, and are about as long, may have been found as one."""
    count = round(bar.width / usual)
    if count < 2 or abs(bar.width / count - usual) > min(SLACK, 0.15 * usual):
        return [bar]
    width = bar.width / count
    return [replace(bar, place=bar.place + (index - (count - 1) / 2) * width, width=width) for index in range(count)]
