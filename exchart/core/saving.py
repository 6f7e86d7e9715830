"""A chart as a JSON document, and the checks on one that comes back."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from exchart.core.chart import FORMAT_VERSION, Chart
from exchart.core.errors import InputError
from exchart.core.template import Template, is_blank


def chart_json(chart: Chart, folder: Path) -> bytes:
    """The document to be saved in this folder. Fields at their defaults are left out."""
    # `Record.but` does not validate, so numpy's numbers become plain ones here.
    plain = Chart.model_validate(chart.model_dump(warnings=False))
    fields: dict[str, Any] = {"version": _oldest_version(chart), "status": chart.status}
    fields |= plain.model_dump(exclude_defaults=True, exclude={"version"})
    file = chart.source.file
    if file and not Path(file).is_absolute():
        # Relative to the document, so that the two can move together. Windows has no such path between drives.
        same_drive = Path(file).absolute().drive == folder.absolute().drive
        fields["source"]["file"] = Path(os.path.relpath(file, folder) if same_drive else file).as_posix()
    text = json.dumps(fields, ensure_ascii=False, indent=2)
    text = re.sub(r"\[\n *([-+.\de]+),\n *([-+.\de]+)\n *\]", r"[\1, \2]", text)
    return (text + "\n").encode(errors="backslashreplace")


def _oldest_version(chart: Chart) -> int:
    """A chart that needs nothing of a later version stays readable by an earlier ExChart."""
    marks = (mark for series in chart.series for mark in series.marks)
    newer = ("imported", "confirmed")
    return 2 if any(mark.x_stated or mark.origin != "measured" or mark.source in newer for mark in marks) else 1


def load_chart(path: Path) -> Chart:
    return chart_of(read_json(path), path)


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not a saved chart, since it is not JSON ({error}).") from error


def chart_of(fields: Any, path: Path) -> Chart:
    """The chart in a document that was read from this path."""
    version = fields.get("version") if isinstance(fields, dict) else None
    if type(version) is not int or version < 1:
        raise InputError(f"{path}: not a saved chart, since it has no format version.")
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path}: its format is version {version}, and this ExChart reads {FORMAT_VERSION}. Upgrade it."
        )
    try:
        chart = Chart.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path}: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error
    for fault in faults_of(chart):
        raise InputError(f"{path}: {fault}")
    if chart.source.file:
        return chart.but(source=chart.source.but(file=os.path.normpath(path.parent / chart.source.file)))
    return chart


def faults_of(chart: Chart) -> Iterator[str]:
    """What keeps a chart from being opened again."""
    yield from _frame_faults(chart)
    yield from _mark_faults(chart)


def _frame_faults(chart: Chart) -> Iterator[str]:
    polar = chart.polar
    for name, axis in {"x": chart.x, "y": chart.y, "y2": chart.y2, "radial": polar and polar.radial}.items():
        # The axis of a lone category has no length.
        if not axis or axis.scale == "category":
            continue
        if axis.start == axis.end or axis.start_value == axis.end_value:
            yield f"the {name} axis needs two different pixels with two different values."
        if axis.scale == "log" and axis.start_value * axis.end_value <= 0:
            yield f"the {name} axis is logarithmic, so it cannot reach zero."
        if axis.suffix_factor <= 0:
            yield f"the {name} axis's suffix_factor must be positive."
    if polar and (polar.radius <= 0 or (polar.radial and polar.radial.end == polar.centre)):
        yield "the polar frame has no size."


def _mark_faults(chart: Chart) -> Iterator[str]:
    try:
        rows = Template.of(chart.template).rows if chart.template is not None else ()
    except InputError as error:
        yield str(error)
        return
    blanks = {(i, j) for i, row in enumerate(rows) for j, text in enumerate(row) if i and is_blank(text)}
    for i, series in enumerate(chart.series):
        for j, mark in enumerate(series.marks):
            if mark.category is not None and not 0 <= mark.category < len(chart.categories):
                yield f"series.{i}.marks.{j}: there is no category {mark.category}."
            if mark.uncertainty < 0:
                yield f"series.{i}.marks.{j}: an uncertainty cannot be negative."
            for cell in {mark.cell, mark.x_cell} - blanks - {None}:
                yield f"series.{i}.marks.{j}: the template has no blank at {cell}."
