"""From a value back to its pixel."""

import math

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Move, Point


def shows(axis: Axis, value: float) -> bool:
    """A logarithmic axis has no place for zero or what lies beyond it, and a broken one none for what it leaves out."""
    if not axis.spacing.holds(value):
        return False
    return not axis.beyond or abs(axis.value_of_share(axis.share_of(value)) - value) <= axis.per_pixel(value)


def at_value(axis: Axis, pixel: Point, value: float) -> Point:
    """The pixel, moved along the axis until it has this value."""
    return level_with(axis, pixel, axis.pixel_of(value))


def pixels_along(axis: Axis, first: Point, last: Point) -> float:
    """How much further along the axis the one lies than the other."""
    return (axis.share_at(last) - axis.share_at(first)) * math.dist(axis.start, axis.end)


def level_with(axis: Axis, pixel: Point, other: Point) -> Point:
    """The pixel, moved along the axis until it has the other's value."""
    return axis.shifted(pixel, axis.share_at(other) - axis.share_at(pixel))


def on_circle(centre: Point, radius: float, towards: Point) -> Point:
    angle = math.atan2(towards[1] - centre[1], towards[0] - centre[0])
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def spoke_of(chart: Chart, mark: Mark) -> Point:
    """The end of the spoke along which a radar chart's mark runs."""
    spokes = chart.polar.spokes if chart.polar else ()
    return spokes[mark.category] if mark.category is not None and mark.category < len(spokes) else mark.at


def placed(chart: Chart, series: Series, mark: Mark, value: float) -> Point | None:
    """Where the mark would measure this value; None without an axis, or where no position gives it."""
    polar, axis = chart.polar, chart.value_axis(series)
    if polar and chart.kind == "pie":
        apex = mark.apex or polar.centre
        turn = Move.of(turn=value / 100 * math.tau, source=apex, target=apex)
        return turn(mark.base or mark.at) if 0 < value < 100 else None
    if axis is None or chart.kind == "heatmap":
        return None
    if polar:
        share = axis.share_of(value) if shows(axis, value) else -1
        reach = share * math.dist(axis.end, polar.centre)
        return on_circle(polar.centre, reach, spoke_of(chart, mark)) if share >= 0 else None
    total = value + (axis.value_at(mark.base) if mark.base else 0)
    return at_value(axis, mark.at, total) if shows(axis, total) else None


def on_ticks(axis: Axis, radial: bool = False) -> Axis:
    """The same scale, between two labelled values. A fit gives a tick's pixel 99.97, where a person expects 100.

    Each part of a broken axis gets the ticks that lie on it.
    """
    ticks = [tick for tick in axis.ticks if not axis.past_break(axis.share_at(tick.at))]
    if beyond := axis.beyond:
        further = tuple(tick for tick in axis.ticks if axis.past_break(axis.share_at(tick.at)))
        axis = axis.but(ticks=tuple(ticks), beyond=on_ticks(beyond.but(ticks=beyond.ticks or further)))
    own = axis.but(break_at=None, beyond=None)
    values = [tick.value for tick in ticks if tick.value is not None and shows(own, tick.value)]
    if len(set(values)) < 2:
        return axis
    first, last = min(values, key=own.share_of), max(values, key=own.share_of)
    ending = axis.but(end=own.pixel_of(last), end_value=last)
    return ending if radial else ending.but(start=own.pixel_of(first), start_value=first)
