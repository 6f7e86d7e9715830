"""Bars, bins and bands that stand on one another."""

import numpy as np

from exchart.core.chart import Chart, Mark, Series
from exchart.core.errors import InputError
from exchart.core.geometry import level_with, pixels_along
from exchart.core.record import Point
from exchart.review.edits.marks import by_hand, columns_of, followers
from exchart.review.edits.spots import Spot, spots_of, with_marks

_FILLED = ("bar", "histogram", "area")


def stack(chart: Chart, stacked: bool) -> Chart:
    """Each mark starts on the next shorter one at its place, or else on the axis."""
    if chart.kind not in _FILLED:
        raise InputError("only bars and areas can be stacked.")
    return restacked(chart, stacked=stacked)


def is_stacked(chart: Chart) -> bool:
    return chart.kind in _FILLED and any(mark.base for series in chart.series for mark in series.marks)


def restacked(chart: Chart, category: int | None = None, stacked: bool = True) -> Chart:
    """All of it, or one category. A line over the bars is no part of the stack."""
    filled = {i: one for i, one in enumerate(chart.series) if chart.kind_of(one) in _FILLED and one.marks}
    tops = {i: _tops(chart, one) for i, one in filled.items()}
    changes: dict[Spot, Mark | None] = {}
    for spot, mark in spots_of(chart):
        series = chart.series[spot[0]]
        if spot[0] not in filled or category not in (None, mark.category) or not (axis := chart.value_axis(series)):
            continue
        fellows = (i for i, one in filled.items() if i != spot[0] and one.on_second_axis == series.on_second_axis)
        tip, others = axis.value_at(mark.at), filter(None, (_top_at(chart, tops[i], mark) for i in fellows))
        under = [at for at in others if stacked and tip and 0 < axis.value_at(at) / tip < 1]
        base = level_with(axis, mark.at, max(under, key=lambda at: abs(axis.value_at(at)))) if under else None
        if (base is None) != (mark.base is None) or (
            base and mark.base and abs(pixels_along(axis, mark.base, base)) > 0.5
        ):
            changes[spot] = by_hand(mark).but(base=base)
    return with_marks(chart, changes)


def without(chart: Chart, marks: dict[Spot, Mark]) -> Chart:
    """What stood on these marks reaches down over them."""
    changes: dict[Spot, Mark | None] = dict.fromkeys(marks)
    columns = columns_of(chart) if is_stacked(chart) else {}
    above = {other: spot for spot in marks if columns for other in followers(chart, spot, columns[spot])}
    for spot in above.keys() - marks.keys():
        # Segments of no size stand on each other, so the way down may be a ring.
        lowest, seen = above[spot], {spot}
        while lowest in above and lowest not in seen:
            seen.add(lowest)
            lowest = above[lowest]
        changes[spot] = columns[spot][spot].but(base=marks[lowest].base, origin="corrected")
    return with_marks(chart, changes)


def _tops(chart: Chart, series: Series) -> dict[int | None, Point] | np.ndarray:
    if chart.categories:
        return {mark.category: mark.at for mark in series.marks}
    return np.array(sorted((mark.at for mark in series.marks), key=lambda at: at[chart.horizontal]))


def _top_at(chart: Chart, tops: dict[int | None, Point] | np.ndarray, mark: Mark) -> Point | None:
    """Another series' end in this mark's category, or its edge at this mark's x."""
    if isinstance(tops, dict):
        return tops.get(mark.category)
    place, places = mark.at[chart.horizontal], tops[:, int(chart.horizontal)]
    if not places[0] - 1 <= place <= places[-1] + 1:
        return None
    return float(np.interp(place, places, tops[:, 0])), float(np.interp(place, places, tops[:, 1]))
