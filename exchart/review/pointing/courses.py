"""A stroke says where one series runs, also where its markers are hidden or lie on those of another."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, point
from exchart.reader.polylines import distances_to
from exchart.review.edits.categories import places_of
from exchart.review.edits.doubts import doubting
from exchart.review.edits.spots import is_grid, with_series
from exchart.review.pointing.marks import MET, better
from exchart.review.pointing.overlaps import is_by_hand, nearest, pixels_of

if TYPE_CHECKING:
    from exchart.reader.pointing.found import Found

UNSEEN = "no marker was seen here, so it lies where the stroke ran"
# A line with more points than this is a curve, and not a row of markers.
_MOST_MARKERS = 40
# The share of its marks that a series has in another's columns, if both were measured at the same x.
_IN_STEP = 0.7
# The share of its marks that a series has on a stroke, if it is the one that is meant.
_MEANT = 0.4
# So many marks beside a stroke are a series that was merged with its own, and no slips of the reader.
_FEWEST_PARTED = 3


def is_course(chart: Chart, series: Series) -> bool:
    """Whether it and the chart's own are rows of marks, few enough to be compared one by one."""
    rows = (one for one in (series, *chart.series) if chart.kind_of(one) in ("line", "scatter"))
    return chart.form != "dots" and (is_grid(chart) or all(len(one.marks) <= _MOST_MARKERS for one in rows))


def has_curves_alone(chart: Chart) -> bool:
    """Then the dots and dashes under a stroke are those of a line."""
    lengths = [len(one.marks) for one in chart.series if one.marks]
    return chart.kind == "line" and not is_grid(chart) and min(lengths, default=0) > _MOST_MARKERS


def misses_categories(chart: Chart, found: "Found", stroke: Floats) -> bool:
    """Whether the markers on a stroke are too few or too many to be the values of its line."""
    columns = len(_spanned(chart, found, stroke)) if is_grid(chart) else 0
    return bool(columns) and not _IN_STEP <= len(found.series.marks) / columns <= 1 / _IN_STEP


def completed(chart: Chart, found: "Found", stroke: Floats, reach: float, under: "Found") -> "Found":
    """With a mark in each column that the stroke passes.

    Its own even spacing gives a column too, if one of the markers that lie `under` the stroke could hide a mark there.
    """
    along, columns = int(chart.horizontal), _spanned(chart, found, stroke)
    if not is_grid(chart):
        covers = pixels_of(under.series)[:, along]
        beats = _beats(pixels_of(found.series)[:, along], stroke[:, along], found.slack)
        columns += [one for one in beats if (abs(covers - one) < found.slack).any()]
    marks = filled(chart, list(found.series.marks), columns, stroke, reach, found.slack)
    return replace(found, series=found.series.but(marks=tuple(marks)))


def filled(
    chart: Chart, marks: list[Mark], columns: list[float], stroke: Floats, reach: float, slack: float
) -> list[Mark]:
    """And a doubtful one in each column that has none: at a mark that the chart has there, or else on the stroke."""
    along, marks = int(chart.horizontal), list(marks)
    others = [mark for one in chart.series if len(one.marks) <= _MOST_MARKERS for mark in one.marks]
    course = stroke[np.argsort(stroke[:, along])]
    for column in columns:
        if any(abs(mark.at[along] - column) < 2 * slack for mark in marks):
            continue
        level = np.interp(column, course[:, along], course[:, 1 - along])
        at = np.array([column, level])[:: -1 if along else 1]
        near = [one.at for one in others if abs(one.at[along] - column) < slack]
        gaps = distances_to(stroke, np.reshape(near, (-1, 2)))
        marks.append(Mark(at=near[gaps.argmin()] if gaps.min(initial=reach) < reach / 3 else point(at), doubt=UNSEEN))
    return sorted(marks, key=lambda mark: mark.at[along])


def columns_of(chart: Chart, index: int, series: Series, stroke: Floats, slack: float) -> list[float]:
    """Where this series is due along a stroke: at the categories, the x of those in step with it, or its even steps."""
    along = int(chart.horizontal)
    own, span = pixels_of(series)[:, along], stroke[:, along]
    columns = list(places_of(chart).values()) if is_grid(chart) else []
    for xs in (pixels_of(one)[:, along] for i, one in enumerate(chart.series) if i != index and not is_grid(chart)):
        if len(xs) and (abs(own[:, None] - xs) < slack).any(axis=1).sum() >= _IN_STEP * min(len(own), len(xs)):
            columns += xs.tolist()
    return [one for one in columns if span.min() - 2 * slack < one < span.max() + 2 * slack] or _beats(own, span, slack)


def _beats(places: Floats, span: Floats, slack: float) -> list[float]:
    """The even steps within a span, if the places keep to them and most are one step apart."""
    gaps = np.diff(places := np.sort(places))
    if len(gaps) < _FEWEST_PARTED or (step := np.median(gaps)) < 2 * slack:
        return []
    counts = np.concatenate([[0], np.round(gaps / step).cumsum()])
    step, start = np.polyfit(counts, places, 1)
    if abs(start + step * counts - places).max() > slack or (abs(gaps - step) < slack).mean() < _IN_STEP:
        return []
    first, last = (span.min() - 2 * slack - start) / step, (span.max() + 2 * slack - start) / step
    return [float(start + step * count) for count in np.arange(np.ceil(first), last)]


def _spanned(chart: Chart, found: "Found", stroke: Floats) -> list[float]:
    """The columns between the stroke's ends: the categories, or the x of the series that are in step with it."""
    along, own, slack = int(chart.horizontal), pixels_of(found.series), found.slack
    first, last = stroke[:, along].min() - 2 * slack, stroke[:, along].max() + 2 * slack
    if is_grid(chart):
        return [place for place in places_of(chart).values() if chart.kind == "line" and first < place < last]
    columns: list[float] = []
    for others in (pixels_of(one) for one in chart.series if 0 < len(one.marks) <= _MOST_MARKERS):
        xs = others[(first < others[:, 0]) & (others[:, 0] < last), 0]
        shared = (abs(own[:, :1] - xs) < slack).any(axis=1).sum()
        is_another = (nearest(others, own)[0] < slack).mean() < 1 - _MEANT
        if is_another and shared >= max(_IN_STEP * len(own), len(xs) / 2):
            columns += xs.tolist()
    return columns


def with_course(chart: Chart, new: Series, slack: float, into: int | None) -> tuple[Chart, int]:
    """And the index of the series that it mends, from its first mark to its last. The others keep what they share."""
    target = _meant(chart, new, slack) if into is None else into
    if target is None:
        chart, target = chart.but(series=(*chart.series, new.but(name="", marks=()))), len(chart.series)
    along, left, marks = int(chart.horizontal), [list(one.marks) for one in chart.series], []

    def in_column(index: int, mark: Mark) -> list[Mark]:
        return [one for one in left[index] if _share_a_column(one, mark, along, slack)]

    for mark in new.marks:
        olds = {i: own for i in range(len(left)) if (own := _same(left[i], mark, slack))}
        if not (own := olds.pop(target, None) or next(filter(is_by_hand, in_column(target, mark)), None)):
            for i, old in olds.items():
                spare = [one for one in in_column(target, mark) if sum(bool(_same(o, one, slack)) for o in left) == 1]
                if not (mark.doubt or is_by_hand(old)) and (spare or len(in_column(i, mark)) > 1):
                    # The two had changed places, or the other series had both.
                    left[i].remove(old)
                    if spare and not in_column(i, mark):
                        left[target].remove(spare[0])
                        left[i].append(spare[0])
                    mark = better(old, mark, slack)
                    break
        else:
            left[target].remove(own)
        marks.append(mark if own is None else own if mark.doubt == UNSEEN else better(own, mark, slack))
    first, last = (end(mark.at[along] for mark in new.marks) for end in (min, max))
    beside = [one for one in left[target] if first - slack < one.at[along] < last + slack and not is_by_hand(one)]
    left[target] = [*marks, *(one for one in left[target] if one not in beside)]
    lost = [one for one in beside if not any(_same(own, one, slack) for own in left)]
    if len(parted := [one for one in lost if not one.doubt]) < max(_FEWEST_PARTED, len(marks) / 2):
        parted = _branch(
            [one for one in chart.series[target].marks if first - slack < one.at[along] < last + slack], lost
        )
    else:
        going = _going_on([one for one in left[target][len(marks) :] if not is_by_hand(one)], parted, marks)
        left[target] = [one for one in left[target] if one not in going]
        parted = sorted([*parted, *going], key=lambda one: (one.category or 0, one.at[along]))
    for i, kept in enumerate(left):
        if kept != list(chart.series[i].marks):
            chart = with_series(chart, i, marks=tuple(sorted(kept, key=lambda one: (one.category or 0, one.at[along]))))
    if parted:
        chart = chart.but(series=(*chart.series, chart.series[target].but(name="", marks=tuple(parted))))
    return chart, target


def _going_on(beyond: list[Mark], parted: list[Mark], own: list[Mark]) -> list[Mark]:
    """Of the marks beyond a stroke's ends, those that continue the row that it parts from its own."""
    rows = [list(own), list(parted)]

    def gaps(mark: Mark) -> list[float]:
        return [min(math.dist(mark.at, one.at) for one in row) for row in rows]

    for mark in sorted(beyond, key=lambda one: min(gaps(one))):
        rows[int(np.argmin(gaps(mark)))].append(mark)
    return rows[1][len(parted) :]


def _branch(old: list[Mark], lost: list[Mark]) -> list[Mark]:
    """If a series runs with the stroke and then goes its own way to one end, it is another, and has all its marks."""
    count = len(lost)
    if count < _FEWEST_PARTED or lost not in (old[:count], old[-count:]) or all(one.doubt for one in lost):
        return []
    return [one if one in lost else doubting(one, MET) for one in old]


def _meant(chart: Chart, new: Series, slack: float) -> int | None:
    """The series with most of its marks, and of several the one with its name. Or else one that has no marks."""
    fitting = {}
    for index, one in enumerate(chart.series):
        shared = int((nearest(pixels_of(new), pixels_of(one))[0] < slack).sum())
        if chart.kind_of(one) in ("line", "scatter") and shared > _MEANT * min(len(one.marks), len(new.marks)):
            fitting[index] = (one.name == new.name != "", shared, -len(one.marks))
    empty = (i for i, one in enumerate(chart.series) if not one.marks and one.name in ("", new.name))
    return max(fitting, key=fitting.__getitem__, default=next(empty, None))


def _same(marks: list[Mark], mark: Mark, slack: float) -> Mark | None:
    gaps = [np.hypot(*np.subtract(one.at, mark.at)) for one in marks]
    return marks[int(np.argmin(gaps))] if min(gaps, default=slack) < slack else None


def _share_a_column(mark: Mark, other: Mark, along: int, slack: float) -> bool:
    if mark.category is not None:
        return mark.category == other.category
    return abs(mark.at[along] - other.at[along]) < slack
