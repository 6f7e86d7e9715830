"""Charts as one file, in the format that its name ends in."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.layouts import table_of
from exchart.core.saving import chart_json
from exchart.formats.shared_tables import shared_table
from exchart.formats.sources import as_png, source_picture
from exchart.formats.wpd import project_json, project_tar

ENDINGS = (".csv", ".xlsx", ".wpd.json", ".json", ".tar")


class SeveralTablesError(InputError):
    """The fault is the call's, and no chart's."""


def export_ending(path: Path) -> str:
    for ending in ENDINGS:
        if path.name.lower().endswith(ending):
            return ending
    raise InputError(f"{path}: the name must end in .csv, .xlsx, .json, or for WebPlotDigitizer .tar or .wpd.json.")


def obstacle(chart: Chart, path: Path) -> str:
    """Why this chart's values cannot go in this file, if they cannot."""
    if chart.status == "failed":
        return f"{chart.source.file}: failed: {' '.join(chart.reasons)}"
    if export_ending(path) not in (".tar", ".wpd.json"):
        return ""
    try:
        project_json([chart])
    except InputError as error:
        return f"{chart.source.file}: {error}"
    return ""


def exported(
    charts: Sequence[Chart],
    path: Path,
    table_alone: bool = False,
    error_bars: bool = False,
    names: Sequence[str] = (),
    meta: bool = False,
) -> bytes:
    """The content for this path. A CSV has the long layout, which says where each value came from.

    With `meta`, a CSV or a workbook has a row for each group. `names` are those of the charts' own files.
    """
    charts = _with_paths_alike(charts)
    ending, fit = export_ending(path), [chart for chart in charts if not obstacle(chart, path)]
    if ending == ".json" and charts:
        documents = [chart_json(chart, path.parent) for chart in charts]
        return documents[0] if len(documents) == 1 else b"[\n" + b",\n".join(map(bytes.strip, documents)) + b"\n]\n"
    if not fit:
        raise InputError("there is no table to export.")
    if ending == ".csv":
        if table_alone and len(charts) > 1:
            raise SeveralTablesError(f"{len(charts)} charts can share only the layouts long and meta.")
        table = table_of(fit[0], error_bars) if table_alone else shared_table(charts, "meta" if meta else "long", names)
        return table.to_csv().encode(errors="replace")
    if ending == ".xlsx":
        from exchart.formats import xlsx

        if meta:
            return xlsx.sheet_alone("Means", shared_table(charts, "meta", names))
        return xlsx.workbook(charts, error_bars, names)
    if ending == ".wpd.json":
        return project_json(fit)
    try:
        # The panels of a figure share their picture.
        png_of = cache(lambda source: as_png(source_picture(source), full_size=True))
        pictures = [png_of(chart.source.but(panel=None, letter="")) for chart in fit]
    except InputError as error:
        raise InputError(f"{error} A project without pictures ends in .wpd.json.") from error
    return project_tar(fit, pictures)


def _with_paths_alike(charts: Sequence[Chart]) -> Sequence[Chart]:
    """Where only some files have absolute paths, all go from the current folder. Windows has none to another drive."""
    paths = [Path(chart.source.file) for chart in charts if chart.source.file]
    if len({path.is_absolute() for path in paths}) < 2:
        return charts
    written = os.path.relpath if len({path.absolute().drive for path in paths}) == 1 else os.path.abspath
    return [one.but(source=one.source.but(file=one.source.file and written(one.source.file))) for one in charts]
