"""A band that was pointed at gives its line's points their lower and upper ends."""

from typing import TYPE_CHECKING

import numpy as np

from exchart.core.chart import Chart, Mark, Series
from exchart.core.parts import parts_of
from exchart.core.record import Point, point
from exchart.review.edits.doubts import with_parts_checked
from exchart.review.edits.spots import is_grid, with_series
from exchart.review.pointing.overlaps import pixels_of
from exchart.review.pointing.taking import Outcome

if TYPE_CHECKING:
    from exchart.reader.pointing.bands import Shading

# At so many places along a line the band is looked for. It must be at most of them, which a marker's filling is not.
_PLACES = 20


def with_band(chart: Chart, shading: "Shading", at: Point) -> Outcome | None:
    """It is that of the nearest line which runs within it."""
    if chart.kind not in ("line", "scatter") or chart.horizontal:
        return None
    lines = (i for i, one in enumerate(chart.series) if chart.kind_of(one) == "line" and len(one.marks) > 1)
    holders = [i for i in lines if _runs_within(chart.series[i], shading, at)]
    if not holders:
        return None
    index = min(holders, key=lambda i: abs(_on_line(chart.series[i], at[0])[1] - at[1]))
    series = chart.series[index]
    marks = tuple(_with_edges(chart, series, mark, shading) for mark in series.marks)
    told = f"the band gives {sum(bool(mark.y_error) for mark in marks):,} points their ends"
    return Outcome(with_series(chart, index, marks=marks, banded=not is_grid(chart)), told)


def _on_line(series: Series, x: float) -> Point:
    pixels = pixels_of(series)
    return point((x, np.interp(x, *pixels[np.argsort(pixels[:, 0])].T)))


def _runs_within(series: Series, shading: "Shading", at: Point) -> bool:
    xs = pixels_of(series)[:, 0]
    edges = xs.min() <= at[0] <= xs.max() and shading.edges(_on_line(series, at[0]))
    if not (edges and edges[0] <= at[1] <= edges[1]):
        return False
    places = np.linspace(xs.min(), xs.max(), _PLACES)
    return 2 * sum(shading.lies_under(_on_line(series, x)) for x in places) > _PLACES


def _with_edges(chart: Chart, series: Series, mark: Mark, shading: "Shading") -> Mark:
    """Where the band is hidden by its line, the mark stays as it is."""
    if not ((axis := chart.value_axis(series)) and (edges := shading.edges(mark.at))):
        return mark
    low, high = sorted((point((mark.at[0], y)) for y in edges), key=axis.value_at)
    return with_parts_checked(chart, series, mark, parts_of(chart, series, mark) | {"low": low, "high": high})
