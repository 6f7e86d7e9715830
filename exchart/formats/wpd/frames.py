"""A project's axes as ours, with exactly the same value at every pixel."""

import math
from datetime import datetime, timedelta

import numpy as np

from exchart.core.axes import Axis, Polar, Scale
from exchart.core.chart import Chart, Kind
from exchart.core.compass import Angles, bearing
from exchart.core.errors import InputError
from exchart.core.record import Point, point
from exchart.formats.wpd.schema import Axes, CalibrationPoint

_POINTS_NEEDED = {"XYAxes": 4, "BarAxes": 2, "PolarAxes": 3}


def frame_of(axes: Axes) -> Chart:
    """A chart with these axes and no marks."""
    if axes.type not in _POINTS_NEEDED:
        raise InputError(f"ExChart has no axes of the type {axes.type}, only XY, bar and polar ones")
    points = axes.calibration_points
    if len(points) < _POINTS_NEEDED[axes.type]:
        raise InputError("the axes were never calibrated")
    if axes.type == "XYAxes":
        return _cartesian(axes, *points[:4])
    return _bars(axes, *points[:2]) if axes.type == "BarAxes" else _polar(axes, *points[:3])


def angle_at(axes: Axes, pixel: Point) -> float:
    """The angle that polar axes give this pixel, in their unit."""
    centre, first, _ = axes.calibration_points[:3]
    angles = Angles(bearing(centre.at, first.at), axes.is_degrees, axes.is_clockwise)
    return (_reading(first.dy)[0] + angles.of(centre.at, pixel)) % angles.whole


def _cartesian(axes: Axes, *points: CalibrationPoint) -> Chart:
    x1, x2, y1, y2 = points
    across, up = np.subtract(x2.at, x1.at), np.subtract(y2.at, y1.at)
    if axes.no_rotation:
        x_way, y_way = np.eye(2)[:: 1 if abs(across[0] * up[1]) > abs(across[1] * up[0]) else -1]
    else:
        # There a pixel is carried to each axis along the other one. Here it goes at right angles, so each axis is
        # turned square to the other's lines.
        x_way, y_way = np.array([-up[1], up[0]]), np.array([-across[1], across[0]])
    x = _axis(x1.at, _along(x1.at, x2.at, point(x_way)), x1.dx, x2.dx, axes.is_log_x)
    y = _axis(y1.at, _along(y1.at, y2.at, point(y_way)), y1.dy, y2.dy, axes.is_log_y)
    return Chart(kind=_kind(axes, "scatter"), x=x, y=y)


def _bars(axes: Axes, first: CalibrationPoint, last: CalibrationPoint) -> Chart:
    horizontal = abs(last.px - first.px) > abs(last.py - first.py)
    end = last.at if axes.is_rotated else _along(first.at, last.at, (1, 0) if horizontal else (0, 1))
    axis = _axis(first.at, end, first.dy, last.dy, axes.is_log)
    return Chart(kind=_kind(axes, "bar"), horizontal=horizontal).but(**{"x" if horizontal else "y": axis})


def _kind(axes: Axes, usual: Kind) -> Kind:
    return usual if axes.chart_type in (None, "pie", "radar", "polar", "heatmap") else axes.chart_type


def _polar(axes: Axes, centre: CalibrationPoint, first: CalibrationPoint, second: CalibrationPoint) -> Chart:
    near, far = sorted((first, second), key=lambda one: math.dist(one.at, centre.at))
    inner, outer = (math.dist(one.at, centre.at) for one in (near, far))
    if inner == outer:
        raise InputError("the two calibration points are equally far from the origin")
    if axes.chart_type == "pie":
        return Chart(kind="pie", polar=Polar(centre=centre.at, radius=outer))
    between = _axis((inner, 0), (outer, 0), near.dx, far.dx, axes.is_log)
    radial = between.but(start=centre.at, end=far.at, start_value=between.value_at((0, 0)))
    return Chart(kind="radar", polar=Polar(centre=centre.at, radius=outer, radial=radial))


def _along(start: Point, end: Point, way: Point) -> Point:
    """The foot of `end` on the line from `start` in this direction."""
    length = np.dot(way, way)
    return point(start + np.array(way) * np.dot(np.subtract(end, start), way) / length) if length else start


def _axis(start: Point, end: Point, first: str | float | None, last: str | float | None, log: bool) -> Axis:
    (start_value, scale), (end_value, _) = _reading(first), _reading(last)
    if log and start_value * end_value <= 0:
        raise InputError("a logarithmic axis is calibrated through zero")
    return Axis(scale="log" if log else scale, start=start, end=end, start_value=start_value, end_value=end_value)


def _reading(typed: str | float | None) -> tuple[float, Scale]:
    """A calibration value: a number, or `2020/03/15 06:30:00` without as many of its last parts as one likes."""
    text = str(typed).strip()
    try:
        if "/" not in text:
            if not math.isfinite(number := float(text)):
                raise ValueError(text)
            return number, "linear"
        day, _, time = text.partition(" ")
        year, month, date = (*map(int, day.split("/")), 1)[:3]
        hours, minutes, seconds = (*map(float, filter(None, time.split(":"))), 0, 0, 0)[:3]
        moment = datetime(year, month, date) + timedelta(hours=hours, minutes=minutes, seconds=seconds)
    except (ValueError, OverflowError) as error:
        raise InputError(f'the calibration value "{text}" is no number, and no date such as 2020/03/15') from error
    return (moment - datetime(1970, 1, 1)) / timedelta(days=1), "date"
