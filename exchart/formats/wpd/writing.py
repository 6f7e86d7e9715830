"""From charts to a project, in which each pixel gives the value that our table has."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from itertools import count, product
from pathlib import Path
from typing import Any

from exchart.core.axes import Axis, Polar
from exchart.core.chart import Chart, Mark, Series
from exchart.core.dates import exact_date
from exchart.core.errors import InputError
from exchart.core.geometry import at_value, on_circle, on_ticks, placed
from exchart.core.layouts import series_names, table_order
from exchart.core.record import Point
from exchart.formats.canvas import SERIES_COLOURS
from exchart.formats.wpd.archive import pack
from exchart.formats.wpd.frames import angle_at
from exchart.formats.wpd.schema import MILLISECONDS_A_DAY, OWN_SIZE, Axes

Fields = dict[str, Any]


def project_tar(charts: Sequence[Chart], pictures: Sequence[bytes]) -> bytes:
    """`pictures` has each chart's as an upright PNG."""
    indices = {picture: index for index, picture in enumerate(dict.fromkeys(pictures))}
    stems = {picture: _stem(chart) for picture, chart in zip(pictures, charts, strict=True)}
    # WebPlotDigitizer's reader of archives takes short ASCII names.
    names = {picture: re.sub(r"[^\w.-]", "_", stem, flags=re.ASCII)[:60] for picture, stem in stems.items()}
    files = {f"{f'{i + 1}-' * (len(indices) > 1)}{names[picture]}.png": picture for picture, i in indices.items()}
    return pack(project_json(charts, [indices[picture] for picture in pictures]), files)


def project_json(charts: Sequence[Chart], files: Sequence[int] = ()) -> bytes:
    """`files` has the index of each chart's picture."""
    axes: dict[str, Fields] = {}
    datasets: dict[str, Fields] = {}
    for i, chart in enumerate(charts):
        place, stem = {"file": files[i]} if any(files) else {}, _stem(chart)
        own: dict[bool, Fields] = {}
        for j, (name, series) in enumerate(zip(series_names(chart), chart.series, strict=True)):
            if series.on_second_axis not in own:
                own[series.on_second_axis] = _named(axes, stem, _axes(chart, series) | place)
            dataset = _dataset(chart, series, own[series.on_second_axis]) | place
            dataset["colorRGB"] = [*SERIES_COLOURS[j % len(SERIES_COLOURS)], 255]
            _named(datasets, f"{stem}: {name}" if len(charts) > 1 else name, dataset)
    project = {"axesColl": list(axes.values()), "datasetColl": list(datasets.values()), "measurementColl": []}
    return json.dumps({"version": [4, 2], **project}).encode()


def _stem(chart: Chart) -> str:
    return Path(chart.source.file).stem or "chart"


def _named(taken: dict[str, Fields], name: str, fields: Fields) -> Fields:
    free = next(one for number in count(1) if (one := f"{name} {number}" if number > 1 else name) not in taken)
    return taken.setdefault(free, {"name": free, **fields})


def _axes(chart: Chart, series: Series) -> Fields:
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
        raise InputError(f"{chart.source.file}: a project needs axes.")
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
    share = axis.share_at((x, y))
    return axis.start[0] + (x - axis.start[0]) / share, axis.start[1] + (y - axis.start[1]) / share


def _polar(chart: Chart, polar: Polar) -> Fields:
    """Angles run clockwise in degrees from the top, unless the categories are the spokes' angles."""
    (x, y), radial = polar.centre, polar.radial
    radius = math.dist(polar.centre, radial.end) if radial else polar.radius

    def fields(towards: Point, angle: float, degrees: bool, clockwise: bool) -> Fields:
        points = [_calibration(polar.centre, 0, 0)]
        for share in (1, 0.5):
            at = on_circle(polar.centre, radius * share, towards)
            points.append(_calibration(at, radial.value_of_share(share) if radial else share, angle))
        log = bool(radial and radial.scale == "log")
        return {"isDegrees": degrees, "isClockwise": clockwise, "isLog": log, "calibrationPoints": points}

    if polar.spokes and all(re.fullmatch(r"\d+(\.\d+)?(e-\d+)?", name) for name in chart.categories):
        angles = list(map(float, chart.categories))
        for degrees, clockwise in product((True, False), (False, True)):
            named = fields(polar.spokes[0], angles[0], degrees, clockwise)
            axes, whole = Axes.model_validate({"type": "PolarAxes", **named}), 360 if degrees else math.tau
            misses = (angle_at(axes, spoke) - angle for spoke, angle in zip(polar.spokes, angles, strict=False))
            if all(abs(math.remainder(miss, whole)) < whole / 360 for miss in misses):
                return named
    return fields((x, y - 1), 0, degrees=True, clockwise=True)


def _calibration(at: Point, dx: str | float, dy: str | float) -> Fields:
    return {"px": at[0], "py": at[1], "dx": dx, "dy": dy, "dz": None}


def _typed(axis: Axis) -> list[str]:
    values = (axis.start_value, axis.end_value)
    if axis.scale == "date":
        return [exact_date(value).replace("-", "/").replace("T", " ") for value in values]
    return [repr(float(value)) for value in values]


def _dataset(chart: Chart, series: Series, axes: Fields) -> Fields:
    parsed, data = Axes.model_validate(axes), list[Fields]()
    marks = [series.marks[i] for i in table_order(chart, series)]
    grouped, sized = any(any(_error_ends(chart, mark)) for mark in marks), any(mark.base for mark in marks)
    for number, mark in enumerate(marks):
        notes: Fields = {} if mark.category is None else {"label": chart.categories[mark.category]}
        notes |= {OWN_SIZE: chart.value(series, mark)} if sized else {}
        notes |= {"source": mark.source, "reviewed": "true" if chart.reviewed else "false"}
        for group, at in enumerate((_pixel(chart, series, mark), *_error_ends(chart, mark))):
            if at:
                point = {"x": at[0], "y": at[1], "value": list(_values(chart, series, parsed, at)), "metadata": notes}
                data.append(point | ({"tuple": number, "group": group} if grouped else {}))
    dataset = {"axesName": axes["name"], "metadataKeys": list(data[0]["metadata"]) if data else [], "data": data}
    return dataset | ({"groupNames": ["value", "low", "high"]} if grouped else {})


def _error_ends(chart: Chart, mark: Mark) -> tuple[Point | None, ...]:
    bar = mark.x_error if chart.horizontal else mark.y_error or mark.x_error
    return (bar.low, bar.high) if bar else ()


def _pixel(chart: Chart, series: Series, mark: Mark) -> Point:
    """A stated value is put where it would be drawn, since the project's values follow from its pixels."""
    at = (mark.stated and placed(chart, series, mark, mark.stated.value)) or mark.at
    along = chart.position_axis
    return at_value(along, at, mark.x_stated.value) if along and mark.x_stated and not chart.categories else at


def _values(chart: Chart, series: Series, axes: Axes, at: Point) -> Iterator[float]:
    if polar := chart.polar:
        value = polar.value_at(at)
        yield math.dist(at, polar.centre) / polar.radius if value is None else value
        yield angle_at(axes, at)
        return
    for axis in filter(None, (None if chart.categories else chart.position_axis, chart.value_axis(series))):
        yield axis.value_at(at) * (MILLISECONDS_A_DAY if axis.scale == "date" else 1)
