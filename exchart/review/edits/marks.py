"""Changing one value: by its mark or by typing."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from exchart.core.chart import Chart, Mark, Series, Stated
from exchart.core.errors import InputError
from exchart.core.geometry import at_value, level_with, on_circle, pixels_along, placed, shows, spoke_of
from exchart.core.parts import axis_of_part, parts_of
from exchart.core.record import Move, Point
from exchart.review.edits.asides import Aside, is_given
from exchart.review.edits.doubts import confirmed, undoubted, with_parts_checked
from exchart.review.edits.spots import Spot, mark_at, marks_at, spots_of, with_marks
from exchart.review.edits.typed import typed_value

# Pixels within which one mark starts where another ends, and by which the segments of a stack may be out of line.
_SHARED_EDGE, _SAME_COLUMN = 0.5, 12


def moved(chart: Chart, spot: Spot, to: Point, handle: Literal["at", "base"] = "at", followed: bool = True) -> Chart:
    """The value is measured again. The segment or wedge that starts at this mark's end starts at its new one."""
    mark = mark_at(chart, spot)
    if is_given(chart, chart.series[spot[0]]):
        return with_marks(chart, {spot: mark.but(at=to, x_stated=None)})
    to, fresh = on_track(chart, mark, to), by_hand(mark).but(stated=None, x_stated=None)
    if handle == "base":
        return with_marks(chart, {spot: fresh.but(base=to)})
    return _with_end(chart, spot, fresh, to, followed)


def type_value(chart: Chart, spot: Spot, text: str) -> Chart:
    """The mark moves to the value, if it has a place on the chart."""
    series, mark = chart.series[spot[0]], mark_at(chart, spot)
    axis = chart.value_axis(series)
    # On an axis of dates, a segment's size is a number of days.
    value = typed_value(text, None if axis and axis.scale == "date" and mark.base else axis)
    typed = undoubted(mark).but(stated=Stated(value=value, source="typed"))
    if mark.colour and axis and chart.kind == "heatmap" and shows(axis, value):
        typed = typed.but(colour=at_value(axis, mark.colour, value))
    to = None if is_given(chart, series) else placed(chart, series, mark, value)
    if to and axis and (along := chart.position_axis) and along.scale != "category" and not chart.categories:
        to = _crossing(chart, spot, to, along.value_at(mark.at), axis.value_at(to))
    if to is None:
        return with_marks(chart, {spot: typed})
    # A neighbour keeps its own start if this value would swallow it.
    growth = (value - (chart.measured(series, mark) or 0)) * math.copysign(1, value)
    sizes = (chart.measured(chart.series[one[0]], mark_at(chart, one)) or 0 for one in followers(chart, spot))
    return _with_end(chart, spot, typed, to, followed=not any(0 < abs(size) <= growth for size in sizes))


def type_x(chart: Chart, spot: Spot, text: str) -> Chart:
    if chart.categories:
        raise InputError("the marks of this chart have categories, and no x.")
    series, mark, along = chart.series[spot[0]], mark_at(chart, spot), chart.position_axis
    x, axis = typed_value(text, along), chart.value_axis(series)
    # The value keeps any doubt about it, and an imported one its digits.
    origin = mark.origin if mark.origin == "imported" else "corrected"
    typed = mark.but(origin=origin, x_stated=Stated(value=x, source="typed"))
    if (polar := chart.polar) and chart.angles:
        turned = on_circle(polar.centre, math.dist(mark.at, polar.centre), chart.angles.towards(polar.centre, x))
        return with_marks(chart, {spot: typed.but(at=turned)})
    if along is None or axis is None or not shows(along, x):
        return with_marks(chart, {spot: typed})
    return _with_end(chart, spot, typed, _crossing(chart, spot, mark.at, x, axis.value_at(mark.at)))


def confirm(chart: Chart, spots: list[Spot]) -> Chart:
    """These doubtful values are right as they are."""
    return with_marks(chart, {spot: confirmed(mark) for spot, mark in marks_at(chart, spots).items()})


def use_measurement(chart: Chart, spots: list[Spot]) -> Chart:
    """Take the marks' positions over what is printed, typed or given by a model."""
    marks = [one for one in marks_at(chart, spots).items() if not isinstance(chart.series[one[0][0]], Aside)]
    measurable = {spot: mark for spot, mark in marks if chart.measured(chart.series[spot[0]], mark) is not None}
    # A position that was derived from a typed or a model's value is no measurement of the reader's.
    return with_marks(
        chart,
        {
            spot: (undoubted if mark.source in ("printed", "confirmed") else by_hand)(mark).but(
                stated=None, x_stated=None
            )
            for spot, mark in measurable.items()
            if mark.stated
        },
    )


def remeasured(before: Chart, after: Chart) -> Chart:
    """A value that stood only for what its mark measured gives way when an axis or a neighbour changes that."""
    # A project has a wedge's size, from which its first edge was derived.
    standing = ("confirmed", "imported") if after.kind == "pie" else ("confirmed",)

    def numbers(chart: Chart) -> Iterator[tuple[Spot, Mark, str, float | None]]:
        along = chart.position_axis
        for spot, mark in spots_of(chart):
            if mark.stated and mark.stated.source in standing:
                yield spot, mark, "stated", chart.measured(chart.series[spot[0]], mark)
            if mark.x_stated and mark.x_stated.source in standing and along:
                yield spot, mark, "x_stated", along.value_at(mark.at)

    # By pixel, since spots shift when marks come and go.
    earlier = {(mark.at, field, getattr(mark, field)): number for _, mark, field, number in numbers(before)}
    changes: dict[Spot, Mark | None] = {}
    for spot, mark, field, number in numbers(after):
        old = earlier.get((mark.at, field, getattr(mark, field)))
        if old is not None and number is not None and not math.isclose(old, number, abs_tol=1e-12):
            changes[spot] = (changes.get(spot) or mark).but(**{field: None})
    return with_marks(after, changes) if changes else after


def by_hand(mark: Mark) -> Mark:
    return undoubted(mark).but(origin="corrected")


def on_track(chart: Chart, mark: Mark, pixel: Point) -> Point:
    """A wedge's edge ends on the rim, and a radar chart's mark stays on its spoke."""
    if not (polar := chart.polar) or chart.kind == "polar":
        return pixel
    if chart.kind == "pie":
        return on_circle(mark.apex or polar.centre, polar.radius, pixel)
    (x, y), (way_x, way_y) = polar.centre, on_circle(polar.centre, 1, spoke_of(chart, mark))
    reach = (pixel[0] - x) * (way_x - x) + (pixel[1] - y) * (way_y - y)
    return on_circle(polar.centre, max(reach, 0), spoke_of(chart, mark))


def columns_of(chart: Chart) -> dict[Spot, dict[Spot, Mark]]:
    """For each mark, those that may share an edge with it: all of a pie's, or those at its category or x."""
    places: dict[int, dict[Spot, Mark]] = defaultdict(dict)
    keys = {}
    for spot, mark in spots_of(chart):
        keys[spot] = 0 if chart.kind == "pie" else spot[1] if chart.categories else round(mark.at[chart.horizontal])
        places[keys[spot]][spot] = mark
    if chart.categories:
        return {spot: places[key] for spot, key in keys.items()}
    return {spot: places[key - 1] | places[key] | places[key + 1] for spot, key in keys.items()}


def followers(chart: Chart, spot: Spot, among: dict[Spot, Mark] | None = None) -> list[Spot]:
    """The segments, bands or wedges that start where this mark ends. `among` spares a search of the whole chart."""
    among = among or dict(spots_of(chart))
    end, axis = among[spot].at, chart.value_axis(chart.series[spot[0]])

    def starts_there(other: Spot, base: Point) -> bool:
        if chart.kind == "pie" or axis is None or not chart.categories:
            return math.dist(base, end) < _SHARED_EDGE and (other[0] != spot[0] or chart.kind == "pie")
        level = abs(pixels_along(axis, base, end)) < _SHARED_EDGE
        return other[1] == spot[1] and level and math.dist(base, end) < _SAME_COLUMN

    return [other for other, mark in among.items() if mark.base and other != spot and starts_there(other, mark.base)]


def _with_end(chart: Chart, spot: Spot, mark: Mark, to: Point, followed: bool = True) -> Chart:
    series = chart.series[spot[0]]
    axis, changes = chart.value_axis(series), dict[Spot, Mark | None]({spot: _carried(chart, series, mark, to)})
    for other, next_mark in marks_at(chart, followers(chart, spot) if followed else []).items():
        assert next_mark.base
        base = level_with(axis, next_mark.base, to) if axis and chart.kind != "pie" else to
        if math.dist(base, next_mark.base) < 1e-3:
            continue
        # A segment of no size stays one.
        empty = chart.kind != "pie" and math.dist(next_mark.at, next_mark.base) < _SHARED_EDGE
        changes[other] = next_mark.but(base=base, at=base if empty else next_mark.at, origin="corrected")
    return with_marks(chart, changes)


def _carried(chart: Chart, series: Series, mark: Mark, to: Point) -> Mark:
    """The mark at a new place. Its parts were measured on their own ink, so they stay in line and keep their values."""
    shift, parts = Move.of(source=mark.at, target=to), parts_of(chart, series, mark)
    for name, at in parts.items():
        axis = axis_of_part(chart, series, name)
        parts[name] = level_with(axis, shift(at), at) if axis else shift(at)
    return with_parts_checked(chart, series, mark.but(at=to), parts)


def _crossing(chart: Chart, spot: Spot, near: Point, x: float, value: float) -> Point:
    """The pixel with this x and value. Axes that are not quite square take a few steps."""
    along, axis = chart.position_axis, chart.value_axis(chart.series[spot[0]])
    assert along and axis
    for _ in range(10):
        near = at_value(axis, at_value(along, near, x), value)
    return near
