"""Bars that the network does not see under their dots, found by their outlines or by their flat fills."""

import cv2
import numpy as np

from exchart.reader.raster.bars.bodies import Bar
from exchart.reader.raster.bars.ends import with_sharp_ends
from exchart.reader.raster.groups.boxes import NARROWEST, has_sides, overlap
from exchart.reader.raster.groups.columns import BESIDE, Columns
from exchart.reader.raster.ink.strokes import run_round
from exchart.reader.raster.network.maps import runs_of

# Levels of 255 by which a fill differs from the ground, and by which its own pixels differ.
PALEST, FLAT = 14, 8
# Pixels. A gridline that shows through a fill, or a row of dots that covers it, is no thicker.
CROSSING = 6
MOST_BARS = 60


def outlined_bars(columns: Columns) -> tuple[list[Bar], float]:
    """Those whose sides run from a rung to one level, on which they all stand, and that level."""
    bars: list[Bar] = []
    longest = sorted(columns.rungs, key=lambda line: -line.length)[:MOST_BARS]
    for place in (*columns.middles[:MOST_BARS], *(sum(line.seen) / 2 for line in longest)):
        for rung in sorted(columns.rungs_at(place), key=lambda one: -one.least)[:3]:
            sides = [
                line
                for line in columns.stems
                if rung.may_reach(abs(line.level - place))
                and abs(np.subtract(line.reach, rung.level)).min() < 2 * BESIDE
            ]
            if sides and rung.least > NARROWEST:
                side = max(sides, key=lambda line: line.length)
                foot, half = max(side.seen, key=lambda end: abs(end - rung.level)), abs(side.level - place)
                bar = Bar(place, 2 * half, *sorted((rung.level, foot)))
                if has_sides(columns, place, half, rung, foot) and not any(overlap(bar, one) for one in bars):
                    bars.append(bar)
    ends = np.array([(bar.high, bar.low) for bar in bars]).T.ravel()
    foot = float(ends[(abs(ends[:, None] - ends) < 2 * BESIDE).sum(axis=1).argmax()]) if bars else 0
    return [bar for bar in bars if min(abs(bar.low - foot), abs(bar.high - foot)) < 2 * BESIDE], foot


def filled_bars(columns: Columns) -> tuple[list[Bar], float]:
    """The fills that stand on the row of the plot's foot that has most of them, and their foot."""
    work, layout = columns.across, columns.layout
    zoom, pixels = work.closeup.zoom, np.asarray(work.pixels, np.int16)[:: -1 if columns.along else 1]
    # Bars may cover most of the plot, but not its far end.
    ground = np.median(pixels[: len(pixels) // 6 : 2, ::4], axis=(0, 1))
    near = np.array(
        [np.median(pixels[row - 2 * zoom : row + 2 * zoom], axis=0) for row in _rows_over_foot(len(pixels))]
    )
    tinted = abs(near - ground).max(axis=2) > PALEST
    tinted[:, zoom:] &= abs(near[:, zoom:] - near[:, :-zoom]).max(axis=2) < FLAT
    best = int(tinted.sum(axis=1).argmax())
    row, bars = _rows_over_foot(len(pixels))[best], []
    for first, last in runs_of(tinted[best]).tolist():
        if last - first > 2 * NARROWEST * zoom:
            own = (abs(pixels[:, first:last] - near[best, (first + last) // 2]).max(axis=2) < 2 * FLAT).mean(
                axis=1
            ) > 0.25
            brush = np.ones((CROSSING * zoom + 1, 1), np.uint8)
            top, foot = run_round(cv2.morphologyEx(own.astype(np.uint8), cv2.MORPH_CLOSE, brush).ravel() > 0, row)
            low, high = sorted(work.place(len(pixels) - end if columns.along else end, 1) for end in (top, foot))
            bars.append(Bar(work.place((first + last - zoom / 2) / 2, 0), (last - first) / zoom + 1, low, high))
    feet = np.array([bar.low if columns.along else bar.high for bar in bars])
    if len(bars) < 2 or np.ptp(feet) > 2 * BESIDE or np.ptp([bar.width for bar in bars]) > 0.3 * bars[0].width:
        return [], 0
    return with_sharp_ends(layout, bars, float(feet.mean())), float(feet.mean())


def _rows_over_foot(height: int) -> list[int]:
    """Some tools leave room between the axis and the bars' feet."""
    return [round(share * height) for share in (0.96, 0.92, 0.88)]
