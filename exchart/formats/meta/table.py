"""A row for each group of each chart."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat

from exchart.core.chart import Chart
from exchart.core.table import Entry, Table
from exchart.formats.meta.error_bars import meanings_in
from exchart.formats.meta.groups import groups_of

META_HEADER = (
    *("file", "page", "figure", "panel", "outcome", "unit", "series", "category", "x", "mean", "sd", "n"),
    *("n_from", "sd_from", "estimated", "status", "reviewed"),
    *("median", "low", "high", "error_bars", "note", "methods", "caption", "name"),
)


def meta_table(charts: Iterable[Chart], names: Sequence[str] = ()) -> Table:
    """A failed chart has no rows. `names` are those of the charts' own files."""
    named = zip(charts, chain(names, repeat("")), strict=False)
    rows = (row | {"name": name} for chart, name in named if chart.status != "failed" for row in _rows(chart))
    return Table(META_HEADER, tuple(tuple(None if row[key] == "" else row[key] for key in META_HEADER) for row in rows))


def _rows(chart: Chart) -> Iterator[dict[str, Entry]]:
    source = chart.source
    shared: dict[str, Entry] = {
        "file": source.file,
        "page": source.page,
        "figure": source.figure,
        "panel": source.letter or source.panel,
        "reviewed": "true" if chart.reviewed else "false",
        "error_bars": chart.error_bars,
        # A person may since have said otherwise.
        "methods": source.methods if chart.error_bars in meanings_in(source.methods) else "",
        "caption": source.caption,
    }
    for group in groups_of(chart):
        yield (
            vars(group)
            | shared
            | {
                "estimated": "true" if group.estimated else "false",
                "status": "check" if group.doubts and not chart.reviewed else chart.status,
                "note": " ".join((*group.doubts, *group.notes)),
            }
        )
