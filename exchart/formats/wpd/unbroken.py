"""WebPlotDigitizer has no broken axes, so each part of one becomes a set of axes of its own."""

from collections import defaultdict

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark, Series
from exchart.core.errors import InputError
from exchart.core.geometry import at_value, on_ticks, shows
from exchart.core.parts import ALONG_X, parts_of, with_parts
from exchart.core.record import Point


def unbroken(chart: Chart, series: Series) -> list[Chart]:
    """The series as charts of its own, one for each part of the axes that has marks."""
    axis, along = chart.value_axis(series), chart.position_axis
    if chart.polar or not axis or not (axis.beyond or (along and along.beyond)):
        return [chart.but(series=(series,))]
    marks: dict[tuple[Axis, Axis | None], list[Mark]] = defaultdict(list)
    own, other = on_ticks(axis), along and on_ticks(along)
    for mark in series.marks:
        part, part_along = _part(own, mark.at), other and _part(other, mark.at)
        parts = {
            name: _carried(pixel, along, part_along) if name in ALONG_X else _carried(pixel, axis, part)
            for name, pixel in parts_of(chart, series, mark).items()
        }
        base = mark.base and _carried(mark.base, axis, part)
        marks[part, part_along].append(with_parts(chart, mark, parts).but(base=base))
    names = (
        ("x", "y")
        if chart.horizontal
        else ("y3" if series.on_third_axis else "y2" if series.on_second_axis else "y", "x")
    )
    return [
        chart.but(series=(series.but(marks=tuple(inside)),), **dict(zip(names, axes, strict=True)))
        for axes, inside in marks.items()
    ]


def _part(axis: Axis, pixel: Point) -> Axis:
    if beyond := axis.past_break(axis.share_at(pixel)):
        return _part(beyond, pixel)
    return axis.but(break_at=None, beyond=None, ticks=())


def _carried(pixel: Point, whole: Axis | None, part: Axis | None) -> Point:
    """An error bar may reach across a break. Its end goes where its mark's part of the axis would have drawn it."""
    if not whole or not part or not whole.beyond:
        return pixel
    if not shows(part, value := whole.value_at(pixel)):
        raise InputError(
            "a mark reaches from a logarithmic part of a broken axis to zero, which a project cannot hold."
        )
    return at_value(part, pixel, value)
