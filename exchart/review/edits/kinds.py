"""Changing a chart's type, and taking over another chart's axes."""

from pydantic import NonNegativeInt

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Kind, Mark
from exchart.core.errors import InputError
from exchart.core.numbers import parse_numbers
from exchart.core.parts import parts_of, with_parts
from exchart.core.record import Move
from exchart.review.edits.calibration import AxisName, axes_of, missing_axes, with_axis
from exchart.review.edits.categories import category_near, places_of, rank_of, with_category
from exchart.review.edits.spots import GRID_KINDS, is_grid, spots_of, with_marks, with_series

# Says that a line's marks have categories before there are any.
_NO_CATEGORIES_YET = Axis(scale="category", start=(0, 0), end=(1, 0), start_value=0, end_value=1)
# A series with more points than this is a curve, and they would make no sense as categories.
_MOST_CATEGORIES = 100
_OWN_FRAMES = ("pie", "radar", "polar", "heatmap")


def set_kind(chart: Chart, kind: Kind, horizontal: bool = False, categories: bool = False) -> Chart:
    """Axes and marks stay as far as they mean the same. `categories` tells a line over them from a curve."""
    grid = categories or kind in GRID_KINDS or (kind == "box" and (chart.kind != "box" or is_grid(chart)))
    horizontal = horizontal and (kind in ("bar", "box", "histogram") or (kind == "scatter" and grid))
    if kind in ("heatmap", "polar"):
        raise InputError("that type can only be read, and not chosen.")
    form = chart.form if (kind, horizontal, grid) == type_of(chart) else None
    if ({kind, chart.kind} & {*_OWN_FRAMES, None} and kind != chart.kind) or horizontal != chart.horizontal:
        chart = _bare(chart).but(**dict.fromkeys(("x", "y", "y2", "y3", "colours", "polar", "angles")))
    elif chart.categories and not grid:
        chart = _as_points(chart)
    elif grid and not is_grid(chart):
        chart = _as_grid(chart)
    chart = chart.but(kind=kind, horizontal=horizontal, form=form)
    for series in range(len(chart.series)):
        chart = draw_series_as(chart, series, kind)
    if kind not in GRID_KINDS and is_grid(chart) != grid:
        chart = chart.but(**{_along(chart): _NO_CATEGORIES_YET if grid else None})
    return chart


def type_of(chart: Chart) -> tuple[Kind | None, bool, bool]:
    """What `set_kind` chooses."""
    return chart.kind, chart.horizontal, is_grid(chart)


def draw_series_as(chart: Chart, series: NonNegativeInt, kind: Kind) -> Chart:
    """Its marks lose what that kind does not have. A box's whiskers become its error bar."""

    def redrawn(mark: Mark) -> Mark:
        if mark.box and kind != "box":
            parts = parts_of(chart, chart.series[series], mark)
            mark = with_parts(chart, mark, {name: parts[name] for name in ("low", "high") if name in parts})
        lost = {"base": kind in ("line", "scatter", "box"), "edges": kind != "histogram", "radius": kind != "scatter"}
        return mark.but(**{field: None for field, gone in lost.items() if gone})

    marks = tuple(map(redrawn, chart.series[series].marks))
    return with_series(chart, series, kind=None if kind == chart.kind else kind, marks=marks)


def reuse_calibration(chart: Chart, other: Chart) -> Chart:
    """The other chart's axes, and its type unless this chart's marks can do with them."""
    if (kind := other.kind) is None or kind == "heatmap" or missing_axes(other):
        raise InputError("that chart is not calibrated.")
    if chart.source.size and other.source.size:
        (width, height), (other_width, other_height) = chart.source.size, other.source.size
        if abs(width / other_width - height / other_height) < 0.01:
            other = other.but(series=()).moved(Move.of(zoom=width / other_width))
    frames = [(one.kind if one.kind in _OWN_FRAMES else "", one.horizontal) for one in (chart, other)]
    if chart.status == "failed" or frames[0] != frames[1]:
        chart = set_kind(chart, kind, other.horizontal, is_grid(other))
    if other.kind == "pie":
        return chart.but(polar=other.polar)
    for name, axis in axes_of(other).items():
        if not (is_grid(chart) and name == _along(chart)):
            chart = with_axis(chart, name, axis)
    return chart


def _along(chart: Chart) -> AxisName:
    return "y" if chart.horizontal else "x"


def _bare(chart: Chart) -> Chart:
    return chart.but(categories=(), series=())


def _as_points(chart: Chart) -> Chart:
    """Categories that are numbers, such as years, calibrate x."""
    places, numbers = places_of(chart), parse_numbers(chart.categories)
    known = [(places[i], number.value) for i, number in enumerate(numbers) if number and i in places]
    x = axes_of(chart).get(_along(chart))
    if x is None and chart.y and not chart.horizontal and len(known) > 1 and known[0][1] != known[-1][1]:
        (start, first), (end, last), level = known[0], known[-1], chart.y.start[1]
        x = Axis(start=(start, level), end=(end, level), start_value=first, end_value=last)
    series = (one.but(marks=tuple(mark.but(category=None, cell=None) for mark in one.marks)) for one in chart.series)
    return chart.but(categories=(), series=tuple(series), **{_along(chart): x})


def _as_grid(chart: Chart) -> Chart:
    """Points above one another share a category, which is named after their x."""
    emptied = tuple(series.but(marks=()) for series in chart.series)
    grid = chart.but(series=emptied, **{_along(chart): _NO_CATEGORIES_YET})
    if any(len(series.marks) > _MOST_CATEGORIES for series in chart.series):
        return grid
    for (series, _), mark in spots_of(chart):
        if (category := category_near(grid, series, mark.at, None)) is None:
            category, x = rank_of(grid, mark.at), chart.position(mark)
            grid = with_category(grid, category, "" if x is None else f"{x:.4g}")
        grid = with_marks(
            grid, {(series, category): mark.but(category=category, x_stated=None, x_cell=None, cell=None)}
        )
    return grid
