"""Giving a series or a category the name that was pointed at in the picture."""

from typing import TYPE_CHECKING

import numpy as np

from exchart.core.chart import Chart, Series
from exchart.core.errors import InputError
from exchart.core.rects import Rect
from exchart.reader.polylines import distances, distances_to
from exchart.review.edits.categories import places_of
from exchart.review.edits.names import rename_categories, rename_series
from exchart.review.pointing.overlaps import pixels_of
from exchart.review.pointing.taking import Outcome

if TYPE_CHECKING:
    from exchart.reader.pointing.found import Label


def named(chart: Chart, label: "Label", series: int | None, category: int | None) -> Outcome:
    """The one that is selected. If none is, the text is for what it stands at, if that has no name yet."""
    if series is None and category is None:
        category = _category_at(chart, label.box)
        series = _series_at(chart, label.box) if category is None else None
        if category is not None and chart.categories[category]:
            category = None
    if category is not None and category < len(chart.categories):
        return Outcome(rename_categories(chart, category, [label.text]), f'named it "{label.text}"')
    if series is not None and series < len(chart.series):
        return Outcome(rename_series(chart, series, label.text), f'named it "{label.text}"')
    raise InputError(f'to use "{label.text}" as a name, first click the series or category in the table.')


def _category_at(chart: Chart, box: Rect) -> int | None:
    """The one that it is in line with, if it stands beyond the end of the value axis."""
    axis, places, along = chart.value_axis(Series()), places_of(chart), int(chart.horizontal)
    if chart.polar or not (axis and places):
        return None
    levels = axis.start[1 - along], axis.end[1 - along]
    beyond = box.right < min(levels) if chart.horizontal else box.top > max(levels)
    return min(places, key=lambda category: abs(places[category] - box.centre[along])) if beyond else None


def _series_at(chart: Chart, box: Rect) -> int | None:
    """The nearest of those without a name. A lone series needs none, so a stray click must not give it one."""
    spots = np.array([(x, box.centre[1]) for x in (box.left, box.centre[0], box.right)])

    def gap(index: int) -> float:
        own = pixels_of(series := chart.series[index])
        joined = chart.kind_of(series) in ("line", "area") and len(own) > 1
        return float((distances_to(own, spots) if joined else distances(spots, own)).min())

    unnamed = (index for index, one in enumerate(chart.series) if one.marks and not one.name and len(chart.series) > 1)
    return min(unnamed, key=gap, default=None)
