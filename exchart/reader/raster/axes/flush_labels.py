"""Vega sets the first and the last label of an x axis flush with its ends, and not centred on their ticks."""

from dataclasses import replace

import numpy as np

from exchart.reader.interpret.axes.calibrate import ROUGH, calibrate
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.interpret.labels import Label

# In heights of the text, how near a label's edge is to the axis's end; and in pixels, the last stroke.
FLUSH, AT_END = 0.45, 3


def with_flush_ends(axis_ticks: AxisTicks, labels: list[Label]) -> AxisTicks:
    """With such labels at the ends, if they then fit their scale better, or stand at more even steps."""
    if len(labels) < 3 or not all(label.level for label in labels) or axis_ticks.given:
        return axis_ticks
    if np.ptp(np.diff(axis_ticks.places)) < AT_END:
        return axis_ticks
    places, minor = axis_ticks.places.copy(), axis_ticks.minor
    for index, end, way in zip((0, -1), axis_ticks.span, (-1, 1), strict=True):
        label = labels[index]
        if abs(label.centre[0] + way * label.width / 2 - end) < FLUSH * label.height < way * (end - places[index]):
            places[index] = next(iter(minor[abs(minor - end) < AT_END]), end)
    if np.array_equal(places, axis_ticks.places):
        return axis_ticks
    return max(axis_ticks, replace(axis_ticks, places=places), key=merit)


def merit(axis_ticks: AxisTicks) -> tuple[float, ...]:
    found = calibrate(axis_ticks)
    if not (axis := found.axis) or axis.scale == "piecewise" or axis.beyond:
        return 0, -float(np.std(np.diff(axis_ticks.places)))
    return len(axis.ticks), -len(found.doubts) - max(found.miss, ROUGH)
