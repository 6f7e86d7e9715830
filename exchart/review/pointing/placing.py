"""Giving marks that were found by their pixels their categories."""

import math
from itertools import pairwise
from statistics import median

import numpy as np

from exchart.core.chart import Chart, Mark, Series
from exchart.core.errors import InputError
from exchart.core.record import point
from exchart.review.edits.categories import labelled_places, places_of, rank_of, with_category
from exchart.review.edits.spots import is_grid, with_series

# The share of the way to the next category within which a mark belongs to one.
_OWN = 0.55


def with_placed(chart: Chart, series: Series) -> Chart:
    """With this series as its last. A mark that stands in none of its categories gets a new one."""
    last, along = len(chart.series), int(chart.horizontal)
    if not is_grid(chart):
        return chart.but(
            series=(*chart.series, series.but(marks=tuple(one.but(category=None) for one in series.marks)))
        )
    chart, places = chart.but(series=(*chart.series, series.but(marks=()))), _places(chart)
    solid = chart.kind_of(series) in ("bar", "box")
    pitch = min(_pitch(list(places.values())), _pitch([mark.at[along] for mark in series.marks if solid]))
    for mark in series.marks:
        apart = {category: abs(mark.at[along] - place) for category, place in places.items()}
        if min(apart.values(), default=math.inf) < _OWN * pitch:
            category = min(apart, key=apart.__getitem__)
        elif (category := next((i for i in range(len(chart.categories)) if i not in places), -1)) < 0:
            chart = with_category(chart, category := rank_of(chart, mark.at))
            places = {i + (i >= category): place for i, place in places.items()}
        places.setdefault(category, mark.at[along])
        chart = with_series(chart, last, marks=(*chart.series[last].marks, mark.but(category=category)))
    return chart


def at_categories(chart: Chart, curve: Series, slack: float) -> Series:
    """Where it passes each of them."""
    along, places = int(chart.horizontal), np.sort(list(_places(chart).values()))
    points = np.array(sorted((mark.at[along], mark.at[1 - along]) for mark in curve.marks))
    places = places[(places > points[0, 0] - 3 * slack) & (places < points[-1, 0] + 3 * slack)]
    if not len(places):
        raise InputError("the curve passes no category. Choose the type Line, x and y, or add a mark to each.")
    pixels = np.column_stack([places, np.interp(places, *points.T)])[:, :: -1 if along else 1]
    like = curve.marks[0]
    return curve.but(marks=tuple(Mark(at=point(at), uncertainty=like.uncertainty, origin=like.origin) for at in pixels))


def _places(chart: Chart) -> dict[int, float]:
    """A label is where its category is, however wrong the marks in it are."""
    return places_of(chart) | labelled_places(chart)


def _pitch(places: list[float]) -> float:
    return median([second - first for first, second in pairwise(sorted(places))] or [math.inf])
