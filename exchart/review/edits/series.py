"""What is done to a whole series at once, and to the lines that are no series."""

from typing import Literal

from pydantic import NonNegativeInt

from exchart.core.chart import Chart, Guide, Mark, Series
from exchart.core.errors import InputError
from exchart.core.parts import parts_of
from exchart.core.sampling import sampled
from exchart.review.edits.asides import Aside
from exchart.review.edits.doubts import with_parts_checked
from exchart.review.edits.extras import with_count
from exchart.review.edits.spots import is_grid, spots_of, with_series
from exchart.review.edits.typed import typed_value


def keep_only(chart: Chart, series: NonNegativeInt) -> Chart:
    own = chart.series[series]
    if isinstance(own, Aside):
        raise InputError("these belong to their curve. Keep that.")
    return chart.but(series=(own, *(one for one in chart.series if isinstance(one, Aside))))


def make_fit(chart: Chart, series: NonNegativeInt) -> Chart:
    """Its line stays with the chart, and is in no table."""
    own = chart.series[series]
    if is_grid(chart) or chart.polar or len(own.marks) < 2:
        raise InputError("only a line over a continuous x can be a fit.")
    fit = Guide(role="fit", name=own.name, points=tuple(mark.at for mark in own.marks))
    return chart.but(series=chart.series[:series] + chart.series[series + 1 :], guides=(*chart.guides, fit))


def make_data(chart: Chart, guide: NonNegativeInt) -> Chart:
    own = chart.guides[guide]
    if is_grid(chart) or chart.polar or chart.kind is None:
        raise InputError("only a chart with a continuous x can have that line as a series.")
    like = next((mark for _, mark in spots_of(chart) if mark.origin != "corrected"), Mark(at=(0, 0)))
    marks = tuple(Mark(at=at, uncertainty=like.uncertainty, origin=like.origin) for at in own.points)
    series = Series(name=own.name, marks=marks, kind=None if chart.kind == "line" else "line")
    return chart.but(series=(*chart.series, series), guides=chart.guides[:guide] + chart.guides[guide + 1 :])


def sample_evenly(chart: Chart, series: NonNegativeInt, step: str) -> Chart:
    """A curve at the multiples of the step. On an axis of dates that is a number of days."""
    own, axis = chart.series[series], chart.position_axis
    if chart.template or is_grid(chart) or axis is None or chart.kind_of(own) not in ("line", "area"):
        raise InputError("only a curve over a continuous x, and without a template, can be sampled.")
    # Plain copies, since the samples are new marks and not the old ones moved.
    plain = own.but(marks=tuple(Mark.model_construct(**vars(mark)) for mark in own.marks))
    [even] = sampled(chart.but(series=(plain,)), typed_value(step, None if axis.scale == "date" else axis)).series
    return with_series(chart, series, marks=even.marks)


def drop_ends(chart: Chart, series: NonNegativeInt, end: Literal["low", "high"]) -> Chart:
    """The lower or the upper end of each of its error bars."""
    own = chart.series[series]

    def without(mark: Mark) -> Mark:
        parts = parts_of(chart, own, mark)
        rest = {name: at for name, at in parts.items() if name != end}
        return mark if mark.box or rest == parts else with_parts_checked(chart, own, mark, rest)

    return with_series(chart, series, marks=tuple(map(without, own.marks)))


def drop_samples(chart: Chart, series: NonNegativeInt) -> Chart:
    marks = (mark.but(samples=(), hides_samples=False) for mark in chart.series[series].marks)
    return with_series(chart, series, marks=tuple(marks))


def type_counts(chart: Chart, series: NonNegativeInt, count: str) -> Chart:
    """One n for all of its marks."""
    if series >= len(chart.series):
        raise IndexError(series)
    return with_count(chart, [spot for spot, _ in spots_of(chart) if spot[0] == series], count)
