"""The pixels that a mark has besides its own, by the names of their columns.

`low` and `high` end a box's whiskers, or else the value's error bar. Then come `x_low`, `x_high`, `q1`, `q3`,
`outlier 1` and so on, and a bin's `from` and `to`. Ends are named by their values, whichever way the axis runs.
But those of a mark that is known to be out of order, as one is half way through a correction, keep their names.
"""

import re

from exchart.core.axes import Axis
from exchart.core.marks import Box, ErrorBar, Mark
from exchart.core.plotted import Plotted
from exchart.core.record import Point
from exchart.core.series import Series

Parts = dict[str, Point]

# These are read on the axis that gives a point its x, and the others on that of its value.
ALONG_X = ("x_low", "x_high", "from", "to")
PART_NAME = re.compile(r"(x_)?(low|high)|q1|q3|from|to|outlier \d+")
OUT_OF_ORDER = "its low end, its value and its high end are out of order"
# Pixels within which two parts have the same value.
_LEVEL = 0.01


def parts_of(chart: Plotted, series: Series, mark: Mark) -> Parts:
    if not (mark.x_error or mark.y_error or mark.box or mark.edges):
        return {}
    axis, along = chart.value_axis(series), chart.position_axis
    error, x_error = (mark.x_error, mark.y_error) if chart.horizontal else (mark.y_error, mark.x_error)
    parts: Parts = {}
    if box := mark.box:
        parts |= _rising(axis, mark, low=box.low, q1=box.q1, q3=box.q3, high=box.high)
        outliers = sorted(box.outliers, key=lambda pixel: axis.value_at(pixel) if axis else 0)
        parts |= {f"outlier {number}": pixel for number, pixel in enumerate(outliers, 1)}
    elif error:
        parts |= _rising(axis, mark, low=error.low, high=error.high)
    if x_error:
        parts |= _rising(along, mark, x_low=x_error.low, x_high=x_error.high)
    if mark.edges:
        parts |= _rising(along, mark, **dict(zip(("from", "to"), mark.edges, strict=True)))
    return parts


def with_parts(chart: Plotted, mark: Mark, parts: Parts) -> Mark:
    """The mark with these parts and no others. A quartile or an edge whose fellow is missing starts at the mark."""

    def bar(low: str, high: str) -> ErrorBar | None:
        ends = parts.get(low), parts.get(high)
        # What is printed holds for as long as the ends stay where they are drawn.
        kept = (one for one in (mark.x_error, mark.y_error) if one and any(ends) and (one.low, one.high) == ends)
        return next(kept, ErrorBar(low=ends[0], high=ends[1]) if any(ends) else None)

    own, other = ("x_error", "y_error") if chart.horizontal else ("y_error", "x_error")
    edges = (parts.get("from", mark.at), parts.get("to", mark.at)) if "from" in parts or "to" in parts else None
    mark = mark.but(edges=edges, **{other: bar("x_low", "x_high")})
    outliers = tuple(pixel for name, pixel in parts.items() if is_outlier(name))
    if not ("q1" in parts or "q3" in parts or outliers):
        return mark.but(box=None, **{own: bar("low", "high")})
    quartiles = {name: parts.get(name, mark.at) for name in ("q1", "q3")}
    return mark.but(box=Box(low=parts.get("low"), high=parts.get("high"), outliers=outliers, **quartiles))


def axis_of_part(chart: Plotted, series: Series, name: str) -> Axis | None:
    """None also where the axis has no numbers."""
    axis = chart.position_axis if name in ALONG_X else chart.value_axis(series)
    return axis if axis and axis.scale != "category" and not chart.polar else None


def is_outlier(name: str) -> bool:
    return name.startswith("outlier ")


def falls(axis: Axis, first: Point, last: Point) -> bool:
    """Whether the last pixel has the lower value."""
    value = axis.value_at(first)
    return value - axis.value_at(last) > _LEVEL * axis.per_pixel(value)


def _rising(axis: Axis | None, mark: Mark, **ends: Point | None) -> Parts:
    """The names go the other way round on an axis that was calibrated anew, and now does too."""
    pixels = list(ends.values())
    # The mark lies in the middle, so a lone end is compared with it.
    run = [pixel for pixel in (*pixels[: len(pixels) // 2], mark.at, *pixels[len(pixels) // 2 :]) if pixel]
    in_order = OUT_OF_ORDER not in mark.doubt + mark.waived
    if in_order and axis and axis.scale != "category" and falls(axis, run[0], run[-1]):
        pixels.reverse()
    return {name: pixel for name, pixel in zip(ends, pixels, strict=True) if pixel}
