"""Adding, deleting and reassigning marks."""

from bisect import bisect
from itertools import accumulate
from operator import sub
from statistics import median

from pydantic import NonNegativeInt

from exchart.core.chart import Chart, Mark, Series
from exchart.core.errors import InputError
from exchart.core.geometry import level_with, on_circle, pixels_along
from exchart.core.record import Point
from exchart.review.edits.calibration import missing_axes
from exchart.review.edits.categories import category_near, places_of, rank_of, with_category
from exchart.review.edits.dots import are_dots, is_further_dot, row_near, with_dots
from exchart.review.edits.doubts import GUESSED_SIZE
from exchart.review.edits.marks import by_hand, on_track, type_value
from exchart.review.edits.spots import Pixel, Spot, has_mark, is_grid, mark_at, marks_at, with_marks, with_series
from exchart.review.edits.stacks import is_stacked, move, restacked
from exchart.review.edits.wedges import with_edge, without_wedge

# Of its width: a curve that goes back by less than this, as a tracing does on a spike, does not turn back.
_WAVER = 0.03


def add(chart: Chart, series: NonNegativeInt, at: Pixel, category: NonNegativeInt | None = None) -> Chart:
    """In a grid the click finds its category, starts a new one, or moves the mark that the series has there."""
    if chart.kind is None or missing_axes(chart):
        raise InputError("choose the type and calibrate the axes before you add marks.")
    if chart.kind == "heatmap":
        raise InputError("a heat map has its cells. Type a value in the table.")
    chart = chart if chart.series else chart.but(series=(Series(),))
    if category is not None and category >= len(chart.categories):
        raise IndexError(category)
    if not is_grid(chart):
        chart = _with_points(chart, series, [_like_the_others(chart, series, Mark(at=at, origin="corrected"))])
        return restacked(chart) if is_stacked(chart) else chart
    if chart.kind == "pie" and chart.polar:
        return with_edge(chart, chart.polar, series, at, category)
    dots = are_dots(chart, series)
    if (category := (row_near if dots else category_near)(chart, series, at, category)) is None:
        category, polar = rank_of(chart, at), chart.polar
        chart = with_category(chart, category, spoke=on_circle(polar.centre, polar.radius, at) if polar else None)
    mark = Mark(at=at, category=category, origin="corrected")
    if dots and has_mark(chart, (series, category)) and is_further_dot(mark_at(chart, (series, category)), at):
        return with_dots(chart, series, [mark])
    if has_mark(chart, (series, category)):
        chart = move(chart, (series, category), at)
    else:
        chart = with_marks(chart, {(series, category): mark.but(at=on_track(chart, mark, at))})
    return restacked(chart, category) if is_stacked(chart) else chart


def enter_value(chart: Chart, spot: Spot, text: str) -> Chart:
    """What typing in a cell does: nothing deletes its mark, and a value in an empty cell of a grid makes one."""
    if not text.strip():
        return delete(chart, [spot])
    if chart.categories and not has_mark(chart, spot):
        chart = with_marks(chart, {spot: _new_mark(chart, spot)})
    return type_value(chart, spot, text)


def delete(chart: Chart, spots: list[Spot]) -> Chart:
    marks = marks_at(chart, spots)
    if chart.kind != "pie":
        return with_marks(chart, dict.fromkeys(marks))
    # From the last, since a wedge may take its category with it.
    for spot in sorted(marks, key=lambda spot: -spot[1]):
        chart = without_wedge(chart, spot)
    return chart


def reassign(chart: Chart, spots: list[Spot], series: NonNegativeInt) -> Chart:
    """To another series, or to a new one after the last. In a grid, a mark that is in the way takes the old place."""
    if series == len(chart.series):
        chart = chart.but(series=(*chart.series, Series()))
    moving = {spot: mark for spot, mark in marks_at(chart, spots).items() if spot[0] != series}
    if not chart.categories:
        marks = [by_hand(mark).but(cell=None, x_cell=None) for mark in moving.values()]
        return _with_points(with_marks(chart, dict.fromkeys(moving)), series, marks)
    if are_dots(chart, series):
        return with_dots(with_marks(chart, dict.fromkeys(moving)), series, map(by_hand, moving.values()))
    for spot in moving:
        chart = _swapped(chart, spot, (series, spot[1]))
    return chart


def recategorise(chart: Chart, spot: Spot, category: NonNegativeInt) -> Chart:
    if category >= len(chart.categories):
        raise IndexError(category)
    if are_dots(chart, spot[0]) and has_mark(chart, spot) and category != spot[1]:
        dot = by_hand(mark_at(chart, spot)).but(category=category)
        return with_dots(with_marks(chart, {spot: None}), spot[0], [dot])
    return _swapped(chart, spot, (spot[0], category))


def _like_the_others(chart: Chart, series: int, mark: Mark) -> Mark:
    """A new bin lies on the others' lattice, and a new bubble has their usual size, which its doubt says."""
    others, axis = [other for one in chart.series for other in one.marks], chart.position_axis
    if radii := [other.radius for other in others if other.radius]:
        return mark.but(radius=median(radii), doubt=GUESSED_SIZE)
    bins = [other.edges for other in others if other.edges]
    if not (bins and axis and chart.kind_of(chart.series[series]) == "histogram"):
        return mark
    start, end = map(
        axis.share_at, min(bins, key=lambda edges: min(abs(pixels_along(axis, at, mark.at)) for at in edges))
    )
    steps = (axis.share_at(mark.at) - start) // (end - start) if start != end else 0
    first, middle, last = (
        level_with(axis, mark.at, axis.pixel_at(start + (steps + share) * (end - start))) for share in (0, 0.5, 1)
    )
    return mark.but(at=middle, edges=(first, last))


def _swapped(chart: Chart, spot: Spot, target: Spot) -> Chart:
    marks = marks_at(chart, [spot, target])
    if spot == target or spot not in marks:
        return chart
    changes: dict[Spot, Mark | None] = {spot: None}
    for source, to in ((spot, target), (target, spot)):
        if source in marks:
            changes[to] = by_hand(marks[source]).but(category=to[1])
    return with_marks(chart, changes)


def _with_points(chart: Chart, series: int, new: list[Mark]) -> Chart:
    """They go in by their x, unless the curve turns back."""
    marks, along = list(chart.series[series].marks), int(chart.horizontal)
    places = [mark.at[along] for mark in marks]
    reached = list(accumulate(places, max))
    if chart.polar and chart.angles:
        marks = sorted([*marks, *new], key=lambda mark: chart.position(mark) or 0)
    elif chart.kind_of(chart.series[series]) != "line" or places == reached:
        marks = sorted([*marks, *new], key=lambda mark: mark.at[along])
    elif max(map(sub, reached, places)) < _WAVER * (reached[-1] - places[0]):
        for mark in sorted(new, key=lambda mark: -mark.at[along]):
            marks.insert(bisect(reached, mark.at[along]), mark)
    else:
        marks += new
    return with_series(chart, series, marks=tuple(marks))


def _new_mark(chart: Chart, spot: Spot) -> Mark:
    """A mark of no size, where this cell's would stand."""
    series, category = chart.series[spot[0]], spot[1]
    if category >= len(chart.categories):
        raise IndexError(category)
    if (polar := chart.polar) and chart.kind == "pie":
        before = [mark for mark in series.marks if (mark.category or 0) < category] or series.marks
        edge = before[-1].at if before else (polar.centre[0], polar.centre[1] - polar.radius)
        return Mark(at=edge, base=edge, category=category)
    if chart.kind == "heatmap":
        column = median([mark.at[0] for mark in series.marks] or [0])
        return Mark(at=(column, places_of(chart).get(category, 0)), category=category)
    if polar or not (axis := chart.value_axis(series)):
        return Mark(at=polar.centre if polar else (0, 0), category=category)
    along, places = int(chart.horizontal), places_of(chart)
    aside = median([mark.at[along] - places[mark.category or 0] for mark in series.marks] or [0])
    place = places.get(category, max(places.values(), default=axis.start[along]) + 30) + aside
    at: Point = (axis.start[0], place) if along else (place, axis.start[1])
    under = [mark for one in chart.series[: spot[0]] if not one.kind for mark in one.marks if mark.category == category]
    if under and is_stacked(chart) and not series.kind:
        at = max(under, key=lambda mark: abs(axis.value_at(mark.at))).at
        return Mark(at=at, base=at, category=category)
    return Mark(at=at, category=category)
