"""All boxes of a picture's box plot that are filled like one of them."""

import cv2
import numpy as np

from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, Point
from exchart.core.rects import Rect
from exchart.reader.pointing.found import Found
from exchart.reader.pointing.seen import Seen
from exchart.reader.raster.bars.bodies import Bar
from exchart.reader.raster.bars.box_plots import joined, marks_of
from exchart.reader.raster.colours import LEAST_STEP
from exchart.reader.raster.legend import away_from

# Pixels: the narrowest fill, and from a fill to the middle of its outline.
_NARROWEST, _RIM = 3, 1
# Of the plot's side.
_WIDEST = 0.6
# The share of its rectangle that the fill at the click covers, which is more than a disc does. And that of the others.
_SQUARE, _COVERED = 0.85, 0.5


def boxes_like(seen: Seen, chart: Chart, at: Point, reach: float) -> Found | None:
    """By their fill and their width, whatever the network saw. A click on an outline means the fill beside it."""
    for spot in np.array([(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1)]) * reach / 2 + at:
        if boxes := joined(_fills_like(seen, spot)):
            marks = marks_of(seen.layout, seen.words, sorted(boxes, key=lambda box: box.place))
            return Found(Series(kind="box", marks=tuple(_by_value(chart, one) for one in marks)), boxes[0].width / 2)
    return None


def has_box_at(chart: Chart, at: Point, slack: float) -> bool:
    along = int(chart.horizontal)
    return any(mark.box and abs(mark.at[along] - at[along]) < slack for one in chart.series for mark in one.marks)


def _fills_like(seen: Seen, spot: Floats) -> list[Bar]:
    """The patches of the colour and the width of the one at this pixel, if that is a rectangle in the plot."""
    layout, (x, y) = seen.layout, spot.astype(int).tolist()
    if not seen.area.holds(Rect(x, y, x + 1, y + 1)):
        return []
    colour = layout.picture[y, x].astype(float)
    mask = cv2.inRange(layout.picture, colour - LEAST_STEP / 2, colour + LEAST_STEP / 2)
    _, labels, patches, centres = cv2.connectedComponentsWithStats(mask, connectivity=4)
    firsts, lows, widths, lengths, areas = patches[:, [1, 0, 3, 2, 4] if layout.horizontal else range(5)].T
    own, covered = labels[y, x], areas / (widths * lengths)
    is_ground = widths[own] > _WIDEST * (seen.area.height if layout.horizontal else seen.area.width)
    if is_ground or covered[own] < _SQUARE or widths[own] < _NARROWEST or lengths[own] < 2:
        return []
    alike = (abs(widths - widths[own]) < 1.5 + 0.1 * widths[own]) & (covered > _COVERED)
    alike &= away_from(seen.keys, np.asarray(centres, float))
    alike &= ((centres > seen.area[:2]) & (centres < seen.area[2:])).all(axis=1)
    return [
        Bar(first + width / 2, width + 2 * _RIM, low - _RIM, low + length + _RIM)
        for first, low, width, length in np.column_stack([firsts, lows, widths, lengths])[alike].tolist()
    ]


def _by_value(chart: Chart, mark: Mark) -> Mark:
    """With its statistics in the order of the axis, and the dots beyond its whiskers as its outliers."""
    box, axis = mark.box, chart.value_axis(Series())
    assert box and axis
    if axis.value_at(box.q1) > axis.value_at(box.q3):
        box = box.but(low=box.high, q1=box.q3, q3=box.q1, high=box.low)
    least, most = axis.value_at(box.low or box.q1), axis.value_at(box.high or box.q3)
    outliers = tuple(dot for dot in mark.samples if not least <= axis.value_at(dot) <= most)
    return Mark(at=mark.at, box=box.but(outliers=outliers), doubt=mark.doubt)
