"""The long layout: a row per value, with the same columns for any chart."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat

from exchart.core import digits
from exchart.core.counts import counts_of
from exchart.core.entries import Entries
from exchart.core.layouts import BOX_STATISTICS, series_names, table_order
from exchart.core.marks import Mark
from exchart.core.parts import is_outlier
from exchart.core.plotted import Plotted
from exchart.core.series import Series
from exchart.core.table import Entry, Table

LONG_HEADER = (
    *("file", "page", "panel", "caption", "chart_type", "series", "category", "x", "value", "statistic"),
    *("low", "high", "uncertainty", "x_title", "y_title", "unit", "error_bars", "source", "status", "reviewed"),
    *("name", "figure", "title", "n"),
)

Row = dict[str, Entry]


def long_table(charts: Iterable[Plotted], names: Sequence[str] = ()) -> Table:
    """A failed chart has no rows. `names` are those of the charts' own files, where they have any."""
    named = zip(charts, chain(names, repeat("")), strict=False)
    rows = (row | {"name": name} for chart, name in named if chart.status != "failed" for row in _rows(chart))
    return Table(LONG_HEADER, tuple(tuple(_or_none(row.get(column)) for column in LONG_HEADER) for row in rows))


def _or_none(entry: Entry) -> Entry:
    return None if entry == "" else entry


def _rows(chart: Plotted) -> Iterator[Row]:
    source, along, entries = chart.source, chart.position_axis, Entries(chart)
    for name, series in zip(series_names(chart), chart.series, strict=True):
        axis = chart.value_axis(series)
        shared: Row = {
            "file": source.file,
            "page": source.page,
            "panel": source.panel,
            "caption": f"({source.letter}) {source.caption}".strip() if source.letter else source.caption,
            "chart_type": chart.kind_of(series),
            "series": name,
            "x_title": along.title if along else None,
            "y_title": axis.title if axis else None,
            "unit": "%" if chart.kind == "pie" else axis.unit if axis else None,
            "error_bars": chart.error_bars,
            "status": chart.status,
            "reviewed": "true" if chart.reviewed else "false",
            "figure": source.figure,
            "title": chart.title,
        }
        yield from (shared | row for row in chain(_marks(entries, series), _survival(entries, series)))


def _marks(entries: Entries, series: Series) -> Iterator[Row]:
    chart, counts = entries.chart, counts_of(entries.chart, series)
    sampled: Row = {"statistic": "sample"} if chart.are_samples(series) else {}
    for index in table_order(chart, series):
        mark, count = series.marks[index], counts[index]
        shared: Row = {
            "category": None if mark.category is None else chart.categories[mark.category],
            "x": entries.x(mark) if mark.category is None else None,
            # A stated value is the mark's own: all else about it is read from pixels.
            "source": mark.origin,
            "n": count,
        }
        yield from (shared | sampled | row for row in _statistics(entries, series, mark))


def _survival(entries: Entries, series: Series) -> Iterator[Row]:
    for like in series.marks[:1]:
        for tick in series.censored:
            place = {"x": entries.place(like, tick), "value": entries.level(series, like, tick)}
            yield {"statistic": "censored", "source": like.origin, **place}
        for one in series.at_risk:
            time = entries.place(like, one.at)
            yield {"statistic": "at risk", "x": time, "value": one.count, "unit": None, "source": "printed"}


def _statistics(entries: Entries, series: Series, mark: Mark) -> Iterator[Row]:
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
    yield from ({"statistic": "sample", "value": entries.level(series, mark, dot)} for dot in mark.samples)
    if not mark.edges:
        yield from ({"statistic": end, "value": further.pop(end)} for end in ("from", "to") if end in further)
    if "colour" in further and chart.colours:
        yield {"statistic": "colour", "value": further["colour"], "unit": chart.colours.unit}
    if "weight" in further:
        yield {"statistic": "weight", "value": further["weight"], "unit": "%", "source": "printed"}
    for statistic, low, high in (("x", "x_low", "x_high"), ("bin", "from", "to")):
        if (low in further or high in further) and (along := chart.position_axis):
            ends = {"low": further.get(low), "high": further.get(high)}
            yield {"statistic": statistic, "value": entries.x(mark), "unit": along.unit, **ends}
    if "size" in further:
        yield {"statistic": "size" if chart.sizes else "relative size", "value": further["size"], "unit": None}
