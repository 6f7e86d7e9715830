"""A chart as a JSON document."""

import json
import os
import re
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from exchart.core.errors import InputError
from exchart.core.faults import AnyChart, checked
from exchart.core.marks import Mark
from exchart.core.plotted import FORMAT_VERSION, Plotted
from exchart.core.record import first_fault

# Of a saved chart or a project.
MAX_BYTES = 200 * 2**20
_LATER = {"version", "issues"}


def chart_json(chart: Plotted, folder: Path) -> bytes:
    """The document to be saved in this folder. Fields at their defaults are left out."""
    # `Record.but` does not validate, so numpy's numbers become plain ones here.
    plain = Plotted.model_validate(chart.model_dump(warnings=False))
    fields: dict[str, Any] = {"version": _oldest_version(chart), "status": chart.status}
    fields |= {"reasons": chart.reasons} if chart.issues else {}
    fields |= plain.model_dump(exclude_defaults=True, exclude={"version"} if fields["version"] > 3 else _LATER)
    file = chart.source.file
    if file and not Path(file).is_absolute():
        # Relative to the document, so that the two can move together. Windows has no such path between drives.
        same_drive = Path(file).absolute().drive == folder.absolute().drive
        fields["source"]["file"] = Path(os.path.relpath(file, folder) if same_drive else file).as_posix()
    text = json.dumps(fields, ensure_ascii=False, indent=2)
    text = re.sub(r"\[\n *([-+.\de]+),\n *([-+.\de]+)\n *\]", r"[\1, \2]", text)
    return (text + "\n").encode(errors="backslashreplace")


def _oldest_version(chart: Plotted) -> int:
    """A chart that needs nothing of a later version stays readable by an earlier ExChart."""
    marks, source = [mark for series in chart.series for mark in series.marks], chart.source
    cells = [(i, mark.category) for i, one in enumerate(chart.series) for mark in one.marks if chart.categories]
    third = (
        *(chart.kind in ("box", "histogram", "area"), chart.sizes, chart.bounds, source.letter, source.region),
        *(source.turn, len(set(cells)) < len(cells), *(series.kind for series in chart.series)),
        *(axis and axis.beyond for axis in (chart.x, chart.y, chart.y2)),
        *(mark.box or mark.edges or mark.radius for mark in marks),
    )
    second = (mark.x_stated or mark.origin != "measured" or mark.source in ("imported", "confirmed") for mark in marks)
    fourth = (
        chart.waived,
        source.methods,
        chart.confidence is not None,
        *(issue.code != "other" for issue in chart.issues),
        chart.guides,
        *(not axis.is_plain for axis in (chart.x, chart.y, chart.y2, chart.polar and chart.polar.radial) if axis),
        chart.unexplained,
        chart.excluded,
        *(chart.form, chart.y3, chart.colours, chart.kind in ("heatmap", "polar")),
        *(one.paired or one.banded or one.censored or one.at_risk or one.on_third_axis for one in chart.series),
        *map(_needs_fourth, marks),
    )
    return 4 if any(fourth) else 3 if any(third) else 2 if any(second) else 1


def _needs_fourth(mark: Mark) -> bool:
    if mark.origin == "vector" or mark.waived or mark.samples or mark.hides_samples or mark.average or mark.pooled:
        return True
    ends = (end for bar in (mark.x_error, mark.y_error) if bar for end in (bar.printed_low, bar.printed_high))
    return any(field is not None for field in (mark.n, mark.colour, mark.weight, *ends))


def read_within_limit(path: Path) -> bytes:
    """Errors name no file."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"it is larger than {MAX_BYTES // 2**20} MB.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{error.strerror}.") from error


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_within_limit(path))
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not a saved chart, since it is not JSON ({error}).") from error


def parsed(of: type[AnyChart], fields: Any, path: Path) -> AnyChart:
    """The chart in a document that was read from this path."""
    version = fields.get("version") if isinstance(fields, dict) else None
    if type(version) is not int or version < 1:
        raise InputError(f"{path}: not a saved chart, since it has no format version.")
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path}: its format is version {version}, and this ExChart reads {FORMAT_VERSION}. Upgrade it."
        )
    try:
        chart = checked(of.model_validate(fields))
    except ValidationError as error:
        raise InputError(f"{path}: {first_fault(error)}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    if chart.source.file:
        return chart.but(source=chart.source.but(file=os.path.normpath(path.parent / chart.source.file)))
    return chart
