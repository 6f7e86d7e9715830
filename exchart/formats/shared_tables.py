"""The layouts in which any charts can share one table."""

from collections.abc import Iterable, Sequence

from exchart.core.chart import Chart
from exchart.core.long_layout import long_table
from exchart.core.table import Table
from exchart.formats.meta import meta_table


def shared_table(charts: Iterable[Chart], layout: str, names: Sequence[str] = ()) -> Table:
    """`layout` is `long` or `meta`, and `names` are those of the charts' own files."""
    return (meta_table if layout == "meta" else long_table)(charts, names)
