"""A short stroke that was pointed at: the cap of an error bar, or the line at the mean of a group of dots."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from exchart.core.chart import Chart, Mark, Series
from exchart.core.geometry import level_with
from exchart.core.parts import parts_of
from exchart.core.record import Point
from exchart.review.edits.categories import labelled_places, places_of
from exchart.review.edits.doubts import with_parts_checked
from exchart.review.edits.spots import Spot, mark_at, spots_of, with_marks
from exchart.review.pointing.taking import Outcome

if TYPE_CHECKING:
    from exchart.reader.pointing.crossbars import Crossbar, Crossbars

# Of the way from one category to the next: the shortest and the longest mean line, and how far it may be off centre.
_SHORTEST, _LONGEST, _OFF_CENTRE = 0.2, 0.95, 0.12
# Of the value axis's length.
_LONGEST_CAP = 0.25


def with_cap(chart: Chart, crossbars: "Crossbars", bar: "Crossbar") -> Outcome | None:
    """It ends the error bar of the nearest mark on its stem. Other marks get the caps like it that they lack."""
    marks = {spot: mark for spot, mark in spots_of(chart) if chart.kind_of(chart.series[spot[0]]) != "area"}
    axis, owner = chart.value_axis(Series()), _owner(marks, crossbars, bar)
    if not (axis and owner) or bar.length > _LONGEST_CAP * math.dist(axis.start, axis.end):
        return None
    after, count = _with_end(chart, owner, bar.centre), 1
    for spot, cap in _caps_like(after, marks, crossbars, bar):
        if _end_at(after, spot, cap) not in parts_of(after, after.series[spot[0]], mark_at(after, spot)):
            after, count = _with_end(after, spot, cap), count + 1
    return Outcome(after, "that ends an error bar" + f", and so do {count - 1} more like it" * (count > 1))


def _owner(marks: dict[Spot, Mark], crossbars: "Crossbars", bar: "Crossbar") -> Spot | None:
    near = sorted(marks, key=lambda spot: math.dist(marks[spot].at, bar.centre))
    return next((spot for spot in near if crossbars.ends(bar, marks[spot].at)), None)


def _caps_like(
    chart: Chart, marks: dict[Spot, Mark], crossbars: "Crossbars", bar: "Crossbar"
) -> Iterator[tuple[Spot, Point]]:
    for spot, mark in marks.items():
        for way in () if mark.box or chart.series[spot[0]].banded else (-1, 1):
            cap = crossbars.cap_of(mark.at, way, bar)
            if cap and _owner(marks, crossbars, replace(bar, centre=cap)) == spot:
                yield spot, cap


def _end_at(chart: Chart, spot: Spot, at: Point) -> str:
    axis = chart.value_axis(chart.series[spot[0]])
    return "high" if axis and axis.value_at(at) > axis.value_at(mark_at(chart, spot).at) else "low"


def _with_end(chart: Chart, spot: Spot, at: Point) -> Chart:
    series, mark = chart.series[spot[0]], mark_at(chart, spot)
    axis = chart.value_axis(series)
    assert axis
    parts = parts_of(chart, series, mark) | {_end_at(chart, spot, at): level_with(axis, mark.at, at)}
    return with_marks(chart, {spot: with_parts_checked(chart, series, mark, parts)})


def with_mean_line(chart: Chart, bar: "Crossbar") -> Outcome | None:
    """It becomes its category's value, and the dots along it are its samples. The chart has each category once."""
    along, places = int(chart.horizontal), places_of(chart) | labelled_places(chart)
    if chart.kind != "scatter" or len(places) < 2:
        return None
    pitch = (max(places.values()) - min(places.values())) / (len(places) - 1)
    category = min(places, key=lambda one: abs(places[one] - bar.centre[along]))
    centred = abs(places[category] - bar.centre[along]) < _OFF_CENTRE * pitch
    if not centred or not _SHORTEST < bar.length / pitch < _LONGEST:
        return None
    old = [mark for one in chart.series for mark in one.marks if mark.category == category]
    samples = tuple(dot for mark in old for dot in mark.samples or (() if _has_ends(mark) else (mark.at,)))
    hides = any(mark.doubt or mark.hides_samples for mark in old)
    mean = Mark(at=bar.centre, category=category, origin="corrected", samples=samples, hides_samples=hides)
    rest = [one.but(marks=tuple(mark for mark in one.marks if mark.category != category)) for one in chart.series]
    rest = [one for one, was in zip(rest, chart.series, strict=True) if one.marks or not was.marks] or rest[:1]
    index = next((i for i, one in enumerate(rest) if any(mark.samples for mark in one.marks)), 0)
    own = rest[index] if rest else Series()
    own = own.but(marks=tuple(sorted((*own.marks, mean), key=lambda mark: mark.category or 0)))
    after = chart.but(series=(*rest[:index], own, *rest[index + 1 :]), form="dots")
    return Outcome(after, "that line is the value of its group")


def _has_ends(mark: Mark) -> bool:
    return bool(mark.x_error or mark.y_error)
