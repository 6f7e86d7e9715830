"""What makes a chart unfit to be opened, beyond the types of its fields."""

import math
import os
from collections.abc import Iterator
from typing import TypeVar

from exchart.core.axes import Axis
from exchart.core.errors import InputError
from exchart.core.marks import Mark
from exchart.core.plotted import Plotted
from exchart.core.record import Point
from exchart.core.template import Template, is_blank

MOST_BREAKS = 3
# Pixels. A typed value may lie far off its picture, but not so far that arithmetic on it overflows.
FARTHEST, _NEAREST = 1e12, 1e-6
_LARGEST_VALUE = 1e300
# A grid has a cell for every series in every category, however few of them have a mark.
_MOST_CELLS = 1_000_000
# No other kind can be drawn in one of these, and they in no other.
_OWN_FRAMES = ("pie", "radar", "polar", "heatmap")

AnyChart = TypeVar("AnyChart", bound=Plotted)


def checked(chart: AnyChart) -> AnyChart:
    """Raises `InputError` with its first fault."""
    for fault in faults_of(chart):
        raise InputError(fault)
    return chart


def faults_of(chart: Plotted) -> Iterator[str]:
    """Only the first is to be relied on: each check takes those before it as passed."""
    yield from _place_faults(chart)
    yield from _frame_faults(chart)
    yield from _mark_faults(chart)


def is_file_name(text: str) -> bool:
    try:
        return b"\0" not in os.fsencode(text)
    except UnicodeError:
        return False


def _place_faults(chart: Plotted) -> Iterator[str]:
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
    outlines = (*chart.unexplained, *(one.points for one in chart.guides), *(one.points for one in chart.excluded))
    if not all(_is_near(pixel) for own in outlines for pixel in own):
        yield "guides, unexplained, excluded: one lies too far off the picture."


def _frame_faults(chart: Plotted) -> Iterator[str]:
    polar = chart.polar
    axes = {"x": chart.x, "y": chart.y, "y2": chart.y2, "y3": chart.y3, "colour": chart.colours}
    for name, axis in (axes | {"radial": polar and polar.radial}).items():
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
    if chart.angles and max(abs(chart.angles.zero), abs(chart.angles.least)) > FARTHEST:
        yield "angles: they are too large."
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


def _mark_faults(chart: Plotted) -> Iterator[str]:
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
        if series.kind and (series.kind in _OWN_FRAMES or chart.kind in _OWN_FRAMES):
            yield f"series.{i}: a {series.kind} series cannot be drawn in a {chart.kind} chart."
        axes = [axis for axis in (chart.position_axis, chart.value_axis(series)) if axis and axis.scale != "category"]
        if series.on_second_axis and series.on_third_axis:
            yield f"series.{i}: it cannot be on the second axis and on the third."
        if not all(0 <= one.count < FARTHEST for one in series.at_risk):
            yield f"series.{i}.at_risk: a count cannot be negative, or so large."
        pixels = (*series.censored, *(one.at for one in series.at_risk))
        if not all(_is_near(pixel) and _has_values(chart, axes, pixel) for pixel in pixels):
            yield f"series.{i}: a censoring tick or a number at risk lies too far beyond its axes."
        for j, mark in enumerate(series.marks):
            yield from (f"series.{i}.marks.{j}: {fault}" for fault in _faults_of_mark(chart, axes, mark))
            for cell in (mark.cell, mark.x_cell):
                if cell and cell not in blanks:
                    yield f"series.{i}.marks.{j}: the template has no blank at {cell}."


def _faults_of_mark(chart: Plotted, axes: list[Axis], mark: Mark) -> Iterator[str]:
    if mark.category is None and chart.categories:
        yield "it needs a category."
    if mark.category is not None and not 0 <= mark.category < len(chart.categories):
        yield f"there is no category {mark.category}."
    if not 0 <= mark.uncertainty < FARTHEST:
        yield "an uncertainty cannot be negative, or larger than any picture."
    if mark.radius is not None and not _NEAREST < mark.radius < FARTHEST:
        yield "a bubble's radius must be above zero."
    if mark.n is not None and not 0 < mark.n < FARTHEST:
        yield "n counts from 1."
    colours = [chart.colours] if chart.colours else []
    if mark.colour and not (_is_near(mark.colour) and _has_values(chart, colours, mark.colour)):
        yield "its colour lies too far beyond the colour bar."
    if not all(_is_near(pixel) and _has_values(chart, axes, pixel) for pixel in mark.pixels):
        yield "it lies too far beyond its axes."


def _has_values(chart: Plotted, axes: list[Axis], pixel: Point) -> bool:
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
