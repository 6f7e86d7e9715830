"""The exact places on a vector figure's paths, to which the review page snaps."""

from exchart.core.chart import Chart
from exchart.core.record import Point


def vertices_of(chart: Chart) -> list[Point]:
    """In the pixels of the chart's picture. A raster picture has none."""
    return [pixel for series in chart.series for mark in series.marks if mark.origin == "vector" for pixel in mark.pixels]
