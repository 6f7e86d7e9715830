"""A project holds only points on axes, so what else a chart has becomes points of its own."""

from collections.abc import Iterator

from exchart.core.axes import Axis
from exchart.core.chart import Chart, ErrorBar, Mark, Series
from exchart.core.errors import InputError
from exchart.core.geometry import at_value, shows
from exchart.core.layouts import series_names


def as_points(chart: Chart) -> Chart:
    """Samples and censoring ticks are further series, and a heat map's cells are bars along its colour bar."""
    series = [one.but(name=name) for name, one in zip(series_names(chart), chart.series, strict=True)]
    if chart.kind == "heatmap":
        if not (axis := chart.colours):
            raise InputError("a heat map without a colour bar has no axis for a project. Export it as CSV or XLSX.")
        series = [
            one.but(marks=tuple(mark.but(at=mark.colour or axis.start, colour=None) for mark in one.marks))
            for one in series
        ]
        chart = chart.but(kind="bar", horizontal=False, x=None, y=axis, colours=None)
    axes = (chart.position_axis, *map(chart.value_axis, series))
    if odd := next((axis for axis in axes if axis and axis.scale != "category" and not axis.is_plain), None):
        what = "perspective" if odd.view else f"{odd.scale} scale"
        raise InputError(f"a project has no {what}. Export it as CSV or XLSX.")
    return chart.but(series=tuple(part for one in series for part in _parts(chart, one)))


def _parts(chart: Chart, series: Series) -> Iterator[Series]:
    axis = chart.value_axis(series)
    yield series.but(marks=tuple(_as_printed(axis, mark) for mark in series.marks) if axis else series.marks)
    samples = [
        Mark(at=dot, category=mark.category, origin=mark.origin) for mark in series.marks for dot in mark.samples
    ]
    ticks = [Mark(at=tick, origin=mark.origin) for mark in series.marks[:1] for tick in series.censored]
    for name, marks in (("samples", samples), ("censored", ticks)):
        if marks:
            yield series.but(
                name=f"{series.name} {name}", marks=tuple(marks), kind=None if chart.kind == "scatter" else "scatter"
            )


def _as_printed(axis: Axis, mark: Mark) -> Mark:
    """With the ends of its interval where their printed values would be drawn."""
    if not (bar := mark.x_error):
        return mark
    ends = ((bar.printed_low, bar.low), (bar.printed_high, bar.high))
    low, high = (
        at_value(axis, mark.at, value) if value is not None and shows(axis, value) else end for value, end in ends
    )
    return mark.but(x_error=ErrorBar(low=low, high=high))
