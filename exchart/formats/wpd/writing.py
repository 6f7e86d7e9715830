"""From charts to a project, in which each pixel gives the value that our table has."""

import io
import json
import math
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from PIL import Image, UnidentifiedImageError

from exchart.core.chart import Chart, Mark, Series
from exchart.core.errors import InputError
from exchart.core.geometry import at_value, placed, shows
from exchart.core.layouts import FreeNames, series_names, table_order
from exchart.core.parts import OUT_OF_ORDER, parts_of
from exchart.core.record import Point
from exchart.core.sizes import Sizes, size_of, size_scale
from exchart.formats.canvas import SERIES_COLOURS
from exchart.formats.labels import label_of
from exchart.formats.wpd.archive import pack, pictures_in
from exchart.formats.wpd.calibration import Fields, axes_fields
from exchart.formats.wpd.frames import angle_at
from exchart.formats.wpd.plain import as_points
from exchart.formats.wpd.schema import DOUBT, ERROR_BARS, MILLISECONDS_A_DAY, OWN_SIZE, RADIUS, SIZE, Axes
from exchart.formats.wpd.unbroken import unbroken


def project_tar(charts: Sequence[Chart], pictures: Sequence[bytes]) -> bytes:
    """`pictures` has each chart's as an upright PNG.

    One that came from a project goes back as it was, so that its chart finds it if this project replaces that one.
    """
    held = cache(lambda file: pictures_in(Path(file)) if file.lower().endswith(".tar") else {})
    pictures = [held(one.source.file).get(one.source.sha256, png) for one, png in zip(charts, pictures, strict=True)]
    indices = {picture: index for index, picture in enumerate(dict.fromkeys(pictures))}
    stems = {
        picture: label_of(chart.source.but(panel=None, letter=""))
        for picture, chart in zip(pictures, charts, strict=True)
    }
    # WebPlotDigitizer's reader of archives takes short ASCII names.
    names = {picture: re.sub(r"[^\w.-]", "_", stem, flags=re.ASCII)[:60] for picture, stem in stems.items()}
    files = {
        f"{f'{i + 1}-' * (len(indices) > 1)}{names[picture]}{_ending(picture)}": picture
        for picture, i in indices.items()
    }
    return pack(project_json(charts, [indices[picture] for picture in pictures]), files)


def project_json(charts: Sequence[Chart], files: Sequence[int] = ()) -> bytes:
    """`files` has the index of each chart's picture."""
    axes, datasets, axes_names, dataset_names = list[Fields](), list[Fields](), FreeNames(), FreeNames()
    for i, chart in enumerate(map(as_points, charts)):
        place, stem = {"file": files[i]} if any(files) else {}, label_of(chart.source)
        own: dict[str, Fields] = {}
        # A part of the chart need not hold its largest bubble.
        sizes = size_scale(chart)
        for j, (name, series) in enumerate(zip(series_names(chart), chart.series, strict=True)):
            for part in unbroken(chart, series):
                fields = axes_fields(part, series) | place | ({"reasons": chart.reasons} if chart.reasons else {})
                if (key := json.dumps(fields)) not in own:
                    own[key] = {"name": axes_names.take(stem), **fields}
                    axes.append(own[key])
                dataset = _dataset(part, own[key], sizes) | place
                dataset["colorRGB"] = [*SERIES_COLOURS[j % len(SERIES_COLOURS)], 255]
                datasets.append({"name": dataset_names.take(f"{stem}: {name}" if len(charts) > 1 else name), **dataset})
    project = {"axesColl": axes, "datasetColl": datasets, "measurementColl": []}
    try:
        return json.dumps({"version": [4, 2], **project}, allow_nan=False).encode()
    except ValueError as error:
        raise InputError("a value is too large for a project.") from error


def _ending(picture: bytes) -> str:
    try:
        return f".{Image.open(io.BytesIO(picture)).format}".lower()
    except UnidentifiedImageError:
        return ".png"


def _dataset(chart: Chart, axes: Fields, sizes: Sizes) -> Fields:
    """Of a chart of one series. A mark and its parts are a tuple of point groups."""
    [series], parsed, data = chart.series, Axes.model_validate(axes), list[Fields]()
    marks = [series.marks[i] for i in table_order(chart, series)]
    parts = [parts_of(chart, series, mark) for mark in marks]
    found = dict.fromkeys(name for own in parts for name in own)
    # `low` and `high` alone are what other people's projects have too.
    names = ["median" if chart.kind_of(series) == "box" else "value", "low", "high"]
    groups = {name: group for group, name in enumerate(dict.fromkeys([*names, *found]))}
    sized, bubbly = any(mark.base for mark in marks), any(mark.radius for mark in marks)
    # Ends that are out of order keep their names by that doubt, even once it has been set aside.
    doubts = [mark.doubt or OUT_OF_ORDER * (OUT_OF_ORDER in mark.waived) for mark in marks]
    doubtful = any(doubts)
    for number, (mark, own) in enumerate(zip(marks, parts, strict=True)):
        notes: Fields = {} if mark.category is None else {"label": chart.categories[mark.category]}
        notes |= {OWN_SIZE: chart.value(series, mark)} if sized else {}
        if bubbly:
            notes |= {SIZE if chart.sizes else f"relative {SIZE}": mark.radius and size_of(mark.radius, sizes)}
            notes |= {RADIUS: mark.radius}
        notes |= {"colour": chart.colours.value_at(mark.colour) if mark.colour else None} if chart.colours else {}
        notes |= {"weight": mark.weight, "pooled": str(mark.pooled).lower()} if chart.form == "forest" else {}
        notes |= {ERROR_BARS: chart.error_bars} if chart.error_bars else {}
        notes |= {DOUBT: doubts[number]} if doubtful else {}
        notes |= {"source": mark.source, "reviewed": "true" if chart.reviewed else "false"}
        for name, at in ({names[0]: _pixel(chart, series, mark)} | own).items():
            point = {"x": at[0], "y": at[1], "value": list(_values(chart, series, parsed, at)), "metadata": notes}
            data.append(point | ({"tuple": number, "group": groups[name]} if found else {}))
    dataset = {"axesName": axes["name"], "metadataKeys": list(data[0]["metadata"]) if data else [], "data": data}
    return (
        dataset | ({"groupNames": list(groups)} if found else {}) | ({"chartType": series.kind} if series.kind else {})
    )


def _pixel(chart: Chart, series: Series, mark: Mark) -> Point:
    """A stated value is put where it would be drawn, since the project's values follow from its pixels."""
    at = (mark.stated and placed(chart, series, mark, mark.stated.value)) or mark.at
    along = chart.position_axis
    if along and mark.x_stated and not chart.categories and shows(along, mark.x_stated.value):
        return at_value(along, at, mark.x_stated.value)
    return at


def _values(chart: Chart, series: Series, axes: Axes, at: Point) -> Iterator[float]:
    if polar := chart.polar:
        value = polar.value_at(at)
        yield math.dist(at, polar.centre) / polar.radius if value is None else value
        yield angle_at(axes, at)
        return
    for axis in filter(None, (None if chart.categories else chart.position_axis, chart.value_axis(series))):
        yield axis.value_at(at) * (MILLISECONDS_A_DAY if axis.scale == "date" else 1)
