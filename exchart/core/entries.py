"""A mark's numbers as tables write them: its value, its x, and what else is drawn with it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from exchart.core import digits
from exchart.core.axes import Axis
from exchart.core.dates import exact_date, iso_date
from exchart.core.record import Point
from exchart.core.sizes import Sizes, size_of, size_scale
from exchart.core.table import Entry, Figure

if TYPE_CHECKING:
    from exchart.core.chart import Chart, ErrorBar, Mark, Series

BOX_STATISTICS = ("low", "q1", "median", "q3", "high")

# A bar that is shorter than its own uncertainty is a zero bar, unless it is long enough to be seen (pixels).
_SHORTEST_VISIBLE_BAR = 0.5
# Marks this near to a midnight, in pixels, stand for days and not for times of day.
_NEAR_MIDNIGHT = 2

Ends = tuple[Entry, Entry]


@dataclass(frozen=True)
class Entries:
    """Writes the numbers of one chart. With `as_on_ticks`, a value on an axis of `20k` is 20."""

    chart: "Chart"
    as_on_ticks: bool = False

    def value(self, series: "Series", mark: "Mark") -> Entry:
        chart = self.chart
        value, per_pixel, axis = chart.value(series, mark), chart.per_pixel(series, mark), chart.value_axis(series)
        if value is None:
            return None
        if axis and axis.scale == "date" and not mark.base:
            return exact_date(value) if mark.stated or mark.origin == "imported" else iso_date(value)
        factor = 1 if chart.kind == "pie" else self._factor(axis)
        if mark.stated or per_pixel is None or mark.origin == "imported":
            return digits.exact(value / factor)
        filled = chart.kind_of(series) in ("bar", "histogram", "area")
        if filled and abs(value) <= per_pixel * min(mark.uncertainty, _SHORTEST_VISIBLE_BAR):
            return Figure("0")
        return digits.measured(value / factor, per_pixel / factor, mark.uncertainty)

    def x(self, mark: "Mark") -> Entry:
        """The mark's category, or its place along a continuous axis."""
        axis = self.chart.position_axis
        if mark.category is not None and (axis is None or axis.scale == "category"):
            return self.chart.categories[mark.category]
        if mark.x_stated:
            return self._exactly(axis, mark.x_stated.value)
        return self._along(axis, mark.at, mark, self._with_time)

    def error(self, series: "Series", mark: "Mark") -> Ends:
        """The ends of the value's error bar. Those of a stacked segment lie about its own size."""
        axis = self.chart.value_axis(series)
        ends = _ends(axis, mark.x_error if self.chart.horizontal else mark.y_error, mark.at)
        return self._along(axis, ends[0], mark, base=mark.base), self._along(axis, ends[1], mark, base=mark.base)

    def x_error(self, mark: "Mark") -> Ends:
        axis = self.chart.position_axis
        return self._positions(mark, _ends(axis, mark.y_error if self.chart.horizontal else mark.x_error, mark.at))

    def edges(self, mark: "Mark") -> Ends:
        """Where a bin starts and ends. A point that is drawn over a histogram has no width."""
        if not mark.edges or not (axis := self.chart.position_axis):
            return self.x(mark), self.x(mark)
        first, last = sorted(mark.edges, key=axis.value_at)
        return self._positions(mark, (first, last))

    def box(self, series: "Series", mark: "Mark") -> dict[str, Entry]:
        """The five statistics, by name."""
        axis, box = self.chart.value_axis(series), mark.box
        pixels = [box.low, box.q1, box.q3, box.high] if box else [None] * 4
        if axis and box and axis.value_at(box.q1) > axis.value_at(box.q3):
            pixels.reverse()
        low, q1, q3, high = (self._along(axis, pixel, mark) for pixel in pixels)
        return dict(zip(BOX_STATISTICS, (low, q1, self.value(series, mark), q3, high), strict=True))

    def outliers(self, series: "Series", mark: "Mark") -> list[Entry]:
        if not mark.box or not (axis := self.chart.value_axis(series)):
            return []
        return [self._along(axis, pixel, mark) for pixel in sorted(mark.box.outliers, key=axis.value_at)]

    def size(self, mark: "Mark") -> Entry:
        if not mark.radius:
            return None
        size = size_of(mark.radius, self.sizes)
        if mark.origin == "imported":
            return digits.exact(size)
        return digits.measured(size, abs(size_of(mark.radius + 1, self.sizes) - size), mark.uncertainty)

    def value_at(self, series: "Series", mark: "Mark", pixel: Point, along_x: bool = False) -> Entry:
        """What one of the mark's further pixels reads, such as the end of an error bar."""
        if along_x:
            return self._along(self.chart.position_axis, pixel, mark, self._with_time)
        return self._along(self.chart.value_axis(series), pixel, mark, base=mark.base)

    @cached_property
    def sizes(self) -> Sizes:
        return size_scale(self.chart)

    @cached_property
    def _with_time(self) -> bool:
        axis = self.chart.position_axis
        if axis is None or axis.scale != "date":
            return False
        marks = (mark for series in self.chart.series for mark in series.marks if not mark.x_stated)
        days = (axis.value_at(pixel) for mark in marks for pixel in mark.edges or [mark.at])
        return any(abs(math.remainder(day, 1)) > _NEAR_MIDNIGHT * axis.per_pixel(day) for day in days)

    def _positions(self, mark: "Mark", pixels: tuple[Point | None, Point | None]) -> Ends:
        first, last = (self._along(self.chart.position_axis, pixel, mark, self._with_time) for pixel in pixels)
        return first, last

    def _factor(self, axis: Axis | None) -> float:
        return axis.suffix_factor if axis and self.as_on_ticks else 1

    def _exactly(self, axis: Axis | None, value: float) -> Entry:
        return exact_date(value) if axis and axis.scale == "date" else digits.exact(value / self._factor(axis))

    def _along(
        self, axis: Axis | None, pixel: Point | None, mark: "Mark", with_time: bool = False, base: Point | None = None
    ) -> Entry:
        if axis is None or pixel is None:
            return None
        value, factor = axis.value_at(pixel), self._factor(axis)
        own = value - axis.value_at(base) if base else value
        if mark.origin == "imported":
            return digits.exact(own / factor) if base else self._exactly(axis, value)
        if axis.scale == "date" and not base:
            return iso_date(value, with_time)
        return digits.measured(own / factor, axis.per_pixel(value) / factor, mark.uncertainty)


def _ends(axis: Axis | None, error: "ErrorBar | None", at: Point) -> tuple[Point | None, Point | None]:
    """The lower end first, also after the axis was calibrated the other way round."""
    if axis is None or error is None or axis.scale == "category":
        return None, None
    turned = axis.value_at(error.low or at) > axis.value_at(error.high or at)
    return (error.high, error.low) if turned else (error.low, error.high)
