"""From a chart to its table: a grid, points, a filled template, or the long layout."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from exchart.core import digits
from exchart.core.axes import Axis
from exchart.core.dates import exact_date, iso_date
from exchart.core.errors import InputError
from exchart.core.record import Point
from exchart.core.table import Entry, Figure, Table
from exchart.core.template import Rows, Template, is_blank

if TYPE_CHECKING:
    from exchart.core.chart import Chart, Mark, Series

LONG_HEADER = (
    *("file", "page", "panel", "caption", "chart_type", "series", "category", "x", "value", "statistic"),
    *("low", "high", "uncertainty", "x_title", "y_title", "unit", "error_bars", "source", "status", "reviewed"),
)

# A bar that is shorter than its own uncertainty is a zero bar, unless it is long enough to be seen (pixels).
_SHORTEST_VISIBLE_BAR = 0.5
# Marks this near to a midnight, in pixels, stand for days and not for times of day.
_NEAR_MIDNIGHT = 2


def table_of(chart: "Chart") -> Table:
    if chart.status == "failed":
        name = f"{chart.source.file}: " if chart.source.file else ""
        raise InputError(name + (" ".join(chart.reasons) or "the chart could not be read."))
    if chart.template:
        return _filled(chart, chart.template)
    return _grid(chart) if chart.categories else _points(chart)


def long_table(charts: Iterable["Chart"]) -> Table:
    """A row per value, with the same columns for any chart. A failed chart has no rows."""
    return Table(LONG_HEADER, tuple(row for chart in charts if chart.status != "failed" for row in _long_rows(chart)))


def series_names(chart: "Chart") -> list[str]:
    """The names as tables give them: `value` for an unnamed series, and a number after a name that is taken."""
    names: list[str] = []
    for series in chart.series:
        name = stem = series.name or "value"
        count = 1
        while name in names or (name == "category" and chart.categories):
            count += 1
            name = f"{stem} {count}"
        names.append(name)
    return names


def entries(chart: "Chart") -> list[list[tuple[Entry, Entry]]]:
    """Each series' marks as tables give them: the category or x, and the value."""
    with_time = _has_times(chart)
    return [[(_x(chart, mark, with_time), _value(chart, one, mark)) for mark in one.marks] for one in chart.series]


def table_order(chart: "Chart", series: "Series") -> list[int]:
    """The marks' indices: by category, along x in a scatter chart, and as drawn on a curve, which may turn back."""
    marks = series.marks
    if chart.categories:
        return sorted(range(len(marks)), key=lambda i: marks[i].category or 0)
    return sorted(range(len(marks)), key=lambda i: 0 if chart.kind == "line" else chart.position(marks[i]) or 0)


def _grid(chart: "Chart") -> Table:
    columns = [{mark.category: _value(chart, series, mark) for mark in series.marks} for series in chart.series]
    rows = tuple((category, *(column.get(i) for column in columns)) for i, category in enumerate(chart.categories))
    return Table(("category", *series_names(chart)), rows)


def _points(chart: "Chart") -> Table:
    with_time = _has_times(chart)
    rows = ((name, _x(chart, mark, with_time), _value(chart, series, mark)) for name, series, mark in _in_order(chart))
    return Table(("series", "x", "y"), tuple(rows))


def _filled(chart: "Chart", template: Rows) -> Table:
    parsed, with_time = Template.of(template), _has_times(chart)
    header, *body = parsed.rows
    # A first column of labels stays text even where they are years.
    labelled = header[0].strip().casefold() not in ("x", "y")
    rows = [[_given(text, is_label=labelled and j == 0) for j, text in enumerate(row)] for row in body]
    for series in chart.series:
        for mark in series.marks:
            if mark.cell:
                rows[mark.cell[0] - 1][mark.cell[1]] = _value(chart, series, mark, parsed.as_on_ticks)
            if mark.x_cell:
                rows[mark.x_cell[0] - 1][mark.x_cell[1]] = _x(chart, mark, with_time, parsed.as_on_ticks)
    return Table(header, tuple(map(tuple, rows)))


def _given(text: str, is_label: bool) -> Entry:
    if is_blank(text):
        return None
    return Figure(text) if not is_label and re.fullmatch(r"-?\d+(\.\d+)?([eE][-+]?\d+)?", text) else text


def _long_rows(chart: "Chart") -> Iterator[tuple[Entry, ...]]:
    source, along, with_time = chart.source, chart.position_axis, _has_times(chart)
    for name, series, mark in _in_order(chart):
        axis, uncertainty = chart.value_axis(series), chart.uncertainty(series, mark)
        error = mark.x_error if chart.horizontal else mark.y_error
        row: dict[str, Entry] = {
            "file": source.file,
            "page": source.page,
            "panel": source.panel,
            "caption": source.caption,
            "chart_type": chart.kind,
            "series": name,
            "category": None if mark.category is None else chart.categories[mark.category],
            "x": _x(chart, mark, with_time) if mark.category is None else None,
            "value": _value(chart, series, mark),
            "low": _along(axis, error.low if error else None, mark),
            "high": _along(axis, error.high if error else None, mark),
            "uncertainty": digits.exact(uncertainty, digits=2) if uncertainty else None,
            "x_title": along.title if along else None,
            "y_title": axis.title if axis else None,
            "unit": "%" if chart.kind == "pie" else axis.unit if axis else None,
            "error_bars": chart.error_bars,
            "source": mark.source,
            "status": chart.status,
            "reviewed": "true" if chart.reviewed else "false",
        }
        yield tuple(None if row.get(column) == "" else row.get(column) for column in LONG_HEADER)


def _in_order(chart: "Chart") -> Iterator[tuple[str, "Series", "Mark"]]:
    for name, series in zip(series_names(chart), chart.series, strict=True):
        yield from ((name, series, series.marks[i]) for i in table_order(chart, series))


def _value(chart: "Chart", series: "Series", mark: "Mark", as_on_ticks: bool = False) -> Entry:
    value, per_pixel, axis = chart.value(series, mark), chart.per_pixel(series, mark), chart.value_axis(series)
    if value is None:
        return None
    if axis and axis.scale == "date" and not mark.base:
        return exact_date(value) if mark.stated or mark.origin == "imported" else iso_date(value)
    factor = axis.suffix_factor if axis and as_on_ticks and chart.kind != "pie" else 1
    if mark.stated or per_pixel is None or mark.origin == "imported":
        return digits.exact(value / factor)
    if chart.kind == "bar" and abs(value) <= per_pixel * min(mark.uncertainty, _SHORTEST_VISIBLE_BAR):
        return Figure("0")
    return digits.measured(value / factor, per_pixel / factor, mark.uncertainty)


def _x(chart: "Chart", mark: "Mark", with_time: bool, as_on_ticks: bool = False) -> Entry:
    axis = chart.position_axis
    if mark.category is not None and (axis is None or axis.scale == "category"):
        return chart.categories[mark.category]
    if mark.x_stated:
        return _exactly(axis, mark.x_stated.value, as_on_ticks)
    return _along(axis, mark.at, mark, with_time, as_on_ticks)


def _exactly(axis: Axis | None, value: float, as_on_ticks: bool) -> Entry:
    if axis and axis.scale == "date":
        return exact_date(value)
    return digits.exact(value / (axis.suffix_factor if axis and as_on_ticks else 1))


def _along(
    axis: Axis | None, pixel: Point | None, mark: "Mark", with_time: bool = False, as_on_ticks: bool = False
) -> Entry:
    if axis is None or pixel is None:
        return None
    value = axis.value_at(pixel)
    if mark.origin == "imported":
        return _exactly(axis, value, as_on_ticks)
    if axis.scale == "date":
        return iso_date(value, with_time)
    factor = axis.suffix_factor if as_on_ticks else 1
    return digits.measured(value / factor, axis.per_pixel(value) / factor, mark.uncertainty)


def _has_times(chart: "Chart") -> bool:
    axis = chart.position_axis
    if axis is None or axis.scale != "date":
        return False
    days = (axis.value_at(mark.at) for series in chart.series for mark in series.marks if not mark.x_stated)
    return any(abs(math.remainder(day, 1)) > _NEAR_MIDNIGHT * axis.per_pixel(day) for day in days)
