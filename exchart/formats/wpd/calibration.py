"""Our axes as a project's, with the same value at every pixel."""

import math
from typing import Any

from exchart.core.angles import angles_of
from exchart.core.axes import Axis, Polar
from exchart.core.chart import Chart, Series
from exchart.core.compass import Angles
from exchart.core.dates import exact_date
from exchart.core.errors import InputError
from exchart.core.geometry import on_circle, on_ticks
from exchart.core.record import Point

Fields = dict[str, Any]


def axes_fields(chart: Chart, series: Series) -> Fields:
    axis, along = chart.value_axis(series), chart.position_axis
    if chart.polar and (axis or chart.kind == "pie"):
        return {"type": "PolarAxes", "chartType": chart.kind, **_polar(chart, chart.polar)}
    axis, along = axis and on_ticks(axis), along and on_ticks(along)
    if axis and chart.categories:
        points = [_calibration(axis.start, 0, _typed(axis)[0]), _calibration(axis.end, 0, _typed(axis)[1])]
        tilted = axis.start[0] != axis.end[0] and axis.start[1] != axis.end[1]
        fields = {"isLog": axis.scale == "log", "isRotated": tilted, "calibrationPoints": points}
        return {"type": "BarAxes", "chartType": chart.kind, **fields}
    if not axis or not along:
        raise InputError("a project needs axes. Calibrate the chart in `exchart review`.")
    (x1, x2), (y1, y2) = _typed(along), _typed(axis)
    points = [
        *(_calibration(along.start, x1, y1), _calibration(_level_end(along, axis), x2, y1)),
        *(_calibration(axis.start, x1, y1), _calibration(_level_end(axis, along), x2, y2)),
    ]
    logs = {"isLogX": along.scale == "log", "isLogY": axis.scale == "log"}
    return {"type": "XYAxes", "chartType": chart.kind, **logs, "noRotation": False, "calibrationPoints": points}


def _level_end(axis: Axis, other: Axis) -> Point:
    """Where the axis ends if it runs along a line on which the other one keeps its value, as it must there."""
    x, y = axis.start[0] + other.end[1] - other.start[1], axis.start[1] - other.end[0] + other.start[0]
    if abs(share := axis.share_at((x, y))) < 1e-9:
        raise InputError("its two axes run the same way. Calibrate them in `exchart review`.")
    return axis.start[0] + (x - axis.start[0]) / share, axis.start[1] + (y - axis.start[1]) / share


def _polar(chart: Chart, polar: Polar) -> Fields:
    """Angles run clockwise in degrees from the top, unless the categories are the spokes' angles."""
    angles = chart.angles or angles_of(chart, leeway=1 / 360) or Angles(-math.pi / 2, degrees=True, clockwise=True)
    radial, points = polar.radial, [_calibration(polar.centre, 0, 0)]
    radius = math.dist(polar.centre, radial.end) if radial else polar.radius
    for share in (1, 0.5):
        at = on_circle(polar.centre, radius * share, angles.towards(polar.centre, 0))
        points.append(_calibration(at, radial.value_of_share(share) if radial else share, 0))
    log = bool(radial and radial.scale == "log")
    return {"isDegrees": angles.degrees, "isClockwise": angles.clockwise, "isLog": log, "calibrationPoints": points}


def _calibration(at: Point, dx: str | float, dy: str | float) -> Fields:
    return {"px": at[0], "py": at[1], "dx": dx, "dy": dy, "dz": None}


def _typed(axis: Axis) -> list[str]:
    values = (axis.start_value, axis.end_value)
    if axis.scale == "date":
        return [exact_date(value).replace("-", "/").replace("T", " ") for value in values]
    return [repr(float(value)) for value in values]
