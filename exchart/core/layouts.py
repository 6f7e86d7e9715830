"""From a chart to its table: a grid, points, boxes, bins or a filled template."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from exchart.core.entries import Entries
from exchart.core.errors import InputError
from exchart.core.filled import filled_template
from exchart.core.marks import Mark
from exchart.core.plotted import Plotted
from exchart.core.series import Series
from exchart.core.table import Entry, Table

BOX_STATISTICS = ("low", "q1", "median", "q3", "high")
_OPTIONAL = (("x_low", "x_high"), ("size",), ("colour",))


def table_of(chart: Plotted, error_bars: bool = False) -> Table:
    if chart.status == "failed":
        name = f"{chart.source.file}: " if chart.source.file else ""
        raise InputError(name + (" ".join(chart.reasons) or "the chart could not be read."))
    if chart.template:
        return filled_template(chart, chart.template, error_bars)
    if any(chart.kind_of(series) == "box" for series in chart.series):
        return _rows(chart, ("series", "category", *BOX_STATISTICS, "outliers"))
    if chart.form == "range" and chart.categories:
        return _grid(chart, ("from", "to"))
    if chart.categories:
        return _grid(chart, ("", "low", "high") if error_bars else ("",))
    if chart.kind == "polar":
        return _rows(chart, ("series", "angle", "r"))
    if chart.kind == "histogram":
        return _rows(chart, ("series", "from", "to", "value", *("y_low", "y_high") * error_bars))
    return _rows(chart, ("series", "x", "y", *("y_low", "y_high", "x_low", "x_high") * error_bars, "size", "colour"))


class FreeNames:
    """Gives each name once, and after that with a number."""

    def __init__(self, *taken: str) -> None:
        self._counts = dict.fromkeys(taken, 1)

    def take(self, wanted: str) -> str:
        name = wanted
        while name in self._counts:
            self._counts[wanted] += 1
            name = f"{wanted} {self._counts[wanted]}"
        self._counts[name] = 1
        return name


def series_names(chart: Plotted) -> list[str]:
    """The names as tables give them: `value` for an unnamed series, and a number after a name that is taken."""
    names = FreeNames("category") if chart.categories else FreeNames()
    return [names.take(series.name or "value") for series in chart.series]


def table_order(chart: Plotted, series: Series) -> list[int]:
    """The marks' indices: by category, along x in a scatter chart, and as drawn on a curve, which may turn back."""
    marks = series.marks
    if chart.categories:
        return sorted(range(len(marks)), key=lambda i: marks[i].category or 0)
    as_drawn = chart.kind_of(series) in ("line", "polar")
    return sorted(range(len(marks)), key=lambda i: 0 if as_drawn else chart.position(marks[i]) or 0)


def in_order(chart: Plotted) -> Iterator[tuple[str, Series, Mark]]:
    for name, series in zip(series_names(chart), chart.series, strict=True):
        yield from ((name, series, series.marks[i]) for i in table_order(chart, series))


def _grid(chart: Plotted, parts: Sequence[str]) -> Table:
    """A category has as many rows as any series has dots in it. Each part is a column, and "" the value."""
    entries = Entries(chart)
    columns: list[dict[int | None, list[tuple[Entry, ...]]]] = [defaultdict(list) for _ in chart.series]
    for column, series in zip(columns, chart.series, strict=True):
        for mark in series.marks:
            own = {"": entries.value(series, mark)} | (entries.further(series, mark) if any(parts) else {})
            column[mark.category].append(tuple(map(own.get, parts)))
    rows, absent = [], (None,) * len(parts)
    for i, category in enumerate(chart.categories):
        for cells in list(zip_longest(*(column.get(i, ()) for column in columns))) or [(None,) * len(columns)]:
            rows.append((category, *(entry for cell in cells for entry in cell or absent)))
    lone = all(parts) and len(chart.series) == 1
    header = parts if lone else [f"{name} {part}" if part else name for name in series_names(chart) for part in parts]
    return Table(("category", *header), tuple(rows))


def _rows(chart: Plotted, header: Sequence[str]) -> Table:
    """A row per mark. Columns that are optional stay only where some mark has them."""
    entries, rows = Entries(chart), []
    for name, series, mark in in_order(chart):
        x, value, further = entries.x(mark), entries.value(series, mark), entries.further(series, mark)
        category = x if mark.category is None else chart.categories[mark.category]
        # A point that is drawn over a histogram has no width.
        row = {"series": name, "category": category} | dict.fromkeys(("x", "angle", "from", "to"), x)
        row |= dict.fromkeys(("y", "r", "median", "value"), value)
        rows.append(row | further | {"y_low": further.get("low"), "y_high": further.get("high")})
    absent = {name for names in _OPTIONAL if not any(name in row for name in names for row in rows) for name in names}
    kept = tuple(name for name in header if name not in absent)
    return Table(kept, tuple(tuple(map(row.get, kept)) for row in rows))
