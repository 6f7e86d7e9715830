"""Large boxes that are only outlines. The network sees little in so much bare paper, but the picture is plain."""

from itertools import combinations

import numpy as np

from exchart.reader.raster.bars.bodies import Bar, flat_rectangles, is_inside, pixel
from exchart.reader.raster.error_bars.whiskers import runs_from
from exchart.reader.raster.network.layout import Layout

# Pixels: the narrowest such box, the thickest median, and by how much the sides of its halves may differ.
NARROWEST, THICKEST_MEDIAN, SLACK = 30, 10, 2
# Pixels from the flat inside of a box to the middle of its outline.
RIM = 2


def bare_boxes(layout: Layout) -> list[Bar]:
    """Two flat halves with the same sides, and a whisker from the middle of each outer end."""
    halves = []
    for rectangle in flat_rectangles(layout):
        left, top, width, length = map(float, rectangle[[1, 0, 3, 2]] if layout.horizontal else rectangle)
        if width > NARROWEST and is_inside(layout, half := Bar(left + width / 2, width, top, top + length)):
            halves.append(half)
    boxes = []
    for first, second in combinations(sorted(halves, key=lambda half: half.low), 2):
        aligned = abs(first.place - second.place) + abs(first.width - second.width) <= SLACK
        if aligned and 0 < second.low - first.high < THICKEST_MEDIAN:
            box = Bar(first.place, first.width + 2 * RIM, first.low - RIM, second.high + RIM)
            boxes += [box] * has_whiskers(layout, box)
    # A thick median is flat too, and passes for a half.
    return longest(boxes)


def longest(boxes: list[Bar]) -> list[Bar]:
    """Of those in one column."""
    kept: list[Bar] = []
    for box in sorted(boxes, key=lambda box: -box.length):
        kept += [box] * all(abs(box.place - other.place) > other.width / 2 for other in kept)
    return kept


def has_whiskers(layout: Layout, box: Bar) -> bool:
    heading = np.array(pixel(layout, 0, 1))
    return all(
        runs_from(layout, np.array(pixel(layout, box.place, level)), way * heading)
        for level, way in ((box.low, -1), (box.high, 1))
    )
