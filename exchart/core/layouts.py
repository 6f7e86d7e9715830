"""From a chart to its table: a grid, points, boxes, bins or a filled template."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING

from exchart.core.entries import BOX_STATISTICS, Entries
from exchart.core.errors import InputError
from exchart.core.filled import filled_template
from exchart.core.table import Entry, Table

if TYPE_CHECKING:
    from exchart.core.chart import Chart, Mark, Series


def table_of(chart: "Chart", error_bars: bool = False) -> Table:
    if chart.status == "failed":
        name = f"{chart.source.file}: " if chart.source.file else ""
        raise InputError(name + (" ".join(chart.reasons) or "the chart could not be read."))
    if chart.template:
        return filled_template(chart, chart.template, error_bars)
    if any(chart.kind_of(series) == "box" for series in chart.series):
        return _boxes(chart)
    if chart.categories:
        return _grid(chart, error_bars)
    return _bins(chart, error_bars) if chart.kind == "histogram" else _points(chart, error_bars)


def series_names(chart: "Chart") -> list[str]:
    """The names as tables give them: `value` for an unnamed series, and a number after a name that is taken."""
    names: dict[str, None] = {}
    counts: dict[str, int] = {}
    for series in chart.series:
        name = stem = series.name or "value"
        while name in names or (name == "category" and chart.categories):
            counts[stem] = counts.get(stem, 1) + 1
            name = f"{stem} {counts[stem]}"
        names[name] = None
    return list(names)


def table_order(chart: "Chart", series: "Series") -> list[int]:
    """The marks' indices: by category, along x in a scatter chart, and as drawn on a curve, which may turn back."""
    marks = series.marks
    if chart.categories:
        return sorted(range(len(marks)), key=lambda i: marks[i].category or 0)
    as_drawn = chart.kind_of(series) == "line"
    return sorted(range(len(marks)), key=lambda i: 0 if as_drawn else chart.position(marks[i]) or 0)


def in_order(chart: "Chart") -> Iterator[tuple[str, "Series", "Mark"]]:
    for name, series in zip(series_names(chart), chart.series, strict=True):
        yield from ((name, series, series.marks[i]) for i in table_order(chart, series))


def _grid(chart: "Chart", error_bars: bool) -> Table:
    """A category has as many rows as any series has dots in it."""
    entries, endings = Entries(chart), ("", " low", " high") if error_bars else ("",)
    columns: list[dict[int | None, list[tuple[Entry, ...]]]] = [defaultdict(list) for _ in chart.series]
    for column, series in zip(columns, chart.series, strict=True):
        for mark in series.marks:
            ends = entries.error(series, mark) if error_bars else ()
            column[mark.category].append((entries.value(series, mark), *ends))
    rows, absent = [], (None,) * len(endings)
    for i, category in enumerate(chart.categories):
        for cells in list(zip_longest(*(column.get(i, ()) for column in columns))) or [(None,) * len(columns)]:
            rows.append((category, *(entry for cell in cells for entry in cell or absent)))
    return Table(("category", *(name + ending for name in series_names(chart) for ending in endings)), tuple(rows))


def _points(chart: "Chart", error_bars: bool) -> Table:
    entries, marks = Entries(chart), list(in_order(chart))
    with_x_errors = error_bars and any(entries.x_error(mark) != (None, None) for _, _, mark in marks)
    header = ("series", "x", "y", *("y_low", "y_high") * error_bars, *("x_low", "x_high") * with_x_errors)
    rows = (
        (
            *(name, entries.x(mark), entries.value(series, mark)),
            *(entries.error(series, mark) if error_bars else ()),
            *(entries.x_error(mark) if with_x_errors else ()),
            *([entries.size(mark)] if entries.sizes else ()),
        )
        for name, series, mark in marks
    )
    return Table((*header, "size") if entries.sizes else header, tuple(rows))


def _boxes(chart: "Chart") -> Table:
    entries, rows = Entries(chart), []
    for name, series, mark in in_order(chart):
        category = entries.x(mark) if mark.category is None else chart.categories[mark.category]
        outliers = " ".join(map(str, entries.outliers(series, mark)))
        rows.append((name, category, *entries.box(series, mark).values(), outliers or None))
    return Table(("series", "category", *BOX_STATISTICS, "outliers"), tuple(rows))


def _bins(chart: "Chart", error_bars: bool) -> Table:
    entries = Entries(chart)
    rows = (
        (name, *entries.edges(mark), entries.value(series, mark), *(entries.error(series, mark) if error_bars else ()))
        for name, series, mark in in_order(chart)
    )
    return Table(("series", "from", "to", "value", *("y_low", "y_high") * error_bars), tuple(rows))
