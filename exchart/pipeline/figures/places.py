"""Where a chart lies in its file."""

from exchart.core.chart import Chart
from exchart.core.rects import Rect


def place_of(chart: Chart) -> Rect:
    """Its panel, in points on its page as `source.turn` has turned it, or in the pixels of its picture."""
    width, height = chart.source.size or (1, 1)
    left, top, right, _ = chart.source.region or (0, 0, width, height)
    zoom, corners = (right - left) / width, chart.bounds or ((0, 0), (width, height))
    return Rect(*(round(float(side), 1) for x, y in corners for side in (left + zoom * x, top + zoom * y)))
