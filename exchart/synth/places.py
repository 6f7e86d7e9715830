"""Where a mark's ink lies."""

import math

import numpy as np

from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, heading

# A share of a pie's radius that lies on its wedges, however large a donut's hole is.
ON_WEDGE = 0.88


def body_of(chart: Chart, series: Series, mark: Mark) -> tuple[Floats, float]:
    """The middle of a bar, a wedge or a marker, and how many pixels its value takes up there."""
    if chart.kind == "pie":
        assert chart.polar
        sweep = math.tau * (chart.measured(series, mark) or 0) / 100
        return on_wedge(chart, series, mark, ON_WEDGE), sweep * ON_WEDGE * chart.polar.radius
    foot = foot_of(chart, series, mark) if chart.kind == "bar" else np.array(mark.at)
    return (foot + mark.at) / 2, math.dist(foot, mark.at)


def on_wedge(chart: Chart, series: Series, mark: Mark, reach: float) -> Floats:
    """On the wedge's middle line, at this share of the radius."""
    assert chart.polar
    apex = np.array(mark.apex or chart.polar.centre)
    x, y = mark.at - apex
    middle = math.atan2(y, x) - math.pi * (chart.measured(series, mark) or 0) / 100
    return apex + heading(middle) * chart.polar.radius * reach


def foot_of(chart: Chart, series: Series, mark: Mark) -> Floats:
    """Where a bar starts: on the segment under it, at zero, or at the end of an axis that does not reach zero."""
    axis = chart.value_axis(series)
    assert axis
    if mark.base:
        return np.array(mark.base)
    floor = sorted((axis.start_value, 0, axis.end_value))[1]
    return np.asarray(mark.at + np.subtract(axis.pixel_of(floor), axis.pixel_of(axis.value_at(mark.at))))
