"""Adding, deleting and reassigning marks."""

from statistics import median

from pydantic import NonNegativeInt

from exchart.core.chart import Chart, Mark, Series
from exchart.core.errors import InputError
from exchart.core.geometry import at_value, on_circle
from exchart.core.record import Point
from exchart.review.edits.calibration import missing_axes
from exchart.review.edits.categories import category_near, places_of, rank_of, with_category
from exchart.review.edits.marks import by_hand, followers, move, on_track, type_value
from exchart.review.edits.spots import Pixel, Spot, has_mark, is_grid, mark_at, marks_at, with_marks, with_series
from exchart.review.edits.wedges import with_edge, without_wedge


def add(chart: Chart, series: NonNegativeInt, at: Pixel, category: NonNegativeInt | None = None) -> Chart:
    """In a grid the click finds its category, starts a new one, or moves the mark that the series has there."""
    if chart.kind is None or missing_axes(chart):
        raise InputError("choose the type and calibrate the axes before you add marks.")
    chart = chart if chart.series else chart.but(series=(Series(),))
    if category is not None and category >= len(chart.categories):
        raise IndexError(category)
    if not is_grid(chart):
        return _with_points(chart, series, [Mark(at=at, origin="corrected")])
    if chart.kind == "pie" and chart.polar:
        return with_edge(chart, chart.polar, series, at, category)
    if (category := category_near(chart, series, at, category)) is None:
        category, polar = rank_of(chart, at), chart.polar
        chart = with_category(chart, category, spoke=on_circle(polar.centre, polar.radius, at) if polar else None)
    if has_mark(chart, (series, category)):
        chart = move(chart, (series, category), at)
    else:
        mark = Mark(at=at, category=category, origin="corrected")
        chart = with_marks(chart, {(series, category): mark.but(at=on_track(chart, mark, at))})
    return _stacked(chart, category) if is_stacked(chart) else chart


def enter_value(chart: Chart, spot: Spot, text: str) -> Chart:
    """What typing in a cell does: nothing deletes its mark, and a value in an empty cell of a grid makes one."""
    if not text.strip():
        return delete(chart, [spot])
    if chart.categories and not has_mark(chart, spot):
        chart = with_marks(chart, {spot: _new_mark(chart, spot)})
    return type_value(chart, spot, text)


def delete(chart: Chart, spots: list[Spot]) -> Chart:
    marks = marks_at(chart, spots)
    if not chart.categories:
        return with_marks(chart, dict.fromkeys(marks))
    # From the last, since a wedge may take its category with it.
    for spot in sorted(marks, key=lambda spot: -spot[1]):
        if chart.kind == "pie":
            chart = without_wedge(chart, spot)
            continue
        base, above = mark_at(chart, spot).base, marks_at(chart, followers(chart, spot))
        chart = with_marks(
            chart, {spot: None} | {other: mark.but(base=base, origin="corrected") for other, mark in above.items()}
        )
    return chart


def reassign(chart: Chart, spots: list[Spot], series: NonNegativeInt) -> Chart:
    """To another series, or to a new one after the last. In a grid, a mark that is in the way takes the old place."""
    if series == len(chart.series):
        chart = chart.but(series=(*chart.series, Series()))
    moving = {spot: mark for spot, mark in marks_at(chart, spots).items() if spot[0] != series}
    if not chart.categories:
        marks = [by_hand(mark).but(cell=None, x_cell=None) for mark in moving.values()]
        return _with_points(with_marks(chart, dict.fromkeys(moving)), series, marks)
    for spot in moving:
        chart = _swapped(chart, spot, (series, spot[1]))
    return chart


def recategorise(chart: Chart, spot: Spot, category: NonNegativeInt) -> Chart:
    if category >= len(chart.categories):
        raise IndexError(category)
    return _swapped(chart, spot, (spot[0], category))


def stack(chart: Chart, stacked: bool) -> Chart:
    """Each bar starts on the next shorter one of its category, or else on the axis."""
    if chart.kind != "bar":
        raise InputError("only bars can be stacked.")
    for category in range(len(chart.categories)):
        chart = _stacked(chart, category, stacked)
    return chart


def is_stacked(chart: Chart) -> bool:
    return chart.kind == "bar" and any(mark.base for series in chart.series for mark in series.marks)


def _stacked(chart: Chart, category: int, stacked: bool = True) -> Chart:
    marks = marks_at(chart, [(series, category) for series in range(len(chart.series))])
    if not marks or not (axis := chart.value_axis(chart.series[0])):
        return chart
    tips = {spot: axis.value_at(mark.at) for spot, mark in marks.items()}
    changes: dict[Spot, Mark | None] = {}
    for spot, mark in marks.items():
        under = [tip for tip in tips.values() if stacked and tips[spot] and 0 < tip / tips[spot] < 1]
        base = at_value(axis, mark.at, max(under, key=abs)) if under else None
        old, new = (axis.value_at(pixel) if pixel else 0 for pixel in (mark.base, base))
        if abs(old - new) > axis.per_pixel(new) / 2:
            changes[spot] = by_hand(mark).but(base=base)
    return with_marks(chart, changes)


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
    marks += new
    if chart.kind != "line" or places == sorted(places):
        marks.sort(key=lambda mark: mark.at[along])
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
    if polar or not (axis := chart.value_axis(series)):
        return Mark(at=polar.centre if polar else (0, 0), category=category)
    along, places = int(chart.horizontal), places_of(chart)
    aside = median([mark.at[along] - places[mark.category or 0] for mark in series.marks] or [0])
    place = places.get(category, max(places.values(), default=axis.start[along]) + 30) + aside
    at: Point = (axis.start[0], place) if along else (place, axis.start[1])
    under = [mark for one in chart.series[: spot[0]] for mark in one.marks if mark.category == category]
    if under and is_stacked(chart):
        at = max(under, key=lambda mark: abs(axis.value_at(mark.at))).at
        return Mark(at=at, base=at, category=category)
    return Mark(at=at, category=category)
