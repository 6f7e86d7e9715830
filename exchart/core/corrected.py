"""Which cells of a chart's table a person has corrected."""

from exchart.core.chart import Chart, Mark, Series, Stated
from exchart.core.layouts import table_of, table_order
from exchart.core.template import Cell


def corrected_cells(chart: Chart, error_bars: bool = False) -> set[Cell]:
    """Rows and columns of its values and of its points' x; the header is row 0.

    Every layout puts a mark's numbers in other places, so they are found by changing them and seeing which cells do.
    """
    before, after = (
        table_of(chart.but(series=tuple(_numbered(chart, one, step) for one in chart.series)), error_bars).rows
        for step in (0, 1)
    )
    return {
        (i, j)
        for i, rows in enumerate(zip(before, after, strict=True), 1)
        for j, (old, new) in enumerate(zip(*rows, strict=True))
        if old != new
    }


def _numbered(chart: Chart, series: Series, step: int) -> Series:
    """With numbers that keep the marks' order, and that are `step` higher where they were corrected."""

    def stand_in(mark: Mark, rank: int) -> Mark:
        x_corrected = mark.x_stated.source == "typed" if mark.x_stated else mark.origin == "corrected"
        value = Stated(value=step * (mark.source == "corrected"), source="typed")
        return mark.but(stated=value, x_stated=Stated(value=2 * rank + step * x_corrected, source="typed"))

    order = table_order(chart, series)
    return series.but(marks=tuple(stand_in(series.marks[index], rank) for rank, index in enumerate(order)))
