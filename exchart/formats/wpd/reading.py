"""From a project to a chart for each of its sets of axes."""

import glob
import hashlib
import json
from collections import Counter, defaultdict
from pathlib import Path

from pydantic import ValidationError

from exchart.core.chart import Chart, Source
from exchart.core.errors import InputError
from exchart.core.faults import checked
from exchart.core.issues import noted
from exchart.core.record import first_fault
from exchart.core.saving import read_within_limit
from exchart.formats.images import has_picture_ending
from exchart.formats.wpd.archive import is_project, unpack
from exchart.formats.wpd.frames import frame_of
from exchart.formats.wpd.marks import with_datasets
from exchart.formats.wpd.schema import Axes, Dataset, Project, project_of


def read_project(path: Path) -> list[Chart]:
    """Axes that cannot be used, such as ternary ones, give a failed chart that names them and their datasets.

    Each chart's source is the project itself, or the picture of the same stem beside a loose JSON file.
    """
    try:
        project, pictures = _open(path)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    file = path if pictures else _picture_beside(path) or path
    named = defaultdict[str | None, list[Dataset]](list)
    for dataset in project.dataset_coll:
        named[dataset.axes_name].append(dataset)
    # A dataset belongs to the first axes of its name.
    sets = [(axes, named.pop(axes.name, [])) for axes in project.axes_coll]
    if loose := [one for datasets in named.values() for one in datasets if one.data]:
        sets.append((Axes(type=""), loose))
    if not sets:
        raise InputError(f"{path}: the project has no axes and no points. Open its picture instead.")
    hashes = dict(enumerate(hashlib.sha256(content).hexdigest() for content in pictures))
    if file != path:
        hashes = {0: hashlib.sha256(file.read_bytes()).hexdigest()}
    charts = []
    for panel, (axes, datasets) in enumerate(sets, 1):
        source = Source(file=str(file), sha256=hashes.get(axes.file, ""), panel=panel if sets[1:] else None)
        charts.append(_chart(axes, datasets).but(source=source, title=axes.name if sets[1:] else ""))
    return charts


def _open(path: Path) -> tuple[Project, list[bytes]]:
    try:
        content = read_within_limit(path)
        fields, pictures = unpack(content) if path.suffix.lower() == ".tar" else (json.loads(content), [])
        if not is_project(fields):
            raise InputError("not a WebPlotDigitizer project, since it has no axes.")
        return project_of(fields), pictures
    except InputError:
        raise
    except ValidationError as error:
        raise InputError(f"the project is damaged: {first_fault(error)}") from error
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(f"the project is damaged ({error}).") from error


def _picture_beside(path: Path) -> Path | None:
    stem = path.stem.removesuffix(".wpd")
    files = sorted(path.parent.glob(f"{glob.escape(stem)}.*"))
    return next((file for file in files if file.stem == stem and has_picture_ending(file) and file.is_file()), None)


def _chart(axes: Axes, datasets: list[Dataset]) -> Chart:
    try:
        if not axes.type:
            raise InputError("some datasets belong to no axes")
        chart = checked(with_datasets(checked(frame_of(axes)), axes, datasets))
    except (InputError, OverflowError) as error:
        cause = (
            str(error).removesuffix(".")
            if isinstance(error, InputError)
            else "a point lies far beyond a logarithmic axis"
        )
        left = ", ".join(f'"{one.name}" ({len(one.data)} points)' for one in datasets)
        reason = f'"{axes.name}": {cause}.' if axes.name else f"{cause}."
        return Chart(status="failed", issues=noted("file", reason, f"Not imported: {left}" if left else ""))
    if not any(series.marks for series in chart.series):
        return chart.but(status="failed", issues=noted("file", f'the axes "{axes.name}" have no points'))
    doubts = Counter(mark.doubt for series in chart.series for mark in series.marks if mark.doubt)
    reasons = axes.reasons or tuple(f"{count} of the values: {doubt}." for doubt, count in doubts.items())
    return chart.doubted(*noted("file", *reasons))
