"""A short stroke that was pointed at: the cap of an error bar, or the line at the mean of a group of dots."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from exchart.core.chart import Chart, Mark, Series
from exchart.core.geometry import level_with
from exchart.core.parts import parts_of
from exchart.core.record import Point, point
from exchart.review.edits.categories import labelled_places, places_of
from exchart.review.edits.doubts import with_parts_checked
from exchart.review.edits.series import drop_ends
from exchart.review.edits.spots import Spot, mark_at, spots_of, with_marks
from exchart.review.pointing.overlaps import is_by_hand
from exchart.review.pointing.taking import Outcome

if TYPE_CHECKING:
    from exchart.reader.pointing.crossbars import Crossbar, Crossbars

# Of the way from one category to the next: the shortest and the longest mean line, and how far it may be off centre.
_SHORTEST, _LONGEST, _OFF_CENTRE = 0.2, 0.95, 0.12
# Of the value axis's length.
_LONGEST_CAP = 0.25
# Pixels within which two measurements of one place agree.
_ASIDE = 3
# A line with more points than this is a curve, whose points have no error bars.
_MOST_WITH_ENDS = 100


def with_cap(chart: Chart, crossbars: "Crossbars", bar: "Crossbar", series: int | None) -> Outcome | None:
    """It ends the error bar of the nearest mark on its stem, of this series if it can be. So do the caps like it."""
    if not (owner := _owner_of(chart, crossbars, bar, series)):
        return None
    after = _with_end(chart, owner, bar.centre)
    for index in sorted(range(len(chart.series)), key=lambda index: index != owner[0]):
        after = _with_caps_like(after, crossbars, bar, index, owner)
    count = sum(mark != mark_at(chart, spot) for spot, mark in spots_of(after))
    return Outcome(after, f"{count} error bars have new ends" if count > 1 else "that ends an error bar")


def with_tip(chart: Chart, crossbars: "Crossbars", tip: "Crossbar", series: int | None) -> Outcome | None:
    owner = _owner_of(chart, crossbars, tip, series)
    return owner and Outcome(_with_end(chart, owner, tip.centre), "that ends an error bar")


def _owner_of(chart: Chart, crossbars: "Crossbars", bar: "Crossbar", series: int | None) -> Spot | None:
    if not (axis := chart.value_axis(Series())) or bar.length > _LONGEST_CAP * math.dist(axis.start, axis.end):
        return None
    marks = {spot: mark.at for spot, mark in spots_of(chart) if may_have_ends(chart, chart.series[spot[0]])}
    near = sorted(
        marks, key=lambda spot: (series is not None and spot[0] != series, math.dist(marks[spot], bar.centre))
    )
    along = int(chart.horizontal)
    in_line = (spot for spot in near if abs(marks[spot][along] - bar.centre[along]) < bar.length + _ASIDE)
    return next((spot for spot in in_line if crossbars.ends(bar, marks[spot])), None)


def may_have_ends(chart: Chart, series: Series) -> bool:
    kind = chart.kind_of(series)
    return kind != "area" and not series.banded and (kind != "line" or len(series.marks) < _MOST_WITH_ENDS)


def _with_caps_like(chart: Chart, crossbars: "Crossbars", bar: "Crossbar", index: int, owner: Spot) -> Chart:
    """The owner's series is measured afresh. Another only gets the ends that it lacks, on a side where most have one.

    Markers that stand one above another often have one arm each, so a side without caps loses its ends, provided that
    the caps of the other side could be seen.
    """
    series, is_own = chart.series[index], index == owner[0]
    marks = {spot: mark for spot, mark in spots_of(chart) if spot[0] == index and not mark.box}
    ways = (-1, 1) if marks and may_have_ends(chart, series) else ()
    sides = {way: {spot: crossbars.cap_of(mark.at, way, bar) for spot, mark in marks.items()} for way in ways}
    is_clear = any(2 * sum(map(bool, found.values())) >= len(marks) for found in sides.values())
    for way, found in sides.items():
        seen = {spot: replace(bar, centre=cap) for spot, cap in found.items() if cap}
        caps = {spot: cap.centre for spot, cap in seen.items() if _owner_of(chart, crossbars, cap, None) == spot}
        step = np.eye(2)[int(not chart.horizontal)] * way
        end = end_at(chart, first := next(iter(marks)), point(marks[first].at + step))
        is_pointed = is_own and end == end_at(chart, owner, bar.centre)
        if is_pointed:
            caps = {
                spot: cap for spot, cap in found.items() if cap and spot != owner and not _is_anothers(chart, cap, spot)
            }
        elif 2 * len(caps) < len(marks):
            if is_own and is_clear and 4 * len(caps) < len(marks) and chart.kind_of(series) != "bar":
                chart = drop_ends(chart, index, end)
            caps = {spot: cap for spot, cap in caps.items() if chart.kind_of(series) == "bar"}
        for spot, cap in caps.items():
            old = parts_of(chart, series, mark_at(chart, spot)).get(end)
            if (old is None or math.dist(old, cap) > _ASIDE) if is_own else (old is None and not _is_taken(chart, cap)):
                chart = _with_end(chart, spot, cap)
    return chart


def _is_taken(chart: Chart, cap: Point) -> bool:
    return any(math.dist(cap, at) < _ASIDE for _, mark in spots_of(chart) for at in mark.pixels)


def _is_anothers(chart: Chart, cap: Point, own: Spot) -> bool:
    """Whether it ends the error bar of a mark that is nearer to it, so that the stem only passes that mark."""
    way = math.dist(mark_at(chart, own).at, cap)
    nearer = (mark for _, mark in spots_of(chart) if math.dist(mark.at, cap) < way - _ASIDE)
    return any(math.dist(cap, at) < _ASIDE for mark in nearer for at in mark.pixels if at != mark.at)


def end_at(chart: Chart, spot: Spot, at: Point) -> Literal["low", "high"]:
    axis = chart.value_axis(chart.series[spot[0]])
    return "high" if axis and axis.value_at(at) > axis.value_at(mark_at(chart, spot).at) else "low"


def _with_end(chart: Chart, spot: Spot, at: Point) -> Chart:
    return with_marks(chart, {spot: ended(chart, chart.series[spot[0]], mark_at(chart, spot), at)})


def ended(chart: Chart, series: Series, mark: Mark, at: Point) -> Mark:
    """With the end of its error bar on that side level with this pixel."""
    axis = chart.value_axis(series)
    assert axis
    end = "high" if axis.value_at(at) > axis.value_at(mark.at) else "low"
    return with_parts_checked(chart, series, mark, parts_of(chart, series, mark) | {end: level_with(axis, mark.at, at)})


def with_mean_lines(chart: Chart, crossbars: "Crossbars", bar: "Crossbar") -> Outcome | None:
    """It becomes its category's value, and so do the lines like it. The chart has each category once."""
    along, places = int(chart.horizontal), places_of(chart) | labelled_places(chart)
    if chart.kind != "scatter" or len(places) < 2:
        return None
    pitch = (max(places.values()) - min(places.values())) / (len(places) - 1)
    category = min(places, key=lambda one: abs(places[one] - bar.centre[along]))
    centred = abs(places[category] - bar.centre[along]) < _OFF_CENTRE * pitch
    if not centred or not _SHORTEST < bar.length / pitch < _LONGEST:
        return None
    means = {category: bar.centre}
    for other, place in places.items():
        own = [mark for one in chart.series for mark in one.marks if mark.category == other]
        if other != category and own and not any(map(is_by_hand, own)):
            at = crossbars.like_among([at for mark in own for at in mark.pixels], place, bar)
            if at and not any(mark.samples and math.dist(mark.at, at) < _ASIDE for mark in own):
                means[other] = at
    for own_category, at in means.items():
        chart = _with_mean(chart, own_category, at, "corrected" if own_category == category else "measured")
    told = f"{len(means)} lines are the values of their groups"
    return Outcome(chart, told if len(means) > 1 else "that line is the value of its group")


def _with_mean(chart: Chart, category: int, at: Point, origin: Literal["corrected", "measured"]) -> Chart:
    """The dots of its category are its samples."""
    old = [mark for one in chart.series for mark in one.marks if mark.category == category]
    samples = tuple(dot for mark in old for dot in mark.samples or (() if _has_ends(mark) else (mark.at,)))
    hides = any(mark.doubt or mark.hides_samples for mark in old)
    mean = Mark(at=at, category=category, origin=origin, samples=samples, hides_samples=hides)
    rest = [one.but(marks=tuple(mark for mark in one.marks if mark.category != category)) for one in chart.series]
    rest = [one for one, was in zip(rest, chart.series, strict=True) if one.marks or not was.marks] or rest[:1]
    index = next((i for i, one in enumerate(rest) if any(mark.samples for mark in one.marks)), 0)
    own = rest[index] if rest else Series()
    own = own.but(marks=tuple(sorted((*own.marks, mean), key=lambda mark: mark.category or 0)))
    return chart.but(series=(*rest[:index], own, *rest[index + 1 :]), form="dots")


def _has_ends(mark: Mark) -> bool:
    return bool(mark.x_error or mark.y_error)
