"""Bars, bins and bands that stand on one another."""

from typing import Literal

import numpy as np

from exchart.core import digits
from exchart.core.chart import Chart, Mark, Series, Stated
from exchart.core.errors import InputError
from exchart.core.geometry import level_with, pixels_along
from exchart.core.parts import parts_of
from exchart.core.record import Point
from exchart.review.edits.doubts import with_parts_checked
from exchart.review.edits.marks import columns_of, followers, moved
from exchart.review.edits.spots import Pixel, Spot, mark_at, spots_of, with_marks

_FILLED = ("bar", "histogram", "area")
# Pixels. A segment that the reader has missed is shorter than this.
_NO_SIZE = 0.5


def move(chart: Chart, spot: Spot, to: Pixel, handle: Literal["at", "base"] = "at") -> Chart:
    """Drag a mark. A segment that had no size, or that passes another's end, finds its place in the stack."""
    series, mark = chart.series[spot[0]], mark_at(chart, spot)
    axis = chart.value_axis(series)
    if handle == "at" and axis and chart.categories and is_stacked(chart) and chart.kind_of(series) in _FILLED:
        column = [(chart.series[other[0]], one) for other, one in columns_of(chart)[spot].items()]
        ends = (one.at for own, one in column if _stack_together(chart, own, series) and not _is_empty(chart, own, one))
        passed = any(pixels_along(axis, mark.at, end) * pixels_along(axis, to, end) < 0 for end in ends)
        if passed or _is_empty(chart, series, mark):
            return restacked(moved(chart, spot, to, followed=False), spot[1])
    return moved(chart, spot, to, handle)


def stack(chart: Chart, stacked: bool) -> Chart:
    """Each mark starts on the next shorter one at its place, or else on the axis."""
    if chart.kind not in _FILLED or is_floating(chart):
        raise InputError("only bars and areas can be stacked.")
    return restacked(chart, stacked=stacked)


def is_floating(chart: Chart) -> bool:
    """Whether its bars start where they do, and not on one another."""
    return chart.form in ("waterfall", "range")


def is_stacked(chart: Chart) -> bool:
    based = any(mark.base for series in chart.series for mark in series.marks)
    return chart.kind in _FILLED and based and not is_floating(chart)


def restacked(chart: Chart, category: int | None = None, stacked: bool = True) -> Chart:
    """All of it, or one category. A line over the bars is no part of the stack, and a segment of no size stays one."""
    filled = {i: one for i, one in enumerate(chart.series) if chart.kind_of(one) in _FILLED and one.marks}
    tops = {i: _tops(chart, one) for i, one in filled.items()}
    changes: dict[Spot, Mark | None] = {}
    for spot, mark in spots_of(chart):
        series = chart.series[spot[0]]
        if spot[0] not in filled or category not in (None, mark.category) or not (axis := chart.value_axis(series)):
            continue
        if stacked and _is_empty(chart, series, mark):
            continue
        fellows = (i for i, one in filled.items() if i != spot[0] and _stack_together(chart, one, series))
        tip, others = axis.value_at(mark.at), filter(None, (_top_at(chart, tops[i], mark) for i in fellows))
        under = [at for at in others if stacked and tip and 0 < axis.value_at(at) / tip < 1]
        base = level_with(axis, mark.at, max(under, key=lambda at: abs(axis.value_at(at)))) if under else None
        if (base is None) != (mark.base is None) or (
            base and mark.base and abs(pixels_along(axis, mark.base, base)) > 0.5
        ):
            changes[spot] = mark.but(base=base, origin="corrected")
    return with_marks(chart, changes)


def with_pieces_joined(chart: Chart, series: int, into: int) -> Chart:
    """Where both series have a segment in one stack, that of `into` becomes their sum, and the other goes."""
    one, other = chart.series[series], chart.series[into]
    if not (is_stacked(chart) and _stack_together(chart, one, other)):
        return chart
    columns, changes = columns_of(chart), dict[Spot, Mark | None]()
    for spot, piece in spots_of(chart):
        target = next((key for key in columns[spot] if key[0] == into and key not in changes), None)
        if spot[0] != series or target is None:
            continue
        pair = {spot: piece, target: (own := columns[spot][target])}
        lower, upper = (piece, own) if followers(chart, spot, pair) else (own, piece)
        if _is_empty(chart, one, piece) and not piece.stated:
            whole = own
        elif any(followers(chart, key, pair) for key in pair) and not (piece.stated or own.stated):
            whole = own.but(at=upper.at, base=lower.base, origin="corrected")
            whole = with_parts_checked(chart, other, whole, parts_of(chart, other, upper))
        else:
            total = (chart.value(one, piece) or 0) + (chart.value(other, own) or 0)
            whole = own.but(stated=Stated(value=_as_written(chart, other, own, total), source="typed"))
        changes |= {spot: None, target: whole}
    return with_marks(chart, changes)


def _as_written(chart: Chart, series: Series, mark: Mark, value: float) -> float:
    return float(digits.measured(value, chart.per_pixel(series, mark) or 0, mark.uncertainty) or 0)


def _stack_together(chart: Chart, one: Series, other: Series) -> bool:
    return {chart.kind_of(one), chart.kind_of(other)} <= {*_FILLED} and one.on_second_axis == other.on_second_axis


def _is_empty(chart: Chart, series: Series, mark: Mark) -> bool:
    return abs(chart.measured(series, mark) or 0) <= _NO_SIZE * (chart.per_pixel(series, mark) or 0)


def _tops(chart: Chart, series: Series) -> dict[int | None, Point] | np.ndarray:
    if chart.categories:
        return {mark.category: mark.at for mark in series.marks if not _is_empty(chart, series, mark)}
    return np.array(sorted((mark.at for mark in series.marks), key=lambda at: at[chart.horizontal]))


def _top_at(chart: Chart, tops: dict[int | None, Point] | np.ndarray, mark: Mark) -> Point | None:
    """Another series' end in this mark's category, or its edge at this mark's x."""
    if isinstance(tops, dict):
        return tops.get(mark.category)
    place, places = mark.at[chart.horizontal], tops[:, int(chart.horizontal)]
    if not places[0] - 1 <= place <= places[-1] + 1:
        return None
    return float(np.interp(place, places, tops[:, 0])), float(np.interp(place, places, tops[:, 1]))
