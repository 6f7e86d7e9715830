"""Markers and bars that were pointed at, among those that a chart has."""

import numpy as np

from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, Indices
from exchart.review.edits.doubts import doubting
from exchart.review.edits.spots import with_series
from exchart.review.pointing.curves import SAME
from exchart.review.pointing.overlaps import is_by_hand, nearest, on_curve, pixels_of

# A line with so many points to each marker is a curve, and its points are not the markers.
_DENSE = 3
# Pixels within which two marks of a line are at one x.
_COLUMN = 3
MET = "the marker here is of another series, which this line may only meet"


def with_found_marks(chart: Chart, new: Series, slack: float, into: int | None, only_new: bool) -> tuple[Chart, int]:
    """And the index of their series. Each takes the place of one old mark.

    A series that has most of them becomes theirs, unless it also has clear marks of another look, which stay in it.
    """
    gaps = [_gaps(chart, new, one) for one in chart.series]
    counts = [int((own[0] < slack).sum()) for own in gaps]
    most = int(np.argmax(counts)) if counts else 0
    fits = counts and 2 * counts[most] >= max(min(len(chart.series[most].marks), len(new.marks)), 1)
    target = into if into is not None else most if fits else None
    left, marks = [dict(enumerate(one.marks)) for one in chart.series], []
    for index, mark in enumerate(new.marks):
        olds = {
            i: int(own[1][index]) for i, own in enumerate(gaps) if own[0][index] < slack and own[1][index] in left[i]
        }
        if only_new and olds and target is not None:
            continue
        # A marker that is only thought to lie there takes nothing from another series.
        free = (i for i, j in olds.items() if not (mark.doubt or is_by_hand(left[i][j])))
        owner = target if target in olds else next(free, None)
        if owner is not None and owner != target and _only_meets(chart, owner, olds[owner], counts[owner]):
            left[owner][olds[owner]], owner = doubting(left[owner][olds[owner]], MET), None
        marks.append(mark if owner is None else better(left[owner].pop(olds[owner]), mark, slack))
    chart = chart.but(
        series=tuple(one.but(marks=tuple(own.values())) for one, own in zip(chart.series, left, strict=True))
    )
    if target is None and (target := _curve_through(chart, new, slack)) is not None:
        chart = with_series(chart, target, marks=tuple(filter(is_by_hand, chart.series[target].marks)))
    rest, adding = chart.series[target].marks if target is not None else (), into is not None or only_new
    if target is None or (not adding and any(not (one.doubt or is_by_hand(one)) for one in rest)):
        like = new if target is None else new.but(on_second_axis=chart.series[target].on_second_axis)
        return chart.but(series=(*chart.series, like.but(name="", marks=tuple(marks)))), len(chart.series)
    marks += rest if adding else filter(is_by_hand, rest)
    marks.sort(key=lambda mark: (mark.category or 0, mark.at[chart.horizontal]))
    return with_series(chart, target, marks=tuple(marks)), target


def _only_meets(chart: Chart, series: int, mark: int, shared: int) -> bool:
    """Whether it is a line of its own that runs through that marker, and would have a gap without its mark there."""
    own = chart.series[series]
    places = pixels_of(own)[:, int(chart.horizontal)]
    is_alone = (abs(places - places[mark]) < _COLUMN).sum() == 1
    return chart.kind_of(own) == "line" and bool(is_alone) and 2 * shared < len(own.marks)


def _gaps(chart: Chart, new: Series, old: Series) -> tuple[Floats, Indices]:
    """From each new mark to the nearest old one that it could be. A bar is the one in its column, however long."""
    kinds, places, others = {chart.kind_of(new), chart.kind_of(old)}, pixels_of(new), pixels_of(old)
    if (len(kinds) > 1 and kinds != {"line", "scatter"}) or _is_curve(chart, old, new):
        others = others[:0]
    if kinds <= {"bar", "box"} and not any(mark.base for one in (new, *chart.series) for mark in one.marks):
        places, others = (one * np.eye(2)[int(chart.horizontal)] for one in (places, others))
    return nearest(places, others)


def _is_curve(chart: Chart, series: Series, markers: Series) -> bool:
    return chart.kind_of(series) == "line" and len(series.marks) > _DENSE * max(len(markers.marks), 10)


def _curve_through(chart: Chart, markers: Series, slack: float) -> int | None:
    """The line of a line chart that was traced as a curve, though these markers on it are its values."""
    lines = (i for i, one in enumerate(chart.series) if chart.kind == "line" and _is_curve(chart, one, markers))
    return next((i for i in lines if on_curve(pixels_of(markers), chart.series[i], slack).mean() > SAME), None)


def better(old: Mark, new: Mark, slack: float) -> Mark:
    """The old one has what was typed or printed, its samples and its template's blank."""
    if is_by_hand(old):
        return old
    apart = np.hypot(*np.subtract(old.at, new.at))
    if apart > min(slack, 4 * new.uncertainty + 1.5) or bool(old.base) != bool(new.base):
        return new.but(samples=old.samples, hides_samples=old.hides_samples)
    ends = {name: getattr(old, name) or getattr(new, name) for name in ("x_error", "y_error")}
    return old.but(doubt=new.doubt, category=new.category, **ends)
