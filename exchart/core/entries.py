"""A mark's numbers as tables write them: its value, its x, and what else is drawn with it."""

import math
from dataclasses import dataclass
from functools import cached_property

from exchart.core import digits
from exchart.core.axes import Axis
from exchart.core.dates import exact_date, iso_date
from exchart.core.marks import Mark
from exchart.core.parts import ALONG_X, axis_of_part, is_outlier, parts_of
from exchart.core.plotted import Plotted
from exchart.core.record import Point
from exchart.core.series import Series
from exchart.core.sizes import Sizes, size_of, size_scale
from exchart.core.table import Entry, Figure

# A bar that is shorter than its own uncertainty is a zero bar, unless it is long enough to be seen (pixels).
_SHORTEST_VISIBLE_BAR = 0.5
# Marks this near to a midnight, in pixels, stand for days and not for times of day.
_NEAR_MIDNIGHT = 2


@dataclass(frozen=True)
class Entries:
    """Writes the numbers of one chart. With `as_on_ticks`, a value on an axis of `20k` is 20."""

    chart: Plotted
    as_on_ticks: bool = False

    def value(self, series: Series, mark: Mark) -> Entry:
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
        return _written(mark, value / factor, per_pixel / factor)

    def x(self, mark: Mark) -> Entry:
        """The mark's category, or its place along a continuous axis."""
        axis, polar, angles = self.chart.position_axis, self.chart.polar, self.chart.angles
        if polar and angles and not mark.x_stated:
            per_pixel = angles.whole / math.tau / max(math.dist(mark.at, polar.centre), 1)
            return _written(mark, angles.of(polar.centre, mark.at), per_pixel)
        if mark.category is not None and (axis is None or axis.scale == "category"):
            return self.chart.categories[mark.category]
        if mark.x_stated:
            return self._exactly(axis, mark.x_stated.value)
        return self._along(axis, mark.at, mark, self._with_time)

    def further(self, series: Series, mark: Mark) -> dict[str, Entry]:
        """What else the mark has, by the name of its column. A stacked segment's error bar lies about its own size."""
        further: dict[str, Entry] = {}
        for name, pixel in parts_of(self.chart, series, mark).items():
            axis, along_x = axis_of_part(self.chart, series, name), name in ALONG_X
            entry = self._along(axis, pixel, mark, along_x and self._with_time, None if along_x else mark.base)
            if entry is not None:
                further[name] = entry
        if outliers := [str(entry) for name, entry in further.items() if is_outlier(name)]:
            further["outliers"] = " ".join(outliers)
        if mark.radius:
            further["size"] = self._size(mark, mark.radius)
        if (error := mark.x_error if self.chart.horizontal else mark.y_error) is not None:
            printed = {"low": error.printed_low, "high": error.printed_high}
            further |= {name: digits.exact(end) for name, end in printed.items() if end is not None}
        if self.chart.form in ("waterfall", "range") and self.chart.kind_of(series) == "bar":
            start = self.level(series, mark, mark.base) if mark.base else Figure("0")
            further |= {"from": start, "to": self.level(series, mark, mark.at)}
        if mark.colour and self.chart.colours and self.chart.kind != "heatmap":
            further["colour"] = self._along(self.chart.colours, mark.colour, mark)
        if mark.weight is not None:
            further["weight"] = digits.exact(mark.weight)
        return further

    def level(self, series: Series, mark: Mark, pixel: Point) -> Entry:
        """The value at a pixel that was found as this mark was, such as one of its samples."""
        return self._along(self.chart.value_axis(series), pixel, mark)

    def place(self, mark: Mark, pixel: Point) -> Entry:
        """The same for its x."""
        return self._along(self.chart.position_axis, pixel, mark, self._with_time)

    def _size(self, mark: Mark, radius: float) -> Entry:
        size = size_of(radius, self._sizes)
        if mark.origin == "imported":
            return digits.exact(size)
        return _written(mark, size, abs(size_of(radius + 1, self._sizes) - size))

    @cached_property
    def _sizes(self) -> Sizes:
        return size_scale(self.chart)

    @cached_property
    def _with_time(self) -> bool:
        axis = self.chart.position_axis
        if axis is None or axis.scale != "date":
            return False
        marks = (mark for series in self.chart.series for mark in series.marks if not mark.x_stated)
        days = (axis.value_at(pixel) for mark in marks for pixel in mark.edges or [mark.at])
        return any(abs(math.remainder(day, 1)) > _NEAR_MIDNIGHT * axis.per_pixel(day) for day in days)

    def _factor(self, axis: Axis | None) -> float:
        return axis.suffix_factor if axis and self.as_on_ticks else 1

    def _exactly(self, axis: Axis | None, value: float) -> Entry:
        return exact_date(value) if axis and axis.scale == "date" else digits.exact(value / self._factor(axis))

    def _along(
        self, axis: Axis | None, pixel: Point, mark: Mark, with_time: bool = False, base: Point | None = None
    ) -> Entry:
        if axis is None:
            return None
        value, factor = axis.value_at(pixel), self._factor(axis)
        own = value - axis.value_at(base) if base else value
        if mark.origin == "imported":
            return digits.exact(own / factor) if base else self._exactly(axis, value)
        if axis.scale == "date" and not base:
            return iso_date(value, with_time)
        return _written(mark, own / factor, axis.per_pixel(value) / factor)


def _written(mark: Mark, value: float, per_pixel: float) -> Entry:
    return (digits.drawn if mark.origin == "vector" else digits.measured)(value, per_pixel, mark.uncertainty)
