"""Dots over categories. A category has a row for each of a series' dots, so no dot has to give way to another."""

import math
from collections.abc import Iterable

from exchart.core.chart import Chart, Mark
from exchart.core.record import Point
from exchart.review.edits.categories import Again, category_near, labelled_places, one_mark_a_cell, relisted
from exchart.review.edits.spots import with_series

# Pixels within which a click means the dot that is there.
_ON_DOT = 3


def are_dots(chart: Chart, series: int) -> bool:
    return bool(chart.categories) and chart.kind_of(chart.series[series]) == "scatter"


def first_rows(chart: Chart) -> list[int]:
    """For each row, the first of its category. A further row repeats the name, and has no label of its own."""
    names, labelled = chart.categories, labelled_places(chart)
    dotted, firsts = any(are_dots(chart, i) for i in range(len(chart.series))), list[int]()
    for row, name in enumerate(names):
        repeated = row and name == names[row - 1] and row not in labelled
        firsts.append(firsts[-1] if repeated and (isinstance(name, Again) or (dotted and name)) else row)
    return firsts


def gathered(chart: Chart) -> Chart:
    """With each category once, as it is saved: the dots of a category are one group, and their count is its n."""
    firsts = first_rows(chart)
    if len(rows := sorted(set(firsts))) == len(firsts):
        return chart
    series = (
        one.but(marks=tuple(mark.but(category=firsts[mark.category or 0]) for mark in one.marks))
        for one in chart.series
    )
    return relisted(chart.but(series=tuple(series)), rows)


def row_near(chart: Chart, series: int, pixel: Point, wished: int | None) -> int | None:
    """The row of the dot that is clicked, or else the first of the click's category; None for a new category."""
    for mark in chart.series[series].marks:
        if math.dist(mark.at, pixel) < _ON_DOT:
            return mark.category
    firsts = first_rows(chart)
    rows = sorted(set(firsts))
    wished = None if wished is None else rows.index(firsts[wished])
    found = category_near(gathered(chart), series, pixel, wished)
    return None if found is None else rows[found]


def is_further_dot(mark: Mark, pixel: Point) -> bool:
    """Whether a click in this dot's category adds to it. One with an error bar is a mean, of which there is one."""
    return math.dist(mark.at, pixel) >= _ON_DOT and not (mark.x_error or mark.y_error or mark.samples)


def with_dots(chart: Chart, series: int, new: Iterable[Mark]) -> Chart:
    """Each in an empty cell of its category, or else in a new row."""
    marks, firsts = list(chart.series[series].marks), first_rows(chart)
    taken = {mark.category for mark in marks}
    for mark in new:
        own = mark.category or 0
        rows = [row for row, first in enumerate(firsts) if first == firsts[own]]
        taken.add(row := next((row for row in (own, *rows) if row not in taken), rows[-1]))
        marks.append(mark.but(category=row, cell=None))
    return one_mark_a_cell(with_series(chart, series, marks=tuple(sorted(marks, key=lambda mark: mark.category or 0))))
