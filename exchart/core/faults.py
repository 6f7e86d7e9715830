"""What makes a chart unfit to be opened, beyond the types of its fields."""

import math
import os
from collections.abc import Iterator

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark
from exchart.core.errors import InputError
from exchart.core.record import Point
from exchart.core.template import Template, is_blank

MOST_BREAKS = 3
# Pixels. A typed value may lie far off its picture, but not so far that arithmetic on it overflows.
FARTHEST, _NEAREST = 1e12, 1e-6
_LARGEST_VALUE = 1e300
# A grid has a cell for every series in every category, however few of them have a mark.
_MOST_CELLS = 1_000_000
_POLAR_KINDS = ("pie", "radar")


def checked(chart: Chart) -> Chart:
    """Raises `InputError` with its first fault."""
    for fault in faults_of(chart):
        raise InputError(fault)
    return chart


def faults_of(chart: Chart) -> Iterator[str]:
    """Only the first is to be relied on: each check takes those before it as passed."""
    yield from _place_faults(chart)
    yield from _frame_faults(chart)
    yield from _mark_faults(chart)


def is_file_name(text: str) -> bool:
    try:
        return b"\0" not in os.fsencode(text)
    except UnicodeError:
        return False


def _place_faults(chart: Chart) -> Iterator[str]:
    source = chart.source
    if source.size and not all(0 < side < FARTHEST for side in source.size):
        yield "source.size: a picture has a width and a height."
    if not is_file_name(source.file):
        yield "source.file: no file has such a name."
    if any(number is not None and not 0 < number < FARTHEST for number in (source.page, source.panel)):
        yield "source: pages and panels count from 1."
    if (region := source.region) and not (source.page and region[0] < region[2] and region[1] < region[3]):
        yield "source.region: it needs a page, and is left, top, right and bottom."
    if chart.bounds and not all(map(_is_near, chart.bounds)):
        yield "bounds: they lie too far off the picture."
    if not all(_is_near(pixel) for own in (*chart.unexplained, *(one.points for one in chart.guides)) for pixel in own):
        yield "guides, unexplained: one lies too far off the picture."


def _frame_faults(chart: Chart) -> Iterator[str]:
    polar = chart.polar
    for name, axis in {"x": chart.x, "y": chart.y, "y2": chart.y2, "radial": polar and polar.radial}.items():
        parts = axis.parts if axis else []
        if len(parts) > MOST_BREAKS + 1 or (parts[1:] and name == "radial"):
            yield f"the {name} axis has too many breaks."
        if parts[1:] and {part.scale for part in parts} - {"linear", "log"} and {p.scale for p in parts} != {"date"}:
            yield f"the parts of the broken {name} axis must all have numbers, or all dates."
        yield from (f"the {name} axis {fault}" for part in parts for fault in _axis_faults(part))
    if polar and (polar.radius < _NEAREST or (polar.radial and math.dist(polar.radial.end, polar.centre) < _NEAREST)):
        yield "the polar frame has no size."
    if polar and not all(map(_is_near, (polar.centre, (polar.radius, 0), *polar.spokes))):
        yield "the polar frame lies too far off the picture."
    radii = [radius for radius, _ in chart.sizes]
    if len(set(radii)) < len(radii) or not all(_NEAREST < radius < FARTHEST for radius in radii):
        yield "sizes: each needs a radius of its own, above zero."


def _axis_faults(axis: Axis) -> Iterator[str]:
    if not all(map(_is_near, (axis.start, axis.end, axis.break_at or axis.end, *(tick.at for tick in axis.ticks)))):
        yield "lies too far off the picture."
    if (axis.break_at is None) != (axis.beyond is None):
        yield "needs both `break_at` and `beyond`, or neither."
    # The axis of a lone category has no length.
    if axis.scale == "category":
        return
    values = (axis.start_value, axis.end_value)
    if math.dist(axis.start, axis.end) < _NEAREST or abs(values[1] - values[0]) < 1 / _LARGEST_VALUE:
        yield "needs two different pixels with two different values."
    if axis.scale == "log" and (min(values) <= 0 <= max(values) or min(map(abs, values)) < 1 / _LARGEST_VALUE):
        yield "is logarithmic, so it cannot reach zero."
    if max(map(abs, values)) > _LARGEST_VALUE or (axis.scale == "log" and not 0 < values[1] / values[0] < math.inf):
        yield "has values that are too large."
    if not 1 / FARTHEST**2 <= axis.suffix_factor <= FARTHEST**2:
        yield "needs a positive suffix_factor."


def _mark_faults(chart: Chart) -> Iterator[str]:
    try:
        rows = Template.of(chart.template).rows if chart.template is not None else ()
    except InputError as error:
        yield str(error)
        return
    rows_of_cells = max([len(chart.categories), *(len(series.marks) for series in chart.series)])
    if chart.categories and rows_of_cells * len(chart.series) > _MOST_CELLS:
        yield f"its table would have more than {_MOST_CELLS:,} cells."
    blanks = {(i, j) for i, row in enumerate(rows) for j, text in enumerate(row) if i and is_blank(text)}
    for i, series in enumerate(chart.series):
        if series.kind and (series.kind in _POLAR_KINDS or chart.kind in _POLAR_KINDS):
            yield f"series.{i}: a {series.kind} series cannot be drawn in a {chart.kind} chart."
        axes = [axis for axis in (chart.position_axis, chart.value_axis(series)) if axis and axis.scale != "category"]
        for j, mark in enumerate(series.marks):
            yield from (f"series.{i}.marks.{j}: {fault}" for fault in _faults_of_mark(chart, axes, mark))
            for cell in (mark.cell, mark.x_cell):
                if cell and cell not in blanks:
                    yield f"series.{i}.marks.{j}: the template has no blank at {cell}."


def _faults_of_mark(chart: Chart, axes: list[Axis], mark: Mark) -> Iterator[str]:
    if mark.category is None and chart.categories:
        yield "it needs a category."
    if mark.category is not None and not 0 <= mark.category < len(chart.categories):
        yield f"there is no category {mark.category}."
    if not 0 <= mark.uncertainty < FARTHEST:
        yield "an uncertainty cannot be negative, or larger than any picture."
    if mark.radius is not None and not _NEAREST < mark.radius < FARTHEST:
        yield "a bubble's radius must be above zero."
    if not all(_is_near(pixel) and _has_values(chart, axes, pixel) for pixel in mark.pixels):
        yield "it lies too far beyond its axes."


def _has_values(chart: Chart, axes: list[Axis], pixel: Point) -> bool:
    try:
        for axis in axes:
            value = (chart.polar or axis).value_at(pixel) or 0
            if not abs(value) < _LARGEST_VALUE or (axis.scale == "log" and not axis.beyond and not value):
                return False
    except OverflowError:
        return False
    return True


def _is_near(pixel: Point) -> bool:
    return abs(pixel[0]) < FARTHEST and abs(pixel[1]) < FARTHEST
