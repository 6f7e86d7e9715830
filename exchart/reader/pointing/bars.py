"""All bars of a picture that are filled like one of them."""

import cv2
import numpy as np

from exchart.core.chart import Chart, Series
from exchart.core.record import Floats, Point
from exchart.core.rects import Rect
from exchart.reader.pointing.found import Found, bar_marks
from exchart.reader.pointing.seen import Seen
from exchart.reader.raster.appearance import unlikeness
from exchart.reader.raster.bars.bars import TOUCHING, foot_of
from exchart.reader.raster.bars.bodies import Bar, even_runs, find_pieces, pixel
from exchart.reader.raster.bars.ends import with_sharp_ends
from exchart.reader.raster.bars.fills import fills_of, mended
from exchart.reader.raster.colours import LEAST_STEP
from exchart.reader.raster.error_bars.ends import with_error_bars
from exchart.reader.raster.legend import away_from
from exchart.reader.raster.network.channels import SAME_SERIES
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.tracing import Tracing

# Pixels: the thickest line across a bar, which does not part it, and the narrowest bar.
SEAM, NARROWEST = 3, 4
# The least width of a bar, as a share of that of the one that was pointed at.
NARROWER = 0.6


def bars_like(seen: Seen, chart: Chart, at: Point, is_key: bool = False) -> Found | None:
    """By their colour, whatever the network saw. Hatched and white bars are the network's, sorted by their looks."""
    layout = seen.layout
    patch = layout.colours(np.dstack(np.meshgrid(*[np.arange(-2, 3)] * 2)).reshape(-1, 2) + at)
    colour = np.median(patch, axis=0)
    flat = (abs(patch - colour).max(axis=1) < LEAST_STEP / 2).mean() > 0.7
    bars = _coloured(seen, colour, None if is_key else at) if flat and abs(colour - layout.ground).max() > 9 else []
    if not (bars := bars or _patterned(seen, at, is_key)):
        return None
    boxes = [_box(layout, bar) for bar in with_sharp_ends(layout, bars, foot_of(bars, layout.horizontal))]
    series = Series(kind="bar", marks=bar_marks(boxes, chart, seen.area, TOUCHING))
    tracing = with_error_bars(layout, Tracing("bar", (series,), horizontal=layout.horizontal), [1 - layout.horizontal])
    apart = [float(abs(layout.colours([key.at])[0] - colour).max()) for key in seen.keys]
    named = flat and sum(gap < LEAST_STEP for gap in apart) == 1
    name = seen.keys[int(np.argmin(apart))].name if named else ""
    return Found(tracing.series[0].but(name=name), 0.4 * float(np.median([bar.width for bar in bars])))


def _box(layout: Layout, bar: Bar) -> Rect:
    return Rect(*pixel(layout, bar.place - bar.width / 2, bar.low), *pixel(layout, bar.place + bar.width / 2, bar.high))


def _coloured(seen: Seen, colour: Floats, at: Point | None) -> list[Bar]:
    layout = seen.layout
    mask = cv2.inRange(layout.picture, colour - LEAST_STEP / 2, colour + LEAST_STEP / 2)
    first, last = np.reshape(seen.area.grown(TOUCHING), (2, 2)).astype(int).tolist()
    mask = cv2.bitwise_and(mask, cv2.rectangle(np.zeros_like(mask), first, last, 1, -1))
    mask = np.ascontiguousarray(mask.T) if layout.horizontal else mask
    # A whisker or a dot of the bar's own colour is narrower than it.
    mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((1, NARROWEST - 1)))
    mask = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((SEAM + 2, 1)))
    mask = _without_slits(mask)
    bars = _halves_joined(_bars_in(mask))
    bars = [bar for bar in bars if away_from(seen.keys, np.array([_box(layout, bar).centre]))[0]]
    under = [bar for bar in bars if at and _box(layout, bar).gap(Rect(*at, *at)) <= 1]
    own = max(under if at else bars, key=lambda bar: bar.width * bar.length, default=None)
    if own is None or own.width < NARROWEST:
        return []
    mask = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((1, SEAM + 2))) if len(bars) < len(_bars_in(mask)) else mask
    wide = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((1, int(NARROWER * own.width) | 1)))
    bars = [bar for bar in _bars_in(wide) if NARROWER < bar.width / own.width < 1 / NARROWER]
    return [bar for bar in bars if away_from(seen.keys, np.array([_box(layout, bar).centre]))[0]]


def _without_slits(mask: np.ndarray) -> np.ndarray:
    """The lower arm of an error bar cuts a slit into its bar. A seam between two bars stays."""
    count, labels = cv2.connectedComponents(mask, connectivity=4)
    window, own = np.ones((1, 2 * SEAM + 3)), labels.astype(np.float32)
    highest, lowest = cv2.dilate(own, window), cv2.erode(np.where(labels, own, np.float32(count)), window)
    closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((1, SEAM + 2)))
    return np.asarray(np.where(highest == lowest, closed, mask))


def _bars_in(mask: np.ndarray) -> list[Bar]:
    """The mask is levels x places. Neighbours that touch are parted where their ends differ."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(mask, connectivity=4)
    bars = []
    for label, (x, y, width, height, _) in enumerate(boxes[1:1000].tolist(), 1):
        own = labels[y : y + height, x : x + width] == label
        for first, last in even_runs(own, any_width=False):
            rows = np.flatnonzero(own[:, first:last].mean(axis=1) > 0.25)
            if len(rows):
                bars.append(Bar(x + (first + last) / 2, last - first + 1, y + rows[0] - 0.5, y + rows[-1] + 1.5))
    return bars


def _halves_joined(bars: list[Bar]) -> list[Bar]:
    """A line down its middle parts a bar into two that end alike."""
    whole: list[Bar] = []
    for bar in sorted(bars, key=lambda bar: bar.place):
        last = whole[-1] if whole else bar
        left, right = last.place - last.width / 2, bar.place + bar.width / 2
        level = max(abs(bar.low - last.low), abs(bar.high - last.high)) < 2
        if whole and level and right - left - last.width - bar.width < SEAM:
            whole[-1] = Bar((left + right) / 2, right - left, bar.low, bar.high)
        else:
            whole.append(bar)
    return whole


def _patterned(seen: Seen, at: Point, is_key: bool) -> list[Bar]:
    layout = seen.layout
    if not (pieces := find_pieces(layout, seen.keys)):
        return []
    bars = mended(layout, pieces, seen.keys)
    fills = fills_of(layout, bars, seen.keys)
    apart = unlikeness(fills.bars, fills.bars)
    if is_key and seen.keys:
        key = int(np.argmin([np.hypot(*np.subtract(one.at, at)) for one in seen.keys]))
        own = int(unlikeness(fills.bars, fills.keys)[:, key].argmin())
    elif (own := next((i for i, bar in enumerate(bars) if _box(layout, bar).gap(Rect(*at, *at)) <= 1), -1)) < 0:
        return []
    return [bar for bar, gap in zip(bars, apart[own], strict=True) if gap < SAME_SERIES / 2]
