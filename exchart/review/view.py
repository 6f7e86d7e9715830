"""A chart as the page shows it. Every value in it is text that the core has computed."""

from collections import defaultdict
from typing import Any

from exchart.core import digits
from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark, Series
from exchart.core.dates import exact_date
from exchart.core.entries import Entries
from exchart.core.geometry import shows
from exchart.core.layouts import series_names, table_order
from exchart.formats.methods import methods_note
from exchart.review.edits.adding import is_stacked
from exchart.review.edits.calibration import axes_of, missing_axes
from exchart.review.edits.marks import followers
from exchart.review.edits.spots import Spot, is_grid, spots_of
from exchart.review.edits.status import UNACCEPTED, general_reasons

Fields = dict[str, Any]


def chart_view(chart: Chart) -> Fields:
    entries, names = Entries(chart), series_names(chart)
    return {
        **chart.model_dump(include={"kind", "title", "horizontal", "categories", "status", "reviewed"}),
        "reasons": general_reasons(chart),
        "edited": UNACCEPTED in chart.reasons,
        "grid": is_grid(chart),
        "stacked": is_stacked(chart),
        "templated": bool(chart.template),
        "missing": missing_axes(chart),
        "axes": {name: _axis_view(axis) for name, axis in axes_of(chart).items()},
        "polar": chart.polar and chart.polar.model_dump(exclude={"radial"}),
        "series": [_series_view(entries, i, names[i]) for i in range(len(chart.series))],
        "method": methods_note([chart]),
    }


def _axis_view(axis: Axis) -> Fields:
    def text(value: float) -> str:
        if axis.scale == "date":
            return exact_date(value)
        exact = str(digits.exact(value, 12))
        return exact if len(exact) < 9 else f"{float(digits.rounded(value, axis.per_pixel(value) / 100) or 0):.12g}"

    values = (tick.value for tick in axis.ticks if tick.value is not None and shows(axis, tick.value))
    return axis.model_dump(exclude={"ticks", "suffix_factor"}) | {
        "texts": [text(axis.start_value), text(axis.end_value)],
        # Where the axis puts the labelled values, to be compared with the picture's own ticks.
        "ticks": [axis.pixel_of(value) for value in values],
    }


def _series_view(entries: Entries, index: int, label: str) -> Fields:
    chart = entries.chart
    series, marks = chart.series[index], []
    # The marks that may share an edge: all of a pie's, and those of one stack.
    groups: dict[int | None, dict[Spot, Mark]] = defaultdict(dict)
    for other, mark in spots_of(chart) if chart.kind == "pie" or is_stacked(chart) else ():
        groups[None if chart.kind == "pie" else other[1]][other] = mark
    for i in table_order(chart, series):
        mark = series.marks[i]
        spot: Spot = (index, i if mark.category is None else mark.category)
        x, value = ("" if entry is None else str(entry) for entry in (entries.x(mark), entries.value(series, mark)))
        fields: Fields = {"key": spot[1], "at": mark.at, "x": x, "text": value, "source": mark.source}
        if group := groups.get(None) or groups.get(spot[1]):
            fields["followers"] = followers(chart, spot, group)
        marks.append(fields | _details(chart, series, mark))
    return {"name": series.name, "label": label, "second": series.on_second_axis, "marks": marks}


def _details(chart: Chart, series: Series, mark: Mark) -> Fields:
    """What most marks do not have."""
    errors = [end for bar in (mark.x_error, mark.y_error) if bar for end in (bar.low, bar.high) if end]
    details = {"base": mark.base, "apex": mark.apex, "doubt": mark.doubt, "errors": errors, "measures": ""}
    if (
        mark.stated
        and mark.stated.source not in ("typed", "confirmed")
        and (measured := chart.measured(series, mark)) is not None
    ):
        per_pixel = chart.per_pixel(series, mark) or 0
        if abs(measured - mark.stated.value) > per_pixel / 100:
            details["measures"] = str(digits.measured(measured, per_pixel, mark.uncertainty))
    flags = {
        "stated": bool(mark.stated),
        "xStated": bool(mark.x_stated),
        "unused": bool(chart.template and not mark.cell),
    }
    return {name: detail for name, detail in (details | flags).items() if detail}
