"""The long layout: a row per value, with the same columns for any chart."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from exchart.core import digits
from exchart.core.entries import Entries
from exchart.core.layouts import BOX_STATISTICS, in_order
from exchart.core.parts import is_outlier
from exchart.core.table import Entry, Table

if TYPE_CHECKING:
    from exchart.core.chart import Chart, Mark, Series

LONG_HEADER = (
    *("file", "page", "panel", "caption", "chart_type", "series", "category", "x", "value", "statistic"),
    *("low", "high", "uncertainty", "x_title", "y_title", "unit", "error_bars", "source", "status", "reviewed"),
)

Row = dict[str, Entry]


def long_table(charts: Iterable["Chart"]) -> Table:
    """A failed chart has no rows."""
    rows = (row for chart in charts if chart.status != "failed" for row in _rows(chart))
    return Table(LONG_HEADER, tuple(tuple(_or_none(row.get(column)) for column in LONG_HEADER) for row in rows))


def _or_none(entry: Entry) -> Entry:
    return None if entry == "" else entry


def _rows(chart: "Chart") -> Iterator[Row]:
    source, along, entries = chart.source, chart.position_axis, Entries(chart)
    for name, series, mark in in_order(chart):
        axis = chart.value_axis(series)
        shared: Row = {
            "file": source.file,
            "page": source.page,
            "panel": source.panel,
            "caption": f"({source.letter}) {source.caption}".strip() if source.letter else source.caption,
            "chart_type": chart.kind_of(series),
            "series": name,
            "category": None if mark.category is None else chart.categories[mark.category],
            "x": entries.x(mark) if mark.category is None else None,
            "x_title": along.title if along else None,
            "y_title": axis.title if axis else None,
            "unit": "%" if chart.kind == "pie" else axis.unit if axis else None,
            "error_bars": chart.error_bars,
            # A stated value is the mark's own: all else about it is read from pixels.
            "source": mark.origin,
            "status": chart.status,
            "reviewed": "true" if chart.reviewed else "false",
        }
        yield from (shared | row for row in _statistics(entries, series, mark))


def _statistics(entries: Entries, series: "Series", mark: "Mark") -> Iterator[Row]:
    """The mark's value, and a row for each further number that is drawn with it."""
    chart, further = entries.chart, entries.further(series, mark)
    own: Row = {"value": entries.value(series, mark), "source": mark.source}
    if uncertainty := chart.uncertainty(series, mark):
        own["uncertainty"] = digits.exact(uncertainty, digits=2)
    if chart.kind_of(series) == "box":
        for name in (*BOX_STATISTICS, *filter(is_outlier, further)):
            if name == "median" or name in further:
                yield (own if name == "median" else {"value": further[name]}) | {"statistic": name.split()[0]}
    else:
        yield own | {"low": further.get("low"), "high": further.get("high")}
    for statistic, low, high in (("x", "x_low", "x_high"), ("bin", "from", "to")):
        if (low in further or high in further) and (along := chart.position_axis):
            ends = {"low": further.get(low), "high": further.get(high)}
            yield {"statistic": statistic, "value": entries.x(mark), "unit": along.unit, **ends}
    if "size" in further:
        yield {"statistic": "size" if chart.sizes else "relative size", "value": further["size"], "unit": None}
