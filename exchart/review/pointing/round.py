"""A click on a round chart, which finds a wedge or an outline by its colour."""

import math
from typing import TYPE_CHECKING

import numpy as np

from exchart.core.axes import Polar
from exchart.core.chart import Chart, Mark, Series
from exchart.core.errors import InputError
from exchart.core.record import Point, point
from exchart.review.edits.spots import with_series
from exchart.review.edits.wedges import with_edge
from exchart.review.pointing.overlaps import is_by_hand, nearest, pixels_of
from exchart.review.pointing.taking import Outcome

if TYPE_CHECKING:
    from exchart.reader.pointing.rays import Rays

# Of the radius: within this, a mark that the chart has is one of those found.
_SLACK = 0.04
# The share of a turn within which an edge is one that the pie has.
_SAME_EDGE = 0.006
_DEGREES_APART = 2
_FOUND_TO = 1


def with_wedge(chart: Chart, polar: Polar, rays: "Rays", at: Point) -> Outcome:
    """It gets those of its two edges that the pie lacks."""
    if math.dist(at, polar.centre) > polar.radius or not (edges := rays.wedge_at(at)):
        raise InputError("no wedge lies there.")
    after = chart if chart.series else chart.but(series=(Series(),))
    for edge in edges:
        turns = [polar.share_between(mark.at, edge) for mark in after.series[0].marks]
        if all(_SAME_EDGE < turn < 1 - _SAME_EDGE for turn in turns):
            after = with_edge(after, polar, 0, edge, None)
    return Outcome(after, "the table has that wedge already" if after == chart else "that wedge has its edges now")


def with_outline(chart: Chart, polar: Polar, rays: "Rays", at: Point, reach: float, into: int | None) -> Outcome:
    """A radar's on each spoke, or a polar curve all round. It replaces the series that mostly lies on it."""
    if (colour := rays.tint_at(at, reach)) is None:
        raise InputError("on a round chart, a series is found by its colour. Right-click to add a mark.")
    turns = np.radians(np.arange(0, 360, _DEGREES_APART))
    all_round = list(map(point, polar.centre + np.column_stack([np.cos(turns), np.sin(turns)])))
    marks = [
        Mark(at=found, category=index if chart.categories else None, uncertainty=_FOUND_TO)
        for index, end in enumerate(polar.spokes[: len(chart.categories)] if chart.categories else all_round)
        if (found := rays.crossing(end, colour))
    ]
    if not marks:
        raise InputError("nothing inside the chart has that colour.")
    places = np.array([mark.at for mark in marks])
    shares = {
        index: float(np.mean(nearest(pixels_of(one), places)[0] < _SLACK * polar.radius))
        for index, one in enumerate(chart.series)
        if one.marks
    }
    most = max((index for index in shares if shares[index] >= 0.5), key=shares.__getitem__, default=len(chart.series))
    target = into if into is not None and into < len(chart.series) else most
    chart = chart if target < len(chart.series) else chart.but(series=(*chart.series, Series()))
    own = [mark for mark in chart.series[target].marks if is_by_hand(mark) or mark.stated]
    marks = [
        *own,
        *(mark for mark in marks if all(not chart.categories or one.category != mark.category for one in own)),
    ]
    marks.sort(key=lambda mark: (mark.category if chart.categories else chart.position(mark)) or 0)
    return Outcome(with_series(chart, target, marks=tuple(marks)), f"the series has {len(marks):,} values", target)
